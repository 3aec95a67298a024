"""CPU per record of each format and of `parse`, also as a multiple of a msgspec round trip.

    .venv/bin/python -m benchmarks.formats

One rule looks for emails. Records have five fields, and all or none of them hold an email.
"""

import json
import time
from functools import partial

import msgspec
from confluent_kafka.schema_registry import SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroSerializer
from confluent_kafka.schema_registry.json_schema import JSONSerializer
from confluent_kafka.schema_registry.protobuf import ProtobufSerializer
from confluent_kafka.serialization import SerializationContext
from google.type.postal_address_pb2 import PostalAddress

from stream_sds.config.formats import Csv, Format
from stream_sds.document import Records
from tests.support.formats import EMAILS, build
from tests.support.registry import record_of, running_registry

RECORDS = 2000
RUNS = 5
FIELDS = ("region_code", "language_code", "postal_code", "locality", "organization")
CONTEXT = SerializationContext("benchmark", "value")


def cases(registry_url, note):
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


def microseconds_per_record(run):
    def once():
        started = time.process_time()
        run()
        return time.process_time() - started

    return min(once() for _ in range(RUNS)) * 1e6 / RECORDS


def main():
    costs = {}
    with running_registry() as registry:
        for note in ("nothing-here", "ann@example.com"):
            for name, format, record, steps in cases(registry.url, note):
                run = partial(build(format, *steps).process, Records.of([record] * RECORDS))
                outcome = run()
                assert not outcome.failures and bool(outcome.matches) == ("@" in note)
                costs.setdefault(name, []).append(microseconds_per_record(run))
        events = [next(cases(registry.url, "nothing-here"))[2]] * RECORDS
    floor = microseconds_per_record(
        lambda: list(map(msgspec.json.encode, map(msgspec.json.decode, events)))
    )
    print(f"{'':12}{'clean':>20}{'with a finding':>20}")
    for name, pair in costs.items():
        print(f"{name:12}" + "".join(f"{cost:9.1f} µs {cost / floor:6.1f}x" for cost in pair))


if __name__ == "__main__":
    main()
