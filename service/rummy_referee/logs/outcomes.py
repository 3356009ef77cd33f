"""Who won a deal, and what came of each player, as the platform has it. Nothing is judged here."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rummy_referee.logs.formats.values import read_id
from rummy_referee.logs.rows import SeatRow

WINS = ("won", "last_standing")
DROPS = ("dropped", "first_drop", "middle_drop")
SILENT_EXITS = (*DROPS, "left", "missed_turns")
"""The outcomes that a log of moves may record with no move."""


class PlayedSeat(NamedTuple):
    """How one player's deal ended. None means that the log does not say."""

    row: SeatRow
    outcome: str | None = None
    said_valid: bool | None = None
    charged: int | None = None

    @property
    def player(self) -> str:
        return self.row.player

    @property
    def has_won(self) -> bool:
        if self.outcome != "declared":
            return self.outcome in WINS
        return not self.charged if self.said_valid is None else self.said_valid

    @property
    def takes_the_prize(self) -> bool:
        """Where no outcome is known, a gain shows who was paid as the winner."""
        return self.has_won or (self.outcome is None and _has_gained(self.row))

    @property
    def went_out(self) -> bool:
        return self.outcome not in (None, "lost") and not self.has_won


def played_seat(row: SeatRow, outcome: str | None) -> PlayedSeat:
    said_valid = row.valid
    if outcome is None and said_valid is not None:
        outcome = "declared"
    elif outcome == "invalid_declaration" and (row.groups or row.cards):
        outcome, said_valid = "declared", bool(said_valid)  # So that a wrongful fine can show.
    charged = None if row.points is None else max(row.points, 0)
    return PlayedSeat(row, outcome, said_valid, charged)


def winner_among(seats: Sequence[PlayedSeat]) -> PlayedSeat | None:
    return next((seat for seat in seats if seat.has_won), None)


def outcome_by_rows(row: SeatRow, deals_winner: str | None) -> str | None:
    """In a log with no moves, the column `winner` may say what the column `outcome` does not."""
    own_winner = row.of_the_deal.winner
    winner = own_winner or deals_winner
    if not winner:
        return row.outcome
    if winner == read_id(row.player) and (own_winner or row.outcome in (None, "lost")):
        return row.outcome if row.outcome in WINS else "won"
    if not row.outcome and (row.valid is None or row.origin.table.winner_is_mapped):
        return "lost"
    return row.outcome


def winner_by_rows(seats: Sequence[SeatRow], named: str | None) -> str | None:
    """Who won, before any move is followed. The first sign that points to one player decides."""
    signs: list[Callable[[SeatRow], bool]] = [
        lambda seat: seat.player == named,
        lambda seat: seat.outcome in WINS,
        _has_gained,
    ]
    if all(seat.points is not None and seat.origin.table.winner_points for seat in seats):
        signs.append(lambda seat: (seat.points or 0) <= 0)
    for sign in signs:
        winners = list(filter(sign, seats))
        if len(winners) == 1:
            return winners[0].player
    return None


def _has_gained(row: SeatRow) -> bool:
    return row.amount is not None and row.amount > 0
