"""The engine beside Datadog's Rust scanner, JSON bytes in and out."""

import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import msgspec

from benchmarks import peers
from benchmarks.events import FINDING_SHARE
from benchmarks.figures import Figure
from benchmarks.peers import rules
from benchmarks.timing import RUNS, Bench, Cost, in_rounds, medians, processing, require, scrubbed
from stream_sds.pipeline import Pipeline
from stream_sds.synthetic import Event, generate_events
from tests.support.formats import build

EVENTS_PER_ROUND = 10_000
DEFAULT_SET_EVENTS = 1000
"""The peer takes milliseconds an event there. With fewer, its lazy automata would stay cold."""
PEER = "Datadog's scanner"

Scrub = Callable[[list[bytes]], tuple[list[bytes], float]]
"""Gives the scrubbed events and the CPU seconds."""


def measure(bench: Bench) -> Iterator[Figure]:
    yield compare(bench, 10, least_speed=2)
    yield compare(bench, 40, least_speed=5)
    yield compare(bench, None, least_speed=10)
    yield compare(bench, 40, least_speed=2, finding_share=1)


def compare(
    bench: Bench,
    rule_count: int | None,
    least_speed: float | None = None,
    finding_share: float = FINDING_SHARE,
    lines: Sequence[str] | None = None,
) -> Figure:
    """Without a count, by the `default` set."""
    if rule_count:
        shared = rules.shared_rules(rule_count)
        ours, theirs = build("auto", rules.as_scan_step(shared)), rules.for_datadog(shared)
    else:
        ours, theirs = Pipeline.for_policy(None, None, None), list(rules.default_set_for_datadog())
    count = bench.count(EVENTS_PER_ROUND)
    their_count = count if rule_count else min(count, DEFAULT_SET_EVENTS)
    events = list(generate_events(count * (RUNS + 1), 1, finding_share, lines))
    rounds = in_rounds([event.value for event in events])
    with _datadog(bench.folder, theirs) as (scrub, refused):
        checked = list(generate_events(their_count, 2, finding_share, lines))
        values = [event.value for event in checked]
        note = _agreement(checked, scrubbed(ours, values), scrub(values)[0], rule_count, not lines)

        def datadog(number: int) -> Cost:
            cost = scrub(rounds[number][:their_count])[1] * 1e6 / their_count
            return Cost(cost, cost)

        def stream_sds(number: int) -> Cost:
            # The peer, too, starts on events that it has just read.
            just_read = b"\n".join(rounds[number]).split(b"\n")
            return processing(ours, [just_read])(0)

        costs = medians({"ours": stream_sds, PEER: datadog})
    if not rule_count:
        note += f" Datadog runs {len(theirs) - len(refused)} patterns and refuses {len(refused)}."
    require(not (rule_count and refused), f"{PEER} refuses {refused}")
    which = f"{rule_count} rules" if rule_count else "`default` set"
    share = f"logs of {bench.logs.name}" if lines else f"{finding_share:.0%} with a finding"
    work, their_cost = f"Engine, {which}, {share}", costs[PEER].cpu
    return Figure(
        work, costs["ours"].cpu, PEER, their_cost, least_speed=least_speed, note=note, is_speed=True
    )


def _agreement(
    events: list[Event],
    ours: list[bytes],
    theirs: list[bytes],
    rule_count: int | None,
    is_generated: bool,
) -> str:
    """The `default` set has no exact translation, so there the same events must change."""
    same = 0
    for event, our, their in zip(events, ours, theirs, strict=True):
        if event.planted:
            require(event.planted not in our, f"we left the planted value of event {event.id}")
            require(event.planted not in their, f"{PEER} left the value of event {event.id}")
        if rule_count:
            same += msgspec.json.decode(our) == msgspec.json.decode(their)
        else:
            same += (our == event.value) == (their == event.value)
    # Real logs hold what only one of the two can see, such as encoded values.
    require(same == len(events) or not is_generated, f"{len(events) - same} outputs differ")
    claim = "Equal output for" if rule_count else "Both change, or both leave,"
    return f"{claim} {same:,} of {len(events):,} events."


@contextmanager
def _datadog(folder: Path, written: list[rules.DatadogRule]) -> Iterator[tuple[Scrub, list[str]]]:
    rules_file, source, result = folder / "rules.json", folder / "in.jsonl", folder / "out.jsonl"
    rules_file.write_bytes(msgspec.json.encode(written))
    command, pipe = [*peers.datadog(), rules_file], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as peer:

        def answer() -> str:
            line = peer.stdout.readline()
            require(line, f"{PEER} stopped; its output is above.")
            return line

        def scrub(values: list[bytes]) -> tuple[list[bytes], float]:
            source.write_bytes(b"\n".join(values))
            print(source, result, sep="\t", file=peer.stdin, flush=True)
            cpu_s = float(answer())
            return result.read_bytes().split(b"\n"), cpu_s

        yield scrub, msgspec.json.decode(answer())
