"""Requests about one hand."""

from typing import Any

from rummy_referee.contract.requests.cards import (
    CardField,
    CardsField,
    GroupsField,
    StockField,
    WildJokerField,
)
from rummy_referee.contract.requests.fields import (
    Boolean,
    Choice,
    Integer,
    Schema,
    SmallSchema,
    Variants,
)
from rummy_referee.contract.requests.rules import RulesField
from rummy_referee.contract.requests.samples import (
    LOSING,
    SPECIAL,
    TUNNELAS,
    UNGROUPED,
    WINNING,
    Ask,
    Examples,
)
from rummy_referee.hands.advice import Aim
from rummy_referee.hands.penalties import Event
from rummy_referee.hands.rules import FEWEST_PLAYERS, MOST_PLAYERS, MOST_POINTS, Rules


def had_turn_field() -> Boolean:
    return Boolean("Whether the loser had a turn; by default, true.", optional=True)


class ValidateRequest(SmallSchema):
    """A declaration to judge."""

    wild_joker = WildJokerField()
    groups = GroupsField("The cards, as the player grouped them.")
    discard = CardField("The card that finishes. It only counts towards copies.", optional=True)
    rules = RulesField()

    def examples(self, ask: Ask) -> Examples:
        twins = "4C 5C 6C 7C | 6S 7S JK | 2D 3D 4D | 3H 3H 3S"
        winning = [group.split() for group in WINNING.split("|")]
        five_tens = "4C 5C 6C 7C | 2D 3D 4D 5D | 10H 10D 10S 10C QH"
        house = {"preset": "points", **Rules().options(), "max_set_size": 5}
        return {
            "wrong_show": {"wild_joker": None, "groups": twins},
            "valid": {"wild_joker": "QH", "groups": winning, "discard": "8S", "rules": "pool-61"},
            "your_own_objects": {
                "wild_joker": {"rank": "Q", "suit": "hearts"},
                "groups": [
                    {"type": "run", "cards": ["4C_0", "5C_1", "6C_0", "7C_0"]},
                    *winning[1:],
                ],
            },
            "twenty_one_cards": {**SPECIAL, "groups": TUNNELAS},
            "house_rules": {"wild_joker": "Q", "groups": five_tens, "rules": house},
        }


class ScoreRequest(SmallSchema):
    """A losing hand to score as it was grouped."""

    wild_joker = WildJokerField()
    groups = GroupsField("The cards, as the player grouped them.")
    had_turn = had_turn_field()
    rules = RulesField()

    def examples(self, ask: Ask) -> Examples:
        return {
            "special_win": {**SPECIAL, "groups": TUNNELAS},
            "loser": {"wild_joker": "QH", "groups": LOSING, "had_turn": True, "rules": "points"},
        }


class ArrangeRequest(SmallSchema):
    """Cards to group in the best way."""

    wild_joker = WildJokerField()
    cards = CardsField("A hand, or one card more to have the discard chosen too.")
    had_turn = had_turn_field()
    rules = RulesField()

    def examples(self, ask: Ask) -> Examples:
        return {
            "fourteen_cards": {"wild_joker": "QH", "cards": f"{UNGROUPED} JK", "rules": "points"},
            "special_win": {**SPECIAL, "cards": TUNNELAS.replace(" |", "")},
            "halved": {
                "wild_joker": "QH",
                "cards": UNGROUPED,
                "had_turn": False,
                "rules": {"deal_show_half": True},
            },
            "with_copy_numbers": {
                "wild_joker": "QH",
                "cards": [f"{card}#1" for card in UNGROUPED.split()] + ["JK#2"],
            },
        }


class AdviseRequest(Schema):
    """A hand in play, and what its player knows."""

    wild_joker = WildJokerField()
    cards = CardsField("A hand, or a hand and the card just drawn.")
    seen = StockField("The other cards that are known not to be in the stock.", optional=True)
    open_card = CardField("The top card of the open pile.", optional=True)
    taken = CardField("After drawing from the open pile, the card taken.", optional=True)
    aim = Choice(
        "`win`, the default, seeks the nearest win. `points` seeks the most points.",
        "Aim",
        Aim,
        optional=True,
    )
    players = Integer(
        "For `points`, how many are still in; by default, 2.",
        FEWEST_PLAYERS,
        MOST_PLAYERS,
        optional=True,
    )
    turns_played = Integer(
        "For `points`, the player's finished turns, missed ones too; by default, 0.", optional=True
    )
    forfeited = Integer(
        "For `points`, the points of the players who are out; by default, 0.",
        most=MOST_POINTS * MOST_PLAYERS,
        optional=True,
    )
    rules = RulesField()

    def examples(self, ask: Ask) -> Examples:
        hand = {"wild_joker": "QH", "cards": UNGROUPED, "rules": "points"}
        numbered = [f"{card}#1" for card in UNGROUPED.split()]
        for_points = {"aim": "points", "players": 3, "turns_played": 2, "forfeited": 20}
        return {
            "before_drawing": {**hand, "seen": "QH 5H", "open_card": "JS"},
            "after_drawing": {**hand, "cards": [*numbered, "JK#2"], "taken": "JK"},
            "should_i_drop": {**hand, "open_card": "JS", **for_points},
            "best_for_points": {**hand, "cards": f"{UNGROUPED} JK", **for_points},
        }


_EVENTS = Variants(
    "event",
    {
        "drop": "turns_played has_drawn?",
        "left": "turns_played? has_drawn?",
        "missed_turns": "missed_turns",
    },
)


class PenaltyRequest(Schema):
    """A drop, an absence or a wrong show."""

    event = Choice(f"What happened. {_EVENTS}", "PenaltyEvent", Event)
    turns_played = Integer("The player's earlier turns, missed ones too.", optional=True)
    has_drawn = Boolean("Whether they drew in this turn; by default, false.", optional=True)
    missed_turns = Integer(
        "Turns missed: in a row, or in all under `missed_turns_in_all`.", optional=True
    )
    rules = RulesField()

    def build(self, loaded: dict[str, Any]) -> dict[str, Any]:
        _EVENTS.check(loaded)
        return loaded

    def examples(self, ask: Ask) -> Examples:
        return {
            "drop": {"event": "drop", "turns_played": 2, "has_drawn": False, "rules": "pool-201"},
            "missed_turns": {"event": "missed_turns", "missed_turns": 3},
        }
