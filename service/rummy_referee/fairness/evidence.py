"""What the checks of fairness read."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rummy_referee.evidence.checks import CannotTest, SharedWork
from rummy_referee.evidence.dealings import NO_SEAT
from rummy_referee.evidence.roster import Member, Roster
from rummy_referee.fairness.pack import Pack, pack_of
from rummy_referee.fairness.sample import Coded, Sample, Subjects, coded
from rummy_referee.logs.running.driver import Scan

FEWEST_HANDS_TO_TEST = 30


@dataclass
class Evidence(SharedWork):
    logged: Sample
    """Every deal whose hands are a fair sample."""
    possible: Sample
    """Those of them that the likeliest pack can have given."""
    changes: list[dict[str, int]]
    """The changes to the rules that give each pack that is not ruled out, the likeliest first."""
    roster: Roster
    scan: Scan

    @property
    def sample(self) -> Sample:
        """The possible deals, if they are enough for a test."""
        if len(self.possible.hands) < FEWEST_HANDS_TO_TEST:
            raise CannotTest(f"It needs {FEWEST_HANDS_TO_TEST} hands.")
        return self.possible

    @cached_property
    def packs(self) -> list[Pack]:
        return [pack_of(self.sample, changes) for changes in self.changes]

    def subjects(self, kind: str) -> list[Subjects]:
        """Each way to share the hands out among players, seats or groups."""
        if kind == "player":
            return [self.sample.players]
        if kind == "seat":
            return [_seats_of(self.sample)]
        if not (groups := groups_of(self.sample, self.roster)):
            raise CannotTest("No column was named with --by.")
        return groups


def _seats_of(sample: Sample) -> Subjects:
    codes, seats = sample.labels_of_hands(sample.tally.hands.seat)
    if seats == [NO_SEAT]:
        raise CannotTest("The log has no seat column, and no moves to show who sat where.")
    ranks = np.argsort(np.argsort(seats)).astype(np.int32)
    return Coded(ranks[codes], ["" if n == NO_SEAT else f"seat {n}" for n in sorted(seats)])


def groups_of(sample: Sample, roster: Roster) -> list[Subjects]:
    """There is one way to group the hands for each column."""
    if not (roster.columns or roster.values):
        return []
    players, labels = sample.players, sample.labels_of_hands(sample.tally.hands.labels)
    keys = players.codes.astype(np.int64) * len(labels.names) + labels.codes
    different, members = np.unique(keys), []
    member_of_hand = np.searchsorted(different, keys)
    for key in different.tolist():
        player, label = divmod(key, len(labels.names))
        members.append(Member(players.names[player], labels.names[label]))
    ways = []
    for groups in roster.groups(members):
        names, group_of_member = np.unique(np.array(groups, object), return_inverse=True)
        ways.append(coded(group_of_member.astype(np.int32)[member_of_hand], names.tolist()))
    return ways
