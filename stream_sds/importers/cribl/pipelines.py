"""A Cribl pipeline as one policy."""

from collections.abc import Iterable
from typing import Annotated

import msgspec
from msgspec import Meta

from stream_sds.config.base import Section
from stream_sds.errors import ConfigError
from stream_sds.importers.conditions import all_of, negated
from stream_sds.importers.cribl.fields import overlap, paths_of
from stream_sds.importers.cribl.filters import Filter, translate_filter
from stream_sds.importers.cribl.mask import Assignment, Mask, injections, mask_steps
from stream_sds.importers.cribl.parser import Parser, parser_steps, regex_extract
from stream_sds.importers.translation import Data, Translation, compact


class _Function(Section, frozen=True, rename="camel"):
    id: str
    filter: str | bool | None = None
    final: bool | None = None
    disabled: bool | None = None
    description: str | None = None
    group_id: str | None = None
    conf: Data | None = None


class _Group(msgspec.Struct):
    disabled: bool | None = None


class _Pipeline(msgspec.Struct):
    functions: list[Data]
    groups: dict[str, _Group] | None = None


class _SamplingRule(Section, frozen=True):
    rate: Annotated[int, Meta(ge=1)]
    filter: str | bool | None = None


class _Sampling(Section, frozen=True):
    rules: list[_SamplingRule] = []


class _Eval(Section, frozen=True):
    add: list[Assignment] = []
    remove: list[str] = []


def translate_pipeline(data: Data, raw_field: str | None, translation: Translation) -> Data:
    pipeline = msgspec.convert(data, _Pipeline)
    builder = _PolicyBuilder(raw_field, translation)
    for number, each in enumerate(pipeline.functions, 1):
        with translation.item(f"function {number} ({each.get('id')})"):
            function = msgspec.convert(each, _Function)
            group = (pipeline.groups or {}).get(function.group_id or "", _Group())
            is_enabled = not (function.disabled or group.disabled)
            if function.id != "comment" and not translation.leaves_out(function.id, is_enabled):
                builder.add(function)
    return compact(
        filter=compact(drop=builder.drops, sample=builder.samples), processors=builder.steps
    )


class _PolicyBuilder:
    def __init__(self, raw_field: str | None, translation: Translation) -> None:
        self.drops: list[Data] = []
        self.samples: list[Data] = []
        self.steps: list[Data] = []
        self._raw_field = raw_field
        self._translation = translation
        self._written: list[str] = []
        self._finals: list[tuple[Filter, int]] = []
        """The filter of each final function, and how much of `_written` came before it."""

    def add(self, function: _Function) -> None:
        own = translate_filter(function.filter, self._raw_field)
        selected = self._unless_finished(own)
        conf = {key: value for key, value in (function.conf or {}).items() if value is not None}
        if function.final and function.id != "drop":
            self._finals.append((own, len(self._written)))
        match function.id:
            case "mask":
                mask = msgspec.convert(conf, Mask)
                self.steps += mask_steps(mask, selected, self._raw_field, self._translation)
                self._written += [field for field in mask.fields if not field.startswith("!")]
                self._written += [flag.name for flag in mask.flags]
            case "serde" | "regex_extract":
                is_parser = function.id == "serde"
                parser = msgspec.convert(conf, Parser) if is_parser else regex_extract(conf)
                self.steps += parser_steps(parser, selected.condition, self._raw_field)
                self._written.append(parser.dst_field or "[!_]*")
            case "eval":
                self._eval(msgspec.convert(conf, _Eval), selected)
            case "drop":
                self._drop(selected)
            case "sampling":
                self._sample(msgspec.convert(conf, _Sampling), selected)
            case _:
                raise ConfigError(
                    f"it has no translation. To go without it, pass --skip {function.id}."
                )

    def _unless_finished(self, own: Filter) -> Filter:
        """What an earlier final function took goes no further."""
        for final, since in self._finals:
            if field := self._rewritten(final.fields, since):
                raise ConfigError(
                    f"an earlier final function's filter reads `{field}`, which may have changed "
                    "since, so the events that it took cannot be told apart here."
                )
        finals = [final for final, _ in self._finals]
        return Filter(
            all_of(own.condition, *(negated(final.condition) for final in finals)),
            own.fields.union(*(final.fields for final in finals)),
        )

    def _rewritten(self, fields: Iterable[str], since: int = 0) -> str | None:
        written = self._written[since:]
        return next((x for x in sorted(fields) if any(overlap(x, y) for y in written)), None)

    def _eval(self, conf: _Eval, selected: Filter) -> None:
        if any(term.startswith("!") for term in conf.remove):
            raise ConfigError("`!` in the fields to remove has no translation.")
        transforms = injections(conf.add)
        if removed := [path for term in conf.remove for path in paths_of(term)]:
            transforms.append({"op": "delete", "target_field": removed})
        if transforms:
            self.steps.append(compact(when=selected.condition, transform=transforms))
        self._written += [*conf.remove, *(assignment.name for assignment in conf.add)]

    def _drop(self, selected: Filter) -> None:
        # A policy's filter sees the event as it arrived, so a drop that must wait is a step.
        if self._rewritten(selected.fields):
            self.steps.append(compact(when=selected.condition, mask=[{"method": "drop"}]))
        else:
            self.drops.append({"when": selected.condition, "discard": True})

    def _sample(self, conf: _Sampling, selected: Filter) -> None:
        if self.samples:
            raise ConfigError("only one Sampling function can be translated. Merge the two.")
        for rule in conf.rules:
            own = translate_filter(rule.filter, self._raw_field)
            if field := self._rewritten(own.fields | selected.fields):
                raise ConfigError(
                    f"it reads `{field}`, which an earlier function may set, but here sampling "
                    "sees the event as it arrived. Move it to the top."
                )
            when = all_of(selected.condition, own.condition)
            self.samples.append(compact(when=when, keep_percent=100 / rule.rate, discard=True))
