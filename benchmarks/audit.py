"""`audit` on a million grouped hands, with two jobs."""

import json
import tempfile
from itertools import cycle, islice
from pathlib import Path

from benchmarks.common import only_read, report, requests, run_command, seconds
from rummy_referee import score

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
        first = "deal" if path.stem == "deals" else "id"
        file.write(f"{first},player,wild_joker,groups,outcome,points\n" * (line is csv_line))
        for number, (hand, points) in enumerate(islice(cycle(scored), rows)):
            file.write(line(number, hand, points + error))
    return path


def measure():
    scored = [(hand, score(**hand).points) for hand in requests(DISTINCT_HANDS)]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for kind in ("csv", "jsonl"):
            log = write_log(folder / f"log.{kind}", scored, MILLION)
            summary, taken, peaks = run_command("audit", log)
            assert summary["agreed"] == MILLION
            report(f"a million hands from {kind}", taken, "s", 60)
            report("reading it with the standard library alone", seconds(only_read, log), "s")
            report("its largest process", max(peaks), "MB", 300)
        outputs = "--findings", folder / "findings.csv", "--report", folder / "report.html"
        for rows in (MILLION // 10, MILLION):
            summary, taken, peaks = run_command(
                "audit", write_log(folder / "log.csv", scored, rows, 1), *outputs
            )
            assert summary["disagreed"] == rows
            report(
                f"{rows:,} rows, all disagreeing", max(peaks), "MB", 300, note=f"in {taken:.0f} s"
            )
