"""Does a player know the top card of the stock?

One who does takes the open card when the stock's would not help. So the cards that they pass over,
which someone else then draws, would have helped them less often than chance gives.
"""

from collections import defaultdict
from math import sqrt
from statistics import median

from scipy import stats

from rummy_referee.conduct.accounts import FEWEST_DEALS
from rummy_referee.conduct.behaviour import (
    STYLE,
    Behaviour,
    Clue,
    ConductCheck,
    by_each_hand,
    clue_in_trials,
    extra_times,
    require_some,
    so_many_times,
)
from rummy_referee.conduct.notes import NotedHand
from rummy_referee.conduct.sums import Choices
from rummy_referee.evidence.checks import deviations_to_detect, if_possible, judged, who
from rummy_referee.evidence.results import Test
from rummy_referee.evidence.roster import Member

_OTHER_PACK = 0.02
"""If the pack is not the one assumed, everyone's passes may fall this far short of chance."""


def _sees_stock(behaviour: Behaviour, level: float) -> list[Test]:
    behaviour.require_moves()
    passes = {member: habits.passes for member, habits in behaviour.accounts.habits.items()}
    usual = _usual_excess(passes)

    def test_of(members: list[Member], level: float) -> Test | None:
        own = sum((passes[member] for member in members), Choices())
        return _test_of(own, usual, level) if own.deals >= FEWEST_DEALS else None

    tests = behaviour.test_players_and_groups(passes, test_of, level)
    require_some(tests, f"No player has {SEES_STOCK.needs}.")
    return tests


def _usual_excess(passes: dict[Member, Choices]) -> float:
    by_player: defaultdict[str, Choices] = defaultdict(Choices)
    for member, own in passes.items():
        by_player[member.player] += own
    rates = [own.excess_rate for own in by_player.values() if own.deals >= FEWEST_DEALS]
    return max(min(median(rates), 0), -_OTHER_PACK) if rates else -_OTHER_PACK


def _test_of(own: Choices, usual: float, level: float) -> Test:
    error = sqrt(own.variance_of_the_rate + STYLE**2)
    return judged(
        stats.t.cdf((own.excess_rate - usual) / error, own.deals - 1),
        level,
        hands=own.count,
        effect=own.excess_rate,
        detectable=if_possible(
            deviations_to_detect(level) * error - usual, own.expected / own.count
        ),
        measure="passes",
        observed=own.hits,
        expected=own.expected,
    )


def _clue_in(hand: NotedHand, test: Test) -> Clue | None:
    return clue_in_trials(hand, hand.watched.passes) if hand.watched else None


SEES_STOCK = ConductCheck(
    name="sees_stock",
    question="A player or group knows the top card of the stock",
    run=_sees_stock,
    finding=lambda test: (
        f"the stock card that {who(test)} passed over would have helped them {so_many_times(test)}"
    ),
    size=lambda _, size: f"dodging a useless stock card {extra_times(size)} picks of the open card",
    untested=Behaviour.untested,
    needs=f"{FEWEST_DEALS} deals in which they passed over a stock card that another then drew",
    clues=by_each_hand(_clue_in),
)
