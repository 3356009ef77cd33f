"""What `conduct` adds up. Every sum is a whole number, so that it is the same in any order."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple, TypeVar

from rummy_referee.logs.sums import Sums

UNIT = 1 << 16
"""Chances are summed in this many parts."""
_MONEY_PLACES = 8
_Key = TypeVar("_Key", bound=Hashable)
_Sums = TypeVar("_Sums", bound=Sums)


@dataclass(slots=True)
class Trials:
    """Some choices of one deal: how many, how many hit, and how many chance would have hit."""

    count: int = 0
    hits: int = 0
    expected: int = 0
    variance: int = 0

    def add(self, is_a_hit: bool, chance: float) -> None:
        self.count += 1
        if is_a_hit:
            self.hits += 1
        self.expected += int(UNIT * chance)
        self.variance += int(UNIT * chance * (1 - chance))

    @property
    def excess(self) -> int:
        """How many more hits there were than chance would give, in parts of UNIT."""
        return UNIT * self.hits - self.expected


@dataclass(slots=True)
class Choices(Sums):
    """The Trials of many deals, with the squares and products that give a variance among deals."""

    deals: int = 0
    count: int = 0
    hits: int = 0
    expected: int = 0
    variance: int = 0
    excess_squared: int = 0
    excess_times_count: int = 0
    count_squared: int = 0

    def add(self, trials: Trials) -> None:
        self.deals += 1
        self.count += trials.count
        self.hits += trials.hits
        self.expected += trials.expected
        self.variance += trials.variance
        self.excess_squared += trials.excess**2
        self.excess_times_count += trials.excess * trials.count
        self.count_squared += trials.count**2

    @property
    def excess_rate(self) -> float:
        """How far the hit rate is above chance."""
        return self._excess_per_choice / UNIT

    @property
    def variance_of_the_rate(self) -> float:
        """Choices in one deal are alike, so it is the variance among deals, if that is larger."""
        mean = self._excess_per_choice
        squares = self.excess_squared - 2 * mean * self.excess_times_count
        squares += mean**2 * self.count_squared
        among_deals = squares / UNIT**2 * self.deals / max(self.deals - 1, 1)
        return max(among_deals, self.variance / UNIT, 1e-9) / max(self.count, 1) ** 2

    @property
    def _excess_per_choice(self) -> float:
        return (UNIT * self.hits - self.expected) / max(self.count, 1)


@dataclass(slots=True)
class NearWins(Sums):
    """The turns on which a player was within a card of a win."""

    turns: int = 0
    given_up: int = 0


class Situation(NamedTuple):
    """What a player could see when they chose whether to make a first drop."""

    own_distance: int
    jokers: int
    opponents: int
    """How many of those whose hands are in question were still in."""
    opponents_played: int
    """How many of them had had a turn."""


@dataclass(slots=True)
class FirstTurns(Sums):
    """First turns, and how far from a win someone else's hidden hand was at each."""

    hands: int = 0
    drops: int = 0
    distance: int = 0
    distance_at_drops: int = 0
    distance_squared: int = 0

    def add(self, dropped: bool, distance: int) -> None:
        self.hands += 1
        self.distance += distance
        self.distance_squared += distance * distance
        if dropped:
            self.drops += 1
            self.distance_at_drops += distance


@dataclass(slots=True)
class Losses(Sums):
    points: int = 0
    money_units: int = 0
    priced: int = 0
    """How many of the losses have an amount."""

    def add(self, points: int, amount: Decimal | None) -> None:
        self.points += points
        if amount is not None:
            self.money_units += int(amount.scaleb(_MONEY_PLACES))
            self.priced += 1

    @property
    def amount(self) -> Decimal:
        """It has two decimal places, unless it needs more."""
        amount = Decimal(self.money_units).scaleb(-_MONEY_PLACES)
        return round(amount, 2) if amount == round(amount, 2) else amount.normalize()


def add_into(totals: dict[_Key, _Sums], more: Iterable[tuple[_Key, _Sums]]) -> None:
    for key, sums in more:
        known = totals.get(key)
        totals[key] = sums if known is None else known + sums


def totals_by(key_of: Callable[[Any], _Key], sums: dict[Any, _Sums]) -> dict[_Key, _Sums]:
    totals: dict[_Key, _Sums] = {}
    add_into(totals, ((key_of(key), each) for key, each in sums.items()))
    return totals
