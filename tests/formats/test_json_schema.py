import json

import pytest
from confluent_kafka.schema_registry.json_schema import JSONDeserializer, JSONSerializer
from confluent_kafka.serialization import SerializationContext

from stream_sds.document import Records
from tests.support.formats import EMAILS, build, remove, replace, scan_for, scrub

CONTEXT = SerializationContext("people", "value")


def object_of(**properties):
    return {
        "title": "Row",
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


@pytest.fixture
def serialize(client):
    return lambda schema, value: JSONSerializer(json.dumps(schema), client)(value, CONTEXT)


@pytest.fixture
def through(client, framed, serialize):
    """Confluent's deserializer validates what it reads."""

    def through(schema, value, *processors):
        scrubbed = scrub(serialize(schema, value), framed, *processors)
        return JSONDeserializer(None, schema_registry_client=client)(scrubbed, CONTEXT)

    return through


def test_only_the_match_changes(framed, serialize):
    frame = serialize(object_of(to={"type": "string"}, n={}), {"to": "", "n": 1})[:5]
    scrubbed = scrub(frame + b'{ "to": "a@b.com", "n": 1.10 }', framed, EMAILS)
    assert scrubbed == frame + b'{ "to": "[email]", "n": 1.10 }'


@pytest.mark.parametrize("step", [replace("field", "hidden"), remove("field")])
@pytest.mark.parametrize(
    ("kind", "value", "empty"),
    [
        ({"type": "integer"}, 4242, 0),
        ({"type": "integer", "minimum": 18}, 42, 18),
        ({"type": ["null", "number"]}, 1.5, None),
        ({"type": "string", "maxLength": 3}, "abc", ""),
        ({"enum": ["a", "b"]}, "b", "a"),
        ({"type": "array"}, [1], []),
        (object_of(n={"type": "integer"}), {"n": 4}, {"n": 0}),
    ],
)
def test_what_a_type_cannot_hold_becomes_its_empty_value(through, step, kind, value, empty):
    assert through(object_of(field=kind), {"field": value}, step) == {"field": empty}


def test_a_nullable_object_is_mended_inside(through):
    inner = object_of(card={"type": "integer"}, city={"type": "string"})
    schema = object_of(after={"oneOf": [{"type": "null"}, inner]})
    scrubbed = through(schema, {"after": {"card": 4242, "city": "Oslo"}}, scan_for("4242"))
    assert scrubbed == {"after": {"card": 0, "city": "Oslo"}}


def test_a_field_that_a_closed_schema_forbids_is_not_added(through):
    step = scan_for("secret", tags=["found:yes"])
    assert through(object_of(to={"type": "string"}), {"to": "secret"}, step) == {"to": "#"}


def test_a_record_that_cannot_be_made_valid_fails(framed, serialize):
    record = serialize(object_of(to={"type": "string", "pattern": "@"}), {"to": "a@b.com"})
    outcome = build(framed, EMAILS).process(Records.of([record]))
    assert "allows neither" in outcome.failures[0]
