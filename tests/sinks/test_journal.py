"""Each record once, whenever a worker dies and whoever takes over."""

import itertools
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial

import pytest

from stream_sds.config.sinks import FilesSink
from stream_sds.errors import UnavailableError
from stream_sds.sinks import files
from stream_sds.sinks.external import Parcel
from stream_sds.sinks.journal import now_ms
from stream_sds.storage import Storage, StorageError
from tests.support.broker import wait_until
from tests.support.sinks import NEW_YEAR_MS, batch, events, published, published_ids

DAY_MS = 86_400_000


class Worker:
    """A destination without its thread. Dropping it is a crash."""

    def __init__(self, location, writer="group", **options):
        self.destination = files.FilesDestination(FilesSink(str(location), **options), writer)
        self.close = self.destination.close

    def store(self, first, end, ids=None, since_ms=NEW_YEAR_MS):
        times = [since_ms + offset % 2 * DAY_MS for offset in range(first, end)]
        values = events(ids or range(first, end))
        self.destination.load([Parcel(*batch(values, first, timestamps_ms=times))])
        self.destination.advance([])


@pytest.mark.parametrize("is_published", [False, True])
def test_a_retry_with_other_boundaries_adds_nothing_twice(location, is_published):
    first = Worker(location)
    first.store(0, 10)
    first.store(10, 20)  # Stored, but never committed.
    if is_published:
        first.close()
    second = Worker(location)
    for start, end in itertools.pairwise([10, 13, 17, 25, 30]):
        second.store(start, end)
    second.close()
    assert published_ids(location) == list(range(30))


def test_a_partition_that_returns_goes_on_from_the_other_workers_records(location):
    first, second = Worker(location), Worker(location)
    first.store(0, 5)
    second.store(5, 10)
    second.close()
    second.store(10, 15)
    first.store(10, 20)
    first.close()
    assert published_ids(location) == list(range(20))


def test_a_worker_that_wakes_after_losing_its_partition_writes_nothing(location):
    sleeper, owner = Worker(location), Worker(location)
    owner.store(0, 5)
    owner.store(5, 20)
    with pytest.raises(UnavailableError, match="another worker has written past"):
        sleeper.store(0, 10)
    owner.close()
    assert published_ids(location) == list(range(20))


def test_workers_that_race_on_one_partition_store_each_record_once(location):
    commits = [0]

    def race(worker, seed):
        sizes = random.Random(seed)
        while (start := max(commits)) < 60:
            end = min(start + sizes.randint(1, 12), 60)
            with suppress(UnavailableError, StorageError):
                worker.store(start, end)
                commits.append(end)

    workers = [Worker(location, roll_bytes=100) for _ in range(3)]
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(race, workers, range(3)))
        list(pool.map(lambda worker: worker.close(), workers))
    assert published_ids(location) == list(range(60))


@pytest.mark.parametrize("commits", [1, 2])
def test_an_entry_under_a_number_that_came_free_is_not_lost(tmp_path, monkeypatch, commits):
    other = Worker(tmp_path)
    interruptions = [*(partial(other.store, 0, n + 1) for n in range(commits)), other.close]

    class Slow(Storage):
        def write(self, *arguments, **options):
            while interruptions:
                interruptions.pop(0)()
            return super().write(*arguments, **options)

    monkeypatch.setattr(files, "Storage", Slow)
    late = Worker(tmp_path)
    late.store(0, 4)
    late.close()
    assert published_ids(tmp_path) == [0, 1, 2, 3]


class Killed(BaseException):
    pass


def mortal_storage(changes):
    """A storage whose process dies once it has made so many changes."""
    remaining = iter(range(changes))

    def spend():
        if next(remaining, None) is None:
            raise Killed

    class Mortal(Storage):
        @contextmanager
        def write(self, *arguments, **options):
            spend()
            with super().write(*arguments, **options) as stream:
                yield stream
            spend()

        def delete(self, folder, names):
            for name in names:
                spend()
                super().delete(folder, [name])

    return Mortal


def test_a_crash_at_any_step_leaves_each_record_once(tmp_path, monkeypatch):
    for changes in itertools.count():
        folder, committed = tmp_path / str(changes), 0
        with monkeypatch.context() as patch, suppress(Killed):
            patch.setattr(files, "Storage", mortal_storage(changes))
            doomed = Worker(folder, roll_bytes=60)
            for end in range(4, 24, 4):
                doomed.store(committed, end)
                committed = end
            break
        heir = Worker(folder, roll_bytes=60)
        for start in range(committed, committed + 9, 3):
            heir.store(start, start + 3)
        heir.close()
        assert published_ids(folder) == list(range(committed + 9)), changes
    assert changes > 25


