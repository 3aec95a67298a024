"""The Kafka clients' properties: our defaults, then the user's, then what exactly-once needs."""

import re
from typing import Any

import structlog
from confluent_kafka import KafkaException, Producer

from stream_sds.config.service import Service
from stream_sds.errors import ConfigError, located
from stream_sds.runtime.dead_letters import MAX_DEAD_LETTER_BYTES
from stream_sds.runtime.login import FILE_SUFFIX, user_properties

Settings = dict[str, Any]

_COMMON = {
    "bootstrap.servers": "localhost:9092",
    "client.id": "stream-sds",
    # The client's own limit, 10 s, outlasts both the session and the transaction.
    "reconnect.backoff.max.ms": 1000,
}
_CONSUMER: Settings = {
    "group.protocol": "classic",
    # A full prefetch queue otherwise stops fetching for a whole second.
    "fetch.queue.backoff.ms": 10,
    "fetch.wait.max.ms": 100,
    # These bound a worker's memory, whatever the backlog. A fetch is measured while compressed.
    "fetch.max.bytes": 256 << 10,
    "queued.max.messages.kbytes": 16 << 10,
    "queued.min.messages": 30_000,
}
_CLASSIC_GROUP = {
    "partition.assignment.strategy": "cooperative-sticky",
    # A killed worker's partitions wait this long. It is the least that brokers allow by default.
    "session.timeout.ms": 6000,
    "heartbeat.interval.ms": 500,
}
_QUEUE_KBYTES = "queue.buffering.max.kbytes"
_PRODUCER = {
    "compression.type": "lz4",
    "linger.ms": 20,
    # Going back to the bootstrap servers strands a commit on a retired connection (librdkafka
    # #5511). A producer that fails is replaced, which also starts from them.
    "metadata.recovery.strategy": "none",
    "partitioner": "murmur2_random",
    _QUEUE_KBYTES: 64 << 10,
    # An orphaned transaction stalls the sinks' readers this long.
    "transaction.timeout.ms": 10_000,
}
_BATCH_BYTES = 1_000_000

_CREDENTIAL = re.compile(r"(sasl|ssl)\..*(username|password|passphrase|id|secret|pem)")
_ONCE = "since any other value could lose or repeat records"
_FIXED: dict[str, tuple[tuple[str, ...], str]] = {
    "enable.auto.commit": (("false",), _ONCE),
    "auto.commit.enable": (("false",), _ONCE),
    "enable.idempotence": (("true",), _ONCE),
    "acks": (("all", "-1"), _ONCE),
    "request.required.acks": (("all", "-1"), _ONCE),
    "isolation.level": (("read_committed",), "since aborted records would be passed on"),
    "auto.offset.reset": (("error",), "since it skips expired records unseen; see source.start"),
    "allow.auto.create.topics": (
        ("false",),
        "since a typo would make a topic; see --create-topics",
    ),
    "enable.partition.eof": (("true",), "since offsets could not pass transaction markers"),
    "delivery.report.only.error": (("true",), "since only failures are looked at"),
    "group.id": ((), "since the top-level key `group` names the group"),
    "transactional.id": ((), "since each worker needs its own; see instance_id"),
}

_log = structlog.get_logger()


class _ClientLog:
    """Stands in for a standard logger, which is what the clients write to."""

    def log(self, level: int, _template: str, facility: str, _client: str, text: str) -> None:
        # Both clients get all the user's properties, and each remarks on the other's.
        if facility != "CONFWARN":
            _log.log(min(level, 30), "kafka client", facility=facility, detail=text)


def check_settings(service: Service) -> None:
    """Refuse the properties that librdkafka does not take, or that would break exactly-once."""
    for name, value in service.kafka.items():
        with located("kafka", name):
            _check_property(service, name, value)
        # librdkafka also takes a topic's properties with this prefix.
        if fixed := _FIXED.get(name.removeprefix("topic.")):
            allowed, reason = fixed
            if str(value).lower() not in allowed:
                with located("kafka", name):
                    raise ConfigError(f"remove this setting, {reason}.")


def _check_property(service: Service, name: str, value: object) -> None:
    if name.endswith(FILE_SUFFIX):
        name, value = name.removesuffix(FILE_SUFFIX), "stands in for the file's text"
        if not _CREDENTIAL.fullmatch(name):
            raise ConfigError("only a user name, password, secret or key can come from a file.")
        if name in service.kafka:
            raise ConfigError(f"{name} is set as well. Remove one of the two.")
    # Properties are taken in order, so the last ends this before a client exists and connects.
    last = "stream-sds.end-of-check"
    try:
        Producer({name: value, last: ""})
    except KafkaException as error:
        if last not in (problem := error.args[0].str()):
            raise ConfigError(f"librdkafka does not take this: {problem}") from None
    except (TypeError, AttributeError):
        raise ConfigError("this is an option of the Python client, not a property.") from None


def transaction_timeout_s(service: Service) -> float:
    return float(str((_PRODUCER | service.kafka)["transaction.timeout.ms"])) / 1000


def admin_settings(service: Service) -> Settings:
    # The user's limit applies to sinks, in `topics`; dead letters must be able to exceed it.
    chosen = user_properties(service)
    chosen.pop("message.max.bytes", None)
    return {**_COMMON, **chosen, "allow.auto.create.topics": False, "logger": _ClientLog()}


def _reader_settings(service: Service) -> Settings:
    settings = _CONSUMER | admin_settings(service)
    # The client wants this no larger than a fetch. Larger records still arrive.
    return settings | {"message.max.bytes": min(_BATCH_BYTES, int(settings["fetch.max.bytes"]))}


def consumer_settings(service: Service, worker: int) -> Settings:
    is_classic = service.kafka.get("group.protocol", "classic") == "classic"
    settings = {
        **(_CLASSIC_GROUP if is_classic else {}),
        **_reader_settings(service),
        "group.id": service.group,
        "enable.auto.commit": False,
        "enable.partition.eof": True,
        "isolation.level": "read_committed",
        "auto.offset.reset": "error",
    }
    if "group.instance.id" in settings:
        settings["group.instance.id"] = f"{settings['group.instance.id']}-{worker}"
    return settings


def offset_reader_settings(service: Service, group: str) -> Settings:
    """For a consumer that never joins the group, and does not wait for open transactions."""
    return {
        **_reader_settings(service),
        "group.id": group,
        "enable.auto.commit": False,
        "isolation.level": "read_uncommitted",
    }


def producer_settings(service: Service, smallest_limit_bytes: int) -> Settings:
    settings = {
        **_PRODUCER,
        **admin_settings(service),
        "enable.idempotence": True,
        "delivery.report.only.error": True,
        "message.max.bytes": MAX_DEAD_LETTER_BYTES + _BATCH_BYTES,
    }
    # A record that the queue cannot hold even alone would wait for room for ever.
    least_kbytes = settings["message.max.bytes"] >> 10
    settings[_QUEUE_KBYTES] = max(int(settings[_QUEUE_KBYTES]), least_kbytes)
    # The broker measures whole batches, and the client does not split a rejected one.
    wanted_bytes = int(service.kafka.get("batch.size", _BATCH_BYTES))
    settings["batch.size"] = min(wanted_bytes, smallest_limit_bytes * 9 // 10)
    return settings


def is_cooperative(consumer: Settings) -> bool:
    return "cooperative" in consumer.get("partition.assignment.strategy", "cooperative")
