from datetime import datetime

import pytest
from confluent_kafka.schema_registry.protobuf import ProtobufDeserializer, ProtobufSerializer
from confluent_kafka.serialization import SerializationContext
from google.protobuf import (
    descriptor_pb2,
    descriptor_pool,
    message_factory,
    text_format,
    timestamp_pb2,
    wrappers_pb2,
)

from stream_sds.document import Records
from tests.support.formats import EMAILS, build, remove, replace, scrub, values_of

CONTEXT = SerializationContext("people", "value")
CONTACT = """
    name: "contact.proto" package: "shop" syntax: "proto3"
    message_type { name: "Contact" field { name: "to" number: 1 type: TYPE_STRING } }
"""
PERSON = """
    name: "person.proto" package: "shop" syntax: "proto3"
    dependency: ["google/protobuf/timestamp.proto", "google/protobuf/wrappers.proto"]
    dependency: "contact.proto"
    enum_type { name: "Tier" value { name: "NONE" number: 0 } value { name: "GOLD" number: 1 } }
    message_type { name: "Unused" }
    message_type {
      name: "Person"
      field { name: "email" number: 1 type: TYPE_STRING }
      field { name: "card" number: 2 type: TYPE_INT64 }
      field { name: "blob" number: 3 type: TYPE_BYTES }
      field { name: "contacts" number: 4 label: LABEL_REPEATED type_name: "Contact" }
      field { name: "seen" number: 5 label: LABEL_REPEATED type_name: "SeenEntry" }
      field { name: "born" number: 6 type_name: ".google.protobuf.Timestamp" }
      field { name: "alias" number: 7 type_name: ".google.protobuf.StringValue" }
      field { name: "tier" number: 8 type_name: "Tier" }
      field { name: "notes" number: 9 label: LABEL_REPEATED type: TYPE_STRING }
      nested_type {
        name: "SeenEntry" options { map_entry: true }
        field { name: "key" number: 1 type: TYPE_STRING }
        field { name: "value" number: 2 type: TYPE_INT32 }
      }
    }
"""


def person_class():
    pool = descriptor_pool.DescriptorPool()
    for known in (timestamp_pb2, wrappers_pb2):
        pool.AddSerializedFile(known.DESCRIPTOR.serialized_pb)
    for text in (CONTACT, PERSON):
        pool.Add(text_format.Parse(text, descriptor_pb2.FileDescriptorProto()))
    return message_factory.GetMessageClass(pool.FindMessageTypeByName("shop.Person"))


Person = person_class()


@pytest.fixture
def serialize(client):
    return lambda person: ProtobufSerializer(Person, client)(person, CONTEXT)


@pytest.fixture
def through(framed, serialize):
    def through(person, *processors):
        original = serialize(person)
        scrubbed = scrub(original, framed, *processors)
        assert scrubbed[:7] == original[:7]
        return ProtobufDeserializer(Person)(scrubbed, CONTEXT)

    return through


def test_a_clean_record_leaves_as_its_own_bytes(framed, serialize):
    original = serialize(Person(email="none", card=5))
    assert scrub(original, framed, EMAILS) is original


def test_strings_bytes_and_map_keys_are_scanned_at_any_depth(through):
    def person(email):
        return Person(
            email=email,
            card=2**62 + 1,
            blob=b"\xff " + email.encode(),
            contacts=[{"to": "nobody"}, {"to": email}],
            seen={email: 4, "other": 5},
            alias={"value": email},
            tier="GOLD",
            notes=["", email],
        )

    assert through(person("a@b.com"), EMAILS) == person("[email]")


@pytest.mark.parametrize("field", ["card", "tier", "contacts", "seen", "notes"])
@pytest.mark.parametrize("step", [replace, remove])
def test_what_a_type_cannot_hold_becomes_its_empty_value(through, step, field):
    fields = {
        "card": 9,
        "tier": "GOLD",
        "contacts": [{"to": "a"}],
        "seen": {"a": 1},
        "notes": ["a"],
    }
    scrubbed = through(Person(**fields), step(field))
    del fields[field]
    assert scrubbed == Person(**fields)


def test_a_timestamp_is_masked_as_a_date(through):
    step = {"mask": [{"field": "born", "method": "start_of_year"}]}
    scrubbed = through(Person(born=datetime(1990, 4, 5, 6)), step)
    assert scrubbed.born.ToDatetime() == datetime(1990, 1, 1)


def test_a_condition_sees_a_default_that_was_never_sent(framed, serialize):
    plain, gold = serialize(Person(card=1)), serialize(Person(tier="GOLD"))
    outcome = build(framed, EMAILS, drop="tier:NONE").process(Records.of([plain, gold]))
    assert values_of(outcome) == [gold]


def test_a_field_that_the_schema_lacks_cannot_slip_through(framed, serialize):
    record = serialize(Person(card=1)) + b"\x7a\x07a@b.com"
    outcome = build(framed, EMAILS).process(Records.of([record]))
    assert "does not describe" in outcome.failures[0]
