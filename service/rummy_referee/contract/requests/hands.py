"""Requests about one hand."""

from typing import Any

from rummy_referee.contract.requests.cards import CardField, CardsField, GroupsField, WildJokerField
from rummy_referee.contract.requests.fields import Boolean, Choice, Integer
from rummy_referee.contract.requests.rules import RulesField
from rummy_referee.contract.requests.shapes import Shape, Variants
from rummy_referee.hands.penalties import Event


def had_turn_field() -> Boolean:
    return Boolean("Whether the loser had a turn; by default, true.", optional=True)


class ValidateRequest(Shape):
    """A declaration to judge."""

    wild_joker = WildJokerField()
    groups = GroupsField("The 13 cards, as the player grouped them.")
    discard = CardField("The fourteenth card. It only counts towards copies.", optional=True)
    rules = RulesField()


class ScoreRequest(Shape):
    """A losing hand to score as it was grouped."""

    wild_joker = WildJokerField()
    groups = GroupsField("The 13 cards, as the player grouped them.")
    had_turn = had_turn_field()
    rules = RulesField()


class ArrangeRequest(Shape):
    """Cards to group in the best way."""

    wild_joker = WildJokerField()
    cards = CardsField("13 cards, or 14 to have the discard chosen too.")
    rules = RulesField()


_EVENTS = Variants("event", {"drop": "turns_played has_drawn?", "missed_turns": "missed_turns"})


class PenaltyRequest(Shape):
    """A drop, an absence or a wrong show."""

    event = Choice(f"What happened. {_EVENTS}", "PenaltyEvent", Event)
    turns_played = Integer("The player's earlier turns, missed ones too.", optional=True)
    has_drawn = Boolean("Whether they drew in this turn; by default, false.", optional=True)
    missed_turns = Integer("Turns missed in a row.", optional=True)
    rules = RulesField()

    def build(self, loaded: dict[str, Any]) -> dict[str, Any]:
        _EVENTS.check(loaded)
        return loaded
