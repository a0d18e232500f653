import os
import shutil
import threading

import pytest
import uvicorn
from playwright.sync_api import expect, sync_playwright

from quizmind.web.listening import listen, server_settings

CHROMIUM = (
    shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
)
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
]


@pytest.fixture
def serving():
    """serving(app) starts a real server on loopback, and gives its address."""
    started = []

    def start(app):
        listening, server = (
            listen("127.0.0.1", 0),
            uvicorn.Server(server_settings(app)),
        )
        address = f"http://127.0.0.1:{listening.getsockname()[1]}"
        started.append(
            (server, threading.Thread(target=server.run, args=[[listening]], daemon=True))
        )
        started[-1][1].start()
        return address

    yield start
    for server, thread in started:
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium isn't installed")
    expect.set_options(timeout=40_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def page(browser, address):
    page, faults = browser.new_page(viewport={"width": 960, "height": 720}), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: faults.append(dialog.message))
    page.on(
        "request", lambda request: request.url.startswith(address) or faults.append(request.url)
    )
    page.goto(address)
    yield page
    page.close()
    assert faults == []


@pytest.fixture
def look(page):
    """look(name) checks that nothing sticks out at a phone's width, and may take pictures."""

    def check(name):
        for scheme, width in (("dark", 360), ("light", 960)):
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size({"width": width, "height": 720})
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            if folder := os.environ.get("QUIZMIND_SCREENSHOTS"):
                page.screenshot(path=f"{folder}/{name}-{scheme}.png", full_page=True)

    return check
