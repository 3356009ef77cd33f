"""Does each card, and do jokers, come up as often as the pack says?

Hands are drawn without replacement, so a deal of n cards from N varies less than n independent
draws would, by the factor (N - n) / (N - 1). Each test is made under every pack that is not ruled
out and every way with the cut card, and the result that best fits fair dealing stands.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import optimize, stats

from rummy_referee.evidence.results import POWER, Test, deviations_to_detect, if_possible, judged
from rummy_referee.fairness.pack import Pack
from rummy_referee.fairness.sample import Array, Sample
from rummy_referee.hands.cards import ACE, BY_PLACE
from rummy_referee.hands.melding import melding_of

_MARGIN = 1.1
"""Added to `detectable`, since a card that comes up more often also varies more."""
ACES = np.array([card.rank == ACE for card in BY_PLACE])


class CardCounts(NamedTuple):
    observed: Array
    expected: Array
    variance: Array

    @property
    def excess(self) -> Array:
        """For each card, the share by which it came up more than it should."""
        return np.where(self.expected > 0, self.observed / np.maximum(self.expected, 1e-9) - 1, 0)

    @property
    def freedom(self) -> int:
        return int((self.expected > 0).sum()) - 1

    @property
    def p_value(self) -> float:
        squares = (self.observed - self.expected) ** 2 / np.maximum(self.variance, 1e-9)
        return float(stats.chi2.sf(squares[self.expected > 0].sum(), self.freedom))


def shift_to_detect(level: float, freedom: int) -> float:
    """What a chi-squared statistic must gain."""
    critical = stats.chi2.isf(level, freedom)
    return float(optimize.brentq(lambda x: stats.ncx2.sf(critical, freedom, x) - POWER, 1e-6, 1e5))


class Frequencies:
    """Deals of one table and one wild joker are alike, so the arrays have a row for each kind."""

    def __init__(self, sample: Sample, packs: list[Pack]) -> None:
        self._sample, self._packs = sample, packs
        (tables, table), (wilds, wild) = sample.tables, sample.wild_jokers
        kinds, deals = np.unique(table * len(wilds) + wild, return_counts=True)
        self._table, self._deals = kinds // len(wilds), deals[:, None]
        pairs = [(tables[kind // len(wilds)], wilds[kind % len(wilds)]) for kind in kinds]
        self._size = np.array([[rules.hand_size * hands] for (rules, _, hands), _ in pairs])
        self._is_joker = np.array(
            [np.isin(BY_PLACE, list(melding_of(t[0], w).jokers)) for t, w in pairs]
        )
        self._may_be_cut = np.array(
            [[card in wild.cut_cards for card in BY_PLACE] for _, wild in pairs]
        )

    def card_counts(self) -> CardCounts:
        observed = self._sample.counts.sum(axis=0, dtype=np.int64)
        models = (
            CardCounts(observed, (dealt * share).sum(axis=0), (spread * share).sum(axis=0))
            for dealt, spread, share in self._models()
        )
        return max(models, key=lambda counts: counts.p_value)

    def cards_uniform(self, level: float) -> Test:
        counts, hands = self.card_counts(), len(self._sample.hands)
        worst = int(np.argmax(abs(counts.excess) * np.sqrt(counts.expected)))
        least = (
            np.sqrt(shift_to_detect(level, counts.freedom) * counts.variance[0])
            / counts.expected[0]
        )
        largest = (
            float(np.array(self._packs[0].decks)[self._table] @ self._deals[:, 0])
            / counts.expected[0]
            - 1
        )
        return judged(
            counts.p_value,
            level,
            hands=hands,
            effect=float(counts.excess[worst]),
            detectable=if_possible(_MARGIN * least, largest),
            measure="share",
            detail=BY_PLACE[worst],
        )

    def jokers_overall(self, level: float) -> Test:
        observed, hands = self._sample.measure("jokers").sum(), len(self._sample.hands)
        expected, variances = [], []
        for dealt, spread, share in self._models():
            chance = (share * self._is_joker).sum(axis=1, keepdims=True)
            expected.append((dealt * chance).sum())
            variances.append((spread * chance * (1 - chance)).sum())
        excess, deviation = (
            observed - np.clip(observed, min(expected), max(expected)),
            np.sqrt(max(variances)),
        )
        least = (deviations_to_detect(level / 2) * deviation + np.ptp(expected)) / hands
        return judged(
            2 * stats.norm.sf(max(abs(excess) - 0.5, 0) / max(deviation, 1e-9)),
            level,
            hands=hands,
            effect=float(excess / hands),
            detectable=if_possible(least, max(expected) / hands),
            measure="jokers",
        )

    def _models(self) -> Iterator[tuple[Array, Array, Array]]:
        """For each kind of deal: the cards dealt, that number's spread, and each card's share."""
        for pack in self._packs:
            copies = np.array(
                [[d] * (len(BY_PLACE) - 1) + [j] for d, j in zip(*pack[:2], strict=True)]
            )[self._table]
            for cut in self._cut_cards(copies):
                left = copies - cut
                total = left.sum(axis=1, keepdims=True)
                dealt = self._deals * self._size
                yield dealt, dealt * np.maximum(total - self._size, 1) / (total - 1), left / total

    def _cut_cards(self, copies: Array) -> Iterator[Array]:
        """What is set aside: nothing; the cut card; and that, where an ace may mean a joker."""
        yield np.zeros(copies.shape)
        cut = copies * self._may_be_cut
        yield (cut := cut / np.maximum(cut.sum(axis=1, keepdims=True), 1))
        cuts = (cut * self._deals).sum(axis=0)
        if copies[:, -1].all() and not cuts[-1]:
            true_share = np.where(
                ACES, np.minimum(cuts[:-1][~ACES[:-1]].mean() / np.maximum(cuts, 1), 1), 1
            )
            stored = cut * true_share
            stored[:, -1] = (cut - stored).sum(axis=1)
            yield stored
