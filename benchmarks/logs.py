"""The checks of logs, with two jobs, taking turns with the last release."""

import os
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median

from benchmarks import audit, conduct, fairness, moves
from benchmarks.common import LAST_VERSION, last_release, report, requests, run_command
from rummy_referee import score
from tests.support.dealing import HEADER
from tests.support.playing import honest_deals
from tests.support.population import Population
from tests.support.storing import TABLES_MAP, as_tables

TURNS = int(os.environ.get("TURNS", "3"))
MILLION = 1_000_000


def compare(what, *arguments, due, ratio=None, megabytes=None, turns=TURNS):
    """`due` is part of the answer, so that a run which did no work cannot count as quick."""
    sources = {"now": None, "then": last_release()}
    seconds, memory = {"now": [], "then": []}, {"now": [], "then": []}
    for _ in range(turns):
        for name, source in sources.items():
            answer, taken, peaks = run_command(*arguments, source=source)
            assert due.items() <= answer.items()
            seconds[name].append(taken)
            memory[name].append(sum(peaks))
    ratios = sorted(now / then for now, then in zip(*seconds.values(), strict=True))
    times = f"{median(seconds['now']):.1f} s against {median(seconds['then']):.1f}"
    note = f"{times}; from {ratios[0]:.2f} to {ratios[-1]:.2f}"
    report(f"{what}, against {LAST_VERSION}", median(ratios), "×", ratio, note=note)
    note = f"against {max(memory['then']):.0f}"
    report("its processes together", max(memory["now"]), "MB", megabytes, note=note)


def of_hands(folder):
    scored = [(hand, score(**hand).points) for hand in requests(audit.DISTINCT_HANDS)]
    due = {"agreed": 200_000}
    log = audit.write_log(folder / "log.csv", scored, 200_000)
    compare("200,000 hands from CSV", "audit", log, due=due, turns=3 * TURNS)
    log = audit.write_log(folder / "deals.csv", scored, 200_000)
    compare("the same, gathered by a deal column", "audit", log, due=due)
    log = audit.write_log(folder / "log.jsonl", scored, MILLION)
    compare("a million JSON Lines records", "audit", log, due={"agreed": MILLION}, ratio=0.7)


def of_moves(folder):
    tables = as_tables(honest_deals("moves", moves.DISTINCT_DEALS, players=40))
    (toml := folder / "map.toml").write_text(TABLES_MAP)
    due = {"agreed": moves.write_log(folder / "log", tables, MILLION)}
    arguments = "audit", folder / "log", "--map", toml, "--fee-percent", "10"
    compare("a million shuffled moves", *arguments, due=due, megabytes=400)


def of_dealing(folder):
    with ProcessPoolExecutor() as pool:
        parts = pool.map(fairness.part_of_a_million, range(10))
        (log := folder / "log.csv").write_text("".join([HEADER, "\n", *parts]))
    arguments = "fairness", log, "--by", "is_bot"
    compare("fairness, a million hands", *arguments, due={"hands": MILLION}, megabytes=500, turns=1)


def of_play(folder):
    conduct.write_many(
        log := folder / "log.jsonl", Population("speed").play(2000), 5, accounts=2700
    )
    compare("conduct, 10,000 deals", "conduct", log, due={"deals": 10_000}, turns=1)


def measure():
    for part in (of_hands, of_moves, of_dealing, of_play):
        with tempfile.TemporaryDirectory() as folder:
            part(Path(folder))
