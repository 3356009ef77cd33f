import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.server import free_port
from tests.system.tools import nginx, tool

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=tool(os.environ.get("CHROMIUM", "chromium"))
        )


@pytest.fixture
def page(browser):
    """Fails the test on a console error or an outside request, unless the test clears `errors`."""
    context = browser.new_context(viewport={"width": 1280, "height": 900}, has_touch=True)
    page = context.new_page()
    page.errors, asked = [], []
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
