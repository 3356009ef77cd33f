"""One deal as a log states it, from rows or from a record. Any of its facts may be unknown."""

from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum
from typing import Any, NamedTuple

from rummy_referee.deals.moves import Move
from rummy_referee.hands.cards import Cards
from rummy_referee.hands.rules import GameKind, Rules
from rummy_referee.logs.flaws import Flaw
from rummy_referee.logs.rows import BadRow, DealRow, MoveRow, Origin, SeatRow


class Form(Enum):
    """How a log holds a deal."""

    LONE_ROW = "one row with no deal id, which stands for one player"
    HANDS = "the rows with one id, in a log with no moves"
    MOVES = "the rows with one id, in a log of moves"
    REPLAY = "one record, which lists the players in turn order and every move"


class GameTerms(NamedTuple):
    """What a deal must know of its game, beyond the facts that it takes from that."""

    id: str
    kind: GameKind
    is_void: bool
    has_wallet: bool


_WITH_MOVES = (Form.MOVES, Form.REPLAY)
_NO_MONEY = Decimal(0)


@dataclass(slots=True)
class LoggedDeal:
    form: Form
    facts: DealRow
    seats: list[SeatRow] = field(default_factory=list)
    """They stand in the order of their first rows."""
    moves: list[Move] = field(default_factory=list)
    move_rows: list[MoveRow] = field(default_factory=list)
    """The row of each move, unless they are all in one record."""
    hands_after_turns: dict[int, Cards] = field(default_factory=dict)
    """The hand that each `turn` row gives, by the index of its discard."""
    unreadable: list[BadRow] = field(default_factory=list)
    conflicts: list[BadRow] = field(default_factory=list)
    """The rows that state a fact otherwise than an earlier row did."""
    flaw: Flaw | None = None
    """It is set where a flaw in the log keeps the play from being judged."""
    doubt: Flaw | None = None
    """It is set where moves may be missing, though that explains no illegal move."""
    money_left_out: Decimal = _NO_MONEY
    why_no_money: str = ""
    """If its amounts were taken out, the kind of log or game that it is in."""
    row_count: int = 1
    """It leaves out the rows that are counted below."""
    repeated_rows: int = 0
    resent_moves: int = 0
    log: int = 0
    """The number of its log in the run."""
    game: GameTerms | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        """Plain tuples are pickled several times as quickly as named ones."""
        fields = {name: getattr(self, name) for name in self.__match_args__}
        return _unpickled, (fields | {"moves": list(map(tuple, self.moves))},)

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
        return self.form in _WITH_MOVES

    @property
    def is_void(self) -> bool:
        return self.facts.status == "void"

    @property
    def has_void_money(self) -> bool:
        """A game may be called off after some of its deals were played."""
        return self.is_void or (self.game is not None and self.game.is_void)

    @property
    def game_id(self) -> str:
        return self.game.id if self.game else ""

    def kind_under(self, rules: Rules) -> GameKind:
        return self.game.kind if self.game else rules.game

    def take_out_money(self, why: str) -> None:
        """Nothing may rest on amounts that cannot mean what they seem to."""
        self.money_left_out, self.why_no_money = self.money, self.why_no_money or why
        self.seats = [seat._replace(amount=None) for seat in self.seats]

    @property
    def is_sound(self) -> bool:
        """Whether all its rows could be read, and agree."""
        return not (self.unreadable or self.conflicts)

    @property
    def money(self) -> Decimal:
        """The sum of its players' amounts, without their signs."""
        return sum([abs(seat.amount) for seat in self.seats if seat.amount], self.money_left_out)

    def origin_of_move(self, index: int) -> Origin:
        return self.move_rows[index].origin if self.move_rows else self.origin

    def point_value_for(self, seat: SeatRow) -> Decimal | None:
        own = seat.of_the_deal.point_value
        return self.facts.point_value if own is None else own

    @property
    def names_piles(self) -> bool:
        return all(move.pile for move in self.moves if move.move == "draw")


def _unpickled(fields: dict[str, Any]) -> LoggedDeal:
    fields["moves"] = list(map(Move._make, fields["moves"]))
    return LoggedDeal(**fields)
