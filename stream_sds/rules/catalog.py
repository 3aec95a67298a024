"""The library's rules, and the names under which a configuration can ask for them."""

import difflib
import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import msgspec

from stream_sds.errors import ConfigError
from stream_sds.rules.entry import Entry
from stream_sds.rules.files import read_own_rule_file, read_rule_file

_LIBRARY = Path(__file__).parent / "library"


class Catalog:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = list(entries)
        for rule_id, count in Counter(entry.id for entry in self.entries).items():
            if count > 1:
                raise ConfigError(f'two rules have the id "{rule_id}"')
        self._named: dict[str, list[Entry]] = {}
        for entry in self.entries:
            names = (entry.id, entry.name, *entry.aliases, *groups_of(entry))
            for name in dict.fromkeys(map(_folded, names)):
                self._named.setdefault(name, []).append(entry)

    def select(self, name: str) -> list[Entry]:
        """The rules that an id, name, alias, category, set or country stands for."""
        if entries := self._named.get(_folded(name)):
            return entries
        for known, reason in unsupported_names().items():
            if _folded(known) == _folded(name):
                raise ConfigError(f'the library has no rule for "{known}". {reason}')
        close = difflib.get_close_matches(_folded(name), self._named, n=1)
        hint = f'Did you mean "{close[0]}"? ' if close else ""
        raise ConfigError(
            f'no rule, category or set is called "{name}". {hint}'
            "`stream-sds rules list` shows the library."
        )


def groups_of(entry: Entry) -> list[str]:
    groups = ("all", entry.default and "default", entry.category, *entry.sets, entry.country)
    return list(dict.fromkeys(group for group in groups if group))


@cache
def library() -> Catalog:
    paths = sorted(_LIBRARY.rglob("*.yaml"))
    return Catalog(entry for path in paths for entry in read_rule_file(path))


@cache
def unsupported_names() -> dict[str, str]:
    """Why a rule of Datadog's or AWS Glue's has no counterpart here, by its name."""
    return msgspec.yaml.decode(
        (_LIBRARY.parent / "unsupported.yaml").read_bytes(), type=dict[str, str]
    )


def catalog_with(rule_files: Iterable[Path]) -> Catalog:
    """The library and the user's own rules."""
    own = [entry for path in rule_files for entry in read_own_rule_file(path)]
    return Catalog([*own, *library().entries]) if own else library()


def _folded(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", name.lower()))
