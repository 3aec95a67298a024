"""The monitor's page, its JSON and its probe."""

from collections.abc import Callable
from pathlib import Path

import msgspec
from aiohttp import web

from stream_sds.monitor.ledger import Ledger
from stream_sds.monitor.report import DIMENSIONS, RANGES, report
from stream_sds.monitor.windows import now_ms
from stream_sds.web import Address, create_app, json_response

_PAGE = Path(__file__).with_name("page")


def monitor_page(
    address: Address,
    group: str,
    current: Callable[[], Ledger | None],
    problems: Callable[[], list[str]],
) -> web.Application:
    async def findings(request: web.Request) -> web.Response:
        filters = dict(request.query)
        span = filters.pop("range", "1h")
        if span not in RANGES:
            raise web.HTTPBadRequest(text=f"The range is one of {', '.join(RANGES)}.")
        if filters.keys() - DIMENSIONS:
            raise web.HTTPBadRequest(text=f"The filters are {', '.join(DIMENSIONS)}.")
        if (ledger := current()) is None:
            raise web.HTTPServiceUnavailable(
                text="The monitor is restoring its tables, or standing by for another one."
            )
        content = msgspec.structs.asdict(report(ledger, span, filters, now_ms()))
        return json_response({"group": group, "problems": problems(), **content})

    async def health(_: web.Request) -> web.Response:
        return web.Response(text="ok")

    app = create_app(address, _PAGE, open_paths=["/healthz"])
    app.router.add_get("/api/findings", findings)
    app.router.add_get("/healthz", health)
    return app
