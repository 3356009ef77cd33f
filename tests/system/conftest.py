import os
from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.server import free_port
from tests.system.tools import nginx, tool

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session", params=["chromium", "firefox"])
def browser(playwright, request):
    if request.param == "chromium":
        how = {"executable_path": tool(os.environ.get("CHROMIUM", "chromium"))}
    else:  # Debian's own, over WebDriver BiDi.
        how = {"executable_path": tool("firefox-esr"), "channel": "moz-firefox"}
    with closing(getattr(playwright, request.param).launch(**how)) as browser:
        yield browser


@pytest.fixture
def page(browser):
    """Fails the test on a console error or an outside request, unless the test clears `errors`."""
    as_it_is = dict.fromkeys(
        ("color_scheme", "reduced_motion", "forced_colors", "contrast"), "null"
    )
    context = browser.new_context(
        viewport={"width": 1280, "height": 900}, has_touch=True, **as_it_is
    )
    page = context.new_page()
    page.errors, asked = [], []
    page.is_chromium = browser.browser_type.name == "chromium"
    page.on("console", lambda line: line.type == "error" and page.errors.append(line.text))
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.on("request", lambda request: asked.append(request.url))
    yield page
    context.close()
    assert page.errors == []
    assert [
        url for url in asked if not url.startswith(("http://127.0.0.1:", "data:", "file:"))
    ] == []


@pytest.fixture(scope="session")
def prefixed(server, tmp_path_factory):
    """The service's address behind a proxy that serves it under /rummy/ and nowhere else."""
    port = free_port()
    site = f"""server {{ listen 127.0.0.1:{port}; location / {{ return 404; }}
        location /rummy/ {{ proxy_pass {server.url}/; }} }}"""
    with nginx(tmp_path_factory.mktemp("nginx"), site, port, "/rummy/healthz") as proxy:
        yield f"{proxy.url}/rummy"


@pytest.fixture
def url(page, server, prefixed):
    """Where the pages are. Firefox finds them behind the proxy."""
    return server.url if page.is_chromium else prefixed
