"""Phone numbers, judged by the numbering plans in `phonenumbers`."""

from collections.abc import Callable
from functools import lru_cache, partial

_LONGEST_PHONE_BYTES = 64


def _phone(region: str | None, must_be_assigned: bool, match: bytes) -> bool:
    return len(match) <= _LONGEST_PHONE_BYTES and _judge(region, must_be_assigned, match)


# Parsing costs tens of microseconds, and logs repeat their numbers.
@lru_cache(maxsize=4096)
def _judge(region: str | None, must_be_assigned: bool, match: bytes) -> bool:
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
    "phone": partial(_phone, None, True),
    "phone-length": partial(_phone, None, False),
    "phone-cn": partial(_phone, "CN", True),
    "phone-gb": partial(_phone, "GB", True),
    "phone-us": partial(_phone, "US", True),
}