def test_a_dead_workers_records_appear_though_no_more_arrive(location):
    Worker(location, "old-name", roll_seconds=0.3).store(0, 5)
    wait_until(lambda: Worker(location).destination.tick() or published_ids(location))
    assert published_ids(location) == list(range(5))


def test_a_group_that_was_moved_back_writes_its_records_again(tmp_path):
    before = Worker(tmp_path)
    before.store(0, 2)
    before.store(2, 4)
    stopped_ms = now_ms()
    wait_until(lambda: now_ms() > stopped_ms)
    after = Worker(tmp_path)
    after.store(0, 3)
    after.store(3, 4)
    after.close()
    assert published_ids(tmp_path) == sorted(2 * [0, 1, 2, 3])


def test_a_recreated_topic_is_not_taken_for_a_retry(tmp_path):
    worker = Worker(tmp_path)
    worker.store(0, 4)
    worker.store(0, 2, ids=[4, 5], since_ms=NEW_YEAR_MS + 5 * DAY_MS)
    worker.store(2, 4, ids=[6, 7], since_ms=NEW_YEAR_MS + 5 * DAY_MS)
    worker.close()
    assert published_ids(tmp_path) == list(range(8))


def test_a_retry_adds_the_records_that_a_changed_route_now_brings(tmp_path):
    records, output = batch(events(range(4)))
    output.rows, output.values = [0, 3], events([0, 3])
    before = Worker(tmp_path).destination
    before.load([Parcel(records, output)])
    before.advance([])
    after = Worker(tmp_path)
    after.destination.load([Parcel(*batch(events(range(5))))])
    after.destination.advance([])
    after.close()
    assert published_ids(tmp_path) == list(range(5))


def test_two_groups_can_share_a_folder(tmp_path):
    for group in ("one", "two"):
        Worker(tmp_path, group).store(0, 2)
    Worker(tmp_path).close()
    assert published_ids(tmp_path) == [0, 0, 1, 1]


def test_a_change_of_format_starts_a_new_file(tmp_path):
    Worker(tmp_path).store(0, 1)
    after = Worker(tmp_path, format="csv", columns=("id",), compression="gzip")
    after.store(1, 2)
    after.close()
    assert list(published(tmp_path).values()) == [b'{"id":0}\n', b"id\n1\n"]


VERSION_1_ENTRY = bytes.fromhex(
    "86a776657273696f6e01a66e756d62657200aa7772697474656e5f6d73cf000001a2d779fb2bab756e636f6d6d69"
    "74746564919200cf000001a2ce8bd400a466696c6586a46e616d65d92e706172742d30303030302d303030303030"
    "30303030303030303030303030302d35623432666533612e6a736f6e6ca8656e636f64696e6783a6666f726d6174"
    "a56a736f6e6cab636f6d7072657373696f6ea46e6f6e65a6686561646572c400ab66697273745f656e74727900a6"
    "6475655f6d73cf000001a2d77e8f0baa73697a655f627974657309a969735f7365616c6564c2a5706172747381d9"
    "2b736f757263655f746f7069633d6c6f67732f796561723d323032372f6d6f6e74683d30312f6461793d3031c412"
    "28b52ffd20094900007b226964223a307d0a"
)


def journal_with(folder, entry):
    journal = folder / "_journal" / "group" / "logs-0"
    journal.mkdir(parents=True)
    (journal / f"{0:020}").write_bytes(entry)


def test_an_entry_of_version_1_is_still_read(tmp_path):
    journal_with(tmp_path, VERSION_1_ENTRY)
    worker = Worker(tmp_path)
    worker.store(0, 3)
    worker.close()
    assert published_ids(tmp_path) == [0, 1, 2]


@pytest.mark.parametrize(
    "entry", [VERSION_1_ENTRY[:-9], VERSION_1_ENTRY.replace(b"version\x01", b"version\x02")]
)
def test_an_unreadable_entry_stops_the_sink(tmp_path, entry):
    journal_with(tmp_path, entry)
    with pytest.raises(StorageError, match="damaged, or from a later release"):
        Worker(tmp_path).store(0, 3)
