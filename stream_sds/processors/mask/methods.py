"""A mask entry's `method`: what becomes of a value that it takes."""

import hmac
import ipaddress
from bisect import bisect_right
from collections.abc import Callable
from datetime import date, timedelta
from decimal import Context, Decimal, localcontext
from functools import lru_cache, partial

import msgspec

from stream_sds.config.actions import ActionConfig, OnMatch
from stream_sds.config.mask import Bucket, MaskEntry, Method, ShiftDate, TruncateIp
from stream_sds.document import Document, Node
from stream_sds.errors import located
from stream_sds.keyring import Keyring, require_keyring
from stream_sds.patterns import matchable
from stream_sds.processors.fields import parse_field, to_json
from stream_sds.processors.locator import Locator
from stream_sds.processors.mask.dates import Layouts, WrittenDate
from stream_sds.processors.mask.matching import NUMBER, Matcher
from stream_sds.scanner.actions import Effect, Surroundings, build_action

Rewrite = Callable[[Document, Node, bytes], bytes]
"""From a node and its text to the new text. Raises ValueError for a value it cannot handle."""

_EXACT = Context(prec=200)


class Masking(msgspec.Struct, frozen=True):
    rewrite: Rewrite
    effect: Effect = "replace"
    takes_containers: bool = False
    """Whether an object or array goes whole. Otherwise each value in it is rewritten."""
    keeps_numbers: bool = False
    hides_all: bool = True
    """False when part of the value may stay readable, so that a later scan has to see it."""
    json: bytes | None = None
    """A constant of any type, for wherever JSON can stand."""


def build_masking(
    entry: MaskEntry, name: str, matcher: Matcher, keyring: Keyring | None
) -> Masking:
    match entry.method:
        case "replace" if entry.template is None:
            with located("value"):
                json = to_json(entry.value)
            text = entry.value.encode() if isinstance(entry.value, str) else json
            return Masking(lambda *_: text, takes_containers=True, json=json)
        case "replace":
            return _action(OnMatch(template=entry.template), name, matcher, keyring)
        case "start_of_year" | "start_of_month":
            rewrite = partial(_round_date, matcher.layouts, entry.method == "start_of_year")
            return Masking(rewrite, keeps_numbers=True)
        case "truncate_ip":
            return Masking(partial(_truncate_ip, TruncateIp()))
        case Method(truncate_ip=TruncateIp() as bits):
            return Masking(partial(_truncate_ip, bits))
        case Method(bucket=Bucket() as bucket):
            return Masking(partial(_bucket, bucket), keeps_numbers=not bucket.bounds)
        case Method(shift_date=ShiftDate() as shift):
            with located("method", "shift_date"):
                return Masking(_date_shifter(shift, matcher.layouts, keyring), keeps_numbers=True)
    with located("method"):
        return _action(entry.method, name, matcher, keyring)


def _action(config: ActionConfig, name: str, matcher: Matcher, keyring: Keyring | None) -> Masking:
    pattern = matcher.pattern
    numbers, count = (pattern.group_numbers, pattern.group_count) if pattern else ({}, 0)
    action = build_action(config, name, keyring, numbers, count)

    def rewrite(document: Document, _node: Node, text: bytes) -> bytes:
        if not action.needs_surroundings:
            return action.rewrite(text, None)
        groups: tuple[bytes | None, ...] = (None,) * count
        if pattern and (found := pattern.regex.search(matchable(text))):
            groups = found.groups()
        # What a template copies from another field is still ahead of any later scan.
        around = Surroundings((text, *groups), numbers, document, document.text)
        return action.rewrite(text, around)

    redacts = config == "redact" or (isinstance(config, OnMatch) and config.redact is not None)
    takes_containers = redacts or action.effect != "replace"
    hides_all = action.hides_all and not action.needs_surroundings
    return Masking(rewrite, action.effect, takes_containers, hides_all=hides_all)


def _read_date(text: bytes, layouts: Layouts) -> WrittenDate:
    written = WrittenDate.read(text, layouts)
    if written is None:
        raise ValueError("not a date")
    return written


def _round_date(
    layouts: Layouts, to_year: bool, _document: Document, _node: Node, text: bytes
) -> bytes:
    written = _read_date(text, layouts)
    start = date(written.year, 1, 1) if to_year else written.date.replace(day=1)
    return written.rewritten(start, at_midnight=True)


def _date_shifter(config: ShiftDate, layouts: Layouts, keyring: Keyring | None) -> Rewrite:
    key = require_keyring(keyring, "`shift_date`").derive("shift-date-1")
    field = Locator(parse_field("subject", config.subject))

    @lru_cache(maxsize=1)
    def subjects(document: Document) -> dict[Node, set[bytes]]:
        """For each container, the subjects beneath it. A lone one is noted at the root only."""
        found = [node for node in field.find(document) if node.kind != "null"]
        if len(found) == 1 and found[0] != (root := document.root):
            return {root: {document.text(found[0])}}
        beneath: dict[Node, set[bytes]] = {}
        for subject in found:
            above: Node | None = subject
            while above := above and document.parent(above):
                beneath.setdefault(above, set()).add(document.text(subject))
        return beneath

    def shift(document: Document, node: Node, text: bytes) -> bytes:
        written, beneath = _read_date(text, layouts), subjects(document)
        # The root is always among them, so if there is one, every way up ends there.
        nearest = next(iter(beneath)) if len(beneath) == 1 else document.parent(node)
        while nearest is not None and nearest not in beneath:
            nearest = document.parent(nearest)
        if nearest is None or len(beneath[nearest]) != 1:
            raise ValueError("no subject, or several")
        (subject,) = beneath[nearest]
        draw = int.from_bytes(hmac.digest(key, subject, "sha256")) % (2 * config.max_days)
        days = draw - config.max_days + (draw >= config.max_days)  # never zero
        return written.rewritten(written.date + timedelta(days), at_midnight=False)

    return shift


def _bucket(config: Bucket, _document: Document, _node: Node, text: bytes) -> bytes:
    if not NUMBER.fullmatch(text):
        raise ValueError("not a number")
    number = Decimal(text.decode())
    if config.size is None:
        bounds = config.bounds
        above = bisect_right(bounds, number, key=lambda bound: Decimal(str(bound)))
        if 0 < above < len(bounds):
            return f"{bounds[above - 1]}-{bounds[above]}".encode()
        return (f"{bounds[-1]}+" if above else f"<{bounds[0]}").encode()
    with localcontext(_EXACT):
        size = Decimal(str(config.size)).normalize()
        whole, rest = divmod(number, size)
        return format((whole - (rest < 0)) * size + 0, "f").encode()


def _truncate_ip(config: TruncateIp, _document: Document, _node: Node, text: bytes) -> bytes:
    address = ipaddress.ip_address(text.decode().strip())
    if isinstance(address, ipaddress.IPv6Address) and address.ipv4_mapped:
        return b"::ffff:" + _truncate_ip(
            config, _document, _node, str(address.ipv4_mapped).encode()
        )
    kept_bits = config.ipv4_bits if address.version == 4 else config.ipv6_bits
    lost_bits = address.max_prefixlen - kept_bits
    return str(type(address)(int(address) >> lost_bits << lost_bits)).encode()
