"""Pipelines and policies from YAML text, and what they do to a few records."""

from textwrap import dedent

from stream_sds.config.load import parse_config
from stream_sds.document import Records
from stream_sds.keyring import Keyring
from stream_sds.pipeline import Pipeline

KEYRING = Keyring.from_secret("a secret for the pipeline tests only")


def policy(text, format="auto"):
    """`text` is one policy in YAML's flow style."""
    config = parse_config(f"policies: {{p: {text}}}", "sds.yaml")
    return Pipeline.for_policy(config, "p", KEYRING, format)


def pipeline(text, **options):
    config = parse_config(dedent(text), "sds.yaml")
    return Pipeline.build(config, config.pipeline(None), KEYRING, **options)


def records(*values):
    return Records.of([each.encode() if isinstance(each, str) else each for each in values])


def processed(step, event, format="auto"):
    """The text that one processor makes of one event."""
    outcome = policy(f"{{processors: [{step}]}}", format).process(records(event))
    assert not outcome.failures
    return outcome.outputs[0].values[0].decode(errors="surrogateescape")


def delivered(built, outcome):
    """The values that reached each sink, by the sink's name."""
    return {built.sinks[output.sink].name: output.values for output in outcome.outputs}
