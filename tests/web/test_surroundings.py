"""The server when its disk, its log readers or its proxies let it down."""

import json
import os
import shutil
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest

from rummy_referee.web import create_app, pacing
from tests.support.calls import cli_json
from tests.support.server import COMMAND, ENVIRONMENT, Client, free_port, running, serving, wait_for

LEFT = {"event": "left"}


def outlives_a_worker(server):
    assert server.call("penalty", LEFT)["penalty"] == 80
    os.kill(server.worker_pids()[0], signal.SIGKILL)
    wait_for(lambda: server.worker_pids()[1:])
    assert server.call("penalty", LEFT)["penalty"] == 80
    assert server.metric("penalties_total", applied="left") == 2


@pytest.mark.slow
def test_verdicts_and_counts_go_on_without_the_temporary_folder(tmp_path):
    with serving(tmp_path, "--decision-log", "log.jsonl") as server:
        shutil.rmtree(tmp_path / "tmp")
        outlives_a_worker(server)
        assert len((tmp_path / "log.jsonl").read_bytes().splitlines()) == 2


@pytest.mark.slow
def test_they_go_on_when_it_is_full(tmp_path):
    (disk := tmp_path / "tmp").mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=256k", "tmpfs", disk]).returncode:
        pytest.skip("needs the right to mount a tmpfs")
    try:
        with serving(tmp_path) as server:
            with pytest.raises(OSError, match="No space"):
                (disk / "filler").write_bytes(b"x" * 300_000)
            outlives_a_worker(server)
    finally:
        subprocess.run(["umount", "-l", disk], check=True)


@pytest.mark.slow
def test_an_unread_standard_error_stops_no_answer():
    client = Client(f"http://127.0.0.1:{free_port()}")
    command = [*COMMAND, "serve", "--workers", "1", "--port", str(client.port)]
    with running(command, stderr=subprocess.PIPE, env=ENVIRONMENT):
        wait_for(client.is_up)
        assert {client.get("/nope").status for _ in range(600)} == {404}


@pytest.mark.slow
def test_a_fifo_may_get_its_reader_late(tmp_path):
    os.mkfifo(tmp_path / "fifo")
    with serving(tmp_path, "--decision-log", "fifo") as server:
        server.call("penalty", LEFT)
        assert server.metric("decision_log_errors_total") == 1
        with os.fdopen(os.open(tmp_path / "fifo", os.O_RDONLY | os.O_NONBLOCK)) as reader:
            server.call("penalty", LEFT)
            assert json.loads(reader.readline())["claimed"]["penalty"] == 80


@pytest.mark.slow
def test_claims_are_counted_and_a_differing_one_is_kept(tmp_path):
    no_drops = {"event": "first_drop", "rules": "classic"}
    claims = [
        (LEFT, {"penalty": 80}),
        (LEFT, {"penalty": 40}),
        (no_drops, {"penalty": 20}),
        (LEFT, None),
    ]
    records = [{"op": "penalty", "request": asked, "claimed": claim} for asked, claim in claims]
    with serving(tmp_path, "--decision-log", "log.jsonl") as server:
        server.post("/v1/batch", {"records": records})
        assert server.metric("claims_total", op="penalty", agrees="true") == 1
        assert server.metric("claims_total", op="penalty", agrees="false") == 2
        logged = list(map(json.loads, (tmp_path / "log.jsonl").read_bytes().splitlines()))
        again = server.post("/v1/batch", {"records": logged}).json["results"]
    assert [each.get("disputed") for each in logged] == [
        None,
        {"penalty": 40},
        {"penalty": 20},
        None,
    ]
    assert [result["agrees"] for result in again] == [True] * 4
    assert cli_json("audit", tmp_path / "log.jsonl")["disagreed"] == 0


def test_large_requests_take_turns_and_too_many_are_told_to_come_back():
    app, large = create_app(), json.dumps(LEFT).ljust(pacing.LARGE_BYTES + 1)
    line = app.view_functions["penalty"].func.__self__._large

    def post(body):
        return app.test_client().post("/v1/penalties", data=body)

    with ThreadPoolExecutor(pacing.MOST_WAITING + 1) as callers:
        with ExitStack() as at_work:
            for _ in range(pacing.MOST_AT_ONCE):
                at_work.enter_context(line.place())
            sent = [callers.submit(post, large) for _ in range(pacing.MOST_WAITING + 1)]
            (refused,) = wait_for(lambda: [each.result() for each in sent if each.done()])
            assert post(json.dumps(LEFT)).status_code == 200
        assert sum(each.result().status_code == 200 for each in sent) == pacing.MOST_WAITING
    assert (refused.status_code, refused.json["code"]) == (503, "busy")
    assert refused.headers["Retry-After"] == "1"


def test_proxies_may_disagree_about_the_scheme(server):
    headers = {"X-Forwarded-Proto": "https", "X-Forwarded-Protocol": "https"}
    assert server.get("/healthz", headers).status == 200


@pytest.mark.skipif(not Path("/proc/net/if_inet6").exists(), reason="needs IPv6")
def test_every_address_means_ipv4_too():
    from rummy_referee.web.server import listen

    with listen("::", 0) as listener:
        assert not listener.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY)


def test_a_bad_range_is_416(server):
    reply = server.get("/static/cards.css", {"Range": "bytes=999999-"})
    assert (reply.status, reply.json["status"]) == (416, 416)
    assert reply.headers["Content-Range"].startswith("bytes */")


@pytest.mark.parametrize("method", [b"GET", b"HEAD"])
def test_a_long_uri_is_414_with_a_date_and_no_body_on_head(server, method):
    with server.connect() as connection:
        connection.sendall(method + b" /" + b"x" * 9000 + b" HTTP/1.1\r\n\r\n")
        head, _, body = b"".join(iter(lambda: connection.recv(4096), b"")).partition(b"\r\n\r\n")
    assert (head.split()[1], b"\r\nDate: " in head, bool(body)) == (b"414", True, method == b"GET")
