"""Asks Kafka whether the service would be let in. Joins no group, and writes no record."""

from collections.abc import Iterable

from confluent_kafka import KafkaException, Producer, TopicCollection
from confluent_kafka.admin import AclOperation, NewTopic

from stream_sds.config.service import OwnTopic, Service
from stream_sds.runtime.cluster import NOT_AUTHORIZED, REQUEST_TIMEOUT_S, Cluster, patiently
from stream_sds.runtime.settings import admin_settings, transaction_timeout_s


def may_use_topic(cluster: Cluster, topic: str, operation: AclOperation) -> bool:
    answers = cluster.admin.describe_topics(
        TopicCollection([topic]),
        include_authorized_operations=True,
        request_timeout=REQUEST_TIMEOUT_S,
    )
    return _includes(answers[topic].result().authorized_operations, operation)


def may_join_group(cluster: Cluster, group: str) -> bool:
    def ask() -> bool:
        answers = cluster.admin.describe_consumer_groups(
            [group], include_authorized_operations=True, request_timeout=REQUEST_TIMEOUT_S
        )
        return _includes(answers[group].result().authorized_operations, AclOperation.READ)

    try:
        return patiently(ask)
    except KafkaException as error:
        return _refused(error)


def may_create_topic(cluster: Cluster, name: str, wanted: OwnTopic) -> bool:
    topic = NewTopic(name, wanted.partitions, wanted.replication_factor or -1)
    answers = cluster.admin.create_topics(
        [topic], validate_only=True, request_timeout=REQUEST_TIMEOUT_S
    )
    try:
        answers[name].result()
    except KafkaException as error:
        return _refused(error)
    return True


def may_transact(service: Service, transactional_id: str) -> bool:
    """The id must be no worker's, since asking fences its holder."""
    settings = admin_settings(service) | {
        "transactional.id": transactional_id,
        "transaction.timeout.ms": round(transaction_timeout_s(service) * 1000),
        "log_level": 0,
    }
    try:
        # The first transaction on a cluster waits for its log to be made.
        Producer(settings).init_transactions(3 * REQUEST_TIMEOUT_S)
    except KafkaException as error:
        return _refused(error)
    return True


def _includes(operations: Iterable[AclOperation] | None, wanted: AclOperation) -> bool:
    """A broker that does not list operations gets the benefit of the doubt."""
    return operations is None or wanted in operations


def _refused(error: KafkaException) -> bool:
    """False for a refusal. Any other error is raised again."""
    if error.args[0].code() not in NOT_AUTHORIZED:
        raise error
    return False
