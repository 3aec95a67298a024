"""What all sections of the configuration share."""

import msgspec


class Section(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A mapping in the configuration. An unknown key is an error, since a typo could leak."""
