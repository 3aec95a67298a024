"""Writes a tree as RE2 source."""

from collections.abc import Container

from stream_sds.patterns.tree import Anchor, Capture, Chars, Choice, Concat, Repeat, Tree

# RE2 refuses counted repeats whose counts, multiplied through their nesting, pass this.
_RE2_MAX_COUNT = 1000
_ANCHORS = {
    "text_start": r"\A",
    "text_end": r"\z",
    "line_start": "(?m:^)",
    "line_end": "(?m:$)",
    "boundary": r"\b",
    "no_boundary": r"\B",
}


def to_re2(tree: Tree, captures: Container[int] | None = None) -> str:
    """The source is safe to join to other source. Groups have no names.

    Only the groups numbered in `captures` stay capturing, and RE2 numbers those afresh from 1.
    """
    return _write(tree, captures)[0]


def _write(tree: Tree, captures: Container[int] | None) -> tuple[str, int]:
    """The source, and the largest product of nested repeat counts in it."""
    if isinstance(tree, Chars):
        return tree.source, 1
    if isinstance(tree, Anchor):
        return _ANCHORS[tree.kind], 1
    if isinstance(tree, Repeat):
        return _write_repeat(tree, captures)
    if isinstance(tree, Capture):
        source, count = _write(tree.item, captures)
        return f"({source})" if captures is None or tree.number in captures else source, count
    parts = tree.items if isinstance(tree, Concat) else tree.branches
    written = [_write(part, captures) for part in parts]
    sources = [source for source, _ in written]
    joined = _either(sources) if isinstance(tree, Choice) else "".join(sources)
    return joined, max((count for _, count in written), default=1)


def _either(branches: list[str]) -> str:
    # RE2 merges branches of one character into a class, and in doing so loses the A of `a|[Aa]`.
    # An empty group after a class keeps it from merging.
    kept_apart = (f"{branch}(?:)" if branch.endswith("]") else branch for branch in branches)
    return f"(?:{'|'.join(kept_apart)})"


def _write_repeat(repeat: Repeat, captures: Container[int] | None) -> tuple[str, int]:
    item, inner_count = _write(repeat.item, captures)
    least, most, lazy = repeat.least, repeat.most, "?" * repeat.lazy
    count = max(least, most or 1)
    run = _RE2_MAX_COUNT // inner_count
    if count <= run:
        return _counted(item, least, most, lazy), count * inner_count
    # Too long for one count, so it is written as several runs. A group may be written only once,
    # and it reports its last round, so the last round alone captures.
    plain = _write(repeat.item, ())[0]
    if plain == item:
        return _runs(item, least, most, lazy, run), run * inner_count
    source = _runs(plain, max(least - 1, 0), most and most - 1, lazy, run) + item
    return source if least else f"(?:{source})?{lazy}", run * inner_count


def _runs(item: str, least: int, most: int | None, lazy: str, run: int) -> str:
    required = [_counted(item, count, count, "") for count in _split(least, run)]
    optional = [None] if most is None else _split(most - least, run)
    return "".join(required + [_counted(item, 0, count, lazy) for count in optional])


def _split(total: int, run: int) -> list[int]:
    return [min(run, total - done) for done in range(0, total, run)]


def _counted(item: str, least: int, most: int | None, lazy: str) -> str:
    return f"(?:{item}){{{least},{'' if most is None else most}}}{lazy}"
