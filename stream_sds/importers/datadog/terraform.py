"""Terraform resources, reshaped into what Datadog's API would return for them."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from stream_sds.errors import ConfigError
from stream_sds.importers.datadog.hcl import (
    Block,
    Names,
    Namespace,
    conform,
    contents,
    evaluate,
    pairs,
)
from stream_sds.importers.datadog.library import standard_pattern_name
from stream_sds.importers.translation import Data, Translation

PIPELINE = "datadog_observability_pipeline"
GROUP = "datadog_sensitive_data_scanner_group"
RULE = "datadog_sensitive_data_scanner_rule"
_STANDARD_PATTERN = "datadog_sensitive_data_scanner_standard_pattern"

_IGNORED = frozenset(
    {"count", "depends_on", "for_each", "lifecycle", "provider", "description", "inputs"}
    | {"source", "sources", "destination", "destinations", "pattern_test"}
)


class Module:
    """The files of one Terraform module, with any .tfvars files."""

    def __init__(self, files: list[Block], translation: Translation) -> None:
        self._translation = translation
        self._blocks = [block for file in files for block in file.blocks]
        self._tfvars = {name: node for file in files for name, node in file.attributes.items()}
        self._names: Names = {
            "var": Namespace(cache(self._variable)),
            "local": Namespace(cache(self._local)),
            "data": _partly_known(
                {_STANDARD_PATTERN: Namespace(partial(self._refer, "data", _STANDARD_PATTERN))}
            ),
            GROUP: Namespace(partial(self._refer, "resource", GROUP)),
        }

    def refuse_modules(self) -> None:
        for block in self._find("module"):
            name = ".".join(block.labels)
            with self._translation.item(f'module "{name}"'):
                if not self._translation.leaves_out(name):
                    raise ConfigError(
                        f"it may hold rules. Import its files, and pass --skip {name} here."
                    )

    def resources(self, kind: str) -> Iterator[tuple[str, Data]]:
        """The address and contents of each instance."""
        for block in self._find("resource", kind):
            found = []
            with self._translation.item(".".join(block.labels)):
                found = [
                    (_address(block, key), contents(block, names, _IGNORED))
                    for key, names in self._instances(block).items()
                ]
            yield from found

    def _find(self, kind: str, *labels: str) -> list[Block]:
        return [
            block
            for block in self._blocks
            if block.kind == kind and tuple(block.labels[: len(labels)]) == labels
        ]

    def _variable(self, name: str) -> Any:
        declared = next((block.attributes for block in self._find("variable", name)), {})
        value = evaluate(self._tfvars.get(name) or declared["default"], {})
        if name not in self._tfvars:
            self._translation.note(f"var.{name} has its default, since no .tfvars file sets it.")
        return conform(value, declared["type"]) if "type" in declared else value

    def _local(self, name: str) -> Any:
        nodes = {
            key: node for each in self._find("locals") for key, node in each.attributes.items()
        }
        return evaluate(nodes[name], self._names)

    def _instances(self, block: Block) -> dict[str | int | None, Names]:
        if "count" in block.attributes:
            count = evaluate(block.attributes["count"], self._names)
            if not isinstance(count, int) or count > 1000:
                raise ConfigError("`count` must be a number up to 1000.")
            return {index: {**self._names, "count": {"index": index}} for index in range(count)}
        if "for_each" not in block.attributes:
            return {None: self._names}
        members = pairs(evaluate(block.attributes["for_each"], self._names))
        keyed = ((key if isinstance(key, str) else str(value), value) for key, value in members)
        return {key: {**self._names, "each": {"key": key, "value": value}} for key, value in keyed}

    def _refer(self, kind: str, resource_type: str, name: str) -> Any:
        block = self._find(kind, resource_type, name)[0]
        instances = {
            key: _standard_pattern(contents(block, names, _IGNORED))
            if kind == "data"
            else _partly_known({"id": _address(block, key)})
            for key, names in self._instances(block).items()
        }
        return instances.get(None, instances)


def _address(block: Block, key: str | int | None) -> str:
    return ".".join(block.labels) + ("" if key is None else f"[{key}]")


def _partly_known(members: Data) -> Namespace:
    """Its other members are unknown here, which `try` and `lookup` must not take for absent."""
    return Namespace(members.__getitem__)


def _standard_pattern(attributes: Data) -> Namespace:
    name = attributes.get("standard_pattern_id") or standard_pattern_name(attributes["filter"])
    return _partly_known({"id": name, "name": name})


def unwrapped(block: Data, *kinds: str) -> Data:
    """With each of `kinds`, a block that occurs at most once, taken out of its list."""
    return block | {kind: _only(block[kind], kind) for kind in kinds if kind in block}


def _only(blocks: object, kind: str) -> Data:
    if isinstance(blocks, list) and len(blocks) == 1:
        blocks = blocks[0]
    if not isinstance(blocks, dict):
        raise ConfigError(f"there must be one `{kind}` block.")
    return blocks


def api_config(pipeline: Data, translation: Translation) -> Data:
    config: Data = unwrapped(pipeline, "config").get("config", {})
    groups = [
        group | {"processors": [_api_processor(each, translation) for each in processors]}
        for group in _blocks(config, "processor_group")
        if (processors := _blocks(group, "processor"))
    ]
    # Earlier providers have no groups, and name the block of a processor after its type.
    ungrouped = [
        _api_processor({kind: [processor]}, translation)
        for by_kind in _blocks(config, "processors")
        for kind in list(by_kind)
        for processor in _blocks(by_kind, kind)
    ]
    legacy = config.pop("use_legacy_search_syntax", True)
    if config.keys() - {"pipeline_type"}:
        raise ConfigError(f"`{min(config.keys() - {'pipeline_type'})}` is unknown in `config`.")
    return {"processor_groups": groups, "processors": ungrouped, "use_legacy_search_syntax": legacy}


def _blocks(parent: Data, kind: str) -> list[Data]:
    """Takes them out of the parent."""
    blocks = parent.pop(kind, [])
    return [_only(block, kind) for block in (blocks if isinstance(blocks, list) else [blocks])]


def _api_processor(processor: Data, translation: Translation) -> Data:
    kinds = [key for key, value in processor.items() if isinstance(value, list | dict)]
    if len(kinds) != 1:
        raise ConfigError(f'processor "{processor.get("id")}" must hold exactly one block.')
    (kind,) = kinds
    options = _only(processor.pop(kind), kind)
    if kind == "sensitive_data_scanner":
        rules = []
        for rule in _blocks(options, "rule") + _blocks(options, "rules"):
            with translation.item(f'rule "{rule.get("name")}"'):
                rules.append(_api_rule(rule))
        options["rules"] = rules
    return processor | options | {"type": kind}


def _api_rule(rule: Data) -> Data:
    rule = unwrapped(rule, "pattern", "scope", "on_match", "keyword_options")
    for key, tag in (("pattern", "type"), ("scope", "target"), ("on_match", "action")):
        if key in rule:
            chosen = {kind: value for kind, value in rule[key].items() if value not in (False, [])}
            if len(chosen) != 1:
                raise ConfigError(f"`{key}` must hold exactly one choice.")
            ((kind, options),) = chosen.items()
            rule[key] = {tag: kind, "options": {} if options is True else _only(options, kind)}
    return rule
