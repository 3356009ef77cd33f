"""Hands and tables that the requests' examples share."""

from collections.abc import Callable
from typing import Any

Examples = dict[str, dict[str, Any]]
"""Requests, by the example's name."""
Ask = Callable[[str, Any], Any]
"""Gives an op's answer as JSON, for an example that is made from another's answer."""

WINNING = "4C 5C 6C 7C | KS QS JK | 2D 3D 4D | 10H 10D QH"
LOSING = "AS 2S 3S | 8H 9H JK | 5D 5S 5H | KC 9D 7S 2H"
UNGROUPED = "2H 3H 4H 7S 8S 9S JC JD 6D 6S 9C KH AD"
TRIO = ["asha", "bala", "chitra"]
FIRST_DEAL = {"winner": "asha", "points": {"bala": 40, "chitra": 25}}
TABLE = {
    "wild_joker": "QH",
    "players": [
        {"id": "asha", "outcome": "declared", "groups": WINNING},
        {"id": "bala", "outcome": "lost", "groups": LOSING, "had_turn": True},
        {"id": "chitra", "outcome": "lost", "cards": UNGROUPED},
    ],
    "rules": "points",
}
DEALT = {
    "wild_joker": "QH",
    "players": [
        {"id": "asha", "cards": "4C 5C 6C 7C KS QS JK 2D 3D 8S 10H 10D QH"},
        {"id": "bala", "cards": LOSING.replace(" |", "")},
    ],
    "open_card": "4D",
}


SEEDED = {"players": TRIO[:2], "seed": "table-7", "toss": True, "rules": "points"}
TUNNELAS = "2S 2S 2S | 9D 9D 9D | JK JK JK | AS 4S 6S 8S 10S QS 2D 4D 6D 8D 10D QD"
SPECIAL = {"wild_joker": "7H", "rules": "twenty-one-card"}
