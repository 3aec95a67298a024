"""Where a piece of text stands: what scopes, keywords and field names are tested against."""

import msgspec

from stream_sds.document import Document, Node, Path
from stream_sds.scanner.keywords import Names
from stream_sds.scanner.labels import labels_of
from stream_sds.scanner.match import ActiveRule, Match

# Only the end of a longer key counts, or it would be searched anew for each value beneath it.
_MAX_NAME_LENGTH = 200


class Setting(msgspec.Struct, gc=False):
    """A document, and what lies around it."""

    document: Document
    outer: "Place | None" = None
    """The string in which the document is embedded."""
    prefix: Names | None = None
    """Set for a header, to its name, and for a record key."""
    known: dict[int, tuple[Names, Names]] | None = None

    def names(self, node: Node | None) -> tuple[Names, Names]:
        """The keys down to a value, without and with labels. None stands for the root's parent."""
        document = self.document
        parent = node and document.parent(node)
        if node is None or parent is None:
            return self.outer.names() if self.outer else (self.prefix or (),) * 2
        if self.known is None:
            self.known = {}
        if (known := self.known.get(node.start)) is None:
            keys, labelled = self.names(parent)
            if (name := document.name(node)) is not None:
                keys += (name[-_MAX_NAME_LENGTH:],)
                labelled += keys[-1:]
            for label in labels_of(document, parent, node, name):
                labelled += (document.text(label).decode("utf-8", "surrogateescape"),)
            known = self.known[node.start] = keys, labelled
        return known


class Place(msgspec.Struct, gc=False):
    """A node of a document. Its path is worked out only if a rule asks."""

    setting: Setting
    node: Node
    is_key: bool = False
    called_for: frozenset[int] = frozenset()
    """The matchers for which the prefilter saw a word in a name above."""

    def path(self) -> Path:
        setting = self.setting
        if setting.outer is not None:
            return setting.outer.path()
        return (*(setting.prefix or ()), *setting.document.path(self.node))

    def is_in_scope(self, rule: ActiveRule) -> bool:
        setting = self.setting
        if setting.outer is not None:
            return setting.outer.is_in_scope(rule)
        # Text has no fields to choose from, so every rule reads it.
        return (setting.prefix is None and not setting.document.is_json) or rule.covers(self.path())

    def names(self) -> tuple[Names, Names]:
        """The names above, without and with labels. A key does not name itself."""
        setting = self.setting
        return setting.names(setting.document.parent(self.node) if self.is_key else self.node)

    def own_name(self) -> str:
        """The nearest key, which for most values takes no walk through the document."""
        name = None if self.is_key else self.setting.document.name(self.node)
        return name if name is not None else "".join(self.names()[0][-1:])


Found = tuple[Place, bytes, list[Match]]
"""A value or key, its text, and its matches, which may overlap."""
