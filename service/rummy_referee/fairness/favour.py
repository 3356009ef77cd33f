"""Does one player, seat or group get better or worse hands than the rest?

If dealing is fair, whose hand it is says nothing of how good it is. Each subject is set against the
log's own hands from like tables, so nothing is assumed about the pack or the cut card. The variance
allows for hands of one deal sharing a pack, and the tail for the measure's skew, by a saddlepoint.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import special, stats

from rummy_referee.evidence.results import (
    CannotTest,
    Test,
    deviations_to_detect,
    if_possible,
    judged,
)
from rummy_referee.fairness.sample import Array, Coded, Sample
from rummy_referee.hands.advice import why_no_advice

FEWEST_HANDS_OF_A_SUBJECT = 10
_MOST_SET_ASIDE = 10
_LEAST_TILT, _MOST_TILT = 1e-5, 12
_TILTS = np.concatenate([-(_up := np.geomspace(1e-9, _MOST_TILT, 1500))[::-1], [0], _up])
_HALVINGS = 24
_TINY = 1e-12


class Luck(NamedTuple):
    """An entry for each subject."""

    above: Array
    """The chance of a total at least as high as theirs."""
    below: Array
    excess: Array
    """For each hand, over the rest."""
    error: Array
    skew: Array
    half_step: Array
    largest: tuple[float, float]
    """The furthest that one hand lies below the mean, and above it."""


class _Stratum(NamedTuple):
    """Hands from like tables: their distribution, and the subjects who have some of them."""

    values: Array
    chances: Array
    size: int
    subjects: Array
    own: Array


def quality_measures(sample: Sample) -> tuple[str, ...]:
    has_distance = not any(why_no_advice(rules) for rules, _, _ in sample.tables[0])
    return ("distance", "deadwood") if has_distance else ("deadwood",)


def favour(
    sample: Sample, ways: list[Coded], measures: tuple[str, ...], level: float
) -> list[Test]:
    """A measure of quality is tested in both directions, and a count only for being high."""
    tested = [_testable(subjects) for subjects in ways]
    if not (count := sum(int(each.sum()) for each in tested)):
        fewest = FEWEST_HANDS_OF_A_SUBJECT
        raise CannotTest(f"None has {fewest} hands, and {fewest} others to set them against.")
    pairs = zip(ways, tested, strict=True)
    return [test for pair in pairs for test in _tests(sample, *pair, measures, level / count)]


def _testable(subjects: Coded) -> Array:
    hands = np.bincount(subjects.codes, minlength=len(subjects.names))
    fewest, is_named = FEWEST_HANDS_OF_A_SUBJECT, np.array(list(map(bool, subjects.names)))
    testable: Array = (hands >= fewest) & (hands <= len(subjects.codes) - fewest) & is_named
    return testable


def _tests(
    sample: Sample, subjects: Coded, left: Array, measures: tuple[str, ...], level: float
) -> Iterator[Test]:
    """A flagged subject is set aside and the rest are tested again. Otherwise the rest would
    look unlucky, only because that one was lucky."""
    of_hand, sides = subjects.codes, 2 if "deadwood" in measures else 1
    hands, kept = np.bincount(of_hand, minlength=len(left)), np.ones(len(of_hand), bool)
    wild_jokers, wild = sample.wild_jokers
    has_wild = np.array([each.rank is not None for each in wild_jokers])[wild]
    strata, shown = (2 * sample.tables[1] + has_wild)[sample.deal], 0
    z = deviations_to_detect(level / len(measures) / sides)
    for turn in range(_MOST_SET_ASIDE + 1 if left.any() else 0):
        hands_kept = strata[kept], sample.deal[kept], of_hand[kept]
        lucks = [luck_of(sample.measure(m)[kept], *hands_kept, len(left)) for m in measures]
        tails = [np.minimum(luck.above, luck.below) if sides == 2 else luck.above for luck in lucks]
        p_values = np.array(tails) * sides * len(measures)
        strongest = int(np.where(left, p_values.min(axis=0), np.inf).argmin())
        is_last = turn == _MOST_SET_ASIDE or left.sum() < 3 or p_values[:, strongest].min() >= level
        for subject in np.flatnonzero(left) if is_last else [strongest]:
            which = int(p_values[:, subject].argmin())
            p_value = p_values[which, subject]
            which = shown = which if p_value < level else shown  # So that one plot has them all.
            luck = lucks[which]
            least = (z + abs(luck.skew[subject]) * (z * z - 1) / 6) * luck.error[subject]
            largest = max(luck.largest) if sides == 2 else luck.largest[1]
            yield judged(
                p_value,
                level,
                subject=subjects.names[subject],
                hands=int(hands[subject]),
                effect=float(luck.excess[subject]),
                detectable=if_possible(least + luck.half_step[subject], largest),
                measure=measures[which],
            )
        if is_last:
            return
        left, kept = left & (np.arange(len(left)) != strongest), kept & (of_hand != strongest)


def luck_of(values: Array, strata: Array, deal: Array, of_hand: Array, subjects: int) -> Luck:
    """Of whole numbers, one for each hand. A deal's hands are side by side."""
    total, alone, variance, third, weight = (np.zeros(subjects) for _ in range(5))
    parts = []
    for each in np.unique(strata):
        here = strata == each
        residuals, size = values[here] - values[here].mean(), int(here.sum())
        own = np.bincount(of_hand[here], minlength=subjects)
        weights = own * (1 - own / size)
        total += np.bincount(of_hand[here], residuals, subjects)
        weight += weights
        alone += weights * residuals.var()
        third += weights * (1 - 2 * own / size) * np.mean(residuals**3)
        variance += _variance(residuals, deal[here], of_hand[here], own)
        distinct, counts = np.unique(residuals, return_counts=True)
        parts.append(_Stratum(distinct, counts / size, size, np.flatnonzero(own), own[own > 0]))
    alone, variance, weight = (np.maximum(each, _TINY) for each in (alone, variance, weight))
    # Totals move in whole steps, so half of one is allowed for.
    beyond = np.maximum(abs(total) - 0.5, 0) * np.sqrt(alone / variance)
    tail = _tail(parts, beyond, np.where(total < 0, -1, 1))
    return Luck(
        above=np.where(total > 0, tail, 1),
        below=np.where(total < 0, tail, 1),
        excess=total / weight,
        error=np.sqrt(variance) / weight,
        skew=third / alone**1.5,
        half_step=0.5 / weight,
        largest=(-min(p.values[0] for p in parts), max(p.values[-1] for p in parts)),
    )


