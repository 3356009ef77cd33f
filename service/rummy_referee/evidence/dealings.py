"""A deal's hands as they were dealt, from its rows or by undoing its moves."""

from contextlib import suppress
from dataclasses import replace
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from rummy_referee.contract.problems import in_words
from rummy_referee.deals.table import Table
from rummy_referee.evidence.roster import Member, member_of
from rummy_referee.hands.cards import Cards, WildJoker, in_deck_order
from rummy_referee.hands.pack import new_pack, wrong_count
from rummy_referee.hands.rules import Rules
from rummy_referee.logs.deal import Form, LoggedDeal
from rummy_referee.logs.flaws import Flaw
from rummy_referee.logs.played import Hands, PlayedDeal, wild_joker_under
from rummy_referee.logs.rows import BadRow, SeatRow
from rummy_referee.logs.settings import LogSettings
from rummy_referee.refusals import InvalidRequest, RefereeError, quote

NO_SEAT = -1
"""A row's place in its file is no seat, since an export may put each winner first."""
_CARDS_NEVER_DRAWN = 3
"""They are the first open card, the cut card, and one that a reshuffle need not wait for."""


class HandsFrom(IntEnum):
    ROWS = 0
    """The rows of a log with no moves."""
    MOVES = 1
    """The start of a deal with moves."""
    UNDOING = 2
    """The last hands, with every move undone."""


class CutOff(Exception):
    """The log lacks some of the deal's moves, which is no fault of any row."""


class LacksLastHands(InvalidRequest):
    """The log gives neither the first nor the last cards of one of the deal's players."""


class DealtSeat(NamedTuple):
    member: Member
    seat: int
    cards: Cards


class Dealing(NamedTuple):
    """A deal whose hands as dealt are known. Of a deal with no moves, only some may be."""

    deal: LoggedDeal
    rules: Rules
    rules_are_stated: bool
    wild_joker: WildJoker
    seats: list[DealtSeat]
    hands_from: HandsFrom
    played: PlayedDeal | None = None
    """It follows the moves with no regard to a listed stock, which has a test of its own."""

    def table(self) -> Table | None:
        """A table to walk the moves at, if there are moves, and the hands fit in the pack."""
        if self.played:
            with suppress(RefereeError):
                return self.played.table({seat.member.player: seat.cards for seat in self.seats})
        return None


def dealing_of_rows(deal: LoggedDeal, settings: LogSettings) -> tuple[Dealing | None, list[BadRow]]:
    """The dealing of the rows that give a hand, and the rows that do not."""
    rules = settings.rules_for(deal.facts.rules)
    wild_joker = wild_joker_under(rules, deal.facts.wild_joker)
    column = "dealt" if "dealt" in settings.map.mapped else "cards"
    seats, bad_rows = [], []
    for row in deal.seats:
        try:
            cards = _whole_hand(getattr(row, column), column, row, deal, rules)
        except RefereeError as error:
            bad_rows.append(BadRow(row.origin, in_words(error)))
        else:
            seats.append(_dealt_seat(row, NO_SEAT, cards, deal, settings))
    if not (seats and wild_joker):
        return None, bad_rows
    are_stated = _states_its_rules(deal, settings)
    return Dealing(deal, rules, are_stated, wild_joker, seats, HandsFrom.ROWS), bad_rows


def dealing_of_moves(deal: LoggedDeal, settings: LogSettings) -> Dealing:
    """Raises CutOff, or a RefereeError that says why some hand is not known."""
    if deal.flaw:
        deal = _as_far_as_is_sure(deal, deal.flaw)
    rules, are_stated = settings.rules_for(deal.facts.rules), _states_its_rules(deal, settings)
    keeps_the_pack = are_stated or _outlasts_the_stock(deal, rules)
    played = PlayedDeal(deal, rules if keeps_the_pack else with_the_largest_pack(rules))
    hands: Hands = {seat.player: seat.dealt for seat in deal.seats}
    hands_from = HandsFrom.MOVES
    if not any(hands.values()):
        hands, hands_from = _hands_by_undoing(played), HandsFrom.UNDOING
    seats = []
    for number, row in enumerate(played.in_turn_order, start=1):
        cards = _whole_hand(hands[row.player], "dealt", row, deal, rules)
        # A lost move may have been someone's first, so the turns do not show the seats.
        seats.append(_dealt_seat(row, NO_SEAT if deal.flaw else number, cards, deal, settings))
    assert played.wild_joker
    return Dealing(deal, rules, are_stated, played.wild_joker, seats, hands_from, _unlisted(played))


