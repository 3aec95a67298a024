"""The `mask` step: hides fields by where they are and what they look like."""

from itertools import pairwise
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta

from stream_sds.config.actions import OnMatch
from stream_sds.config.base import Section
from stream_sds.errors import ConfigError


class Match(Section, frozen=True):
    """Text in which `regex` finds something, or a date in the `date_text` pattern."""

    regex: str | None = None
    date_text: str | None = None

    def __post_init__(self) -> None:
        if (self.regex is None) == (self.date_text is None):
            raise ConfigError("give either `regex` or `date_text`.")


class ShiftDate(Section, frozen=True):
    """Moves all dates of one subject by the same secret number of days."""

    subject: str
    max_days: Annotated[int, Meta(ge=1, le=36500)] = 365


class Bucket(Section, frozen=True):
    """Rounds down to a multiple of `size`, or names the range between two `bounds`."""

    size: Annotated[float, Meta(gt=0, le=1e100)] | None = None
    bounds: tuple[int | float, ...] = ()

    def __post_init__(self) -> None:
        if (self.size is None) == (not self.bounds):
            raise ConfigError("give either `size` or `bounds`.")
        if any(low >= high for low, high in pairwise(self.bounds)):
            raise ConfigError("list the `bounds` from the smallest to the largest.")


class TruncateIp(Section, frozen=True):
    """How many leading bits of an address stay."""

    ipv4_bits: Annotated[int, Meta(ge=0, le=31)] = 24
    ipv6_bits: Annotated[int, Meta(ge=0, le=127)] = 48


class Method(OnMatch, frozen=True):
    """Exactly one method with its options: a scanner action, or one that only `mask` has."""

    shift_date: ShiftDate | None = None
    bucket: Bucket | None = None
    truncate_ip: TruncateIp | None = None


MethodName = Literal[
    "replace",
    "remove",
    "start_of_year",
    "start_of_month",
    "truncate_ip",
    "redact",
    "hash",
    "pseudonym",
    "fake",
    "encrypt",
    "detect",
    "drop",
]


class MaskEntry(Section, frozen=True):
    """Applies `method` to whatever passes `match` at `field`, or anywhere beneath it."""

    method: MethodName | Method
    field: Annotated[tuple[str, ...], Meta(min_length=1)] = ("$",)
    search: Literal["exact", "recursive"] | None = None
    match: Literal["any", "number", "text", "boolean", "date", "date_text"] | Match = "any"
    match_on: Literal["value", "key"] = "value"
    mask: Literal["value", "key"] = "value"
    value: Any = UNSET
    template: str | None = None
    name: str | None = None
    when: str = "*"

    def __post_init__(self) -> None:
        replacements = (self.value is not UNSET) + (self.template is not None)
        if self.method == "replace" and replacements != 1:
            raise ConfigError("`method: replace` needs either a `value` or a `template`.")
        if self.method != "replace" and replacements:
            raise ConfigError("`value` and `template` go with `method: replace` only.")
        if self.search == "exact" and "$" in self.field:
            raise ConfigError("`$` is the whole event. Name a field, or use `search: recursive`.")
        if self.match_on == "key" and self.match in ("number", "boolean"):
            raise ConfigError("a key is always text. Test it with `match: {regex: ...}`.")

    @property
    def is_recursive(self) -> bool:
        return self.search == "recursive" or "$" in self.field
