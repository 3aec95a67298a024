"""A pair of bars for each comparison, in events per CPU second."""

from html import escape

from benchmarks.figures import Figure, rounded

_WIDTH, _TOP, _ROW_HEIGHT, _BAR_HEIGHT, _LONGEST_BAR, _MARGIN = 760, 44, 68, 16, 440, 16
_FONT = 'font-family="sans-serif" font-size="13"'
_OURS, _THEIRS = "#0969da", "#8c959f"


def chart(figures: list[Figure]) -> str:
    least_cost = min((min(each.cost, each.against_cost) for each in figures), default=1)
    parts = [_text(_MARGIN, 26, "Events per CPU second (longer is faster)", "bold")]
    for number, figure in enumerate(figures):
        y = _TOP + number * _ROW_HEIGHT
        title = f"{figure.work.replace('`', '')}: {rounded(1 / figure.relative_cost)}x"
        parts.append(_text(_MARGIN, y + 12, title, "bold"))
        for top, name, cost, colour in (
            (y + 18, "stream-sds", figure.cost, _OURS),
            (y + 20 + _BAR_HEIGHT, figure.against, figure.against_cost, _THEIRS),
        ):
            length = max(1, round(_LONGEST_BAR * least_cost / cost))
            size = f'width="{length}" height="{_BAR_HEIGHT}"'
            parts.append(f'<rect x="{_MARGIN}" y="{top}" {size} fill="{colour}"/>')
            parts.append(_text(_MARGIN + length + 6, top + 13, f"{rounded(1e6 / cost)}  {name}"))
    size = f'width="{_WIDTH}" height="{_TOP + len(figures) * _ROW_HEIGHT}"'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} {_FONT}>',
            f'<rect {size} fill="white"/>',
            *parts,
            "</svg>\n",
        ]
    )


def _text(x: int, y: int, text: str, weight: str = "normal") -> str:
    return f'<text x="{x}" y="{y}" font-weight="{weight}">{escape(text)}</text>'
