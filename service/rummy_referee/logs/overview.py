"""What only a whole log can tell of its deals. Every row is seen once for this, in outline."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from rummy_referee.hands.rules import MOST_PLAYERS
from rummy_referee.logs.beginnings import FIRST_TIME, Beginning, Openings, TimedMove, clock_of
from rummy_referee.logs.formats.values import id_or_blank
from rummy_referee.logs.games.overview import GamesOutline, GamesOverview, GamesShape
from rummy_referee.logs.money_scale import MoneyOutline
from rummy_referee.logs.rows import BadRow, Order, Rows, SeatRow, source_number
from rummy_referee.refusals import quote

_MOST_SEATS = 100
_SMALL_COUNTS = frozenset(range(1000))
"""An `order` past these is no count of one deal's moves."""
_STARTS, _LATER = (0, 1), 2
"""A count starts at one of _STARTS, and _LATER stands for any other first `order`."""
_OF_A_MOVE = attrgetter("deal", "order", "position", "move")
_MoveInOutline = tuple[str, Order | None, int, str]


class LogShape(NamedTuple):
    """What the stage that vouches for a deal is told of its log."""

    has_deal_ids: bool = True
    is_only_a_part: bool = False
    """Whether it lacks tables without which no deal can be checked."""
    has_lost_rows: bool = False
    """Whether it has unreadable rows that may belong to any deal."""
    restarts_order: bool = False
    """Whether `order` starts afresh in each deal."""
    counts_own_moves: bool = False
    """Whether it then goes up by one, so that a gap shows a lost row."""
    usual_start: int | None = None
    beginning: Beginning = Beginning()
    why_no_money: str = ""
    games: GamesShape = GamesShape()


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
    """As much of some rows as an overview needs. Plain tuples are far the quickest to unpickle."""

    moves: list[_MoveInOutline] = field(default_factory=list)
    """The deal, the order, the position and the word of each move."""
    orders: list[tuple[str, Order]] = field(default_factory=list)
    """The deal and the order of each other row that has one."""
    seats: list[tuple[str, int, str]] = field(default_factory=list)
    """The deal, the position and the player of each row that stands for one player."""
    money: MoneyOutline = field(default_factory=MoneyOutline)
    games: GamesOutline | None = None

    @classmethod
    def of(cls, rows: Rows, has_money: bool) -> "Outline":
        outline = cls(list(map(_OF_A_MOVE, rows.moves)))
        for row in rows.others:
            origin = row.origin
            if origin.deal and origin.order is not None:
                outline.orders.append((origin.deal, origin.order))
            if origin.deal and origin.table.is_whole_record and isinstance(row, SeatRow | BadRow):
                outline.seats.append((origin.deal, origin.position, row.player))
        if has_money:
            outline.money = MoneyOutline.of(rows)
        return outline


@dataclass
class OrderCounts:
    """Whether, and how, each deal counts its own moves."""

    starts: Counter[int] = field(default_factory=Counter)
    """The deals by their first `order`."""
    deals_by_order: Counter[Order] = field(default_factory=Counter)
    steps: int = 0
    steps_of_one: int = 0
    files: set[int] = field(default_factory=set)
    """The numbers of those that have moves."""

    def add(self, orders: set[Order]) -> None:
        """They are all those of one deal."""
        small_counts = orders & _SMALL_COUNTS
        if small_counts:
            self.deals_by_order.update(small_counts)
            self.steps += len(small_counts) - 1
            self.steps_of_one += len(small_counts.intersection([n + 1 for n in small_counts]))
        if small_counts or any(map(_is_a_count, orders)):
            self.starts[next((start for start in _STARTS if start in orders), _LATER)] += 1

    def merge(self, other: "OrderCounts") -> None:
        self.starts += other.starts
        self.deals_by_order += other.deals_by_order
        self.steps += other.steps
        self.steps_of_one += other.steps_of_one
        self.files |= other.files

    @property
    def restarts(self) -> bool:
        return self.restarts_within_a_file or self.usual_start is not None

    @property
    def restarts_within_a_file(self) -> bool:
        """Exports that each number their own rows give one `order` to a deal in each of them."""
        return self._most_deals_with_one_order > max(len(self.files), 1)

    @property
    def _most_deals_with_one_order(self) -> int:
        return max(self.deals_by_order.values(), default=0)

    @property
    def counts_own_moves(self) -> bool:
        is_each_deals_own = self.restarts or self.starts.total() == 1
        return is_each_deals_own and 2 * self.steps_of_one >= self.steps > 0

    @property
    def usual_start(self) -> int | None:
        """The `order` with which most deals start, if that is 0 or 1."""
        if self._most_deals_with_one_order < 2:
            return None
        for start in _STARTS:
            if 2 * self.starts[start] >= self.starts.total():
                return start
        return None


