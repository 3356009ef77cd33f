"""A table that the referee runs: it supplies each card drawn, and reshuffles."""

from rummy_referee.deals.moves import Foul, Move, MoveName
from rummy_referee.deals.shuffling import Shuffle
from rummy_referee.deals.table import Seat, Table
from rummy_referee.hands.cards import NO_WILD_JOKER, wild_joker_of
from rummy_referee.hands.rules import Rules
from rummy_referee.refusals import InvalidRequest, NotAllowed

MOST_MOVES = 5_000
"""After so many moves, a player can only go out. Each can do that once, and then leave."""
_WAYS_OUT = ("drop", "declare", "show")


class LiveTable(Table):
    def __init__(self, deal: Shuffle, rules: Rules) -> None:
        wild_joker = wild_joker_of(deal.wild_joker) if deal.wild_joker else NO_WILD_JOKER
        super().__init__(deal.players, wild_joker, deal.open_card, rules, deal.stock, deal.seed)
        if not self.stock.left:
            why = f"This pack leaves no stock to draw from, once {len(self.seats)} are dealt in."
            raise NotAllowed(why, ("players",))
        self.log: list[Move] = []
        self.last_move: Move | None = None
        self._moves_made = 0

    @property
    def waiting_for(self) -> list[Seat]:
        if not self.winner:
            return self.playing[:1]
        return [seat for seat in self.seats.values() if self.owes_a_show(seat)]

    def has_room_for(self, move: MoveName, seat: Seat) -> bool:
        if self._moves_made < MOST_MOVES:
            return True
        if move == "leave":
            return seat not in self.leavers
        return move in _WAYS_OUT or (move == "timeout" and self.finished)

    def play(self, move: Move) -> Move:
        seat = self.seats[move.player]
        if not self.has_room_for(move.move, seat):
            why = f"After {MOST_MOVES:,} moves, players can only drop, declare, show or leave once."
            raise InvalidRequest(why, ("moves", self._moves_made))
        self._require_allowed_live(seat, move)
        try:
            played = super().play(move)
        except Foul as foul:
            raise _naming_no_held_card(foul, seat) from None
        self.log.append(played)
        self.last_move = played
        self._moves_made += 1
        if self.is_due_a_reshuffle:
            self.log.append(super().play(Move("reshuffle", stock=self.next_reshuffle())))
        return played

    def _require_allowed_live(self, seat: Seat, move: Move) -> None:
        """These are fouls only here, since a replay cannot know of them."""
        if move.move == "show" and seat in self.leavers and not seat.ending:
            raise Foul("out_of_turn", f"{seat} has no show to make.")
        is_to_draw = self.is_between_turns and seat is self.playing[0]
        if is_to_draw and move.pile == "stock" and not self.stock.left:
            raise Foul("pile_empty", "The stock is empty.")


def _naming_no_held_card(foul: Foul, seat: Seat) -> Foul:
    """The message of a foul may be shown to the whole table."""
    if foul.code == "card_not_held":
        return Foul(foul.code, f"{seat} does not hold that card.")
    if foul.code == "cards_differ":
        return Foul(foul.code, f"What {seat} laid down is not the hand that they hold.")
    return foul
