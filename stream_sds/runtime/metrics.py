"""The Prometheus metrics, made from the workers' tally at each scrape.

Every label is a name from the configuration, a topic or a partition number, and never event data.
"""

from collections.abc import Iterator

from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector

from stream_sds.runtime.latency import histogram
from stream_sds.runtime.status import Status

PREFIX = "stream_sds_"

# By their names in the tally: the metric, its labels and its help.
_COUNTERS: dict[str, tuple[str, tuple[str, ...], str]] = {
    "records_in": ("records_in", ("pipeline",), "Source records committed."),
    "bytes_in": ("bytes_in", ("pipeline",), "Bytes of their values."),
    "records_out": ("records_out", ("pipeline", "destination"), "Records committed to a sink."),
    "bytes_out": ("bytes_out", ("pipeline", "destination"), "Bytes of their values."),
    "matches": ("findings", ("pipeline", "rule"), "Matches of a rule."),
    "filtered": ("filtered", ("pipeline", "reason"), "Records dropped into the filter sink."),
    "discarded": ("discarded", ("pipeline", "reason"), "Records dropped for good."),
    "dead_letters": ("dead_letters", ("pipeline",), "Records that could not be handled."),
    "pauses": ("pauses", ("pipeline",), "Batches put back, to be tried again later."),
    "stops": ("stops", ("pipeline",), "Workers that stopped a pipeline at expired offsets."),
    "commits": ("commits", (), "Transactions committed."),
    "aborts": ("aborts", (), "Transactions aborted."),
    "rebalances": ("rebalances", (), "Times that a worker gained or gave up partitions."),
    "reconnects": ("reconnects", (), "Times that a worker started its Kafka clients afresh."),
    "restarts": ("restarts", (), "Workers that died and were replaced."),
}


class Metrics(Collector):
    def __init__(self, status: Status) -> None:
        self._status = status

    def collect(self) -> Iterator[Metric]:
        tally = self._status.tally
        yield from self._counters(tally)
        yield from self._latencies(tally)
        yield from self._gauges()

    def _counters(self, tally: dict[tuple[str, ...], int]) -> Iterator[Metric]:
        # Prometheus cannot see the first rise of a series that was never zero.
        zeros: dict[tuple[str, ...], list[tuple[str, ...]]] = {
            (): [()],
            ("pipeline",): [(name,) for name in self._status.config.pipelines],
        }
        for kind, (name, labels, help_text) in _COUNTERS.items():
            counts: dict[tuple[str, ...], int] = dict.fromkeys(zeros.get(labels, ()), 0)
            counts |= {key[1:]: count for key, count in tally.items() if key[0] == kind}
            family = CounterMetricFamily(PREFIX + name, help_text, labels=labels)
            for values, count in counts.items():
                family.add_metric(values, count)
            yield family

    def _latencies(self, tally: dict[tuple[str, ...], int]) -> Iterator[Metric]:
        commit = HistogramMetricFamily(
            PREFIX + "commit_seconds", "From a transaction's beginning to its commit."
        )
        commit.add_metric((), *histogram(tally, ("commit_latency",)))
        yield commit
        end_to_end = HistogramMetricFamily(
            PREFIX + "end_to_end_seconds",
            "For each batch, from its oldest record's timestamp to its commit.",
            labels=("pipeline",),
        )
        for name in self._status.config.pipelines:
            end_to_end.add_metric((name,), *histogram(tally, ("end_to_end_latency", name)))
        yield end_to_end

    def _gauges(self) -> Iterator[Metric]:
        contact, workers = self._status.contact, self._status.workers
        lag = GaugeMetricFamily(
            PREFIX + "lag_records",
            "Offsets still to commit, in the partitions that this instance owns.",
            labels=("topic", "partition"),
        )
        for (topic, number), records in contact.lags.items() if contact else ():
            lag.add_metric((topic, str(number)), records)
        yield lag
        joined = sum(worker.positions is not None for worker in workers)
        yield GaugeMetricFamily(PREFIX + "kafka_up", "Whether Kafka answers.", contact is not None)
        yield GaugeMetricFamily(PREFIX + "workers", "Workers that should run.", len(workers))
        yield GaugeMetricFamily(PREFIX + "workers_ready", "Workers that have joined.", joined)
