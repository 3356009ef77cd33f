"""The tally of `fairness`: every hand as dealt, in about 100 bytes, and every draw."""

from array import array
from collections import Counter, deque
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple, Self

from rummy_referee.deals.moves import Move
from rummy_referee.deals.table import Table
from rummy_referee.evidence.dealings import Dealing, DealtSeat, HandsFrom, with_the_largest_pack
from rummy_referee.evidence.tally import EvidenceTally
from rummy_referee.fairness.measuring import MEASURES, measure, measure_draw, padded
from rummy_referee.hands.advice import why_no_advice
from rummy_referee.hands.cards import Cards
from rummy_referee.hands.melding import Melding, melding_of
from rummy_referee.hands.pack import surplus
from rummy_referee.hands.rules import Rules
from rummy_referee.logs.columns import FAIRNESS_NEEDS
from rummy_referee.logs.played import PlayedDeal
from rummy_referee.logs.spill import Spill
from rummy_referee.refusals import quote

_LARGEST_PACK = with_the_largest_pack(Rules())
_LAST_CARDS_LET_BE = 2
"""Platforms differ on when they reshuffle, so the last cards of a listed stock may go undrawn."""


class Labels:
    """A column of values that often repeat, each kept once."""

    def __init__(self) -> None:
        self.numbers: dict[Any, int] = {}
        self.codes = array("i")

    def __getitem__(self, index: int) -> Any:
        return list(self.numbers)[self.codes[index]]

    def append(self, value: Hashable) -> None:
        self.codes.append(self.numbers.setdefault(value, len(self.numbers)))

    def extend(self, other: "Labels") -> None:
        ours = [self.numbers.setdefault(value, len(self.numbers)) for value in other.numbers]
        self.codes.extend(map(ours.__getitem__, other.codes))


class Texts:
    """A column of texts that seldom repeat, kept end to end."""

    def __init__(self) -> None:
        self._bytes, self._ends = bytearray(), array("q")

    def __getitem__(self, index: int) -> str:
        start = self._ends[index - 1] if index else 0
        return self._bytes[start : self._ends[index]].decode()

    def append(self, text: str) -> None:
        self._bytes += text.encode()
        self._ends.append(len(self._bytes))

    def extend(self, other: "Texts") -> None:
        self._ends.extend(len(self._bytes) + end for end in other._ends)
        self._bytes += other._bytes


class TableKind(NamedTuple):
    rules: Rules
    are_stated: bool
    hands: int


@dataclass
class _Columns:
    def extend(self, other: Self) -> None:
        for name, column in vars(self).items():
            column.extend(getattr(other, name))


@dataclass
class DealColumns(_Columns):
    """Each has an entry for each deal."""

    position: "array[int]" = field(default_factory=partial(array, "q"))
    size: bytearray = field(default_factory=bytearray)
    hands_from: bytearray = field(default_factory=bytearray)
    log: "array[int]" = field(default_factory=partial(array, "i"))
    line: "array[int]" = field(default_factory=partial(array, "i"))
    name: Texts = field(default_factory=Texts)
    file: Labels = field(default_factory=Labels)
    wild_joker: Labels = field(default_factory=Labels)
    table: Labels = field(default_factory=Labels)

    def append(self, dealing: Dealing) -> None:
        deal, origin = dealing.deal, dealing.deal.origin
        self.position.append(origin.position)
        self.size.append(len(dealing.seats))
        self.hands_from.append(dealing.hands_from)
        self.log.append(deal.log)
        self.line.append(origin.line)
        self.name.append(deal.id)
        self.file.append(origin.table.file)
        self.wild_joker.append(str(dealing.wild_joker.name or "none"))
        self.table.append(TableKind(dealing.rules, dealing.rules_are_stated, len(dealing.seats)))


@dataclass
class HandColumns(_Columns):
    """Each has an entry for each hand. A deal's hands stand side by side, in the order of seats."""

    player: Labels = field(default_factory=Labels)
    labels: Labels = field(default_factory=Labels)
    seat: Labels = field(default_factory=Labels)
    cards: bytearray = field(default_factory=bytearray)
    measures: bytearray = field(default_factory=bytearray)

    def append(self, seat: DealtSeat, melding: Melding) -> None:
        self.player.append(seat.member.player)
        self.labels.append(seat.member.labels)
        self.seat.append(seat.seat)
        places = [card.place for card in seat.cards]
        self.cards += padded(places)
        if surplus(seat.cards, _LARGEST_PACK):  # The searches cannot take it. It is left out later.
            self.measures += bytes(len(MEASURES))
        else:
            self.measures += measure(places, melding)


@dataclass
class FairnessTally(EvidenceTally):
    needs = FAIRNESS_NEEDS

    deals: DealColumns = field(default_factory=DealColumns)
    hands: HandColumns = field(default_factory=HandColumns)
    draws: Spill = field(default_factory=partial(Spill, ("position", "draws")))
    """The bytes of each deal's draws. They would fill more memory than the hands do."""
    listed_stocks: dict[int, str | None] = field(default_factory=dict)
    """How the draws depart from each listed stock, if they do, by the deal's position."""
    rows_of_rebuilt: Counter[int] = field(default_factory=Counter)
    """For each log, the rows of the deals whose hands were found by undoing their moves."""

    def merge(self, other: Self) -> None:
        super().merge(other)
        self.deals.extend(other.deals)
        self.hands.extend(other.hands)
        self.draws.merge(other.draws)
        self.rows_of_rebuilt += other.rows_of_rebuilt
        self.listed_stocks |= other.listed_stocks

    def add_dealing(self, dealing: Dealing) -> None:
        self.deals.append(dealing)
        if dealing.hands_from is HandsFrom.UNDOING:
            self.rows_of_rebuilt[dealing.deal.log] += dealing.deal.row_count
        melding = melding_of(dealing.rules, dealing.wild_joker)
        seats = sorted(dealing.seats, key=attrgetter("seat"))
        for seat in seats:
            self.hands.append(seat, melding)
        table, deal = dealing.table(), dealing.deal
        if not (dealing.played and table):
            return
        players = [seat.member.player for seat in seats]
        self.draws.append(deal.origin.position, _draws_at(table, dealing.played, players))
        if deal.facts.stock:
            legal = deal.moves[: table.violation.move] if table.violation else deal.moves
            self.listed_stocks[deal.origin.position] = _first_departure(deal.facts.stock, legal)


def _draws_at(table: Table, played: PlayedDeal, players: list[str]) -> bytes:
    """Walks the whole deal, even where its draws cannot be measured."""
    can_be_measured = not why_no_advice(table.rules) and played.logged.names_piles
    draws = bytearray()
    for step in played.walk(table):
        if can_be_measured and step.move.pile == "stock":
            draws.extend(measure_draw(step, table, players.index(step.move.player)) or ())
    return bytes(draws)


def _first_departure(listed: Cards, moves: list[Move]) -> str | None:
    stock = deque(listed)
    for move in moves:
        if move.move == "reshuffle":
            stock = deque(move.stock or ())
        elif move.move == "draw" and move.pile is None:
            return None  # From here on it is not known what is on top.
        elif move.pile == "stock" and len(stock) > _LAST_CARDS_LET_BE:
            top = stock.popleft()
            if move.card not in (None, top):
                drew = f"{quote(move.player)} drew {move.card}"
                return f"{drew}, and the listed stock had {top} on top."
    return None
