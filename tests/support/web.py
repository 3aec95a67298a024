"""Serves an aiohttp application from a thread, so that plain tests can talk to it."""

import asyncio
import threading
from contextlib import contextmanager

from stream_sds.web import serving


@contextmanager
def served(app, address):
    """Gives the URL, which ends in a slash."""
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    server = serving(app, address)
    try:
        yield asyncio.run_coroutine_threadsafe(server.__aenter__(), loop).result()
    finally:
        asyncio.run_coroutine_threadsafe(server.__aexit__(None, None, None), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
