"""`fairness` on simulated platforms: its speed, its false alarms and its power."""

import subprocess
import time
from concurrent.futures import ProcessPoolExecutor

from benchmarks.common import report
from tests.support.calls import cli_json
from tests.support.dealing import dealt_log, spare_joker_for
from tests.support.server import COMMAND

FAIR_LOGS = 200
RIGGED_LOGS = 10


def is_false_alarm(seed):
    cut = ("aside", "kept", "never JK")[seed % 3]
    log = dealt_log(seed, (200, 1000, 3000, 500)[seed % 4], seats=2 + seed % 5, cut=cut)
    return cli_json("fairness", "-", stdin=log)["verdict"] == "biased"


def rigged(seed):
    return dealt_log(f"rigged {seed}", 20_000, tamper=spare_joker_for("p17", 0.3))


def is_named_alone(seed):
    tests = cli_json("fairness", "-", stdin=rigged(seed))["tests"]
    return {t["subject"] for t in tests if t["flagged"] and t["name"].endswith("player")} == {"p17"}


def measure():
    log, started = rigged(0).encode(), time.perf_counter()
    assert (
        subprocess.run([*COMMAND, "fairness", "-"], input=log, capture_output=True).returncode == 1
    )
    report("40,000 hands", time.perf_counter() - started, "s", 10)
    with ProcessPoolExecutor() as pool:
        alarms = sum(pool.map(is_false_alarm, range(FAIR_LOGS)))
        report(f"fair logs called biased, of {FAIR_LOGS}", alarms, "", FAIR_LOGS // 100)
        named = sum(pool.map(is_named_alone, range(RIGGED_LOGS)))
        report(f"one lucky player in 50 named alone, of {RIGGED_LOGS}", named, at_least=RIGGED_LOGS)
