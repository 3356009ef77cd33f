"""The cards that a deal's winner showed, in each kind of log."""

from collections.abc import Sequence
from typing import NamedTuple

from rummy_referee.deals.scoring import DealScore
from rummy_referee.hands.cards import Card, Groups, cards_of
from rummy_referee.hands.declarations import Validation, weigh
from rummy_referee.hands.melding import melding_of
from rummy_referee.logs.deal import LoggedDeal
from rummy_referee.logs.played import PlayedDeal
from rummy_referee.logs.records import LoggedRecord
from rummy_referee.logs.rows import DealRow, SeatRow
from rummy_referee.logs.settings import LogSettings
from rummy_referee.refusals import RefereeError


class WinningShow(NamedTuple):
    seat: SeatRow
    deal: DealRow
    cards: Sequence[Card] | None


def winning_show_in(deal: LoggedDeal, settings: LogSettings) -> WinningShow | None:
    played = PlayedDeal(deal, settings.rules_for(deal.facts.rules))
    if deal.has_moves:
        return _closing_show(played)
    winner = played.winner
    if winner is None or winner.outcome == "last_standing":
        return None
    return WinningShow(winner.row, deal.facts, winner.row.last_hand)


def _closing_show(played: PlayedDeal) -> WinningShow | None:
    """The declaration that ends the moves, if it won. A valid one needs no move to be followed."""
    deal = played.logged
    last = next((move for move in reversed(deal.moves) if move.move != "show"), None)
    if last is None or last.move != "declare":
        return None
    if not (_is_valid(last.groups, played) or _has_won(last.player, played)):
        return None
    seat = next(seat for seat in deal.seats if seat.player == last.player)
    return WinningShow(seat, deal.facts, cards_of(last.groups) or seat.last_hand)


def _is_valid(groups: Groups, played: PlayedDeal) -> bool:
    if not (groups and played.wild_joker):
        return False
    return weigh(groups, melding_of(played.rules, played.wild_joker)).valid


def _has_won(player: str, played: PlayedDeal) -> bool:
    try:
        winner = played.winner
    except RefereeError:  # The pack cannot seat so many, which is told when the deal is added.
        return False
    return winner is not None and winner.player == player


def winning_shows_of(record: LoggedRecord, answer: object) -> list[WinningShow]:
    """`answer` is that of the record's request to `validate` or to `score_deal`."""
    if isinstance(answer, Validation) and answer.valid:
        hands = {record.player: answer.groups}
    elif isinstance(answer, DealScore):
        winners = [each for each in answer.players if each.outcome == "won"]
        hands = {each.id: each.hand.groups for each in winners if each.hand}
    else:
        return []
    deal = DealRow(record.origin)
    return [
        WinningShow(SeatRow(deal.origin, player, deal), deal, cards_of(g.cards for g in groups))
        for player, groups in hands.items()
    ]
