"""The service over HTTP on loopback, with one worker."""

import http.client
import json
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from statistics import median

from benchmarks.common import LAST_VERSION, last_release, megabytes, report, requests, seconds
from benchmarks.costliest import batch, costliest
from tests.support.samples import ROOT, SLOW_ADVICE
from tests.support.server import serving

ROUNDS = 15
MILLION = 1_000_000


def wrk(server, bodies, duration):
    """Requests answered, their rate, and p99 in ms."""
    command = ["wrk", "-t1", "-c16", f"-d{duration}s", "-s", Path(__file__).with_name("hands.lua")]
    command += [f"{server.url}/v1/declarations/validate", "--", bodies]
    output = subprocess.check_output(command, text=True)
    count, microseconds, p99, errors = map(float, output.splitlines()[-1].split())
    assert not errors, output
    return count, count / microseconds * 1e6, p99 / 1000


def against_bare_flask(server, folder, bodies):
    bare = [sys.executable, "-m", "benchmarks.bare"]
    with serving(folder / "bare", command=bare, env={"PYTHONPATH": str(ROOT)}) as echo:
        rounds = [(wrk(server, bodies, 2), wrk(echo, bodies, 2)) for _ in range(ROUNDS)]
    ratios = sorted(ours[1] / theirs[1] for ours, theirs in rounds)
    report("bare Flask echo", median(theirs[1] for _, theirs in rounds), "/s")
    report("validate", median(ours[1] for ours, _ in rounds), "/s")
    spread = f"rounds: {ratios[0]:.2f} to {ratios[-1]:.2f}"
    report("validate against the echo", median(ratios), "×", at_least=0.8, note=spread)
    report("validate, p99 at 16 connections", median(ours[2] for ours, _ in rounds), "ms")


def against_the_last_release(server, folder, bodies):
    with serving(folder / "first", env={"PYTHONPATH": str(last_release())}) as first:
        rounds = [(wrk(first, bodies, 2), wrk(server, bodies, 2)) for _ in range(ROUNDS)]
    ratios = sorted(then[1] / now[1] for then, now in rounds)
    spread = f"rounds: {ratios[0]:.2f} to {ratios[-1]:.2f}"
    report(f"validate, time against {LAST_VERSION}", median(ratios), "×", note=spread)
    report(
        f"its p99 against {LAST_VERSION}'s", median(now[2] / then[2] for then, now in rounds), "×"
    )


def memory(server, bodies):
    (worker,) = server.worker_pids()
    before, answered = megabytes(worker), 0
    while answered < MILLION:
        answered += wrk(server, bodies, 10)[0]
    report("worker after a million more requests", megabytes(worker), "MB", 80)
    report("its growth over them", megabytes(worker) - before, "MB", 1)


def batches(server, hands):
    records = [{"op": "validate", "request": hand} for hand in hands]
    bodies = [
        json.dumps({"records": records[i : i + 1000]}).encode() for i in range(0, len(hands), 1000)
    ]
    times = [seconds(server.post, "/v1/batch", body) * 1000 for body in bodies * 8]
    report("batch of 1,000 validations, each", median(times), "µs", note=f"best {min(times):.0f}")


def longest_wait(server, raw, at_once=1):
    def send():
        with server.connect() as connection, http.client.HTTPResponse(connection) as response:
            with suppress(ConnectionError):  # The server gives up on a body that is too slow.
                connection.sendall(raw)
            response.begin()
            assert response.status in (200, 400, 404, 408, 422, 503), response.read()
            response.read()

    with ThreadPoolExecutor(at_once) as senders:
        sent, waits = [senders.submit(send) for _ in range(at_once)], []
        while not waits or not all(one.done() for one in sent):
            waits.append(seconds(server.get, "/healthz"))
        for one in sent:
            one.result()
    return max(waits) * 1000


def hold_ups(server):
    waits = {
        name: median(longest_wait(server, raw) for _ in range(3))
        for name, raw in costliest().items()
    }
    for name, wait in waits.items():
        report(f"longest wait behind {name}", wait, "ms", 250)
    report("worker's peak after those", megabytes(server.worker_pids()[0], "VmHWM"), "MB")
    wait = median(longest_wait(server, costliest()["149,000 claimed keys"], 8) for _ in range(3))
    report("longest wait behind eight of the costliest at once", wait, "ms", 250)
    report("worker's peak after those", megabytes(server.worker_pids()[0], "VmHWM"), "MB")


def taking_turns(server, hands):
    eight = longest_wait(server, batch(**SLOW_ADVICE, count=20), 8)
    report("longest wait behind eight small, slow batches", eight, "ms", 250)
    body = {"records": [{"op": "validate", "request": hand} for hand in hands[:1000]]}
    with server.connect() as slow:
        slow.sendall(batch(**SLOW_ADVICE, count=1000))
        time.sleep(0.5)
        report("a batch behind the slowest one", seconds(server.post, "/v1/batch", body), "s", 2)
    started = time.perf_counter()
    longest_wait(server, costliest()["1,000 sets of misspelt options"])
    report("a batch of misspelt options", time.perf_counter() - started, "s")


def measure():
    hands = list(requests(5000))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        bodies = folder / "bodies"
        bodies.write_text("".join(json.dumps(hand) + "\n" for hand in hands))
        started = time.perf_counter()
        with serving(folder / "referee") as server:
            report("start to first answer", time.perf_counter() - started, "s", 2)
            against_bare_flask(server, folder, bodies)
            against_the_last_release(server, folder, bodies)
            memory(server, bodies)
            batches(server, hands)
            hold_ups(server)
            taking_turns(server, hands)
