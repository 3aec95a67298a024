"""Cribl's Mask function as scan steps."""

import msgspec

from stream_sds.config.base import Section
from stream_sds.errors import ConfigError
from stream_sds.importers.conditions import ALWAYS, all_of, negated
from stream_sds.importers.cribl.fields import ANY_FIELD, RAW, overlap, scope_of, takes
from stream_sds.importers.cribl.filters import HAS_RAW, Filter
from stream_sds.importers.cribl.javascript import Constant, Regex, parse_javascript
from stream_sds.importers.cribl.json_syntax import refuse_json_syntax
from stream_sds.importers.cribl.regexes import translate_regex
from stream_sds.importers.cribl.replacements import translate_replacement
from stream_sds.importers.translation import Data, Translation, compact
from stream_sds.patterns import compile_pattern
from stream_sds.scanner.actions.template.build import build_template

_MATCHED = "_cribl_mask_matched"


class _Rule(Section, frozen=True, rename="camel"):
    match_regex: str
    replace_expr: str
    disabled: bool | None = None
    description: str | None = None


class Assignment(Section, frozen=True):
    name: str
    value: str | bool | int | float
    disabled: bool | None = None


class Mask(Section, frozen=True):
    rules: list[_Rule] = []
    fields: list[str] = msgspec.field(default_factory=lambda: [RAW])
    depth: int = 5
    flags: list[Assignment] = []


def mask_steps(
    mask: Mask, selected: Filter, raw_field: str | None, translation: Translation
) -> list[Data]:
    is_raw_unplaced = raw_field is None and RAW in mask.fields
    takes_record = raw_field is None and takes(mask.fields, RAW)
    rules = []
    for rule in mask.rules:
        with translation.item(f"rule {rule.match_regex}"):
            if not translation.leaves_out(rule.match_regex, not rule.disabled):
                rules.append(_scan_rule(rule, takes_record, translation))
    fields = [(raw_field or RAW) if field == RAW else field for field in mask.fields]
    scope = scope_of(fields) | {"keys": False}
    # Each variant is a condition, a scope, and the fields that it may rewrite.
    variants = [(HAS_RAW if is_raw_unplaced else ALWAYS, scope, mask.fields)]
    if is_raw_unplaced:
        variants.append((negated(HAS_RAW), {}, [ANY_FIELD]))
    flags = injections(mask.flags)
    steps: list[Data] = []
    for condition, scope, written in variants:
        scoped = [rule | compact(scope=scope, tags=["yes"] if flags else None) for rule in rules]
        # A rule sees the output of the one before it, so each gets a step. But a step tests the
        # filter anew, and a rule that rewrote what the filter reads would switch off the rest.
        together = any(overlap(read, field) for read in selected.fields for field in written)
        include = all_of(selected.condition, condition)
        steps += [
            {"scan": compact(include=include, rules=some, tags_field=_MATCHED if flags else None)}
            for some in ([scoped] if together else [[rule] for rule in scoped])
            if some
        ]
    if steps and flags:
        forget = {"op": "delete", "target_field": _MATCHED}
        steps.append({"when": f"{_MATCHED}:*", "transform": [*flags, forget]})
    return steps


def injections(assignments: list[Assignment]) -> list[Data]:
    """Transforms that set fields to constants."""
    transforms = []
    for assignment in assignments:
        if assignment.disabled:
            continue
        value = assignment.value
        try:
            constant = parse_javascript(value) if isinstance(value, str) else Constant(value)
        except ConfigError:
            constant = Constant(None)
        if not isinstance(constant, Constant) or constant.value is None:
            raise ConfigError(f"the value of `{assignment.name}` must be a constant.")
        transforms.append(
            {"op": "inject", "target_field": assignment.name, "value": constant.value}
        )
    return transforms


def _scan_rule(rule: _Rule, takes_record: bool, translation: Translation) -> Data:
    regex = regex_literal(rule.match_regex)
    source, is_global = translate_regex(regex), "g" in regex.flags
    pattern = compile_pattern(source)
    if takes_record:
        refuse_json_syntax(source)
    try:
        replacement = parse_javascript(rule.replace_expr)
        on_match = translate_replacement(replacement, group_shift=0)
        build_template(on_match.get("template", ""), None, {}, pattern.group_count)
    except ConfigError as error:
        raise ConfigError(f"in {rule.replace_expr}, {error.problem.rstrip('.')}.") from None
    if not is_global:
        translation.note(
            "without /g it masks only the first match in a value, here as in Cribl. "
            "To mask them all, add /g and import again."
        )
        source = rf"\A(?s:.*?)(?P<sds_match>{source})"
        on_match = translate_replacement(replacement, group_shift=1)
    return {"name": rule.match_regex, "pattern": {"regex": source}, "on_match": on_match}


def regex_literal(text: str) -> Regex:
    source, slash, flags = text.removeprefix("/").rpartition("/")
    if not text.startswith("/") or not slash:
        raise ConfigError("a regex must be written as /pattern/flags.")
    return Regex(source, flags)
