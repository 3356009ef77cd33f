"""The server under misbehaving callers and signals, on real sockets."""

import http.client
import json
import select
import socket
import subprocess
import time
from contextlib import ExitStack

import pytest

from rummy_referee.contract.openapi.examples import examples
from tests.support.server import COMMAND, Reply, serving, wait_for

HEAD = b"POST /v1/penalties HTTP/1.1\r\nHost: x\r\n"
BODY = b'{"event": "left"}'
SIZED = HEAD + b"Content-Length: %d\r\n\r\n" % len(BODY)
CHUNKED = HEAD + b"Transfer-Encoding: chunked\r\n\r\n"


def reply_on(connection):
    with http.client.HTTPResponse(connection) as response:
        response.begin()
        return Reply(response.status, response.headers, response.read())


def is_silent(connection):
    return not select.select([connection], [], [], 0)[0]


@pytest.mark.slow
def test_stalled_connections_hold_up_nobody_and_are_closed(tmp_path):
    with serving(tmp_path) as server, ExitStack() as stack:
        deaf = stack.enter_context(server.connect())
        deaf.sendall(b"GET /static/swagger-ui-bundle.js HTTP/1.1\r\nHost: x\r\n\r\n" * 40)
        wait_for(lambda: server.metric("requests_total", route="/static/<name>"))
        time.sleep(1)  # For its buffers to fill, so that its time is up before the others'.
        stalled = {
            sent: [stack.enter_context(server.connect()) for _ in range(200)]
            for sent in (b"", HEAD, SIZED + BODY[:5])
        }
        for sent, connections in stalled.items():
            for connection in connections:
                connection.sendall(sent)
        assert server.call("penalty", {"event": "left"})["penalty"] == 80
        assert all(map(is_silent, stalled[SIZED + BODY[:5]]))

        for connection in stalled[SIZED + BODY[:5]]:
            assert reply_on(connection).json["code"] == "request_timeout"
        for connections in stalled.values():
            assert {connection.recv(1) for connection in connections} == {b""}
        assert b"".join(iter(lambda: deaf.recv(1 << 20), b"")).count(b"HTTP/1.1 200") < 40


def test_a_long_batch_lets_other_requests_through(server):
    record = {"op": "arrange", "request": examples()["arrange"]["fourteen_cards"]}
    body = json.dumps({"records": [record] * 1000}).encode()
    with server.connect() as batch:
        batch.sendall(b"POST /v1/batch HTTP/1.1\r\nHost: x\r\n")
        batch.sendall(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        # Reading the body lets only a few through; judging it must let many.
        assert all(server.is_up() for _ in range(30))
        assert is_silent(batch)
        assert len(reply_on(batch).json["results"]) == 1000


@pytest.mark.slow
def test_a_busy_connection_starves_no_other(tmp_path):
    with serving(tmp_path) as server, server.connect() as busy:
        busy.sendall((SIZED + BODY) * 300)
        assert wait_for(lambda: server.metric("penalties_total")) < 300


@pytest.mark.parametrize(
    ("sent", "code"),
    [
        (b"NOT HTTP\r\n\r\n", "malformed_http"),
        (HEAD + b"no colon\r\n\r\n", "malformed_http"),
        (HEAD + b"Content-Length: -1\r\n\r\n", "malformed_http"),
        (HEAD + b"Transfer-Encoding: rot13\r\n\r\n", "malformed_http"),
        (CHUNKED + b"zz\r\n", "malformed_http"),
        (CHUNKED + b"5\r\n{", "malformed_http"),
        (SIZED + BODY[:5], "malformed_http"),
        (HEAD + b"Content-Length: 99999999999\r\n\r\n", "too_large"),
        (b"GET /" + b"x" * 9000 + b" HTTP/1.1\r\n\r\n", "too_large"),
        (HEAD + b"X: " + b"x" * 9000 + b"\r\n\r\n", "too_large"),
        (b"GET /nope HTTP/1.1\r\nHost: \xff[\r\nSCRIPT_NAME: /x\r\n\r\n", "not_found"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_malformed_http_gets_a_problem_document(server, sent, code):
    with server.connect() as connection:
        connection.sendall(sent)
        connection.shutdown(socket.SHUT_WR)
        reply = reply_on(connection)
    assert reply.headers["Content-Type"] == "application/problem+json"
    assert (reply.json["code"], bool(reply.headers["X-Request-Id"])) == (code, True)


@pytest.mark.slow
def test_sigterm_finishes_requests_in_flight_and_leaves_no_files(tmp_path):
    with serving(tmp_path, env={"HOME": str(tmp_path / "tmp")}) as server, server.connect() as slow:
        slow.sendall(SIZED.replace(b"Host", b"Expect: 100-continue\r\nHost"))
        assert slow.recv(100).startswith(b"HTTP/1.1 100")
        server.process.terminate()
        with pytest.raises(subprocess.TimeoutExpired):
            server.process.wait(1.5)
        slow.sendall(BODY)
        assert reply_on(slow).json["penalty"] == 80
        slow.close()
        assert server.process.wait(30) == 0
    assert {line["level"] for line in server.log()} == {"info"}  # And every line is JSON.
    assert list((tmp_path / "tmp").iterdir()) == []


@pytest.mark.parametrize(
    ("flags", "env", "message"),
    [
        (["--port", "BUSY"], {}, "Address already in use"),
        ([], {"RUMMY_REFEREE_PORT": "eighty"}, "RUMMY_REFEREE_PORT"),
        (["--workers", "0"], {}, "--workers"),
        (["--rules-file", "missing.toml"], {}, "missing.toml"),
        (["--decision-log", "no/such/folder"], {}, "decision log"),
        ([], {"RUMMY_REFEREE_API_KEYS": " , "}, "holds no key"),
    ],
)
@pytest.mark.slow
def test_a_bad_setting_stops_the_start_with_one_line(server, tmp_path, flags, env, message):
    flags = [flag.replace("BUSY", str(server.port)) for flag in flags]
    result = subprocess.run(
        [*COMMAND, "serve", *flags],
        env={"RUMMY_REFEREE_PORT": "0", "TMPDIR": str(tmp_path), **env},
        capture_output=True,
        text=True,
        timeout=30,
    )
    assert (result.returncode, result.stderr.count("\n")) == (2, 1), result.stderr
    assert message in result.stderr
    assert list(tmp_path.iterdir()) == []
