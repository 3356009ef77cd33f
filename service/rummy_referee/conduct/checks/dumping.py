"""Does one player throw deals to another?

Every choice is priced, so there is no list of ways to do it. Points may go a little at a time,
which shows in their total, or at one stroke, which shows in the number of deals with a blunder.
Deals with the partner are set against the player's other deals. Any spell of deals may be as bad
as the log's weak players' are, since a player may be a novice, or on tilt.
"""

from collections.abc import Callable
from dataclasses import replace
from math import floor, sqrt
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from scipy import stats

from rummy_referee.conduct.accounts import FEWEST_DEALS, FEWEST_TOGETHER, Pair, Together
from rummy_referee.conduct.behaviour import (
    Behaviour,
    Clue,
    ConductCheck,
    by_each_hand,
    clue,
    explained,
    require_some,
)
from rummy_referee.conduct.notes import NotedHand
from rummy_referee.conduct.sums import Giving, Shares, is_a_blunder
from rummy_referee.evidence.checks import deviations_to_detect, if_possible, judged, who
from rummy_referee.evidence.results import Test
from rummy_referee.printing import counted
from rummy_referee.refusals import quote

NO_ONE_TAKER = "no one taker"
_FEWEST_TO_COMPARE = 2
_WEAKEST = 0.05
"""A weak player is one whom only this share of the log's accounts play worse than."""
_BAD_SPELL = 15
_LOOSER = 1.25
"""Honest play with one opponent may give away this many times as much as with the rest."""
_SURENESS_OF_WEAK, _SURENESS_OF_OWN = 100, 1000
"""Styles differ, so no baseline counts for more than so many deals."""
_MOST_ALLOWED = 0.99


class _Measure(NamedTuple):
    name: str
    of: Callable[[Giving], Shares]
    novice: float
    """The weak are never taken to be better than this, since a log may have no novice but one."""
    dispersion: float
    """The most that honest deals vary, as a share of what they would with only 0 and 1."""


_POINTS = _Measure("points", attrgetter("points"), novice=0.3, dispersion=0.5)
_BLUNDERS = _Measure("blunders", attrgetter("blunders"), novice=0.12, dispersion=1)
_MEASURES = (_POINTS, _BLUNDERS)


class _Baseline(NamedTuple):
    """What an honest player would give away in a pair's deals."""

    expected: float
    allowed: float
    sureness: float


def _dumping(behaviour: Behaviour, level: float) -> list[Test]:
    behaviour.require_moves()
    accounts = behaviour.accounts
    pairs = {
        pair: together
        for pair, together in sorted(accounts.pairs.items())
        if together.giving.deals >= FEWEST_TOGETHER
    }
    require_some(pairs, f"No player has {DUMPING.needs}.")
    weak = {measure: _weak_excess(accounts.giving_among_others, measure) for measure in _MEASURES}
    apart = {
        pair: accounts.in_all[pair.player].giving - each.giving for pair, each in pairs.items()
    }
    tests = []
    # A new account's pairs are few, and would be swamped by the chance meetings of regulars.
    for has_own_play in (False, True):
        alike = [pair for pair in pairs if (apart[pair].deals >= FEWEST_DEALS) is has_own_play]
        deals = sum(pairs[pair].giving.deals for pair in alike)
        for pair in alike:
            share = pairs[pair].giving.deals / deals / 2 / len(_MEASURES)
            for measure in _MEASURES:
                own = measure.of(apart[pair]) if has_own_play else None
                baseline = _baseline(measure.of(pairs[pair].giving), own, weak[measure], measure)
                test = _test_of(pair, pairs[pair].giving, baseline, measure, level * share)
                tests.append(_if_one_taker(test, pairs[pair], has_own_play))
    return _strongest_only(tests)


def _weak_excess(accounts: list[Giving], measure: _Measure) -> float:
    """How much more a weak account gives away than is usual at its tables."""
    if len(accounts) < _FEWEST_TO_COMPARE:
        return 0.0
    excesses = sorted((each.mean - each.usual for each in map(measure.of, accounts)), reverse=True)
    return excesses[int(_WEAKEST * len(excesses))]


