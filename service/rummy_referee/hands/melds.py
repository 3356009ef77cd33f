"""What one group of cards is, and what its jokers stand for."""

from collections.abc import Sequence
from typing import Literal

from rummy_referee.hands.cards import (
    ACE,
    HIGH_ACE,
    LADDERS,
    PRINTED_JOKER,
    RANKS,
    Card,
    Cards,
    WildJoker,
)
from rummy_referee.hands.rules import Rules

Kind = Literal["pure_sequence", "impure_sequence", "set", "ignored", "invalid"]

SMALLEST_MELD = 3
LONGEST_SEQUENCE = len(RANKS)

PURE_RUNS = {
    frozenset(run): run
    for ladder in LADDERS.values()
    for size in range(SMALLEST_MELD, LONGEST_SEQUENCE + 1)
    for run in (ladder[low : low + size] for low in range(ACE, HIGH_ACE - size + 2))
}
_SAME_SUIT = {suit: frozenset(ladder[ACE:]) for suit, ladder in LADDERS.items()}
_SAME_RANK = [frozenset(ladder[rank] for ladder in LADDERS.values()) for rank in range(HIGH_ACE)]


def read_group(cards: Cards, wild_joker: WildJoker, rules: Rules) -> tuple[Kind, Cards | None]:
    """The first kind that fits, and the card that each of `cards` stands for."""
    size, distinct = len(cards), frozenset(cards)
    if distinct in PURE_RUNS and len(distinct) == size:
        return "pure_sequence", cards
    naturals = naturals_of(cards, wild_joker)
    if not naturals:
        return _kind_of_jokers(cards, rules), None
    if size < SMALLEST_MELD:
        return "invalid", None
    if len(distinct) == 1 and is_tunnela(cards, rules):
        return "pure_sequence", cards
    if one_suit(naturals) and (run := _run_through(naturals, size)):
        return "impure_sequence", _stand_in(cards, _favouring_wilds(run, cards, naturals))
    if one_rank(naturals) and len(set(naturals)) == len(naturals) and size <= rules.max_set_size:
        return "set", _read_set(cards, naturals)
    return "invalid", None


def naturals_of(cards: Cards, wild_joker: WildJoker) -> Cards:
    jokers = wild_joker.jokers
    return cards if jokers.isdisjoint(cards) else tuple([c for c in cards if c not in jokers])


def is_tunnela(cards: Cards, rules: Rules) -> bool:
    return rules.tunnela and cards == (cards[0],) * 3 and cards[0] is not PRINTED_JOKER


def one_rank(cards: Cards) -> bool:
    return not cards or _SAME_RANK[cards[0].rank].issuperset(cards)


def one_suit(cards: Cards) -> bool:
    return _SAME_SUIT[cards[0].suit].issuperset(cards)


def _kind_of_jokers(cards: Cards, rules: Rules) -> Kind:
    if not cards:
        return "ignored"
    if is_tunnela(cards, rules):
        return "pure_sequence"
    if rules.joker_only_group == "sequence" and SMALLEST_MELD <= len(cards) <= LONGEST_SEQUENCE:
        return "impure_sequence"
    if SMALLEST_MELD <= len(cards) <= rules.max_set_size:
        return "set"
    return "ignored" if rules.loose_jokers else "invalid"


def _run_through(cards: Sequence[Card], size: int) -> Cards | None:
    """A run of `size` that has a place for each of `cards`, which are of one suit."""
    ranks = sorted({card.rank for card in cards})
    if len(ranks) < len(cards) or size > LONGEST_SEQUENCE:
        return None
    low, high = ranks[0], ranks[-1]
    if low == ACE and high - low >= size:
        low, high = ranks[1], HIGH_ACE
    if high - low >= size:
        return None
    low = min(low, HIGH_ACE + 1 - size)
    return LADDERS[cards[0].suit][low : low + size]


def _favouring_wilds(run: Cards, cards: Cards, naturals: Cards) -> Cards:
    """Where a wild card can stand in its own place, that is the reading a player expects."""
    for card in cards:
        if card.suit == run[0].suit and card not in run:
            return _run_through([*naturals, card], len(cards)) or run
    return run


def _read_set(cards: Cards, naturals: Cards) -> Cards | None:
    if len(naturals) == len(cards):
        return cards
    if len(cards) > len(LADDERS):
        return None
    return _stand_in(cards, [ladder[naturals[0].rank] for ladder in LADDERS.values()])


def _stand_in(cards: Cards, places: Sequence[Card]) -> Cards:
    """A card in its own place reads as itself; the others fill the empty places in order."""
    empty = [place for place in reversed(places) if place not in cards]
    reading: list[Card] = []
    for card in cards:
        reading.append(card if card in places and card not in reading else empty.pop())
    return tuple(reading)
