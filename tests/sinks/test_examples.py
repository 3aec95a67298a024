import hashlib
from pathlib import Path

import yaml
from click.testing import CliRunner

from stream_sds.cli import main
from stream_sds.storage import Storage
from tests.support.receivers import TcpReceiver
from tests.support.service import catch_up
from tests.support.sinks import published

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_events_are_archived_untouched_and_forwarded_hashed(broker, tmp_path):
    values = [b'{"id": 1, "message": "order social=123456789 paid"}', b'{"id":2,"total":1.10}']
    topic = broker.topic("business-events")
    broker.produce(topic, values)
    config = yaml.safe_load((EXAMPLES / "archive-and-forward.yaml").read_text())
    config |= {"group": broker.name("group"), "workers": 1}
    config["pipelines"]["business-events"]["source"]["topics"] = [topic]
    with TcpReceiver() as receiver:
        environment = {
            "KAFKA_BOOTSTRAP": broker.bootstrap,
            "ARCHIVE_PATH": str(tmp_path / "archive"),
            "RECEIVER_HOST": "127.0.0.1",
            "RECEIVER_PORT": str(receiver.port),
        }
        catch_up(tmp_path, config, environment=environment)
    (archived,) = published(tmp_path / "archive").values()
    assert archived.splitlines() == values
    digest = hashlib.md5(b"123456789").hexdigest().encode()
    assert receiver.lines == [values[0].replace(b"123456789", digest), values[1]]


def test_customers_go_from_s3_to_s3_without_emails_or_codes(bucket):
    with Storage(bucket).write(f"{bucket}/raw/2027/customers.csv") as stream:
        stream.write((EXAMPLES / "customers.csv").read_bytes())
    config = str(EXAMPLES / "customers.yaml")
    arguments = ["scan", "-c", config, f"{bucket}/raw/", "--output", f"{bucket}/clean/"]
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == 0, result.output
    assert published(f"{bucket}/clean") == {
        "2027/customers.csv": b"id,plan,email,loyalty_code,notes\n"
        b"1,basic,*****,*****,\n"
        b'2,pro,*****,*****,"Prefers *****, never the phone"\n'
        b'3,pro,,,"Moved from code *****\nto a family plan"\n'
        b"4,basic,,,Nothing to hide\n"
    }
