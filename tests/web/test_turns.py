import json
import select
import signal
import socket

import pytest

from tests.support.samples import SLOW_ADVICE
from tests.support.server import serving, wait_for

LEFT = {"op": "penalty", "request": {"event": "left"}}


def sent(server, records):
    body = json.dumps({"records": records}).encode()
    head = b"POST /v1/batch HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n" % len(body)
    (connection := server.connect()).sendall(head + body)
    return connection


@pytest.mark.slow
def test_a_long_batch_lets_another_through_and_stops_when_its_caller_goes(tmp_path):
    with serving(tmp_path) as server:
        with sent(server, [SLOW_ADVICE] * 1000) as slow:
            second = server.post("/v1/batch", {"records": [LEFT | {"id": "x" * 99}] * 500})
            assert len(second.json["results"]) == 500
            assert select.select([slow], [], [], 0)[0] == []
        wait_for(lambda: server.metric("refusals_total", code="request_timeout"))
        assert server.metric("decisions_total", op="advise") == 0


def test_a_caller_that_only_stops_sending_gets_its_whole_answer(server):
    with sent(server, [LEFT] * 1000) as connection, connection.makefile("rb") as answer:
        connection.shutdown(socket.SHUT_WR)
        head, _, body = answer.read().partition(b"\r\n\r\n")
    assert (head[:12], len(json.loads(body)["results"])) == (b"HTTP/1.1 200", 1000)


@pytest.mark.slow
def test_after_a_reload_every_line_is_still_json_and_comes_once(tmp_path):
    with serving(tmp_path) as server:
        for count in (2, 3):
            server.process.send_signal(signal.SIGHUP)
            wait_for(lambda count=count: len(server.worker_pids()) == count)
        wait_for(server.is_up)
        server.get("/nowhere", {"X-Request-Id": "once"})
        assert [line.get("request_id") for line in server.log()].count("once") == 1
