"""Rewrites what stands between `<!-- NAME -->` and `<!-- end -->` in docs/performance.md."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import msgspec

from benchmarks import sections
from benchmarks.chart import chart
from benchmarks.figures import Figure, Report, rounded

DOCS = Path(__file__).parents[1] / "docs"
PAGE, CHART = DOCS / "performance.md", DOCS / "performance.svg"
REPORTS = Path(__file__).with_name("figures.json")
"""The latest of every section, so that one section can be measured alone."""

_BLOCK = re.compile(r"<!-- (\w+) -->\n.*?<!-- end -->", re.DOTALL)
_CHARTED = ("engine", "kafka")


def update(name: str, report: Report) -> None:
    stored = REPORTS.read_bytes() if REPORTS.exists() else b"{}"
    known = msgspec.json.decode(stored, type=dict[str, Report]) | {name: report}
    reports = {each: known[each] for each in sections.ALL if each in known}
    REPORTS.write_bytes(msgspec.json.format(msgspec.json.encode(reports), indent=1) + b"\n")
    PAGE.write_text(filled(PAGE.read_text(encoding="utf-8"), reports), encoding="utf-8")
    headline = [figure for figure in _figures(reports, _CHARTED) if figure.least_speed]
    CHART.write_text(chart(headline), encoding="utf-8")


def filled(page: str, reports: dict[str, Report]) -> str:
    width = sorted(_figures(reports, sections.WIDTH), key=lambda figure: -figure.relative_cost)
    blocks = {
        **{name: table(_figures(reports, [name])) for name in sections.ALL},
        "targets": _targets(_figures(reports, sections.ALL)),
        "width": table(width),
        "conditions": _conditions(reports),
    }
    return _BLOCK.sub(lambda old: f"<!-- {old[1]} -->\n{blocks[old[1]]}\n<!-- end -->", page)


def table(figures: list[Figure]) -> str:
    return _markdown(
        ("Work", "stream-sds", "Against", "Its cost", "Ratio", "Note"),
        [
            (
                each.work,
                _cost(each.cost, each.unit),
                each.against,
                _cost(each.against_cost, each.unit),
                _ratio(each),
                each.note,
            )
            for each in figures
        ],
    )


def _targets(figures: list[Figure]) -> str:
    return _markdown(
        ("Work", "Against", "Target", "Measured", "Met"),
        [
            (
                each.work,
                each.against,
                _target(each),
                _ratio(each) or _cost(each.cost, each.unit),
                "yes" if each.is_met else "**no**",
            )
            for each in figures
            if each.is_met is not None
        ],
    )


def _conditions(reports: dict[str, Report]) -> str:
    names = defaultdict(list)
    for name, report in reports.items():
        names[report.conditions].append(f"`{name}`")
    rows = [(", ".join(each), conditions) for conditions, each in names.items()]
    return _markdown(("Sections", "Measured on"), rows)


def _figures(reports: dict[str, Report], names: Iterable[str]) -> list[Figure]:
    return [figure for name in names if name in reports for figure in reports[name].figures]


def _target(figure: Figure) -> str:
    if figure.least_speed:
        return f"at least {figure.least_speed:g}x the speed"
    return f"at most {figure.most_cost:g}{'x the cost' if figure.against else f' {figure.unit}'}"


def _ratio(figure: Figure) -> str:
    if not figure.against:
        return ""
    if figure.is_speed or figure.least_speed:
        return f"{rounded(1 / figure.relative_cost)}x the speed"
    return f"{rounded(figure.relative_cost)}x the cost"


def _cost(cost: float | None, unit: str) -> str:
    return "" if cost is None else f"{rounded(cost)} {unit}"


def _markdown(heads: tuple[str, ...], rows: list[tuple[str, ...]]) -> str:
    if not rows:
        return "Not measured yet."
    columns = [column for column in zip(heads, *rows, strict=True) if any(column[1:])]
    head, *body = (f"| {' | '.join(cells)} |" for cells in zip(*columns, strict=True))
    return "\n".join([head, "|" + "---|" * len(columns), *body])