def _variance(residuals: Array, deal: Array, of_hand: Array, own: Array) -> Array:
    """Of each subject's total. Its hands weigh 1 - share and the others' - share, in pairs too."""
    count, sizes = len(residuals), np.bincount(deal).astype(float)
    squares, pairs = float(residuals @ residuals), float(sizes @ (sizes - 1))
    covariance = (np.square(np.bincount(deal, residuals)).sum() - squares) / max(pairs, 1)
    share = own / count
    with_own = np.zeros(len(own))
    for gap in range(1, int(sizes.max())):
        are_mates = (deal[gap:] == deal[:-gap]) & (of_hand[gap:] == of_hand[:-gap])
        with_own += 2 * np.bincount(of_hand[gap:][are_mates], minlength=len(own))
    with_any = np.bincount(of_hand, sizes[deal] - 1, len(own))
    alone = squares / max(count - 1, 1) * own * (1 - share)
    variance: Array = alone + covariance * (with_own - 2 * share * with_any + share**2 * pairs)
    return np.maximum(variance, alone / 2)


def _tail(strata: list[_Stratum], beyond: Array, sign: Array) -> Array:
    """The chance that each subject's total lies that far out, on that side.

    A total weighs the subject's own hands by 1 - share and all others by -share, and each stratum
    brings its own distribution. So a subject with nearly all hands has the skew of the few others.
    """
    curves = [_cumulants(stratum) for stratum in strata]

    def summed(order: int, tilt: Array) -> Array:
        sums = np.zeros(len(tilt))
        for (_, _, size, subjects, own), curve in zip(strata, curves, strict=True):
            for count, weight in ((own, 1 - own / size), (size - own, -own / size)):
                weight = weight * sign[subjects]
                at = np.interp(tilt[subjects] * weight, _TILTS, curve[order])
                sums[subjects] += count * weight**order * at
        return sums

    low, high = (np.full(len(beyond), bound) for bound in (_LEAST_TILT, float(_MOST_TILT)))
    for _ in range(_HALVINGS):
        is_short = summed(1, tilt := np.sqrt(low * high)) < beyond
        low, high = np.where(is_short, tilt, low), np.where(is_short, high, tilt)
    root = np.sqrt(np.maximum(2 * (low * summed(1, low) - summed(0, low)), _TINY))
    ratio = np.maximum(low * np.sqrt(summed(2, low)) / root, 0.3)  # It falls to 0 at the very end.
    return np.where(root > 0.5, stats.norm.sf(root + np.log(ratio) / np.maximum(root, 0.5)), 0.5)


def _cumulants(stratum: _Stratum) -> tuple[Array, Array, Array]:
    """At each of _TILTS: the cumulant generating function, and its first two derivatives."""
    values, logs = stratum.values, np.log(stratum.chances) + np.outer(_TILTS, stratum.values)
    chances = special.softmax(logs, axis=1)
    mean = chances @ values
    return special.logsumexp(logs, axis=1), mean, np.maximum(chances @ values**2 - mean**2, 0)