def _baseline(
    together: Shares, apart: Shares | None, weak_excess: float, measure: _Measure
) -> _Baseline:
    weak = max(together.usual + weak_excess, measure.novice)
    if apart is None:
        return _Baseline(weak, weak, _SURENESS_OF_WEAK)
    # One made-up deal of weak play keeps a faultless record from forbidding any fault at all.
    own = (apart.total + weak) / (apart.deals + 1)
    own = max(own + together.usual - apart.usual, own / 2)
    spell = min(_BAD_SPELL / together.deals, 1)
    allowed = spell * max(weak, _LOOSER * own) + (1 - spell) * _LOOSER * own
    return _Baseline(own, allowed, min(apart.deals, _SURENESS_OF_OWN))


def _test_of(
    pair: Pair, giving: Giving, baseline: _Baseline, measure: _Measure, level: float
) -> Test:
    together, allowed = measure.of(giving), min(baseline.allowed, _MOST_ALLOWED)
    variance = measure.dispersion * allowed * (1 - allowed)
    error = sqrt(variance / together.deals + variance / baseline.sureness)
    least = allowed - baseline.expected + deviations_to_detect(level) * error
    unit = giving.full_counts / giving.deals if measure is _POINTS else 1
    return judged(
        _chance_of_so_much(together, allowed, baseline.sureness, measure.dispersion),
        level,
        subject=pair.player,
        partner=pair.partner,
        hands=together.deals,
        effect=unit * (together.mean - baseline.expected),
        detectable=if_possible(unit * least, unit * (1 - baseline.expected)),
        measure=measure.name,
        observed=unit * together.total,
        expected=unit * baseline.expected * together.deals,
    )


def _chance_of_so_much(shares: Shares, mean: float, sureness: float, dispersion: float) -> float:
    """Shares are taken as so many tosses of a coin, whose own bias is not known for sure."""
    tosses, known = round(shares.deals / dispersion), sureness / dispersion
    heads = np.arange(floor(shares.total / dispersion + 1e-9), tosses + 1)
    return float(stats.betabinom.pmf(heads, tosses, known * mean, known * (1 - mean)).sum())


def _if_one_taker(test: Test, together: Together, has_own_play: bool) -> Test:
    """With no other play to show who matters, the partner must take far more than anyone else."""
    taken = together.takers[test.partner or ""]
    by_another = max(
        [points for who, points in together.takers.items() if who != test.partner], default=0
    )
    if taken > (by_another if has_own_play else 2 * by_another):
        return test
    return replace(test, flagged=False, detail=NO_ONE_TAKER)


def _strongest_only(tests: list[Test]) -> list[Test]:
    """Whoever else sits at a pair's tables shares in its figures, and is no suspect for that."""
    strongest: dict[str, Test] = {}
    for test in sorted(tests, key=attrgetter("p_value")):
        if test.flagged:
            strongest.setdefault(test.subject, test)
    return [
        explained(test) if test.flagged and test is not strongest[test.subject] else test
        for test in tests
    ]


def _finding(test: Test) -> str:
    start, deals = f"with {quote(test.partner or '')} at the table", counted(test.hands, "deal")
    expected = f"against {test.expected:,.0f} expected"
    if test.measure == _POINTS.name:
        gave = f"gave away {test.observed:,.0f} points in {deals}"
        return f"{start}, the choices of {who(test)} {gave}, {expected}"
    threw = f"threw away half of a full count in one move in {test.observed:,.0f} of {deals}"
    return f"{start}, {who(test)} {threw}, {expected}"


def _size(test: Test, size: float) -> str:
    if test.measure == _POINTS.name:
        return f"giving away {size:.0f} more points a deal"
    return f"a blunder in {100 * size:.0f} more deals out of 100"


def _clue_in(hand: NotedHand, test: Test) -> Clue | None:
    """The deals that the partner won come first."""
    if not (hand.stakes and hand.loss and hand.given.steps and test.partner in hand.opponents):
        return None
    if test.measure == _BLUNDERS.name and not is_a_blunder(hand.given, hand.stakes):
        return None
    size = hand.given.points + hand.given.costliest
    return clue(hand, -size if hand.loss.winner == test.partner else 1 / size, hand.given.steps)


DUMPING = ConductCheck(
    name="dumping",
    question="One player gives points away when another is at the table",
    run=lambda behaviour, level: behaviour.once(_dumping, level),
    finding=_finding,
    size=_size,
    untested=Behaviour.untested,
    needs=f"{FEWEST_TOGETHER} finished deals with one other player",
    parts={_POINTS.name: "Points in all", _BLUNDERS.name: "Single blunders"},
    clues=by_each_hand(_clue_in),
)
