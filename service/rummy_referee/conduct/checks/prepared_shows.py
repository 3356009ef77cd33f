"""Does a player or group win with the same cards again and again?"""

from collections import Counter
from math import comb

from scipy import stats

from rummy_referee.conduct.behaviour import (
    MOST_CLUES,
    Behaviour,
    Clue,
    ConductCheck,
    require_some,
    so_many_times,
)
from rummy_referee.evidence.checks import judged, who
from rummy_referee.evidence.results import Test
from rummy_referee.evidence.roster import Member

_FEWEST_SHOWS = 3
"""Cards count only once they are shown in this many deals, since a log may have one deal twice."""
_SAME_SHOW = 1e-6
"""It is more than the chance that two honest wins have the same cards."""


def _prepared_shows(behaviour: Behaviour, level: float) -> list[Test]:
    wins, repeated = behaviour.tally.shows.wins(), behaviour.tally.shows.repeated(_FEWEST_SHOWS)

    def test_of(members: list[Member], level: float) -> Test | None:
        own_wins = sum(wins[member] for member in members)
        if own_wins < _FEWEST_SHOWS:
            return None
        times_shown: Counter[bytes] = Counter()
        for member in members:
            times_shown.update(repeated.get(member, ()))
        again = sum(times - 1 for times in times_shown.values() if times >= _FEWEST_SHOWS)
        return _test_of(own_wins, again, level)

    tests = behaviour.test_players_and_groups(wins, test_of, level)
    require_some(tests, f"No player has {_FEWEST_SHOWS} winning shows with their cards.")
    return tests


def _test_of(wins: int, again: int, level: float) -> Test:
    expected = comb(wins, 2) * _SAME_SHOW
    return judged(
        stats.poisson.sf(again - 1, expected),
        level,
        hands=wins,
        effect=again,
        detectable=max(float(stats.poisson.isf(level, expected)) + 1, _FEWEST_SHOWS - 1),
        measure="shows",
        observed=again,
        expected=expected,
    )


def _clues(behaviour: Behaviour, test: Test, suspects: set[str]) -> list[Clue]:
    shows = behaviour.tally.shows.most_repeated_by(suspects, MOST_CLUES)
    steps: dict[int, list[int]] = {show.position: [] for show in shows}
    for hand in behaviour.tally.noted.of(suspects):
        if hand.position in steps and hand.watched and hand.watched.declared_at:
            steps[hand.position].append(hand.watched.declared_at)
    return [Clue(-show.times, show.position, show.deal, steps[show.position]) for show in shows]


PREPARED_SHOWS = ConductCheck(
    name="prepared_shows",
    question="A player or group shows the same winning cards again and again",
    run=_prepared_shows,
    finding=lambda test: (
        f"{who(test)} won with cards that they had won with before {so_many_times(test)}"
    ),
    size=lambda _, size: f"{size:,.0f} or more repeated shows",
    untested=Behaviour.untested,
    needs=f"{_FEWEST_SHOWS} winning shows with their cards",
    clues=_clues,
)
