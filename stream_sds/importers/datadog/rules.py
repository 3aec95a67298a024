"""Scanner rules, of Observability Pipelines and of the hosted product, as rules of ours."""

from typing import Literal

import msgspec

from stream_sds.config.base import Section
from stream_sds.config.scan import DEFAULT_PROXIMITY
from stream_sds.document import FieldPath
from stream_sds.errors import ConfigError
from stream_sds.importers.datadog.library import library_name
from stream_sds.importers.translation import Data, Translation, compact
from stream_sds.patterns import compile_pattern


class _PatternOptions(Section, frozen=True):
    rule: str | None = None
    id: str | None = None
    use_recommended_keywords: bool = False
    description: str | None = None


class _Pattern(Section, frozen=True):
    type: Literal["custom", "library"]
    options: _PatternOptions


class _Keywords(Section, frozen=True):
    keywords: list[str] = []
    proximity: int = DEFAULT_PROXIMITY


class _Fields(Section, frozen=True):
    fields: list[str] = []


class _Scope(Section, frozen=True):
    target: Literal["all", "include", "exclude"] = "all"
    options: _Fields = _Fields()


class _ActionOptions(Section, frozen=True):
    replace: str | None = None
    characters: int | None = None
    direction: Literal["first", "last"] | None = None


class _OnMatch(Section, frozen=True):
    action: Literal["redact", "hash", "partial_redact"]
    options: _ActionOptions | None = None


class _PipelineRule(Section, frozen=True):
    pattern: _Pattern
    on_match: _OnMatch
    name: str | None = None
    tags: list[str] | None = None
    scope: _Scope = _Scope()
    keyword_options: _Keywords | None = None


class _HostedKeywords(Section, frozen=True):
    keywords: list[str] = []
    character_count: int = DEFAULT_PROXIMITY
    use_recommended_keywords: bool = False


class _Replacement(Section, frozen=True):
    type: Literal[
        "none",
        "hash",
        "replacement_string",
        "partial_replacement_from_beginning",
        "partial_replacement_from_end",
    ] = "none"
    replacement_string: str = ""
    number_of_chars: int | None = None
    should_save_match: bool = False


class _HostedRule(Section, frozen=True):
    name: str | None = None
    description: str | None = None
    priority: int | None = None
    labels: list[str] = []
    pattern: str | None = None
    standard_pattern_id: str | None = None
    included_keyword_configuration: _HostedKeywords | None = None
    namespaces: list[str] = []
    excluded_namespaces: list[str] = []
    suppressions: dict[str, list[str]] = {}
    text_replacement: _Replacement = _Replacement()
    tags: list[str] = []


def pipeline_rule(data: Data, translation: Translation) -> Data:
    rule = msgspec.convert(data, _PipelineRule, strict=False)
    pattern, keywords = rule.pattern.options, rule.keyword_options or _Keywords()
    action, options = rule.on_match.action, rule.on_match.options or _ActionOptions()
    if rule.scope.target == "include" and not rule.scope.options.fields:
        raise ConfigError("its scope includes no field.")
    on_match: Data | str = "hash"
    if action == "redact":
        on_match = "redact" if options.replace is None else {action: {"replace": options.replace}}
    elif action == "partial_redact":
        on_match = _partial(options.characters, options.direction, translation)
    fields = _paths(rule.scope.options.fields)
    return compact(
        name=rule.name,
        **_matching(pattern.rule, pattern.id, keywords, pattern.use_recommended_keywords),
        scope=None if rule.scope.target == "all" else {rule.scope.target: fields},
        on_match=on_match,
        tags=rule.tags,
    )


def hosted_rule(data: Data, translation: Translation) -> Data:
    rule = msgspec.convert(data, _HostedRule, strict=False)
    words = rule.included_keyword_configuration
    if words is None:  # the hosted product then uses a library rule's own keywords
        words = _HostedKeywords(use_recommended_keywords=True)
    return compact(
        name=rule.name,
        **_matching(
            None if rule.standard_pattern_id else rule.pattern,
            rule.standard_pattern_id,
            _Keywords(words.keywords, words.character_count),
            words.use_recommended_keywords,
        ),
        scope=compact(include=_paths(rule.namespaces), exclude=_paths(rule.excluded_namespaces)),
        suppressions=compact(**rule.suppressions),
        on_match=_hosted_action(rule.text_replacement, translation),
        tags=rule.tags,
    )


def _hosted_action(replacement: _Replacement, translation: Translation) -> Data | str:
    if replacement.should_save_match:
        translation.note("the match is not kept for unmasking. `on_match: encrypt` would keep it.")
    if replacement.type == "replacement_string":
        return {"redact": {"replace": replacement.replacement_string}}
    if replacement.type.startswith("partial"):
        direction = "last" if replacement.type.endswith("end") else "first"
        return _partial(replacement.number_of_chars, direction, translation)
    return "hash" if replacement.type == "hash" else "detect"


def _partial(characters: int | None, direction: str | None, translation: Translation) -> Data:
    if not characters or direction is None:
        raise ConfigError("a partial redaction needs a number of characters and a direction.")
    translation.note(
        f"masks the {direction} {characters} characters, as Datadog's engine does. "
        f"To show only those, write `keep_{direction}: {characters}`."
    )
    return {"partial_redact": {"characters": characters, "direction": direction}}


def _matching(regex: str | None, rule_id: str | None, words: _Keywords, recommended: bool) -> Data:
    keywords = compact(include=words.keywords)
    if words.keywords and words.proximity != DEFAULT_PROXIMITY:
        keywords["proximity"] = words.proximity
    if regex and not rule_id:
        compile_pattern(regex)
        return {"pattern": {"regex": regex}, "keywords": keywords}
    if regex or not rule_id:
        raise ConfigError("it needs either a regex or the id of a library rule.")
    if not recommended:
        keywords["recommended"] = False
    return {"pattern": {"library": library_name(rule_id)}, "keywords": keywords}


def _paths(fields: list[str]) -> list[str]:
    paths = [field.removeprefix("@") for field in fields]
    for path in paths:
        if "*" in path or not FieldPath.parse(path).segments:
            raise ConfigError(f"{path!r} is one literal name to Datadog, but a pattern here.")
    return paths
