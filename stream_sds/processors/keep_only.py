"""`keep_only`: an allow-list of fields."""

from collections.abc import Callable
from functools import lru_cache

from stream_sds.document import CONTAINERS, Document, Editor, FieldPath, Node
from stream_sds.document.document import TEXT_FIELD
from stream_sds.document.paths import LONGEST_CACHED_KEY, States

Progress = tuple[States, ...]
"""For each listed field, how far along its path a node is."""


def keep_only(fields: list[FieldPath]) -> Callable[[Document], bytes]:
    keeps_text = any(field.covers((TEXT_FIELD,)) for field in fields)
    at_root = tuple(field.at_root for field in fields)

    def step_down(progress: Progress, part: str | int) -> Progress | bool:
        """True for a child that is listed, and False for one with nothing listed beneath it."""
        below = []
        for field, states in zip(fields, progress, strict=True):
            below.append(field.advance(states, part))
            if len(field.segments) in below[-1]:
                return True
        return any(below) and tuple(below)

    cached_step_down = lru_cache(maxsize=4096)(step_down)

    def prune(document: Document, editor: Editor, node: Node, progress: Progress) -> bool:
        """Remove what is not listed beneath the node, and say whether anything is left."""
        children, unlisted = document.children(node), []
        for part, child in zip(document.parts(node), children, strict=True):
            is_long = isinstance(part, str) and len(part) > LONGEST_CACHED_KEY
            below = (step_down if is_long else cached_step_down)(progress, part)
            if below is not True and not (below and prune(document, editor, child, below)):
                unlisted.append(child)
        if unlisted:
            editor.remove_children(node, unlisted)
        return len(unlisted) < len(children)

    def change(document: Document) -> bytes:
        document.require_fields()
        editor, root = Editor(document), document.root
        if root.kind in CONTAINERS:
            prune(document, editor, root, at_root)
        elif root.kind != "text" or not keeps_text:
            editor.remove(root)
        return editor.result()

    return change
