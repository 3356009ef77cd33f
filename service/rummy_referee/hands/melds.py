"""What one group of cards is, and what its jokers stand for."""

from collections.abc import Sequence
from functools import lru_cache

from rummy_referee.hands.cards import (
    ACE,
    DECK,
    HIGH_ACE,
    LADDERS,
    Card,
    Cards,
)
from rummy_referee.hands.melding import LONGEST_SEQUENCE, SMALLEST_MELD, Melding
from rummy_referee.hands.points import Kind

_RUNS_OF = {
    (suit, size): [ladder[low : low + size] for low in range(HIGH_ACE + 1 - size, 0, -1)]
    for suit, ladder in LADDERS.items()
    for size in range(SMALLEST_MELD, LONGEST_SEQUENCE + 1)
}
_PURE_RUNS = frozenset(frozenset(run) for runs in _RUNS_OF.values() for run in runs)
_SAME_SUIT = {suit: frozenset(ladder[ACE:]) for suit, ladder in LADDERS.items()}
_SAME_RANK = [tuple(ladder[rank] for ladder in LADDERS.values()) for rank in range(HIGH_ACE)]
FELLOWS = {card: (_SAME_SUIT[card.suit], frozenset(_SAME_RANK[card.rank])) for card in DECK}


def kind_of(cards: Cards, melding: Melding) -> Kind:
    """The first kind that fits."""
    size, distinct = len(cards), frozenset(cards)
    if distinct in _PURE_RUNS and len(distinct) == size:
        return "pure_sequence"
    naturals = distinct - melding.jokers
    if not naturals:
        return _kind_of_jokers(cards, melding)
    if size < SMALLEST_MELD:
        return "invalid"
    if len(distinct) < size and repeated(cards, naturals):
        return "pure_sequence" if is_tunnela(cards, melding) else "invalid"
    of_its_suit, of_its_rank = FELLOWS[next(iter(naturals))]
    if naturals <= of_its_suit and _is_a_run(cards, naturals, melding):
        return "impure_sequence"
    return "set" if naturals <= of_its_rank and size <= melding.largest_set else "invalid"


def reading_of(cards: Cards, kind: Kind, melding: Melding) -> Cards | None:
    """The card that each card of a meld stands for. Jokers alone stand for nothing certain."""
    if melding.jokers.isdisjoint(cards):
        return cards or None
    distinct = frozenset(cards)
    if not (naturals := distinct - melding.jokers):
        return cards if distinct in _PURE_RUNS and len(distinct) == len(cards) else None
    if kind == "pure_sequence":
        return cards
    places = _SAME_RANK[next(iter(naturals)).rank] if kind == "set" else run_for(cards, naturals)
    return _stand_in(cards, places) if places and len(places) >= len(cards) else None


def repeated(cards: Cards, naturals: frozenset[Card]) -> list[Card]:
    return [card for card in naturals if cards.count(card) > 1]


def is_tunnela(cards: Cards, melding: Melding) -> bool:
    return len(cards) == SMALLEST_MELD and cards[0] in melding.tunnelas and len(set(cards)) == 1


def run_for(cards: Cards, naturals: frozenset[Card]) -> Cards | None:
    """The run that `cards` would be, with as many wild cards in their own place as can be.

    Its naturals must be of one suit, and none may repeat.
    """
    run = _run_through(naturals, len(cards)) if naturals else None
    if naturals and (not run or _SAME_SUIT[run[0].suit].isdisjoint(set(cards).difference(run))):
        return run
    suits = [run[0].suit] if run else LADDERS
    others = (each for suit in suits for each in _RUNS_OF.get((suit, len(cards)), ()))
    runs = [each for each in others if set(each).issuperset(naturals)]
    return max(
        [run, *runs] if run else runs, key=lambda each: len(set(each) & set(cards)), default=None
    )


def _is_a_run(cards: Cards, naturals: frozenset[Card], melding: Melding) -> bool:
    if naturals and len(cards) <= melding.stand_ins:
        return _run_through(naturals, len(cards)) is not None
    run = run_for(cards, naturals)
    return run is not None and len(set(run) - set(cards)) <= melding.stand_ins


def _kind_of_jokers(cards: Cards, melding: Melding) -> Kind:
    if not cards:
        return "ignored"
    if is_tunnela(cards, melding):
        return "pure_sequence"
    if melding.jokers_alone == "sequence" and _is_a_run(cards, frozenset(), melding):
        return "impure_sequence"
    if melding.jokers_alone != "invalid" and SMALLEST_MELD <= len(cards) <= melding.largest_set:
        return "set"
    return "ignored" if melding.loose_jokers else "invalid"


@lru_cache(maxsize=4096)
def _run_through(cards: frozenset[Card], size: int) -> Cards | None:
    """A run of `size` that has a place for each of `cards`, which are of one suit."""
    ranks = sorted({card.rank for card in cards})
    if size > LONGEST_SEQUENCE:
        return None
    low, high = ranks[0], ranks[-1]
    if low == ACE and high - low >= size:
        low, high = ranks[1], HIGH_ACE
    if high - low >= size:
        return None
    low = min(low, HIGH_ACE + 1 - size)
    return LADDERS[next(iter(cards)).suit][low : low + size]


def _stand_in(cards: Cards, places: Sequence[Card]) -> Cards:
    """A card in its own place reads as itself; the others fill the empty places in order."""
    empty, reading = list(places), list(cards)
    stand_ins = []
    for index, card in enumerate(cards):
        if card in empty:
            empty.remove(card)
        else:
            stand_ins.append(index)
    for index in stand_ins:
        reading[index] = empty.pop(0)
    return tuple(reading)
