import copy
import json
import threading
import time
from contextlib import ExitStack, closing, contextmanager
from itertools import islice, repeat, takewhile

from tests.support.oracle import event_id
from tests.support.replay import (
    commit,
    invoke,
    refusal,
    replay,
    report_of,
    rule,
    scan,
    start_replay,
)
from tests.support.scenario import Scenario
from tests.support.service import Service, catch_up, pipeline, service_config


@contextmanager
def under_load(scenario, events):
    has_ended = threading.Event()

    def feed():
        while not has_ended.wait(0.05):
            scenario.feed(islice(events, 50))

    feeder = threading.Thread(target=feed)
    feeder.start()
    try:
        yield
    finally:
        has_ended.set()
        feeder.join()


def with_last_sink(config, topic):
    changed = copy.deepcopy(config)
    changed["pipelines"]["logs"]["routes"][-1]["sink"] = {"topic": topic}
    return changed


def ids_before(broker, topic, offsets):
    messages = broker.stream(topic)
    return {event_id(m.value()) for m in messages if m.offset() < offsets[m.partition()]}


def read_on(broker, group, topic):
    """As a member of the group, to the end of the topic's one partition."""
    settings = {"group.id": group, "auto.offset.reset": "earliest", "enable.partition.eof": True}
    with closing(broker.consumer(**settings)) as consumer:
        consumer.subscribe([topic])
        messages = filter(lambda message: message is not None, map(consumer.poll, repeat(1, 60)))
        values = [message.value() for message in takewhile(lambda m: not m.error(), messages)]
        consumer.commit(asynchronous=False)
    return values


def test_a_cutover_under_load_leaves_every_sink_and_reader_exact(broker, tmp_path):
    scenario = Scenario(broker, partitions=3)
    old_sink, target = scenario.sinks[0], broker.name("new")
    faulty, fixed = scenario.config, copy.deepcopy(scenario.config)
    fixed["policies"]["scrub"]["processors"][0]["scan"]["rules"].append(rule("login", "/login"))
    # The replay's dead letters are the live service's again, and so are kept from the oracle.
    replaying = fixed | {"topics": {"dead_letters": {"name": broker.name("letters")}}}
    switched, scenario.sinks[0] = with_last_sink(fixed, target), target
    arguments = ["--id", "fix", "--into", target, "--route", old_sink, "--create-topics"]
    events = scenario.events(10**6)
    scenario.feed(islice(events, 3000))

    with Service(tmp_path, faulty) as old_service, ExitStack() as stack:
        old_service.wait_until(scenario.progress, "its first commit")
        with under_load(scenario, events):
            replayer = start_replay(tmp_path, replaying, *arguments, "--hand-over")
            stack.enter_context(replayer).wait_for_log("ready to hand over: stop the live service")
            assert old_service.stop() == 0
            report_of(replayer)
            before = scenario.progress()
            new_service = stack.enter_context(Service(tmp_path, switched))
            new_service.wait_until(lambda: scenario.progress() > before, "its first commit")
        size = len(scenario.oracle.ids)
        new_service.wait_until(lambda: scenario.progress() == size, "it caught up")

    assert scenario.faults([old_service, replayer, new_service]) == {}
    found = json.loads(invoke(tmp_path, fixed, "verify", old_sink, "--json").stdout)["findings"]
    assert {(finding["rule"], finding["field"]) for finding in found} == {("login", "http.path")}
    assert invoke(tmp_path, switched, "verify", target).exit_code == 0

    reader, old_ends = broker.name("reader"), broker.end_offsets(old_sink)
    places = {0: 0, 1: old_ends[1] // 2, 2: old_ends[2]}
    commit(broker, reader, old_sink, places)
    ends = broker.end_offsets(target)
    result = invoke(tmp_path, fixed, "replay", *arguments, "--follow", "--translate-group", reader)
    assert result.exit_code == 0, result.output
    assert broker.end_offsets(target) == ends
    skipped = ids_before(broker, target, broker.committed(reader, target))
    assert skipped == ids_before(broker, old_sink, places)


def test_a_takeover_waits_for_a_replay_that_is_behind_and_allows_for_one_ahead(broker, tmp_path):
    source, archive, old_sink, target = (broker.topic() for _ in range(4))
    routes = [
        {"sink": {"topic": archive}, "raw": True, "final": False},
        {"sink": {"topic": old_sink}},
    ]
    config = service_config(broker, {"logs": pipeline(source, old_sink, routes=routes)})
    values = [b"%d" % number for number in range(40)]
    arguments = ["--id", "fix", "--into", target]
    switched = with_last_sink(config, target) | {"stamp_fingerprint": True}

    broker.produce(source, values[:10])
    replay(tmp_path, config, *arguments)
    broker.produce(source, values[10:20])
    catch_up(tmp_path, config)
    assert "has 10 offsets to go" in refusal(tmp_path, switched, "run")

    broker.produce(source, values[20:30])
    replay(tmp_path, switched, *arguments, "--follow")
    assert broker.committed(config["group"], source) == {0: 20}
    broker.produce(source, values[30:])
    service = catch_up(tmp_path, switched)

    assert broker.values(target) == broker.values(archive) == values
    fingerprint = service.logs("pipeline is valid")[0]["fingerprint"].encode()
    assert broker.read(target)[-1].headers() == [("stream-sds-fingerprint", fingerprint)]
    assert broker.read(archive)[-1].headers() is None


def test_a_reader_at_the_old_end_gets_all_that_a_replay_wrote_beyond_it(broker, tmp_path):
    source, old_sink, target = (broker.topic() for _ in range(3))
    config = service_config(broker, {"logs": pipeline(source, old_sink)})
    fixed = copy.deepcopy(config)
    fixed["policies"]["scrub"] = scan(rule("pin", r"pin\d", on_match={"redact": {"replace": "#"}}))
    fixed["policies"]["scrub"]["filter"] = {"drop": [{"when": "noise", "discard": True}]}
    # One key and one millisecond, so that nothing but the source tells these apart.
    alike = {"key": b"k", "timestamp": int(time.time() * 1000)}
    broker.produce(source, [{"value": value, **alike} for value in (b"a", b"b pin1", b"noise")])
    catch_up(tmp_path, config)
    broker.produce(source, [{"value": value, **alike} for value in (b"c pin2", b"d")])
    group = broker.name("reader")
    assert read_on(broker, group, old_sink) == [b"a", b"b pin1", b"noise"]

    replay(tmp_path, fixed, "--id", "fix", "--into", target, "--translate-group", group)

    assert read_on(broker, group, target) == [b"c #", b"d"]
