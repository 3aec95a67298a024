"""An Observability Pipelines configuration: a policy for each processor."""

import msgspec

from stream_sds.config.base import Section
from stream_sds.errors import ConfigError
from stream_sds.importers.conditions import ALWAYS, all_of, negated
from stream_sds.importers.datadog.filters import translate_query
from stream_sds.importers.datadog.rules import pipeline_rule
from stream_sds.importers.translation import Data, Translation, compact


class _Stage(msgspec.Struct):
    """What groups and processors share."""

    id: str = ""
    type: str | None = None
    enabled: bool = True
    include: str = ALWAYS
    processors: list[Data] = []


class _Config(msgspec.Struct):
    processor_groups: list[Data] | None = None
    processors: list[Data] | None = None
    use_legacy_search_syntax: bool | None = None


class _Scanner(Section, frozen=True):
    rules: list[Data] = []


class _Sample(Section, frozen=True):
    percentage: float | None = None
    rate: int | None = None


class _RemoveFields(Section, frozen=True):
    fields: list[str]


_COMMON_KEYS = {*_Stage.__struct_fields__, "display_name", "inputs"}


def translate_pipeline(data: Data, translation: Translation) -> None:
    config = msgspec.convert(data, _Config, strict=False)
    legacy = config.use_legacy_search_syntax is not False
    groups = config.processor_groups or []
    # A response repeats its groups under `processors`, where earlier versions have processors.
    ids = [group.get("id") for group in groups]
    for each in groups + [each for each in config.processors or [] if each.get("id") not in ids]:
        _translate_stage(each, ALWAYS, legacy, translation)


def _translate_stage(data: Data, outer: str, legacy: bool, translation: Translation) -> None:
    kind = "group" if "processors" in data else "processor"
    with translation.item(f'{kind} "{data.get("id", "")}"'):
        stage = msgspec.convert(data, _Stage, strict=False)
        if translation.leaves_out(stage.id, stage.enabled):
            return
        include = translate_query(stage.include, legacy)
        if kind == "processor":
            options = {key: data[key] for key in data if key not in _COMMON_KEYS}
            if policy := _policy(stage, options, outer, include, translation):
                translation.add_policy(stage.id or str(stage.type), policy)
            return
        if include != ALWAYS and len(stage.processors) > 1:
            translation.note("each of its policies tests its filter anew, on the event so far.")
        for processor in stage.processors:
            _translate_stage(processor, all_of(outer, include), legacy, translation)


def _policy(
    stage: _Stage, options: Data, outer: str, include: str, translation: Translation
) -> Data | None:
    selected = all_of(outer, include)
    if stage.type == "sensitive_data_scanner":
        return _scanner(msgspec.convert(options, _Scanner), selected, translation)
    if stage.type == "remove_fields":
        delete = {"op": "delete", "target_field": msgspec.convert(options, _RemoveFields).fields}
        return {"processors": [compact(transform=[delete], when=selected)]}
    if stage.type == "filter":
        kind, rule = "drop", {"when": all_of(outer, negated(include))}
    elif stage.type == "sample":
        percent = _percent(msgspec.convert(options, _Sample, strict=False))
        kind, rule = "sample", compact(when=selected, keep_percent=percent)
    else:
        raise ConfigError(
            f"the type {stage.type} has no translation. To go without it, pass --skip {stage.id}."
        )
    if any("processors" in policy for policy in translation.policies.values()):
        translation.note("here filters see the event as it arrived, before any processor.")
    return {"filter": {kind: [compact(name=stage.id or None) | rule | {"discard": True}]}}


def _percent(sample: _Sample) -> float:
    if sample.percentage is not None:
        return sample.percentage
    if not sample.rate:
        raise ConfigError("it needs a percentage or a rate.")
    return 100 / sample.rate


def _scanner(scanner: _Scanner, include: str, translation: Translation) -> Data | None:
    rules = []
    for number, rule in enumerate(scanner.rules, 1):
        name = str(rule.get("name", number))
        with translation.item(f'rule "{name}"'):
            if not translation.leaves_out(name):
                rules.append(pipeline_rule(rule, translation))
    return scan_policy(rules, include, translation)


def scan_policy(rules: list[Data], include: str, translation: Translation) -> Data | None:
    if not rules:
        translation.note("left out, since it has no rule.")
        return None
    return {"processors": [{"scan": compact(include=include, rules=rules)}]}
