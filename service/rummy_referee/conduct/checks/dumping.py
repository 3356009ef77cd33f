"""Does one player throw deals to another?

Every choice is priced. Points may go a little at a time, which shows in their total, or at one
stroke, which shows sooner in the number of deals given up. The deals with a partner are set against
the player's other deals or, if those are few, against the log's weak players.
"""

from collections.abc import Callable
from dataclasses import replace
from math import asin, inf, pi, sin, sqrt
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
from rummy_referee.conduct.sums import Giving, Shares
from rummy_referee.evidence.checks import deviations_to_detect, if_possible, judged, who
from rummy_referee.evidence.results import Test
from rummy_referee.printing import counted
from rummy_referee.refusals import quote

_NOT_FAR_WORSE, _NO_ONE_TAKER = "not far worse", "no one taker"
"""They are the details of tests that cannot be flagged, whatever their p-values."""
_FAR_WORSE = 2
"""It takes this many times what is expected, since honest play also differs with the company."""
_WEAKEST = 0.1
"""A weak player is one whom only this share of the log's accounts play worse than."""
_BAD_SPELL = 15
"""Anyone may go on tilt, and play so many deals as a weak player does."""
_SURENESS_OF_WEAK = 200
"""Weak players differ, so their level counts as if it were known from only so many deals."""
_PLENTY_FOR_A_REGULAR = 400
"""More deals than this add no weight, or one couple could take all of the false alarms."""
_MOST_EXPECTED = 0.99
_HOW_COUNTED = "with no deal taken for more than a full count"


class _Measure(NamedTuple):
    name: str
    of: Callable[[Giving], Shares]
    novice: float
    """The weak are never taken to be better than this, since a log may have no novice but one."""
    dispersion: float
    """How much honest deals vary, against deals that could only have 0 or 1."""
    share_of_regulars: float
    share_of_new_accounts: float
    """These are shares of the false alarms. New accounts are few, and would else be swamped."""


_POINTS = _Measure(
    name="points",
    of=attrgetter("points"),
    novice=0.25,
    dispersion=0.5,
    share_of_regulars=0.1,
    share_of_new_accounts=0.6,
)
_GIVEN_UP = _Measure(
    name="deals_given_up",
    of=attrgetter("given_up"),
    novice=0.08,
    dispersion=1,
    share_of_regulars=0.2,
    share_of_new_accounts=0.1,
)
_MEASURES = (_POINTS, _GIVEN_UP)


class _Baseline(NamedTuple):
    """What an honest player would give away in one of a pair's deals."""

    mean: float
    deals: int
    """How many deals it is known from."""


class _Case(NamedTuple):
    pair: Pair
    together: Together
    apart: Giving | None
    """It is None if the player has too few other deals to go by."""

    @property
    def weight(self) -> int:
        """Many pairs meet a few times by chance, and can show little, so they weigh little."""
        plenty = _PLENTY_FOR_A_REGULAR if self.apart else FEWEST_DEALS
        return min(self.together.giving.deals, plenty) ** 2


class _WeakPlayers:
    def __init__(self, accounts: dict[str, Giving], measure: _Measure) -> None:
        shares = {player: measure.of(giving) for player, giving in accounts.items()}
        self._excesses = {player: each.mean - each.usual for player, each in shares.items()}
        self._worst_first = sorted(self._excesses.values(), reverse=True)

    def excess_without(self, player: str) -> float:
        """How much more a weak account gives away than is usual. The player is no yardstick."""
        own, at = self._excesses.get(player), int(_WEAKEST * len(self._worst_first))
        if own is not None and own >= self._worst_first[at]:
            at += 1
        return self._worst_first[at] if at < len(self._worst_first) else 0.0


def _dumping(behaviour: Behaviour, level: float) -> list[Test]:
    behaviour.require_moves()
    accounts, cases = behaviour.accounts, []
    for pair, together in sorted(accounts.pairs.items()):
        if together.giving.deals >= FEWEST_TOGETHER:
            apart = accounts.in_all[pair.player].giving - together.giving
            cases.append(_Case(pair, together, apart if apart.deals >= FEWEST_DEALS else None))
    require_some(cases, f"No player has {DUMPING.needs}.")
    regulars = [case for case in cases if case.apart]
    new_accounts = [case for case in cases if not case.apart]
    tests = []
    for measure in _MEASURES:
        weak = _WeakPlayers(accounts.giving_among_others, measure)
        tests += _tests_of(regulars, measure, weak, level * measure.share_of_regulars)
        tests += _tests_of(new_accounts, measure, weak, level * measure.share_of_new_accounts)
    return _strongest_only(tests)


def _tests_of(
    cases: list[_Case], measure: _Measure, weak: _WeakPlayers, level: float
) -> list[Test]:
    weights = sum(case.weight for case in cases)
    return [_test_of(case, measure, weak, level * case.weight / weights) for case in cases]


