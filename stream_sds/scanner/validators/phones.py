"""Phone numbers, judged by the numbering plans in `phonenumbers`."""

import re
from collections.abc import Callable
from functools import lru_cache, partial

_LONGEST_PHONE_BYTES = 64
_SHORTEST_INTERNATIONAL_BYTES = 9
_DECIMAL = re.compile(rb"\+\d+\.\d{1,8}")
_OTHER_NUMBER = re.compile(
    rb"""\(?(?:
      (?:19|20)\d\d[-/.][01]\d[-/.][0-3]\d(?:\ .*)?
    | [0-3]?\d[-/.][0-3]?\d[-/.](?:19|20)\d\d(?:\ .*)?
    | 1[5-9]\d{8}(?:\d{3}){0,2}  # an epoch
    | [1-9]\d{0,2}(?:\.\d{1,3}){3}(?:\ .*)?  # an IP address
    | \d+\.\d+ | \d\d?\.\d\d?\.[\d.]{1,5}  # a decimal, a version
    )""",
    re.VERBOSE,
)


def _valid(region: str | None, match: bytes) -> bool:
    return len(match) <= _LONGEST_PHONE_BYTES and _in_plan(match, region, must_be_assigned=True)


def _possible_length(match: bytes) -> bool:
    """Also true when further numbers follow the phone's: no pattern can tell where it ends."""
    if len(match) > _LONGEST_PHONE_BYTES or _DECIMAL.fullmatch(match):
        return False
    while len(match) >= _SHORTEST_INTERNATIONAL_BYTES:
        if _in_plan(match, None, must_be_assigned=False):
            return True
        match = match.rpartition(b" ")[0]
    return False


def _possible_layout(match: bytes) -> bool:
    """After a phone word, any number will do that is not plainly something else."""
    return len(match) <= _LONGEST_PHONE_BYTES and not _OTHER_NUMBER.fullmatch(match)


# Parsing costs tens of microseconds, and logs repeat their numbers.
@lru_cache(maxsize=4096)
def _in_plan(match: bytes, region: str | None, must_be_assigned: bool) -> bool:
    import phonenumbers

    try:
        number = phonenumbers.parse(match.decode(errors="replace"), region)
    except phonenumbers.NumberParseException:
        return False
    if must_be_assigned:
        return phonenumbers.is_valid_number(number)
    reason = phonenumbers.is_possible_number_with_reason(number)
    return reason == phonenumbers.ValidationResult.IS_POSSIBLE


VALIDATORS: dict[str, Callable[[bytes], bool]] = {
    "phone": partial(_valid, None),
    "phone-cn": partial(_valid, "CN"),
    "phone-gb": partial(_valid, "GB"),
    "phone-us": partial(_valid, "US"),
    "phone-length": _possible_length,
    "phone-layout": _possible_layout,
}
