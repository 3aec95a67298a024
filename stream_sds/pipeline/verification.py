"""Turns the steps that scrubbed a topic into ones that find what they should not have left."""

from collections.abc import Iterable

from msgspec.structs import replace

from stream_sds.config.actions import Hash, OnMatch
from stream_sds.config.mask import MaskEntry
from stream_sds.config.policies import Processor
from stream_sds.config.scan import Override, RuleConfig, Suppressions
from stream_sds.patterns import escape
from stream_sds.rules import library_rules
from stream_sds.scanner.actions.build import spell_out
from stream_sds.scanner.actions.digests import hasher, truncate

# Applied to their own result these change it again, so a change proves nothing.
_UNSETTLED_METHODS = ("fake", "hash", "template", "partial_redact", "shift_date", "bucket")


class Verification:
    def __init__(self, processors: Iterable[Processor]) -> None:
        self.unchecked: set[str] = set()
        """Rules whose stand-ins look real. They still run, so that no other takes one for real."""
        self.processors = tuple(self._checking(p) for p in processors if p.scan or p.mask)

    def _checking(self, processor: Processor) -> Processor:
        if scan := processor.scan:
            rules = tuple(self._rule(rule, index) for index, rule in enumerate(scan.rules))
            return replace(processor, scan=replace(scan, rules=rules, tags_field=None))
        return replace(processor, mask=tuple(map(self._mask, processor.mask or ())))

    def _rule(self, config: RuleConfig, index: int) -> RuleConfig:
        if config.pattern.library is None:
            action = self._action(config.name or f"rule-{index + 1}", config.on_match)
            return replace(config, suppressions=_sparing(action, config.suppressions))
        # Each rule's own suppressions are set below, where no later override can replace them.
        overrides = {n: replace(o, suppressions=None) for n, o in config.overrides.items()}
        ids = (rule.id for rule in library_rules(replace(config, name=None)))
        for id, rule in zip(ids, library_rules(config), strict=True):
            sparing = _sparing(self._action(rule.id, rule.on_match), rule.suppressions)
            if sparing != rule.suppressions or config.overrides:
                overrides[id] = replace(overrides.get(id, Override()), suppressions=sparing)
        return replace(config, overrides=overrides)

    def _action(self, rule_id: str, config: OnMatch | str) -> OnMatch:
        action = spell_out(config)
        if action.fake is not None or action.template is not None:
            self.unchecked.add(rule_id)
        return action

    def _mask(self, entry: MaskEntry) -> MaskEntry:
        method = entry.method
        if entry.template is None and not any(
            method == name or (isinstance(method, OnMatch) and getattr(method, name) is not None)
            for name in _UNSETTLED_METHODS
        ):
            return entry
        name = entry.name or f"mask of {', '.join(entry.field)}"
        self.unchecked.add(name)
        return replace(entry, name=name)


def _sparing(action: OnMatch, suppressions: Suppressions) -> Suppressions:
    """A rule that goes by a field's name would also match what it has written there."""
    if action.redact and action.redact.replace:
        written = escape(action.redact.replace)
    elif action.partial_redact:
        written = f"(?s:.*{escape(action.partial_redact.mask_character)}.*)"
    elif action.hash:
        written = _digest_pattern(action.hash)
    else:
        return suppressions
    return replace(suppressions, regex=(*suppressions.regex, written))


def _digest_pattern(config: Hash) -> str:
    """Hex with a letter in it, since a card number is as long as a FarmHash."""
    most = len(truncate(hasher(config.algorithm)(b""), config.length))
    least = max(1, most - 5) if config.algorithm == "farmhash" else most  # it is not padded
    return "|".join(
        f"[0-9]{{{digits}}}[a-f][0-9a-f]{{{max(0, least - digits - 1)},{most - digits - 1}}}"
        for digits in range(min(most, 40))
    )
