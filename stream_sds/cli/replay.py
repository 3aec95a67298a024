"""`stream-sds replay`: scrub a topic's history again, into a new topic."""

import re
import sys
import time
from collections import Counter
from pathlib import Path
from typing import Any

import click
import msgspec

from stream_sds.cli._history import (
    Progress,
    Survey,
    explaining,
    history_options,
    listed,
    parse_bounds,
    print_report,
    with_progress,
)
from stream_sds.config.load import load_config
from stream_sds.keyring import Keyring
from stream_sds.logs import LEVELS, configure_logs
from stream_sds.runtime.cluster import Cluster
from stream_sds.runtime.replay.reader import read_span
from stream_sds.runtime.replay.request import Request
from stream_sds.runtime.replay.runner import Options, Replay
from stream_sds.runtime.replay.start import plan_window
from stream_sds.runtime.replay.state import State, Terms, replay_group
from stream_sds.runtime.replay.translation import Translator
from stream_sds.runtime.report import total
from stream_sds.runtime.settings import check_settings

_ID = re.compile(r"[A-Za-z0-9._-]{1,100}")


@click.command()
@history_options
@click.option("--id", metavar="NAME", help="Names the replay. Use it again to resume or to help.")
@click.option("--into", metavar="TOPIC", help="The new topic.")
@click.option("--create-topics", is_flag=True, help="Create the new topic like the source.")
@click.option("--topic", metavar="TOPIC", help="Read this, and not the pipeline's source.")
@click.option("--rules", multiple=True, metavar="A,B", help="Only these, for a scrubbed --topic.")
@click.option("--dead-letters", is_flag=True, help="Replay the pipeline's dead letters.")
@click.option("--dead-letters-of", metavar="ID", help="Replay another replay's dead letters.")
@click.option("--follow", is_flag=True, help="Go on until caught up with the source.")
@click.option("--hand-over", is_flag=True, help="Keep up with the live service until it stops.")
@click.option(
    "--translate-group",
    "groups",
    multiple=True,
    metavar="GROUP",
    help="At the end, give this stopped reader of the old topic offsets in the new one.",
)
@click.option("--accept-gap", is_flag=True, help="Go on although records expired meanwhile.")
@click.option("--rate", type=click.IntRange(1), metavar="N", help="At most N records a second.")
@click.option("--workers", type=click.IntRange(1), help="Worker processes, in place of `workers`.")
@click.option("--dry-run", is_flag=True, help="Report what would change, and write nothing.")
@click.option(
    "--log-level",
    type=click.Choice(LEVELS),
    default=lambda: "warning" if sys.stderr.isatty() else "info",
    help="By default info, or warning beside the progress bar.",
)
def command(
    file: Path,
    id: str | None,
    into: str | None,
    start: str | None,
    end: str | None,
    partitions: str | None,
    rules: tuple[str, ...],
    create_topics: bool,
    follow: bool,
    hand_over: bool,
    groups: tuple[str, ...],
    accept_gap: bool,
    rate: int | None,
    workers: int | None,
    dry_run: bool,
    as_json: bool,
    log_level: str,
    **choices: Any,
) -> None:
    """Scrub history again into a new topic, exactly once, beside the live service."""
    if not dry_run and not (id and into):
        raise click.UsageError("Give --id and --into, or --dry-run.")
    if id is not None and not _ID.fullmatch(id):
        raise click.UsageError(
            "An --id is up to 100 letters, digits, dots, underscores and hyphens."
        )
    configure_logs(log_level)
    config, keyring = load_config(file), Keyring.require()
    config = msgspec.structs.replace(config, workers=workers or config.workers)
    check_settings(config)
    bounds = parse_bounds(start, end, partitions)
    id, into = id or "dry-run", into or f"{config.replay_topic}.dry-run"
    request = Request.settle(config, id, into, bounds, rules=listed(rules), **choices)
    terms = request.terms(keyring)
    if (follow or hand_over) and not terms.is_open_ended:
        raise click.UsageError(
            "--follow and --hand-over take the whole source to its end, so they do not go with "
            "--to, some of the partitions or dead letters."
        )
    cluster, started_at = Cluster(config), time.monotonic()
    cluster.connect()
    with explaining():
        if dry_run:
            report = _dry_run(cluster, request, terms, keyring)
        else:
            options = Options(create_topics, accept_gap, rate, log_level)
            with Progress(request.id) as bar:
                replay = Replay(cluster, request, terms, keyring, options, bar.show)
                replay.run(follow, hand_over)
            report = _report(replay, request)
            if replay.is_finished:
                report["translated"] = _translate(cluster, request, replay.state, keyring, groups)
    seconds = round(time.monotonic() - started_at, 1)
    print_report({**report, "fingerprint": terms.fingerprint, "seconds": seconds}, as_json)
    sys.exit(1 if report["status"] == "stopped" else 0)


def _dry_run(cluster: Cluster, request: Request, terms: Terms, keyring: Keyring) -> dict[str, Any]:
    window = plan_window(cluster, request, terms)
    survey, span = Survey(window.recipe.build(keyring)), window.span
    for arrival in with_progress(read_span(request.config, span), span, "dry run"):
        for part in window.select(arrival, keyring):
            survey.add(part)
    findings, failures = survey.findings(), survey.failed()
    return {"status": "dry run", **survey.counts, "findings": findings, "failures": failures}


def _translate(
    cluster: Cluster, request: Request, state: State, keyring: Keyring, groups: tuple[str, ...]
) -> list[dict[str, Any]]:
    if not groups:
        return []
    translator = Translator(cluster, request.config, state, request.recipe().build(keyring))
    return [
        {"group": group, "partition": number, "offset": offset}
        for group in groups
        for (_, number), offset in sorted(translator.translate(group).items())
    ]


def _report(replay: Replay, request: Request) -> dict[str, Any]:
    """The counts are of this process; the partitions' positions are of all."""
    state, tally = replay.state, replay.tally
    matches = Counter({key[2]: count for key, count in tally.items() if key[0] == "matches"})
    return {
        "id": state.id,
        "status": "finished" if replay.is_finished else "stopped",
        "target": request.target,
        "group": replay_group(request.config, state.id),
        **{n: total(tally, n) for n in ("records_in", "records_out", "discarded", "dead_letters")},
        "matches": [{"rule": rule, "matches": count} for rule, count in matches.most_common()],
        "partitions": [
            {
                "topic": partition[0],
                "partition": partition[1],
                "from": state.span.starts.get(partition, 0),
                "to": end,
                "at": replay.positions.get(partition, 0),
            }
            for partition, end in sorted(state.span.ends.items())
        ],
    }
