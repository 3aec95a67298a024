"""`stream-sds verify`: is anything sensitive still in a topic?"""

import sys
from pathlib import Path

import click

from stream_sds.cli._history import (
    Survey,
    explaining,
    history_options,
    parse_bounds,
    print_report,
    with_progress,
)
from stream_sds.config.formats import FormatConfig
from stream_sds.config.load import load_config
from stream_sds.config.policies import Policy, Processor
from stream_sds.config.root import Config
from stream_sds.config.scan import DEFAULT_SCAN
from stream_sds.errors import UserError, located
from stream_sds.keyring import Keyring
from stream_sds.logs import configure_logs
from stream_sds.pipeline import Pipeline
from stream_sds.pipeline.verification import Verification
from stream_sds.runtime.cluster import Cluster
from stream_sds.runtime.replay.bounds import fix_span
from stream_sds.runtime.replay.reader import read_span
from stream_sds.runtime.replay.request import choose_route
from stream_sds.runtime.replay.state import StateLog


@click.command()
@click.argument("topic", required=False)
@history_options
@click.option("--topic", "named_topic", metavar="TOPIC", help="In place of the argument.")
@click.option("--policy", metavar="NAME", help="Check by this policy, and not by a route's.")
def command(
    topic: str | None,
    named_topic: str | None,
    file: Path,
    pipeline: str | None,
    route: str | None,
    policy: str | None,
    start: str | None,
    end: str | None,
    partitions: str | None,
    as_json: bool,
) -> None:
    """Scan TOPIC with the rules and masks that should have scrubbed it.

    The exit status is 1 if anything is found, or if a record cannot be scanned. It writes
    nothing, and prints no value.
    """
    if (topic is None) == (named_topic is None):
        raise click.UsageError("Name one topic.")
    topic = topic or named_topic or ""
    configure_logs("warning")
    config, bounds = load_config(file), parse_bounds(start, end, partitions)
    cluster = Cluster(config)
    cluster.connect()
    with explaining():
        span = fix_span(cluster, [topic], bounds)
        if policy is None and pipeline is None:
            pipeline, route = _writer(cluster, config, topic, route)
        with located(file=config.file):
            processors, format = _steps(config, topic, pipeline, route, policy)
        verification = Verification(processors)
        survey = Survey(_build(verification, format))
        for arrival in with_progress(read_span(config, span), span, topic):
            survey.add(span.clip(arrival))
    findings = [each for each in survey.findings() if each["rule"] not in verification.unchecked]
    is_clean = not findings and not survey.failed()
    report = {
        "topic": topic,
        "status": "clean" if is_clean else "not clean",
        "records": survey.counts["records_in"],
        "not_checked": sorted(verification.unchecked),
        "findings": findings,
        "unscanned": survey.failed(),
    }
    print_report(report, as_json)
    sys.exit(0 if is_clean else 1)


def _writer(
    cluster: Cluster, config: Config, topic: str, route: str | None
) -> tuple[str | None, str | None]:
    """The pipeline that writes the topic, live or in a replay, and the route if that tells it."""
    for name, pipeline in config.pipelines.items():
        if any(sink.topic == topic for sink in pipeline.sinks):
            return name, route
    for state in reversed(StateLog(cluster, config).read().values()):
        if state.terms.target == topic and state.terms.pipeline in config.pipelines:
            return state.terms.pipeline, route or str(state.terms.route)
    return None, route


def _steps(
    config: Config, topic: str, pipeline: str | None, route: str | None, policy: str | None
) -> tuple[list[Processor], FormatConfig]:
    names: tuple[str, ...]
    format: FormatConfig = "auto"
    if pipeline is not None or (config.pipelines and policy is None):
        section = config.pipelines[config.pipeline(pipeline)]
        names, format = section.policies, section.source.format
        if route is not None:
            names += section.routes[choose_route(section, route, ())].policies
        elif (
            len(own := [r for r in section.routes if r.sink.topic == topic] or section.routes) == 1
        ):
            names += own[0].policies
    elif not config.policies and policy is None:
        return [Processor(scan=DEFAULT_SCAN)], format
    if policy is not None or not config.pipelines:
        names = (config.policy(policy),)
    return [each for name in names for each in config.policies[name].processors], format


def _build(verification: Verification, format: FormatConfig) -> Pipeline:
    if not verification.processors:
        raise UserError("No scan or mask step applies here. Choose some with --route or --policy.")
    checking = Config(policies={"verify": Policy(processors=verification.processors)})
    # What the steps write is thrown away, so any secret will do.
    return Pipeline.for_policy(checking, None, Keyring.generate(), format)
