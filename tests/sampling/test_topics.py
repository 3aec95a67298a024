import stat

from stream_sds.config.root import Config
from stream_sds.sampling.topics import Topics
from tests.support.previewing import invoke, report_of, texts, written
from tests.support.service import pipeline, service_config


def test_a_topic_is_read_once_from_its_end_without_aborted_records(broker):
    topic = broker.topic(partitions=3)
    broker.produce(topic, [{"value": b"%d" % n, "partition": n % 2} for n in range(700)])
    producer = broker.producer(**{"transactional.id": broker.name("aborts")})
    producer.init_transactions()
    producer.begin_transaction()
    producer.produce(topic, b"-1", partition=2)
    producer.flush()
    producer.abort_transaction()
    parts = Topics(Config(kafka=broker.properties)).newest_first(topic, "auto")
    numbers = [int(value) for part in parts for value in part.records.values]
    assert numbers[:4] == [698, 699, 696, 697]
    assert sorted(numbers) == list(range(700))


def test_a_capture_commits_nothing_and_previews_the_same_once_saved(broker, tmp_path):
    topic = broker.topic()
    wanted = {"value": b'{"level":"warn","a":"PIN1"}', "key": b"\xff", "headers": [("h", None)]}
    broker.produce(topic, [wanted, *[b'{"level":"info"}'] * 300, None])
    config = service_config(broker, {"logs": pipeline(topic, "clean")})
    command = ["preview", "-c", written(tmp_path / "sds.yaml", config)]
    file = tmp_path / "kept.sample"

    captured = report_of(*command, "--when", "level:warn", "--save", file)
    (event,) = captured["events"]
    assert event["position"] == f"{topic}[0]@0"
    assert texts(event)["key"] == r"\xff"
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert report_of(*command, file) == captured

    newest = report_of(*command, "-n", "2")["events"]
    assert [event["position"] for event in newest] == [f"{topic}[0]@300", f"{topic}[0]@301"]
    assert broker.committed(config["group"], topic) == {}
    assert "does not exist" in invoke(*command, "-t", broker.name("absent"), exit_code=1).stderr
