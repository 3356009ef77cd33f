"""A log's hands as arrays, in order of deal and seat, and whose they are."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rummy_referee.evidence.results import LeftOut
from rummy_referee.fairness.dealt import MEASURES, NO_CARD, REPLAY, WIDTH, FairnessTally, Labels
from rummy_referee.hands.cards import WildJoker
from rummy_referee.hands.notation import read_wild_joker
from rummy_referee.hands.rules import MOST_PLAYERS, Rules
from rummy_referee.refusals import quote

Array = NDArray[Any]
_REPLAYS_COMPARED = 100


class Coded(NamedTuple):
    """A value for each hand or deal. As subjects, a blank name is nobody's, and is not tested."""

    codes: Array
    names: list[Any]


def coded(codes: Array, names: Sequence[Any]) -> Coded:
    """Numbered as they first come, so that it does not matter how tallies were merged."""
    present, firsts = np.unique(codes, return_index=True)
    present, renumbered = present[np.argsort(firsts)], np.zeros(len(names), np.int32)
    renumbered[present] = np.arange(len(present))
    return Coded(renumbered[codes], [names[code] for code in present])


@dataclass(frozen=True)
class Sample:
    tally: FairnessTally
    deals: Array
    """Each deal's index in the tally."""

    @classmethod
    def of(cls, tally: FairnessTally) -> "Sample":
        return cls(tally, np.argsort(np.asarray(tally.position)))

    def keeping(self, deals: Array) -> "Sample":
        return self if deals.all() else Sample(self.tally, self.deals[deals])

    def of_deals(self, column: Any) -> Array:
        picked: Array = np.asarray(column)[self.deals]
        return picked

    def labels(self, column: Labels, of_hands: bool = True) -> Coded:
        codes = np.asarray(column.codes)[self.hands if of_hands else self.deals]
        return coded(codes, list(column.numbers))

    @cached_property
    def sizes(self) -> Array:
        return self.of_deals(self.tally.size).astype(np.int32)

    @cached_property
    def starts(self) -> Array:
        starts: Array = np.cumsum(self.sizes) - self.sizes
        return starts

    @cached_property
    def deal(self) -> Array:
        """For each hand, its deal's index here."""
        return np.repeat(np.arange(len(self.deals), dtype=np.int32), self.sizes)

    @cached_property
    def hands(self) -> Array:
        """Each hand's index in the tally."""
        sizes = np.asarray(self.tally.size).astype(np.int32)
        shifts = self.of_deals(np.cumsum(sizes) - sizes) - self.starts
        hands: Array = (np.arange(len(self.deal)) + shifts[self.deal]).astype(np.int32)
        return hands

    @cached_property
    def players(self) -> Coded:
        return self.labels(self.tally.player)

    @cached_property
    def cards(self) -> Array:
        cards: Array = np.frombuffer(self.tally.cards, np.uint8).reshape(-1, WIDTH)[self.hands]
        return cards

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
        values = np.frombuffer(self.tally.measures, np.uint8)[MEASURES.index(name) :: len(MEASURES)]
        measured: Array = values[self.hands].astype(float)
        return measured

    @cached_property
    def wild_jokers(self) -> tuple[list[WildJoker], Array]:
        """Each different one, and each deal's among them."""
        codes, names = self.labels(self.tally.wild_joker, of_hands=False)
        return list(map(read_wild_joker, names)), codes

    @cached_property
    def tables(self) -> tuple[list[tuple[Rules, bool, int]], Array]:
        """Each different (rules, whether they were stated, hands), and each deal's among them."""
        codes, rules = self.labels(self.tally.table, of_hands=False)
        keys, index = np.unique(codes * (MOST_PLAYERS + 1) + self.sizes, return_inverse=True)
        pairs = (divmod(int(key), MOST_PLAYERS + 1) for key in keys)
        return [(rules[code][0], rules[code][1], hands) for code, hands in pairs], index

    def about(self, deal: int, why: str) -> LeftOut:
        tally, index = self.tally, self.deals[deal]
        name = f"In deal {quote(tally.name[index])}" if tally.name[index] else "In this deal"
        file = list(tally.file.numbers)[tally.file.codes[index]]
        return LeftOut(file, tally.line[index], f"{name}, {why}")

    def repeated_deals(self) -> Array:
        """Those logged again: with the same id and hands or, of replays, hands and first moves."""
        tally, is_replay = self.tally, self.of_deals(self.tally.kind) == REPLAY
        names = [hash(tally.name[deal]) for deal in self.deals.tolist()]
        keys = np.where(is_replay, 0, np.array(names, np.int64)).view(np.uint64)
        odd = self.players.codes.astype(np.uint64) * np.uint64(2) + np.uint64(1)
        np.add.at(keys, self.deal, self.fingerprints * odd)
        again, kept = repeats(keys), defaultdict[int, list[bytes]](list)
        moves = {
            deal: tally.moves.get(tally.position[self.deals[deal]], b"")
            for deal in np.flatnonzero(is_replay & np.isin(keys, keys[again])).tolist()
        }
        for deal in sorted(moves, key=lambda deal: -len(moves[deal])):  # The longest is kept.
            others = kept[keys[deal]]
            again[deal] = any(other.startswith(moves[deal]) for other in others[:_REPLAYS_COMPARED])
            others += [] if again[deal] else [moves[deal]]
        return again


def repeats(keys: Array) -> Array:
    """Whether each key has come before."""
    again = np.ones(len(keys), bool)
    again[np.unique(keys, return_index=True)[1]] = False
    return again
