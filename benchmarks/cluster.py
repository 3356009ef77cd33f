"""The three checks on a log of 16 files: with two jobs, and on a cluster of two workers."""

import os
import resource
import tempfile
from pathlib import Path
from statistics import median

import psutil

from benchmarks import audit, conduct, fairness
from benchmarks.common import report, requests, run_command
from benchmarks.moves import DISTINCT_DEALS, MILLION, write_log
from rummy_referee import score
from tests.support.cluster import cluster_of
from tests.support.dealing import HEADER
from tests.support.playing import honest_deals
from tests.support.population import Population
from tests.support.storing import TABLES_MAP, as_tables

MOVES = int(os.environ.get("CLUSTER_MOVES", 2 * MILLION))
FILES_OF_MOVES = 14
HANDS_AN_ACCOUNT = 30
COMMANDS, TURNS = ("audit", "fairness", "conduct"), int(os.environ.get("TURNS", "3"))


def split_moves(log):
    header, *rows = (log / "moves.csv").read_text().splitlines(keepends=True)
    (log / "moves.csv").unlink()
    for number in range(FILES_OF_MOVES):
        (log / f"moves-{number}.csv").write_text(header + "".join(rows[number::FILES_OF_MOVES]))


def cpu_so_far(cluster):
    """Of the commands that have ended with the scheduler, and of the workers."""
    scheduler, *workers = (
        sum(psutil.Process(each.pid).cpu_times()[:2])
        for each in (cluster.scheduler, *cluster.workers)
    )
    return scheduler + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), sum(workers)


def both_ways(cluster, *arguments):
    alone, local_time, _ = run_command(*arguments)
    before = cpu_so_far(cluster)
    spread, time, _ = run_command(*arguments, "--scheduler", cluster.address)
    central, workers = (now - then for now, then in zip(cpu_so_far(cluster), before, strict=True))
    assert spread == alone
    return time / local_time, 100 * central / (central + workers), central + workers, time


def growth(cluster, what, more, command, logs, *flags):
    """Of the command's own memory, from a small log to one with `more` of something."""
    small, large = (
        run_command(command, log, *flags, "--scheduler", cluster.address)[2][0] for log in logs
    )
    each = (large - small) * 2**20 / more
    report(
        f"{command} grows, for each {what}", each, "bytes", note=f"{small:.0f} to {large:.0f} MB"
    )


def what_grows(cluster, folder):
    scored = [(hand, score(**hand).points) for hand in requests(10_000)]
    logs = [audit.write_log(folder / f"{n}.csv", scored, n, error=1) for n in (50_000, 250_000)]
    growth(cluster, "finding", 200_000, "audit", logs, "--findings", folder / "findings.csv")
    parts = [fairness.part_of_a_million(part) for part in range(4)]
    for log, count in zip(logs, (1, 4), strict=True):
        log.write_text("".join([HEADER, "\n", *parts[:count]]))
    growth(cluster, "hand", 300_000, "fairness", logs)
    deals, logs = Population("growth").play(1000), [folder / "few", folder / "many"]
    hands = sum(len(deal.names) for deal in deals)
    for log, copies in zip(logs, (20, 60), strict=True):
        conduct.write_many(log, deals, copies, accounts=copies * hands // HANDS_AN_ACCOUNT)
    growth(cluster, "hand with its moves", 40 * hands, "fairness", logs)


def measure():
    tables = as_tables(honest_deals("moves", DISTINCT_DEALS, players=40))
    with tempfile.TemporaryDirectory() as name, cluster_of(2, Path(name, "cluster")) as cluster:
        (toml := Path(name, "map.toml")).write_text(TABLES_MAP)
        deals = write_log(log := Path(name, "log"), tables, MOVES)
        split_moves(log)
        for command in COMMANDS:
            runs = [both_ways(cluster, command, log, "--map", toml) for _ in range(TURNS)]
            ratio, share, cpu, time = map(median, zip(*runs, strict=True))
            note = f"{time:.0f} s for {deals:,} deals"
            report(f"{command}, against two jobs", ratio, "×", note=note)
            report("the CPU of the command and the scheduler", share, "%")
            report("for a million deals", cpu / deals * MILLION / 3600, "core-hours")
        what_grows(cluster, Path(name))
