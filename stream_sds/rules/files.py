"""Reads rule files."""

import re
from pathlib import Path

import msgspec
from msgspec.structs import replace

from stream_sds.config.yaml_tree import Scalar, Tree, read_tree
from stream_sds.errors import ConfigError, located
from stream_sds.patterns import compile_pattern
from stream_sds.rules.entry import Entry, RuleFile, WrittenForm
from stream_sds.rules.rule import WHOLE_VALUE

_FRAGMENT = re.compile(r"\{\{([a-z_0-9]+)\}\}")
_REGEX_KEYS = ("pattern", "not_after", "not_before", "unquoted")


def read_rule_file(path: Path) -> list[Entry]:
    """Its rules, each with its category, its sets and all its forms spelled out under `forms`."""
    with located(file=str(path)):
        try:
            document = _plain(read_tree(path.read_bytes()))
            file = msgspec.convert(document, RuleFile, strict=False)
        except OSError as error:
            raise ConfigError(f"cannot read this rule file: {error.strerror}") from None
        except msgspec.ValidationError as error:
            raise ConfigError(str(error)) from None
        entries = []
        for entry in file.rules:
            with located(entry.id):
                entries.append(_completed(entry, file))
        return entries


def read_own_rule_file(path: Path) -> list[Entry]:
    """Also compiles each regex now, while an error can still name the file and the rule."""
    entries = read_rule_file(path)
    for entry in entries:
        regexes = [(key, getattr(form, key)) for form in entry.forms for key in _REGEX_KEYS]
        for key, regex in (*regexes, *(("unless", regex) for regex in entry.unless)):
            with located(entry.id, key, file=str(path)):
                if regex is not None:
                    compile_pattern(regex, allow_empty=key not in ("pattern", "unquoted"))
    return entries


def _plain(tree: Tree) -> object:
    """Every scalar stays as it was written: the country `no`, the number `007`."""
    if isinstance(tree, Scalar):
        return tree.text
    if isinstance(tree, list):
        return list(map(_plain, tree))
    return {key: _plain(value) for key, value in tree.items()}


def _completed(entry: Entry, file: RuleFile) -> Entry:
    own = WrittenForm(**{key: getattr(entry, key) for key in WrittenForm.__struct_fields__})
    forms = entry.forms if own == WrittenForm() else (own, *entry.forms)
    if not forms or not all(f.pattern != WHOLE_VALUE or f.fields or f.labels for f in forms):
        raise ConfigError("each form of a rule needs a pattern, fields or labels")
    for form in forms:
        if not all(name.strip("^* ") for name in (*form.labels, *form.except_labels)):
            raise ConfigError("a label is empty")
    return replace(
        entry,
        category=entry.category or file.category,
        sets=(*file.sets, *entry.sets),
        forms=tuple(_with_fragments(form, file.fragments) for form in forms),
        unless=tuple(_expand(regex, file.fragments) for regex in entry.unless),
    )


def _with_fragments(form: WrittenForm, fragments: dict[str, str]) -> WrittenForm:
    regexes = {key: getattr(form, key) for key in _REGEX_KEYS}
    return replace(
        form, **{key: _expand(regex, fragments) for key, regex in regexes.items() if regex}
    )


def _expand(regex: str, fragments: dict[str, str]) -> str:
    def fragment(found: re.Match[str]) -> str:
        others = dict(fragments)  # without itself, so that a loop is an error and not a hang
        if found[1] not in others:
            raise ConfigError(f"the fragment {found[0]} is not defined, or refers to itself")
        return f"(?:{_expand(others.pop(found[1]), others)})"

    return _FRAGMENT.sub(fragment, regex) if "{{" in regex else regex
