"""A short digest of everything that decides what a pipeline writes."""

from functools import cache
from hashlib import sha256

import msgspec

from stream_sds.config.root import Config
from stream_sds.config.scan import RuleConfig
from stream_sds.processors.fields import to_json
from stream_sds.rules import library_rules


def pipeline_fingerprint(config: Config, name: str, only_route: int | None) -> str:
    """It may be published, so it leaves out connections, sinks and the secret."""
    pipeline = config.pipelines[name]
    routes = pipeline.routes if only_route is None else pipeline.routes[: only_route + 1]
    described: list[object] = [_policies(config, pipeline.policies)]
    for index, route in enumerate(routes):
        described.append((route.when, route.final, route.is_raw))
        if only_route in (None, index):
            described.append((route.add_fields, _policies(config, route.policies)))
    format = pipeline.source.format
    described.append("schema_registry" if getattr(format, "schema_registry", None) else format)
    return _digest(described)


def policy_fingerprint(config: Config, name: str) -> str:
    return _digest(_policies(config, (name,)))


def _digest(described: object) -> str:
    return sha256(to_json(_plain(described))).hexdigest()[:16]


def _plain(value: object) -> object:
    """Without defaults. msgspec knows those by identity, which no copy or other process keeps."""
    if isinstance(value, msgspec.Struct):
        fields = ((name, getattr(value, name), default) for name, default in _defaults(type(value)))
        return {name: _plain(each) for name, each, default in fields if each != default}
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value


@cache
def _defaults(kind: type[msgspec.Struct]) -> list[tuple[str, object]]:
    return [
        (field.name, field.default_factory() if callable(field.default_factory) else field.default)
        for field in msgspec.structs.fields(kind)
    ]


def _policies(config: Config, names: tuple[str, ...]) -> list[object]:
    described: list[object] = []
    for policy in map(config.policies.__getitem__, names):
        described.append((policy.filter, policy.pseudonymize_keys))
        for processor in policy.processors:
            if processor.scan is None:
                described.append(processor)
            else:
                options = msgspec.structs.replace(processor.scan, rules=())
                described.append((processor.when, options, list(map(_rule, processor.scan.rules))))
    return described


def _rule(rule: RuleConfig) -> object:
    """A library rule counts as what it resolves to, wherever its file lies."""
    return library_rules(rule) if rule.pattern.library else rule
