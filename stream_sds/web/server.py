"""An aiohttp application that serves one folder of plain files behind the guards."""

import logging
import os
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from pathlib import Path

import msgspec
import structlog
from aiohttp import web
from aiohttp.typedefs import Handler
from yarl import URL

from stream_sds.errors import UserError
from stream_sds.logs import describe_crash
from stream_sds.web.address import Address
from stream_sds.web.guards import loopback_names_only, same_origin_only, token_holders_only

_SHARED_FILES = Path(__file__).with_name("static")
_CONTENT_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    # Trusted types make the browser refuse any string handed to innerHTML and its like.
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def create_app(
    address: Address,
    files: Path,
    open_paths: Iterable[str] = (),
    max_request_bytes: int = 64 * 1024,
) -> web.Application:
    """Serves `files`, with index.html as `/`, and the shared ones under `/shared/`.

    `open_paths`, such as a health probe, need no token.
    """
    shared = {f"/shared/{file.name}": file for file in _SHARED_FILES.iterdir()}
    own = {f"/{file.name}".removesuffix("index.html"): file for file in files.iterdir()}
    admission = (
        loopback_names_only
        if address.token is None
        else token_holders_only(address.token, {*shared, *open_paths})
    )
    app = web.Application(
        middlewares=[_quiet_crashes, same_origin_only, admission],
        client_max_size=max_request_bytes,
    )
    app.on_response_prepare.append(_add_headers)
    for path, file in (shared | own).items():
        if file.suffix in _CONTENT_TYPES:
            app.router.add_get(path, _file_handler(file))
    return app


def json_response(content: object, status: int = 200) -> web.Response:
    body = msgspec.json.encode(content)
    return web.Response(body=body, status=status, content_type="application/json")


@asynccontextmanager
async def serving(app: web.Application, address: Address) -> AsyncIterator[str]:
    """Listens until the block ends, and gives the page's URL."""
    # aiohttp's own logs quote requests, which may hold the token or event text.
    silent = logging.Logger(__name__, logging.CRITICAL)
    runner = web.AppRunner(app, access_log=None, logger=silent, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, address.host, address.port).start()
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error
            raise UserError(
                f"Cannot listen on {address.host} port {address.port}: {cause}."
            ) from None
        host, port = runner.addresses[0][:2]
        yield str(URL.build(scheme="http", host=host, port=port, path="/"))
    finally:
        await runner.cleanup()


def _file_handler(file: Path) -> Handler:
    body, content_type = file.read_bytes(), _CONTENT_TYPES[file.suffix]

    async def handle(_: web.Request) -> web.Response:
        return web.Response(body=body, content_type=content_type, charset="utf-8")

    return handle


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


@web.middleware
async def _quiet_crashes(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except web.HTTPException:
        raise
    except Exception as error:
        structlog.get_logger().error("A request failed", **describe_crash(error))
        raise web.HTTPInternalServerError(text="The request failed: see the log.") from None
