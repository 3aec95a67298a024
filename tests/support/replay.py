"""`stream-sds replay` and `verify`, as a real process or, where no worker starts, in this one."""

import json
import signal

from click.testing import CliRunner
from confluent_kafka import ConsumerGroupTopicPartitions, TopicPartition

from stream_sds.cli import main
from tests.support.service import SECRET, Service


def scan(*rules):
    return {"processors": [{"scan": {"rules": list(rules)}}]}


def rule(name, regex, **keys):
    return {"name": name, "pattern": {"regex": regex}, **keys}


def commit(broker, group, topic, offsets):
    wanted = [TopicPartition(topic, partition, offset) for partition, offset in offsets.items()]
    request = ConsumerGroupTopicPartitions(group, wanted)
    broker.admin.alter_consumer_group_offsets([request])[group].result()


def start_replay(folder, config, *arguments):
    return Service(folder, config, "--json", *arguments, command="replay")


def report_of(service, exit_code=0):
    assert service.wait() == exit_code
    return json.loads(service.output.splitlines()[-1])


def replay(folder, config, *arguments):
    with start_replay(folder, config, *arguments) as service:
        return report_of(service)


def invoke(folder, config, command, *arguments, secret=SECRET):
    file = folder / "config.yaml"
    file.write_text(json.dumps(config))
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        return CliRunner().invoke(
            main,
            [command, "-c", str(file), *arguments],
            env={"STREAM_SDS_SECRET": secret},
            catch_exceptions=False,
        )
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def refusal(folder, config, command, *arguments, **options):
    result = invoke(folder, config, command, *arguments, **options)
    assert result.exit_code, result.output
    return result.stderr
