"""Vouching for a deal's rows before its play is judged: what does the log show to be missing?

Some of that takes the whole log to tell, so every deal is first seen once for an overview.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from rummy_referee.hands.rules import MOST_PLAYERS
from rummy_referee.logs.deal import Flaws, LoggedDeal
from rummy_referee.logs.formats.values import id_or_blank
from rummy_referee.logs.rows import THROWS, BadRow, Order, Rows, SeatRow
from rummy_referee.refusals import quote

_MOST_SEATS = 100
_SMALL_COUNTS = frozenset(range(1000))
"""An `order` past these is no count of one deal's moves."""
_STARTS, _LATER = (0, 1), 2
"""A count starts at one of _STARTS, and _LATER stands for any other first `order`."""
_DEAL_AND_ORDER = attrgetter("deal", "order")


class Misfit(NamedTuple):
    """An id that cannot be a deal's. The least is the one to tell of."""

    is_only_crowded: bool
    position: int
    why: str


class Sitting(NamedTuple):
    position: int
    player: str


@dataclass(slots=True)
class Outline:
    """As much of some rows as an overview needs, which is far quicker to read than they are."""

    orders: list[tuple[str, Order | None]]
    """The deal and the order of each row."""
    seats: list[tuple[str, int, str]]
    """The deal, the position and the player of each row that stands for one player."""

    @classmethod
    def of(cls, rows: Rows) -> "Outline":
        outline = cls(list(map(_DEAL_AND_ORDER, rows.moves)), [])
        for row in rows.others:
            origin = row.origin
            if origin.order is not None:
                outline.orders.append((origin.deal, origin.order))
            if origin.table.is_whole_record and isinstance(row, SeatRow | BadRow):
                outline.seats.append((origin.deal, origin.position, row.player))
        return outline


@dataclass
class Overview:
    """What some deals show of their whole log. Those of different deals merge."""

    starts: Counter[int] = field(default_factory=Counter)
    """The deals by their first `order`."""
    deals_by_order: Counter[Order | None] = field(default_factory=Counter)
    misfit: Misfit | None = None

    @classmethod
    def of(cls, outlines: Iterable[Outline]) -> "Overview":
        """Between them, the outlines have every row of their deals."""
        orders: defaultdict[str, set[Order | None]] = defaultdict(set)
        seats: defaultdict[str, list[Sitting]] = defaultdict(list)
        for outline in outlines:
            for deal, order in outline.orders:
                orders[deal].add(order)
            for deal, position, player in outline.seats:
                seats[deal].append(Sitting(position, id_or_blank(player)))
        overview = cls()
        for of_a_deal in orders.values():
            overview._add_orders(of_a_deal)
        for deal, sittings in seats.items():
            overview._add_misfit(_misfit_of(deal, sittings))
        return overview

    def merge(self, other: "Overview") -> None:
        self.starts += other.starts
        self.deals_by_order += other.deals_by_order
        self._add_misfit(other.misfit)

    def usual_start(self) -> int | None:
        """The `order` with which most deals start, if each counts its own moves."""
        if max(self.deals_by_order.values(), default=0) < 2:
            return None
        for start in _STARTS:
            if 2 * self.starts[start] >= self.starts.total():
                return start
        return None

    def _add_orders(self, orders: set[Order | None]) -> None:
        small_counts = orders & _SMALL_COUNTS
        self.deals_by_order.update(small_counts)
        if small_counts or any(map(_is_a_count, orders)):
            self.starts[next((start for start in _STARTS if start in orders), _LATER)] += 1

    def _add_misfit(self, misfit: Misfit | None) -> None:
        if misfit and (self.misfit is None or misfit < self.misfit):
            self.misfit = misfit


def _is_a_count(order: Order | None) -> bool:
    return order is not None and order >= 0 and order == int(order)


def _misfit_of(deal: str, sittings: list[Sitting]) -> Misfit | None:
    if len({sitting.player for sitting in sittings}) == len(sittings) <= _MOST_SEATS:
        return None
    name, times = f"deal {quote(deal)}", Counter(sitting.player for sitting in sittings)
    for position, player in sorted(sittings):
        if player and times[player] > 1:
            return Misfit(False, position, f"{name} has {quote(player)} twice")
        if not player and times[player] > MOST_PLAYERS:
            return Misfit(False, position, f"{name} has too many rows")
    if len(sittings) > _MOST_SEATS:
        return Misfit(True, min(sittings).position, f"{name} has too many rows")
    return None


class LogShape(NamedTuple):
    """What only the whole log can tell of each of its deals."""

    has_deal_ids: bool = True
    usual_start: int | None = None
    has_lost_rows: bool = False


def flaws_of(deal: LoggedDeal, rows: Rows, shape: LogShape, mapped: frozenset[str]) -> Flaws:
    """`mapped` are the columns that the map names."""
    orders = rows.orders()
    first_gap = _first_gap(deal, sorted(orders)) if shape.has_lost_rows else None
    return Flaws(_lacks_start(deal, min(orders, default=None), shape, mapped), first_gap)


def _lacks_start(
    deal: LoggedDeal, first_order: Order | None, shape: LogShape, mapped: frozenset[str]
) -> bool:
    """Whether the log began after the deal did."""
    if first_order is not None:
        if shape.usual_start is not None:
            return first_order > shape.usual_start
        if first_order <= 1:
            return False
    return _lacks_its_opening(deal, mapped)


def _lacks_its_opening(deal: LoggedDeal, mapped: frozenset[str]) -> bool:
    """It goes by the first of these that the map has: the opening cards, the hands, the moves."""
    opening = [column for column in ("wild_joker", "open_card") if column in mapped]
    if opening:
        return all(getattr(deal.facts, column) is None for column in opening)
    if "dealt" in mapped and deal.seats:
        return all(seat.dealt is None for seat in deal.seats)
    return bool(deal.moves) and deal.moves[0].move in (*THROWS, "show")


def _first_gap(deal: LoggedDeal, orders: list[Order]) -> int | None:
    after_gaps = [later for earlier, later in pairwise(orders) if later - earlier != 1]
    if not orders or 2 * len(after_gaps) > len(orders):
        return 0  # The order is no count, so a lost row may belong anywhere.
    if not after_gaps:
        return None
    return sum(1 for row in deal.move_rows if (row.order or 0) < after_gaps[0])
