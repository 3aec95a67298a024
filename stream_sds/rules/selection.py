"""Turns a configured `library` pattern into the rules that the scanner takes."""

from pathlib import Path

from msgspec.structs import asdict, replace

from stream_sds.config.scan import Pattern, RuleConfig
from stream_sds.errors import ConfigError, located
from stream_sds.rules.catalog import Catalog, catalog_with
from stream_sds.rules.entry import Entry, WrittenForm
from stream_sds.rules.keywords import with_keywords
from stream_sds.rules.labels import labelled_forms
from stream_sds.rules.rule import Form, Rule


def library_rules(config: RuleConfig) -> list[Rule]:
    catalog = catalog_with(map(Path, config.pattern.files))
    with located("pattern"):
        entries = _chosen(catalog, config.pattern)
    configs = dict.fromkeys(entries, config)
    with located("keywords"):
        forms = with_keywords(list(entries.values()), config.keywords)
    for name, override in config.overrides.items():
        with located("overrides", name):
            named = [entry for entry in catalog.select(name) if entry.id in entries]
            if not named:
                raise ConfigError(f'"{name}" is not among the rules that `pattern` takes')
            changes = {key: value for key, value in asdict(override).items() if value is not None}
            configs |= {entry.id: replace(configs[entry.id], **changes) for entry in named}
            if override.keywords:
                forms |= with_keywords(named, override.keywords)
    if not any(forms.values()):
        raise ConfigError("removing these keywords leaves no rule")
    own_name = config.name if len(entries) == 1 else None
    return [
        _rule(own_name or rule_id, entry, forms[rule_id], configs[rule_id])
        for rule_id, entry in entries.items()
        if forms[rule_id]
    ]


def _chosen(catalog: Catalog, pattern: Pattern) -> dict[str, Entry]:
    with located("library"):
        entries = {entry.id: entry for entry in catalog.select(pattern.library or "")}
    with located("exclude"):
        for name in pattern.exclude:
            for entry in catalog.select(name):
                entries.pop(entry.id, None)
        if not entries:
            raise ConfigError("this leaves no rule")
    return entries


def _rule(rule_id: str, entry: Entry, written: list[WrittenForm], config: RuleConfig) -> Rule:
    if config.validator:
        written = [replace(form, validator=config.validator) for form in written]
    return Rule(
        id=rule_id,
        forms=tuple(form for each in written for form in _spelled_out(each)),
        on_match=config.on_match,
        scope=config.scope,
        suppressions=replace(
            config.suppressions, regex=(*entry.unless, *config.suppressions.regex)
        ),
        precedence=config.precedence or entry.precedence,
        tags=config.tags,
    )


def _spelled_out(written: WrittenForm) -> list[Form]:
    form = Form(**{key: getattr(written, key) for key in Form.__struct_fields__})
    if not written.labels:
        return [form]
    return labelled_forms(form, written.labels, written.except_labels, written.unquoted)
