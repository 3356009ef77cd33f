"""A deal in play. Each move checks its fouls in the order in which their codes rank."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rummy_referee.deals.moves import Foul, Move
from rummy_referee.deals.scoring import Ending, Finisher
from rummy_referee.deals.shuffling import DealtHand
from rummy_referee.deals.stock import Stock, difference
from rummy_referee.hands.cards import Card, Groups, cards_of
from rummy_referee.hands.declarations import judge
from rummy_referee.hands.melding import Melding
from rummy_referee.hands.penalties import drop_after
from rummy_referee.refusals import quote


@dataclass
class _Seat:
    id: str
    cards: list[Card]
    turns: int = 0
    missed_in_a_row: int = 0
    ending: Ending | None = None
    groups: Groups | None = None

    def __str__(self) -> str:
        return quote(self.id)

    def finisher(self) -> Finisher:
        if self.ending:
            return Finisher(self.id, self.ending, self.groups)
        ungrouped = None if self.groups else tuple(self.cards)
        return Finisher(self.id, "lost", self.groups, ungrouped, had_turn=self.turns > 0)


class Table:
    def __init__(
        self,
        hands: Sequence[DealtHand],
        open_card: Card,
        stock: Stock,
        melding: Melding,
    ) -> None:
        self._seats = {hand.id: _Seat(hand.id, list(hand.cards)) for hand in hands}
        self._playing = list(self._seats.values())  # The first is on turn.
        self._open_pile = [open_card]
        self._stock = stock
        self._melding = melding
        self._rules = melding.rules
        self._has_drawn = False
        self._first_turn = True
        self._winner: _Seat | None = None

    @property
    def finished(self) -> bool:
        return self._winner is not None

    def finishers(self) -> list[Finisher]:
        return [seat.finisher() for seat in self._seats.values()]

    def play(self, move: Move) -> None:
        if move.move == "leave":
            self._leave(self._seats[move.player])
        elif move.move == "show" and not (self._winner and self._winner.ending == "last_standing"):
            self._show(self._seats[move.player], move.groups)
        elif self._winner:
            raise Foul("deal_over", f"The deal is over: {self._winner} has won it.")
        elif move.move == "reshuffle":
            self._stock.reshuffle(self._open_pile[:-1], move.stock)
            del self._open_pile[:-1]
        else:
            self._take_turn(self._seats[move.player], move)

    def _take_turn(self, seat: _Seat, move: Move) -> None:
        if seat is not self._playing[0]:
            raise Foul("out_of_turn", f"It is the turn of {self._playing[0]}, not of {seat}.")
        if move.move in ("discard", "declare"):
            self._discard(seat, move)
        elif move.move == "drop":
            self._drop(seat)
        elif self._has_drawn:
            raise Foul("already_drew", f"{seat} has already drawn, and must discard or declare.")
        elif move.move == "miss":
            self._miss(seat)
        else:
            self._draw(seat, move)

    def _draw(self, seat: _Seat, move: Move) -> None:
        if move.pile == "stock":
            self._stock.draw(move.card)
        else:
            self._draw_open(move.card)
        seat.cards.append(move.card)
        seat.missed_in_a_row = 0
        self._has_drawn = True

    def _draw_open(self, card: Card) -> None:
        if not self._open_pile:
            raise Foul("pile_empty", "The open pile is empty.")
        if (top := self._open_pile.pop()) is not card:
            raise Foul("wrong_card", f"The top card of the open pile is {top}, not {card}.")
        if card in self._melding.unpickable and not self._first_turn:
            raise Foul("joker_not_pickable", f"{card} is a joker, and must stay on the open pile.")

    def _discard(self, seat: _Seat, move: Move) -> None:
        if not self._has_drawn:
            raise Foul("must_draw_first", f"{seat} must draw before they {move.move}.")
        if move.card not in seat.cards:
            raise Foul("card_not_held", f"{seat} does not hold {move.card}.")
        seat.cards.remove(move.card)
        self._open_pile.append(move.card)
        self._end_turn()
        if move.move == "declare":
            self._lay_down(seat, move.groups)
            if judge(move.groups, self._melding).valid:
                seat.ending, self._winner = "declared", seat
            else:
                self._put_out(seat, "declared")

    def _drop(self, seat: _Seat) -> None:
        if not self._rules.drops_allowed:
            raise Foul("drop_not_allowed", "These rules allow no drops.")
        if self._has_drawn:
            raise Foul("drop_not_allowed", f"{seat} has drawn, and cannot drop in this turn.")
        drop = drop_after(seat.turns)
        self._end_turn()
        self._put_out(seat, drop)

    def _miss(self, seat: _Seat) -> None:
        seat.missed_in_a_row += 1
        self._end_turn()
        if seat.missed_in_a_row >= self._rules.missed_turn_limit:
            self._put_out(seat, "missed_turns")

    def _leave(self, seat: _Seat) -> None:
        if self._winner or seat.ending:
            return
        if seat is self._playing[0] and self._has_drawn:
            self._end_turn()
        self._put_out(seat, "left")

    def _show(self, seat: _Seat, groups: Groups) -> None:
        if not self._winner:
            raise Foul("early_show", f"{seat} shows before anyone has made a valid declaration.")
        if seat.ending or seat.groups:
            raise Foul("out_of_turn", f"{seat} has no show to make.")
        self._lay_down(seat, groups)

    def _lay_down(self, seat: _Seat, groups: Groups) -> None:
        if wrong := difference(Counter(cards_of(groups)), Counter(seat.cards)):
            raise Foul("cards_differ", f"What {seat} laid down {wrong}.")
        seat.groups = groups

    def _end_turn(self) -> None:
        seat = self._playing.pop(0)
        seat.turns += 1
        self._playing.append(seat)
        self._has_drawn = self._first_turn = False

    def _put_out(self, seat: _Seat, ending: Ending) -> None:
        seat.ending = ending
        self._playing.remove(seat)
        if len(self._playing) == 1:
            self._winner = self._playing[0]
            self._winner.ending = "last_standing"
