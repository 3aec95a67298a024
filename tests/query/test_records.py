import json
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stream_sds.document import Batch, Records, sniff
from stream_sds.query import Queries
from tests.support.pipelines import delivered, pipeline


def select(text, *values, syntax="auto"):
    batch = Batch(Records.of(values), syntax)
    return list(Queries().compile(text).select(batch, range(len(values)))), batch.failures


@pytest.mark.parametrize(
    "value",
    [
        b'{"a":{"b":"x"},"n":NaN}',
        b'\xef\xbb\xbf {"a":{"b":"x"}}\r\n',
        b'{"s":"\\ud800","a":{"b":"x"}}',
        b'{"\xff":"\xfe","a":{"b":["\xff","x"]}}',
        b'{"a":{"b":"x"},"tab":"\t"}',
        b'{"\\u0061":{"b":"\\u0078"}}',
        b'{"a":{"b":"x","b":"y"}}',
        b'{"a":{"b":"x"},"a":null}',
        b'{"a":1e400,"a":[[{"b":"x"}]]}',
        b'{"a":{"b":[' + b"9" * 5000 + b',"x"]}}',
        b'[1,{"a":{"b":"x"}}]',
    ],
    ids=lambda value: str(value[:30]),
)
def test_unusual_json_is_still_json(value):
    assert select("a.b:x", value) == ([0], {})
    assert select("a.b:z", value) == ([], {})


def test_stray_byte_in_a_value_is_one_character():
    assert select("a:x?y caf", b'{"a":"x\xffy","message":"caf\xe9 y"}') == ([0], {})


def test_plain_text_has_only_a_message():
    values = (b"[INFO] level=debug", b"[12] debug", b"", b'"debug"')
    assert select("debug", *values) == ([0, 1, 3], {})
    assert select("_exists_:message -_exists_:level -message.a:*", *values) == ([0, 1, 2, 3], {})


@pytest.mark.parametrize("path", ["*", "**.message", "mess*"])
def test_wildcard_path_reaches_the_message_of_plain_text(path):
    assert select(f"{path}:/b/", b"abc", b"x", b'{"message":"abc"}') == ([0, 2], {})


def test_text_format_never_reads_fields():
    assert select("debug -level:debug", b'{"level":"debug"}', syntax="text") == ([0], {})


def test_tombstone_has_no_fields():
    assert select("_exists_:message OR *:x OR $:*", None) == ([], {})
    assert select("-a:b", None) == ([0], {})


@pytest.mark.parametrize("text", ["a:x", "NOT a:y", "a*:x", "x OR a:x"])
def test_broken_json_fails_its_row_alone(text):
    selected, failures = select(text, b'{"a":"x","secret', b'{"a":"x"}')
    assert selected == [1]
    assert failures == {0: "broken JSON, and a step addresses its fields"}


def test_very_deep_json_fails_its_row_alone():
    selected, failures = select(
        "a:x", b'{"a":' + b"[" * 100_000 + b"]" * 100_000 + b"}", b'{"a":"x"}'
    )
    assert (selected, failures) == ([1], {0: "nested deeper than 256 levels"})


@pytest.fixture
def decoded(monkeypatch):
    """Each value that is validated, or given to a decoder built from now on."""
    values, real = [], msgspec.json.Decoder

    class Counting:
        def __init__(self, *arguments, **options):
            self._decoder = real(*arguments, **options)

        def decode(self, value):
            values.append(value)
            return self._decoder.decode(value)

    monkeypatch.setattr(msgspec.json, "Decoder", Counting)
    monkeypatch.setattr(sniff, "_validate", Counting(msgspec.Raw).decode)
    return values


def test_all_conditions_share_one_decode_until_a_value_is_edited(decoded):
    queries = Queries()
    first, second = queries.compile("a:1"), queries.compile("_exists_:b b.c:>1")
    values = [b'{"a":1,"b":{"c":1}}', b'{"a":2,"b":{"c":2}}', b'{"a":1}']
    batch = Batch(Records.of(values))
    assert first.select(batch, [0, 1]) == [0]
    assert second.select(batch.fork(), range(3)) == [1]
    assert first.select(batch, [1, 2]) == [2]
    assert decoded == values
    batch.values[0] = b'{"b":{"c":5}}'
    assert (first.select(batch, range(3)), second.select(batch, range(3))) == ([2], [0, 1])
    assert decoded == [*values, batch.values[0]]


