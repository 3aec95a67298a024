import pytest

from stream_sds.document import Records
from tests.support.pipelines import policy, records


def dropped(filter, batch):
    return policy(f"{{filter: {filter}}}").process(batch).discarded


@pytest.mark.parametrize(
    ("percent", "least", "most"), [(0, 0, 0), (10, 900, 1100), (100, 10_000, 10_000)]
)
def test_sampling_keeps_the_stated_share(percent, least, most):
    gone = dropped(f"{{sample: {{keep_percent: {percent}}}}}", records(*["x"] * 10_000))
    assert least <= 10_000 - len(gone) <= most


def test_the_sample_depends_on_the_position_alone_and_never_changes():
    half = "{sample: {keep_percent: 50}}"
    whole = dropped(half, Records.of([b"a"] * 12, "logs"))
    tail = dropped(half, Records.of([b"b"] * 6, "logs", first=6))
    assert [row + 6 for row in tail] == [row for row in whole if row >= 6]
    assert list(whole)[:6] == [1, 4, 5, 7, 8, 9]


def test_sampling_by_a_field_keeps_or_drops_all_events_of_a_value():
    events = [f'{{"trace":{trace}}}' for trace in range(50)]
    events += [f'{{"trace":"{trace}"}}' for trace in range(50)]
    gone = dropped("{sample: {keep_percent: 50, by: trace}}", records(*events))
    assert 0 < len(gone) < 100
    assert all((row in gone) == (row + 50 in gone) for row in range(50))


@pytest.mark.parametrize(
    "spelling",
    ['{"t":"x","t":"%d"}', '{"n":NaN,"\\u0074":%d}', '{"t":["%d"]}', '{"t":null,"t":%d}'],
)
def test_sampling_by_a_field_reads_any_spelling_of_it(spelling):
    half = "{sample: {keep_percent: 50, by: t}}"
    plain = dropped(half, records(*(f'{{"t":"{trace}"}}' for trace in range(50))))
    assert dropped(half, records(*(spelling % trace for trace in range(50)))) == plain


def test_the_first_rule_that_selects_an_event_decides():
    filter = """{
        when: "NOT keep:true",
        sample: [{when: "level:error", keep_percent: 100}, {name: rest, keep_percent: 0}],
        drop: [{name: first, when: "a:1"}, {name: second, when: "a:*"}]}"""
    batch = records('{"a":1}', '{"a":2}', '{"level":"error"}', "{}", '{"a":1,"keep":true}')
    assert dropped(filter, batch) == {0: "first", 1: "second", 3: "rest"}
