import json
from datetime import UTC, date, datetime
from decimal import Decimal
from uuid import UUID

import pytest
from confluent_kafka.schema_registry import Schema, SchemaReference, header_schema_id_serializer
from confluent_kafka.schema_registry.avro import AvroDeserializer, AvroSerializer
from confluent_kafka.serialization import SerializationContext

from stream_sds.config.formats import Format
from stream_sds.document import Records
from stream_sds.errors import ConfigError, UnavailableError
from tests.support.formats import EMAILS, build, remove, replace, scan_for, scrub, values_of
from tests.support.registry import record_of, running_registry

VALUE, KEY = SerializationContext("people", "value"), SerializationContext("people", "key")
DECIMAL = {"type": "bytes", "logicalType": "decimal", "precision": 8, "scale": 2}


@pytest.fixture
def serialize(client):
    def serialize(schema, value, context=VALUE, **conf):
        return AvroSerializer(client, json.dumps(schema), conf=conf)(value, context)

    return serialize


@pytest.fixture
def through(client, framed, serialize):
    def through(schema, value, *processors):
        original = serialize(schema, value)
        scrubbed = scrub(original, framed, *processors)
        assert scrubbed[:5] == original[:5]
        return AvroDeserializer(client)(scrubbed, VALUE)

    return through


def test_a_clean_record_leaves_as_its_own_bytes(framed, serialize):
    original = serialize(record_of(text="string"), {"text": "fine"})
    assert scrub(original, framed, EMAILS) is original


def test_strings_bytes_and_map_keys_are_scanned_at_any_depth(through):
    inner = record_of("Inner", to={"type": "array", "items": ["null", "string"]})
    schema = record_of(blob="bytes", seen={"type": "map", "values": "int"}, inner=["null", inner])
    value = {
        "blob": b"\xff\x00 a@b.com \xfe",
        "seen": {"a@b.com": 1, "c@d.com": 2},
        "inner": {"to": [None, "é e@f.com"]},
    }
    assert through(schema, value, EMAILS) == {
        "blob": b"\xff\x00 [email] \xfe",
        "seen": {"[email]": 1, "[email]#2": 2},
        "inner": {"to": [None, "é [email]"]},
    }


def test_the_fields_beside_a_change_keep_their_values(through):
    moment = {"type": "long", "logicalType": "timestamp-micros"}
    schema = record_of(to="string", price=DECIMAL, at=moment, far="double", big="long", raw="bytes")
    value = {
        "to": "a@b.com",
        "price": Decimal("12.30"),
        "at": datetime(2024, 1, 2, 3, 4, 5, 6, UTC),
        "far": float("inf"),
        "big": 2**63 - 1,
        "raw": b"\xed\xa0\x80",
    }
    assert through(schema, value, EMAILS) == {**value, "to": "[email]"}


@pytest.mark.parametrize("step", [replace("field", "hidden"), remove("field")])
@pytest.mark.parametrize(
    ("kind", "value", "empty"),
    [
        ("long", 4242424242424242, 0),
        ("double", 1.5, 0.0),
        ("boolean", True, False),
        (["null", "int"], 7, None),
        ({"type": "array", "items": "string"}, ["a"], []),
        ({"type": "map", "values": "string"}, {"a": "b"}, {}),
        ({"type": "enum", "name": "E", "symbols": ["A", "B", "C"], "default": "B"}, "C", "B"),
        ({"type": "fixed", "name": "F", "size": 2}, b"ab", b"\0\0"),
        (DECIMAL, Decimal("1.25"), Decimal(0)),
        ({"type": "int", "logicalType": "date"}, date(1990, 4, 5), date(1970, 1, 1)),
        ({"type": "string", "logicalType": "uuid"}, UUID(int=5), UUID(int=0)),
        (
            record_of("Inner", a="string", b=["null", "int"]),
            {"a": "x", "b": 1},
            {"a": "", "b": None},
        ),
    ],
)
def test_what_a_type_cannot_hold_becomes_its_empty_value(through, step, kind, value, empty):
    assert through(record_of(field=kind), {"field": value}, step) == {"field": empty}


@pytest.mark.parametrize(
    ("kind", "value", "replacement", "held"),
    [
        ("int", 1, 5, 5),
        ("int", 1, 2**40, 0),
        ("string", "a", 5, "5"),
        (["long", "string"], 1, "hidden", "hidden"),
        (DECIMAL, Decimal("1.25"), 9.5, Decimal("9.50")),
    ],
)
def test_a_replacement_is_kept_where_the_type_holds_it(through, kind, value, replacement, held):
    step = replace("field", replacement)
    assert through(record_of(field=kind), {"field": value}, step) == {"field": held}


def test_a_logical_date_is_masked_as_a_date(through):
    schema = record_of(born={"type": "int", "logicalType": "date"})
    step = {"mask": [{"field": "born", "method": "start_of_year"}]}
    assert through(schema, {"born": date(1990, 4, 5)}, step) == {"born": date(1990, 1, 1)}