def test_pipeline_that_only_drops_and_routes_decodes_each_event_once(decoded):
    built = pipeline("""
        policies:
          quiet:
            filter:
              drop: [{when: 'http.path:"/healthz"'}, {when: "http.status:<200"}]
              sample: [{when: "level:debug", keep_percent: 0}]
        pipelines:
          logs:
            source: {topics: [logs]}
            policies: [quiet]
            filter_sink: {topic: dropped, raw: true}
            routes:
              - {when: "level:error", sink: {topic: archive}, raw: true, final: false}
              - {when: "service:billing", sink: {topic: billing}, raw: true}
              - {when: "level:error OR timeout", sink: {topic: errors}, raw: true}
              - {sink: {topic: others}, raw: true}
        """)
    values = [
        b'{"http":{"path":"/healthz"}}',
        b'{"level":"debug"}',
        b'{"level":"error","service":"billing"}',
        b'{"level":"error","level":"info"}',
        b'{"message":"a timeout","http":{"status":504}}',
        b'{"service":"cart"}',
    ]
    assert delivered(built, built.process(Records.of(values))) == {
        "dropped": values[:2],
        "archive": values[2:4],
        "billing": values[2:3],
        "errors": values[3:5],
        "others": values[5:],
    }
    assert sorted(decoded) == sorted(values)


def test_forks_are_judged_on_their_own_values():
    condition = Queries().compile("a:1")
    batch = Batch(Records.of([b'{"a":1}', b'{"a":2}']))
    fork = batch.fork()
    fork.values.reverse()
    assert [condition.select(each, range(2)) for each in (batch, fork, batch)] == [[0], [1], [0]]


def test_retried_records_fail_again():
    condition, records = Queries().compile("-a:1"), Records.of([b"{broken"])
    for batch in (Batch(records), Batch(records)):
        assert condition.select(batch, range(1)) == []
        assert list(batch.failures) == [0]


def test_condition_compiled_after_a_batch_sees_its_fields():
    queries, batch = Queries(), Batch(Records.of([b'{"a":1,"b":2}']))
    assert queries.compile("a:1").select(batch, [0]) == [0]
    assert queries.compile("b:2").select(batch, [0]) == [0]


def test_threads_do_not_see_each_others_batches():
    condition = Queries().compile("a:1")

    def count(number):
        batch = Batch(Records.of([b'{"a":%d}' % number] * 20_000))
        return len(condition.select(batch, range(20_000)))

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(count, [0, 1] * 4)) == [0, 20_000] * 4


class Members(list):
    """An object as its pairs, so that keys can repeat."""


def members(values):
    return st.lists(st.tuples(st.sampled_from("ab"), values), max_size=3).map(Members)


json_values = st.recursive(
    st.sampled_from(["x", "é/", 1, 2.5, True, None]),
    lambda values: st.lists(values, max_size=3) | members(values),
    max_leaves=8,
)
PATHS = ["a", "b", "a.a", "a.b", "a.b.a"]
TERMS = {
    "x": lambda value: value == "x",
    "é*": lambda value: value == "é/",
    ">1": lambda value: value == 2.5,
    "1": lambda value: value == 1 and value is not True,
    "null": lambda value: value is None,
    "*": lambda value: True,
}


def spell(value, escaped):
    if isinstance(value, Members):
        pairs = (f"{spell(key, escaped)} :{spell(item, escaped)}" for key, item in value)
        return f"{{{','.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{', '.join(spell(item, escaped) for item in value)}]"
    if isinstance(value, str) and escaped:
        return '"{}"'.format("".join(f"\\u{ord(character):04x}" for character in value))
    return json.dumps(value, ensure_ascii=False)


def reference(value, keys, matches):
    if type(value) is list and value:
        return any(reference(item, keys, matches) for item in value)
    if not keys:
        return matches(value)
    pairs = value if isinstance(value, Members) else ()
    return any(key == keys[0] and reference(item, keys[1:], matches) for key, item in pairs)


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(
    members(json_values),
    st.lists(st.tuples(st.sampled_from(PATHS), st.sampled_from([*TERMS])), min_size=1, max_size=4),
)
def test_verdict_is_the_obvious_one_for_any_json_spelling(event, terms):
    plain, with_nan = spell(event, False), spell(Members([*event, ("n", float("nan"))]), False)
    spellings = [plain, spell(event, True), f"\ufeff{plain}", f" \n{plain}", with_nan]
    batch = Batch(Records.of([spelling.encode() for spelling in spellings]))
    queries = Queries()
    conditions = [queries.compile(f"{path}:{term}") for path, term in terms]
    for condition, (path, term) in zip(conditions, terms, strict=True):
        expected = reference(event, path.split("."), TERMS[term])
        assert len(condition.select(batch, range(5))) == 5 * expected
    assert not batch.failures
