"""`audit` on shuffled tables of moves, with two jobs."""

import csv
import tempfile
from pathlib import Path
from random import Random

from benchmarks.common import only_read, report, run_command, seconds
from tests.support.playing import honest_deals
from tests.support.storing import TABLES_MAP, as_tables

DISTINCT_DEALS = 2000
MILLION = 1_000_000


def write_log(folder, tables, moves):
    """The deals again and again under new ids, with their moves shuffled over the whole table."""
    folder.mkdir()
    copies = -(-moves // len(tables["moves"]))
    for name, rows in tables.items():
        values = [list(row.values()) for row in rows]
        order = list(range(copies * len(rows)))
        Random(0).shuffle(order)
        with (folder / f"{name}.csv").open("w", newline="") as file:
            (writer := csv.writer(file)).writerow(rows[0])
            pairs = (divmod(number, len(rows)) for number in order)
            writer.writerows([f"{copy}-{values[n][0]}", *values[n][1:]] for copy, n in pairs)
    return copies * len(tables["games"])


def measure():
    tables, times = as_tables(honest_deals("moves", DISTINCT_DEALS, players=40)), []
    for moves in (MILLION, 10 * MILLION):
        with tempfile.TemporaryDirectory() as name:
            (toml := Path(name, "map.toml")).write_text(TABLES_MAP)
            deals = write_log(log := Path(name, "log"), tables, moves)
            summary, taken, peaks = run_command("audit", log, "--map", toml, "--fee-percent", "10")
            reading = sum(seconds(only_read, table) for table in log.iterdir())
        assert summary["agreed"] == deals
        times.append(taken)
        report(
            f"{moves:,} moves",
            taken,
            "s",
            30 if moves == MILLION else None,
            note=f"{deals:,} deals",
        )
        report("reading them with the standard library alone", reading, "s")
        report("its processes together", sum(peaks), "MB", 1000)
    report("ten times the moves", times[1] / times[0], "×", 12)
