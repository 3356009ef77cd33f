"""Does one player, seat or group get better or worse hands than the rest?

If dealing is fair, whose hand it is says nothing of how good it is. Each subject is set against the
log's own hands from like tables, so nothing is assumed about the pack or the cut card. The variance
allows for hands of one deal sharing a pack, and the tail for the measure's skew, by a saddlepoint.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import special, stats

from rummy_referee.fairness.results import NotRun, Test, bounded, deviations_to_detect, if_possible
from rummy_referee.fairness.sample import Array, Sample
from rummy_referee.fairness.subjects import Subjects
from rummy_referee.hands.advice import why_no_advice

FEWEST_HANDS_OF_A_SUBJECT = 10
_MOST_SET_ASIDE = 10


class _Luck(NamedTuple):
    """An entry for each subject."""

    p_value: Array
    excess: Array
    detectable: Array
    largest: float


def quality_measures(sample: Sample) -> tuple[str, ...]:
    has_distance = not any(why_no_advice(rules) for rules, _, _ in sample.tables[0])
    return ("distance", "deadwood") if has_distance else ("deadwood",)


def favour(
    name: str, sample: Sample, ways: list[Subjects], measures: tuple[str, ...], level: float
) -> list[Test]:
    """A measure of quality is tested in both directions, and a count only for being high."""
    tested = [_testable(sample, subjects) for subjects in ways]
    if not (count := sum(int(each.sum()) for each in tested)):
        fewest = FEWEST_HANDS_OF_A_SUBJECT
        raise NotRun(f"None has {fewest} hands, and {fewest} others to set them against.")
    pairs = zip(ways, tested, strict=True)
    return [
        test
        for subjects, some in pairs
        for test in _tests(name, sample, subjects, some, measures, level / count)
    ]


def _testable(sample: Sample, subjects: Subjects) -> Array:
    hands = np.bincount(sample.of_hands(subjects.of_hand), minlength=len(subjects.names))
    fewest, is_named = FEWEST_HANDS_OF_A_SUBJECT, np.array(list(map(bool, subjects.names)))
    testable: Array = (hands >= fewest) & (hands <= len(sample.hands) - fewest) & is_named
    return testable


def _tests(
    name: str,
    sample: Sample,
    subjects: Subjects,
    left: Array,
    measures: tuple[str, ...],
    level: float,
) -> Iterator[Test]:
    """A flagged subject is set aside and the rest are tested anew, or its luck would be theirs."""
    of_hand, sides = sample.of_hands(subjects.of_hand), 2 if "deadwood" in measures else 1
    hands, kept = np.bincount(of_hand, minlength=len(left)), np.ones(len(of_hand), bool)
    shown = 0
    for turn in range(_MOST_SET_ASIDE + 1 if left.any() else 0):
        lucks = [
            _weigh(
                sample, sample.measure(m), of_hand, kept, len(left), sides, level / len(measures)
            )
            for m in measures
        ]
        p_values = np.array([luck.p_value for luck in lucks]) * len(measures)
        strongest = int(np.where(left, p_values.min(axis=0), np.inf).argmin())
        is_last = turn == _MOST_SET_ASIDE or left.sum() < 3 or p_values[:, strongest].min() >= level
        for subject in np.flatnonzero(left) if is_last else [strongest]:
            which = int(p_values[:, subject].argmin())
            p_value = bounded(p_values[which, subject])
            which = shown = which if p_value < level else shown  # So that one plot has them all.
            luck = lucks[which]
            least = if_possible(luck.detectable[subject], luck.largest)
            yield Test(
                name,
                subjects.names[subject],
                p_value,
                p_value < level,
                int(hands[subject]),
                float(luck.excess[subject]),
                least,
                measures[which],
            )
        if is_last:
            return
        left, kept = left & (np.arange(len(left)) != strongest), kept & (of_hand != strongest)


def _weigh(
    sample: Sample,
    values: Array,
    of_hand: Array,
    kept: Array,
    subjects: int,
    sides: int,
    level: float,
) -> _Luck:
    is_wild = np.array([wild.rank is not None for wild in sample.wild_jokers])
    stratum = (2 * sample.tables[1] + is_wild[sample.of_deals(sample.log.wild_joker)])[sample.deal]
    total, variance, weight = (np.zeros(subjects) for _ in range(3))
    residuals = []
    for each in np.unique(stratum[kept]):
        here = kept & (stratum == each)
        residuals.append(values[here] - values[here].mean())
        own = np.bincount(of_hand[here], minlength=subjects)
        total += np.bincount(of_hand[here], residuals[-1], subjects)
        weight += own * (1 - own / here.sum())
        variance += _variance(residuals[-1], sample.deal[here], of_hand[here], own)
    pooled, hands = (
        np.concatenate(residuals),
        np.maximum(np.bincount(of_hand[kept], minlength=subjects), 1),
    )
    spread, deviation, weight = (
        max(pooled.std(), 1e-9),
        np.sqrt(np.maximum(variance, 1e-9)),
        np.maximum(weight, 1e-9),
    )
    # As a mean of independent draws from the pool, with half a step's benefit of the doubt.
    means = np.maximum(abs(total) - 0.5, 0) / deviation / np.sqrt(hands)
    high, low = (_tail(sign * pooled / spread, means, hands) for sign in (1, -1))
    p_value = sides * np.where(total > 0, high, low if sides == 2 else 1)
    z, skew = deviations_to_detect(level / sides), abs(np.mean(pooled**3)) / spread**3
    least = ((z + skew / np.sqrt(hands) * (z * z - 1) / 6) * deviation + 0.5) / weight
    return _Luck(
        p_value, total / weight, least, float(abs(pooled).max() if sides == 2 else pooled.max())
    )


def _variance(residuals: Array, deal: Array, of_hand: Array, own: Array) -> Array:
    """Of each subject's total. Its hands weigh 1 - share and the others' - share, in pairs too."""
    count, sizes = len(residuals), np.bincount(deal).astype(float)
    squares, pairs = float(residuals @ residuals), float(sizes @ (sizes - 1))
    covariance = (np.square(np.bincount(deal, residuals)).sum() - squares) / max(pairs, 1)
    share = own / count
    with_own = np.zeros(len(own))
    for gap in range(1, int(sizes.max())):  # A deal's hands are side by side.
        are_mates = (deal[gap:] == deal[:-gap]) & (of_hand[gap:] == of_hand[:-gap])
        with_own += 2 * np.bincount(of_hand[gap:][are_mates], minlength=len(own))
    with_any = np.bincount(of_hand, sizes[deal] - 1, len(own))
    alone = squares / max(count - 1, 1) * own * (1 - share)
    variance: Array = alone + covariance * (with_own - 2 * share * with_any + share**2 * pairs)
    return np.maximum(variance, alone / 2)


def _tail(pool: Array, means: Array, hands: Array) -> Array:
    """The chance that so many draws from `pool` have at least that mean."""
    values, counts = np.unique(pool.round(3), return_counts=True)
    tilts = np.geomspace(1e-4, 12, 1500)
    logs = np.log(counts / counts.sum()) + np.outer(
        tilts, values - np.average(values, weights=counts)
    )
    cumulant, chances = special.logsumexp(logs, axis=1), special.softmax(logs, axis=1)
    mean = chances @ values - np.average(values, weights=counts)
    spread = np.sqrt(np.maximum(chances @ values**2 - (chances @ values) ** 2, 1e-12))
    root = np.sqrt(np.maximum(2 * (tilts * mean - cumulant), 1e-18))
    w = np.sqrt(hands) * np.interp(means, mean, root)
    correction = np.interp(means, mean, np.log(np.maximum(tilts * spread / root, 0.3)))
    return np.where(w > 0.5, stats.norm.sf(w + correction / np.maximum(w, 0.5)), 0.5)
