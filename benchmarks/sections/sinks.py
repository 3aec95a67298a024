"""Each sink outside Kafka. The receivers run in another process, so their work is not counted."""

import multiprocessing
from collections.abc import Iterator
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from uuid import uuid4

import msgspec

from benchmarks.figures import DECODE, Figure, beside_floor
from benchmarks.timing import Bench, Contender, Cost, Rounds, calling, decoding
from stream_sds.config.sinks import Sink
from stream_sds.sinks import open_sink
from stream_sds.sinks.external import ExternalSink
from tests.support.receivers import HOST, HttpReceiver, TcpReceiver
from tests.support.s3 import BUCKET, leading_to, running_s3
from tests.support.sinks import TIMEOUT_S, deliver

EVENTS_PER_COMMIT = 5000
EVENTS_PER_ROUND = 4 * EVENTS_PER_COMMIT


def measure(bench: Bench) -> Iterator[Figure]:
    ours, theirs = multiprocessing.Pipe()
    multiprocessing.get_context("spawn").Process(target=_serve, args=(theirs,), daemon=True).start()
    url, port = ours.recv()
    configs = {
        "files, JSON lines": {"files": {}},
        "files, JSON lines, zstd": {"files": {"compression": "zstd"}},
        "files, JSON lines, gzip": {"files": {"compression": "gzip"}},
        "files, CSV": {"files": {"format": "csv", "columns": ["id", "level", "message"]}},
        "S3, JSON lines": {"files": {"path": f"s3://{BUCKET}"}},
        "HTTP": {"http": {"url": url}},
        "HTTP, gzip": {"http": {"url": url, "compression": "gzip"}},
        "TCP": {"tcp": {"host": HOST, "port": port}},
    }
    rounds = bench.rounds(EVENTS_PER_ROUND)
    contenders = {
        f"Sink: {name}": _writing(bench.folder, config, rounds) for name, config in configs.items()
    }
    with running_s3() as environment, leading_to(environment):
        yield from beside_floor(contenders, DECODE, decoding(rounds))
    ours.send("stop")


def _serve(pipe: Connection) -> None:
    with HttpReceiver() as http, TcpReceiver() as tcp:
        pipe.send((http.url, tcp.port))
        pipe.recv()


def _writing(folder: Path, config: dict, rounds: Rounds) -> Contender:
    """Opening the sink is not timed. Closing it is, since files are published then."""

    def write(sink: ExternalSink, values: list[bytes]) -> None:
        for first in range(0, len(values), EVENTS_PER_COMMIT):
            deliver(sink, values[first : first + EVENTS_PER_COMMIT], first)
        assert sink.close(TIMEOUT_S)

    def contender(number: int) -> Cost:
        placed = config
        if (files := config.get("files")) is not None:
            placed = {"files": files | {"path": f"{files.get('path', folder)}/{uuid4().hex}"}}
        sink = open_sink(msgspec.convert(placed, Sink), "benchmark")
        return calling(partial(write, sink), rounds)(number)

    return contender
