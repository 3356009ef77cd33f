"""Example requests for the contract. Their answers are worked out, so they cannot go stale."""

from typing import Any

from rummy_referee.contract.operations import run
from rummy_referee.contract.wire import plain
from rummy_referee.hands.rules import Rules

_WINNING = "4C 5C 6C 7C | KS QS JK | 2D 3D 4D | 10H 10D QH"
_LOSING = "AS 2S 3S | 8H 9H JK | 5D 5S 5H | KC 9D 7S 2H"
_UNGROUPED = "2H 3H 4H 7S 8S 9S JC JD 6D 6S 9C KH AD"
_TRIO = ["asha", "bala", "chitra"]
_FIRST_DEAL = {"winner": "asha", "points": {"bala": 40, "chitra": 25}}
_TABLE = {
    "wild_joker": "QH",
    "players": [
        {"id": "asha", "outcome": "declared", "groups": _WINNING},
        {"id": "bala", "outcome": "lost", "groups": _LOSING, "had_turn": True},
        {"id": "chitra", "outcome": "lost", "cards": _UNGROUPED},
    ],
    "rules": "points",
}
_DEALT = {
    "wild_joker": "QH",
    "players": [
        {"id": "asha", "cards": "4C 5C 6C 7C KS QS JK 2D 3D 8S 10H 10D QH"},
        {"id": "bala", "cards": _LOSING.replace(" |", "")},
    ],
    "open_card": "4D",
}


def examples() -> dict[str, dict[str, Any]]:
    """By op, then by the example's name."""
    return _hands() | _deals() | _games() | {"batch": _batch()}


def _hands() -> dict[str, dict[str, Any]]:
    winning = [group.split() for group in _WINNING.split("|")]
    house = {"preset": "points", **Rules().options(), "max_set_size": 5}
    return {
        "validate": {
            "wrong_show": {
                "wild_joker": None,
                "groups": "4C 5C 6C 7C | 6S 7S JK | 2D 3D 4D | 3H 3H 3S",
            },
            "valid": {"wild_joker": "QH", "groups": winning, "discard": "8S", "rules": "pool-61"},
            "house_rules": {
                "wild_joker": "Q",
                "groups": "4C 5C 6C 7C | 2D 3D 4D 5D | 10H 10D 10S 10C QH",
                "rules": house,
            },
        },
        "score": {
            "loser": {"wild_joker": "QH", "groups": _LOSING, "had_turn": True, "rules": "points"}
        },
        "arrange": {
            "fourteen_cards": {"wild_joker": "QH", "cards": f"{_UNGROUPED} JK", "rules": "points"}
        },
        "penalty": {
            "drop": {"event": "drop", "turns_played": 2, "has_drawn": False, "rules": "pool-201"},
            "missed_turns": {"event": "missed_turns", "missed_turns": 3},
        },
    }


def _deals() -> dict[str, dict[str, Any]]:
    seeded = {"players": _TRIO[:2], "seed": "table-7", "toss": True, "rules": "points"}
    deal = plain(run("shuffle", seeded))
    declared = [
        {"move": "draw", "player": "asha", "from": "open", "card": "4D"},
        {"move": "declare", "player": "asha", "card": "8S", "groups": _WINNING},
        {"move": "show", "player": "bala", "groups": _LOSING},
    ]
    return {
        "score_deal": {"three_players": _TABLE},
        "shuffle": {"seeded": seeded},
        "replay": {
            "won": {**_DEALT, "moves": declared, "rules": "points"},
            "early_reshuffle": {
                **{key: deal[key] for key in ("wild_joker", "players", "open_card", "stock")},
                "moves": [{"move": "reshuffle", "stock": " ".join(reversed(deal["stock"]))}],
            },
        },
    }


def _games() -> dict[str, dict[str, Any]]:
    scored = plain(run("score_deal", _TABLE))
    by_multiplier = {"players": _TRIO, "multiplier": "2.55", "decimals": 2}
    by_fee = {"players": _TRIO, "fee_percent": "15"}
    points = {"deal": _FIRST_DEAL, "point_value": "0.05", "rules": "points"}
    pool = {"buy_in": "25", "rules": "pool-101"}
    match = {"deal_count": 1, "buy_in": "5", "rules": "deals"}
    rejoined = {"winner": "asha", "points": {"bala": 40, "chitra": 25}, "rejoin": ["bala"]}
    return {
        "settle_points": {
            "multiplier": {**by_multiplier, **points, "multiplier": "0.85"},
            "from_score_deal": {**by_fee, **points, "deal": scored},
        },
        "settle_pool": {
            "rejoin": {
                **by_multiplier,
                **pool,
                "start": {"bala": {"total": 70, "entries": 1}},
                "deals": [rejoined],
            },
            "split": {
                **by_fee,
                **pool,
                "deals": [{**scored, "left": ["chitra"]}],
                "split": "drops",
                "drop_value": "10",
            },
        },
        "settle_deals": {
            "won": {**by_multiplier, **match, "deals": [_FIRST_DEAL], "starting_chips": 80},
            "tied": {
                **by_fee,
                **match,
                "deal_count": 2,
                "deals": [_FIRST_DEAL, {"winner": "bala", "points": {"asha": 40, "chitra": 25}}],
            },
        },
        "settle_classic": {
            "under_way": {
                "players": _TRIO,
                "deals": [_FIRST_DEAL],
                "target": 500,
                "deal_count": 10,
                "time_up": False,
                "rules": "classic",
            }
        },
    }


def _batch() -> dict[str, Any]:
    claimed = {
        "id": "deal-17/bala",
        "op": "score",
        "request": {"wild_joker": "QH", "groups": _LOSING},
        "claimed": {"points": 43},
        "time": "2026-03-01T18:30:00Z",
        "version": "4.2",
    }
    refused = {"op": "penalty", "request": {"event": "first_drop", "rules": "classic"}}
    return {"two_records": {"records": [claimed, refused]}}
