"""A deal in play. Each move checks its fouls in the order in which their codes rank."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from rummy_referee.deals.moves import Foul, Move
from rummy_referee.deals.scoring import Ending, Finisher
from rummy_referee.deals.shuffling import DealtHand
from rummy_referee.deals.stock import Stock, difference
from rummy_referee.hands.advice import Pile
from rummy_referee.hands.cards import Card, Groups, cards_of
from rummy_referee.hands.declarations import judge
from rummy_referee.hands.melding import Melding
from rummy_referee.hands.penalties import drop_after, leaving_is_a_drop
from rummy_referee.refusals import quote


@dataclass
class Seat:
    id: str
    cards: list[Card]
    turns: int = 0
    missed_in_a_row: int = 0
    ending: Ending | None = None
    groups: Groups | None = None
    taken: list[Card] = field(default_factory=list)
    """What everyone saw the player take from the open pile, and not throw since."""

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
        self.seats = {hand.id: Seat(hand.id, list(hand.cards)) for hand in hands}
        self.playing = list(self.seats.values())  # The first is on turn.
        self.open_pile = [open_card]
        self.stock = stock
        self.melding = melding
        self.rules = melding.rules
        self.drawn: Move | None = None  # In this turn.
        self.first_turn = True
        self.winner: Seat | None = None

    @property
    def finished(self) -> bool:
        return self.winner is not None

    @property
    def may_take_open_card(self) -> bool:
        return bool(self.open_pile) and (
            self.first_turn or self.open_pile[-1] not in self.melding.unpickable
        )

    def finishers(self) -> list[Finisher]:
        return [seat.finisher() for seat in self.seats.values()]

    def play(self, move: Move) -> None:
        if move.move == "leave":
            self._leave(self.seats[move.player])
        elif move.move == "show" and not (self.winner and self.winner.ending == "last_standing"):
            self._show(self.seats[move.player], move.groups)
        elif self.winner:
            raise Foul("deal_over", f"The deal is over: {self.winner} has won it.")
        elif move.move == "reshuffle":
            self.stock.reshuffle(self.open_pile[:-1], move.stock)
            del self.open_pile[:-1]
        else:
            self._take_turn(self.seats[move.player], move)

    def _take_turn(self, seat: Seat, move: Move) -> None:
        drops_early = move.move == "drop" and self.rules.drop_out_of_turn and not seat.ending
        if seat is not self.playing[0] and not drops_early:
            raise Foul("out_of_turn", f"It is the turn of {self.playing[0]}, not of {seat}.")
        if move.move in ("discard", "declare") or (move.move == "timeout" and self.drawn):
            self._discard(seat, move)
        elif move.move == "drop":
            self._drop(seat)
        elif self.drawn:
            raise Foul("already_drew", f"{seat} has already drawn, and must discard or declare.")
        elif move.move == "draw" and move.card:
            self._draw(seat, move.pile, move.card)
            self.drawn = move
        else:
            self._miss(seat)

    def _draw(self, seat: Seat, pile: Pile, card: Card) -> None:
        if pile == "stock":
            self.stock.draw(card)
        else:
            self._draw_open(card)
            seat.taken.append(card)
        seat.cards.append(card)
        seat.missed_in_a_row = 0

    def _draw_open(self, card: Card) -> None:
        if not self.open_pile:
            raise Foul("pile_empty", "The open pile is empty.")
        if (top := self.open_pile[-1]) is not card:
            raise Foul("wrong_card", f"The top card of the open pile is {top}, not {card}.")
        if not self.may_take_open_card:
            raise Foul("joker_not_pickable", f"{card} is a joker, and must stay on the open pile.")
        self.open_pile.pop()

    def _discard(self, seat: Seat, move: Move) -> None:
        if not self.drawn:
            raise Foul("must_draw_first", f"{seat} must draw before they {move.move}.")
        if (card := move.card or self.drawn.card) is None or card not in seat.cards:
            raise Foul("card_not_held", f"{seat} does not hold {card}.")
        seat.cards.remove(card)
        goes_back = self.drawn.pile == "open" and card is self.drawn.card and card not in seat.cards
        if goes_back and not self.rules.throw_back and move.move != "timeout":
            raise Foul("thrown_back", f"{seat} has just taken {card}, and may not throw it back.")
        if card in seat.taken:
            seat.taken.remove(card)
        self.open_pile.append(card)
        self._end_turn()
        if move.move == "declare":
            self._declare(seat, move.groups)

    def _declare(self, seat: Seat, groups: Groups) -> None:
        self._lay_down(seat, groups)
        if judge(groups, self.melding).valid:
            seat.ending, self.winner = "declared", seat
        else:
            self._put_out(seat, "declared")

    def _drop(self, seat: Seat) -> None:
        if not self.rules.drops_allowed:
            raise Foul("drop_not_allowed", "These rules allow no drops.")
        drop = drop_after(seat.turns)
        if seat is self.playing[0]:
            if self.drawn:
                raise Foul("drop_not_allowed", f"{seat} has drawn, and cannot drop in this turn.")
            self._end_turn()
        self._put_out(seat, drop)

    def _miss(self, seat: Seat) -> None:
        seat.missed_in_a_row += 1
        self._end_turn()
        if seat.missed_in_a_row >= self.rules.missed_turn_limit:
            self._put_out(seat, "missed_turns")

    def _leave(self, seat: Seat) -> None:
        if self.winner or seat.ending:
            return
        if seat is self.playing[0] and self.drawn:
            self._end_turn()
        self._put_out(seat, drop_after(seat.turns) if leaving_is_a_drop(self.rules) else "left")

    def _show(self, seat: Seat, groups: Groups) -> None:
        if not self.winner:
            raise Foul("early_show", f"{seat} shows before anyone has made a valid declaration.")
        if seat.ending or seat.groups:
            raise Foul("out_of_turn", f"{seat} has no show to make.")
        self._lay_down(seat, groups)

    def _lay_down(self, seat: Seat, groups: Groups) -> None:
        if wrong := difference(Counter(cards_of(groups)), Counter(seat.cards)):
            raise Foul("cards_differ", f"What {seat} laid down {wrong}.")
        seat.groups = groups

    def _end_turn(self) -> None:
        seat = self.playing.pop(0)
        seat.turns += 1
        self.playing.append(seat)
        self.drawn, self.first_turn = None, False

    def _put_out(self, seat: Seat, ending: Ending) -> None:
        seat.ending = ending
        self.playing.remove(seat)
        if len(self.playing) == 1:
            self.winner = self.playing[0]
            self.winner.ending = "last_standing"
