"""Where a piece of text stands: what scopes, keywords and field names are tested against."""

import msgspec

from stream_sds.document import Document, Node, Path
from stream_sds.scanner.keywords import Names
from stream_sds.scanner.match import ActiveRule

# In {"name": "ssn", "value": ...} the label does the work of a key.
_LABEL_KEYS = ("name", "key", "label", "field", "header", "Name", "Key")
_VALUE_KEYS = ("value", "values", "val", "Value")
_LABEL_KEY_TEXTS = frozenset(key.encode() for key in _LABEL_KEYS)


class Place(msgspec.Struct, gc=False):
    """A node of a document. Its path is worked out only if a rule asks."""

    document: Document
    node: Node
    is_key: bool = False
    outer: "Place | None" = None
    """The string in which this document is embedded."""
    prefix: Names | None = None
    """Set for a header, to its name, and for a record key."""
    known_names: Names | None = None
    known_labelled_names: Names | None = None

    def path(self) -> Path:
        if self.outer is not None:
            return self.outer.path()
        return (*(self.prefix or ()), *self.document.path(self.node))

    def is_in_scope(self, rule: ActiveRule) -> bool:
        if self.outer is not None:
            return self.outer.is_in_scope(rule)
        # Text has no fields to choose from, so every rule reads it.
        return (self.prefix is None and not self.document.is_json) or rule.covers(self.path())

    def names(self) -> Names:
        if self.known_names is None:
            above = self.outer.names() if self.outer else self.prefix or ()
            own = self.document.names(self.node)
            self.known_names = above + (own[:-1] if self.is_key else own)
        return self.known_names

    def own_name(self) -> str:
        """The last of `names`, which for most values takes no walk through the document."""
        name = None if self.is_key else self.document.name(self.node)
        return name if name is not None else "".join(self.names()[-1:])

    def labelled_names(self) -> Names:
        """The names, and the labels of the name/value pairs that hold this value."""
        if self.known_labelled_names is None:
            names = self.names()
            if not set(names).isdisjoint(_VALUE_KEYS):
                names += self._labels()
            self.known_labelled_names = names
        return self.known_labelled_names

    def _labels(self) -> Names:
        labels = self.outer._labels() if self.outer else ()
        document, node = self.document, self.node
        while (parent := document.parent(node)) is not None:
            if document.name(node) in _VALUE_KEYS:
                labels += tuple(
                    document.text(label).decode("utf-8", "surrogateescape")
                    for key in _LABEL_KEYS
                    for label in document.members(parent, key)
                    if label.kind == "string"
                )
            node = parent
        return labels


def named_values(document: Document, node: Node) -> list[Node]:
    """The values that a key names, or that a string names as the label of a pair."""
    if node.kind == "key":
        return [document.value(node)]
    key = document.key(node) if node.kind == "string" else None
    parent = key and document.text(key) in _LABEL_KEY_TEXTS and document.parent(node)
    if not parent:
        return []
    return [value for name in _VALUE_KEYS for value in document.members(parent, name)]
