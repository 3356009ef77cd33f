"""A log's hands as arrays, in order of deal and seat."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rummy_referee.fairness.dealt import NO_CARD, WIDTH, DealtLog
from rummy_referee.fairness.measures import MEASURES
from rummy_referee.hands.cards import WildJoker
from rummy_referee.hands.notation import read_wild_joker
from rummy_referee.hands.rules import Rules

Array = NDArray[Any]


@dataclass(frozen=True)
class Sample:
    log: DealtLog
    hands: Array
    """Each hand's index in the log."""

    @classmethod
    def of(cls, log: DealtLog) -> "Sample":
        return cls(log, np.lexsort((np.asarray(log.seat), np.asarray(log.deal))).astype(np.int32))

    def keeping(self, deals: Array) -> "Sample":
        return self if deals.all() else replace(self, hands=self.hands[deals[self.deal]])

    def of_hands(self, values: Any) -> Array:
        picked: Array = np.asarray(values)[self.hands]
        return picked

    def of_deals(self, values: Any) -> Array:
        picked: Array = np.asarray(values)[self.deals]
        return picked

    @cached_property
    def deals(self) -> Array:
        """Each deal's index in the log."""
        deals: Array = np.unique(self.of_hands(self.log.deal))
        return deals

    @cached_property
    def deal(self) -> Array:
        """For each hand, its deal's index here."""
        deal: Array = np.searchsorted(self.deals, self.of_hands(self.log.deal)).astype(np.int32)
        return deal

    @cached_property
    def sizes(self) -> Array:
        return np.bincount(self.deal)

    @cached_property
    def starts(self) -> Array:
        starts: Array = np.cumsum(self.sizes) - self.sizes
        return starts

    @cached_property
    def cards(self) -> Array:
        return self.of_hands(np.frombuffer(self.log.cards, np.uint8).reshape(-1, WIDTH))

    @cached_property
    def counts(self) -> Array:
        """A row for each deal, and a column for each card."""
        counts = np.zeros((len(self.deals), NO_CARD + 1), np.uint8)
        for column in self.cards.T:
            np.add.at(counts, (self.deal, column), np.uint8(1))
        return counts[:, :NO_CARD]

    @cached_property
    def fingerprints(self) -> Array:
        """The same for hands of the same cards, in whatever order."""
        keys = np.random.default_rng(0).integers(0, 2**64, NO_CARD + 1, np.uint64)
        return sum((keys[column] for column in self.cards.T), np.zeros(len(self.hands), np.uint64))

    def measure(self, name: str) -> Array:
        values = np.frombuffer(self.log.measures, np.uint8)[MEASURES.index(name) :: len(MEASURES)]
        return self.of_hands(values).astype(float)

    @cached_property
    def wild_jokers(self) -> list[WildJoker]:
        return list(map(read_wild_joker, self.log.wild_jokers))

    @cached_property
    def tables(self) -> tuple[list[tuple[Rules, bool, int]], Array]:
        """Each different (rules, whether they were stated, hands), and each deal's among them."""
        keys, index = np.unique(self.of_deals(self.log.table) * 8 + self.sizes, return_inverse=True)
        rules = list(self.log.tables)
        return [(*rules[key // 8], key % 8) for key in map(int, keys)], index

    def repeated_deals(self) -> Array:
        """Those of a table that another file has already given, with the same id and hands."""
        players = self.of_hands(self.log.player).astype(np.uint64) * np.uint64(2) + np.uint64(1)
        names = [
            hash(deal if deal in self.log.plays else self.log.names[deal])
            for deal in map(int, self.deals)
        ]
        keys = np.array(names, np.int64).view(np.uint64)
        np.add.at(keys, self.deal, self.fingerprints * players)
        return repeats(keys)


def repeats(keys: Array) -> Array:
    """Whether each key has come before."""
    again = np.ones(len(keys), bool)
    again[np.unique(keys, return_index=True)[1]] = False
    return again
