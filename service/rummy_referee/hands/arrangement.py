"""The best arrangement of a hand."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Annotated

from rummy_referee.hands.cards import (
    BY_PLACE,
    Card,
    Cards,
    GivenCards,
    Giver,
    Groups,
    SentCard,
    WildJoker,
    in_deck_order,
)
from rummy_referee.hands.declarations import Judgement, Score, judge, weigh
from rummy_referee.hands.melding import Melding, melding_of
from rummy_referee.hands.pack import require_in_pack
from rummy_referee.hands.points import loser_points
from rummy_referee.hands.rules import Rules
from rummy_referee.hands.search.arranging import Arranger
from rummy_referee.hands.special_wins import groups_for_a_special_win
from rummy_referee.refusals import ImpossibleHand

_AT = BY_PLACE.__getitem__


@dataclass(frozen=True)
class Arrangement(Score):
    """The answer of `arrange`."""

    discard: Annotated[
        Card | None, "The card to discard, where there is one more than a hand; else null."
    ]
    given_discard: Annotated[
        SentCard | None, "`discard` as it was sent, where groups have `given`."
    ] = field(default=None, kw_only=True)


def arrange(
    cards: Cards, wild_joker: WildJoker, rules: Rules, had_turn: bool = True
) -> Arrangement:
    melding = melding_of(rules, wild_joker)
    require_a_hand_or_one_more(cards, rules)
    hand, discard = judge_best(cards, melding)
    points, given = loser_points(hand.deadwood, hand.lives, had_turn, rules), None
    if isinstance(cards, GivenCards):
        giver = Giver(cards)
        hand = hand._replace(
            groups=tuple(replace(g, given=giver.each(g.cards)) for g in hand.groups)
        )
        given = giver.one(discard)
    return hand.answer(
        Arrangement, melding, True, points=points, discard=discard, given_discard=given
    )


def require_a_hand_or_one_more(cards: Cards, rules: Rules) -> None:
    if not 0 <= len(cards) - (size := rules.hand_size) <= 1:
        raise ImpossibleHand(
            f"This takes {size} or {size + 1} cards, not {len(cards)}.", ("cards",)
        )
    require_in_pack(cards, rules, ("cards",))


def judge_best(cards: Cards, melding: Melding) -> tuple[Judgement, Card | None]:
    groups, discard = best_groups(cards, melding)
    return judge(groups, melding), discard


def best_groups(cards: Cards, melding: Melding) -> tuple[Groups, Card | None]:
    """A possible hand in its best grouping, and the discard if it has one card more."""
    places, discard = Arranger(melding.shapes, [card.place for card in cards]).arrangement()
    groups = tuple([tuple(map(_AT, group)) for group in places])
    if (
        melding.special_wins
        and not weigh(groups, melding).valid
        and (win := groups_for_a_special_win(in_deck_order(cards), melding))
    ):
        rest = list(in_deck_order((Counter(cards) - Counter(sum(win, ()))).elements()))
        spare = rest.pop(0) if len(cards) > melding.rules.hand_size else None
        return (*win, tuple(rest)) if rest else win, spare
    return groups, BY_PLACE[discard] if discard >= 0 else None
