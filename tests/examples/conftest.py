import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from .proxy import Proxy
from .serving import Server

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def server(shared_server):
    """A server at which nobody runs out of time. No test may make it log a complaint."""
    with shared_server.closing:
        yield shared_server
    assert shared_server.log.read_text() == ""


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if chromium is None:
        give_up = pytest.fail if os.environ.get("BLUFFCORE_REQUIRE_BROWSER") else pytest.skip
        give_up("There is no chromium on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def visit(browser):
    """Open an address as a new person. No page may throw, or ask another host for anything."""
    faults, contexts = [], []

    def visit(url, size=(1280, 800), *, guest=None):
        """With a guest, the page of its table, in its seat."""
        viewport = dict(zip(("width", "height"), size, strict=True))
        origin = "/".join(url.split("/")[:3])
        kept = [{"name": f"bluff token {guest.table}", "value": guest.token}] if guest else []
        context = browser.new_context(
            viewport=viewport,
            reduced_motion="reduce",
            storage_state={"origins": [{"origin": origin, "localStorage": kept}]},
        )
        contexts.append(context)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda sent: sent.url.startswith(f"{origin}/") or faults.append(sent))
        page = context.new_page()
        page.goto(f"{url}t/{guest.table}" if guest else url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def proxy(server):
    proxy = Proxy(server.port)
    yield proxy
    proxy.close()
