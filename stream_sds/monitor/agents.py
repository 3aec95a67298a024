"""Scrubbing inside a Faust agent of your own."""

from collections.abc import AsyncIterator, Awaitable, Callable
from typing import TYPE_CHECKING, Any

import structlog

from stream_sds.api import Scanner

if TYPE_CHECKING:
    from faust import EventT, StreamT

_log = structlog.get_logger()


async def scrub(
    stream: "StreamT[Any]",
    scanner: Scanner,
    on_error: "Callable[[EventT[Any], str], Awaitable[object]] | None" = None,
) -> AsyncIterator[bytes]:
    """The stream's values as bytes, scrubbed, less tombstones and those that the policy drops.

    A record that cannot be handled is withheld. Its position is logged, and `on_error` gets the
    event and the reason.
    """
    async for event in stream.events():
        message = event.message
        if message.value is None:
            continue
        result = scanner.scan(message.value, findings=False)
        if result.value is not None:
            yield result.value
        elif result.error is not None:
            position = f"{message.topic}/{message.partition}/{message.offset}"
            _log.warning("record withheld", position=position, reason=result.error)
            if on_error is not None:
                await on_error(event, result.error)
