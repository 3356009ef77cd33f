"""Do the cards dealt fit the pack?

Hands are drawn without replacement, so a deal of n cards from N varies less than n independent
draws would, by the factor (N - n) / (N - 1). Every test here is made both with the cut card in
the pack and with it set aside, and the kinder result stands.
"""

from collections.abc import Sequence
from copy import copy
from itertools import product
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, stats

from rummy_referee.fairness.dealt import Deal
from rummy_referee.hands.cards import CARDS, Card
from rummy_referee.hands.pack import copies_in_pack
from rummy_referee.hands.rules import OPTIONS

Array = NDArray[np.float64]

_T = TypeVar("_T")

POWER = 0.8
_PACK_OPTIONS = ("decks", "printed_jokers_per_deck", "one_deck_up_to")
# A few impossible deals are bad rows; more than this share means another pack.
_MOST_IMPOSSIBLE = 0.02


class CardCounts(NamedTuple):
    observed: Array
    expected: Array
    variance: Array

    @property
    def in_pack(self) -> NDArray[np.bool_]:
        return self.expected > 0

    @property
    def excess(self) -> Array:
        """For each card of the pack, the share by which it came up more than it should."""
        return self.observed[self.in_pack] / self.expected[self.in_pack] - 1

    @property
    def p_value(self) -> float:
        squares = (self.observed - self.expected)[self.in_pack] ** 2 / self.variance[self.in_pack]
        return float(stats.chi2.sf(squares.sum(), len(squares) - 1))

    def detectable(self, level: float) -> float:
        """The excess of a single card that the test would usually catch."""
        freedom = int(self.in_pack.sum()) - 1
        critical = stats.chi2.isf(level, freedom)
        shift = optimize.brentq(lambda x: stats.ncx2.sf(critical, freedom, x) - POWER, 1e-6, 1e4)
        return float(np.sqrt(shift * self.variance[0]) / self.expected[0])


class JokerCount(NamedTuple):
    excess: float
    """Beyond what either way with the cut card explains."""
    deviation: float
    leeway: float
    """How far apart the two ways are: a bias can hide between them."""

    @property
    def p_value(self) -> float:
        return (
            float(2 * stats.norm.sf(abs(self.excess) / self.deviation)) if self.deviation else 1.0
        )


class Dealing:
    """Deals as arrays, with a row for each deal and a column for each card, under one pack."""

    def __init__(self, deals: Sequence[Deal]) -> None:
        self._tables, self._table_of = _distinct([(d.rules, len(d.hands)) for d in deals])
        self._is_joker = _marks([deal.wild_joker.jokers for deal in deals])
        self._may_be_cut = _marks([deal.wild_joker.cut_cards for deal in deals])
        self.dealt = np.zeros((len(deals), len(CARDS)))
        for row, deal in zip(self.dealt, deals, strict=True):
            places = [card.place for hand in deal.hands for card in hand.cards]
            row += np.bincount(places, minlength=len(CARDS))
        self._use_pack({})

    def under(self, changes: dict[str, int]) -> "Dealing":
        other = copy(self)
        other._use_pack(changes)
        return other

    def _use_pack(self, changes: dict[str, int]) -> None:
        tables = [rules.changed(**changes).at_table(players) for rules, players in self._tables]
        copies = [[copies_in_pack(card, rules) for card in CARDS.values()] for rules in tables]
        self.changes = changes
        self.copies = np.array(copies, float).reshape(-1, len(CARDS))[self._table_of]
        self.possible = np.asarray((self.dealt <= self.copies).all(axis=1))

    def card_counts(self) -> CardCounts:
        observed = self.dealt[self.possible].sum(axis=0)
        models = [
            CardCounts(observed, (size * share).sum(axis=0), (spread * share).sum(axis=0))
            for size, spread, share in self._models()
        ]
        return max(models, key=lambda counts: counts.p_value)

    def joker_count(self) -> JokerCount:
        is_joker = self._is_joker[self.possible]
        observed = (self.dealt[self.possible] * is_joker).sum()
        expected, variances = [], []
        for size, spread, share in self._models():
            chance = (share * is_joker).sum(axis=1, keepdims=True)
            expected.append((size * chance).sum())
            variances.append((spread * chance * (1 - chance)).sum())
        nearest = np.clip(observed, min(expected), max(expected))
        return JokerCount(
            float(observed - nearest), float(np.sqrt(max(variances))), float(np.ptp(expected))
        )

    def fits(self, level: float) -> bool:
        impossible = (~self.possible).sum()
        if impossible >= 3 and impossible > _MOST_IMPOSSIBLE * len(self.possible):
            return False
        return self._twins_p_value() >= level and self.card_counts().p_value >= level

    def _twins_p_value(self) -> float:
        """Counts alone cannot tell one deck from two; pairs of the same card in a deal can."""
        dealt, copies = self.dealt[self.possible], self.copies[self.possible]
        chance = _pairs(copies).sum(axis=1) / _pairs(copies.sum(axis=1))
        expected = float(_pairs(dealt.sum(axis=1)) @ chance)
        surprise = abs(_pairs(dealt).sum() - expected) / np.sqrt(max(expected, 1))
        return float(2 * stats.norm.sf(surprise))

    def _models(self) -> list[tuple[Array, Array, Array]]:
        """For each way with the cut card: cards dealt, that number's spread, each card's share."""
        copies = self.copies[self.possible]
        cut = copies * self._may_be_cut[self.possible]
        cut /= np.maximum(cut.sum(axis=1, keepdims=True), 1)
        size = self.dealt[self.possible].sum(axis=1, keepdims=True)
        models = []
        for pack in (copies, copies - cut):
            total = pack.sum(axis=1, keepdims=True)
            models.append((size, size * np.maximum(total - size, 1) / (total - 1), pack / total))
        return models


def _distinct(values: list[_T]) -> tuple[list[_T], list[int]]:
    """The different values, and for each of `values` its index among them."""
    indexes: dict[_T, int] = {}
    index_of = [indexes.setdefault(value, len(indexes)) for value in values]
    return list(indexes), index_of


def _marks(sets: list[frozenset[Card]]) -> Array:
    distinct, index_of = _distinct(sets)
    rows = [[card in cards for card in CARDS] for cards in distinct]
    return np.array(rows, float).reshape(-1, len(CARDS))[index_of]


def _pairs(counts: Array) -> Array:
    return counts * (counts - 1) / 2


def best_pack(stated: Dealing, level: float) -> Dealing:
    """The stated pack, unless it does not fit and one with the fewest changes does."""
    if stated.fits(level):
        return stated
    decks, jokers, small_tables = (
        [{o.name: value} for value in range(o.minimum or 0, (o.maximum or 0) + 1)]
        for name in _PACK_OPTIONS
        for o in OPTIONS
        if o.name == name
    )
    sizes = decks + small_tables
    others = [*decks, *jokers, *small_tables, *(a | b for a, b in product(sizes, jokers))]
    return next((pack for pack in map(stated.under, others) if pack.fits(level)), stated)
