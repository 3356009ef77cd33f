"""Does one player throw another the cards that they need?

A pair is set against the thrower's discards to others, and against others' discards to the taker.
It must stand out from both.
"""

from collections import defaultdict
from math import sqrt
from typing import NamedTuple

from scipy import stats

from rummy_referee.conduct.accounts import FEWEST_DEALS
from rummy_referee.conduct.behaviour import (
    SKILL,
    STYLE,
    Behaviour,
    Clue,
    ConductCheck,
    by_each_hand,
    clue,
    extra_times,
    require_some,
    so_many_times,
)
from rummy_referee.conduct.notes import NotedHand
from rummy_referee.conduct.sums import Choices, excess_of
from rummy_referee.evidence.checks import deviations_to_detect, if_possible, judged, who
from rummy_referee.evidence.results import Test
from rummy_referee.refusals import quote

_LARGEST_EFFECT = 0.6


class _Comparison(NamedTuple):
    """A pair's discards against some others. One that tells less against the pair is greater."""

    p_value: float
    effect: float
    detectable: float


def _feeding(behaviour: Behaviour, level: float) -> list[Test]:
    behaviour.require_moves()
    accounts, everyone = behaviour.accounts, behaviour.accounts.all_discards
    frequent = {
        pair: together.discards
        for pair, together in sorted(accounts.pairs.items())
        if together.discards.deals >= FEWEST_DEALS
    }
    require_some(frequent, f"No player threw to one other in {FEWEST_DEALS} deals.")
    testable = {
        pair: own for pair, own in frequent.items() if (everyone - own).deals >= FEWEST_DEALS
    }
    require_some(testable, "The log has too few discards of other pairs to compare with.")
    from_regulars: defaultdict[str, Choices] = defaultdict(Choices)
    for pair, own in frequent.items():
        from_regulars[pair.partner] += own
    level_of_a_deal, tests = level / sum(own.deals for own in testable.values()), []
    for (thrower, taker), own in testable.items():
        own_level = level_of_a_deal * own.deals  # Each pair's share goes by its data.
        to_others = accounts.in_all[thrower].discards - own
        from_others = _from_others(accounts.from_strangers.get(taker), from_regulars[taker] - own)
        comparisons = [
            _compare(own, elsewhere, everyone - own, own_level)
            for elsewhere in (to_others, from_others)
        ]
        tests.append(_test_of(thrower, taker, own, comparisons, own_level))
    return tests


def _from_others(strangers: Choices | None, regulars: Choices) -> Choices:
    """A taker's other regulars may feed them too, so they count only for want of strangers."""
    if strangers is None:
        return regulars
    return strangers if strangers.deals >= FEWEST_DEALS else strangers + regulars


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


def _clue_in(hand: NotedHand, test: Test) -> Clue | None:
    discards = hand.watched.discards.get(test.partner or "", []) if hand.watched else []
    if excess_of(discards) <= 0:
        return None
    gifts = [each.step for each in discards if each.helped and each.chance < 1]
    return clue(hand, -excess_of(discards), gifts)


FEEDING = ConductCheck(
    name="feeding",
    question="One player throws another the cards that they need",
    run=_feeding,
    finding=lambda test: (
        f"{who(test)} threw {quote(test.partner or '')} a helpful card {so_many_times(test)}"
    ),
    size=lambda _, size: f"throwing the partner a card that they need {extra_times(size)} discards",
    untested=Behaviour.untested,
    needs=f"{FEWEST_DEALS} deals of discards to one other player",
    clues=by_each_hand(_clue_in),
)
