"""Fuzzes patterns: `python -m tests.fuzz.patterns -max_total_time=600`. Needs atheris.

Any text must give a ConfigError or a pattern that RE2 compiles, with the groups that we counted.
"""

import sys

import atheris

with atheris.instrument_imports(include=["stream_sds.patterns"]):
    from stream_sds.errors import ConfigError
    from stream_sds.patterns import can_be_empty, compile_pattern, escape

# Each byte from 128 up stands for a piece of syntax, so that mutations reach whole constructs.
SYNTAX = r"""( ) (?: (?i) (?x) (?m) (?s-i: (?<a> (?P<b> (?'c' | [ ] [^ - [:alpha:] [:^word:] \d \W
\S \h \V \b \B \A \z \Z ^ $ . * + ? *? {2} {0,3} {2,} {40} {1001} {0,3000} {0} \Q \E \x \x{ \x{17f}
\x{d800} \x{10ffff} \p{Lu} \P{Greek} \p{ \cA \e \\ é ß ς K 東 🔑 (?= (?<! \1 { } , a A k"""
PIECES = [*SYNTAX.split(), "\ud800", "\udc80", "\xa0"]
SUBJECTS = [text.encode() for text in ("", "a", "Aa k\n", "é東 ßK_1-\t🔑\n\n")]


def check(data):
    source = "".join(chr(byte) if byte < 128 else PIECES[byte % len(PIECES)] for byte in data)
    if source.isascii():
        literal = compile_pattern(f"(?x){escape(source)}", allow_empty=True)
        assert literal.regex.fullmatch(source.encode())
    try:
        pattern = compile_pattern(source, allow_empty=True)
    except ConfigError:
        return
    assert pattern.regex.groups == pattern.group_count
    if not can_be_empty(pattern.tree):
        for subject in SUBJECTS:
            assert all(found.end() > found.start() for found in pattern.regex.finditer(subject))


if __name__ == "__main__":
    atheris.Setup([*sys.argv, "-max_len=48"], check)
    atheris.Fuzz()
