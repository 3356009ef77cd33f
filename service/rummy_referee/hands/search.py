"""The exact search: the least value that naturals must leave outside melds.

Naturals are a *pile*: an integer with a bit for each card of the deck, in three layers for a
card's first, second and third copy. Jokers are only a count. The lowest card left is either left
out or put in one of the few melds that it can start, and every position is solved once.

Runs of up to five are enough, because a longer one splits into such runs.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from rummy_referee.hands.cards import ACE, DECK, HIGH_ACE, LADDERS, Card, Cards
from rummy_referee.hands.melds import SMALLEST_MELD

LONGEST_RUN = 2 * SMALLEST_MELD - 1
NO_WAY = 1000
_LAYER = len(DECK)
_FIRST_LAYER = (1 << _LAYER) - 1
_EVERY_LAYER = 1 | 1 << _LAYER | 1 << 2 * _LAYER


class Meld(NamedTuple):
    jokers: int
    bits: int
    is_sequence: bool
    naturals: Cards


_Position = tuple[int, int, bool]
_Choice = tuple[int, Meld | None]


def pile_of(cards: Iterable[Card]) -> int:
    pile = 0
    for card in cards:
        bit = 1 << card.place
        while pile & bit:
            bit <<= _LAYER
        pile |= bit
    return pile


def _take(pile: int, bits: int) -> int:
    """Remove one copy of each card: its other copies fall a layer."""
    taken = pile & bits
    return pile ^ taken | taken >> _LAYER


def _meld(naturals: Cards, size: int, is_sequence: bool) -> Meld:
    jokers = max(size, SMALLEST_MELD) - len(naturals)
    return Meld(jokers, pile_of(naturals) * _EVERY_LAYER, is_sequence, naturals)


def _subsets(cards: Cards) -> Iterator[Cards]:
    for size in range(len(cards) + 1):
        yield from combinations(cards, size)


def _melds_led_by(card: Card) -> list[Meld]:
    """Every meld whose first natural in deck order is `card`, thriftiest with jokers first."""
    ladder = LADDERS[card.suit]
    above = ladder[card.rank + 1 : min(card.rank + LONGEST_RUN, HIGH_ACE)]
    melds = [
        _meld((card, *rest), (card, *rest)[-1].rank - card.rank + 1, True)
        for rest in _subsets(above)
    ]
    if card.rank == ACE:
        below = ladder[HIGH_ACE + 1 - LONGEST_RUN : HIGH_ACE]
        melds += [
            _meld((*rest, card), HIGH_ACE - rest[0].rank + 1, True)
            for rest in _subsets(below)
            if rest
        ]
    same_rank = tuple(other for other in DECK[card.place + 1 :] if other.rank == card.rank)
    melds += [_meld((card, *rest), len(rest) + 1, False) for rest in _subsets(same_rank) if rest]
    return sorted(melds, key=lambda meld: (meld.jokers, -len(meld.naturals)))


_LED_BY = [_melds_led_by(card) for card in DECK]
_PARTNERS = [pile_of({card for meld in melds for card in meld.naturals}) for melds in _LED_BY]
_ALONE = [pile_of([card]) * _EVERY_LAYER for card in DECK]
_VALUES = [card.value for card in DECK]


@lru_cache(maxsize=8192)
def _melds_among(partners: int) -> tuple[Meld, ...]:
    led = _LED_BY[(partners & -partners).bit_length() - 1]
    return tuple(meld for meld in led if not meld.bits & _FIRST_LAYER & ~partners)


class Search:
    """One hand's search. Positions are remembered, so asking again about part of it is cheap."""

    def __init__(self, jokers_alone_are_a_sequence: bool) -> None:
        self._jokers_alone_are_a_sequence = jokers_alone_are_a_sequence
        self._solved: dict[_Position, _Choice] = {}

    def least_left(self, pile: int, jokers: int, needs_sequence: bool) -> int:
        """NO_WAY or more where a sequence is needed and none can be made."""
        stranded = 0
        while pile:
            place = (pile & -pile).bit_length() - 1
            melds = _melds_among(pile & _PARTNERS[place])
            if melds[0].jokers <= jokers:
                position = pile, jokers, needs_sequence
                known = self._solved.get(position) or self._choose(position, place, melds)
                return stranded + known[0]
            stranded += _VALUES[place]
            pile = _take(pile, _ALONE[place])
        lone_sequence = self._jokers_alone_are_a_sequence and jokers >= SMALLEST_MELD
        return NO_WAY if needs_sequence and not lone_sequence else stranded

    def _choose(self, position: _Position, place: int, melds: tuple[Meld, ...]) -> _Choice:
        """The best use of the lowest card: one of its melds, or none."""
        pile, jokers, needs_sequence = position
        least, best = 2 * NO_WAY, None
        for meld in melds:
            used, bits, is_sequence, _ = meld
            if used > jokers or not least:
                break
            still_needs = needs_sequence and not is_sequence
            left = self.least_left(_take(pile, bits), jokers - used, still_needs)
            if left < least:
                least, best = left, meld
        if (value := _VALUES[place]) < least:
            left = value + self.least_left(_take(pile, _ALONE[place]), jokers, needs_sequence)
            if left < least:
                least, best = left, None
        self._solved[position] = choice = least, best
        return choice

    def melds(self, pile: int, jokers: int, needs_sequence: bool) -> Iterator[Meld]:
        """The melds behind an answer that `least_left` has given."""
        while pile:
            choice = self._solved.get((pile, jokers, needs_sequence))
            if choice and (meld := choice[1]):
                yield meld
                pile, jokers = _take(pile, meld.bits), jokers - meld.jokers
                needs_sequence = needs_sequence and not meld.is_sequence
            else:
                pile = _take(pile, (pile & -pile) * _EVERY_LAYER)
