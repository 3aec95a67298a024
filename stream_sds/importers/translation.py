"""An import in progress: the configuration so far, and what the user must be told."""

import re
import textwrap
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from stream_sds.config.dump import dump_config
from stream_sds.config.load import parse_config
from stream_sds.config.yaml_tree import MAX_BYTES
from stream_sds.errors import ConfigError, UserError
from stream_sds.keyring import Keyring
from stream_sds.pipeline import Pipeline

Data = dict[str, Any]


class Translation:
    def __init__(self, skipped: Collection[str] = ()) -> None:
        self.policies: dict[str, Data] = {}
        self.pipelines: dict[str, Data] = {}
        self.notes: list[str] = []
        self._skipped = skipped
        self._items: list[tuple[str, bool]] = []
        self._problems: list[str] = []

    @contextmanager
    def item(self, name: str, in_notes: bool = True) -> Iterator[None]:
        """Record a fault under the item's name and go on, so that one run lists them all."""
        self._items.append((name, in_notes))
        try:
            yield
        except (ConfigError, msgspec.ValidationError) as error:
            self._fail(str(error))
        except RecursionError:
            self._fail("it is nested too deeply.")
        finally:
            self._items.pop()

    def note(self, text: str) -> None:
        placed = _placed([name for name, in_notes in self._items if in_notes], text)
        if placed not in self.notes:
            self.notes.append(placed)

    def leaves_out(self, name: str, enabled: bool = True) -> bool:
        """Whether the current item is disabled or skipped, which the user is then told."""
        if not enabled:
            self.note("left out, since it is disabled.")
        elif name in self._skipped:
            self.note("left out, as --skip asks.")
        return not enabled or name in self._skipped

    def add_policy(self, name: str, policy: Data) -> str:
        """Build the policy as the service would, and keep it under a name that is free."""
        free, number = name, 1
        while free in self.policies:
            free = f"{name}-{(number := number + 1)}"
        config = parse_config(dump_config({"policies": {free: policy}}))
        Pipeline.for_policy(config, free, Keyring.generate())
        self.policies[free] = policy
        return free

    def finish(self) -> str:
        """The configuration as YAML, with the notes as comments."""
        text = dump_config(compact(policies=self.policies, pipelines=self.pipelines))
        if self.pipelines and not self._problems:
            with self.item("routes"):
                config = parse_config(text)
                for name in self.pipelines:
                    Pipeline.build(config, name, Keyring.generate())
        if self._problems:
            listed = "".join(f"\n  - {problem}" for problem in self._problems)
            raise UserError(f"Nothing was imported, since these cannot be translated:{listed}")
        if not self.policies and not self.pipelines:
            raise UserError(" ".join(["There is nothing to import.", *self.notes]))
        printable = (re.sub(r"[^ -~]", "?", note) for note in self.notes)
        comments = (
            textwrap.fill(note, 100, initial_indent="# ", subsequent_indent="#   ") + "\n"
            for note in printable
        )
        return "".join(comments) + text

    def _fail(self, problem: str) -> None:
        self._problems.append(_placed([name for name, _ in self._items], problem))


def _placed(items: list[str], text: str) -> str:
    return f"{', '.join(items)}: {text}" if items else text


def compact(**entries: Any) -> Data:
    """The entries that differ from an absent key: those not empty, nor the condition `*`."""
    return {key: value for key, value in entries.items() if value not in (None, "*", [], {})}


def read_source(path: Path) -> str:
    if path.stat().st_size > MAX_BYTES:
        raise ConfigError(f"it is larger than {MAX_BYTES // 2**20} MiB.")
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeError:
        raise ConfigError("it is not UTF-8 text. Save it as UTF-8.") from None
