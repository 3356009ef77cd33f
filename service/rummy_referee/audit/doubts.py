"""Which findings rest on a deal's moves, and so cannot stand where some moves may be missing."""

from rummy_referee.audit.seats import Ruling
from rummy_referee.hands.penalties import cost_of
from rummy_referee.logs.deal import LoggedDeal
from rummy_referee.logs.flaws import UNDER_WAY, Flaw


def lost_moves_could_explain(ruling: Ruling, deal: LoggedDeal, doubt: Flaw) -> bool:
    if not _has_other_points(ruling):
        return False
    seat = ruling.seat
    # Turns mostly better a hand, so lost ones look like an undercharge. An overcharge must not hide
    # behind a doubt that the deal itself speaks against.
    if doubt.is_unlikely and not _is_undercharged(ruling):
        return False
    if seat.outcome == "first_drop":
        return seat.charged in (None, cost_of("middle_drop", ruling.rules))
    if seat.outcome != "lost" or (seat.charged or 0) > ruling.rules.max_points:
        return False
    if not seat.row.had_turn:  # They may have had one, or have gone out.
        return True
    if seat.row.groups:
        return False
    # Last cards that the log gives need no moves, but a row in a gap may have been their show.
    has_last_cards = any(row.cards for row in deal.seats if row.player == seat.player)
    return not (has_last_cards and doubt.gap is UNDER_WAY)


def _is_undercharged(ruling: Ruling) -> bool:
    return any(charge.points < 0 for finding in ruling.findings for charge in finding.charges)


def _has_other_points(ruling: Ruling) -> bool:
    """Whether the log has the player lose other points than are due. Their money may show that."""
    if ruling.seat.charged is None:
        return ruling.money_finding is not None
    return ruling.finding is not None and ruling.finding.kind in ("overcharged", "undercharged")
