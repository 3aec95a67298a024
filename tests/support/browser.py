"""Headless Chromium, for pages that the tests themselves serve on loopback."""

import os
import shutil
from contextlib import contextmanager

import pytest

PROGRAMS = ("chromium", "chromium-browser", "google-chrome")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@contextmanager
def running_chromium():
    from playwright.sync_api import expect, sync_playwright

    found = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, PROGRAMS)), None)
    if found is None:
        pytest.fail(
            "The page tests need Chromium. Install it (Debian: sudo apt-get install chromium), "
            "or set CHROMIUM to the path of Chromium or Chrome.",
            pytrace=False,
        )
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=OFFLINE)


# Not for the session: while Playwright runs, `asyncio.run` fails in this thread.
@pytest.fixture(scope="module")
def browser():
    with running_chromium() as chromium:
        yield chromium


@pytest.fixture
def page(browser):
    """A fresh page. A script error or a breach of the content policy fails the test."""
    faults = []

    def note_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    with browser.new_context(viewport={"width": 1360, "height": 860}) as context:
        opened = context.new_page()
        opened.on("pageerror", faults.append)
        opened.on("console", note_breach)
        yield opened
    assert faults == []
