"""Does one player give up wins when another is at the table?"""

from math import sqrt
from statistics import quantiles
from typing import NamedTuple

from scipy import stats

from rummy_referee.conduct.behaviour import (
    SKILL,
    Behaviour,
    explained,
    require_moves,
    require_some,
    so_many_times,
)
from rummy_referee.conduct.sums import NearWins
from rummy_referee.conduct.watching import ANYONE, Pair
from rummy_referee.evidence.checks import Check, deviations_to_detect, if_possible, judged, who
from rummy_referee.evidence.results import Test
from rummy_referee.refusals import quote

_FEWEST_NEAR_WINS, _FEWEST_TO_COMPARE = 10, 30
_LARGEST_VARIANCE = 0.25
"""No yes-or-no choice varies more."""


class _Comparison(NamedTuple):
    p_value: float
    usual_rate: float
    error: float


def _dumping(behaviour: Behaviour, level: float) -> list[Test]:
    by_pair = behaviour.tally.near_wins
    require_moves(by_pair)
    in_all = {player: own for (player, other), own in by_pair.items() if other == ANYONE}
    pairs = _testable(by_pair)
    rates = {
        player: own.given_up / own.turns
        for player, own in in_all.items()
        if own.turns >= _FEWEST_TO_COMPARE
    }
    tests = []
    for pair in pairs:
        player, together = pair[0], by_pair[pair]
        comparison = _against_own_play(together, apart=in_all[player] - together)
        if comparison := comparison or _against_others(together, pair, rates):
            tests.append(_test_of(pair, together, comparison, level / len(pairs)))
    require_some(tests, "No pair has other play to be set against.")
    return _strongest_partner_only(tests)


def _testable(by_pair: dict[Pair, NearWins]) -> list[Pair]:
    pairs = [
        (player, other)
        for (player, other), together in by_pair.items()
        if other != ANYONE and together.turns >= _FEWEST_NEAR_WINS
    ]
    why = f"No player was {_FEWEST_NEAR_WINS} times within a card of a win with one other."
    require_some(pairs, why)
    return sorted(pairs)


def _against_own_play(together: NearWins, apart: NearWins) -> _Comparison | None:
    if apart.turns < _FEWEST_TO_COMPARE:
        return None
    both = together + apart
    p_value = stats.hypergeom.sf(together.given_up - 1, both.turns, both.given_up, together.turns)
    error = sqrt((1 / together.turns + 1 / apart.turns) * _LARGEST_VARIANCE)
    return _Comparison(p_value, apart.given_up / apart.turns, error)


def _against_others(together: NearWins, pair: Pair, rates: dict[str, float]) -> _Comparison | None:
    """The account may be a novice's, so it is set against the weakest players, and then some."""
    others = [rate for player, rate in rates.items() if player not in pair]
    if len(others) < 2:
        return None
    of_the_weakest = quantiles(others, n=10, method="inclusive")[-1]
    p_value = stats.binom.sf(together.given_up - 1, together.turns, min(of_the_weakest + SKILL, 1))
    return _Comparison(p_value, of_the_weakest, sqrt(_LARGEST_VARIANCE / together.turns))


def _test_of(pair: Pair, together: NearWins, comparison: _Comparison, level: float) -> Test:
    (player, partner), usual = pair, comparison.usual_rate
    return judged(
        comparison.p_value,
        level,
        subject=player,
        partner=partner,
        hands=together.turns,
        effect=together.given_up / together.turns - usual,
        detectable=if_possible(deviations_to_detect(level) * comparison.error, 1 - usual),
        measure="near_wins",
        observed=together.given_up,
        expected=usual * together.turns,
    )


def _strongest_partner_only(tests: list[Test]) -> list[Test]:
    """Whoever else sits at a pair's tables shares in its figures, and is no suspect for that."""
    strongest: dict[str, Test] = {}
    for test in sorted(tests, key=lambda test: (test.p_value, -test.effect)):
        strongest.setdefault(test.subject, test)
    return [
        explained(test) if test.flagged and test is not strongest[test.subject] else test
        for test in tests
    ]


DUMPING = Check(
    name="dumping",
    question="One player gives up wins when another is at the table",
    run=_dumping,
    finding=lambda test: (
        f"within a card of winning, with {quote(test.partner or '')} at the table, {who(test)} "
        f"dropped, showed wrongly or passed up the win {so_many_times(test)}"
    ),
    size=lambda _, size: f"{100 * size:.0f} more chances given up in 100",
    untested=Behaviour.untested,
)
