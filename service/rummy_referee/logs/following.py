"""Which moves a logged deal puts to the table, and in whose turn.

A replay states all of that. Rows leave much unsaid, and their follower fills it in.
"""

from collections.abc import Iterator
from typing import cast

from rummy_referee.deals.moves import Move, NumberedMove
from rummy_referee.deals.scoring import Ending
from rummy_referee.deals.table import Table
from rummy_referee.hands.cards import Groups, WildJoker, cards_of
from rummy_referee.hands.declarations import weigh
from rummy_referee.hands.melding import melding_of
from rummy_referee.hands.penalties import drop_after
from rummy_referee.hands.rules import Rules
from rummy_referee.logs.deal import LoggedDeal
from rummy_referee.logs.outcomes import DROPS, SILENT_EXITS, winner_by_rows
from rummy_referee.logs.rows import SeatRow

_TAKES_A_TURN = ("draw", "discard", "declare", "miss", "timeout")


class ReplayFollower:
    reshuffles_unasked = False

    def __init__(self, deal: LoggedDeal) -> None:
        self.seats = {seat.player: seat for seat in deal.seats}
        """They stand in turn order."""
        self.moves = deal.moves

    def moves_at(self, table: Table) -> Iterator[NumberedMove]:
        return enumerate(self.moves)


class RowFollower:
    reshuffles_unasked = True

    def __init__(self, deal: LoggedDeal, rules: Rules, wild_joker: WildJoker | None) -> None:
        self._deal, self._rules, self._wild_joker = deal, rules, wild_joker
        self.seats = {seat.player: seat for seat in _turn_order(deal, rules)}
        """They stand in turn order."""
        self.moves = [
            self._as_taken(move, index) if move.move == "declare" else move
            for index, move in enumerate(deal.moves)
        ]

    def moves_at(self, table: Table) -> Iterator[NumberedMove]:
        """Each move must be played before the next is asked for, which depends on the table."""
        exits = self._first_moves_after_exits()
        for index, move in enumerate(self.moves):
            if exits and move.move in _TAKES_A_TURN:
                yield from self._silent_exits(table, exits, index)
            if not table.winner:
                yield index, move
            elif late := _after_the_win(move, table):
                yield index, late
        yield from self._silent_exits(table, exits, len(self.moves))

    def _first_moves_after_exits(self) -> dict[str, int]:
        """For each player whose `outcome` says that they went out, where their own moves end."""
        exits = {seat.player: 0 for seat in self.seats.values() if seat.outcome in SILENT_EXITS}
        if exits:
            for index, move in enumerate(self.moves):
                if move.player in exits:
                    exits[move.player] = index + 1
        return exits

    def _silent_exits(
        self, table: Table, exits: dict[str, int], index: int
    ) -> Iterator[NumberedMove]:
        """A player whose exit is no move in the log goes out when their next turn comes."""
        while not (table.winner or table.drawn):
            seat = table.playing[0]
            if seat.id not in exits or index < exits[seat.id]:
                return
            outcome = self.seats[seat.id].outcome
            if outcome in DROPS:
                yield index, Move("drop", seat.id)
                if not seat.ending:  # The rules refused it, and the deal is followed past that.
                    table.put_out(seat, drop_after(seat.turns))
            else:
                table.put_out(seat, cast(Ending, outcome))

    def _as_taken(self, declaration: Move, index: int) -> Move:
        """A declaration is followed as the platform took it, so that one fault is one finding."""
        groups = declaration.groups or self.seats[declaration.player].groups or ()
        declaration = _discard_set_apart(declaration, groups, self._rules.hand_size)
        return declaration._replace(stands=self._stands(declaration, index))

    def _stands(self, declaration: Move, index: int) -> bool:
        said_valid = self.seats[declaration.player].valid
        if said_valid is not None:
            return said_valid
        if winner := winner_by_rows(self._deal.seats, self._deal.facts.winner):
            return winner == declaration.player
        if declaration.groups and self._wild_joker:
            return weigh(declaration.groups, melding_of(self._rules, self._wild_joker)).valid
        return not any(later.move == "draw" for later in self._deal.moves[index:])


def _turn_order(deal: LoggedDeal, rules: Rules) -> list[SeatRow]:
    """Turns go by seat from whoever moves first or, if a seat is not known, by first moves."""
    on_turn = _TAKES_A_TURN if rules.drop_out_of_turn else (*_TAKES_A_TURN, "drop")
    movers = list(dict.fromkeys([move.player for move in deal.moves if move.move in on_turn]))
    if not _each_has_a_seat_of_their_own(deal.seats):
        ranks = {player: rank for rank, player in enumerate(movers)}
        return sorted(deal.seats, key=lambda seat: ranks.get(seat.player, len(ranks)))
    seats = sorted(deal.seats, key=lambda seat: seat.seat or 0)
    if not movers:
        return seats
    first = [seat.player for seat in seats].index(movers[0])
    return seats[first:] + seats[:first]


def _each_has_a_seat_of_their_own(players: list[SeatRow]) -> bool:
    numbers = [player.seat for player in players]
    return None not in numbers and len(set(numbers)) == len(numbers)


def _discard_set_apart(declaration: Move, groups: Groups, hand_size: int) -> Move:
    """Some platforms log the card that finishes as one more group, of its own."""
    if len(cards_of(groups)) == hand_size + 1:
        for at, group in reversed(list(enumerate(groups))):
            if len(group) == 1 and declaration.card in (None, group[0]):
                return declaration._replace(card=group[0], groups=groups[:at] + groups[at + 1 :])
    return declaration._replace(groups=groups)


def _after_the_win(move: Move, table: Table) -> Move | None:
    """Losers' shows are often logged as declarations, and one who made none as a timeout.

    None is for a row that says nothing new.
    """
    seat = table.seats.get(move.player)
    if seat is table.winner and move.move == "show":
        return None
    if seat is None or seat.ending:
        return move
    if move.move == "declare" and move.groups and not move.card:
        return Move("show", move.player, groups=move.groups)
    made_no_show = move.move in ("timeout", "miss") or (move.move == "show" and not move.groups)
    return None if made_no_show else move
