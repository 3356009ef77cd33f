"""What each loser of a deal paid, and to whom."""

from contextlib import suppress
from decimal import Decimal

from rummy_referee.conduct.notes import Loss
from rummy_referee.deals.table import Table
from rummy_referee.logs.deal import LoggedDeal
from rummy_referee.logs.outcomes import winner_among
from rummy_referee.logs.played import PlayedDeal
from rummy_referee.logs.rows import SeatRow
from rummy_referee.refusals import RefereeError


def losses_after_walking(played: PlayedDeal, table: Table) -> list[Loss]:
    for _ in played.walk(table):
        pass
    return losses_at(played, table)


def losses_at(played: PlayedDeal, table: Table) -> list[Loss]:
    """Points are as charged or, where the log does not say, as the rules give them."""
    if table.violation or not table.finished or played.logged.is_void:
        return []
    seats = played.seats_at(table)
    if not (winner := winner_among(seats)):
        return []
    losers, losses = [seat for seat in seats if seat is not winner], []
    due = _points_due(table) if any(seat.charged is None for seat in losers) else {}
    for seat in losers:
        points = due.get(seat.player, 0) if seat.charged is None else seat.charged
        losses.append(loss_of(played.logged, seat.row, points, winner.player))
    return losses


def loss_of(deal: LoggedDeal, loser: SeatRow, points: int, winner: str) -> Loss:
    return Loss(loser.player, winner, points, _paid(deal, loser, points))


def _points_due(table: Table) -> dict[str, int]:
    with suppress(RefereeError):
        return table.score().points
    return {}


def _paid(deal: LoggedDeal, loser: SeatRow, points: int) -> Decimal | None:
    """A pool or deals game has no stake on one deal, and a void game has none at all."""
    if deal.has_void_money or (deal.game and deal.game.kind != "points"):
        return None
    if loser.amount is not None:
        return -loser.amount
    value = deal.point_value_for(loser)
    return points * value if points and value else None
