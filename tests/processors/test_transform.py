import pytest

from stream_sds.errors import ConfigError
from tests.support.pipelines import policy, processed, records


def transformed(operations, event, format="auto"):
    return processed(f"{{transform: [{operations}]}}", event, format)


@pytest.mark.parametrize(
    ("field", "event", "expected"),
    [
        ("a.b", '{"a": {"b": 1, "c": 1.10, "b": 2}, "n": 1e400}', '{"a": {"c": 1.10}, "n": 1e400}'),
        ("a.b", '{"a":[{"b":1},{"c":2}]}', '{"a":[{},{"c":2}]}'),
        ("a", r'{"\u0061":1,"b":NaN}', '{"b":NaN}'),
        ("a/b", r'{"a\/b":1}', "{}"),
        ("é", r'{"\u00e9":1,"é":2}', "{}"),
        ("'\"a.b\"'", '{"a.b":1,"a":{"b":2}}', '{"a":{"b":2}}'),
        ("['x*', 'l[0]']", '{"x1":1,"l":[1,2],"x2":2}', '{"l":[2]}'),
        ("'**.id'", '{"id":1,"a":[{"id":{"id":2}}]}', '{"a":[{}]}'),
        ("a", "a line", "a line"),
        ("message", "a line", ""),
    ],
)
def test_delete(field, event, expected):
    assert transformed(f"{{op: delete, target_field: {field}}}", event) == expected


@pytest.mark.parametrize(
    ("source", "target", "event", "expected"),
    [
        ("a", "b", '{"a": 1.10, "c": 2, "b": 3, "a": 4}', '{"b": 1.10, "c": 2, "b": 4}'),
        ("a", "b", '{"b":1}', '{"b":1}'),
        ("a.b", "c.d", '{"a":{"b":1.10}}', '{"a":{},"c":{"d":1.10}}'),
        ("a", "a.b", '{"a":1}', '{"a":{"b":1}}'),
        ("a.b", "a", '{"a":{"b":1}}', '{"a":1}'),
        ("l[*].a", "l[*].b", '{"l":[{"a":1},{"a":2},3]}', '{"l":[{"b":1},{"b":2},3]}'),
        ("l.a", "l.b.c", '{"l":[{"a":1},{"a":2}]}', '{"l":[{"b":{"c":1}},{"b":{"c":2}}]}'),
        ("l.a", "all", '{"l":[{"a":1},{"a":2}]}', '{"l":[{},{}],"all":[1,2]}'),
        ("l[0]", "first", '{"l":[1,2]}', '{"l":[2],"first":1}'),
        ("**.a", "**.b", '{"a":{"a":1}}', '{"b":{"b":1}}'),
        ("message", "line", 'say "hi"', r'{"line":"say \"hi\""}'),
    ],
)
def test_rename(source, target, event, expected):
    operation = f"{{op: rename, source_field: '{source}', target_field: '{target}'}}"
    assert transformed(operation, event) == expected


@pytest.mark.parametrize(
    ("options", "event", "expected"),
    [
        ("target_field: a.b, value: 1.10", '{"c":1}', '{"c":1,"a":{"b":1.10}}'),
        ("target_field: a.b, value: [no]", '{"a":null}', '{"a":{"b":["no"]}}'),
        ("target_field: a, value: null", '{"a":1,"a":2}', '{"a":null,"a":null}'),
        ("target_field: a, value: 2, overwrite: false", '{"a":1}', '{"a":1}'),
        ("target_field: l.a, value: 1", '{"l":[{},{}]}', '{"l":[{"a":1},{"a":1}]}'),
        ("target_field: 'l[1].a', value: 1", '{"l":[{},{}]}', '{"l":[{},{"a":1}]}'),
        ("target_field: a, value: 1", "line", '{"message":"line","a":1}'),
        ("target_field: a, value: 1, when: 'b:1'", '{"b":2}', '{"b":2}'),
    ],
)
def test_inject(options, event, expected):
    assert transformed(f"{{op: inject, {options}}}", event) == expected


def test_text_that_gained_a_field_is_json_to_later_steps():
    operations = "{op: inject, target_field: a, value: 1}, {op: delete, target_field: message}"
    assert transformed(operations, "{not json", "text") == '{"a":1}'


@pytest.mark.parametrize(
    ("options", "event", "expected"),
    [
        (
            "",
            '{"a":{"b":{"c":1.10},"d":[{"e":1}],"f":{}}}',
            '{"a.b.c":1.10,"a.d":[{"e":1}],"a.f":{}}',
        ),
        ("target_field: a, separator: _", '{"a":{"b":1},"c":{"d":2}}', '{"a_b":1,"c":{"d":2}}'),
        ("target_field: l", '{"l":[{"a":{"b":1}}]}', '{"l":[{"a.b":1}]}'),
        ("", '{"a":{"b":1},"a.b":2}', '{"a.b#2":1,"a.b":2}'),
        ("", '{"a":{"b":1},"a.b":2,"a.b#2":3}', '{"a.b#3":1,"a.b":2,"a.b#2":3}'),
        ("", '{"a":{"b":1,"b":2,"b#2":3}}', '{"a.b":1,"a.b#2":2,"a.b#2#2":3}'),
        ("", "line", "line"),
    ],
)
def test_flatten(options, event, expected):
    assert transformed(f"{{op: flatten, {options}}}", event) == expected


@pytest.mark.parametrize(
    ("fields", "event", "expected"),
    [
        ("[a, b.c]", '{"a":{"x":1.10},"b":{"c":1,"d":2},"e":3}', '{"a":{"x":1.10},"b":{"c":1}}'),
        ("[b.c]", '{"b":"private","b":{"d":2}}', "{}"),
        ("[l.a]", '{"l":[{"a":1,"b":2},"private"]}', '{"l":[{"a":1}]}'),
        ("['**.id']", '{"a":{"id":1,"b":2},"private":{"c":3}}', '{"a":{"id":1}}'),
        ("[message]", "line", "line"),
        ("[a]", "line", ""),
    ],
)
def test_keep_only(fields, event, expected):
    assert transformed(f"{{op: keep_only, fields: {fields}}}", event) == expected


@pytest.mark.parametrize(
    ("operation", "event", "reason"),
    [
        ("{op: delete, target_field: a}", '{"b": 1', "broken JSON"),
        ("{op: keep_only, fields: a}", '{"b": 1', "broken JSON"),
        ("{op: inject, target_field: a.b, value: 1}", '{"a":"kept"}', "not an object"),
        ("{op: flatten}", '{"' + "k" * 2**20 + '":{' + '"a":1,' * 20 + '"b":1}}', "16 MiB of keys"),
    ],
    ids=["delete", "keep_only", "inject", "flatten"],
)
def test_a_record_that_cannot_be_reshaped_fails_alone(operation, event, reason):
    outcome = policy(f"{{processors: {{transform: {operation}}}}}").process(records(event, "{}"))
    assert reason in outcome.failures[0]
    assert outcome.outputs[0].rows == [1]


@pytest.mark.parametrize(
    "operation",
    [
        "{op: delete, target_field: $}",
        "{op: inject, target_field: 'a.*', value: 1}",
        "{op: rename, source_field: a, target_field: a}",
        "{op: rename, source_field: a, target_field: '*'}",
        "{op: rename, source_field: '**.a', target_field: '**.b.c'}",
    ],
)
def test_a_path_that_names_no_one_place_is_refused(operation):
    with pytest.raises(ConfigError, match=r"policies\.p\.processors\[0\]\.transform\[0\]"):
        transformed(operation, "{}")
