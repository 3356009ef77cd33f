"""The deals that show each player's habits most clearly, for a reviewer to look at."""

from collections.abc import Iterable
from typing import NamedTuple

MOST_CLUES = 10


class Habit(NamedTuple):
    check: str
    player: str
    partner: str | None = None
    way: str = ""
    """Which way it goes, for a check that looks both ways."""


class Clue(NamedTuple):
    """A clearer one sorts first."""

    rank: int
    position: int
    deal: str


class Clues:
    def __init__(self) -> None:
        self._by_habit: dict[Habit, list[Clue]] = {}

    def add(self, habit: Habit, clue: Clue) -> None:
        clues = self._by_habit.setdefault(habit, [])
        clues.append(clue)
        if len(clues) > 2 * MOST_CLUES:
            _keep_the_clearest(clues)

    def merge(self, other: "Clues") -> None:
        for habit, more in other._by_habit.items():
            clues = self._by_habit.setdefault(habit, [])
            clues += more
            _keep_the_clearest(clues)

    def clearest(self, habits: Iterable[Habit]) -> list[Clue]:
        """A deal that shows several of the habits comes once."""
        by_deal: dict[int, Clue] = {}
        for clue in sorted(clue for habit in habits for clue in self._by_habit.get(habit, ())):
            by_deal.setdefault(clue.position, clue)
        return list(by_deal.values())[:MOST_CLUES]


def _keep_the_clearest(clues: list[Clue]) -> None:
    clues.sort()
    del clues[MOST_CLUES:]
