import re

from hypothesis import given, settings
from hypothesis import strategies as st

from stream_sds.patterns import can_be_empty, compile_pattern, escape, matchable, parse

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)

ATOMS = [*"abA1é.", r"\d", r"\w", r"\W", r"\S", "[Aa]", "[^a]", "[a-b1]", r"[^\W\d]", r"\n"]
SHAPES = ["{}{}", "{}|{}", "(?:{}|{})", "({}){}", "(?i:{}){}", "{}|(?i:{})", "(?ms:{}{})"]
REPEATS = ["*", "+", "?", "*?", "+?", "??", "{2}", "{1,2}", "{0,2}?", "{2,}"]


def larger(patterns):
    return st.builds(combine, st.sampled_from(SHAPES + REPEATS), patterns, patterns)


def combine(shape, first, second):
    if shape in SHAPES:
        return shape.format(first, second)
    # Engines disagree on how often to repeat something that matched nothing.
    return f"({first}){'' if can_be_empty(parse(first)) else shape}{second}"


shared_syntax = st.recursive(st.sampled_from([*ATOMS, "^", r"\b", r"\A"]), larger, max_leaves=8)


@seeded
@given(shared_syntax, st.lists(st.text("abAB1é \n", max_size=8), min_size=5, max_size=5))
def test_shared_syntax_matches_as_in_python(source, texts):
    ours, theirs = compile_pattern(source, allow_empty=True).regex, re.compile(source, re.ASCII)
    for text in texts:
        found, expected = ours.search(text.encode()), theirs.search(text)
        assert bool(found) == bool(expected)
        if found:
            assert text.encode()[: found.start()].decode() == text[: expected.start()]
            assert found.group().decode() == expected.group()
            assert [*found.groups()] == [
                None if g is None else g.encode() for g in expected.groups()
            ]


@seeded
@given(
    st.text(min_size=1) | st.text("\\ \t\n\xa0\x1c#[]^$-{1}QE", min_size=1),
    st.sets(st.sampled_from("imsx")),
)
def test_escaped_text_matches_itself_under_any_flags(text, flags):
    prefix = f"(?{''.join(flags)})"
    assert compile_pattern(prefix + escape(text)).regex.fullmatch(text.encode())
    assert compile_pattern(f"{prefix}[{escape(text)}]+").regex.fullmatch(text.encode())


@seeded
@given(st.binary())
def test_matchable_text_is_utf8_at_the_same_offsets(data):
    text = matchable(data)
    assert text.decode().replace("\x1a", "") == data.decode(errors="ignore").replace("\x1a", "")
    assert all(after in (before, 0x1A) for before, after in zip(data, text, strict=True))
