"""Seeded log events with made-up sensitive values planted in some, for the demo and benchmarks."""

import random
import string
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime, timedelta

import msgspec
from stdnum import luhn

_START = datetime(2026, 3, 2, tzinfo=UTC)
_KEY_COUNT = 1000
_SERVICES = ("billing", "cart", "search", "gateway", "accounts", "shipping")
_LEVELS = ("info",) * 6 + ("debug", "debug", "warn", "error")
_PATHS = ("/api/v2/orders", "/api/v2/cart/items", "/search", "/login", "/healthz", "/api/v2/stock")
_STATUSES = (200,) * 7 + (201, 404, 503)
_MESSAGES = (
    "order {0} moved from reserved to packed after {1} ms, 3 of 3 items ready for the carrier",
    "cache miss for product page {0}, rebuilt from the catalogue in {1} ms and stored again",
    "retrying the call to inventory after a timeout of {1} ms, attempt 2 of 5, job {0}",
    "flushed {1} pending writes to segment {0}; compaction is not needed yet on this shard",
    "request {0} finished in {1} ms with 14 queries, 2 of them slower than the budget",
    "scheduler picked task {0} from the default queue, where {1} more are still waiting",
)


class Event(msgspec.Struct, frozen=True):
    id: int
    key: bytes
    value: bytes
    planted: bytes | None
    """The sensitive value in `value`, which the default rules must remove."""


def generate_events(
    count: int, seed: int = 0, finding_share: float = 0.05, lines: Sequence[str] | None = None
) -> Iterator[Event]:
    """JSON events of about 500 bytes, around `lines` in turn or else around invented messages."""
    rng = random.Random(seed)
    for number in range(count):
        if lines:
            message = lines[number % len(lines)]
        else:
            message = rng.choice(_MESSAGES).format(rng.randrange(10**6), rng.randrange(1000))
        planted = None
        if rng.random() < finding_share:
            label, make = rng.choice(_PLANTS)
            planted = make(rng)
            message = f"{message} {label}{planted} (see above)"
        yield Event(
            id=number,
            key=b"tenant-%d" % rng.randrange(_KEY_COUNT),
            value=msgspec.json.encode(_event(number, message, rng)),
            planted=planted.encode() if planted else None,
        )


def _event(number: int, message: str, rng: random.Random) -> dict[str, object]:
    service = rng.choice(_SERVICES)
    moment = _START + timedelta(milliseconds=number * 7)
    return {
        "id": number,
        "timestamp": moment.isoformat(timespec="milliseconds"),
        "level": rng.choice(_LEVELS),
        "service": service,
        "trace_id": f"{rng.getrandbits(128):032x}",
        "http": {
            "method": rng.choice(("GET", "GET", "POST")),
            "path": rng.choice(_PATHS),
            "status": rng.choice(_STATUSES),
            "duration_ms": round(rng.random() * 400, 2),
        },
        "kubernetes": {
            "namespace": "shop",
            "pod": f"{service}-{rng.getrandbits(36):09x}-{rng.getrandbits(20):05x}",
            "node": f"pool-b-{rng.randrange(40)}",
            "labels": {"app": service, "release": "stable", "version": "2.14.1"},
        },
        "message": message,
    }


def _pick(rng: random.Random, alphabet: str, size: int) -> str:
    return "".join(rng.choices(alphabet, k=size))


def _card(rng: random.Random) -> str:
    digits = "4" + _pick(rng, string.digits, 14)
    return digits + str(luhn.calc_check_digit(digits))


def _ssn(rng: random.Random) -> str:
    return f"{rng.randint(100, 665)}-{rng.randint(10, 99)}-{rng.randint(1000, 9999)}"


_PLANTS: tuple[tuple[str, Callable[[random.Random], str]], ...] = (
    ("for ", lambda rng: f"user.{_pick(rng, string.ascii_lowercase, 8)}@example.com"),
    ("card ", _card),
    ("ssn ", _ssn),
    ("from ", lambda rng: f"198.18.{rng.randint(100, 255)}.{rng.randint(100, 254)}"),
    ("password=", lambda rng: f"madeup-{_pick(rng, string.ascii_letters + string.digits, 12)}"),
    ("with ", lambda rng: f"AKIAMADEUP{_pick(rng, string.ascii_uppercase + '234567', 10)}"),
)
