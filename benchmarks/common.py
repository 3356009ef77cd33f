import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

from rummy_referee.conformance.hands import deal_hand
from rummy_referee.hands.rules import Rules
from tests.support.samples import ROOT
from tests.support.server import COMMAND, children_of

LAST_RELEASE, LAST_VERSION = "a5fa963", "1.2.0"


def report(what, value, unit="", at_most=None, at_least=None, note=""):
    verdict = ""
    if at_most is not None:
        verdict = f"{'met' if value <= at_most else 'MISSED'}: at most {at_most:,}"
    if at_least is not None:
        verdict = f"{'met' if value >= at_least else 'MISSED'}: at least {at_least:,}"
    figure = f"{value:,.0f}" if value >= 100 or value == int(value) else f"{value:.3g}"
    print(f"  {what:<52}{figure:>10} {unit:<5} {verdict:<26}{note}".rstrip(), flush=True)


def seconds(function, *arguments, **keywords):
    started = time.perf_counter()
    function(*arguments, **keywords)
    return time.perf_counter() - started


def only_read(path):
    """The baseline for a log."""
    with path.open() as file:
        return sum(
            1 for _ in (csv.DictReader(file) if path.suffix == ".csv" else map(json.loads, file))
        )


def requests(count, styles=("random", "nearly_winning"), extra=0, options=None):
    """Distinct seeded hands, as the plain texts that a caller would send."""
    random, rules = Random(f"{styles}{13 + extra}"), Rules(**options or {})
    for number in range(count):
        hand = deal_hand(random, styles[number % len(styles)], rules, extra)
        groups = [[str(card) for card in group] for group in hand.groups]
        yield {"wild_joker": hand.wild_joker and str(hand.wild_joker), "groups": groups}


def megabytes(pid, field="VmRSS"):
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next((int(line.split()[1]) for line in lines if line.startswith(field)), 0) / 1024


@cache
def last_release():
    """The last release, built as a user would have it. Speed targets are measured against it."""
    folder = ROOT / "build" / LAST_RELEASE
    if not folder.exists():
        archive = subprocess.check_output(["git", "archive", LAST_RELEASE], cwd=ROOT)
        with tempfile.TemporaryDirectory() as source:
            subprocess.run(["tar", "-x", "-C", source], input=archive, check=True)
            pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps"]
            subprocess.run([*pip, "--target", folder, source], check=True, capture_output=True)
    return folder


def environment(source):
    return {**os.environ, "PYTHONPATH": str(source)}


def run_command(*arguments, source=None):
    """Its JSON, the seconds that it took with two jobs, and each of its processes' peak MB."""
    command = [*COMMAND, *arguments, "--json", "--jobs", "2"]
    started, peaks, env = time.perf_counter(), {}, source and environment(source)
    with tempfile.TemporaryFile() as out, subprocess.Popen(command, stdout=out, env=env) as process:
        while process.poll() is None:
            with suppress(OSError):
                peaks |= {
                    pid: max(megabytes(pid, "VmHWM"), peaks.get(pid, 0))
                    for pid in (process.pid, *children_of(process.pid))
                }
            time.sleep(0.1)
        out.seek(0)
        return json.load(out), time.perf_counter() - started, list(peaks.values())
