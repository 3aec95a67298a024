"""Turns a configured `library` pattern into the rules that the scanner takes."""

from msgspec.structs import replace

from stream_sds.config.scan import RuleConfig
from stream_sds.rules.catalog import library
from stream_sds.rules.entry import Entry, WrittenForm
from stream_sds.rules.labels import labelled_forms
from stream_sds.rules.rule import Form, Rule


def library_rules(config: RuleConfig) -> list[Rule]:
    return [_rule(entry, config) for entry in library().select(config.pattern.library or "")]


def _rule(entry: Entry, config: RuleConfig) -> Rule:
    return Rule(
        id=entry.id,
        forms=tuple(form for written in entry.forms for form in _forms(written)),
        on_match=config.on_match,
        scope=config.scope,
        suppressions=replace(
            config.suppressions, regex=(*entry.unless, *config.suppressions.regex)
        ),
        precedence=config.precedence or entry.precedence,
        tags=config.tags,
    )


def _forms(written: WrittenForm) -> list[Form]:
    form = Form(**{key: getattr(written, key) for key in Form.__struct_fields__})
    if not written.labels:
        return [form]
    return labelled_forms(form, written.labels, written.except_labels, written.unquoted)
