"""Typed rows. A row of a table becomes one or several of these, and no later stage sees a cell.

None always means that the log does not say.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from operator import attrgetter
from typing import Any, NamedTuple, cast

from rummy_referee.hands.cards import Card, Cards, Groups, WildJoker, cards_of
from rummy_referee.hands.choices import Pile
from rummy_referee.hands.rules import Rules
from rummy_referee.refusals import InvalidRequest

DRAWS: dict[str, Pile | None] = {"draw": None, "draw_stock": "stock", "draw_open": "open"}
"""The words for a draw, each with the pile that it names."""
THROWS = ("discard", "declare")
SHOWS = ("declare", "show")
PARTS_WITH_A_CARD = (*THROWS, "turn", "timeout")
IN_MID_PLAY = (*DRAWS, "discard", "turn", "sit")
Order = int | Decimal
POSITIONS_A_ROW, _FILE_SHIFT = 1 << 14, 44
_EMPTY: Mapping[str, Any] = {}
_POSITION_OF_A_MOVE, _POSITION_OF_ANOTHER = attrgetter("position"), attrgetter("origin.position")


def first_position(source: int, row: int) -> int:
    """A position packs a file's number, a raw row's number within it, and an item's within that."""
    return (source << _FILE_SHIFT) + row * POSITIONS_A_ROW


def source_number(position: int) -> int:
    return position >> _FILE_SHIFT


def row_number(position: int) -> int:
    return position // POSITIONS_A_ROW


class Place(NamedTuple):
    file: str
    line: int
    unit: str = "line"

    def __str__(self) -> str:
        return f"{self.file}, {self.unit} {self.line}"


class TableInfo(NamedTuple):
    """What holds for every row of one table."""

    file: str
    unit: str = "line"
    is_whole_record: bool = False
    """Whether each row has all that is needed to judge it, so that a blank is a fault."""
    winner_points: bool = True
    """Whether a winner's points are a charge."""
    winner_is_mapped: bool = False
    kind: int = 0
    """It is the same for tables with the same columns."""


class Origin(NamedTuple):
    """Where a row stands. The typed rows that one row of a table becomes have the same."""

    table: TableInfo
    line: int
    position: int = 0
    """It sorts all the rows of a run."""
    deal: str = ""
    id: str = ""
    order: Order | None = None
    may_be_cut: bool = False
    """Whether its file may have been cut off in this row."""

    @property
    def place(self) -> Place:
        return Place(self.table.file, self.line, self.table.unit)


class DealRow(NamedTuple):
    """What a row states of its deal or, once they are merged, what all of a deal's rows do."""

    origin: Origin
    has_a_hand: bool = False
    """Whether the row gives a hand too, and so needs its wild joker."""
    # A field for each column of the deal.
    wild_joker: WildJoker | None = None
    rules: Rules | None = None
    point_value: Decimal | None = None
    winner: str | None = None
    open_card: Card | None = None
    stock: Cards | None = None
    fee: Decimal | None = None
    fee_percent: Decimal | None = None
    status: str | None = None
    number: int | None = None
    # The end of the columns.
    labels: Mapping[str, str] = _EMPTY
    """Its values in the columns of `--by`."""
    stated_in: Mapping[str, Origin] = _EMPTY
    """The origin of each column that was merged in from another row."""


class SeatRow(NamedTuple):
    """What a row states of one player or, once they are merged, what all of their rows do."""

    origin: Origin
    player: str
    of_the_deal: DealRow
    """What the player's first row says of the deal. The player is judged by that first."""
    labels: Mapping[str, str] = _EMPTY
    faults: Mapping[str, str] = _EMPTY
    """Why each bad cell could not be read. That matters only to a check that needs the column."""
    # A field for each column of a player.
    seat: int | None = None
    outcome: str | None = None
    valid: bool | None = None
    points: int | None = None
    """They are below zero for a gain, where the log stores losers' points below zero."""
    groups: Groups | None = None
    cards: Cards | None = None
    dealt: Cards | None = None
    amount: Decimal | None = None
    had_turn: bool | None = None
    turns_played: int | None = None
    total: int | None = None
    # The end of the columns.
    stated_in: Mapping[str, Origin] = _EMPTY
    rows: int = 1
    """How many rows were merged, in a log with no moves."""

    @property
    def last_hand(self) -> Cards | None:
        return tuple(cards_of(self.groups)) if self.groups else self.cards

    def require_read(self, *columns: str) -> None:
        for column in columns:
            if column in self.faults:
                raise InvalidRequest(self.faults[column])


class MoveRow(NamedTuple):
    """Most rows are moves, so it holds the fields of its origin itself, which is quicker."""

    table: TableInfo
    line: int
    position: int
    deal: str
    order: Order | None
    player: str
    move: str
    """One of the words that a map's `[moves]` can give."""
    card: Card | None = None
    pile: Pile | None = None
    drawn: Card | None = None
    groups: Groups | None = None
    """What was shown or, in mid-play, the hand at that moment."""
    cards: Cards | None = None
    auto: bool = False

    @property
    def origin(self) -> Origin:
        return Origin(self.table, self.line, self.position, self.deal, order=self.order)


class BadRow(NamedTuple):
    origin: Origin
    why: str
    player: str = ""


class SkippedRow(NamedTuple):
    """A row that the map leaves out. It still shows that its deal's order has no gap there."""

    origin: Origin


OtherRow = DealRow | SeatRow | BadRow | SkippedRow


def origin_of(row: DealRow | SeatRow, column: str) -> Origin:
    """Of the rows that were merged, the one that stated that column."""
    return row.stated_in.get(column, row.origin)


@dataclass(slots=True)
class Rows:
    """Some typed rows. Moves are kept apart, since they are many and are handled in bulk."""

    moves: list[MoveRow] = field(default_factory=list)
    others: list[OtherRow] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.moves) + len(self.others)

    def __reduce__(self) -> tuple[Any, ...]:
        """Plain tuples are pickled several times as quickly as named ones."""
        return _unpickled, (list(map(tuple, self.moves)), self.others)

    def sort(self) -> None:
        """Puts them in the log's order."""
        self.moves.sort(key=_POSITION_OF_A_MOVE)
        self.others.sort(key=_POSITION_OF_ANOTHER)

    def first_origin(self) -> Origin:
        """They must be in the log's order."""
        firsts = [row.origin for row in self.moves[:1]] + [row.origin for row in self.others[:1]]
        return min(firsts, key=attrgetter("position"))

    def origins(self) -> list[Origin]:
        return [row.origin for row in self.moves] + [row.origin for row in self.others]

    def orders(self) -> set[Order]:
        orders = {row.order for row in self.moves} | {row.origin.order for row in self.others}
        return cast(set[Order], orders - {None})


def _unpickled(moves: list[tuple[Any, ...]], others: list[OtherRow]) -> Rows:
    return Rows(list(map(MoveRow._make, moves)), others)
