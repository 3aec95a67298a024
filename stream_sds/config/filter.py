"""A policy's `filter`: which events leave the main stream."""

from typing import Annotated

from msgspec import Meta

from stream_sds.config.base import Section


class DropRule(Section, frozen=True):
    """Sends the events that `when` selects to the filter sink."""

    when: str
    name: str = "drop"
    discard: bool = False


class SampleRule(Section, frozen=True):
    """Keeps a share of the events, chosen by their position or by the field `by`."""

    keep_percent: Annotated[float, Meta(ge=0, le=100)]
    when: str = "*"
    by: str | None = None
    name: str = "sample"
    discard: bool = False


class Filter(Section, frozen=True):
    """Drop rules, then sampling. The first rule that selects an event decides."""

    drop: tuple[DropRule, ...] = ()
    sample: tuple[SampleRule, ...] = ()
    when: str = "*"
