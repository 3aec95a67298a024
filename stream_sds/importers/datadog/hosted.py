"""The hosted Sensitive Data Scanner: a policy for each scanning group."""

from typing import Any

import msgspec

from stream_sds.errors import ConfigError
from stream_sds.importers.datadog.filters import translate_query
from stream_sds.importers.datadog.pipelines import scan_policy
from stream_sds.importers.datadog.rules import hosted_rule
from stream_sds.importers.translation import Data, Translation


class _Filter(msgspec.Struct):
    query: str = ""


class _Group(msgspec.Struct):
    name: str
    is_enabled: bool = True
    filter: _Filter = msgspec.field(default_factory=_Filter)


class _Membership(msgspec.Struct):
    name: str = ""
    group_id: str = ""
    is_enabled: bool = True


class _Reference(msgspec.Struct):
    id: str


class _Relationship(msgspec.Struct):
    data: _Reference | list[Any] | None = None


class _Resource(msgspec.Struct):
    id: str
    type: str
    attributes: Data = {}
    relationships: dict[str, _Relationship] = {}


def translate_included(included: object, translation: Translation) -> None:
    """`included` is that list in the API's answer to a request for the scanner's configuration."""
    groups, rules = {}, {}
    for resource in msgspec.convert(included, list[_Resource]):
        if resource.type == "sensitive_data_scanner_group":
            groups[resource.id] = resource.attributes
        elif resource.type == "sensitive_data_scanner_rule":
            rules[resource.id] = resource.attributes | {
                f"{name}_id": relationship.data.id
                for name, relationship in resource.relationships.items()
                if isinstance(relationship.data, _Reference)
            }
    translate_groups(groups, rules, translation)


def translate_groups(
    groups: dict[str, Data], rules: dict[str, Data], translation: Translation
) -> None:
    """Both are by id, and a rule names its group in `group_id`."""
    members: dict[str, list[Data]] = {group_id: [] for group_id in groups}
    for rule_id, rule in rules.items():
        with translation.item(f'rule "{rule.get("name", rule_id)}"'):
            membership = msgspec.convert(rule, _Membership, strict=False)
            if translation.leaves_out(membership.name, membership.is_enabled):
                continue
            if membership.group_id not in groups:
                raise ConfigError("its group, and so its filter, is not in these files.")
            own = {key: rule[key] for key in rule if key not in ("group_id", "is_enabled")}
            members[membership.group_id].append(hosted_rule(own, translation))
    for group_id, data in groups.items():
        with translation.item(f'group "{data.get("name", group_id)}"'):
            group = msgspec.convert(data, _Group, strict=False)
            if translation.leaves_out(group.name, group.is_enabled):
                continue
            include = translate_query(group.filter.query, legacy=True)
            if policy := scan_policy(members[group_id], include, translation):
                translation.add_policy(group.name, policy)
