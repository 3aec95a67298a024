"""Turns the rules of a `scan` step into matchers."""

from typing import get_args

from stream_sds.config.scan import DEFAULT_PROXIMITY, Precedence, RuleConfig, Scan
from stream_sds.document import FieldPath
from stream_sds.errors import ConfigError, located
from stream_sds.keyring import Keyring
from stream_sds.rules import library_rules
from stream_sds.rules.catalog import library
from stream_sds.rules.rule import Form, Rule
from stream_sds.scanner.markers import redaction_marker
from stream_sds.scanner.match import ActiveRule
from stream_sds.scanner.matcher import Matcher
from stream_sds.scanner.suppressions import build_suppressor

_PLACES_PER_PRECEDENCE = 1 << 24


def build_matchers(scan: Scan, keyring: Keyring | None) -> list[Matcher]:
    with located("allow"):
        build_suppressor(scan.allow)
    matchers: list[Matcher] = []
    for index, config in enumerate(scan.rules):
        with located("rules", index):
            try:
                matchers += _matchers(config, index, len(matchers), scan, keyring)
            except ConfigError as error:
                if config.name:
                    error.problem = f'rule "{config.name}": {error.problem}'
                raise
    return matchers


def _matchers(
    config: RuleConfig, index: int, place: int, scan: Scan, keyring: Keyring | None
) -> list[Matcher]:
    if (config.pattern.regex is None) == (config.pattern.library is None):
        with located("pattern"):
            raise ConfigError("give either `regex` or `library`.")
    is_custom = config.pattern.library is None
    matchers: list[Matcher] = []
    checked = []
    for rule in [_custom_rule(config, index)] if is_custom else library_rules(config):
        active = _activate(rule, place + len(matchers))
        with located("suppressions"):
            suppressor = build_suppressor(rule.suppressions, scan.allow)
        own = [Matcher(form, rule, active, suppressor, keyring) for form in rule.forms]
        # The library's own patterns are known to be sound, and most are never needed.
        if rule.on_match not in checked or (config.pattern.files and not _is_built_in(rule)):
            checked.append(rule.on_match)
            for matcher in own:
                matcher.check()
        matchers += own
    return matchers


def _is_built_in(rule: Rule) -> bool:
    return any(entry.id == rule.id for entry in library().entries)


def _custom_rule(config: RuleConfig, index: int) -> Rule:
    keywords = config.keywords
    for key, value in (
        ("pattern.exclude", config.pattern.exclude),
        ("pattern.files", config.pattern.files),
        ("keywords.remove", keywords.remove),
        ("overrides", config.overrides),
    ):
        if value:
            raise ConfigError(f"`{key}` goes with `library`, not with `regex`. Remove it.")
    proximity = keywords.proximity or DEFAULT_PROXIMITY
    for keyword in keywords.include:
        if len(keyword.strip()) > proximity:
            raise ConfigError(
                f"the keyword {keyword!r} is longer than its proximity of {proximity}, "
                "which counts from the keyword's start. Raise `keywords.proximity`."
            )
    form = Form(
        pattern=config.pattern.regex or "",
        validator=config.validator,
        keywords=keywords.include,
        excluded_keywords=keywords.exclude,
        proximity=proximity,
    )
    return Rule(
        id=config.name or f"rule-{index + 1}",
        forms=(form,),
        on_match=config.on_match,
        scope=config.scope,
        suppressions=config.suppressions,
        precedence=config.precedence or "specific",
        tags=config.tags,
        is_custom=True,
    )


def _activate(rule: Rule, place: int) -> ActiveRule:
    with located("scope"):
        included, excluded = (
            tuple(FieldPath.parse(path) for path in paths)
            for paths in (rule.scope.include, rule.scope.exclude)
        )
    return ActiveRule(
        id=rule.id,
        rank=get_args(Precedence).index(rule.precedence) * _PLACES_PER_PRECEDENCE + place,
        marker=redaction_marker(rule.id),
        tags=rule.tags,
        scans_keys=rule.scope.keys,
        included=included,
        excluded=excluded,
    )
