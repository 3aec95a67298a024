"""The prefilter's one promise, checked without the cost of compiling it."""

import json
import random

from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from stream_sds.patterns import can_be_empty, compile_pattern, parse
from stream_sds.patterns.engine import compile_bytes
from stream_sds.patterns.tree import Anchor, Capture, Chars, Choice, Concat
from stream_sds.scanner.prefilter.hints import HintFinder

ATOMS = [
    *("a", "ab", "AKIA", "(?i:key)", "(?i:secret)", "(?i:api[_-]?key)", "12", "-", "_", "@", "/"),
    *('"', " ", "=", ":", "é", "東京", "(?i:é)", r"\\", r"\n", r"\d", r"\w", r"\s", r"\S", r"\W"),
    *(".", "[ab]", "[^a]", r"[\d/]", "[a-f0-9]", "[A-Za-z+/]", "[\"']"),
]
ANCHORS = [r"\b", r"\b", r"\B", r"\A", r"\z", "(?m:^)"]
COUNTS = ["?", "*", "+", "{2}", "{3,5}", "{0,3}", "{14}", "{20,}", "{60}"]
PATTERNS = st.recursive(
    st.sampled_from(ATOMS) | st.builds("(?:{}){}".format, *map(st.sampled_from, (ATOMS, COUNTS))),
    lambda inner: (
        st.lists(inner | st.sampled_from(ANCHORS), min_size=2, max_size=6).map("".join)
        | st.lists(inner, min_size=2, max_size=3).map(lambda each: f"({'|'.join(each)})")
        | st.builds("(?:{}){}".format, inner, st.sampled_from(["?", "{2}", "{1,2}"]))
    ),
    max_leaves=10,
)


def sample(tree, rng):
    """Text that the tree matches, if its anchors happen to hold."""
    if isinstance(tree, Chars):
        others = [0xE9, 0x6771] if tree.others is None else tree.others - {0x212A, 0x17F}
        return chr(
            rng.choice(sorted({*tree.ascii, *others} - set(range(32)) | tree.ascii & {9, 10}))
        )
    if isinstance(tree, Anchor):
        return ""
    if isinstance(tree, Capture):
        return sample(tree.item, rng)
    if isinstance(tree, Choice):
        return sample(rng.choice(tree.branches), rng)
    if isinstance(tree, Concat):
        return "".join(sample(item, rng) for item in tree.items)
    times = rng.randint(tree.least, tree.least + 3 if tree.most is None else tree.most)
    return "".join(sample(tree.item, rng) for _ in range(times))


@settings(max_examples=400, derandomize=True, deadline=None, suppress_health_check=HealthCheck)
@given(PATTERNS, st.integers())
def test_a_hint_occurs_in_every_spelling_of_every_match(pattern, seed):
    rng = random.Random(seed)
    tree = parse(pattern)
    hints = [] if can_be_empty(tree) else HintFinder().find(tree)
    assume(hints)
    assert not any("{-" in hint.expression for hint in hints)
    regex = compile_pattern(pattern).regex
    any_hint = compile_bytes("|".join(hint.expression for hint in hints))
    for _ in range(10):
        before, after = rng.choices(["", "", " ", "x", "\n", "é", '"', "7"], k=2)
        text = before + sample(tree, rng) + after
        if regex.contains(text.encode()):
            once = json.dumps(text, ensure_ascii=False)
            for raw in (text, once, once.replace("/", "\\/"), json.dumps(once, ensure_ascii=False)):
                assert any_hint.search(b"\0%b\0" % raw.encode()), raw