def test_a_record_stays_in_its_branch_of_a_union(client, framed, serialize):
    schema = record_of(who=[record_of("Buyer", to="string"), record_of("Seller", to="string")])
    scrubbed = scrub(serialize(schema, {"who": ("Seller", {"to": "a@b.com"})}), framed, EMAILS)
    assert scrubbed == serialize(schema, {"who": ("Seller", {"to": "[email]"})})


def test_a_schema_may_be_a_bare_string(through):
    assert through("string", "to a@b.com", EMAILS) == "to [email]"


def test_a_schema_may_refer_to_another(client, framed):
    client.register_schema("contact", Schema(json.dumps(record_of("Contact", to="string"))))
    schema = Schema(
        json.dumps(record_of(contact="Contact")), "AVRO", [SchemaReference("Contact", "contact", 1)]
    )
    original = AvroSerializer(client, schema)({"contact": {"to": "a@b.com"}}, VALUE)
    scrubbed = scrub(original, framed, EMAILS)
    assert AvroDeserializer(client)(scrubbed, VALUE) == {"contact": {"to": "[email]"}}


def test_a_frame_in_a_header_stays_there(client, framed, serialize):
    context = SerializationContext("people", "value", [])
    conf = {"schema.id.serializer": header_schema_id_serializer}
    records = Records.of([serialize(record_of(to="string"), {"to": "a@b.com"}, context, **conf)])
    records.headers = [context.headers]
    (output,) = build(framed, EMAILS).process(records).outputs
    assert output.headers == [context.headers]
    assert AvroDeserializer(client)(output.values[0], context) == {"to": "[email]"}


def scrub_keys(framed, keys, step=EMAILS):
    records = Records.of([None] * len(keys))
    records.keys = keys
    return build(framed, step).process(records)


@pytest.mark.parametrize(
    ("kind", "ids"), [("string", ["a@b.com", "c@d.com"]), ("long", [123456789, 987654321])]
)
def test_framed_keys_get_distinct_and_stable_pseudonyms(client, framed, serialize, kind, ids):
    schema = record_of("Key", id=kind, shop="int")
    keys = [serialize(schema, {"id": id, "shop": 3}, KEY) for id in [*ids, ids[0]]]
    (output,) = scrub_keys(framed, keys, scan_for(r"\w+@\w+\.com|\d{9}")).outputs
    first, second, again = (AvroDeserializer(client)(key, KEY) for key in output.keys)
    assert first == again != second
    assert first["shop"] == 3
    assert not {first["id"], second["id"]} & set(ids)
    assert output.values == [None] * 3


def test_a_key_too_narrow_for_a_pseudonym_is_refused_and_never_emptied(framed, serialize):
    key = serialize(record_of("Key", id="int"), {"id": 123456789}, KEY)
    outcome = scrub_keys(framed, [key], scan_for(r"\d{9}"))
    assert outcome.failures == {0: "the key's schema cannot hold a pseudonym"}


def test_a_plain_key_that_starts_like_a_frame_is_left_alone(framed):
    keys = [(7).to_bytes(8), (1_700_000_000_000).to_bytes(8), b"order-1"]
    assert scrub_keys(framed, keys).outputs[0].keys == keys


def test_bad_records_fail_alone_and_their_reasons_quote_nothing(registry, framed, serialize):
    good = serialize(record_of(to="string"), {"to": "a@b.com"})
    unknown = b"\0\0\1\0\0a@b.com"
    asked = registry.requests
    outcome = build(framed, EMAILS).process(
        Records.of([good[:-2], good + b"c@d.com", unknown, unknown, good])
    )
    assert sorted(outcome.failures) == [0, 1, 2, 3]
    assert "@" not in "".join(outcome.failures.values())
    assert values_of(outcome) == [good[:5] + b"\x0e[email]"]
    assert registry.requests == asked + 2


@pytest.mark.parametrize("status", [401, 404, 500, 503])
def test_an_outage_is_raised_and_the_retry_succeeds(registry, framed, serialize, status):
    records = Records.of([serialize(record_of(to="string"), {"to": "a@b.com"})])
    pipeline = build(framed, EMAILS)
    registry.failing_status = status
    try:
        with pytest.raises(UnavailableError, match=f"HTTP {status}"):
            pipeline.process(records)
    finally:
        registry.failing_status = None
    assert values_of(pipeline.process(records))[0].endswith(b"[email]")


def test_a_registry_that_has_stopped_is_an_outage():
    with running_registry() as server:
        pipeline = build(Format(schema_registry={"url": server.url}), EMAILS)
    with pytest.raises(UnavailableError):
        pipeline.process(Records.of([b"\0\0\0\0\1\0"]))


def test_a_misspelt_property_is_a_configuration_error(registry):
    with pytest.raises(ConfigError, match=r"schema_registry.*basic\.auth\.user\b"):
        build(Format(schema_registry={"url": registry.url, "basic.auth.user": "a"}), EMAILS)