@dataclass
class Overview:
    """What some deals show of their whole log. Those of different deals merge."""

    orders: OrderCounts = field(default_factory=OrderCounts)
    openings: Openings = field(default_factory=Openings)
    scales: Counter[float] = field(default_factory=Counter)
    """The payments, by what they are over their due."""
    misfit: Misfit | None = None
    games: GamesOverview = field(default_factory=GamesOverview)

    @classmethod
    def of(cls, outlines: Iterable[Outline]) -> "Overview":
        """Between them, the outlines have every row of their deals."""
        overview, whole, games = cls(), Outline(), GamesOutline()
        for outline in outlines:
            whole.moves += outline.moves
            whole.orders += outline.orders
            whole.seats += outline.seats
            whole.money.merge(outline.money)
            if outline.games:
                games.merge(outline.games)
        overview._add_moves(whole)
        overview._add_seats(whole)
        if games != GamesOutline():
            overview.games = GamesOverview.of(games, whole.money)
        overview.scales = whole.money.scales()
        return overview

    def merge(self, other: "Overview") -> None:
        self.orders.merge(other.orders)
        self.openings.merge(other.openings)
        self.scales += other.scales
        self.games.merge(other.games)
        self._add_misfit(other.misfit)

    def _add_moves(self, outline: Outline) -> None:
        moves: defaultdict[str, list[_MoveInOutline]] = defaultdict(list)
        for move in outline.moves:
            deal, _, _, _ = move
            moves[deal].append(move)
        orders: defaultdict[str, set[Order]] = defaultdict(set)
        for deal, own in moves.items():
            orders[deal] = {order for _, order, _, _ in own if order is not None}
        for deal, order in outline.orders:
            orders[deal].add(order)
        for of_a_deal in orders.values():
            self.orders.add(of_a_deal)
        self.orders.files = {source_number(position) for _, _, position, _ in outline.moves}
        if not self.orders.restarts_within_a_file:  # Otherwise the log has no one clock.
            for own in moves.values():
                self._add_opening(own)

    def _add_opening(self, moves: list[_MoveInOutline]) -> None:
        """Moves with no order come last, so they count only where none has one."""
        ordered: list[TimedMove] = []
        unordered: list[TimedMove] = []
        for _, order, position, word in moves:
            kind = unordered if order is None else ordered
            kind.append(TimedMove(clock_of(order, position), word))
        timed = sorted(ordered or unordered)
        self.openings.add(timed, are_times=bool(ordered) and timed[0].clock >= FIRST_TIME)

    def _add_seats(self, outline: Outline) -> None:
        seats: defaultdict[str, list[Sitting]] = defaultdict(list)
        for deal, position, player in outline.seats:
            seats[deal].append(Sitting(position, id_or_blank(player)))
        for deal, sittings in seats.items():
            self._add_misfit(_misfit_of(deal, sittings))

    def _add_misfit(self, misfit: Misfit | None) -> None:
        if misfit and (self.misfit is None or misfit < self.misfit):
            self.misfit = misfit


def _is_a_count(order: Order) -> bool:
    return order >= 0 and order == int(order)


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
