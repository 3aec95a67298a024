import json
import re
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from stream_sds.cli import main
from tests.support.service import catch_up

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize("name", ["award-winners.yaml", "shared-policy.yaml"])
def test_an_examples_own_tests_pass(name):
    result = CliRunner().invoke(main, ["check", "-c", str(EXAMPLES / name)])
    assert (result.exit_code, "tests passed: 2" in result.output) == (0, True), result.output


def test_award_winners_lose_their_names_birthdays_and_links():
    files = [str(EXAMPLES / f"award-winners.{kind}") for kind in ("yaml", "csv")]
    assert CliRunner().invoke(main, ["scan", "-c", *files]).stdout.splitlines() == [
        "year,award,person,date_of_birth,biography",
        "1998,Best Director,Name is masked,1954-01-01,",
        '1999,Best Actress,"Name is masked",01-Jan-1972,',
        '2000,Best Actor,Name is masked,"January 1, 1959",',
    ]


def test_one_policy_filters_samples_and_redacts_on_two_pipelines(broker, tmp_path):
    prefix = broker.name("shared")
    config = yaml.safe_load((EXAMPLES / "shared-policy.yaml").read_text())
    text = re.sub(r'"((?:web|api)\.)', rf'"{prefix}.\1', json.dumps(config))
    config = json.loads(text) | {"group": prefix, "workers": 1}
    kinds = [{"level": "info"}, {"http": {"path": "/healthz"}}, *[{"level": "debug"}] * 300]
    common = {"kubernetes": {"labels": {"app": "shop"}}, "message": "to ann@example.com"}
    for name in ("web", "api"):
        broker.topic(name=f"{prefix}.{name}.raw")
        broker.produce(f"{prefix}.{name}.raw", [json.dumps(k | common).encode() for k in kinds])

    catch_up(tmp_path, config, "--create-topics", environment={"KAFKA_BOOTSTRAP": broker.bootstrap})

    scrubbed = {"kubernetes": {}, "message": "to [REDACTED:email]"}
    for name in ("web", "api"):
        info, *debug = map(json.loads, broker.values(f"{prefix}.{name}.clean"))
        (health,) = map(json.loads, broker.values(f"{prefix}.{name}.dropped"))
        assert [info, health, debug[0]] == [kind | scrubbed for kind in kinds[:3]]
        assert 5 <= len(debug) <= 70
