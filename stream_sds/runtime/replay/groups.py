"""Questions about consumer groups that are not ours to join."""

from collections.abc import Iterable

from confluent_kafka import (
    ConsumerGroupTopicPartitions,
    KafkaError,
    KafkaException,
    TopicPartition,
)

from stream_sds.runtime.cluster import (
    REQUEST_TIMEOUT_S,
    Cluster,
    Offsets,
    Partition,
    committed_only,
    offsets_of,
)

_UNSETTLED = (KafkaError.UNSTABLE_OFFSET_COMMIT, KafkaError._TIMED_OUT)


def offsets_at_rest(
    cluster: Cluster, group: str, partitions: Iterable[Partition]
) -> Offsets | None:
    """The group's offsets, or None while a member or an open transaction may still move them."""
    wanted = [TopicPartition(*partition) for partition in partitions]
    # This fails cleanly while the group's coordinator is away. The admin client's questions
    # can abort the process then (librdkafka 4605), so they are asked only once it has answered.
    cluster.commits(group, offsets_of(wanted))
    try:
        answers = cluster.admin.describe_consumer_groups([group], request_timeout=REQUEST_TIMEOUT_S)
        if answers[group].result().members:
            return None
        answers = cluster.admin.list_consumer_group_offsets(
            [ConsumerGroupTopicPartitions(group, wanted)],
            require_stable=True,
            request_timeout=REQUEST_TIMEOUT_S,
        )
        return offsets_of(committed_only(answers[group].result().topic_partitions))
    except KafkaException as error:
        if error.args[0].code() == KafkaError.GROUP_ID_NOT_FOUND:
            return {}
        if error.args[0].code() in _UNSETTLED:
            return None
        raise


def set_offsets(cluster: Cluster, group: str, offsets: Offsets) -> None:
    """Kafka refuses this while the group has members."""
    listed = [TopicPartition(*partition, offset) for partition, offset in offsets.items()]
    answers = cluster.admin.alter_consumer_group_offsets(
        [ConsumerGroupTopicPartitions(group, listed)], request_timeout=REQUEST_TIMEOUT_S
    )
    committed_only(answers[group].result().topic_partitions)
