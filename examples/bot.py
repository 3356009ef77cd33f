"""A bot that plays by `advise`. It knows no rule of rummy: only what the referee tells it."""

from collections.abc import Callable
from typing import Any

Json = dict[str, Any]
Call = Callable[[str, Json], Json]


def choose_move(call: Call, seat: Json, aim: str = "points") -> Json:
    """`seat` is the bot's own, from `play`. With the aim "win", it never drops."""
    if seat["winner"]:
        return {"move": "timeout"}  # The referee then groups a loser's cards in the best way.
    advice = call("advise", {**seat["advise"], "aim": aim})
    if advice.get("drop"):
        return {"move": "drop"}
    draws = [move for move in seat["allowed"] if move["move"] == "draw"]
    if draws:
        return next((move for move in draws if move["from"] == advice["draw"]), draws[0])
    if advice["distance"] > 0:
        return {"move": "discard", "card": advice["discard"]}
    groups = [meld["cards"] for meld in advice["plan"]]
    return {"move": "declare", "card": advice["discard"], "groups": groups}
