"""CPU per event of each sink outside Kafka, also as a multiple of one msgspec decode.

    .venv/bin/python -m benchmarks.sinks

The receivers run in another process, so their work is not counted.
"""

import multiprocessing
import tempfile
import time
from functools import partial

import msgspec

from stream_sds.config.sinks import Sink
from stream_sds.sinks import open_sink
from stream_sds.synthetic import generate_events
from tests.support.receivers import HOST, HttpReceiver, TcpReceiver
from tests.support.sinks import TIMEOUT_S, deliver

EVENTS_PER_COMMIT = 5000
COMMITS = 10
RUNS = 3


def serve(pipe):
    with HttpReceiver() as http, TcpReceiver() as tcp:
        pipe.send((http.url, tcp.port))
        pipe.recv()


def write(config, values):
    with tempfile.TemporaryDirectory() as folder:
        if "files" in config:
            config = {"files": {**config["files"], "path": folder}}
        sink = open_sink(msgspec.convert(config, Sink), "benchmark")
        for commit in range(COMMITS):
            deliver(sink, values, commit * len(values))
        assert sink.close(TIMEOUT_S)


def decode(values):
    for value in values * COMMITS:
        msgspec.json.decode(value)


def microseconds_per_event(run):
    def once():
        started = time.process_time()
        run()
        return time.process_time() - started

    return min(once() for _ in range(RUNS)) * 1e6 / (EVENTS_PER_COMMIT * COMMITS)


def main():
    ours, theirs = multiprocessing.Pipe()
    multiprocessing.Process(target=serve, args=(theirs,), daemon=True).start()
    url, port = ours.recv()
    configs = {
        "files, JSON lines": {"files": {}},
        "files, JSON lines, zstd": {"files": {"compression": "zstd"}},
        "files, JSON lines, gzip": {"files": {"compression": "gzip"}},
        "files, CSV of 3 columns": {
            "files": {"format": "csv", "columns": ["id", "level", "message"]}
        },
        "HTTP": {"http": {"url": url}},
        "HTTP, gzip": {"http": {"url": url, "compression": "gzip"}},
        "TCP": {"tcp": {"host": HOST, "port": port}},
    }
    values = [event.value for event in generate_events(EVENTS_PER_COMMIT)]
    decode_us = microseconds_per_event(partial(decode, values))
    print(
        f"{sum(map(len, values)) // len(values)}-byte events; one decode takes {decode_us:.1f} µs"
    )
    for name, config in configs.items():
        sink_us = microseconds_per_event(partial(write, config, values))
        print(f"{name:<26}{sink_us:5.1f} µs {sink_us / decode_us:5.1f} decodes")


if __name__ == "__main__":
    main()
