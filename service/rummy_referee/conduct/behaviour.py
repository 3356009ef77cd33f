"""What the checks of conduct read, and how they test players and groups alike."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence, Sized
from dataclasses import dataclass, replace
from heapq import nsmallest
from typing import NamedTuple

from rummy_referee.conduct.accounts import Accounts
from rummy_referee.conduct.notes import NotedHand, Trial
from rummy_referee.conduct.sums import excess_of
from rummy_referee.conduct.tally import ConductTally
from rummy_referee.evidence.checks import CannotTest, Check, SharedWork
from rummy_referee.evidence.results import Test
from rummy_referee.evidence.roster import Member, Roster

MOST_CLUES = 10
STYLE = 0.006
"""How much honest shares differ by style of play, which no amount of data averages away."""
SKILL = 0.1
"""What a lack of skill may add to a share, where a player can only be set against others."""
_ANY_LEVEL = 1e-9

TestOfMembers = Callable[[list[Member], float], Test | None]
"""It tests some members as one subject, at a level. None means that they have too little data."""


@dataclass
class Behaviour(SharedWork):
    tally: ConductTally
    roster: Roster
    accounts: Accounts

    def groups(self, members: Iterable[Member]) -> dict[str, list[Member]]:
        """Each group that has several players."""
        listed, groups = sorted(set(members)), defaultdict(list)
        for names in self.roster.groups(listed):
            for member, name in zip(listed, names, strict=True):
                groups[name].append(member)
        return {
            name: some
            for name, some in sorted(groups.items())
            if name and len({member.player for member in some}) > 1
        }

    def test_players_and_groups(
        self, members: Collection[Member], test_of: TestOfMembers, level: float
    ) -> list[Test]:
        """All who can be tested share the level."""
        players, groups = defaultdict(list), self.groups(members)
        for member in sorted(members):
            players[member.player].append(member)
        testable = [
            some for some in (*players.values(), *groups.values()) if test_of(some, _ANY_LEVEL)
        ]
        level /= max(len(testable), 1)
        of_players = [
            replace(test, subject=player)
            for player, some in players.items()
            if (test := test_of(some, level))
        ]
        p_values = {test.subject: test.p_value for test in of_players}
        of_groups = [
            replace(test, subject=group, detail="group")
            for group, some in groups.items()
            if (test := _test_of_a_group(some, p_values, test_of, level))
        ]
        return of_players + of_groups

    def untested(self, tests: list[Test]) -> int:
        return len(self.accounts.turnovers.keys() - {test.subject for test in tests})

    def require_moves(self) -> None:
        if not self.tally.deals_watched:
            raise CannotTest("It needs moves with every hand known, under rules that allow advice.")


class Clue(NamedTuple):
    """A deal for a reviewer to look at. A clearer one sorts first."""

    rank: float
    position: int
    deal: str
    steps: list[int]


@dataclass(frozen=True, kw_only=True)
class ConductCheck(Check[Behaviour]):
    clues: Callable[[Behaviour, Test, set[str]], list[Clue]]
    """It gives the clearest deals for a flagged test, whose subject is those players."""


def by_each_hand(
    clue_in: Callable[[NotedHand, Test], Clue | None],
) -> Callable[[Behaviour, Test, set[str]], list[Clue]]:
    def clues(behaviour: Behaviour, test: Test, suspects: set[str]) -> list[Clue]:
        found = (clue_in(hand, test) for hand in behaviour.tally.noted.of(suspects))
        return nsmallest(MOST_CLUES, filter(None, found))

    return clues


def clue(hand: NotedHand, rank: float, steps: Iterable[int]) -> Clue:
    return Clue(rank, hand.position, hand.deal, list(steps))


def clue_in_trials(hand: NotedHand, trials: Sequence[Trial]) -> Clue | None:
    """A deal is a clue if fewer of its trials helped than chance would give."""
    excess = excess_of(trials)
    if excess >= 0:
        return None
    return clue(hand, excess, [trial.step for trial in trials if not trial.helped])


def _test_of_a_group(
    members: list[Member], p_values: dict[str, float], test_of: TestOfMembers, level: float
) -> Test | None:
    """A group is flagged only if it still stands out without its most suspect player."""
    whole = test_of(members, level)
    if whole is None:
        return None
    most_suspect = min(members, key=lambda member: p_values.get(member.player, 1)).player
    rest = test_of([member for member in members if member.player != most_suspect], level)
    p_value = max(whole.p_value, rest.p_value if rest else 1)
    return replace(whole, p_value=p_value, flagged=p_value < level)


def require_some(things: Sized, why: str) -> None:
    if not len(things):
        raise CannotTest(why)


def explained(test: Test) -> Test:
    return replace(test, flagged=False, detail="explained by a stronger finding")


def extra_times(rate: float) -> str:
    return f"{100 * rate:.0f} extra times in every 100"


def so_many_times(test: Test) -> str:
    return f"{test.observed:,.0f} of {test.hands:,} times, against {test.expected:,.0f} expected"
