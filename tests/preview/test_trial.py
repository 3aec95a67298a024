import pytest

from stream_sds.config.load import parse_config
from stream_sds.document import Records
from stream_sds.pipeline import Pipeline
from stream_sds.synthetic import generate_events
from tests.support.pipelines import KEYRING

CONFIG = r"""
policies:
  p:
    processors:
      - mask: [{field: service, method: redact}]
      - scan:
          rules:
            - {pattern: {regex: '\w+@example\.com'}, on_match: hash}
            - pattern: {library: email}
            - {pattern: {regex: '\d{3}'}, keywords: {include: [status]}}
"""


@pytest.fixture(scope="module")
def outcomes():
    values = [event.value for event in generate_events(200, finding_share=0.5)]
    records = Records.of([*values, b"to=bob%40example.com", b'{"m":"{\\"status\\":404}"}'])
    config = parse_config(CONFIG)
    pipelines = (Pipeline.for_policy(config, "p", KEYRING, is_trial=flag) for flag in (False, True))
    return [pipeline.process(records, findings=True) for pipeline in pipelines]


def test_a_trial_does_what_the_service_does(outcomes):
    real, trial = outcomes
    assert {"rule-1", "rule-3"} < real.matches.keys()
    assert (trial.outputs, trial.matches, trial.failures) == (real.outputs, real.matches, {})


def test_only_a_trials_findings_hold_event_data(outcomes):
    real, trial = (
        {f.evidence is None for row in o.findings.values() for f in row} for o in outcomes
    )
    assert (real, trial) == ({True}, {False})
