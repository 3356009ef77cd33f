"""A game's deals as the platform scored them. A wrong charge is its own deal's finding."""

from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from rummy_referee.audit.findings import Result
from rummy_referee.games.results import PlayedDeal
from rummy_referee.hands.rules import Rules
from rummy_referee.logs.deal import LoggedDeal
from rummy_referee.logs.flaws import GAP_IN_ORDER, ROWS_LOST, TIED, Flaw
from rummy_referee.logs.games import flaws
from rummy_referee.logs.games.game import LoggedGame
from rummy_referee.logs.outcomes import PlayedSeat, played_seat, winner_among, winner_by_rows
from rummy_referee.refusals import quote

_FLAWS_OF_MOVES_ALONE = (GAP_IN_ORDER, TIED, ROWS_LOST)


class CannotTell(Exception):
    """The log shows a flaw, so nothing that was found in the game can stand."""

    def __init__(self, flaw: Flaw) -> None:
        self.flaw = flaw


def cut_off(detail: str) -> CannotTell:
    return CannotTell(Flaw(flaws.CUT_OFF, detail=detail))


def missing(player: str, deal: "ScoredDeal") -> CannotTell:
    return CannotTell(Flaw(flaws.PLAYER_MISSING, detail=f"{quote(player)} is not in {deal.name}"))


class ScoredDeal(NamedTuple):
    logged: LoggedDeal
    number: int
    winner: str
    points: dict[str, int]
    """Those of everyone who was dealt in."""
    totals: dict[str, int]
    """As far as the log gives them."""
    leavers: list[str]
    """Those who left the table, however that was scored."""

    @property
    def name(self) -> str:
        return f"deal {quote(self.logged.id)}"

    @property
    def amounts(self) -> dict[str, Decimal | None]:
        return {seat.player: seat.amount for seat in self.logged.seats}

    def as_a_result(self, left: Iterable[str] = ()) -> PlayedDeal:
        losers = {player: points for player, points in self.points.items() if player != self.winner}
        return PlayedDeal(self.winner, losers, left=list(left))


def scores_of(game: LoggedGame, results: list[Result]) -> list[ScoredDeal]:
    """`results` has that of each deal. Void deals are left out."""
    return [
        _scored(deal, number, result)
        for (number, deal), result in zip(game.numbered(), results, strict=True)
        if not deal.is_void
    ]


def with_room_for(scores: list[ScoredDeal], rules: Rules) -> Rules:
    """The settlements refuse points over the cap, which a platform may still have charged."""
    most = max((points for deal in scores for points in deal.points.values()), default=0)
    return rules.changed(max_points=most) if most > rules.max_points else rules


def _scored(deal: LoggedDeal, number: int, result: Result) -> ScoredDeal:
    seats = result.seats or [_by_its_row(played_seat(row, row.outcome)) for row in deal.seats]
    won = winner_among(seats)
    winner = winner_by_rows(deal.seats, deal.facts.winner) or (won.player if won else None)
    points = {seat.player: seat.charged for seat in seats}
    if winner in points:
        points[winner] = points[winner] or 0
    known = {player: charged for player, charged in points.items() if charged is not None}
    has_every_player = len(known) == len(seats) > 1 and deal.facts.winner in (None, *known)
    has_one_winner = all(seat.player == winner for seat in seats if seat.has_won)
    is_whole = has_every_player and has_one_winner and "" not in known and deal.is_sound
    if not (winner and is_whole and _is_sure(result)):
        raise CannotTell(Flaw(flaws.UNCHECKED_DEAL, detail=f"that is deal {quote(deal.id)}"))
    totals = {row.player: row.total for row in deal.seats if row.total is not None}
    leavers = [row.player for row in deal.seats if row.outcome == "left"]
    leavers += [move.player for move in deal.moves if move.move == "leave"]
    return ScoredDeal(deal, number, winner, known, totals, leavers)


def _by_its_row(seat: PlayedSeat) -> PlayedSeat:
    """With no ruling to say whose points are a gain, no such points can be relied on."""
    return seat if seat.row.origin.table.winner_points else seat._replace(charged=None)


def _is_sure(result: Result) -> bool:
    """A lost move leaves the result as it was logged, but a deal that is cut off may lack more."""
    if result.why_unchecked and result.why_unchecked.gap not in _FLAWS_OF_MOVES_ALONE:
        return False
    return all(finding.kind != "unreadable" for finding in result.findings)
