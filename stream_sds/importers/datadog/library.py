"""Datadog's library rules, which our library knows as aliases."""

from stream_sds.errors import ConfigError
from stream_sds.rules.catalog import library


def library_name(id_or_name: str) -> str:
    """What to write after `library:`."""
    try:
        entries = library().select(id_or_name)
    except ConfigError as error:
        raise ConfigError(
            f"{error.problem} Put the name of Datadog's rule, or one of our ids, in place of an "
            "id that is not known here."
        ) from None
    return entries[0].id if len(entries) == 1 else id_or_name


def standard_pattern_name(part: str) -> str:
    """The one rule name that holds `part`, as Terraform's data source finds it."""
    names = {alias for entry in library().entries for alias in entry.aliases if " " in alias}
    found = sorted(name for name in names if part.lower() in name.lower())
    found = [name for name in found if name.lower() == part.lower()] or found
    if not found:
        raise ConfigError(f'no Datadog library rule that is known here has "{part}" in its name.')
    if len({tuple(entry.id for entry in library().select(name)) for name in found}) > 1:
        raise ConfigError(f'"{part}" is in the names of several rules: {", ".join(found[:5])}.')
    return found[0]