def _as_far_as_is_sure(deal: LoggedDeal, flaw: Flaw) -> LoggedDeal:
    """Long deals are the likeliest to lose a row, so to leave them out would bias the rest."""
    if flaw.is_at_the_start or not any(seat.dealt for seat in deal.seats):
        raise CutOff
    seats = [seat._replace(outcome=None, groups=None, cards=None) for seat in deal.seats]
    return replace(deal, seats=seats, moves=deal.moves[: flaw.sure_moves])


@lru_cache(maxsize=64)
def with_the_largest_pack(rules: Rules) -> Rules:
    """Where no rules are stated, a deal is followed with a pack that rules out no cards."""
    return rules.changed(decks=3, printed_jokers_per_deck=2, one_deck_up_to=0)


def _states_its_rules(deal: LoggedDeal, settings: LogSettings) -> bool:
    return deal.facts.rules is not None or settings.rules is not None


def _outlasts_the_stock(deal: LoggedDeal, rules: Rules) -> bool:
    """Whether it legally came to a reshuffle, which would be too early in a larger pack."""
    seats = len(deal.seats)
    stock = len(new_pack(rules.at_table(seats))) - rules.hand_size * seats - _CARDS_NEVER_DRAWN
    if len(deal.moves) < stock or [move.pile for move in deal.moves].count("stock") < stock:
        return False
    return PlayedDeal(deal, rules).play.is_faultless


def _hands_by_undoing(played: PlayedDeal) -> Hands:
    play, name = played.play, quote(played.logged.id)
    if not play.is_faultless:
        why = play.violation.message if play.violation else play.conflicts[0].why
        raise InvalidRequest(f"The hands of deal {name} cannot be rebuilt. {why}")
    if not play.finished:
        raise CutOff
    if not all(seat.last_hand for seat in play.seats):
        raise LacksLastHands(f"Deal {name} lacks some hands, dealt and last alike.")
    hands = played.hands_undone()
    if not all(hands.values()):
        raise InvalidRequest(f"Deal {name} lacks a card that was drawn or thrown.")
    return {player: in_deck_order(cards or ()) for player, cards in hands.items()}


def _unlisted(played: PlayedDeal) -> PlayedDeal:
    """The same deal, as if its log listed no stock."""
    deal = played.logged
    if not (deal.facts.stock or any(move.stock for move in deal.moves)):
        return played
    moves = [move._replace(stock=None) if move.stock else move for move in deal.moves]
    return PlayedDeal(
        replace(deal, facts=deal.facts._replace(stock=None), moves=moves), played.rules
    )


def _whole_hand(
    cards: Cards | None, column: str, row: SeatRow, deal: LoggedDeal, rules: Rules
) -> Cards:
    """Raises a RefereeError if the row lacks anything that is needed to place the hand."""
    row.require_read("deal", "player", "wild_joker", column, "rules", "seat", "time")
    if deal.form is Form.LONE_ROW:
        raise _blank("deal")
    if not row.player:
        raise _blank("player")
    if wild_joker_under(rules, deal.facts.wild_joker) is None:
        raise _blank("wild_joker")
    if not cards:
        raise _blank(column)
    if len(cards) != rules.hand_size:
        raise InvalidRequest(wrong_count(len(cards), rules), (column,))
    return cards


def _blank(column: str) -> InvalidRequest:
    return InvalidRequest("It is blank.", (column,))


def _dealt_seat(
    row: SeatRow, number: int, cards: Cards, deal: LoggedDeal, settings: LogSettings
) -> DealtSeat:
    member = member_of(row, deal.facts, settings.map.extras)
    return DealtSeat(member, number if row.seat is None else row.seat, cards)
