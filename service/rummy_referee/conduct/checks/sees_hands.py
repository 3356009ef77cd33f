"""Does a player see the opponents' hands? It shows in when they drop, and in what they throw.

One who sees the next hand keeps back the cards that it needs. Each discard is set against the
others that cost no distance, and that looked as safe by what the next player had picked up.
"""

from math import sqrt

from scipy import stats

from rummy_referee.conduct.accounts import FEWEST_DEALS
from rummy_referee.conduct.behaviour import (
    Behaviour,
    Clue,
    ConductCheck,
    by_each_hand,
    clue_in_trials,
    extra_times,
    require_some,
    so_many_times,
)
from rummy_referee.conduct.checks import drops
from rummy_referee.conduct.notes import NotedHand
from rummy_referee.conduct.sums import Choices
from rummy_referee.evidence.checks import deviations_to_detect, if_possible, judged, who
from rummy_referee.evidence.results import Test
from rummy_referee.evidence.roster import Member

_DISCARDS = "discards"
_PARTS = {
    drops.FIRST_DROPS: "First drops",
    drops.MIDDLE_DROPS: "Middle drops",
    _DISCARDS: "Discards",
}
_BY_READING = 0.3
"""An honest player who reads the table may hold back this share of the helpful cards."""


def _sees_hands(behaviour: Behaviour, level: float) -> list[Test]:
    behaviour.require_moves()
    each = level / len(_PARTS)
    tests = [
        *behaviour.once(drops.FirstDrops).of_players_and_groups(each),
        *drops.of_middle_drops(behaviour, each),
        *_of_discards(behaviour, each),
    ]
    require_some(tests, f"No player has {SEES_HANDS.needs}.")
    return tests


def _of_discards(behaviour: Behaviour, level: float) -> list[Test]:
    habits = behaviour.accounts.habits

    def test_of(members: list[Member], level: float) -> Test | None:
        own = sum((habits[member].guarded_discards for member in members), Choices())
        return _test_of_discards(own, level) if own.deals >= FEWEST_DEALS else None

    return behaviour.test_players_and_groups(habits, test_of, level)


def _test_of_discards(own: Choices, level: float) -> Test:
    chance, error = own.expected / own.count, sqrt(own.variance_of_the_rate)
    margin = _BY_READING * chance
    return judged(
        stats.t.cdf((own.excess_rate + margin) / error, own.deals - 1),
        level,
        hands=own.count,
        effect=own.excess_rate,
        detectable=if_possible(margin + deviations_to_detect(level) * error, chance),
        measure=_DISCARDS,
        observed=own.hits,
        expected=own.expected,
    )


def _finding(test: Test) -> str:
    if test.measure != _DISCARDS:
        return drops.finding_of_drops(test)
    return f"{who(test)} threw the next player a helpful card {so_many_times(test)}"


def _size(test: Test, size: float) -> str:
    if test.measure == _DISCARDS:
        return f"keeping back a card that the next player needs {extra_times(size)} discards"
    if test.measure == drops.MIDDLE_DROPS:
        return f"getting out just before an opponent can win {extra_times(size)} drops"
    return drops.size_of_first_drops("the best hand of an opponent", size)


def _clue_in(hand: NotedHand, test: Test) -> Clue | None:
    if test.measure != _DISCARDS:
        return drops.clue_in_drops(hand, test)
    return clue_in_trials(hand, hand.watched.guarded_discards) if hand.watched else None


SEES_HANDS = ConductCheck(
    name="sees_hands",
    question="A player's or group's drops or discards depend on the opponents' hands",
    run=_sees_hands,
    finding=_finding,
    size=_size,
    untested=Behaviour.untested,
    needs=(
        f"some {drops.FEWEST_DROPS} drops and as many stays, or {FEWEST_DEALS} deals "
        "with a choice between a helpful and a harmless discard"
    ),
    parts=_PARTS,
    clues=by_each_hand(_clue_in),
)
