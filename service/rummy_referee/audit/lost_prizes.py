"""The prize that a player lost when their valid show was rejected."""

from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from rummy_referee.audit import gaps
from rummy_referee.audit.findings import Result
from rummy_referee.audit.seats import Ruling, rule_on
from rummy_referee.deals.scoring import Finisher, score_deal
from rummy_referee.deals.table import Table
from rummy_referee.games.money import Stakes
from rummy_referee.games.points import settle_points
from rummy_referee.games.results import PlayedDeal as DealResult
from rummy_referee.hands.cards import FACE_DOWN
from rummy_referee.hands.rules import MOST_POINTS
from rummy_referee.logs.outcomes import played_seat
from rummy_referee.logs.played import PlayedDeal
from rummy_referee.refusals import RefereeError


class _WouldHaveWon(NamedTuple):
    ruling: Ruling
    points: dict[str, int] | None
    """Those of the others, had the show stood. None if a hand is not known."""


def add_lost_prize(
    played: PlayedDeal, rulings: list[Ruling], fee_percent: Decimal | None, result: Result
) -> None:
    """It is for a deal of points rummy whose fines have been priced."""
    rejected = [ruling for ruling in rulings if _was_robbed(ruling)]
    if not rejected:
        return
    if played.logged.has_moves:
        ruling, points = _by_the_moves(played, rejected)
    else:
        ruling, points = _by_the_last_hands(played, rejected[0], rulings)
    value, finding = played.logged.point_value_for(ruling.seat.row), ruling.finding
    if not (value and finding and finding.charges):
        return
    if points is None or fee_percent is None:
        result.gaps.append(gaps.NO_LOST_PRIZE)
        return
    player, stakes = ruling.seat.player, Stakes(fee_percent=fee_percent)
    rules = ruling.rules.changed(max_points=MOST_POINTS)  # Another's row may have a higher cap.
    prize = settle_points([player, *points], DealResult(player, points), value, stakes, rules).prize
    (fine,) = finding.charges
    finding.price((fine.amount or 0) + prize, fine.got)
    finding.detail += f" They would have won a prize of {prize:,f}, which is counted too."


def _was_robbed(ruling: Ruling) -> bool:
    is_rejected = ruling.finding is not None and ruling.finding.kind == "wrongly_rejected"
    return is_rejected and not ruling.seat.takes_the_prize


def _by_the_moves(played: PlayedDeal, rejected: list[Ruling]) -> _WouldHaveWon:
    """The first such show would have ended the deal, with the others' hands as they then were."""
    by_player = {ruling.seat.player: ruling for ruling in rejected}
    with suppress(RefereeError):  # The deal's other findings say why.
        table = played.table()
        for step in played.walk(table):
            if step.move.move == "declare" and (ruling := by_player.get(step.move.player)):
                return _WouldHaveWon(ruling, _points_at(table, ruling))
    return _WouldHaveWon(rejected[0], None)


def _points_at(table: Table, winner: Ruling) -> dict[str, int] | None:
    finishers = []
    for seat in table.seats.values():
        if seat.id == winner.seat.player and winner.hand:
            finishers.append(Finisher(seat.id, "declared", winner.hand.groups))
        elif seat.ending == "declared":  # The platform has rejected it.
            finishers.append(Finisher(seat.id, "invalid_declaration"))
        elif seat.ending not in (None, "last_standing"):
            finishers.append(seat.finisher())
        elif FACE_DOWN in seat.cards:
            return None
        else:
            finishers.append(replace(seat, ending=None).finisher())
    points = score_deal(finishers, table.wild_joker, table.rules).points
    del points[winner.seat.player]
    return points


def _by_the_last_hands(played: PlayedDeal, winner: Ruling, rulings: list[Ruling]) -> _WouldHaveWon:
    """If another player went on to show, the last hands are no longer those of that moment."""
    points = {}
    for ruling in rulings:
        if ruling is winner:
            continue
        if ruling.valid and ruling.seat.outcome != "lost":
            return _WouldHaveWon(winner, None)
        if ruling.seat.has_won:
            ruling = rule_on(
                played_seat(ruling.seat.row, "lost"), played.logged.facts, ruling.rules
            )
        if not (ruling.is_scored and ruling.seat.player):
            return _WouldHaveWon(winner, None)
        points[ruling.seat.player] = ruling.due or 0
    return _WouldHaveWon(winner, points or None)
