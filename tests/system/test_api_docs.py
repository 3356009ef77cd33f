import json

import pytest
from playwright.sync_api import expect

from rummy_referee.contract import openapi

PATHS = openapi.document()["paths"]


def try_out(page, url, path):
    block = page.locator(".opblock", has=page.locator(f"[data-path='{path}']"))
    block.locator(".opblock-summary-control").click()
    block.get_by_role("button", name="Try it out").click()
    body = PATHS[path].get("post", {}).get("requestBody")
    examples = body["content"]["application/json"]["examples"] if body else {None: None}
    for name, example in examples.items():
        if name:
            block.locator(".opblock-section-request-body .examples-select-element").select_option(
                name
            )
            shown = block.locator("textarea")
            expect(shown).to_have_value(json.dumps(example["value"], indent=2, ensure_ascii=False))
        with page.expect_response(url + path) as answered:
            block.get_by_role("button", name="Execute").click()
        assert answered.value.status == 200, (path, name)
        expect(block.locator(".live-responses-table .response .response-col_status")).to_have_text(
            "200"
        )
    block.locator(".opblock-summary-control").click()


@pytest.mark.parametrize("under_a_prefix", [False, True])
def test_try_it_out_succeeds_with_every_example(page, server, prefixed, under_a_prefix):
    url = prefixed if under_a_prefix else server.url
    page.goto(f"{url}/docs")
    for path in ["/v1/penalties", "/healthz"] if under_a_prefix else PATHS:
        try_out(page, url, path)
