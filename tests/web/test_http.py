import json
import re
import subprocess
import sys

import pytest

from rummy_referee.web import create_app
from tests.support.samples import WINNING

VALIDATE, PENALTIES = "/v1/declarations/validate", "/v1/penalties"
LEFT = b'{"event": "left"}'
MIB = 1024 * 1024


def problem(reply):
    assert reply.headers["Content-Type"] == "application/problem+json"
    assert reply.headers["X-Request-Id"]
    assert reply.json["status"] == reply.status
    assert len(reply.body) < 5000
    return reply.status, reply.json["code"]


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"\xff\xfe{}",
        b'{"event": "left", "event": "left"}',
        b'{"event": NaN}',
        b'{"event": "\\ud800"}',
        b'{"\\udc00": 1}',
        b'{"event": 1e99999999999999999999999}',
        b"[" * 33 + b"]" * 33,
        b"[" * 100_000,
    ],
    ids=lambda body: str(body[:30]),
)
def test_malformed_json(server, body):
    assert problem(server.post(PENALTIES, body)) == (400, "malformed_json")


@pytest.mark.parametrize(
    "body", [b"[" * 32 + b"]" * 32, b"null", b"9" * 10_000, b'{"event": "\\ud83c\\udccf"}']
)
def test_json_that_is_no_request(server, body):
    assert problem(server.post(PENALTIES, body)) == (422, "invalid_request")


@pytest.mark.parametrize("content_type", ["text/plain", "application/x-www-form-urlencoded"])
def test_a_body_is_json_whatever_its_type_or_byte_order_mark(server, content_type):
    reply = server.post(PENALTIES, b"\xef\xbb\xbf" + LEFT, {"Content-Type": content_type})
    assert reply.json["penalty"] == 80


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(("size", "status"), [(2 * MIB, 200), (2 * MIB + 1, 413), (9 * MIB, 413)])
def test_the_body_limit_is_exact(server, chunked, size, status):
    body = LEFT.ljust(size)
    assert server.request("POST", PENALTIES, iter([body]) if chunked else body).status == status


def test_too_many_items_are_refused_before_parsing(server):
    assert problem(server.post(PENALTIES, b"," * 150_001)) == (413, "too_large")
    assert problem(server.post(PENALTIES, b"," * 150_000)) == (400, "malformed_json")


@pytest.mark.parametrize(
    "groups",
    [[["ZZ"] * 8000], [["AS"]] * 31, [["AS"] * 16] * 2, "AS " * 31, "AS|" * 500_000],
    ids=lambda groups: str(groups)[:20],
)
def test_a_hand_over_its_limits_gets_one_short_error(server, groups):
    reply = server.post(VALIDATE, {"wild_joker": None, "groups": groups})
    assert (problem(reply), len(reply.json["errors"])) == ((422, "invalid_request"), 1)


def test_every_fault_is_given_up_to_twenty(server):
    reply = server.post(VALIDATE, {"groups": [["ZZ"] * 15] * 2, "rule": "points"})
    pointers = [error["pointer"] for error in reply.json["errors"]]
    assert (pointers[:3], len(pointers)) == (["/rule", "/wild_joker", "/groups/0/0"], 20)


def test_a_json_number_is_read_as_written(server):
    body = b"""{"players": ["a", "b"], "deal": {"winner": "a", "points": {"b": 1}}, "decimals": 8,
        "point_value": 123456789012.12345678, "multiplier": 1}"""
    assert server.post("/v1/games/points", body).json["prize"] == "123456789012.12345678"


def test_unknown_routes_and_methods(server):
    assert problem(server.get("/v1//rules")) == (404, "not_found")
    assert problem(server.get("/static/..%2Fapp.py")) == (404, "not_found")
    assert problem(reply := server.get(VALIDATE)) == (405, "method_not_allowed")
    assert reply.headers["Allow"] == "POST"


def test_the_docs_open_with_a_closing_slash_too(server):
    reply = server.get("/docs/")
    assert (reply.status, reply.headers["Location"]) == (308, "../docs")


def test_a_usable_request_id_is_echoed_and_any_other_replaced(server):
    def answered(offered):
        return server.get("/healthz", {"X-Request-Id": offered}).headers["X-Request-Id"]

    assert answered("deal 17/" + "x" * 120) == "deal 17/" + "x" * 120
    for offered in ("x" * 129, "", "caf\xe9", "a\tb"):
        assert re.fullmatch("[0-9a-f]{32}", answered(offered))


def test_the_rules_route(server):
    rules = server.get("/v1/rules").json
    assert rules["presets"]["pool-201"]["rejoin_limit"] == 174
    decks = {"name": "decks", "type": "integer", "minimum": 1, "maximum": 3, "choices": None}
    assert decks.items() <= rules["options"][0].items()


def test_one_bad_record_never_fails_a_batch(server):
    hand = {"wild_joker": "Q", "groups": WINNING}
    records = [
        {"id": "a", "op": "validate", "request": hand, "claimed": {"valid": False}},
        {"id": "b", "op": "valdate", "request": hand},
        7,
        {
            "op": "score",
            "request": {**hand, "groups": "AS"},
            "claimed": {"code": "impossible_hand"},
        },
        {"op": "penalty", "request": {"event": "left"}},
    ]
    results = server.post("/v1/batch", {"records": records}).json["results"]
    assert [(r["id"], r["status"], r.get("agrees")) for r in results] == [
        ("a", 200, False),
        ("b", 422, None),
        (None, 422, None),
        (None, 422, True),
        (None, 200, None),
    ]
    assert results[0]["differences"] == [{"pointer": "/valid", "claimed": False, "actual": True}]
    assert results[4]["response"]["penalty"] == 80


def test_a_batch_has_at_most_1000_records(server):
    assert problem(server.post("/v1/batch", {"records": [{}] * 1001})) == (422, "invalid_request")


def test_create_app_takes_its_settings_from_the_environment(monkeypatch, tmp_path):
    (tmp_path / "rules.toml").write_text("[club]\nmax_points = 50")
    monkeypatch.setenv("RUMMY_REFEREE_RULES_FILE", str(tmp_path / "rules.toml"))
    monkeypatch.setenv("RUMMY_REFEREE_API_KEYS", "k")
    client, body = create_app().test_client(), json.dumps({"event": "left", "rules": "club"})
    assert client.post(PENALTIES, data=body).status_code == 401
    key = {"Authorization": "Bearer k"}
    assert client.post(PENALTIES, data=body, headers=key).json["penalty"] == 50
    assert 'penalties_total{applied="left"} 1.0' in client.get("/metrics", headers=key).text


@pytest.mark.slow
def test_schemathesis_finds_nothing(server, tmp_path):
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.yaml"]
    command += ["--url", server.url, "--seed", "1", "--max-examples", "15", "--no-shrink"]
    command += ["--phases", "examples,fuzzing", "--suppress-health-check", "all"]
    # A schema cannot say which texts are cards, and a batch answers 200 to a bad record.
    command += ["--exclude-checks", "positive_data_acceptance,negative_data_rejection"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
