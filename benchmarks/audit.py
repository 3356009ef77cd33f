"""`audit` on a million grouped hands, with two jobs."""

import json
import subprocess
import tempfile
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

from benchmarks.common import megabytes, report, requests
from rummy_referee import score
from tests.support.server import COMMAND

MILLION = 1_000_000
DISTINCT_HANDS = 100_000


def csv_line(number, hand, points):
    groups = " | ".join(map(" ".join, hand["groups"]))
    return f"{number},p{number},{hand['wild_joker'] or 'none'},{groups},lost,{points}\n"


def json_line(number, hand, points):
    record = {"id": str(number), "op": "score", "request": hand, "claimed": {"points": points}}
    return json.dumps(record) + "\n"


def write_log(path, scored, rows, error=0):
    line = csv_line if path.suffix == ".csv" else json_line
    with path.open("w") as file:
        file.write("id,player,wild_joker,groups,outcome,points\n" if line is csv_line else "")
        for number, (hand, points) in enumerate(islice(cycle(scored), rows)):
            file.write(line(number, hand, points + error))
    return path


def audit(log, *flags):
    """The summary, the seconds taken, and the peak MB of the largest process."""
    command = [*COMMAND, "audit", log, "--json", "--jobs", "2", *flags]
    started, peak = time.perf_counter(), 0
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        while process.poll() is None:
            with suppress(OSError):
                jobs = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
                peak = max(peak, *(megabytes(pid, "VmHWM") for pid in (process.pid, *jobs)))
            time.sleep(0.1)
        return json.load(process.stdout), time.perf_counter() - started, peak


def measure():
    scored = [(hand, score(**hand).points) for hand in requests(DISTINCT_HANDS)]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for kind in ("csv", "jsonl"):
            summary, taken, peak = audit(write_log(folder / f"log.{kind}", scored, MILLION))
            assert summary["agreed"] == MILLION
            report(f"a million hands from {kind}", taken, "s", 60)
            report("its largest process", peak, "MB", 300)
        outputs = "--findings", folder / "findings.csv", "--report", folder / "report.html"
        for rows in (MILLION // 10, MILLION):
            summary, taken, peak = audit(write_log(folder / "log.csv", scored, rows, 1), *outputs)
            assert summary["disagreed"] == rows
            report(f"{rows:,} rows, all disagreeing", peak, "MB", 300, note=f"in {taken:.0f} s")
