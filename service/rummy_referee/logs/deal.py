"""One deal as a log states it, from rows or from a record. Any of its facts may be unknown."""

from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum
from typing import NamedTuple

from rummy_referee.deals.moves import Move
from rummy_referee.logs.rows import BadRow, DealRow, Origin, SeatRow


class Form(Enum):
    """How a log holds a deal."""

    LONE_ROW = "one row with no deal id, which stands for one player"
    HANDS = "the rows with one id, in a log with no moves"
    MOVES = "the rows with one id, in a log of moves"
    REPLAY = "one record, which lists the players in turn order and every move"


class Flaws(NamedTuple):
    """What the log itself shows to be missing from a deal."""

    lacks_start: bool = False
    first_gap: int | None = None
    """In a log that lost rows, the first move before which one of them may belong."""


@dataclass(slots=True)
class LoggedDeal:
    form: Form
    facts: DealRow
    seats: list[SeatRow] = field(default_factory=list)
    """They stand in the order of their first rows."""
    moves: list[Move] = field(default_factory=list)
    move_origins: list[Origin] = field(default_factory=list)
    """The row of each move."""
    unreadable: list[BadRow] = field(default_factory=list)
    conflicts: list[BadRow] = field(default_factory=list)
    """The rows that state a fact otherwise than an earlier row did."""
    flaws: Flaws = field(default_factory=Flaws)
    row_count: int = 1
    repeated_rows: int = 0
    """How many rows only said of a player what was known already."""
    log: int = 0
    """The number of its log in the run."""

    @property
    def origin(self) -> Origin:
        return self.facts.origin

    @property
    def id(self) -> str:
        return self.facts.origin.deal

    @property
    def name(self) -> str:
        """What `review` can find it by: its id, or else where it is."""
        return self.id or str(self.origin.place)

    @property
    def has_moves(self) -> bool:
        return self.form is Form.MOVES or self.form is Form.REPLAY

    @property
    def is_sound(self) -> bool:
        """Whether all its rows could be read, and agree."""
        return not (self.unreadable or self.conflicts)

    def point_value_for(self, seat: SeatRow) -> Decimal | None:
        own = seat.of_the_deal.point_value
        return self.facts.point_value if own is None else own

    @property
    def names_piles(self) -> bool:
        return all(move.pile for move in self.moves if move.move == "draw")
