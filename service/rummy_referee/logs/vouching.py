"""Vouching for a deal's rows before its play is judged: what does the log show to be missing?

Some of that takes the whole log to tell, so every deal is first seen once for an overview.
"""

from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from rummy_referee.hands.rules import MOST_PLAYERS
from rummy_referee.logs.deal import Flaws, LoggedDeal
from rummy_referee.logs.formats.values import id_or_blank
from rummy_referee.logs.rows import THROWS, BadRow, Row, SeatRow
from rummy_referee.refusals import quote

_MOST_SEATS = 100
_LONGEST_COUNT = 1000
"""An `order` past this is no count of one deal's moves."""
_LATER = 2
"""It stands for any first `order` but 0 and 1."""


class Misfit(NamedTuple):
    """An id that cannot be a deal's. The least is the one to tell of."""

    is_only_crowded: bool
    position: int
    why: str


@dataclass
class Overview:
    """What some deals show of their whole log. Those of different deals merge."""

    starts: Counter[int] = field(default_factory=Counter)
    """The deals by their first `order`."""
    deals_by_order: Counter[int] = field(default_factory=Counter)
    misfit: Misfit | None = None

    def add_orders(self, rows: list[Row]) -> None:
        counts = {int(order) for order in _orders_of(rows) if order >= 0 and order == int(order)}
        if counts:
            self.starts[min(*counts, _LATER)] += 1
        self.deals_by_order.update(count for count in counts if count < _LONGEST_COUNT)

    def add_seats(self, rows: list[Row]) -> None:
        """It is for a table in which each row stands for one player of a deal."""
        self._add_misfit(_misfit_of([row for row in rows if isinstance(row, SeatRow | BadRow)]))

    def merge(self, other: "Overview") -> None:
        self.starts += other.starts
        self.deals_by_order += other.deals_by_order
        self._add_misfit(other.misfit)

    def usual_start(self) -> int | None:
        """The `order` with which most deals start, if each counts its own moves."""
        if max(self.deals_by_order.values(), default=0) < 2:
            return None
        for start in (0, 1):
            if 2 * self.starts[start] >= self.starts.total():
                return start
        return None

    def _add_misfit(self, misfit: Misfit | None) -> None:
        if misfit and (self.misfit is None or misfit < self.misfit):
            self.misfit = misfit


def _misfit_of(rows: list[SeatRow | BadRow]) -> Misfit | None:
    players = [id_or_blank(row.player) for row in rows]
    if len(set(players)) == len(rows) <= _MOST_SEATS:
        return None
    deal, times = quote(rows[0].origin.deal), Counter(players)
    for row, player in zip(rows, players, strict=True):
        if player and times[player] > 1:
            return Misfit(False, row.origin.position, f"deal {deal} has {quote(player)} twice")
        if not player and times[player] > MOST_PLAYERS:
            return Misfit(False, row.origin.position, f"deal {deal} has too many rows")
    if len(rows) > _MOST_SEATS:
        return Misfit(True, rows[0].origin.position, f"deal {deal} has too many rows")
    return None


class LogShape(NamedTuple):
    """What only the whole log can tell of each of its deals."""

    has_deal_ids: bool = True
    usual_start: int | None = None
    has_lost_rows: bool = False


def flaws_of(deal: LoggedDeal, rows: list[Row], shape: LogShape, mapped: frozenset[str]) -> Flaws:
    """`mapped` are the columns that the map names."""
    orders = _orders_of(rows)
    first_gap = _first_gap(deal, sorted(orders)) if shape.has_lost_rows else None
    return Flaws(_lacks_start(deal, min(orders, default=None), shape, mapped), first_gap)


def _orders_of(rows: list[Row]) -> set[int | Decimal]:
    return {row.origin.order for row in rows if row.origin.order is not None}


def _lacks_start(
    deal: LoggedDeal, first_order: int | Decimal | None, shape: LogShape, mapped: frozenset[str]
) -> bool:
    """Whether the log began after the deal did."""
    if first_order is not None:
        if shape.usual_start is not None:
            return first_order > shape.usual_start
        if first_order <= 1:
            return False
    opening = [column for column in ("wild_joker", "open_card") if column in mapped]
    if opening:
        return all(getattr(deal.facts, column) is None for column in opening)
    if "dealt" in mapped and deal.seats:
        return all(seat.dealt is None for seat in deal.seats)
    return bool(deal.moves) and deal.moves[0].move in (*THROWS, "show")


def _first_gap(deal: LoggedDeal, orders: list[int | Decimal]) -> int | None:
    after_gaps = [later for earlier, later in pairwise(orders) if later - earlier != 1]
    if not orders or 2 * len(after_gaps) > len(orders):
        return 0  # The order is no count, so a lost row may belong anywhere.
    if not after_gaps:
        return None
    return sum(1 for origin in deal.move_origins if (origin.order or 0) < after_gaps[0])
