"""Does one player, seat or group get better or worse hands than the rest?

If dealing is fair, whose hand it is says nothing of how good it is. Each subject is set against the
log's own hands from like tables, so nothing is assumed about the pack or the cut card.
"""

from typing import NamedTuple

import numpy as np

from rummy_referee.evidence.checks import CannotTest, deviations_to_detect, if_possible, judged, who
from rummy_referee.evidence.results import Test
from rummy_referee.fairness.checks.subjects import for_each_kind
from rummy_referee.fairness.checks.wording import better_or_worse, by_how_much
from rummy_referee.fairness.evidence import Evidence
from rummy_referee.fairness.saddlepoint import Standing, standing_of
from rummy_referee.fairness.sample import Array, Sample, Subjects

_FEWEST_HANDS = 10
_MOST_SET_ASIDE = 10
_FEWEST_LEFT = 3
_NEEDS = f"{_FEWEST_HANDS} hands, and {_FEWEST_HANDS} others to set them against"


class _Question(NamedTuple):
    """Quality is tested for being high or low, and a count only for being high."""

    measures: tuple[str, ...]
    sides: int


class _Comparison:
    """Every subject, set against those of the sample's hands that are kept."""

    def __init__(
        self, sample: Sample, subjects: Subjects, question: _Question, is_kept: Array
    ) -> None:
        self._subjects, self._question = subjects, question
        self._hands = np.bincount(subjects.codes, minlength=len(subjects.names))
        # Tables are alike if they have the same rules and size, and a wild joker or none.
        strata = 2 * sample.tables.codes + np.where(sample.has_wild_joker, 1, 0)
        strata = strata.astype(np.int32)
        deal, subject = sample.deal_of_hand[is_kept], subjects.codes[is_kept]
        self._standings = [
            standing_of(
                sample.measure(name)[is_kept], strata[deal], deal, subject, len(self._hands)
            )
            for name in question.measures
        ]
        tails = np.array([self._tail_of(standing) for standing in self._standings])
        by_measure = tails * question.sides * len(question.measures)
        self.p_values, self.strongest_measures = by_measure.min(axis=0), by_measure.argmin(axis=0)

    def test_of(self, subject: int, measure: int, level: float) -> Test:
        standing, (measures, sides) = self._standings[measure], self._question
        deviations = deviations_to_detect(level / len(measures) / sides)
        deviations += abs(standing.skew[subject]) * (deviations * deviations - 1) / 6
        least = deviations * standing.error[subject] + standing.half_step[subject]
        largest = standing.furthest_above
        if sides == 2:
            largest = max(largest, standing.furthest_below)
        return judged(
            self.p_values[subject],
            level,
            subject=self._subjects.names[subject],
            hands=int(self._hands[subject]),
            effect=float(standing.excess[subject]),
            detectable=if_possible(least, largest),
            measure=measures[measure],
        )

    def _tail_of(self, standing: Standing) -> Array:
        if self._question.sides == 1:
            return standing.above
        either: Array = np.minimum(standing.above, standing.below)
        return either


def _favour(sample: Sample, ways: list[Subjects], question: _Question, level: float) -> list[Test]:
    testable = [_testable(subjects) for subjects in ways]
    if not (count := sum(map(len, testable))):
        raise CannotTest(f"None has {_NEEDS}.")
    tests = []
    for subjects, to_test in zip(ways, testable, strict=True):
        tests += _tests(sample, subjects, to_test, question, level / count)
    return tests


def _testable(subjects: Subjects) -> list[int]:
    hands = np.bincount(subjects.codes, minlength=len(subjects.names))
    has_enough = (hands >= _FEWEST_HANDS) & (hands <= len(subjects.codes) - _FEWEST_HANDS)
    return [subject for subject in np.flatnonzero(has_enough).tolist() if subjects.names[subject]]


def _tests(
    sample: Sample, subjects: Subjects, left: list[int], question: _Question, level: float
) -> list[Test]:
    """A flagged subject is set aside, and the rest are tested again.

    Otherwise the rest would look unlucky, only because that one was lucky.
    """
    tests: list[Test] = []
    is_kept, measure = np.ones(len(subjects.codes), bool), 0
    while left:
        comparison = _Comparison(sample, subjects, question, is_kept)
        strongest = left[comparison.p_values[left].argmin()]
        may_set_aside = len(tests) < _MOST_SET_ASIDE and len(left) >= _FEWEST_LEFT
        if may_set_aside and comparison.p_values[strongest] < level:
            decided, left = [strongest], [subject for subject in left if subject != strongest]
            is_kept &= subjects.codes != strongest
        else:
            decided, left = left, []
        for subject in decided:
            # The others are told in the measure that was last flagged, so that one plot has all.
            if comparison.p_values[subject] < level:
                measure = comparison.strongest_measures[subject]
            tests.append(comparison.test_of(subject, measure, level))
    return tests


def _quality(evidence: Evidence, ways: list[Subjects], level: float) -> list[Test]:
    return _favour(
        evidence.sample, ways, _Question(evidence.sample.quality_measures, sides=2), level
    )


def _jokers(evidence: Evidence, ways: list[Subjects], level: float) -> list[Test]:
    return _favour(evidence.sample, ways, _Question(("jokers",), sides=1), level)


def _pure_sequences(evidence: Evidence, ways: list[Subjects], level: float) -> list[Test]:
    return _favour(evidence.sample, ways, _Question(("pure_sequences",), sides=1), level)


HAND_QUALITY = for_each_kind(
    ("player", "seat", "group"),
    name="hand_quality",
    question="A {} gets better or worse hands",
    run=_quality,
    needs=_NEEDS,
    finding=lambda test: (
        f"{who(test)} gets {better_or_worse(test)} hands than the rest, by {by_how_much(test)}"
    ),
)
JOKERS = for_each_kind(
    ("player", "seat", "group"),
    name="jokers",
    question="A {} gets more jokers",
    run=_jokers,
    needs=_NEEDS,
    finding=lambda test: f"{who(test)} gets {test.effect:.2f} more jokers a hand than the rest",
)
PURE_SEQUENCES = for_each_kind(
    ("player", "seat"),
    name="pure_sequences",
    question="A {} gets more pure sequences",
    run=_pure_sequences,
    needs=_NEEDS,
    finding=lambda test: (
        f"{who(test)} is dealt a pure sequence in {100 * test.effect:.0f} more hands in 100 "
        "than the rest"
    ),
)
