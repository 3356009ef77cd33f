"""How far a hand is from winning, and what to draw and throw."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, Literal

from rummy_referee.hands.arrangement import require_a_hand_or_one_more
from rummy_referee.hands.cards import BY_PLACE, Card, Cards, Giver, SentCard, WildJoker, at_places
from rummy_referee.hands.declarations import Given
from rummy_referee.hands.melding import Melding, melding_of
from rummy_referee.hands.pack import copies_in_pack, require_in_pack
from rummy_referee.hands.rules import Rules, RulesUsed
from rummy_referee.hands.search.arranging import Arranger
from rummy_referee.hands.search.nearing import Nearest
from rummy_referee.refusals import InvalidRequest, NotAllowed

LARGEST_HAND = 13
_PLACES_BY_BYTE = [
    (first, [[first + bit for bit in range(8) if byte >> bit & 1] for byte in range(256)])
    for first in range(0, len(BY_PLACE), 8)
]

Pile = Literal["stock", "open"]
Distance = Annotated[
    int, "The fewest cards to replace, by any cards at all, to have a valid declaration."
]
Outs = Annotated[int, "How many helpful cards may still be drawn: the sum of their `left`."]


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
    discards: Annotated[tuple[Discard, ...], "After drawing, each different card, best first."]
    discard: Annotated[Card | None, "The first of `discards`, or null."]
    given_spare: Given
    given_discard: Annotated[SentCard | None, "`discard` as it was sent, where `plan` has `given`."]
    wild_rank: Annotated[str | None, "The rank that is wild, or null."]
    rules: RulesUsed


def advise(
    cards: Cards,
    wild_joker: WildJoker,
    rules: Rules,
    seen: Cards = (),
    open_card: Card | None = None,
    taken: Card | None = None,
) -> Advice:
    melding = melding_of(rules, wild_joker)
    if why := why_no_advice(rules):
        raise NotAllowed(f"There is no advice {why}.", ("rules",))
    require_a_hand_or_one_more(cards, rules)
    left = _copies_left(cards, seen, open_card, rules)
    places = [card.place for card in cards]
    nearest = Nearest(melding.shapes, places)
    found = nearest.search()
    if taken and (taken not in cards or len(cards) == rules.hand_size):
        raise InvalidRequest("Send taken after drawing, as one of the cards.", ("taken",))
    if taken and not rules.throw_back and cards.count(taken) == 1:
        del found[taken.place]
    discards = _ranked(found, places, left, melding) if len(cards) > rules.hand_size else ()
    discard = discards[0].card if discards else None
    distance, wanted = found[discard.place if discard else -1]
    helpful = _places_in(wanted)
    melds, spare = nearest.plan(discard.place if discard else -1)
    giver = Giver(cards)
    return Advice(
        distance=distance,
        helpful=tuple([_helpful_card(place, left[place]) for place in helpful]),
        outs=sum(map(left.__getitem__, helpful)),
        plan=tuple(
            [PlannedMeld(held := at_places(meld), n, giver.each(held)) for meld, n in melds]
        ),
        spare=(spare_cards := at_places(sorted(spare))),
        draw=None if discard or not open_card else _pile(open_card, helpful, melding),
        discards=discards,
        discard=discard,
        given_spare=giver.each(spare_cards),
        given_discard=giver.one(discard),
        wild_rank=wild_joker.rank,
        rules=rules.used,
    )


def why_no_advice(rules: Rules) -> str | None:
    if rules.hand_size > LARGEST_HAND:
        return f"for hands of over {LARGEST_HAND} cards"
    return "under rules with special wins" if rules.special_wins else None


def _copies_left(cards: Cards, seen: Cards, open_card: Card | None, rules: Rules) -> list[int]:
    left = [rules.decks] * (len(BY_PLACE) - 1) + [copies_in_pack(BY_PLACE[-1], rules)]
    known = (*cards, *seen, open_card) if open_card else (*cards, *seen)
    for card in known:
        left[card.place] -= 1
    if min(left) < 0:
        require_in_pack((*cards, *seen), rules, ("seen",))
        require_in_pack(known, rules, ("open_card",))
    return left


def _ranked(
    found: dict[int, tuple[int, int]], places: list[int], left: list[int], melding: Melding
) -> tuple[Discard, ...]:
    arranger = Arranger(melding.shapes, places)
    ranks = sorted(
        (
            distance,
            -sum(map(left.__getitem__, _places_in(wanted))),
            arranger.points_without(place),
            place,
        )
        for place, (distance, wanted) in found.items()
    )
    tied = [rank for rank in ranks if rank[:3] == ranks[0][:3]]
    best = next((rank for rank in tied if rank[3] not in melding.joker_places), ranks[0])
    ranks.insert(0, ranks.pop(ranks.index(best)))  # A joker thrown would help the next player.
    return tuple(
        [Discard(BY_PLACE[place], far, -outs, points) for far, outs, points, place in ranks]
    )


def _pile(open_card: Card, helpful: list[int], melding: Melding) -> Pile:
    return "open" if open_card.place in helpful and open_card not in melding.unpickable else "stock"


def _places_in(cards: int) -> list[int]:
    places: list[int] = []
    for first, table in _PLACES_BY_BYTE:
        places += table[cards >> first & 255]
    return places


@cache
def _helpful_card(place: int, left: int) -> HelpfulCard:
    return HelpfulCard(BY_PLACE[place], left)
