"""The shortcuts must give exactly what the full reading of a record gives."""

from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stream_sds.document import Document, FieldPath
from stream_sds.processors.locator import Locator
from tests.support.pipelines import policy, records

SPACE = st.sampled_from(["", "", " ", "\n "])
KEYS = st.sampled_from(['"a"', '"a"', '"b"', '"b"', '"c"', '"d"', r'"\u0061"', r'"\"a"'])
SCALARS = st.sampled_from(["1.10", "null", "true", '"a"', '"x"', r'"\"b\":"', '"}"', "NaN"])


def objects(values):
    members = st.tuples(SPACE, KEYS, SPACE, st.just(":"), SPACE, values, SPACE).map("".join)
    return st.lists(members, max_size=3).map(lambda each: "{" + ",".join(each) + "}")


VALUES = st.recursive(
    SCALARS,
    lambda values: objects(values) | st.lists(values, max_size=2).map(",".join).map("[{}]".format),
    max_leaves=5,
)
EVENTS = st.lists(objects(VALUES) | st.sampled_from(['{"a":1', "{", "a", ""]), max_size=20)
OPERATIONS = [
    "{op: delete, target_field: a}",
    "{op: delete, target_field: [a.b, c]}",
    "{op: rename, source_field: a, target_field: b}",
    "{op: rename, source_field: a.b, target_field: a.c}",
    "{op: inject, target_field: a.b, value: 1}",
    "{op: delete, target_field: message}",
    "{op: rename, source_field: message, target_field: a}",
]
MASKS = ["{field: [a.b, message], method: redact}", "{field: '**.c', method: remove}"]


@pytest.fixture(scope="module")
def transforms():
    steps = [*(f"transform: {each}" for each in OPERATIONS), *(f"mask: {each}" for each in MASKS)]
    formats = ("auto", "json", "text")
    return [policy(f"{{processors: {{{step}}}}}", each) for step in steps for each in formats]


@settings(derandomize=True, max_examples=120, deadline=None)
@given(events=EVENTS)
def test_a_shortcut_changes_no_result(transforms, events):
    for transform in transforms:
        quick = transform.process(records(*events))
        with patch.multiple(Locator, lacks=lambda *_: False, member=lambda *_: None):
            assert transform.process(records(*events)) == quick
    for path in ("a", "a.b", "**.a", "a[*].b"):
        locator = Locator(FieldPath.parse(path))
        for document in (Document(event.encode()) for event in events):
            if not document.is_broken:
                assert locator.find(document) == document.find(locator.field)
                assert not (locator.lacks(document.data) and document.find(locator.field))
