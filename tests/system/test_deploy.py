"""deploy/, with real nginx and Prometheus. Only addresses, paths and intervals are changed."""

import json
import math
import os
import signal
import subprocess
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import urlencode

import pytest
import yaml

from tests.support.samples import ROOT, WORKED
from tests.support.server import Client, free_port, running, serving, wait_for
from tests.system.tools import nginx, run, tool

DEPLOY = ROOT / "deploy"
KEY = {"Authorization": "Bearer key"}
VALIDATE = "/v1/declarations/validate"
HAND = {"wild_joker": WORKED[0][0], "groups": WORKED[0][1]}


@pytest.fixture
def replicas(tmp_path):
    with ExitStack() as stack:
        env = {"RUMMY_REFEREE_API_KEYS": "key"}
        yield [stack.enter_context(serving(tmp_path / name, env=env)) for name in "12"]


def on_loopback(name, replicas):
    text = (DEPLOY / name).read_text()
    for number, replica in enumerate(replicas, start=1):
        text = text.replace(f"referee-{number}:8000", f"127.0.0.1:{replica.port}")
    return text


@pytest.fixture
def proxy(tmp_path, replicas):
    port = free_port()
    site = on_loopback("nginx.conf", replicas).replace("listen 8080", f"listen 127.0.0.1:{port}")
    with nginx(tmp_path, site, port) as client:
        yield client


def kill(replica):
    for pid in (replica.process.pid, *replica.worker_pids()):
        os.kill(pid, signal.SIGKILL)


def test_no_request_is_lost_when_a_replica_is_killed_under_load(proxy, replicas):
    answered = threading.Semaphore(0)

    def ask(_):
        reply = proxy.post(VALIDATE, HAND, KEY)
        answered.release()
        return reply.status, reply.json.get("deadwood")

    with ThreadPoolExecutor(16) as callers:
        replies = callers.map(ask, range(3000))
        assert all(answered.acquire(timeout=30) for _ in range(1000))
        kill(replicas[0])
        assert Counter(replies) == {(200, 67): 3000}
    assert (
        f"127.0.0.1:{replicas[0].port}"
        in (replicas[0].log_file.parents[1] / "nginx.log").read_text()
    )


def test_a_hung_replica_is_passed_over_and_is_used_again_once_it_wakes(proxy, replicas):
    (hung,) = replicas[0].worker_pids()
    os.kill(hung, signal.SIGSTOP)
    try:
        assert [proxy.post(VALIDATE, HAND, KEY).status for _ in range(2)] == [200, 200]
    finally:
        os.kill(hung, signal.SIGCONT)
    kill(replicas[1])
    assert proxy.post(VALIDATE, HAND, KEY).status == 200


def test_the_proxys_own_errors_are_problem_documents(proxy, replicas):
    assert proxy.get("/metrics", KEY).json["code"] == "not_found"
    assert proxy.post(VALIDATE, b" " * (2 * 1024 * 1024 + 1), KEY).json["code"] == "too_large"
    assert proxy.get("/" + "x" * 9000).json["status"] == 414
    assert proxy.get("/", {"X": "x" * 9000}).json["code"] == "too_large"
    assert proxy.get("/%").json["code"] == "malformed_http"
    assert proxy.request("TRACE", "/").json["code"] == "malformed_http"
    assert proxy.get("/problem/503").json["code"] == "not_found"
    for replica in replicas:
        kill(replica)
    reply = proxy.post(VALIDATE, HAND, {"X-Request-Id": "mine"})
    assert (reply.status, reply.json["code"], reply.headers["X-Request-Id"]) == (
        503,
        "unavailable",
        "mine",
    )


def test_prometheus_scrapes_both_and_answers_every_query_of_the_dashboard(
    tmp_path, replicas, proxy
):
    (tmp_path / "key").write_text("key")
    config = on_loopback("prometheus/prometheus.yml", replicas).replace("15s", "500ms")
    config = config.replace("/run/secrets/metrics_key", str(tmp_path / "key"))
    (tmp_path / "config.yml").write_text(
        config.replace("alerts.yml", str(DEPLOY / "prometheus/alerts.yml"))
    )
    run("promtool", "check", "config", tmp_path / "config.yml")
    prometheus = Client(f"http://127.0.0.1:{free_port()}")
    command = [tool("prometheus"), "--config.file=config.yml", "--storage.tsdb.path=data"]
    command.append(f"--web.listen-address=127.0.0.1:{prometheus.port}")

    def values(query):
        proxy.post(VALIDATE, HAND, KEY)
        query = query.replace("$__rate_interval", "1m").replace("$__range", "6h")
        result = prometheus.get(f"/api/v1/query?{urlencode({'query': query})}").json["data"][
            "result"
        ]
        return [v for v in (float(series["value"][1]) for series in result) if not math.isnan(v)]

    with running(command, cwd=tmp_path, stderr=subprocess.DEVNULL):
        wait_for(lambda: prometheus.is_up("/-/ready"))
        wait_for(lambda: values("sum(up)") == [2], 60)
        panels = json.loads((DEPLOY / "grafana/dashboard.json").read_bytes())["panels"]
        for query in (target["expr"] for panel in panels for target in panel["targets"]):
            assert wait_for(lambda query=query: values(query)), query


def test_promtool_checks_the_metrics_and_tests_every_alert(server):
    server.call("validate", HAND)
    run("promtool", "check", "metrics", input=server.get("/metrics").body.decode())
    run("promtool", "test", "rules", "alerts.test.yml", cwd=DEPLOY / "prometheus")
    alerts, tests = (
        yaml.safe_load((DEPLOY / "prometheus" / name).read_bytes())
        for name in ("alerts.yml", "alerts.test.yml")
    )
    assert [r["alert"] for r in alerts["groups"][0]["rules"]] == [t["name"] for t in tests["tests"]]


def test_the_manifests_fit_kubernetes_schemas():
    assert (
        run("kubernetes-validate", "--strict", DEPLOY / "kubernetes/referee.yaml").count("INFO")
        == 4
    )


def test_the_compose_file_mounts_files_that_exist():
    services = yaml.safe_load((DEPLOY / "compose.yaml").read_bytes())["services"]
    mounted = [
        v.split(":")[0] for s in services.values() for v in s.get("volumes", ()) if v[0] == "."
    ]
    assert [(DEPLOY / path).exists() for path in mounted] == [True] * 5
