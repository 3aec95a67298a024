"""A worker process: a consumer, or a spare that only processes batches."""

import gc
import multiprocessing
import os
import sys
import threading
import time
from multiprocessing.connection import Connection
from pathlib import Path

import msgspec
import structlog
from confluent_kafka import KafkaError, KafkaException

from stream_sds.errors import UserError
from stream_sds.logs import configure_logs, describe_crash
from stream_sds.pipeline import Pipeline
from stream_sds.runtime.backoff import Backoff
from stream_sds.runtime.cluster import NOT_AUTHORIZED, Cluster, explain
from stream_sds.runtime.cpus import pin
from stream_sds.runtime.job import Job
from stream_sds.runtime.report import Reporter
from stream_sds.runtime.session import Reconnect, Session
from stream_sds.runtime.spares import Pool, serve
from stream_sds.runtime.stage import Stage
from stream_sds.runtime.stop import Stop

SINK_CLOSE_S = 10
HEALTHY_SESSION_S = 30
# Batches hold many objects and few cycles, so frequent collection only costs time.
GC_THRESHOLD = 50_000
_NEEDS_THE_USER = (
    KafkaError._INVALID_ARG,
    *NOT_AUTHORIZED,
    KafkaError.INVALID_SESSION_TIMEOUT,
    KafkaError.INVALID_TRANSACTION_TIMEOUT,
)

_log = structlog.get_logger()


class Post(msgspec.Struct, frozen=True):
    """A worker's place in its instance. A replacement takes the same one."""

    index: int
    core: int | None
    transactional_id: str
    spares: dict[int, Path]
    """The spares' sockets, by their index."""


def work(job: Job, post: Post, pipe: Connection) -> None:
    """The process's entry point."""
    stop = Stop().on_signals()
    if post.core is not None:
        pin(post.core)
    threading.Thread(target=_die_with_supervisor, daemon=True).start()
    configure_logs(job.log_level)
    structlog.contextvars.bind_contextvars(worker=post.index)
    reporter = Reporter(pipe)
    try:
        pipelines = {name: job.build_pipeline(name) for name in job.config.pipelines}
        pipelines = {name: p.summarising(job.config.monitor) for name, p in pipelines.items()}
        gc.freeze()
        gc.set_threshold(GC_THRESHOLD)
        if post.index in post.spares:
            _be_spare(post, pipelines, reporter, stop)
        else:
            _be_consumer(job, post, pipelines, reporter, stop)
    except UserError as error:
        reporter.fail(str(error))
    except Exception as error:
        _log.error("worker crashed", **describe_crash(error))
        sys.exit(1)


def _be_spare(post: Post, pipelines: dict[str, Pipeline], reporter: Reporter, stop: Stop) -> None:
    def goes_on() -> bool:
        reporter.report({})
        return not stop.is_requested

    serve(post.spares[post.index], pipelines, goes_on)


def _be_consumer(
    job: Job, post: Post, pipelines: dict[str, Pipeline], reporter: Reporter, stop: Stop
) -> None:
    cluster = Cluster(job.config)
    pool = Pool(pipelines, list(post.spares.values()))
    stages = [Stage(job, name, pipeline) for name, pipeline in pipelines.items()]
    backoff = Backoff(0.1, 5)
    while not stop.is_requested:
        started_at = time.monotonic()
        try:
            session = Session(job, cluster, stages, pool, reporter)
            session.run(post.index, post.transactional_id, stop)
        except (KafkaException, Reconnect) as error:
            _log.warning("reconnecting to Kafka", reason=_reason(error))
            reporter.tally["reconnects",] += 1
        finally:
            reporter.report(None, at_once=True)
        if time.monotonic() - started_at > HEALTHY_SESSION_S:
            backoff.reset()
        stop.sleep(backoff.next_s())
    sinks = [sink for stage in stages for sink in stage.external_sinks.values()]
    if unfinished := [sink.name for sink in sinks if not sink.close(SINK_CLOSE_S / len(sinks))]:
        problem = f"Could not finish with {', '.join(unfinished)}; the next start will."
        if job.end_offsets is not None:
            raise UserError(problem)
        _log.warning(problem)


def _reason(error: KafkaException | Reconnect) -> str:
    """Why the session ended. Raises UserError when a new one would fare no better."""
    if isinstance(error, Reconnect):
        return str(error)
    code = error.args[0].code()
    if code in _NEEDS_THE_USER:
        raise UserError(f"Kafka refuses: {explain(error)}") from None
    if code == KafkaError._FENCED:
        return f"{explain(error)}. A transaction timed out, or two instances share an instance_id."
    return explain(error)


def _die_with_supervisor() -> None:
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        os._exit(1)