def _baseline(case: _Case, measure: _Measure, weak_excess: float) -> _Baseline:
    """More is given away at fuller tables, so it allows for what is usual at each."""
    together = measure.of(case.together.giving)
    weak = max(together.usual + weak_excess, measure.novice)
    if not case.apart:
        return _Baseline(min(weak, _MOST_EXPECTED), _SURENESS_OF_WEAK)
    apart = measure.of(case.apart)
    own = max(apart.mean + together.usual - apart.usual, apart.mean / 2)
    spell = min(_BAD_SPELL / together.deals, 1)
    mean = spell * max(weak, own) + (1 - spell) * own
    return _Baseline(min(mean, _MOST_EXPECTED), max(apart.deals, round(spell * _SURENESS_OF_WEAK)))


def _test_of(case: _Case, measure: _Measure, weak: _WeakPlayers, level: float) -> Test:
    giving = case.together.giving
    baseline = _baseline(case, measure, weak.excess_without(case.pair.player))
    together = measure.of(giving)
    unit = giving.full_counts / giving.deals if measure is _POINTS else 1
    detectable = _detectable(together.deals, baseline, measure, level)
    test = judged(
        _chance_of_so_much(together, baseline, measure.dispersion),
        level,
        subject=case.pair.player,
        partner=case.pair.partner,
        hands=together.deals,
        effect=unit * (together.mean - baseline.mean),
        detectable=if_possible(unit * detectable, unit * (1 - baseline.mean)),
        measure=measure.name,
        observed=round(unit * together.total),
        expected=unit * baseline.mean * together.deals,
    )
    if together.mean < _FAR_WORSE * baseline.mean:
        return replace(test, flagged=False, detail=_NOT_FAR_WORSE)
    return test if _has_one_taker(case) else replace(test, flagged=False, detail=_NO_ONE_TAKER)


def _chance_of_so_much(shares: Shares, baseline: _Baseline, dispersion: float) -> float:
    """The shares are taken as so many tosses of a coin, whose own bias is not known for sure."""
    tosses, known = round(shares.deals / dispersion), baseline.deals / dispersion
    heads = np.arange(round(shares.total / dispersion), tosses + 1)
    chances = stats.betabinom.pmf(heads, tosses, known * baseline.mean, known * (1 - baseline.mean))
    return float(chances.sum())


def _detectable(deals: int, baseline: _Baseline, measure: _Measure, level: float) -> float:
    """It is worked out on the arcsine scale, where a share's error does not depend on its size."""
    error = sqrt(measure.dispersion / 4 / deals)
    both = sqrt(measure.dispersion / 4 * (1 / deals + 1 / baseline.deals))
    by_chance = asin(sqrt(baseline.mean)) + deviations_to_detect(level) * both
    far_worse = asin(sqrt(min(_FAR_WORSE * baseline.mean, 1))) + deviations_to_detect(0.5) * error
    angle = max(by_chance, far_worse)
    return sin(angle) ** 2 - baseline.mean if angle < pi / 2 else inf


def _has_one_taker(case: _Case) -> bool:
    """With no other play to show who matters, the partner must take far more than anyone else."""
    takers, partner = case.together.takers, case.pair.partner
    runner_up = max([points for taker, points in takers.items() if taker != partner], default=0)
    return takers[partner] > (runner_up if case.apart else _FAR_WORSE * runner_up)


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
        return f"{start}, the choices of {who(test)} {gave}, {expected}, {_HOW_COUNTED}"
    return f"{start}, {who(test)} gave up {test.observed:,.0f} of {deals} in one move, {expected}"


def _size(test: Test, size: float) -> str:
    if test.measure == _POINTS.name:
        return f"giving away {size:.0f} more points a deal"
    return f"giving up {100 * size:.0f} more deals out of every 100"


def _clue_in(hand: NotedHand, test: Test) -> Clue | None:
    """The deals that the partner won come first."""
    given, loss = hand.given, hand.loss
    if not (loss and given.points and test.partner in hand.opponents):
        return None
    rank = -given.points if loss.winner == test.partner else 1 / given.points
    if test.measure == _POINTS.name:
        return clue(hand, rank, given.steps)
    return clue(hand, rank, [given.gave_up_at]) if given.gave_up_at else None


DUMPING = ConductCheck(
    name="dumping",
    question="One player gives points away when another is at the table",
    run=_dumping,
    weight=6,  # A throwaway account leaves far less evidence than any other cheat.
    finding=_finding,
    size=_size,
    untested=Behaviour.untested,
    needs=f"{FEWEST_TOGETHER} finished deals with one other player",
    parts={_POINTS.name: "Points in all", _GIVEN_UP.name: "Deals given up"},
    clues=by_each_hand(_clue_in),
)
