import random

import pytest

from tests.faults.chaos import MEMORY_LIMIT_MB
from tests.faults.rig import peak_bytes
from tests.support.service import SCRUB, Service, pipeline, service_config

LINE = b"request %d finished with 14 queries, 2 of them slower than the budget. "
LETTERS = b"ghijklmnopqrstu " * 16
BACKLOGS = {
    "tiny": (1_000_000, lambda number: b"%d" % number),
    "repetitive": (500_000, lambda number: LINE % number * 7),
    "large": (400, lambda number: random.Random(number).randbytes(900_000).translate(LETTERS)),
}


@pytest.mark.chaos
@pytest.mark.parametrize("backlog", BACKLOGS)
def test_a_backlog_does_not_swell_a_worker(broker, tmp_path, backlog):
    count, make = BACKLOGS[backlog]
    source, sink = broker.topic(partitions=8), broker.topic(partitions=8)
    records = ({"value": make(number), "partition": number % 8} for number in range(count))
    broker.produce(source, records, **{"compression.type": "zstd", "linger.ms": 100})
    config = service_config(broker, {"p": pipeline(source, sink)}, SCRUB)

    with Service(tmp_path, config) as service:
        service.wait_until(
            lambda: sum(broker.committed(config["group"], source).values()) == count, "the end"
        )
        peak_mb = peak_bytes(service.worker_pids()[0]) / 1e6

    print(f"peak memory with a {backlog} backlog: {peak_mb:.0f} MB")
    assert 10 < peak_mb < MEMORY_LIMIT_MB
