"""The commit: outputs, dead letters and offsets become visible together or not at all."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from confluent_kafka import Consumer, KafkaError, KafkaException, Producer, TopicPartition

from stream_sds.pipeline import Output
from stream_sds.runtime.cluster import NOT_AUTHORIZED, REQUEST_TIMEOUT_S, Offsets
from stream_sds.runtime.findings import write_findings
from stream_sds.runtime.job import Job
from stream_sds.runtime.settings import producer_settings
from stream_sds.runtime.stage import Result, without_rows
from stream_sds.runtime.topics import Layout
from stream_sds.runtime.watchdog import exit_after

_FOR_GOOD = (
    KafkaError.MSG_SIZE_TOO_LARGE,
    KafkaError.RECORD_LIST_TOO_LARGE,
    KafkaError.INVALID_RECORD,
    KafkaError.INVALID_TIMESTAMP,
    KafkaError.INVALID_MSG,
)
# Finding one costs a few transactions, and the consumer must be polled now and then.
_MAX_REJECTS_PER_SEARCH = 20


class Aborted(Exception):
    """Nothing was committed, and the producer can go on."""


class Rejected(Aborted):
    """The broker will never take one of the records."""


class Transactions:
    """After a KafkaException the outcome is unknown and the producer must be replaced.

    A new one with the same id settles the transaction; the committed offsets then tell which way.
    """

    def __init__(self, job: Job, layout: Layout, transactional_id: str) -> None:
        self._job = job
        self._layout = layout
        self._delivery_errors: list[tuple[KafkaError, str]] = []
        smallest_limit_bytes = min(sink.max_bytes for sink in layout.sinks.values())
        settings = producer_settings(job.config, smallest_limit_bytes)
        errors = self._delivery_errors
        settings["on_delivery"] = lambda error, message: errors.append((error, message.topic()))
        if not job.on_mock_cluster:
            settings["transactional.id"] = transactional_id
        self._settings = settings
        # Without one a call would wait out a whole outage, deaf to SIGTERM.
        self._timeout_s = int(settings["transaction.timeout.ms"]) / 1000
        self.producer = Producer(settings)

    def open(self) -> None:
        """Fences this worker's predecessor, and aborts what that left open."""
        # Asking now also connects at once; the client would otherwise wait for a timer.
        for topic in self._layout.sinks:
            self.producer.list_topics(topic, REQUEST_TIMEOUT_S)
        if not self._job.on_mock_cluster:
            self.producer.init_transactions(REQUEST_TIMEOUT_S)

    def commit(self, results: list[Result], offsets: Offsets, consumer: Consumer) -> None:
        self.producer.begin_transaction()
        self._produce(lambda: self._write(results))
        # The member's id and generation go with the offsets, which is what fences a zombie.
        # An expelled client can forget both, and the broker would then check neither.
        membership = consumer.consumer_group_metadata()
        if not consumer.memberid():
            raise self._abort("no longer a member of the group")
        try:
            # This ignores its timeout while the group's coordinator is away (librdkafka #5456).
            with exit_after(self._timeout_s + REQUEST_TIMEOUT_S, "sending offsets"):
                self.producer.send_offsets_to_transaction(
                    self._commits(offsets), membership, self._timeout_s
                )
        except KafkaException as failure:
            if not failure.args[0].txn_requires_abort():
                raise
            raise self._abort(failure.args[0].str()) from None
        # Whatever error this gives may answer a repeat of a request that went through.
        self.producer.commit_transaction(self._timeout_s)

    def withhold_rejects(self, results: list[Result]) -> int:
        """Make dead letters of records that the broker rejects, and say how many were found."""
        found = (
            (result, output.sink, reject)
            for result in results
            for output in result.topic_outputs()
            for reject in self._rejects(result, output)
        )
        rejects = list(islice(found, _MAX_REJECTS_PER_SEARCH))
        for result, sink, reject in rejects:
            result.withhold(reject, sink)
        return len(rejects)

    def close(self) -> None:
        # RuntimeError is what a producer that is already closed raises.
        with suppress(KafkaException, RuntimeError), exit_after(REQUEST_TIMEOUT_S, "closing"):
            self.producer.purge()
            self.producer.close()

    def _rejects(self, result: Result, output: Output) -> Iterator[dict[int, str]]:
        """The broker fails a whole batch, so halves are tried in transactions that never commit."""
        self.producer.begin_transaction()
        try:
            self._produce(lambda: result.write_topic(self.producer, output))
        except Rejected as rejection:
            rows, middle = output.rows, len(output.rows) // 2
            if len(rows) == 1:
                yield {rows[0]: str(rejection)}
            else:
                yield from self._rejects(result, without_rows(output, set(rows[middle:])))
                yield from self._rejects(result, without_rows(output, set(rows[:middle])))
        else:
            self.producer.abort_transaction(self._timeout_s)

    def _abort(self, reason: str) -> Aborted:
        self.producer.abort_transaction(self._timeout_s)
        return Aborted(reason)

    def _write(self, results: list[Result]) -> None:
        for result in results:
            for output in result.topic_outputs():
                result.write_topic(self.producer, output)
            result.write_dead_letters(self.producer)
        if topic := self._layout.sinks.get(self._job.config.findings_topic):
            write_findings(self.producer, topic, results)

    def _produce(self, write: Callable[[], None]) -> None:
        """Write, and wait until the broker has taken it all or has failed some of it."""
        try:
            write()
            # After one failure the rest can stay queued, and a plain flush would wait them out.
            while self.producer.flush(0.05) and not self._delivery_errors:
                pass
        except KafkaException as failure:
            # The client would commit without a record that `produce` refused.
            raise self._start_afresh(failure.args[0]) from None
        if self._delivery_errors:
            raise self._start_afresh(self._delivery_errors[0][0])

    def _start_afresh(self, cause: KafkaError) -> Aborted:
        """Abort by replacing the producer. Its own abort can hang on the batches behind a failed
        one, and leave it with sequence numbers that fail the next transaction."""
        self.close()
        errors = [*self._delivery_errors, (cause, "the broker")]
        self._delivery_errors.clear()
        for error, _ in errors:
            if error.fatal() or error.code() in (KafkaError._FATAL, *NOT_AUTHORIZED):
                raise KafkaException(error)
        self.producer = Producer(self._settings)
        self.open()
        for error, place in errors:
            if error.code() in _FOR_GOOD:
                return Rejected(f"{place} rejects the record with {error.name()}")
        return Aborted(cause.str())

    def _commits(self, offsets: Offsets) -> list[TopicPartition]:
        fingerprint = self._job.keyring.fingerprint
        return [TopicPartition(*where, offset, fingerprint) for where, offset in offsets.items()]


class PlainCommits(Transactions):
    """At least once, for the mock cluster, which forgets offsets sent in a transaction."""

    def commit(self, results: list[Result], offsets: Offsets, consumer: Consumer) -> None:
        self._write(results)
        self.producer.flush()
        if self._delivery_errors:
            raise KafkaException(self._delivery_errors[0][0])
        consumer.commit(offsets=self._commits(offsets), asynchronous=False)
