"""examples/change-stream.yaml, on a real broker, between Confluent's own serializers."""

import json
from datetime import date
from pathlib import Path

import yaml
from confluent_kafka.schema_registry.avro import AvroDeserializer, AvroSerializer
from confluent_kafka.serialization import SerializationContext

from tests.support.registry import record_of
from tests.support.service import catch_up

EXAMPLE = Path(__file__).parents[2] / "examples/change-stream.yaml"
ANN = {"id": 1, "email": "ann@example.com", "name": "Ann Lee", "born": date(1990, 4, 5)}
BO = {"id": 2, "email": "bo@example.org", "name": "Bo Chan", "born": date(1985, 11, 23)}
DATE = {"type": "int", "logicalType": "date"}


def produce(broker, client, topic, columns, changes):
    """Events in Debezium's envelope, keyed by the email. A tombstone follows a delete."""
    envelope = record_of(
        "Envelope",
        before=["null", record_of("Value", **columns)],
        after=["null", "Value"],
        source=record_of("Source", connector="string", lsn="long"),
        op="string",
    )
    keys = AvroSerializer(client, json.dumps(record_of("Key", email="string")))
    values = AvroSerializer(client, json.dumps({**envelope, "namespace": "shop"}))
    records = []
    for lsn, (op, before, after) in enumerate(changes):
        source = {"connector": "postgresql", "lsn": lsn}
        event = {"before": before, "after": after, "source": source, "op": op}
        key = keys({"email": (after or before)["email"]}, SerializationContext(topic, "key"))
        records.append({"key": key, "value": values(event, SerializationContext(topic, "value"))})
        if op == "d":
            records.append({"key": key, "value": None})
    broker.produce(broker.topic(name=topic), records)
    broker.topic(name=f"{topic}.clean")


def consume(broker, client, topic):
    messages = broker.read(f"{topic}.clean")
    assert not [m for m in messages if b"@example" in m.key() + (m.value() or b"")]
    frames = [[(m.value() or b"")[:5] for m in side] for side in (messages, broker.read(topic))]
    assert frames[0] == frames[1]
    read = AvroDeserializer(client)
    key, value = (SerializationContext(topic, part) for part in ("key", "value"))
    return [(read(m.key(), key), read(m.value(), value)) for m in messages]


def test_pseudonymised_streams_still_join_on_the_email(tmp_path, broker, registry, client):
    shop = broker.name("shop")
    columns = {"id": "long", "email": "string", "name": "string", "born": DATE}
    changes = [("c", None, ANN), ("c", None, BO), ("d", BO, None)]
    produce(broker, client, f"{shop}.customers", columns, changes)
    orders = [("c", None, {"email": who["email"], "cents": 100 * who["id"]}) for who in (BO, ANN)]
    produce(broker, client, f"{shop}.orders", {"email": "string", "cents": "int"}, orders)

    environment = {
        "KAFKA_BOOTSTRAP": broker.bootstrap,
        "SCHEMA_REGISTRY_URL": registry.url,
        "DATABASE": shop,
        "GROUP": shop,
    }
    config = yaml.safe_load(EXAMPLE.read_text())
    catch_up(tmp_path, config, "--workers", "1", environment=environment)

    (ann_key, ann), (bo_key, bo), deletion, tombstone = consume(broker, client, f"{shop}.customers")
    customers = {event["after"]["email"]: event["after"] for event in (ann, bo)}
    joined = [
        (customers[order["after"]["email"]]["id"], order["after"]["cents"], key)
        for key, order in consume(broker, client, f"{shop}.orders")
    ]
    assert joined == [(2, 200, bo_key), (1, 100, ann_key)]
    assert ann_key == {"email": ann["after"]["email"]}
    assert ann["after"]["born"] == date(1990, 1, 1) and "Ann" not in ann["after"]["name"]
    assert deletion[1]["before"] == bo["after"]
    assert tombstone == (bo_key, None)
