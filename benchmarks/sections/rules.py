"""Sets of rules that are hard on a prefilter, and each action."""

import random
import string
from collections.abc import Iterator

from benchmarks.figures import ROUND_TRIP, Figure, beside_floor
from benchmarks.peers.rules import SharedRule, as_scan_step, shared_rules
from benchmarks.timing import Bench, processing, round_trip
from tests.support.formats import build

NO_LITERAL = (r"\b[A-Z]{3}\d{6}\b", r"\b\d{4}[ /]\d{6}\b", r"\b[a-z]{2}\d{2}[a-z]{2}\d{4}\b")
NO_USABLE_PART = (r"\b[A-Z][a-z]+ [A-Z][a-z]+\b", r"\b\w{40,}\b")
ACTIONS = {
    "redact": "redact",
    "partial_redact": {"partial_redact": {"keep_last": 4}},
    "hash": "hash",
    "hash, sha256": {"hash": {"algorithm": "sha256"}},
    "template": {"template": "{md5(g0)}"},
    **{name: name for name in ("pseudonym", "fake", "encrypt", "detect", "remove", "drop")},
}


def measure(bench: Bench) -> Iterator[Figure]:
    sets = {
        "3 custom rules with no literal part": _custom(NO_LITERAL),
        "2 custom rules of word shapes alone": _custom(NO_USABLE_PART),
        "1,000 custom rules": as_scan_step(shared_rules(40) + _vendor_rules(960)),
        "The whole library": {"scan": {"rules": [{"pattern": {"library": "all"}}]}},
    }
    yield from _steps(sets, bench.rounds())
    actions = {
        f"Action `{name}`, all with a finding": _acting(each) for name, each in ACTIONS.items()
    }
    yield from _steps(actions, bench.rounds(finding_share=1))


def _steps(steps: dict[str, dict], rounds: list[list[bytes]]) -> list[Figure]:
    contenders = {name: processing(build("auto", step), rounds) for name, step in steps.items()}
    return beside_floor(contenders, ROUND_TRIP, round_trip(rounds))


def _custom(regexes: tuple[str, ...]) -> dict:
    return as_scan_step([SharedRule(f"custom-{at}", regex) for at, regex in enumerate(regexes)])


def _vendor_rules(count: int) -> list[SharedRule]:
    rng = random.Random(0)
    prefixes = ("".join(rng.choices(string.ascii_lowercase, k=5)) for _ in range(count))
    return [SharedRule(prefix, rf"\b{prefix}_[A-Za-z0-9]{{24,40}}\b") for prefix in prefixes]


def _acting(on_match: object) -> dict:
    rules = as_scan_step(shared_rules(10))["scan"]["rules"]
    return {"scan": {"rules": [{**rule, "on_match": on_match} for rule in rules]}}
