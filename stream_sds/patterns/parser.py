"""Reads Datadog's regex dialect into a tree."""

import re

from stream_sds.errors import ConfigError
from stream_sds.patterns.atoms import CLASS, ESCAPE, QUOTED, read_atom, unquote
from stream_sds.patterns.tree import Anchor, Capture, Choice, Concat, Repeat, Tree

MAX_NESTING = 50
MAX_REPEAT = 3000

_TOKEN = re.compile(
    rf"""(?P<text>[^\\\[()|.^$*+?{{]+)
    | (?P<repeat>(?:[*+?]|\{{[0-9]++(?:,[0-9]*+)?\}})[?+]?)
    | (?P<anchor>[$^]|\\[bBAzZ])
    | (?P<quoted>{QUOTED})
    | (?P<atom>{CLASS}|{ESCAPE}|\{{)
    | (?P<flags>\(\?[imsx]*+(?:-[imsx]*+)?[:)])
    | (?P<capture>\((?![?*])|\(\?P?<\w++>|\(\?'\w++')
    | (?P<single>.)""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_SHORT_REPEATS = {"*": (0, None), "+": (1, None), "?": (0, 1)}
_FINAL_NEWLINE = Repeat(read_atom("\n", False), 0, 1)
_ANCHORS: dict[str, Tree] = {
    "^": Anchor("text_start"),
    "$": Concat((_FINAL_NEWLINE, Anchor("text_end"))),
    r"\A": Anchor("text_start"),
    r"\Z": Concat((_FINAL_NEWLINE, Anchor("text_end"))),
    r"\z": Anchor("text_end"),
    r"\b": Anchor("boundary"),
    r"\B": Anchor("no_boundary"),
}
_MULTILINE_ANCHORS: dict[str, Tree] = _ANCHORS | {
    "^": Anchor("line_start"),
    "$": Concat((_FINAL_NEWLINE, Anchor("line_end"))),
}
_CONTEXT = "match the context too, and put the part to replace in (?<sds_match>...)"
_REFUSED_OPENINGS = {
    r"\(\?<=": f"lookbehind is not supported. Use keywords, or {_CONTEXT}.",
    r"\(\?=": f"lookahead is not supported. Instead, {_CONTEXT}.",
    r"\(\?<!": r"negative lookbehind is not supported. Use \b, a negated class such as "
    "(?:^|[^0-9]) before (?<sds_match>...), or excluded keywords.",
    r"\(\?!": r"negative lookahead is not supported. Use \b, a negated class such as "
    "(?:[^0-9]|$) after (?<sds_match>...), or suppressions.",
    r"\(\?>": "atomic groups are not supported, and RE2 has no need of them. Write (?:...).",
    r"\(\?P=": "backreferences are not supported. Repeat the group's pattern instead.",
    r"\(\?\(": "conditionals are not supported. Write each case as a branch: a|b.",
    r"\(\?(?:R|[-+]?[0-9]|&|P>)": "recursion is not supported. Write the levels out.",
    r"\(\?\|": "branch reset is not supported. Write (?:...).",
    r"\(\?#": "comments are not supported. Remove it.",
    r"\(\?C": "callouts are not supported. Remove it.",
    r"\(\*": r"verbs such as (*SKIP) are not supported. Remove it, or write \* for a star.",
    r"\(\?(?:P?<|')": "a group's name holds letters, digits and _, as in (?<name>...).",
    r"\(": "the only flags are i, m, s and x, as in (?i) or (?i:...).",
    r"\[": r"this class is never closed. Add ], or write \[ for a bracket.",
    r"\\": r"the pattern ends in a backslash. Write \\ for one.",
}


def parse(source: str) -> Tree:
    """Raises a ConfigError that gives the fault's column and what to write instead."""
    parser = _Parser(source)
    try:
        return parser.read_branches(frozenset(), depth=0)
    except ConfigError as error:
        raise ConfigError(f"column {parser.offset + 1} of the pattern: {error}") from None


class _Parser:
    def __init__(self, source: str) -> None:
        self.offset = 0
        """Where the token being read starts."""
        self._source = source
        self._tokens = _TOKEN.finditer(source)
        self._group_count = 0
        self._names: set[str] = set()

    def read_branches(self, flags: frozenset[str], depth: int) -> Tree:
        """Read to the end of the group just opened, or of the pattern at depth 0."""
        if depth > MAX_NESTING:
            raise ConfigError(f"groups nest deeper than {MAX_NESTING} levels. Flatten them.")
        opened_at = self.offset
        branches: list[Tree] = []
        items: list[Tree] = []
        previous = None
        for found in self._tokens:
            kind, token, self.offset = found.lastgroup, found[0], found.start()
            if kind == "text":
                if "x" in flags and not (token := "".join(token.split())):
                    continue
                items += _literals(token, flags)
            elif kind == "atom":
                items.append(read_atom(token, "i" in flags))
            elif kind == "repeat":
                if previous == "repeat":
                    raise ConfigError("a repeat follows a repeat. Group the first: (?:a{2}){3}.")
                if items and previous != "flags":
                    items[-1] = _repeat(items[-1], token)
                else:
                    raise ConfigError(f"nothing to repeat. Write \\{token[0]} for the character.")
            elif kind == "anchor":
                items.append(_MULTILINE_ANCHORS[token] if "m" in flags else _ANCHORS[token])
            elif kind == "quoted":
                items.append(_sequence(_literals(unquote(token), flags)))
            elif kind == "capture":
                items.append(self._read_capture(token, flags, depth))
            elif kind == "flags" and token[-1] == ":":
                items.append(self.read_branches(_changed(flags, token), depth + 1))
                kind = "group"
            elif kind == "flags":
                flags = _changed(flags, token)
            elif token == ".":
                items.append(read_atom(r"[\s\S]" if "s" in flags else r"[^\n]", False))
            elif token == "|":
                branches.append(_sequence(items))
                items = []
            elif token == ")" and depth:
                break
            else:
                raise ConfigError(self._refusal())
            previous = kind
        else:
            if depth:
                self.offset = opened_at
                raise ConfigError(r"this group is never closed. Add ), or write \( for a bracket.")
        return Choice((*branches, _sequence(items))) if branches else _sequence(items)

    def _read_capture(self, opening: str, flags: frozenset[str], depth: int) -> Capture:
        name = opening.removeprefix("(?P").strip("(?<>'") or None
        if name in self._names:
            raise ConfigError(f"two groups are named {name}. Rename one.")
        if name:
            self._names.add(name)
        number = self._group_count = self._group_count + 1
        return Capture(self.read_branches(flags, depth + 1), number, name)

    def _refusal(self) -> str:
        for opening, problem in _REFUSED_OPENINGS.items():
            if re.compile(opening).match(self._source, self.offset):
                return problem
        return r") closes no group. Write \) for a bracket."


def _literals(text: str, flags: frozenset[str]) -> list[Tree]:
    ignore_case = "i" in flags
    return [read_atom(character, ignore_case) for character in text]


def _sequence(items: list[Tree]) -> Tree:
    return items[0] if len(items) == 1 else Concat(tuple(items))


def _changed(flags: frozenset[str], token: str) -> frozenset[str]:
    added, _, removed = token[2:-1].partition("-")
    return flags.union(added).difference(removed)


def _repeat(item: Tree, token: str) -> Repeat:
    suffix = token[-1] if len(token) > 1 else ""
    if suffix == "+":
        raise ConfigError("possessive repeats are not supported. Remove the last +.")
    if token[0] != "{":
        least, most = _SHORT_REPEATS[token[0]]
    else:
        counts = token.strip("{}?").split(",")
        if any(len(count) > 9 or int(count or 0) > MAX_REPEAT for count in counts):
            raise ConfigError(f"a repeat counts to {MAX_REPEAT} at most. Use + or * for more.")
        least, most = int(counts[0]), int(counts[-1]) if counts[-1] else None
        if most is not None and most < least:
            raise ConfigError(f"this repeat runs backwards. Write {{{most},{least}}}.")
    return Repeat(item, least, most, suffix == "?")
