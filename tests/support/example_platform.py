"""python -m tests.support.example_platform: writes the manual's examples/platform.db."""

from random import Random

from tests.support.hosting import Game, Platform
from tests.support.plots import KeepsHighCards, Taker
from tests.support.samples import ROOT
from tests.support.storing import write_sqlite

GAMES = 120
FAULTS = {10: ("points", "double_debit"), 30: ("points", "higher_fee"), 50: ("pool", "early_exit")}
THROWN_AWAY = range(3, GAMES, 6)


def played():
    platform = Platform(random := Random("manual"), has_moves=True)
    platform.cheats = {"u40": KeepsHighCards("u40", 0.9, partner="u7"), "u7": Taker("u7")}
    for number in range(GAMES):
        (kind,), fault, names = random.choices(["points", "pool", "deals"], [20, 2, 1]), None, None
        if number in FAULTS:
            kind, fault = FAULTS[number]
        elif number in THROWN_AWAY:
            kind, names = "points", random.sample(["u40", "u7"], 2)
        Game(platform, f"g{number}", kind, 100 * number, fault, names).play()
    return platform


def exported(platform):
    """The export ends in mid-play, has lost a move, and keeps its wallet in paise."""
    tables = platform.tables(end=100 * GAMES - 150)
    lost = next(row for row in tables["moves"] if row["game_id"] == "g20-1" and row["seq"] == 3)
    tables["moves"].remove(lost)
    for row in tables["wallet"]:
        row["paise"] = int(100 * row.pop("sum"))
    tables["logins"] = [{"account": name, "device": "android"} for name in platform.names]
    return tables


if __name__ == "__main__":
    (path := ROOT / "examples/platform.db").unlink(missing_ok=True)
    write_sqlite(path, exported(platform := played()))
    print("Planted:", sorted(platform.planted))
