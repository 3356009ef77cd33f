"""Do a player's drops depend on a partner's hand, or on the best of the opponents' hands?

A hidden hand's distance from a win is taken against what is usual in the same situation. Drops are
then compared with stays among the hands that were themselves equally far from a win.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from math import sqrt
from typing import NamedTuple

from scipy import stats

from rummy_referee.conduct.accounts import DropsByDistance, Pair
from rummy_referee.conduct.behaviour import (
    Behaviour,
    Clue,
    ConductCheck,
    by_each_hand,
    clue,
    explained,
    require_some,
    so_many_times,
)
from rummy_referee.conduct.notes import FAR, DropChoice, NotedHand
from rummy_referee.conduct.sums import Drops
from rummy_referee.evidence.checks import deviations_to_detect, if_possible, judged, who
from rummy_referee.evidence.results import Test
from rummy_referee.evidence.roster import Member
from rummy_referee.printing import counted
from rummy_referee.refusals import quote

FIRST_DROPS, MIDDLE_DROPS = "cards", "middle_drops"
"""They are the measures of these tests."""
FEWEST_DROPS = 8
_LARGEST_EFFECT = 2
_BY_READING = 0.07
"""An honest player who reads the table may time this many more of their middle drops well."""


class _Dependence(NamedTuple):
    """How much a player's drops depend on a hidden hand."""

    choices: int
    drops: int
    distance_at_drops: float
    effect: float
    error: float

    @property
    def deviations(self) -> float:
        return abs(self.effect) / self.error

    def of_first_drops(self, level: float) -> Test:
        """A cheat may leave a deal to a partner's good hand, or stay in to serve it."""
        return judged(
            2 * stats.norm.sf(self.deviations),
            level,
            hands=self.choices,
            effect=self.effect,
            detectable=if_possible(deviations_to_detect(level / 2) * self.error, _LARGEST_EFFECT),
            measure=FIRST_DROPS,
            observed=self.distance_at_drops,
            expected=self.distance_at_drops - self.effect,
        )

    def of_middle_drops(self, level: float) -> Test:
        """The hidden distance is NEAR or FAR here, so its mean gives the share that were near."""
        near, effect = FAR - self.distance_at_drops, -self.effect
        usual = max(near - effect, 0)
        detectable = _BY_READING + deviations_to_detect(level) * self.error
        return judged(
            stats.norm.sf((effect - _BY_READING) / self.error),
            level,
            hands=self.drops,
            effect=effect,
            detectable=if_possible(detectable, 1 - usual),
            measure=MIDDLE_DROPS,
            observed=round(near * self.drops),
            expected=usual * self.drops,
        )


def _dependence_in(sums: Iterable[DropsByDistance]) -> _Dependence | None:
    """None where there are too few drops, or too few stays."""
    strata: defaultdict[int, Drops] = defaultdict(Drops)
    for each in sums:
        for own_distance, drops in each.items():
            strata[own_distance] += drops
    weight = sum(map(_weight, strata.values()))
    variance = sum(map(_variance, strata.values()))
    if weight < FEWEST_DROPS or variance <= 1e-9:
        return None
    whole = sum(strata.values(), Drops())
    return _Dependence(
        choices=whole.choices,
        drops=whole.drops,
        distance_at_drops=whole.distance_at_drops / whole.drops,
        effect=sum(map(_covariance, strata.values())) / weight,
        error=sqrt(variance) / weight,
    )


def _weight(drops: Drops) -> float:
    return drops.drops * (drops.choices - drops.drops) / drops.choices


def _covariance(drops: Drops) -> float:
    return drops.surplus_at_drops - drops.drops * drops.surplus / drops.choices


def _variance(drops: Drops) -> float:
    """How much the covariance would vary if the drops fell at random."""
    squares = drops.surplus_squared - drops.surplus**2 / drops.choices
    return _weight(drops) * squares / max(drops.choices - 1, 1)


