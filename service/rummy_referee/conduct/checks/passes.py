"""Does a player know the top card of the stock?

One who does takes the open card when the stock's would not help. So the cards that they pass over,
which someone else then draws, would have helped them less often than chance gives.
"""

from math import sqrt
from operator import attrgetter
from statistics import median

from scipy import stats

from rummy_referee.conduct.behaviour import (
    FEWEST_DEALS,
    STYLE,
    Behaviour,
    require_moves,
    require_some,
    so_many_times,
)
from rummy_referee.conduct.sums import Choices, totals_by
from rummy_referee.evidence.checks import Check, deviations_to_detect, if_possible, judged, who
from rummy_referee.evidence.results import Test
from rummy_referee.evidence.roster import Member

_OTHER_PACK = 0.02
"""If the pack is not the one assumed, everyone's passes may fall this far short of chance."""


def _sees_stock(behaviour: Behaviour, level: float) -> list[Test]:
    passes = behaviour.tally.passes
    require_moves(passes)
    usual = _usual_excess(passes)

    def test_of(members: list[Member], level: float) -> Test | None:
        own = sum((passes[member] for member in members), Choices())
        return _test_of(own, usual, level) if own.deals >= FEWEST_DEALS else None

    tests = behaviour.test_players_and_groups(passes, test_of, level)
    require_some(tests, f"No player passed over the stock in {FEWEST_DEALS} deals.")
    return tests


def _usual_excess(passes: dict[Member, Choices]) -> float:
    by_player = totals_by(attrgetter("player"), passes)
    rates = [own.excess_rate for own in by_player.values() if own.deals >= FEWEST_DEALS]
    return max(min(median(rates), 0), -_OTHER_PACK) if rates else -_OTHER_PACK


def _test_of(own: Choices, usual: float, level: float) -> Test:
    error = sqrt(own.variance_of_the_rate + STYLE**2)
    expected = own.hits - own.excess_rate * own.count
    return judged(
        stats.t.cdf((own.excess_rate - usual) / error, own.deals - 1),
        level,
        hands=own.count,
        effect=own.excess_rate,
        detectable=if_possible(deviations_to_detect(level) * error - usual, expected / own.count),
        measure="passes",
        observed=own.hits,
        expected=expected,
    )


SEES_STOCK = Check(
    name="sees_stock",
    question="A player or group knows the top card of the stock",
    run=_sees_stock,
    finding=lambda test: (
        f"the stock card that {who(test)} passed over would have helped them {so_many_times(test)}"
    ),
    size=lambda _, size: f"{100 * size:.0f} fewer helpful cards in 100 passed over",
    untested=Behaviour.untested,
)
