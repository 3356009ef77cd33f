"""A log's hands as arrays, in order of deal and seat, and whose they are."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from rummy_referee.evidence.dealings import NO_SEAT, HandsFrom
from rummy_referee.evidence.results import LeftOut
from rummy_referee.fairness.measuring import MEASURES, NO_CARD, WIDTH
from rummy_referee.fairness.tally import FairnessTally, Labels, TableKind
from rummy_referee.hands.advice import why_no_advice
from rummy_referee.hands.cards import WildJoker
from rummy_referee.hands.notation import read_wild_joker
from rummy_referee.logs.rows import Origin, TableInfo
from rummy_referee.refusals import quote

Array = NDArray[Any]
_Name = TypeVar("_Name")


class Coded(NamedTuple, Generic[_Name]):
    """A value for each hand or deal, as its index among the different values."""

    codes: Array
    names: list[_Name]

    def each(self, by_name: Sequence[Any]) -> Array:
        """Given something for each of the names, it gives that for each hand or deal."""
        values: Array = np.array(by_name)[self.codes]
        return values


Subjects = Coded[str]
"""Whose each hand is. A blank name is nobody's, and is not tested."""


def coded(codes: Array, names: Sequence[_Name]) -> Coded[_Name]:
    """Numbers the names as they first come, so that it does not matter how tallies were merged."""
    present, firsts = np.unique(codes, return_index=True)
    present, renumbered = present[np.argsort(firsts)], np.zeros(len(names), np.int32)
    renumbered[present] = np.arange(len(present))
    return Coded(renumbered[codes], [names[code] for code in present])


@dataclass(frozen=True)
class Sample:
    """Some of a tally's deals."""

    tally: FairnessTally
    deals: Array
    """Each deal's index in the tally."""

    @classmethod
    def of(cls, tally: FairnessTally) -> "Sample":
        return cls(tally, np.argsort(np.asarray(tally.deals.position)))

    def keeping(self, is_kept: Array) -> "Sample":
        return self if is_kept.all() else Sample(self.tally, self.deals[is_kept])

    def of_deals(self, column: Any) -> Array:
        picked: Array = np.asarray(column)[self.deals]
        return picked

    def labels_of_deals(self, column: Labels) -> Coded[Any]:
        return coded(self.of_deals(column.codes), list(column.numbers))

    def labels_of_hands(self, column: Labels) -> Coded[Any]:
        return coded(np.asarray(column.codes)[self.hands], list(column.numbers))

    def has_hands_from(self, source: HandsFrom) -> Array:
        has: Array = self.of_deals(self.tally.deals.hands_from) == source
        return has

    @property
    def positions(self) -> list[int]:
        positions: list[int] = self.of_deals(self.tally.deals.position).tolist()
        return positions

    @cached_property
    def sizes(self) -> Array:
        """How many hands each deal has."""
        return self.of_deals(self.tally.deals.size).astype(np.int32)

    @cached_property
    def starts(self) -> Array:
        """The index here of each deal's first hand."""
        starts: Array = np.cumsum(self.sizes) - self.sizes
        return starts

    @cached_property
    def deal_of_hand(self) -> Array:
        """The index here of each hand's deal."""
        return np.repeat(np.arange(len(self.deals), dtype=np.int32), self.sizes)

    @cached_property
    def hands(self) -> Array:
        """Each hand's index in the tally."""
        sizes = np.asarray(self.tally.deals.size).astype(np.int32)
        shifts = self.of_deals(np.cumsum(sizes) - sizes) - self.starts
        hands: Array = np.arange(len(self.deal_of_hand)) + shifts[self.deal_of_hand]
        return hands.astype(np.int32)

    @cached_property
    def players(self) -> Subjects:
        return self.labels_of_hands(self.tally.hands.player)

    @cached_property
    def has_seat(self) -> Array:
        """Whether each hand's seat is known."""
        seats = self.labels_of_hands(self.tally.hands.seat)
        return seats.each([seat != NO_SEAT for seat in seats.names])

    def cards(self, hands: Any = slice(None)) -> Array:
        """It has a row for each of those hands, or of all, with the places of its cards."""
        in_the_tally = np.frombuffer(self.tally.hands.cards, np.uint8).reshape(-1, WIDTH)
        cards: Array = in_the_tally[self.hands[hands]]
        return cards

    @cached_property
    def counts(self) -> Array:
        """It has a row for each deal, with the number of copies of each card."""
        counts = np.zeros((len(self.deals), NO_CARD + 1), np.uint8)
        for column in self.cards().T:
            np.add.at(counts, (self.deal_of_hand, column), np.uint8(1))
        return counts[:, :NO_CARD]

    def measure(self, name: str) -> Array:
        """It has a byte for each hand."""
        in_the_tally = np.frombuffer(self.tally.hands.measures, np.uint8).reshape(-1, len(MEASURES))
        measured: Array = in_the_tally[self.hands, MEASURES.index(name)]
        return measured

    @property
    def quality_measures(self) -> tuple[str, ...]:
        if any(why_no_advice(table.rules) for table in self.tables.names):
            return ("deadwood",)
        return "distance", "deadwood"

    @cached_property
    def wild_jokers(self) -> Coded[WildJoker]:
        codes, names = self.labels_of_deals(self.tally.deals.wild_joker)
        return Coded(codes, list(map(read_wild_joker, names)))

    @property
    def has_wild_joker(self) -> Array:
        return self.wild_jokers.each([each.rank is not None for each in self.wild_jokers.names])

    @cached_property
    def tables(self) -> Coded[TableKind]:
        """Those with the same rules stand together, the smallest first."""
        codes, tables = self.labels_of_deals(self.tally.deals.table)
        rules = list(dict.fromkeys((table.rules, table.are_stated) for table in tables))
        ordered = sorted(tables, key=lambda t: (rules.index((t.rules, t.are_stated)), t.hands))
        return Coded(np.array([ordered.index(table) for table in tables], int)[codes], ordered)

    def origins(self) -> Iterator[Origin]:
        deals, files = self.tally.deals, list(self.tally.deals.file.numbers)
        for index in self.deals.tolist():
            table = TableInfo(files[deals.file.codes[index]])
            yield Origin(table, deals.line[index], deals.position[index], deals.name[index])

    def left_out(self, deal: int, why: str) -> LeftOut:
        deals, index = self.tally.deals, self.deals[deal]
        name = f"In deal {quote(deals.name[index])}" if deals.name[index] else "In this deal"
        return LeftOut(deals.file[index], deals.line[index], f"{name}, {why}")
