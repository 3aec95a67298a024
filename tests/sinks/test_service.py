"""Sinks outside Kafka under the real service."""

import json
import threading
import time

from stream_sds.storage import Storage
from tests.support.receivers import HttpReceiver
from tests.support.service import Service, catch_up, dead_letter_topic, pipeline, service_config
from tests.support.sinks import TIMEOUT_S, events, published, published_ids

DOWN = "sink is down; holding records back"
SHORT_SESSION = {"session.timeout.ms": 3000, "heartbeat.interval.ms": 200}


def test_a_sink_that_is_down_holds_its_pipeline_back_until_it_returns(broker, tmp_path):
    source = broker.topic()
    broker.produce(source, [*events(range(50)), b'{"id":"refuse PIN1"}'])
    receiver = HttpReceiver(lambda request: 400 if b"refuse" in request.body else 200)
    sink = {"http": {"url": receiver.url, "headers": {"Authorization": "Bearer ${TOKEN}"}}}
    kafka = {**SHORT_SESSION, "max.poll.interval.ms": 3000}
    config = service_config(broker, {"logs": pipeline(source, sink)}, kafka=kafka)
    options = {"environment": {"TOKEN": "s3cret"}}

    with Service(tmp_path, config, **options) as stopped:
        stopped.wait_for_log(DOWN)
        assert stopped.stop() == 0
    with Service(tmp_path, config, "--until-caught-up", **options) as service:
        service.wait_for_log(DOWN)
        members = group_members(broker, config)
        time.sleep(3.5)  # The outage outlasts max.poll.interval.ms.
        assert group_members(broker, config) == members != []
        assert broker.committed(config["group"], source).get(0, 0) == 0
        with receiver:
            assert service.wait() == 0

    assert receiver.lines == events(range(50))
    assert receiver.requests[0].headers["Authorization"] == "Bearer s3cret"
    (letter,) = map(json.loads, broker.values(dead_letter_topic(config)))
    assert (letter["offset"], letter["reason"][-10:]) == (50, "status 400")
    assert "s3cret" not in stopped.output + service.output


def group_members(broker, config):
    (group,) = broker.admin.describe_consumer_groups([config["group"]]).values()
    return [member.member_id for member in group.result().members]


def test_a_kill_between_the_write_and_the_commit_leaves_each_record_once(broker, tmp_path):
    location = str(tmp_path / "out")
    source, release = broker.topic(partitions=3), threading.Event()

    def produce(ids):
        broker.produce(source, [{"value": events([n])[0], "partition": n % 3} for n in ids])

    # The second sink withholds its answer, so the commit cannot follow the files' write.
    with HttpReceiver(lambda request: release.wait(TIMEOUT_S) and 200) as gate:
        files = {"files": {"path": location, "compression": "zstd"}}
        routes = [{"sink": files, "final": False}, {"sink": {"http": {"url": gate.url}}}]
        logs = {**pipeline(source, files), "routes": routes}
        config = service_config(broker, {"logs": logs}, kafka=SHORT_SESSION)
        produce(range(300))
        with Service(tmp_path, config) as killed:
            killed.wait_until(
                lambda: Storage(location).data_names(f"{location}/_journal"), "a write"
            )
        assert not any(broker.committed(config["group"], source).values())
        release.set()
        produce(range(300, 600))
        other_batches = {"batch": {"max_records": 7, "commit_interval_ms": 0}, "workers": 2}
        catch_up(tmp_path, config | other_batches)
    assert published_ids(location) == list(range(600))
    assert len(published(location)) <= 6
