"""Do a player's first drops depend on a partner's hand, or on every opponent's?

A hidden hand's distance from a win is taken against what is usual in the same situation. Drops are
then compared with stays among the hands that were themselves equally far from a win.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from math import sqrt
from typing import NamedTuple, TypeVar

from scipy import stats

from rummy_referee.conduct.behaviour import Behaviour, explained, require_moves, require_some
from rummy_referee.conduct.sums import FirstTurns, Situation, totals_by
from rummy_referee.conduct.watching import Pair
from rummy_referee.evidence.checks import Check, deviations_to_detect, if_possible, judged, who
from rummy_referee.evidence.results import Test
from rummy_referee.evidence.roster import Member
from rummy_referee.printing import counted
from rummy_referee.refusals import quote

_FEWEST_DROPS = 8
_LARGEST_EFFECT = 2
_Whose = TypeVar("_Whose", bound=Hashable)


class _Cell(NamedTuple):
    """One player's first turns in one situation."""

    situation: Situation
    usual_distance: float
    turns: FirstTurns


@dataclass(slots=True)
class _Stratum:
    """First turns with one distance of the player's own. A surplus is a distance less the usual."""

    hands: int = 0
    drops: int = 0
    surplus: float = 0
    surplus_at_drops: float = 0
    surplus_squared: float = 0

    def add(self, turns: FirstTurns, usual: float) -> None:
        self.hands += turns.hands
        self.drops += turns.drops
        self.surplus += turns.distance - turns.hands * usual
        self.surplus_at_drops += turns.distance_at_drops - turns.drops * usual
        squares = turns.distance_squared - 2 * usual * turns.distance + turns.hands * usual**2
        self.surplus_squared += squares

    @property
    def weight(self) -> float:
        return self.drops * (self.hands - self.drops) / self.hands

    @property
    def covariance(self) -> float:
        return self.surplus_at_drops - self.drops * self.surplus / self.hands

    @property
    def variance(self) -> float:
        """How much `covariance` would vary if the drops fell at random."""
        squares = self.surplus_squared - self.surplus**2 / self.hands
        return self.weight * squares / max(self.hands - 1, 1)


class _Dependence(NamedTuple):
    """How much a player's first drops depend on a hidden hand."""

    hands: int
    distance_at_drops: float
    effect: float
    error: float

    @property
    def deviations(self) -> float:
        return abs(self.effect) / self.error

    def test(self, level: float) -> Test:
        return judged(
            2 * stats.norm.sf(self.deviations),
            level,
            hands=self.hands,
            effect=self.effect,
            detectable=if_possible(deviations_to_detect(level / 2) * self.error, _LARGEST_EFFECT),
            measure="cards",
            observed=self.distance_at_drops,
            expected=self.distance_at_drops - self.effect,
        )


def _dependence_in(cells: Iterable[_Cell]) -> _Dependence | None:
    """None where there are too few drops, or too few stays."""
    by_own_distance: defaultdict[int, _Stratum] = defaultdict(_Stratum)
    distance_at_drops = 0
    for cell in cells:
        by_own_distance[cell.situation.own_distance].add(cell.turns, cell.usual_distance)
        distance_at_drops += cell.turns.distance_at_drops
    strata = by_own_distance.values()
    weight = sum(stratum.weight for stratum in strata)
    variance = sum(stratum.variance for stratum in strata)
    if weight < _FEWEST_DROPS or variance <= 0:
        return None
    return _Dependence(
        hands=sum(stratum.hands for stratum in strata),
        distance_at_drops=distance_at_drops / sum(stratum.drops for stratum in strata),
        effect=sum(stratum.covariance for stratum in strata) / weight,
        error=sqrt(variance) / weight,
    )


def _cells_of(sums: dict[tuple[_Whose, Situation], FirstTurns]) -> dict[_Whose, list[_Cell]]:
    """They are sorted, so that rounding is the same however the log was shared out."""
    require_moves(sums)
    by_situation = totals_by(lambda key: key[1], sums)
    alike = totals_by(_apart_from_own_distance, by_situation)
    usual = {}
    for situation in by_situation:
        turns = alike[_apart_from_own_distance(situation)]
        usual[situation] = turns.distance / turns.hands
    cells = defaultdict(list)
    for (whose, situation), turns in sums.items():
        cells[whose].append(_Cell(situation, usual[situation], turns))
    return {whose: sorted(own) for whose, own in cells.items()}


def _apart_from_own_distance(situation: Situation) -> Situation:
    return situation._replace(own_distance=0)


class _FirstDrops:
    """Whichever explains a player's drops better stands: a partner's hand, or everyone's."""

    def __init__(self, behaviour: Behaviour) -> None:
        by_pair = sorted(_cells_of(behaviour.tally.against_each).items())
        self.on_partners: dict[Pair, _Dependence] = {
            pair: found for pair, cells in by_pair if (found := _dependence_in(cells))
        }
        self.cells = _cells_of(behaviour.tally.against_the_nearest)

    def of_pairs(self, level: float) -> list[Test]:
        tests = []
        for (player, partner), found in self.on_partners.items():
            test = replace(
                found.test(level / len(self.on_partners)), subject=player, partner=partner
            )
            if test.flagged and self._sees_all_more_clearly(player, found):
                test = explained(test)
            tests.append(test)
        return tests

    def of_members(self, members: list[Member], level: float) -> Test | None:
        found = self._on_the_nearest(members)
        return found.test(level) if found else None

    def members_of(self, player: str) -> list[Member]:
        return sorted(member for member in self.cells if member.player == player)

    def _on_the_nearest(self, members: list[Member]) -> _Dependence | None:
        return _dependence_in(cell for member in members for cell in self.cells[member])

    def _sees_all_more_clearly(self, player: str, on_the_partner: _Dependence) -> bool:
        found = self._on_the_nearest(self.members_of(player))
        return found is not None and found.deviations > on_the_partner.deviations


def _shared_cards(behaviour: Behaviour, level: float) -> list[Test]:
    tests = behaviour.once(_FirstDrops).of_pairs(level)
    why = f"No pair has some {_FEWEST_DROPS} first drops by one of them, and as many stays."
    require_some(tests, why)
    return tests


def _sees_hands(behaviour: Behaviour, level: float) -> list[Test]:
    drops = behaviour.once(_FirstDrops)
    paired = {test.subject for test in drops.of_pairs(level) if test.flagged}
    others = [member for member in drops.cells if member.player not in paired]
    tests = behaviour.test_players_and_groups(others, drops.of_members, level)
    for player in sorted(paired):
        if test := drops.of_members(drops.members_of(player), level):
            tests.append(explained(replace(test, subject=player)))
    require_some(tests, f"No player has some {_FEWEST_DROPS} first drops, and as many stays.")
    return tests


def _finding(test: Test) -> str:
    other = quote(test.partner) if test.partner else "the nearest opponent"
    return (
        f"when {who(test)} made a first drop, {other} was {test.observed:.1f} cards from a win on "
        f"average, against {test.expected:.1f} expected, over {counted(test.hands, 'hand')}"
    )


SHARED_CARDS = Check(
    name="shared_cards",
    question="A player's first drops depend on a partner's hand",
    run=_shared_cards,
    finding=_finding,
    size=lambda _, size: f"a difference of {size:.1f} cards in the partner's distance",
    untested=Behaviour.untested,
)
SEES_HANDS = Check(
    name="sees_hands",
    question="A player's or group's first drops depend on the opponents' hands",
    run=_sees_hands,
    finding=_finding,
    size=lambda _, size: f"a difference of {size:.1f} cards in the nearest opponent's distance",
    untested=Behaviour.untested,
)
