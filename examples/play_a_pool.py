"""Bots play a whole pool game against a running referee, over HTTP alone.

    python examples/play_a_pool.py [URL] [SEED]

The platform keeps the log and hands out cards. The referee says whose turn it is, what they may do
and what they can see, so no rule of rummy is written here.
"""

import hashlib
import json
import os
import secrets
import sys
import urllib.request
from collections import Counter
from collections.abc import Callable
from random import Random

from bot import Call, Json, choose_move

ROUTES = {
    "advise": "/v1/hands/advise",
    "shuffle": "/v1/deals/shuffle",
    "replay": "/v1/deals/replay",
    "settle_pool": "/v1/games/pool",
}


def over_http(url: str) -> Call:
    headers = {"Content-Type": "application/json"}
    if key := os.environ.get("RUMMY_REFEREE_API_KEY"):
        headers["Authorization"] = f"Bearer {key}"

    def call(op: str, request: Json) -> Json:
        body = json.dumps(request).encode()
        sent = urllib.request.Request(url.rstrip("/") + ROUTES[op], body, headers)
        with urllib.request.urlopen(sent, timeout=10) as response:
            return json.load(response)

    return call


def play_deal(call: Call, dealt: Json, bots: dict[str, Callable[..., Json]]) -> Json:
    """Play from `shuffle`'s answer to the end, and return the deal's result."""
    log, stock = {**dealt, "moves": []}, list(dealt["stock"])
    while (state := (answer := call("replay", log))["state"])["turn"]:
        assert answer["legal"], answer["violation"]
        if {"move": "reshuffle", "from": None} in state["allowed"]:
            stock = sorted((cards_in(dealt, dealt["stock"]) - cards_in(state, [])).elements())
            Random(f"{dealt['seed']}:{len(log['moves'])}").shuffle(stock)
            log["moves"].append({"move": "reshuffle", "stock": stock.copy()})
            continue
        view = call("replay", {**log, "view": state["turn"]})["view"]
        move = {**bots[state["turn"]](call, state["allowed"], view), "player": state["turn"]}
        if move["move"] == "draw":
            move["card"] = stock.pop(0) if move["from"] == "stock" else state["open_card"]
        log["moves"].append(move)
    return answer["result"]


def cards_in(table: Json, more: list[str]) -> Counter[str]:
    held = [card for player in table["players"] for card in player["cards"]]
    return Counter([*held, table["open_card"], *more])


def play_pool(
    call: Call, players: list[str], seed: str, say: Callable[[str], None] = print
) -> Json:
    """Play until the pool is won or split, and return its settlement."""
    game = {"players": players, "rules": "pool-61", "buy_in": "25", "fee_percent": "10"}
    game["deals"] = deals = []
    while not (standing := call("settle_pool", game))["finished"]:
        if len(deals) >= 6 and standing["splits_allowed"]:
            game["split"] = standing["splits_allowed"][-1]
            continue
        playing = [player["id"] for player in standing["players"] if not player["out"]]
        # A hash, so that revealing one deal's seed tells nothing of the next.
        deal_seed = hashlib.sha256(f"{seed}:{len(deals)}".encode()).hexdigest()
        dealt = call("shuffle", {"players": playing, "seed": deal_seed, "rules": game["rules"]})
        deals.append(play_deal(call, dealt, dict.fromkeys(playing, choose_move)))
        say(f"Deal {len(deals)}: {deals[-1]['winner']} wins. Points: {deals[-1]['points']}")
        standings = call("settle_pool", game)["players"]
        deals[-1]["rejoin"] = [p["id"] for p in standings if p["can_rejoin"] and p["entries"] < 2]
    for player in standing["players"]:
        if player["id"] in standing["winners"]:
            say(f"{player['id']} takes {player['prize']} of the prize of {standing['prize']}.")
    return standing


if __name__ == "__main__":
    address = sys.argv[1] if sys.argv[1:] else "http://127.0.0.1:8000"
    game_seed = sys.argv[2] if sys.argv[2:] else secrets.token_hex(32)
    play_pool(over_http(address), ["bot-1", "bot-2", "bot-3", "bot-4"], game_seed)
