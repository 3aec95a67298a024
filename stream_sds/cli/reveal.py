"""`stream-sds reveal`: reverse `encrypt`, and open dead letters."""

import base64
import codecs
import sys
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import click
import msgspec

from stream_sds.config.load import load_config
from stream_sds.document import Document
from stream_sds.errors import RecordError
from stream_sds.keyring import Keyring, SealError
from stream_sds.logs import configure_logs
from stream_sds.runtime.dead_letters import DeadLetter, is_dead_letter, open_dead_letter
from stream_sds.scanner.actions.encryption import decrypt
from stream_sds.scanner.actions.revealing import reveal


@click.command()
@click.argument("files", nargs=-1, type=click.File("rb"))
@click.option(
    "-c",
    "--config",
    type=Path,
    metavar="FILE",
    help="With no FILES, open the dead-letter topic of this configuration.",
)
@click.option("--values", is_flag=True, help="Of a dead letter, print only the original value.")
def command(files: tuple[BinaryIO, ...], config: Path | None, values: bool) -> None:
    """Decrypt the [ENC1:...] values and open the dead letters in FILES or stdin.

    It needs the secret, and it prints sensitive data. What does not open is left as it is and
    reported, and the exit status is then 1.
    """
    revealer = _Revealer(Keyring.require(), values)
    if config and not files:
        records = _dead_letters(config)
    else:
        records = chain.from_iterable(map(_records, files or [click.get_binary_stream("stdin")]))
    output = click.get_binary_stream("stdout")
    for place, record in records:
        output.write(revealer.revealed(place, record))
    output.flush()
    if revealer.has_failed:
        sys.exit(1)


def _dead_letters(file: Path) -> Iterator[tuple[str, bytes]]:
    from stream_sds.runtime.topic_reader import read_topic  # files need no Kafka client

    configure_logs("error")
    config = load_config(file)
    for message in read_topic(config, config.dead_letter_topic):
        place = f"partition {message.partition()}, offset {message.offset()}"
        yield place, (message.value() or b"") + b"\n"


def _records(file: BinaryIO) -> Iterator[tuple[str, bytes]]:
    """Each line, or the whole file if it is one JSON value on many lines."""
    name, first = getattr(file, "name", "<stdin>"), file.readline()
    lines: Iterator[bytes] = iter(file)
    if first.removeprefix(codecs.BOM_UTF8).lstrip()[:1] in (b"{", b"[") and (
        first.rstrip().endswith((b"{", b"[", b","))
    ):
        rest = list(lines)
        if Document(whole := first + b"".join(rest)).is_json:
            first, rest = whole, []
        lines = iter(rest)
    for number, line in enumerate(chain([first], lines), 1):
        yield f"{name}, line {number}", line


class _Revealer:
    def __init__(self, keyring: Keyring, values_only: bool) -> None:
        self.has_failed = False
        self._keyring = keyring
        self._values_only = values_only

    def revealed(self, place: str, record: bytes) -> bytes:
        def opened(encrypted: bytes) -> bytes:
            try:
                return decrypt(self._keyring, encrypted)
            except SealError as error:
                self._report(f"{place}: a value stays encrypted, since {error}.")
                return encrypted

        try:
            if is_dead_letter(letter := record.removeprefix(codecs.BOM_UTF8)):
                return self._shown(place, open_dead_letter(self._keyring, letter))
            return reveal(record, opened)
        except (SealError, RecordError) as error:
            self._report(f"{place} is left as it is: {error}.")
            return record

    def _shown(self, place: str, letter: DeadLetter) -> bytes:
        shown = msgspec.structs.asdict(letter)
        original = shown.pop("original")
        if original is None:
            if self._values_only:
                source = f"{letter.topic}, partition {letter.partition}, offset {letter.offset}"
                self._report(f"{place}: the record was too large to keep. It is in {source}.")
                return b""
        elif self._values_only:
            return b"%b\n" % (original.value or b"")
        else:
            shown |= {
                "timestamp_ms": original.timestamp_ms,
                "key": _as_json(original.key),
                "headers": [[name, _as_json(value)] for name, value in original.headers or ()],
                "value": _as_json(original.value),
            }
        return msgspec.json.encode(shown) + b"\n"

    def _report(self, problem: str) -> None:
        self.has_failed = True
        click.echo(problem, err=True)


def _as_json(data: bytes | None) -> str | dict[str, str] | None:
    if data is None:
        return None
    try:
        return data.decode()
    except UnicodeError:
        return {"base64": base64.b64encode(data).decode()}
