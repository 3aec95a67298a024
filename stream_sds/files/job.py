"""Scrubs files into a stream, a file or a folder."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import IO

import msgspec

from stream_sds.config.formats import FormatConfig
from stream_sds.errors import UserError
from stream_sds.files.blocks import Role
from stream_sds.files.pool import Pool
from stream_sds.files.reader import folder_names, format_of, read_blocks
from stream_sds.files.scrubber import Scrubbed
from stream_sds.files.streams import STDIN, InputError, compressing, open_source
from stream_sds.files.tables import Header
from stream_sds.storage import Storage


class Input(msgspec.Struct, frozen=True):
    location: str
    name: str
    """What the file is called in an output folder."""

    def __str__(self) -> str:
        return "stdin" if self.location == STDIN else self.location


def list_inputs(locations: Sequence[str]) -> list[Input]:
    inputs = []
    for location in locations:
        names = None if location == STDIN else folder_names(location)
        if names is None:
            inputs.append(Input(location, os.path.basename(location)))
        elif not names:
            raise UserError(f"{location}: the folder holds no files.")
        else:
            inputs += [Input(os.path.join(location, name), name) for name in names]
    return inputs


class _Writer:
    """Puts scrubbed blocks together again."""

    def __init__(self, stream: IO[bytes], is_live: bool) -> None:
        self._stream = stream
        self._is_live = is_live
        self._has_element = False
        self._ends_line = True
        self._owes_newline = False

    def start_file(self) -> None:
        self._owes_newline = not self._ends_line

    def write(self, data: bytes, role: Role) -> None:
        if not data:
            return
        if role == "elements" and not self._has_element and data.lstrip().startswith(b","):
            data = data.replace(b",", b"", 1)  # The elements before this one were dropped.
        self._has_element = role == "elements"
        self._stream.write(b"\n" + data if self._owes_newline else data)
        self._owes_newline, self._ends_line = False, data.endswith((b"\n", b"\r"))
        if self._is_live:
            self._stream.flush()


class Job(msgspec.Struct):
    """A fault in one line or file is reported, and the job goes on."""

    pool: Pool
    format: FormatConfig
    header: Header
    report: Callable[[str], None]
    show_progress: Callable[[str, int, int | None], None]
    """Takes a file's name, the bytes read of it, and its size if that is known."""
    faults: int = 0

    def write_stream(self, inputs: Sequence[Input], stream: IO[bytes]) -> None:
        writer = _Writer(stream, is_live=True)
        for file in inputs:
            with self._reporting():
                self._scrub(file, writer)

    def write_to(self, inputs: Sequence[Input], output: str) -> None:
        """An output appears whole, or not at all when an input cannot be read to its end."""
        storage = Storage(output)
        targets = {output: list(inputs)}
        if storage.is_folder(output):
            targets = {os.path.join(output, file.name): [file] for file in inputs}
            if len(targets) < len(inputs) or any(file.location == STDIN for file in inputs):
                raise UserError(f"{output}: each input needs a name of its own in this folder.")
        originals = {_identity(file.location) for file in inputs}
        if clash := next((name for name in targets if _identity(name) in originals), None):
            raise UserError(f"{clash} is an input too. Write somewhere else, to keep the original.")
        for target, files in targets.items():
            with (
                self._reporting(),
                storage.write(target) as raw,
                compressing(raw, target) as stream,
            ):
                writer = _Writer(stream, is_live=False)
                for file in files:
                    self._scrub(file, writer)

    def _scrub(self, file: Input, writer: _Writer) -> None:
        writer.start_file()
        try:
            with open_source(file.location, self.pool.drain) as source:
                format = format_of(file.location, self.format)
                for block in read_blocks(source, format, self.header):
                    self.pool.submit(block, partial(self._deliver, file, writer, block.role))
                    self.show_progress(str(file), source.position, source.size)
        except InputError as error:
            self.pool.drain()
            raise InputError(f"{file}: {error}") from None
        self.pool.drain()

    def _deliver(self, file: Input, writer: _Writer, role: Role, scrubbed: Scrubbed) -> None:
        writer.write(scrubbed.data, role)
        for line, reason in scrubbed.withheld:
            self._fault(f"{file}: line {line} is withheld: {reason}")

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self._fault(str(error))

    def _fault(self, message: str) -> None:
        self.faults += 1
        self.report(message)


def _identity(location: str) -> str:
    return location if "://" in location else os.path.realpath(location)
