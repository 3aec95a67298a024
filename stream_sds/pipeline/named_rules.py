"""Narrows a pipeline to some of its scan rules, for history that has been scrubbed once."""

from collections.abc import Collection
from pathlib import Path

from msgspec.structs import replace

from stream_sds.config.pipelines import PipelineConfig, Route
from stream_sds.config.policies import Policy
from stream_sds.config.root import Config
from stream_sds.config.scalars import suggest
from stream_sds.config.scan import RuleConfig
from stream_sds.errors import ConfigError
from stream_sds.rules import library_rules
from stream_sds.rules.catalog import catalog_with

_POLICY = "named rules"


def with_only_rules(
    config: Config, name: str, route: int | None, wanted: Collection[str]
) -> Config:
    """A configuration whose pipeline applies those rules, and no other step, to every record."""
    pipeline = config.pipelines[name]
    chosen = _only_route(pipeline) if route is None else pipeline.routes[route]
    processors, known = [], set[str]()
    for policy in (*pipeline.policies, *chosen.policies):
        for processor in config.policies[policy].processors:
            if (scan := processor.scan) is not None:
                rules = [each for rule in scan.rules for each in _narrowed(rule, wanted, known)]
                if rules:
                    processors.append(replace(processor, scan=replace(scan, rules=tuple(rules))))
    if not wanted:
        raise ConfigError("name at least one rule.")
    for missing in sorted(set(wanted) - known):
        raise ConfigError(f"no scan step has a rule {missing!r}. {suggest(missing, sorted(known))}")
    narrowed = PipelineConfig(
        pipeline.source, (Route(replace(chosen.sink, raw=False)),), (_POLICY,)
    )
    policies = {_POLICY: Policy(processors=tuple(processors))}
    return replace(config, policies=policies, pipelines={name: narrowed})


def _only_route(pipeline: PipelineConfig) -> Route:
    routes = [route for route in pipeline.routes if not route.is_raw]
    if len(routes) != 1:
        raise ConfigError("say which route's rules to use.")
    return routes[0]


def _narrowed(rule: RuleConfig, wanted: Collection[str], known: set[str]) -> list[RuleConfig]:
    """The parts of a configured rule that are wanted. Adds the names it goes by to `known`."""
    own_names = set(filter(None, (rule.name, rule.pattern.library)))
    known |= own_names
    members = library_rules(replace(rule, name=None)) if rule.pattern.library else []
    ids = [member.id for member in members]
    known.update(ids)
    if not own_names.isdisjoint(wanted):
        return [rule]
    kept = set(ids).intersection(wanted)
    if not kept:
        return []
    catalog = catalog_with(map(Path, rule.pattern.files))
    overrides = {
        name: override
        for name, override in rule.overrides.items()
        if any(entry.id in kept for entry in catalog.select(name))
    }
    exclude = (*rule.pattern.exclude, *(each for each in ids if each not in kept))
    pattern = replace(rule.pattern, exclude=exclude)
    name = rule.name if len(ids) == 1 else None
    return [replace(rule, name=name, pattern=pattern, overrides=overrides)]
