"""`audit` with `game` and the wallet mapped, against the same moves without, with two jobs."""

import csv
import os
import tempfile
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.common import report, run_command
from tests.support import hosting
from tests.support.cluster import cluster_of

DISTINCT_GAMES = 1000
MOSTLY_POINTS = (82, 6, 11, 1)
"""A points game has the most rows of its own for each move, so this is the costly mix."""
MOVES, TURNS = int(os.environ.get("GAME_MOVES", 500_000)), int(os.environ.get("TURNS", "3"))
IDS = ("match", "game_id", "txn")
WITHOUT_GAMES = hosting.map_without(hosting.MOVES_MAP, "game", "transaction", "number", "total")
WITHOUT_GAMES = WITHOUT_GAMES.replace(
    'first_open = "open_card"',
    'first_open = "open_card"\nstake = "point_value"\nrate = "fee_percent"',
)


def write_log(folder, tables, moves):
    """The games again and again under new ids, with each table's rows shuffled."""
    folder.mkdir()
    copies = -(-moves // len(tables["moves"]))
    for name, rows in tables.items():
        order = list(range(copies * len(rows)))
        Random(0).shuffle(order)
        with (folder / f"{name}.csv").open("w", newline="") as file:
            (writer := csv.DictWriter(file, rows[0])).writeheader()
            pairs = (divmod(number, len(rows)) for number in order)
            writer.writerows(_as_copy(rows[index], copy) for copy, index in pairs)
    return copies


def _as_copy(row, copy):
    return row | {key: f"{copy}-{row[key]}" for key in IDS if row.get(key)}


def deals_alone(tables):
    """Each deal states its own stake and rate, so that its money is still checked."""
    games = {row["match"]: row for row in tables["matches"]}
    rounds = [
        row | {key: games[row["match"]][key] for key in ("stake", "rate")}
        for row in tables["rounds"]
    ]
    return {"rounds": rounds, "players": tables["players"], "moves": tables["moves"]}


def audit(folder, name, *flags):
    summary, taken, peaks = run_command(
        "audit", folder / name, "--map", folder / f"{name[:5]}.toml", *flags
    )
    assert summary["agreed"] == summary["records"] > 0
    return summary, taken, sum(peaks)


def measure():
    tables = hosting.hosted("speed", DISTINCT_GAMES, True, weights=MOSTLY_POINTS).tables()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "games.toml").write_text(hosting.MOVES_MAP)
        (folder / "deals.toml").write_text(WITHOUT_GAMES)
        copies = write_log(folder / "games", tables, MOVES)
        write_log(folder / "deals", deals_alone(tables), MOVES)
        turns = [(audit(folder, "games"), audit(folder, "deals")) for _ in range(TURNS)]
        ratios = sorted(with_games[1] / without[1] for with_games, without in turns)
        summary, taken, memory = turns[-1][0]
        assert (summary["games"], summary["complete"]) == (copies * DISTINCT_GAMES, True)
        note = f"{taken:.0f} s; from {ratios[0]:.2f} to {ratios[-1]:.2f}"
        report(f"{MOVES:,} moves, against no games", median(ratios), "×", note=note)
        report("its processes together", memory, "MB")
        with cluster_of(2, folder / "cluster") as cluster:
            spread, _, _ = audit(folder, "games", "--scheduler", cluster.address)
        report("answers in which a cluster differs", int(spread != summary), at_most=0)
        write_log(folder / "games, ten times", tables, 10 * MOVES)
        _, longer, more = audit(folder, "games, ten times")
        report("ten times the moves", longer / taken, "×", 12)
        report("its processes together", more, "MB", round(1.5 * memory))
