"""The benchmark's own parts. Nothing here is timed, and no peer is built."""

import json
import re
import statistics
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from benchmarks import events, page
from benchmarks.chart import chart
from benchmarks.figures import Figure, Report
from benchmarks.peers.rules import shared_rules
from benchmarks.timing import Cost, medians


def generate(*arguments):
    result = CliRunner().invoke(events.main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0
    return result.stdout_bytes.splitlines()


@pytest.mark.parametrize("variant", events.VARIANTS)
def test_the_seed_alone_decides_the_events(variant):
    first, again, other = (generate("--count", 2, "--variant", variant, "--seed", s) for s in "112")
    assert len(first) == 2
    assert first == again != other


@pytest.mark.parametrize(
    ("variant", "count", "size"), [("100-bytes", 99, 100), ("2-kb", 99, 2000), ("1-mb", 1, 10**6)]
)
def test_events_have_the_size_in_their_name(variant, count, size):
    lines = generate("--count", count, "--variant", variant)
    assert statistics.mean(map(len, lines)) == pytest.approx(size, rel=0.1)


def test_blanked_events_differ_from_escaped_ones_only_in_escapes():
    escaped, blanked = (
        generate("--count", 50, "--variant", v) for v in ("escapes", "escapes-blanked")
    )
    assert all(b"\\" in line for line in escaped)
    assert [re.sub(rb"\\.", b"  ", line) for line in escaped] == blanked


def test_logs_are_wrapped_line_by_line(tmp_path):
    (tmp_path / "a.log").write_bytes(b"\xef\xbb\xbfone\r\n\r\ntwo\r\n")
    lines = generate("--count", 3, "--findings", 0, "--logs", tmp_path)
    assert [json.loads(line)["message"] for line in lines] == ["one", "two", "one"]


def test_a_peers_literal_is_spelled_out_in_its_rule():
    for rule in shared_rules(40):
        assert rule.literal in re.sub(r"\\(\W)", r"\1", rule.regex)


def test_contenders_take_turns_and_the_first_round_does_not_count():
    calls = []

    def contender(name, costs):
        return lambda number: calls.append(name) or Cost(costs[number], 0)

    costs = medians({"a": contender("a", [99, 1, 9, 2]), "b": contender("b", [0, 5, 4, 6])}, 3)
    assert "".join(calls) == "abababab"
    assert (costs["a"].cpu, costs["b"].cpu) == (2, 5)


def test_the_page_shows_a_missed_target_and_sorts_the_dearest_first():
    reports = {
        "engine": Report([Figure("slow", 10, "peer", 15, least_speed=2)], "here"),
        "steps": Report([Figure("cheap", 9, "floor", 9), Figure("dear", 8, "floor", 1)], "here"),
    }
    text = page.filled(page.PAGE.read_text(encoding="utf-8"), reports)
    assert "| slow | peer | at least 2x the speed | 1.5x the speed | **no** |" in text
    assert text.index("| dear |") < text.index("| cheap |")
    assert page.filled(text, reports) == text


def test_a_bar_is_as_long_as_its_speed():
    drawing = ElementTree.fromstring(chart([Figure("a <b>", 5, "peer", 20)]))
    _, ours, theirs = (int(bar.get("width")) for bar in drawing.findall("{*}rect"))
    assert ours == 4 * theirs
