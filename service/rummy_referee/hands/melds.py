"""What one group of cards is, and what its jokers stand for."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import filterfalse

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


def read_group(cards: Cards, melding: Melding) -> tuple[Kind, Cards | None]:
    """The first kind that fits, and the card that each of `cards` stands for."""
    size, distinct = len(cards), frozenset(cards)
    if distinct in _PURE_RUNS and len(distinct) == size:
        return "pure_sequence", cards
    naturals = distinct - melding.jokers
    if not naturals:
        return _kind_of_jokers(cards, melding), None
    if size < SMALLEST_MELD:
        return "invalid", None
    if len(distinct) < size and repeated(cards, naturals):
        return ("pure_sequence", cards) if is_tunnela(cards, melding) else ("invalid", None)
    of_its_suit, of_its_rank = FELLOWS[next(iter(naturals))]
    if (
        naturals <= of_its_suit
        and (run := run_for(cards, naturals))
        and _has_few_stand_ins(cards, run, melding)
    ):
        return "impure_sequence", _stand_in(cards, run)
    if naturals <= of_its_rank and size <= melding.largest_set:
        return "set", _read_set(cards, naturals)
    return "invalid", None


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


def _has_few_stand_ins(cards: Cards, run: Cards, melding: Melding) -> bool:
    return len(cards) <= melding.stand_ins or len(set(run) - set(cards)) <= melding.stand_ins


def _kind_of_jokers(cards: Cards, melding: Melding) -> Kind:
    if not cards:
        return "ignored"
    if is_tunnela(cards, melding):
        return "pure_sequence"
    if (
        melding.jokers_alone == "sequence"
        and (run := run_for(cards, frozenset()))
        and _has_few_stand_ins(cards, run, melding)
    ):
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


def _read_set(cards: Cards, naturals: frozenset[Card]) -> Cards | None:
    if len(naturals) == len(cards):
        return cards
    if len(cards) > len(LADDERS):
        return None
    return _stand_in(cards, _SAME_RANK[next(iter(naturals)).rank])


def _stand_in(cards: Cards, places: Sequence[Card]) -> Cards:
    """A card in its own place reads as itself; the others fill the empty places in order."""
    empty = filterfalse(cards.__contains__, places)
    reading: list[Card] = []
    for card in cards:
        reading.append(card if card in places and card not in reading else next(empty))
    return tuple(reading)
