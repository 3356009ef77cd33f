"""Simulated deals, stored in the ways that platforms store them. Each way has its map."""

import csv
import io
import json
import sqlite3
from contextlib import closing

TABLES_MAP = """
[columns]
game_id = "deal"
user = "player"

[tables.games.columns]
id = "deal"
cut = "wild_joker"
first_open = "open_card"
stake = "point_value"
rake = "fee"

[tables.players.columns]
chair = "seat"
opening = "dealt"
score = "points"
net = "amount"

[tables."moves*".columns]
seq = "order"
action = "move"
"detail.card" = "card"
"detail.melds" = "groups"

[moves]
PICK_CLOSED = "draw_stock"
PICK_OPEN = "draw_open"
THROW = "discard"
FINISH = "declare"
PACK = "drop"
PING = "skip"
"""
EVENTS_MAP = """
[columns]
game = "deal"
n = "order"
type = "move"
"data.user" = "player"
"data.cut" = "wild_joker"
"data.open" = "open_card"
"data.stake" = "point_value"
"data.hand" = "dealt"
"data.pile" = "from"
"data.card" = "card"
"data.melds" = "groups"
"data.points" = "points"
"data.net" = "amount"

[moves]
start = "facts"
hand = "facts"
result = "facts"

[piles]
closed = "stock"
"""
TURNS_MAP = """
[rows]
each = ["seats", "turns"]

[columns]
round = "deal"
cut = "wild_joker"
up = "open_card"
rate = "point_value"
who = "player"
last = "cards"
score = "points"
won = "amount"
kind = "move"
got = "drawn"
card = "card"
from = "from"
melds = "groups"
"""
ACTIONS = {"stock": "PICK_CLOSED", "open": "PICK_OPEN", "discard": "THROW", "declare": "FINISH"}


def lines(documents):
    return "".join(json.dumps(document, default=str) + "\n" for document in documents)


def as_record(deal):
    players = [{"id": name, "cards": cards} for name, cards in deal.dealt.items()]
    request = {"wild_joker": deal.cut_card, "players": players, "open_card": deal.open_card}
    request |= {"moves": deal.moves, "rules": "points"}
    claimed = {"legal": True, "result": {"points": deal.points}}
    return {"id": deal.id, "op": "replay", "request": request, "claimed": claimed}


def as_tables(deals):
    """Rows by table. No reshuffle is logged."""
    tables = {"games": [], "players": [], "moves": []}
    for deal in deals:
        amounts = deal.amounts()
        game = {"id": deal.id, "cut": deal.cut_card, "first_open": deal.open_card}
        tables["games"].append(game | {"stake": deal.point_value, "rake": -sum(amounts.values())})
        for chair, name in enumerate(deal.names, start=1):
            seat = {"game_id": deal.id, "user": name, "chair": chair}
            seat |= {"opening": " ".join(deal.dealt[name]), "score": deal.points[name]}
            tables["players"].append(seat | {"net": amounts[name]})
        for seq, move in enumerate((m for m in deal.moves if "player" in m), start=1):
            detail = {"card": move.get("card"), "melds": move.get("groups")}
            row = {"game_id": deal.id, "seq": seq, "user": move["player"]}
            action = ACTIONS.get(move.get("from", move["move"]), "PACK")
            detail = json.dumps({key: value for key, value in detail.items() if value})
            tables["moves"].append(row | {"action": action, "detail": detail})
    return tables


def as_events(deal):
    amounts, start = deal.amounts(), {"cut": deal.cut_card, "open": deal.open_card}
    events = [("start", start | {"stake": deal.point_value})]
    events += [("hand", {"user": name, "hand": hand}) for name, hand in deal.dealt.items()]
    for move in deal.moves:
        pile = {"stock": "closed"}.get(move.get("from"), move.get("from"))
        data = {"user": move.get("player"), "pile": pile, "card": move.get("card")}
        events.append((move["move"], data | {"melds": move.get("groups")}))
    events += [
        ("result", {"user": n, "points": deal.points[n], "net": amounts[n]}) for n in deal.names
    ]
    return [
        {"game": deal.id, "n": n, "type": kind, "data": json.dumps(data, default=str)}
        for n, (kind, data) in enumerate(events)
    ]


def as_turns(deal):
    """One document, with a whole turn an item, and only the last hands."""
    amounts, turns, draw = deal.amounts(), [], {}
    for move in deal.moves:
        if move["move"] == "draw":
            draw = {"from": move["from"], "got": move["card"]}
        elif move["move"] != "reshuffle":
            turn = {"who": move["player"], "kind": move["move"], "card": move.get("card")}
            turns.append(turn | draw | {"melds": move.get("groups")})
            draw = {}
    seats = [
        {"who": name, "last": deal.hands[name], "score": deal.points[name], "won": amounts[name]}
        for name in sorted(deal.names)
    ]
    about = {"round": deal.id, "cut": deal.cut_card, "up": deal.open_card, "rate": deal.point_value}
    return about | {"seats": seats, "turns": turns}


def as_csv(rows):
    out = io.StringIO()
    writer = csv.DictWriter(
        out, dict.fromkeys(key for row in rows for key in row), lineterminator="\n"
    )
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()


def write_folder(folder, tables):
    folder.mkdir(parents=True, exist_ok=True)
    for name, rows in tables.items():
        (folder / f"{name}.csv").write_text(as_csv(rows))
    return folder


def write_sqlite(path, tables):
    with closing(sqlite3.connect(path)) as base, base:
        for name, rows in tables.items():
            quoted = '"{}"'.format(name.replace('"', '""'))
            base.execute(f"CREATE TABLE {quoted} ({', '.join(rows[0])})")
            values = [
                [v if isinstance(v, int | str) else float(v) for v in r.values()] for r in rows
            ]
            base.executemany(
                f"INSERT INTO {quoted} VALUES ({', '.join('?' * len(rows[0]))})", values
            )
    return path
