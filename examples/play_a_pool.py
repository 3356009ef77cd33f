"""Bots play a whole pool game against a running referee, over HTTP alone.

    python examples/play_a_pool.py [URL] [SEED] [RULES as JSON]

The platform keeps a seed and the moves. The referee deals, says who may move and what each player
can see, and settles the game, so no rule of rummy is written here.
"""

import hashlib
import json
import os
import secrets
import sys
import urllib.request
from collections.abc import Callable

from bot import Call, Json, choose_move

ROUTES = {"advise": "/v1/hands/advise", "play": "/v1/deals/play", "settle_pool": "/v1/games/pool"}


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


def play_deal(call: Call, deal: Json, bots: dict[str, Callable[[Call, Json], Json]]) -> Json:
    """Play a deal to its end. Each bot is given its own seat, and nothing else."""
    moves: list[Json] = []
    while not (table := call("play", {**deal, "moves": moves}))["finished"]:
        assert table["legal"], table["violation"]
        player = table["waiting_for"][0]
        moves.append({**bots[player](call, table["seats"][player]), "player": player})
    return table


def play_pool(
    call: Call,
    players: list[str],
    seed: str,
    say: Callable[[str], None] = print,
    rules: str | Json = "pool-61",
) -> Json:
    """Play until the pool is won or split, and return its settlement."""
    game = {"players": players, "rules": rules, "buy_in": "25", "fee_percent": "10"}
    game["deals"] = deals = []
    while not (standing := call("settle_pool", game))["finished"]:
        if len(deals) >= 6 and standing["splits_allowed"]:
            game["split"] = standing["splits_allowed"][-1]
            continue
        playing = [player["id"] for player in standing["players"] if not player["out"]]
        # A hash, so that revealing one deal's seed tells nothing of the next.
        deal_seed = hashlib.sha256(f"{seed}:{len(deals)}".encode()).hexdigest()
        deal = {"players": playing, "seed": deal_seed, "rules": rules}
        deals.append(play_deal(call, deal, dict.fromkeys(playing, choose_move))["result"])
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
    house_rules = json.loads(sys.argv[3]) if sys.argv[3:] else "pool-61"
    play_pool(
        over_http(address), ["bot-1", "bot-2", "bot-3", "bot-4"], game_seed, rules=house_rules
    )