class FirstDrops:
    """Whichever explains a player's drops better stands: a partner's hand, or everyone's."""

    def __init__(self, behaviour: Behaviour) -> None:
        self._behaviour, self._habits = behaviour, behaviour.accounts.habits
        self._on_partners: dict[Pair, _Dependence] = {
            pair: found
            for pair, together in sorted(behaviour.accounts.pairs.items())
            if (found := _dependence_in([together.first_turns]))
        }

    def of_pairs(self, level: float) -> list[Test]:
        tests = []
        for (player, partner), found in self._on_partners.items():
            test = found.of_first_drops(level / len(self._on_partners))
            if test.flagged and self._sees_all_more_clearly(player, found):
                test = explained(test)
            tests.append(replace(test, subject=player, partner=partner))
        return tests

    def of_players_and_groups(self, level: float) -> list[Test]:
        of_pairs = [test for test in self._behaviour.tests if test.name == SHARED_CARDS.name]
        paired = {test.subject for test in of_pairs if test.flagged}
        others = [member for member in self._habits if member.player not in paired]
        tests = self._behaviour.test_players_and_groups(others, self._of_members, level)
        for player in sorted(paired):
            if test := self._of_members(self._members_of(player), level):
                tests.append(explained(replace(test, subject=player)))
        return tests

    def _of_members(self, members: list[Member], level: float) -> Test | None:
        found = self._on_the_nearest(members)
        return found.of_first_drops(level) if found else None

    def _members_of(self, player: str) -> list[Member]:
        return sorted(member for member in self._habits if member.player == player)

    def _on_the_nearest(self, members: list[Member]) -> _Dependence | None:
        return _dependence_in(self._habits[member].first_turns for member in members)

    def _sees_all_more_clearly(self, player: str, on_the_partner: _Dependence) -> bool:
        found = self._on_the_nearest(self._members_of(player))
        return found is not None and found.deviations > on_the_partner.deviations


def of_middle_drops(behaviour: Behaviour, level: float) -> list[Test]:
    habits = behaviour.accounts.habits

    def test_of(members: list[Member], level: float) -> Test | None:
        found = _dependence_in(habits[member].later_turns for member in members)
        return found.of_middle_drops(level) if found else None

    return behaviour.test_players_and_groups(habits, test_of, level)


def _shared_cards(behaviour: Behaviour, level: float) -> list[Test]:
    behaviour.require_moves()
    tests = behaviour.once(FirstDrops).of_pairs(level)
    require_some(tests, f"No player has {SHARED_CARDS.needs}.")
    return tests


def finding_of_drops(test: Test) -> str:
    if test.measure == MIDDLE_DROPS:
        near = "an opponent was within a card of a win"
        return f"when {who(test)} made a middle drop, {near} {so_many_times(test)}"
    other = quote(test.partner) if test.partner else "the nearest opponent"
    return (
        f"when {who(test)} made a first drop, {other} was {test.observed:.1f} cards from a win on "
        f"average, against {test.expected:.1f} expected, over {counted(test.hands, 'hand')}"
    )


def size_of_first_drops(hand: str, size: float) -> str:
    return f"dropping when {hand} is {size:.1f} cards nearer to a win than usual, or further,"


def clue_in_drops(hand: NotedHand, test: Test) -> Clue | None:
    """A drop is the more telling, the nearer to a win the player's own hand was."""
    choice = _last_choice(hand, test)
    if not (choice and choice.dropped):
        return None
    if test.measure == MIDDLE_DROPS and choice.hidden_distance == FAR:
        return None
    if test.measure == FIRST_DROPS and test.effect > 0:
        return clue(hand, choice.own_distance - choice.hidden_distance, [choice.step])
    return clue(hand, choice.own_distance + choice.hidden_distance, [choice.step])


def _last_choice(hand: NotedHand, test: Test) -> DropChoice | None:
    if not hand.watched:
        return None
    if test.partner:
        return hand.watched.first_turn_against.get(test.partner)
    if test.measure == FIRST_DROPS:
        return hand.watched.first_turn
    return hand.watched.later_turns[-1] if hand.watched.later_turns else None


SHARED_CARDS = ConductCheck(
    name="shared_cards",
    question="A player's first drops depend on a partner's hand",
    run=_shared_cards,
    finding=finding_of_drops,
    size=lambda _, size: size_of_first_drops("the partner's hand", size),
    untested=Behaviour.untested,
    needs=f"some {FEWEST_DROPS} first drops, and as many stays, with one partner at the table",
    clues=by_each_hand(clue_in_drops),
)
