"""Do the cards dealt fit the pack?

Hands are drawn without replacement, so a deal of n cards from N varies less than n independent
draws would, by the factor (N - n) / (N - 1). Every test here is made both with the cut card in
the pack and with it set aside, and the kinder result stands.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, stats

from rummy_referee.audit.dealt import Deal
from rummy_referee.hands.cards import CARDS, Card
from rummy_referee.hands.pack import copies_in_pack
from rummy_referee.hands.rules import OPTIONS, Rules

Array = NDArray[np.float64]

POWER = 0.8
_PACK_OPTIONS = ("decks", "printed_jokers_per_deck")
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

    def __init__(self, deals: Sequence[Deal], changes: dict[str, int] | None = None) -> None:
        self.deals, self.changes = deals, changes or {}
        tables = [(deal.rules, len(deal.hands)) for deal in deals]
        rules = {
            table: table[0].changed(**self.changes).at_table(table[1]) for table in set(tables)
        }
        copies = {table: _copies(each) for table, each in rules.items()}
        self.copies = np.array([copies[table] for table in tables], float).reshape(-1, len(CARDS))

    @cached_property
    def dealt(self) -> Array:
        counts = np.zeros_like(self.copies)
        for row, deal in zip(counts, self.deals, strict=True):
            places = [card.place for hand in deal.hands for card in hand.cards]
            row += np.bincount(places, minlength=len(CARDS))
        return counts

    @property
    def possible(self) -> NDArray[np.bool_]:
        return np.asarray((self.dealt <= self.copies).all(axis=1))

    def under(self, changes: dict[str, int]) -> "Dealing":
        other = Dealing(self.deals, changes)
        other.dealt = self.dealt
        return other

    def card_counts(self) -> CardCounts:
        observed = self.dealt[self.possible].sum(axis=0)
        models = [
            CardCounts(observed, (size * share).sum(axis=0), (spread * share).sum(axis=0))
            for size, spread, share in self._models()
        ]
        return max(models, key=lambda counts: counts.p_value)

    def joker_count(self) -> JokerCount:
        is_joker = self._marks([deal.wild_joker.jokers for deal in self.deals])[self.possible]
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
        mostly_possible = self.possible.mean() >= 1 - _MOST_IMPOSSIBLE or (~self.possible).sum() < 3
        return bool(mostly_possible and self.card_counts().p_value >= level)

    def _models(self) -> list[tuple[Array, Array, Array]]:
        """For each way with the cut card: cards dealt, that number's spread, each card's share."""
        copies = self.copies[self.possible]
        may_be_cut = self._marks([deal.wild_joker.cut_cards for deal in self.deals])
        cut = copies * may_be_cut[self.possible]
        cut /= np.maximum(cut.sum(axis=1, keepdims=True), 1)
        size = self.dealt[self.possible].sum(axis=1, keepdims=True)
        models = []
        for pack in (copies, copies - cut):
            total = pack.sum(axis=1, keepdims=True)
            models.append((size, size * np.maximum(total - size, 1) / (total - 1), pack / total))
        return models

    def _marks(self, sets: list[frozenset[Card]]) -> Array:
        rows = {cards: [card in cards for card in CARDS] for cards in set(sets)}
        order = {cards: index for index, cards in enumerate(rows)}
        return np.array(list(rows.values()), float)[[order[cards] for cards in sets]]


def _copies(rules: Rules) -> list[int]:
    return [copies_in_pack(card, rules) for card in CARDS.values()]


def best_pack(stated: Dealing, level: float) -> Dealing:
    """The stated pack, unless it does not fit and one with the fewest changes does."""
    if stated.fits(level):
        return stated
    choices = [
        [{}, *({o.name: value} for value in range(o.minimum or 0, (o.maximum or 0) + 1))]
        for o in OPTIONS
        if o.name in _PACK_OPTIONS
    ]
    others = sorted((decks | jokers for decks, jokers in product(*choices)), key=len)[1:]
    return next((pack for pack in map(stated.under, others) if pack.fits(level)), stated)
