"""How far each subject's hands lie from the rest, and how likely that is by chance.

The variance allows for hands of one deal sharing a pack. The tail allows for the measure's skew,
by a saddlepoint approximation.
"""

from typing import NamedTuple

import numpy as np
from scipy import special, stats

from rummy_referee.fairness.sample import Array

_LEAST_TILT, _MOST_TILT = 1e-5, 12.0
_POSITIVE_TILTS = np.geomspace(1e-9, _MOST_TILT, 1500)
_TILTS = np.concatenate([-_POSITIVE_TILTS[::-1], [0], _POSITIVE_TILTS])
_HALVINGS = 24
_TINY = 1e-12


class Standing(NamedTuple):
    """Each array has an entry for each subject."""

    above: Array
    """The chance of a total at least as high as theirs."""
    below: Array
    excess: Array
    """How much more each of their hands has than the rest."""
    error: Array
    skew: Array
    half_step: Array
    furthest_below: float
    """How far below the mean any one hand lies."""
    furthest_above: float


class _Stratum:
    """The hands from like tables: their distribution, and the subjects who have some of them."""

    def __init__(self, residuals: Array, own: Array) -> None:
        self.size, self.subjects, self.own = len(residuals), np.flatnonzero(own), own[own > 0]
        self.values, counts = np.unique(residuals, return_counts=True)
        logs = np.log(counts / self.size) + np.outer(_TILTS, self.values)
        tilted = special.softmax(logs, axis=1)
        mean = tilted @ self.values
        variance = np.maximum(tilted @ self.values**2 - mean**2, 0)
        self._cumulants = special.logsumexp(logs, axis=1), mean, variance

    def cumulant(self, derivative: int, tilts: Array) -> Array:
        """The cumulant generating function of one hand, or its first or second derivative."""
        values: Array = np.interp(tilts, _TILTS, self._cumulants[derivative])
        return values


def standing_of(
    values: Array, strata: Array, deal: Array, subject: Array, subjects: int
) -> Standing:
    """Each array has an entry for each hand. Values are whole, and a deal's hands are together."""
    total, weight, variance, if_independent, third_moment = np.zeros((5, subjects))
    parts = []
    for stratum in np.unique(strata):
        here = strata == stratum
        residuals = values[here] - values[here].mean()
        own, size = np.bincount(subject[here], minlength=subjects), len(residuals)
        weights = own * (1 - own / size)
        total += np.bincount(subject[here], residuals, subjects)
        weight += weights
        if_independent += weights * residuals.var()
        third_moment += weights * (1 - 2 * own / size) * np.mean(residuals**3)
        variance += _variance(residuals, deal[here], subject[here], own)
        parts.append(_Stratum(residuals, own))
    if_independent, variance, weight = np.maximum([if_independent, variance, weight], _TINY)
    # Totals move in whole steps, so half of one is allowed for.
    beyond = np.maximum(abs(total) - 0.5, 0) * np.sqrt(if_independent / variance)
    tail = _tail(parts, beyond, side=np.where(total < 0, -1, 1))
    return Standing(
        above=np.where(total > 0, tail, 1),
        below=np.where(total < 0, tail, 1),
        excess=total / weight,
        error=np.sqrt(variance) / weight,
        skew=third_moment / if_independent**1.5,
        half_step=0.5 / weight,
        furthest_below=-min(part.values[0] for part in parts),
        furthest_above=max(part.values[-1] for part in parts),
    )


def _variance(residuals: Array, deal: Array, subject: Array, own: Array) -> Array:
    """The variance of each subject's total, in which each pair of hands of one deal has a part.

    The subject's own hands weigh 1 - share in that total, and all others weigh -share.
    """
    count, sizes = len(residuals), np.bincount(deal).astype(float)
    squares, pairs = float(residuals @ residuals), float(sizes @ (sizes - 1))
    covariance = (np.square(np.bincount(deal, residuals)).sum() - squares) / max(pairs, 1)
    share = own / count
    pairs_with_own = np.zeros(len(own))
    for gap in range(1, int(sizes.max())):
        are_mates = (deal[gap:] == deal[:-gap]) & (subject[gap:] == subject[:-gap])
        pairs_with_own += 2 * np.bincount(subject[gap:][are_mates], minlength=len(own))
    pairs_with_any = np.bincount(subject, sizes[deal] - 1, len(own))
    weight_of_pairs = pairs_with_own - 2 * share * pairs_with_any + share**2 * pairs
    if_independent = squares / max(count - 1, 1) * own * (1 - share)
    variance: Array = np.maximum(if_independent + covariance * weight_of_pairs, if_independent / 2)
    return variance


def _tail(strata: list[_Stratum], beyond: Array, side: Array) -> Array:
    """The chance that each subject's total lies that far out, on that side."""
    low, high = np.full(len(beyond), _LEAST_TILT), np.full(len(beyond), _MOST_TILT)
    for _ in range(_HALVINGS):
        middle = np.sqrt(low * high)
        falls_short = _cumulant_of_totals(1, middle, strata, side) < beyond
        low, high = np.where(falls_short, middle, low), np.where(falls_short, high, middle)
    cumulant, mean, variance = (_cumulant_of_totals(order, low, strata, side) for order in range(3))
    root = np.sqrt(np.maximum(2 * (low * mean - cumulant), _TINY))
    ratio = np.maximum(low * np.sqrt(variance) / root, 0.3)  # It falls to 0 at the very end.
    return np.where(root > 0.5, stats.norm.sf(root + np.log(ratio) / np.maximum(root, 0.5)), 0.5)


def _cumulant_of_totals(
    derivative: int, tilts: Array, strata: list[_Stratum], side: Array
) -> Array:
    """Each stratum brings its own distribution, for the subject's hands and for all others.

    So a subject with nearly all the hands has the skew of the few others.
    """
    sums = np.zeros(len(tilts))
    for stratum in strata:
        subjects, own = stratum.subjects, stratum.own
        share = own / stratum.size
        for hands, weight in ((own, 1 - share), (stratum.size - own, -share)):
            signed = weight * side[subjects]
            of_a_hand = stratum.cumulant(derivative, tilts[subjects] * signed)
            sums[subjects] += hands * signed**derivative * of_a_hand
    return sums
