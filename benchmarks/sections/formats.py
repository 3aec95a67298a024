"""Each format, and `parse`. One rule looks for emails in records of five fields."""

import json
from collections.abc import Iterator

import msgspec
from confluent_kafka.schema_registry import SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroSerializer
from confluent_kafka.schema_registry.json_schema import JSONSerializer
from confluent_kafka.schema_registry.protobuf import ProtobufSerializer
from confluent_kafka.serialization import SerializationContext
from google.type.postal_address_pb2 import PostalAddress

from benchmarks.figures import ROUND_TRIP, Figure, beside_floor
from benchmarks.timing import (
    BATCH_RECORDS,
    RUNS,
    Bench,
    Rounds,
    processing,
    require,
    round_trip,
    scrubbed,
)
from stream_sds.config.formats import Csv, Format, FormatConfig
from tests.support.formats import EMAILS, build
from tests.support.registry import record_of, running_registry

FIELDS = ("region_code", "language_code", "postal_code", "locality", "organization")
CONTEXT = SerializationContext("benchmark", "value")


def measure(bench: Bench) -> Iterator[Figure]:
    def rounds_of(record: bytes) -> Rounds:
        return [[record] * bench.count(BATCH_RECORDS)] * (RUNS + 1)

    with running_registry() as registry:
        for note, which in (
            ("nothing-here", "no finding"),
            ("ann@example.com", "all with a finding"),
        ):
            cases, contenders = list(_cases(registry.url, note)), {}
            for name, format, record, steps in cases:
                pipeline = build(format, *steps)
                has_changed = scrubbed(pipeline, [record]) != [record]
                require(has_changed or "@" not in note, f"{name}: the email was not found")
                contenders[f"Format: {name}, {which}"] = processing(pipeline, rounds_of(record))
            as_json = rounds_of(cases[0][2])
            yield from beside_floor(contenders, f"{ROUND_TRIP} as JSON", round_trip(as_json))


def _cases(registry_url: str, note: str) -> Iterator[tuple[str, FormatConfig, bytes, list]]:
    """Each case's name, format, record and steps."""
    event = dict(zip(FIELDS, ("NO", "nb", "0150", "Oslo", note), strict=True))
    row = ",".join(event.values())
    pairs = " ".join(f"{name}={value}" for name, value in event.items())
    access = f'host - - [10/Oct/2024:13:55:36 +0000] "GET /{note} HTTP/1.1" 200 23 "-" "curl/8"'
    table = Format(csv=Csv(FIELDS))
    for name, format, line in [
        ("json", "json", json.dumps(event)),
        ("text", "text", pairs),
        ("csv", table, row),
        ("csv, quoted", table, row.replace("Oslo", '"Oslo, Norway"')),
        ("key_value", "key_value", pairs),
        ("access_log", "access_log", access),
        ("syslog", "syslog", f"<13>Oct  1 22:14:15 web1 app[77]: {pairs}"),
        ("regex", Format(regex=r"locality=(?P<city>\w+) (?P<rest>.*)"), pairs),
    ]:
        yield name, format, line.encode(), [EMAILS]
    steps = [{"parse": {"format": "key_value"}}, EMAILS]
    yield "parse step", "json", msgspec.json.encode({"message": pairs}), steps

    client = SchemaRegistryClient({"url": registry_url})
    avro = record_of(**dict.fromkeys(FIELDS, "string"))
    json_schema = {"title": "Row", "properties": {name: {"type": "string"} for name in FIELDS}}
    for name, record in [
        ("avro", AvroSerializer(client, json.dumps(avro))(event, CONTEXT)),
        ("protobuf", ProtobufSerializer(PostalAddress, client)(PostalAddress(**event), CONTEXT)),
        ("json schema", JSONSerializer(json.dumps(json_schema), client)(event, CONTEXT)),
    ]:
        yield name, Format(schema_registry={"url": registry_url}), record, [EMAILS]
