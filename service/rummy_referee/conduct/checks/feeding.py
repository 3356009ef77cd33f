"""Does one player throw another the cards that they need?

A pair is set against the thrower's discards to others, and against others' discards to the taker.
It must stand out from both.
"""

from math import sqrt
from operator import itemgetter
from typing import NamedTuple

from scipy import stats

from rummy_referee.conduct.behaviour import (
    FEWEST_DEALS,
    SKILL,
    STYLE,
    Behaviour,
    require_moves,
    require_some,
    so_many_times,
)
from rummy_referee.conduct.sums import Choices, totals_by
from rummy_referee.evidence.checks import Check, deviations_to_detect, if_possible, judged, who
from rummy_referee.evidence.results import Test
from rummy_referee.refusals import quote

_LARGEST_EFFECT = 0.6


class _Comparison(NamedTuple):
    """A pair's discards against some others. One that tells less against the pair is greater."""

    p_value: float
    effect: float
    detectable: float


def _feeding(behaviour: Behaviour, level: float) -> list[Test]:
    by_pair = behaviour.tally.discards
    require_moves(by_pair)
    by_thrower, by_taker = totals_by(itemgetter(0), by_pair), totals_by(itemgetter(1), by_pair)
    everyone = sum(by_thrower.values(), Choices())
    testable = {
        pair: own
        for pair, own in sorted(by_pair.items())
        if FEWEST_DEALS <= own.deals <= everyone.deals - FEWEST_DEALS
    }
    require_some(testable, f"No player threw to one other in {FEWEST_DEALS} deals.")
    level_of_a_deal, tests = level / sum(own.deals for own in testable.values()), []
    for (thrower, taker), own in testable.items():
        own_level = level_of_a_deal * own.deals  # Each pair's share goes by its data.
        comparisons = [
            _compare(own, theirs - own, everyone - own, own_level)
            for theirs in (by_thrower[thrower], by_taker[taker])
        ]
        tests.append(_test_of(thrower, taker, own, comparisons, own_level))
    return tests


def _compare(own: Choices, elsewhere: Choices, everyone_else: Choices, level: float) -> _Comparison:
    """`elsewhere` is one of the pair's play with others. Where it is little, everyone's is used."""
    rest, margin = elsewhere, 0.0
    if elsewhere.deals < FEWEST_DEALS:
        rest, margin = everyone_else, SKILL
    effect = own.excess_rate - rest.excess_rate
    error = sqrt(own.variance_of_the_rate + rest.variance_of_the_rate + STYLE**2)
    freedom = min(own.deals, rest.deals) - 1
    p_value = stats.t.sf((effect - margin) / error, freedom)
    return _Comparison(p_value, effect, margin + deviations_to_detect(level) * error)


def _test_of(
    thrower: str, taker: str, own: Choices, comparisons: list[_Comparison], level: float
) -> Test:
    weakest = max(comparisons)
    return judged(
        weakest.p_value,
        level,
        subject=thrower,
        partner=taker,
        hands=own.count,
        effect=weakest.effect,
        detectable=if_possible(max(each.detectable for each in comparisons), _LARGEST_EFFECT),
        measure="discards",
        observed=own.hits,
        expected=own.hits - weakest.effect * own.count,
    )


FEEDING = Check(
    name="feeding",
    question="One player throws another the cards that they need",
    run=_feeding,
    finding=lambda test: (
        f"{who(test)} threw {quote(test.partner or '')} a helpful card {so_many_times(test)}"
    ),
    size=lambda _, size: f"{100 * size:.0f} more helpful cards in 100 discards",
    untested=Behaviour.untested,
)
