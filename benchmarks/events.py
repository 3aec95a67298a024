"""Write seeded events to standard output, one a line.

.venv/bin/python -m benchmarks.events --count 100000 --variant escapes > events.jsonl
"""

import json
import random
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

import click
import msgspec

from stream_sds.synthetic import generate_events

FINDING_SHARE = 0.05
_EVENTS_PER_MEGABYTE = 2150
_LINES_IN_2_KB = 20
_MOST_LINES = 20_000
_SHORT = ("job {0} done in {1} ms, queue is empty and idle", "cache miss for page {0}, {1} ms")
_NON_ASCII = (
    "Bestellung {0} wurde nach {1} ms für die Übergabe an den Zusteller geprüft",
    "заказ {0} собран за {1} мс и передан в службу доставки",
    "注文 {0} は {1} ミリ秒で梱包され、配送業者に渡されました",
    "la tâche {0} a été replanifiée après un délai dépassé de {1} ms 🙂",
)
_ESCAPES = (
    "java.lang.IllegalStateException: order {0} is locked\n"
    "\tat shop.orders.Ledger.post(Ledger.java:{1})\n"
    "\tat shop.orders.Checkout.finish(Checkout.java:88)\n"
    "\tat java.base/java.lang.Thread.run(Thread.java:840)",
    'Traceback (most recent call last):\n  File "/srv/shop/cart.py", line {1}, in total\n'
    '    return prices["{0}"]\nKeyError: "{0}"',
    r"copied C:\Program Files\Shop\bin\report-{0}.dll to \\files\backup\nightly\{1}\report.dll",
    'upstream said {{"order":{0},"state":"packed","items":[{{"sku":"A-{1}","note":"a\\nb"}}]}}',
)
# Two spaces take as many bytes as the escape did.
_WITHOUT_ESCAPES = str.maketrans(dict.fromkeys('\n\t\\"', "  "))


class Source(msgspec.Struct, frozen=True):
    count: int
    seed: int = 0
    finding_share: float = FINDING_SHARE
    lines: Sequence[str] | None = None
    """Log lines to use as messages, in the variants that do not bring their own."""

    def values(self, lines: Sequence[str] | None = None, times: int = 1) -> Iterator[bytes]:
        lines = lines or self.lines
        events = generate_events(self.count * times, self.seed, self.finding_share, lines)
        return (event.value for event in events)

    def filled(self, templates: Sequence[str]) -> list[str]:
        rng = random.Random(self.seed)
        chosen = rng.choices(templates, k=min(self.count, _MOST_LINES))
        return [each.format(rng.randrange(10**6), rng.randrange(1000)) for each in chosen]


def _messages(values: Iterable[bytes]) -> Iterator[str]:
    return (msgspec.json.decode(value)["message"] for value in values)


def _small(source: Source) -> Iterator[bytes]:
    for number, message in enumerate(_messages(source.values(source.filled(_SHORT)))):
        yield msgspec.json.encode(
            {"id": number, "level": "info", "service": "cart", "message": message}
        )


def _long_message(source: Source) -> Iterator[bytes]:
    lines = list(_messages(Source(_MOST_LINES, source.seed, 0, source.lines).values()))
    rng = random.Random(source.seed)
    count = min(source.count, _MOST_LINES)
    return source.values(["; ".join(rng.choices(lines, k=_LINES_IN_2_KB)) for _ in range(count)])


def _envelope(source: Source) -> Iterator[bytes]:
    """The share of findings is that of the events inside."""
    values = source.values(times=_EVENTS_PER_MEGABYTE)
    for _ in range(source.count):
        yield b'{"records":[%b]}' % b",".join(islice(values, _EVENTS_PER_MEGABYTE))


def _ascii_only(source: Source) -> Iterator[bytes]:
    for value in source.values(source.filled(_NON_ASCII)):
        yield json.dumps(json.loads(value), separators=(",", ":")).encode()


VARIANTS: dict[str, Callable[[Source], Iterator[bytes]]] = {
    "plain": Source.values,
    "100-bytes": _small,
    "2-kb": _long_message,
    "1-mb": _envelope,
    "non-ascii": lambda source: source.values(source.filled(_NON_ASCII)),
    "non-ascii-escaped": _ascii_only,
    "escapes": lambda source: source.values(source.filled(_ESCAPES)),
    "escapes-blanked": lambda source: source.values(
        [line.translate(_WITHOUT_ESCAPES) for line in source.filled(_ESCAPES)]
    ),
    "raw": lambda source: map(str.encode, _messages(source.values())),
}


def log_files(folder: Path) -> list[Path]:
    if not (files := sorted(folder.rglob("*.log"))):
        raise click.UsageError(f"{folder} holds no *.log file.")
    return files


def read_lines(files: Iterable[Path]) -> list[str]:
    texts = (file.read_text(encoding="utf-8-sig", errors="replace") for file in files)
    return [line for text in texts for line in text.split("\n") if line]


logs_option = click.option(
    "--logs",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of *.log files of your own.",
)


@click.command(help=__doc__)
@click.option("--count", type=click.IntRange(min=0), default=10_000, show_default=True)
@click.option("--seed", default=0, show_default=True)
@click.option("--findings", type=click.FloatRange(0, 1), default=FINDING_SHARE, show_default=True)
@click.option("--variant", type=click.Choice(list(VARIANTS)), default="plain", show_default=True)
@logs_option
def main(count: int, seed: int, findings: float, variant: str, logs: Path | None) -> None:
    source = Source(count, seed, findings, read_lines(log_files(logs)) if logs else None)
    sys.stdout.buffer.writelines(value + b"\n" for value in VARIANTS[variant](source))


if __name__ == "__main__":
    main()
