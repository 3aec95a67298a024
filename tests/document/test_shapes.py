"""What is done once for a shape must be what each record would get by itself."""

from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stream_sds.discover.survey import survey
from stream_sds.document import Document
from stream_sds.document.shapes import ByShape, once_per_shape, scalars
from stream_sds.sampling.sample import Part
from tests.support.pipelines import policy, records

SPACE = st.sampled_from(["", "", "", " ", "\n\t"])
KEYS = st.sampled_from(
    ['"a"', '"b"', '"a"', '"b"', '"a.b"', '""', r'"\u0061"', r'"\":"', r'"\\"', '"%b"', '"é1"']
)
SCALARS = [
    *("0", "1.10", "-1E+3", "NaN", "-Infinity", "null", "true", "false", '""', '" "', '"x"'),
    *('":"', '"}"', '"%d"', '"\t"', r'"\"b\":"', r'"x\\"', r'"\u0078"', '"\udcff"'),
]
POLICIES = [
    "{processors: {transform: {op: flatten}}}",
    "{processors: {transform: {op: flatten, target_field: 'a*', separator: '%\"'}}}",
    "{processors: {transform: {op: keep_only, fields: [a.b, 'b[1]']}}}",
    "{processors: {transform: {op: delete, target_field: ['**.b', 'a[0]']}}}",
    *(f"{{filter: {{drop: {{when: '{each}'}}}}}}" for each in ("*:x", "a.*:null", "**.b:>1")),
    "{filter: {drop: {when: '_exists_:*.a'}}}",
]


def containers(values):
    members = st.tuples(SPACE, KEYS, SPACE, st.just(":"), SPACE, values, SPACE).map("".join)
    objects = st.lists(members, max_size=3).map(",".join).map("{{{}}}".format)
    return objects | objects | st.lists(values, max_size=3).map(" ,".join).map("[{}]".format)


@st.composite
def events_of_one_shape(draw):
    first, *rest = draw(containers(st.recursive(st.just("?"), containers, max_leaves=6))).split("?")
    first, last = draw(st.sampled_from(["", "", "", "\ufeff", " "])) + first, draw(SPACE)
    texts = (
        first + "".join(draw(st.sampled_from(SCALARS)) + gap for gap in rest) + last
        for _ in range(4)
    )
    return [text.encode(errors="surrogateescape") for text in texts]


@pytest.fixture(scope="module")
def built():
    scanner = policy("{processors: {scan: {rules: {pattern: {regex: 'x|1'}}}}}")
    return [policy(text, "json") for text in POLICIES], scanner


@settings(derandomize=True, max_examples=300, deadline=None)
@given(events=events_of_one_shape())
def test_knowing_the_shape_changes_no_result(built, events):
    policies, scanner = built

    def results():
        report = survey("events", [Part("json", records(*events))], scanner, 0.1)
        return report, [each.process(records(*events)) for each in policies]

    quick = results()
    with patch.object(ByShape, "__call__", return_value=None):
        assert results() == quick
    for document in (Document(event, "json") for event in events):
        for node in document.walk(document.root):
            leaves = [each for each in document.walk(node) if each.kind not in ("object", "array")]
            assert list(scalars(document, node)) == leaves


def test_a_change_runs_for_the_first_record_of_a_shape_and_for_its_model():
    seen = []

    def reverse(document):
        seen.append(document.data)
        return b"[%b]" % b",".join(map(document.raw, document.children(document.root)[::-1]))

    repeat = once_per_shape(reverse)
    events = [b'[7,"a"]', b"[true,1.0]", b'["b",null]']
    assert [repeat(Document(each)) for each in events] == [b'["a",7]', b"[1.0,true]", b'[null,"b"]']
    assert seen == [events[0], b"[0,1]"]
