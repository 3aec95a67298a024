"""The editor's two endpoints: what the page opens with, and the answer to an edit."""

import asyncio
import signal
from collections.abc import Callable
from pathlib import Path

import msgspec
from aiohttp import web

from stream_sds.errors import UserError
from stream_sds.preview.editor.messages import Edit
from stream_sds.preview.editor.sandbox import Sandbox
from stream_sds.web import Address, create_app, json_response, serving

MAX_EDIT_BYTES = 8 * 2**20

_TOO_LARGE = f"The configuration and the sample may have {MAX_EDIT_BYTES // 2**20} MiB together."


def create_editor(address: Address, start: Edit, sandbox: Sandbox) -> web.Application:
    if len(msgspec.json.encode(start)) > MAX_EDIT_BYTES:
        raise UserError(f"{_TOO_LARGE} Lower --limit.")

    async def open_page(_: web.Request) -> web.Response:
        return json_response(start)

    async def try_edit(request: web.Request) -> web.Response:
        try:
            edit = msgspec.json.decode(await request.read(), type=Edit)
        except web.HTTPRequestEntityTooLarge:
            return web.Response(status=413, text=_TOO_LARGE)
        except ValueError:
            return web.Response(status=400, text="The request is not an edit.")
        return web.Response(body=await sandbox.answer(edit), content_type="application/json")

    app = create_app(address, Path(__file__).with_name("page"), max_request_bytes=MAX_EDIT_BYTES)
    app.router.add_get("/api/start", open_page)
    app.router.add_post("/api/try", try_edit)
    app.on_shutdown.append(lambda _: sandbox.stop())
    return app


async def serve_until_stopped(
    app: web.Application, address: Address, announce: Callable[[str], None]
) -> None:
    stopped = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stopped.set)
    async with serving(app, address) as url:
        announce(url)
        await stopped.wait()
