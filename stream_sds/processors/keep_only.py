"""`keep_only`: an allow-list of fields."""

from collections.abc import Callable
from functools import lru_cache

from stream_sds.document import Document, Editor, FieldPath, Node
from stream_sds.document.document import TEXT_FIELD

Progress = tuple[frozenset[int], ...]
"""For each listed field, how far along its path a node is."""

_LONGEST_CACHED_NAME = 256


def keep_only(fields: list[FieldPath]) -> Callable[[Document], bytes]:
    keeps_text = any(field.covers((TEXT_FIELD,)) for field in fields)
    at_root = (frozenset({0}),) * len(fields)

    def step_down(progress: Progress, part: str | int) -> Progress | bool:
        """True for a child that is listed, and False for one with nothing listed beneath it."""
        below = []
        for field, states in zip(fields, progress, strict=True):
            below.append(frozenset(field.advance(states, part)))
            if len(field.segments) in below[-1]:
                return True
        return any(below) and tuple(below)

    cached_step_down = lru_cache(maxsize=4096)(step_down)

    def prune(document: Document, editor: Editor, node: Node, progress: Progress) -> bool:
        """Remove what is not listed beneath the node, and say whether anything is left."""
        kept_any = False
        for index, child in enumerate(document.children(node)):
            name = document.name(child)
            step = cached_step_down if len(name or "") <= _LONGEST_CACHED_NAME else step_down
            below = step(progress, index if name is None else name)
            if below is True or (below and prune(document, editor, child, below)):
                kept_any = True
            else:
                editor.remove(child)
        return kept_any

    def change(document: Document) -> bytes:
        document.require_fields()
        editor, root = Editor(document), document.root
        if root.kind in ("object", "array"):
            prune(document, editor, root, at_root)
        elif root.kind != "text" or not keeps_text:
            editor.remove(root)
        return editor.result()

    return change
