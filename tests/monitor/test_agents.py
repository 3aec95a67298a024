import subprocess
import sys

from scripts.kafka_cluster import die_with_parent

APP = r"""
import sys

import faust

from stream_sds import Scanner
from stream_sds.monitor.agents import scrub

bootstrap, source, sink = sys.argv[1:4]
del sys.argv[1:4]
app = faust.App(
    source,
    broker=f"kafka://{bootstrap}",
    value_serializer="raw",
    web_enabled=False,
    topic_disable_leader=True,
)
clean = app.topic(sink)
scanner = Scanner.from_yaml('''
policies:
  own:
    filter: {drop: [{name: noise, when: "level:debug"}]}
    processors: [{scan: {rules: [{name: pin, pattern: {regex: "PIN[0-9]+"}}]}}]
''')


async def report(event, reason):
    await clean.send(value=f"withheld {event.message.offset}".encode())


@app.agent(app.topic(source))
async def forward(stream):
    async for value in scrub(stream, scanner, on_error=report):
        await clean.send(value=value)


app.main()
"""


def test_an_agent_of_ones_own_scrubs_drops_and_withholds(broker, tmp_path):
    source, sink = broker.topic("raw"), broker.topic("clean")
    broker.produce(source, [b'{"m":"PIN1"}', b'{"level":"debug"}', None, b"PIN2\0", b"fine"])
    (tmp_path / "app.py").write_text(APP)
    command = [sys.executable, "app.py", broker.bootstrap, source, sink, "worker"]
    with subprocess.Popen(command, cwd=tmp_path, preexec_fn=die_with_parent) as worker:
        try:
            values = [message.value() for message in broker.wait_for(sink, 3)]
        finally:
            worker.kill()
    assert values == [b'{"m":"[REDACTED:pin]"}', b"withheld 3", b"fine"]
