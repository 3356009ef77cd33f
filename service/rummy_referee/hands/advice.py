"""How far a hand is from winning, what it is worth, and what to draw and throw."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal

from rummy_referee.hands.arrangement import require_a_hand_or_one_more
from rummy_referee.hands.cards import BY_PLACE, Card, Cards, Giver, SentCard, WildJoker
from rummy_referee.hands.choices import Pile, draw_choices, in_hundredths, throws_by_value
from rummy_referee.hands.declarations import Given
from rummy_referee.hands.melding import melding_of
from rummy_referee.hands.pack import require_in_pack
from rummy_referee.hands.prospects import SearchedHand, Unseen, is_in, places_in
from rummy_referee.hands.rules import FEWEST_PLAYERS, Rules, RulesUsed
from rummy_referee.hands.terms import Situation
from rummy_referee.hands.valuation import Valuation
from rummy_referee.refusals import InvalidRequest, NotAllowed

LARGEST_HAND = 13

Aim = Literal["win", "points"]
Distance = Annotated[
    int, "The fewest cards to replace, by any cards at all, to have a valid declaration."
]
Outs = Annotated[int, "How many helpful cards may still be drawn: the sum of their `left`."]
_DISCARDS = "After drawing, each different card, best first."


@dataclass(frozen=True)
class HelpfulCard:
    """A card that, once drawn, allows a discard that lowers the distance."""

    card: Annotated[Card, "The card."]
    left: Annotated[int, "Its copies in the pack, less those in `cards`, `seen` and `open_card`."]


@dataclass(frozen=True)
class PlannedMeld:
    """One meld of a nearest win."""

    cards: Annotated[Cards, "The cards held for it."]
    missing: Annotated[int, "How many more it needs."]
    given: Given


@dataclass(frozen=True)
class Discard:
    """What a hand is without one of its cards."""

    card: Annotated[Card, "The card to throw."]
    distance: Distance
    outs: Outs
    points: Annotated[int, "The points of the best arrangement."]


@dataclass(frozen=True)
class Advice:
    """The answer of `advise`. After drawing, it speaks of the hand without `discard`."""

    distance: Distance
    helpful: Annotated[
        tuple[HelpfulCard, ...], "In deck order, with `JK` last. Empty at distance 0."
    ]
    outs: Outs
    plan: Annotated[tuple[PlannedMeld, ...], "One nearest win. Which one is not promised."]
    spare: Annotated[Cards, "The cards that the plan replaces."]
    draw: Annotated[Pile | None, "Where to draw; null with no `open_card`, or after drawing."]
    discards: Annotated[tuple[Discard, ...], _DISCARDS]
    discard: Annotated[Card | None, "The first of `discards`, or null."]
    given_spare: Given
    given_discard: Annotated[SentCard | None, "`discard` as it was sent, where `plan` has `given`."]
    wild_rank: Annotated[str | None, "The rank that is wild, or null."]
    rules: RulesUsed


@dataclass(frozen=True)
class ValuedDiscard(Discard):
    """A discard of advice that aims at points."""

    value: Annotated[float, "With `aim: points`, the value of the hand without the card."]


@dataclass(frozen=True)
class PointsAdvice(Advice):
    """The answer of `advise` with `aim: points`."""

    discards: Annotated[tuple[ValuedDiscard, ...], _DISCARDS]
    value: Annotated[
        float, "With `aim: points`, the points to expect from playing on; below 0 for a loss."
    ]
    drop: Annotated[
        bool | None,
        "With `aim: points`, whether a drop costs less than playing on; null after drawing.",
    ]


def advise(
    cards: Cards,
    wild_joker: WildJoker,
    rules: Rules,
    seen: Cards = (),
    open_card: Card | None = None,
    taken: Card | None = None,
    aim: Aim = "win",
    players: int = FEWEST_PLAYERS,
    turns_played: int = 0,
    forfeited: int = 0,
) -> Advice:
    melding = melding_of(rules, wild_joker)
    if why := why_no_advice(rules):
        raise NotAllowed(f"There is no advice {why}.", ("rules",))
    require_a_hand_or_one_more(cards, rules)
    unseen = _unseen(cards, seen, open_card, rules)
    if taken and (taken not in cards or len(cards) == rules.hand_size):
        raise InvalidRequest("Send taken after drawing, as one of the cards.", ("taken",))
    hand = SearchedHand(cards, melding)
    if aim == "win":
        return _advice_for_a_win(hand, unseen, open_card, taken)
    valuation = Valuation(Situation(melding, unseen, players, turns_played, forfeited))
    if hand.has_drawn:
        return _advice_on_throwing(hand, valuation, taken)
    return _advice_on_drawing(hand, valuation, open_card)


def why_no_advice(rules: Rules) -> str | None:
    if rules.hand_size > LARGEST_HAND:
        return f"for hands of over {LARGEST_HAND} cards"
    return "under rules with special wins" if rules.special_wins else None


def discards_for_a_win(hand: SearchedHand, unseen: Unseen, taken: Card | None) -> list[Discard]:
    """The nearest to a win comes first."""
    discards = []
    for card in hand.discards(taken):
        distance, helpful = hand.nearness(card)
        discards.append(Discard(card, distance, unseen.count(helpful), hand.points(card)))
    discards.sort(key=lambda discard: (_rank(discard), discard.card.place))
    for index, discard in enumerate(discards):
        if _rank(discard) != _rank(discards[0]):
            break
        if discard.card not in hand.melding.jokers:  # A joker thrown would help the next player.
            discards.insert(0, discards.pop(index))
            break
    return discards


def _rank(discard: Discard) -> tuple[int, int, int]:
    return discard.distance, -discard.outs, discard.points


def _unseen(cards: Cards, seen: Cards, open_card: Card | None, rules: Rules) -> Unseen:
    known = (*cards, *seen, open_card) if open_card else (*cards, *seen)
    unseen = Unseen(known, rules)
    if min(unseen.left) < 0:
        require_in_pack((*cards, *seen), rules, ("seen",), opening="With the cards seen, ")
        require_in_pack(known, rules, ("open_card",), opening="With the open card, ")
    return unseen


def _advice_for_a_win(
    hand: SearchedHand, unseen: Unseen, open_card: Card | None, taken: Card | None
) -> Advice:
    if hand.has_drawn:
        discards = tuple(discards_for_a_win(hand, unseen, taken))
        return Advice(**_described(hand, unseen, discards), draw=None)
    pile: Pile | None = None
    if open_card:
        helps = is_in(open_card, hand.nearness().helpful)
        pile = "open" if helps and open_card not in hand.melding.unpickable else "stock"
    return Advice(**_described(hand, unseen, ()), draw=pile)


def _advice_on_throwing(hand: SearchedHand, valuation: Valuation, taken: Card | None) -> Advice:
    unseen = valuation.situation.unseen
    discards = tuple(
        ValuedDiscard(
            card=throw.card,
            distance=throw.hand.distance,
            outs=unseen.count(throw.hand.helpful),
            points=throw.hand.points,
            value=in_hundredths(throw.value),
        )
        for throw in throws_by_value(hand, valuation, taken)
    )
    described = _described(hand, unseen, discards)
    return PointsAdvice(**described, draw=None, value=discards[0].value, drop=None)


def _advice_on_drawing(hand: SearchedHand, valuation: Valuation, open_card: Card | None) -> Advice:
    after_open = None
    if open_card and open_card not in hand.melding.unpickable:
        after_open = throws_by_value(hand.with_card(open_card), valuation, open_card)[0]
    choices = draw_choices(hand.prospect(), after_open, valuation)
    return PointsAdvice(
        **_described(hand, valuation.situation.unseen, ()),
        draw=choices.pile if open_card else None,
        value=in_hundredths(choices.playing_on),
        drop=choices.should_drop,
    )


def _described(hand: SearchedHand, unseen: Unseen, discards: tuple[Discard, ...]) -> dict[str, Any]:
    """The fields that both aims have. They speak of the hand without its first discard."""
    discard = discards[0].card if discards else None
    distance, helpful = hand.nearness(discard)
    plan, giver = hand.plan(discard), Giver(hand.cards)
    return {
        "distance": distance,
        "helpful": tuple([_helpful_card(at, unseen.left[at]) for at in places_in(helpful)]),
        "outs": unseen.count(helpful),
        "plan": tuple(
            [PlannedMeld(held, missing, giver.each(held)) for held, missing in plan.melds]
        ),
        "spare": plan.spare,
        "discards": discards,
        "discard": discard,
        "given_spare": giver.each(plan.spare),
        "given_discard": giver.one(discard),
        "wild_rank": hand.melding.wild_rank,
        "rules": hand.melding.rules.used,
    }


@cache
def _helpful_card(place: int, left: int) -> HelpfulCard:
    return HelpfulCard(BY_PLACE[place], left)
