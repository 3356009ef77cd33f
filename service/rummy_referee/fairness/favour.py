"""Does one player or seat get better hands than the rest?

If dealing is fair, a player's hands are independent draws from the same distribution as everyone's
under that pack. That distribution is taken from the log itself, so nothing is assumed about the cut
card, and the chance of a total as high as the player's is found by exact convolution.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import fft, stats

from rummy_referee.fairness.pack import POWER

Counts = NDArray[np.int64]

# The convolution's rounding error hides anything smaller.
SMALLEST_P_VALUE = 1e-12


class Favour(NamedTuple):
    p_value: float
    excess: float
    """Per hand, over the other hands."""
    deviation: float
    """Of that excess, if dealing is fair."""

    def detectable(self, level: float) -> float:
        return float((stats.norm.isf(level) + stats.norm.ppf(POWER)) * self.deviation)


class Luck:
    """One measure of a hand, such as its jokers. Hands are compared within their stratum."""

    def __init__(self, values: Sequence[int], strata: Counts) -> None:
        self._values, self._strata = np.array(values), strata
        self._sizes = np.bincount(strata)
        grouped = [self._values[strata == stratum] for stratum in range(len(self._sizes))]
        self._chances = [np.bincount(each) / len(each) for each in grouped]
        self._means = np.array([each.mean() for each in grouped])
        self._variances = np.array([each.var() for each in grouped])
        self._tail = cache(self._chance_of_at_least)

    def of(self, hands: Sequence[int]) -> Favour:
        counts = np.bincount(self._strata[hands], minlength=len(self._sizes))
        total = int(self._values[hands].sum())
        # The subject's own hands pull the pooled mean towards them; this undoes that.
        weight = max(float(counts @ (1 - counts / self._sizes)), 1e-9)
        return Favour(
            p_value=self._tail(tuple(counts), total),
            excess=round(float(total - counts @ self._means), 6) / weight,
            deviation=float(np.sqrt(counts @ self._variances)) / weight,
        )

    def _chance_of_at_least(self, counts: tuple[int, ...], total: int) -> float:
        pairs = list(zip(self._chances, counts, strict=True))
        highest = sum((len(chances) - 1) * count for chances, count in pairs)
        size = fft.next_fast_len(highest + 1, real=True)
        spectrum = np.prod([fft.rfft(chances, size) ** count for chances, count in pairs], axis=0)
        tail = fft.irfft(spectrum, size)[total : highest + 1].sum()
        return float(np.clip(tail, SMALLEST_P_VALUE, 1))
