"""A bot that plays by `advise`. It knows no rule of rummy: only what the referee tells it."""

from collections.abc import Callable
from typing import Any

Json = dict[str, Any]
Call = Callable[[str, Json], Json]


def choose_move(call: Call, allowed: list[Json], view: Json) -> Json:
    """`allowed` and `view` are from `replay`. The dealer adds the card to a draw."""
    advice = call("advise", view)
    draws = [move for move in allowed if move["move"] == "draw"]
    if draws:
        return next((move for move in draws if move["from"] == advice["draw"]), draws[0])
    if advice["distance"] > 0:
        return {"move": "discard", "card": advice["discard"]}
    groups = [meld["cards"] for meld in advice["plan"]]
    return {"move": "declare", "card": advice["discard"], "groups": groups}
