"""Driving a sink by hand, and reading what it wrote."""

import gzip
import json

from stream_sds.document import Records
from stream_sds.pipeline.outcome import Output
from stream_sds.storage import Storage
from stream_sds.zstd import zstd

TIMEOUT_S = 60
NEW_YEAR_MS = 1_798_761_600_000  # 2027-01-01T00:00Z


def events(ids):
    return [b'{"id":%d}' % number for number in ids]


def batch(values, first=0, topic="logs", partition=0, timestamps_ms=None, keys=None):
    """The arguments of `write` for records that all go to the sink."""
    size = len(values)
    records = Records.of(values, topic, first)
    records.partitions = [partition] * size
    records.timestamps_ms = timestamps_ms or [NEW_YEAR_MS] * size
    return records, Output(0, list(range(size)), list(values), keys or records.keys, [None] * size)


def deliver(sink, values, first=0, **columns):
    """Write and flush; give the refusals."""
    sink.write(*batch(values, first, **columns))
    refusals = sink.flush(TIMEOUT_S)
    assert refusals is not None, sink.outage
    return refusals


def published(folder):
    """The uncompressed content of each file that a query engine would read, by name."""
    storage = Storage(str(folder))
    names = storage.data_names(str(folder))
    return dict(zip(names, map(_expand, names, storage.read_all(str(folder), names)), strict=True))


def published_ids(folder):
    lines = b"".join(published(folder).values()).splitlines()
    return sorted(json.loads(line)["id"] for line in lines)


def _expand(name, content):
    if name.endswith(".zst"):
        decompressor = zstd.ZstdDecompressor()
        expanded = decompressor.decompress(content)
        assert decompressor.eof and not decompressor.unused_data, "not one whole frame"
        return expanded
    return gzip.decompress(content) if name.endswith(".gz") else content
