import json
import re

import pytest

from stream_sds.storage import Storage
from tests.support.broker import wait_until
from tests.support.receivers import HttpReceiver
from tests.support.sinks import (
    NEW_YEAR_MS,
    TIMEOUT_S,
    batch,
    deliver,
    events,
    published,
    published_ids,
)


@pytest.mark.parametrize(
    ("compression", "ending"), [("none", ""), ("gzip", ".gz"), ("zstd", ".zst")]
)
def test_many_commits_make_one_file(sink_of, location, compression, ending):
    sink = sink_of(files={"path": location, "compression": compression})
    for first in range(5, 35, 10):
        deliver(sink, events(range(first, first + 10)), first, partition=3)
    assert published(location) == {}
    assert sink.close(TIMEOUT_S)
    ((name, content),) = published(location).items()
    folder = "source_topic=logs/year=2027/month=01/day=01"
    assert re.fullmatch(folder + r"/part-00003-0{19}5-[0-9a-f]{8}\.jsonl" + ending, name)
    assert content == b"\n".join(events(range(5, 35))) + b"\n"
    assert len(Storage(location).names(f"{location}/_journal")) == 1


def test_an_idle_file_appears_after_roll_seconds(sink_of, location):
    deliver(sink_of(files={"path": location, "roll_seconds": 0.2}), events([1]))
    assert wait_until(lambda: published_ids(location)) == [1]


def test_a_full_file_appears_at_once(sink_of, tmp_path):
    sink = sink_of(files={"path": str(tmp_path), "roll_bytes": 20})
    for number in range(4):
        deliver(sink, events([number]), number)
    assert published_ids(tmp_path) == [0, 1, 2]


def test_each_record_lands_in_the_folder_of_its_time(sink_of, tmp_path):
    sink = sink_of(files={"path": str(tmp_path), "partition_by": "hour"})
    times = [NEW_YEAR_MS, NEW_YEAR_MS - 1, NEW_YEAR_MS + 1, -1, 2**63 - 1]
    deliver(sink, events(range(5)), timestamps_ms=times)
    sink.close(TIMEOUT_S)
    found = {
        "/".join(name.split("/")[1:-1]): [json.loads(line)["id"] for line in content.splitlines()]
        for name, content in published(tmp_path).items()
    }
    assert found == {
        "year=1970/month=01/day=01/hour=00": [3],
        "year=2026/month=12/day=31/hour=23": [1],
        "year=2027/month=01/day=01/hour=00": [0, 2],
        "year=9999/month=12/day=31/hour=23": [4],
    }


def test_names_stay_within_the_folder_and_apart(sink_of, location):
    topics = ["..", "../../up", "/root", "_hidden", "a%2Fb", "a/b", "x" * 249, "x" * 248 + "y"]
    sink = sink_of(writer="../..", files={"path": f"{location}/a/b/c"})
    for number, topic in enumerate(topics):
        sink.write(*batch(events([number]), topic=topic))
    assert sink.flush(TIMEOUT_S) == []
    sink.close(TIMEOUT_S)
    assert all(name.startswith("a/b/c/") for name in Storage(location).names(location))
    assert len({name.split("/")[3] for name in published(location)}) == len(topics)
    assert published_ids(location) == list(range(len(topics)))


def test_a_csv_file_has_one_header_and_refuses_what_has_no_row(sink_of, tmp_path):
    sink = sink_of(files={"path": str(tmp_path), "format": "csv", "columns": ["id", "user.name"]})
    deliver(sink, [b'{"id":1,"user":{"name":"=A1"}}'])
    refusals = deliver(sink, [None, b'{"id":2}'], 1)
    sink.close(TIMEOUT_S)
    assert [(one.row, one.reason) for one in refusals] == [(0, "a tombstone has no CSV row")]
    assert list(published(tmp_path).values()) == [b"id,user.name\n1,'=A1\n2,\n"]


def test_a_folder_that_cannot_be_written_holds_records_back(sink_of, tmp_path):
    obstacle = tmp_path / "out"
    obstacle.touch()
    sink = sink_of(files={"path": str(obstacle)})
    sink.write(*batch(events([1])))
    wait_until(lambda: sink.flush(0) is None and sink.outage)
    assert "Not a directory" in sink.outage
    obstacle.unlink()
    assert sink.flush(TIMEOUT_S) == []
    assert sink.close(TIMEOUT_S)
    assert published_ids(obstacle) == [1]


def test_wrong_s3_credentials_hold_records_back_and_stay_secret(sink_of, bucket, monkeypatch):
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "made-up-secret")
    sink = sink_of(files={"path": bucket})
    sink.write(*batch(events([1])))
    wait_until(lambda: sink.flush(0) is None and sink.outage)
    assert "signature" in sink.outage
    assert "made-up-secret" not in sink.outage
    assert not sink.close(TIMEOUT_S)


def test_the_endpoint_option_wins_over_the_environment(
    sink_of, bucket, s3_environment, monkeypatch
):
    with HttpReceiver() as other, monkeypatch.context() as patch:
        patch.setenv("AWS_ENDPOINT_URL", other.url)
        sink = sink_of(files={"path": bucket, "endpoint": s3_environment["AWS_ENDPOINT_URL"]})
        deliver(sink, events([1]))
        sink.close(TIMEOUT_S)
    assert published_ids(bucket) == [1]
