"""Small games written by hand, as the tables of `hosting.MAP`. Their deals have no cards."""

import json

from rummy_referee import audit_logs
from tests.support import hosting, storing


def game(*deals, id="g", entrants=None, wallet=None, **facts):
    """A deal gives each player's points, or a row of their own. The one with 0 won it.

    `wallet` gives each player's movements of money.
    """
    tables = {"matches": [{"match": id, "state": "OK", **facts}], "rounds": [], "players": []}
    for number, deal in enumerate(deals, start=1):
        deal_id, rows = f"{id}{number}", {p: _as_a_row(each) for p, each in deal.items()}
        winner = next((player for player, row in rows.items() if row.get("score") == 0), "")
        about = {"game_id": deal_id, "match": id, "no": number, "winner": winner}
        tables["rounds"].append(about | {"state": "OK" if winner else "OFF"})
        tables["players"] += [{"game_id": deal_id, "user": p, **row} for p, row in rows.items()]
    if entrants:
        tables["entrants"] = [{"match": id, "user": p, **row} for p, row in entrants.items()]
    if wallet:
        moved = [(player, amount) for player, amounts in wallet.items() for amount in amounts]
        tables["wallet"] = [
            {"txn": f"{id}/{player}/{number}", "user": player, "match": id, "sum": amount}
            for number, (player, amount) in enumerate(moved)
        ]
    return tables


def _as_a_row(points_or_row):
    return points_or_row if isinstance(points_or_row, dict) else {"score": points_or_row}


def pool(*deals, **more):
    """An entry costs 100, and the house keeps a tenth."""
    return game(*deals, **{"variant": "pool-101", "entry": 100, "rate": 10} | more)


def deals_game(*deals, **more):
    return game(*deals, **{"variant": "deals", "entry": 100, "rate": 10} | more)


def points_game(**more):
    """b pays a 40.00, of which the house keeps a tenth."""
    deal = {"a": {"score": 0, "net": 36}, "b": {"score": 40, "net": -40}}
    return game(deal, **{"variant": "points", "stake": 1, "rate": 10} | more)


def entrant(prize=0, entries=1, out=""):
    return {"entries": entries, "out": out, "prize": prize}


def together(*games):
    names = dict.fromkeys(name for tables in games for name in tables)
    return {name: [row for tables in games for row in tables.get(name, [])] for name in names}


def write(folder, tables, toml=hosting.MAP):
    """The log and its map."""
    log = storing.write_folder(
        folder / "log", {name: rows for name, rows in tables.items() if rows}
    )
    (folder / "map.toml").write_text(toml)
    return log, folder / "map.toml"


def audit_of(folder, log, map, **options):
    """The result, and every finding."""
    result = audit_logs(log, map=map, findings=folder / "found.jsonl", **options)
    return result, [json.loads(line) for line in (folder / "found.jsonl").read_text().splitlines()]


def not_checked(result, what):
    return next((entry for entry in result.not_checked if entry.what == what), None)
