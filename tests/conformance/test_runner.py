import json
import shlex
import socket
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from xml.etree import ElementTree

import pytest

from tests.support.calls import cli, cli_json
from tests.support.server import free_port, serving

ALWAYS_80 = """
import json, sys
for line in sys.stdin:
    assert "claimed" not in json.loads(line)
    print('{"penalty": 80, "valid": false}', flush=True)
"""


def engine(code):
    return "--command", shlex.join([sys.executable, "-c", code])


@pytest.mark.slow
def test_the_service_passes_with_its_key_and_is_not_tested_without(tmp_path, monkeypatch):
    with serving(tmp_path, env={"RUMMY_REFEREE_API_KEYS": "k"}) as server:
        keyless = cli("conformance", "--url", server.url)
        assert (keyless.exit_code, "HTTP 401" in keyless.stderr) == (2, True)
        monkeypatch.setenv("RUMMY_REFEREE_API_KEY", "k")
        assert cli("conformance", "--url", server.url + "/").exit_code == 0


def test_a_failing_hand_is_printed_readably_and_written_as_junit(tmp_path):
    flags = "--op", "validate", "--fields", "valid", "--junit", tmp_path / "out.xml"
    result = cli("conformance", *engine(ALWAYS_80), *flags)
    assert result.exit_code == 1
    assert 0 < result.stdout.count("FAIL ") < 6
    assert "valid: expected true, got false" in result.stdout
    suite = ElementTree.parse(tmp_path / "out.xml").find("testsuite")
    assert (
        "groups: QC KC AC | 5H 6H JK"
        in suite.find("testcase[@name='validate/ace-high']/failure").text
    )
    assert suite.find("testcase[@name='validate/pair']/failure") is None
    assert result.stdout.endswith(f" {suite.get('failures')} failed\n")


def test_every_op_and_field_that_is_named_is_tested(tmp_path):
    lines = [
        {"op": "penalty", "request": {"event": "left"}, "claimed": {"penalty": 40}},
        {"op": "validate", "request": {}, "claimed": {"valid": False}},
        {"op": "score", "request": {}, "claimed": {"valid": False}},
    ]
    (tmp_path / "v.jsonl").write_text("\n".join(map(json.dumps, lines)))
    run = "conformance", tmp_path / "v.jsonl", *engine(ALWAYS_80), "--op", "penalty"
    answer = cli_json(*run, "--op", "validate", "--fields", "penalty", "--fields", "valid")
    assert (answer["passed"], answer["failed"]) == (1, 1)
    untested = cli(*run, "--op", "validate", "--fields", "valid")
    assert (untested.exit_code, "for penalty" in untested.stderr) == (2, True)


def test_seeded_vectors_take_turns_among_the_ops_named():
    lines = cli("vectors", "--op", "arrange", "--op", "score", "--count", 4).stdout.splitlines()
    assert [json.loads(line)["op"] for line in lines[-4:]] == ["score", "arrange"] * 2


def test_filters_keep_one_op_under_exactly_one_preset_and_compare_only_the_fields(tmp_path):
    requests = [{"event": "left", "rules": r} for r in (None, "pool-101", {"decks": 3}, "points")]
    claims = [{"penalty": 80, "applied": "left"}] * 3 + [{"applied": "left"}]
    lines = [
        {"op": "penalty", "request": r, "claimed": c} for r, c in zip(requests, claims, strict=True)
    ]
    (tmp_path / "v.jsonl").write_text("\n".join(map(json.dumps, lines)))
    flags = "--rules", "points", "--fields", "penalty"
    answer = cli_json("conformance", tmp_path / "v.jsonl", *engine(ALWAYS_80), *flags)
    assert (answer["vectors"], answer["passed"]) == (1, 1)


@pytest.mark.parametrize(
    "code",
    [
        "pass",
        "input(); raise SystemExit(3)",
        "import time; time.sleep(60)",
        "while input(): print(flush=True)",
        "while input(): print('{}', flush=True)",
        "while line := input(): print(line, flush=True)",
    ],
)
@pytest.mark.slow
def test_an_engine_that_dies_hangs_or_says_nothing_fails(code):
    answer = cli_json("conformance", *engine(code), "--op", "score", "--timeout", 0.5)
    assert answer["failed"] == answer["vectors"] > 0


def test_a_service_that_hangs_fails():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"http://127.0.0.1:{silent.getsockname()[1]}"
        assert cli_json("conformance", "--url", url, "--timeout", 0.2)["passed"] == 0


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ([], "one of --url and --command"),
        (["--command", "no-such-engine"], "Cannot run"),
        (["--url", "file:///tmp"], "http://"),
        (["--url", "CLOSED"], "Cannot reach"),
        (["--command", "cat", "--fields", "valid,pionts"], "Did you mean 'points'"),
        (["--command", "cat", "--op", "shuffle", "--fields", "valid"], "No vector is left"),
    ],
)
def test_what_cannot_run_exits_with_2(flags, message):
    closed = f"http://127.0.0.1:{free_port()}"
    result = cli("conformance", *(flag.replace("CLOSED", closed) for flag in flags))
    assert (result.exit_code, message in result.stderr) == (2, True)


@pytest.fixture
def recorder():
    """An HTTP server on loopback that notes each request, and answers 80."""
    seen = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            seen.append((self.path, self.headers["Authorization"]))
            self.wfile.write(b'HTTP/1.0 200 OK\r\n\r\n{"penalty": 80}')

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"127.0.0.1:{server.server_port}", seen
        server.shutdown()


def test_a_urls_query_and_password_are_sent(recorder):
    address, seen = recorder
    cli("conformance", "--url", f"http://me:p%40ss@{address}/x?team=1", "--op", "penalty")
    assert set(seen) == {("/x/v1/penalties?team=1", "Basic bWU6cEBzcw==")}


@pytest.mark.parametrize("url", ["http://me:secret@127.0.0.1:{}", "ftp://me:secret@127.0.0.1:{}"])
def test_a_password_is_never_printed(url):
    result = cli("conformance", "--url", url.format(free_port()))
    assert (result.exit_code, "secret" in result.output) == (2, False)


def test_the_proxy_variables_are_followed(recorder, monkeypatch):
    address, seen = recorder
    monkeypatch.setenv("http_proxy", f"http://{address}")
    monkeypatch.setenv("no_proxy", "")
    closed = f"http://127.0.0.1:{free_port()}"
    cli("conformance", "--url", closed, "--op", "penalty")
    assert set(seen) == {(f"{closed}/v1/penalties", None)}


@pytest.mark.slow
def test_the_timeout_holds_when_a_stray_child_keeps_the_pipes(tmp_path):
    record = {"op": "penalty", "request": {"x": "y" * 200_000}, "claimed": {"penalty": 80}}
    (tmp_path / "v.jsonl").write_text(json.dumps(record))
    stray = "import os, time; os.fork() or os.setsid(); time.sleep(8); "
    stray += f"open({str(tmp_path / 'woke')!r}, 'w')"
    assert (
        cli_json("conformance", tmp_path / "v.jsonl", *engine(stray), "--timeout", 1)["failed"] == 1
    )
    assert not (tmp_path / "woke").exists()
