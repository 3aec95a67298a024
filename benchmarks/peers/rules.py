"""The same rules, written for stream-sds and for each peer."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from stream_sds.config.scan import DEFAULT_SCAN
from stream_sds.rules import library_rules
from stream_sds.rules.rule import Form
from stream_sds.scanner.markers import redaction_marker

DatadogRule = tuple[str, dict[str, Any]]

# Every other checksum is left out, which only spares Datadog's scanner work.
_DATADOG_VALIDATORS = {
    "bitcoin": "BtcChecksum",
    "br.cnpj": "BrazilianCnpjChecksum",
    "br.cpf": "BrazilianCpfChecksum",
    "entropy": "EntropyCheck",
    "ethereum": "EthereumChecksum",
    "iban": "IbanChecker",
    "luhn": "LuhnChecksum",
    "monero": "MoneroAddress",
    "us.rtn": "AbaRtnChecksum",
    "vin": "VinChecksum",
}
_DATADOG_MOST_KEYWORDS = _DATADOG_MOST_PROXIMITY = 50
_MATCH_GROUP = re.compile(r"\(\?P?<sds_match\w*>")


class SharedRule(msgspec.Struct, frozen=True):
    name: str
    regex: str
    literal: str = ""
    luhn: bool = False


def shared_rules(count: int) -> list[SharedRule]:
    written = Path(__file__).with_suffix(".yaml").read_bytes()
    return msgspec.yaml.decode(written, type=list[SharedRule])[:count]


def as_scan_step(rules: list[SharedRule]) -> dict[str, Any]:
    written = [
        {"name": rule.name, "pattern": {"regex": rule.regex}}
        | ({"validator": "luhn"} if rule.luhn else {})
        for rule in rules
    ]
    return {"scan": {"rules": written}}


def for_datadog(rules: list[SharedRule]) -> list[DatadogRule]:
    return [_datadog_rule(rule.name, rule.regex, "luhn" if rule.luhn else None) for rule in rules]


def default_set_for_datadog() -> Iterator[DatadogRule]:
    """A rule for each form. docs/performance.md lists what has no counterpart there."""
    for rule in library_rules(DEFAULT_SCAN.rules[0]):
        for form in rule.forms:
            if not form.fields:
                yield _form_for_datadog(rule.id, form)


def _form_for_datadog(name: str, form: Form) -> DatadogRule:
    # Datadog takes one such group. With several, the whole match is redacted, label and all.
    is_narrowed = len(_MATCH_GROUP.findall(form.pattern)) == 1
    source = _MATCH_GROUP.sub("(?<sds_match>" if is_narrowed else "(?:", form.pattern)
    extras: dict[str, Any] = {"pattern_capture_groups": ["sds_match"]} if is_narrowed else {}
    if form.keywords:
        extras["proximity_keywords"] = {
            "included_keywords": form.keywords[:_DATADOG_MOST_KEYWORDS],
            "look_ahead_character_count": min(form.proximity, _DATADOG_MOST_PROXIMITY),
        }
    return _datadog_rule(name, source, form.validator, **extras)


def _datadog_rule(name: str, pattern: str, validator: str | None, **extras: Any) -> DatadogRule:
    action = {"type": "Redact", "replacement": redaction_marker(name).decode()}
    if validator in _DATADOG_VALIDATORS:
        extras["validator"] = {"type": _DATADOG_VALIDATORS[validator]}
    return name, {"pattern": pattern, "match_action": action, **extras}
