"""The three checks on a log of 16 files: with two jobs, and on a cluster of two workers."""

import os
import resource
import tempfile
from pathlib import Path
from statistics import median

import psutil

from benchmarks.common import report, run_command
from benchmarks.moves import DISTINCT_DEALS, MILLION, write_log
from tests.support.cluster import cluster_of
from tests.support.playing import honest_deals
from tests.support.storing import TABLES_MAP, as_tables

MOVES = int(os.environ.get("CLUSTER_MOVES", 2 * MILLION))
FILES_OF_MOVES = 14
TURNS = {"audit": 3, "fairness": 1, "conduct": 1}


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


def measure():
    tables = as_tables(honest_deals("moves", DISTINCT_DEALS, players=40))
    with tempfile.TemporaryDirectory() as name, cluster_of(2, Path(name, "cluster")) as cluster:
        (toml := Path(name, "map.toml")).write_text(TABLES_MAP)
        deals = write_log(log := Path(name, "log"), tables, MOVES)
        split_moves(log)
        for command, turns in TURNS.items():
            runs = [both_ways(cluster, command, log, "--map", toml) for _ in range(turns)]
            ratio, share, cpu, time = map(median, zip(*runs, strict=True))
            note = f"{time:.0f} s for {deals:,} deals"
            report(f"{command}, against two jobs", ratio, "×", 1.3, note=note)
            report("the CPU of the command and the scheduler", share, "%", 10)
            report("for a million deals", cpu / deals * MILLION / 3600, "core-hours")
