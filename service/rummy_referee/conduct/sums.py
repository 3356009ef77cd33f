"""What `conduct` adds up of a player, or of a pair."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from rummy_referee.conduct.notes import DropChoice, Given, Loss, Stakes, Trial
from rummy_referee.logs.sums import Sums


def excess_of(trials: Sequence[Trial]) -> float:
    """How many more of them helped than chance would give."""
    return sum([1 - trial.chance if trial.helped else -trial.chance for trial in trials])


@dataclass(slots=True)
class Choices(Sums):
    """The trials of many deals, with the squares and products that give a variance among deals."""

    deals: int = 0
    count: int = 0
    hits: int = 0
    expected: float = 0.0
    variance: float = 0.0
    excess_squared: float = 0.0
    excess_times_count: float = 0.0
    count_squared: int = 0

    def add(self, of_a_deal: Sequence[Trial]) -> None:
        if not of_a_deal:
            return
        count, excess = len(of_a_deal), excess_of(of_a_deal)
        self.deals += 1
        self.count += count
        for trial in of_a_deal:
            if trial.helped:
                self.hits += 1
            self.expected += trial.chance
            self.variance += trial.chance * (1 - trial.chance)
        self.excess_squared += excess**2
        self.excess_times_count += excess * count
        self.count_squared += count**2

    @property
    def excess_rate(self) -> float:
        """How far the hit rate is above chance."""
        return (self.hits - self.expected) / max(self.count, 1)

    @property
    def variance_of_the_rate(self) -> float:
        """Choices in one deal are alike, so it is the variance among deals, if that is larger."""
        mean = self.excess_rate
        squares = self.excess_squared - 2 * mean * self.excess_times_count
        squares += mean**2 * self.count_squared
        among_deals = squares * self.deals / max(self.deals - 1, 1)
        return max(among_deals, self.variance, 1e-9) / max(self.count, 1) ** 2


@dataclass(slots=True)
class Distances(Sums):
    """How far from a win the hidden hands were, in all of a log's choices in one situation."""

    hands: int = 0
    total: int = 0

    def add(self, choice: DropChoice) -> None:
        self.hands += 1
        self.total += choice.hidden_distance


@dataclass(slots=True)
class Drops(Sums):
    """Choices whether to drop. A surplus is the hidden hand's distance, less the usual one."""

    choices: int = 0
    drops: int = 0
    distance_at_drops: int = 0
    surplus: float = 0.0
    surplus_at_drops: float = 0.0
    surplus_squared: float = 0.0

    def add(self, choice: DropChoice, usual: Distances) -> None:
        surplus = choice.hidden_distance - usual.total / usual.hands
        self.choices += 1
        self.surplus += surplus
        self.surplus_squared += surplus**2
        if choice.dropped:
            self.drops += 1
            self.distance_at_drops += choice.hidden_distance
            self.surplus_at_drops += surplus


def points_counted(given: Given, stakes: Stakes) -> int:
    """It is a whole number, so that a log's total is the same in any order."""
    return min(round(given.points), stakes.full_count)


@dataclass(slots=True)
class AllGiving(Sums):
    """What was given away in all of a log's hands at one kind of table."""

    hands: int = 0
    points: int = 0
    given_up: int = 0

    def add(self, given: Given, stakes: Stakes) -> None:
        self.hands += 1
        self.points += points_counted(given, stakes)
        if given.gave_up_at:
            self.given_up += 1


@dataclass(slots=True)
class Shares(Sums):
    """A number from 0 to 1 for each of some deals, and what is usual at those deals' tables."""

    deals: int = 0
    total: float = 0.0
    usual_total: float = 0.0

    def add(self, share: float, usual: float) -> None:
        self.deals += 1
        self.total += share
        self.usual_total += usual

    @property
    def mean(self) -> float:
        return self.total / self.deals

    @property
    def usual(self) -> float:
        return self.usual_total / self.deals


@dataclass(slots=True)
class Giving(Sums):
    """What one player gave away in some deals."""

    points: Shares = field(default_factory=Shares)
    """Each deal's, as a share of a full count."""
    given_up: Shares = field(default_factory=Shares)
    """A deal has 1 if they gave it up in one move, and otherwise 0."""
    full_counts: int = 0

    def add(self, given: Given, stakes: Stakes, usual: AllGiving) -> None:
        full = stakes.full_count
        self.points.add(points_counted(given, stakes) / full, usual.points / usual.hands / full)
        self.given_up.add(1 if given.gave_up_at else 0, usual.given_up / usual.hands)
        self.full_counts += full

    @property
    def deals(self) -> int:
        return self.points.deals


@dataclass(slots=True)
class Losses:
    count: int = 0
    points: int = 0
    _money: Decimal | None = None

    def add(self, loss: Loss) -> None:
        self.count += 1
        self.points += loss.points
        if loss.amount is not None:
            self._money = loss.amount + (self._money or 0)

    @property
    def amount(self) -> Decimal | None:
        """It has two decimal places, unless it needs more. None means that the log gives none."""
        if self._money is None:
            return None
        rounded = round(self._money, 2)
        return rounded if rounded == self._money else self._money.normalize()
