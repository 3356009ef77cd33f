"""A deal in play. A move checks its fouls in the order of their codes, before it changes anything.

Any card may be `FACE_DOWN`, where a log does not give it. What can still be checked then is.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from rummy_referee.deals.moves import Foul, Move, NumberedMove, Violation
from rummy_referee.deals.scoring import DealScore, Ending, Finisher, score_deal
from rummy_referee.deals.shuffling import DealtHand, pack_for, reshuffle
from rummy_referee.deals.stock import Stock, difference
from rummy_referee.hands.cards import (
    FACE_DOWN,
    Card,
    Cards,
    Groups,
    WildJoker,
    cards_of,
    in_deck_order,
)
from rummy_referee.hands.choices import Pile
from rummy_referee.hands.declarations import weigh
from rummy_referee.hands.melding import melding_of
from rummy_referee.hands.pack import require_in_pack, require_possible
from rummy_referee.hands.penalties import drop_after, leaving_is_a_drop
from rummy_referee.hands.rules import Rules
from rummy_referee.refusals import ImpossibleHand, quote


@dataclass(eq=False)
class Seat:
    id: str
    cards: list[Card]
    turns: int = 0
    misses: int = 0
    ending: Ending | None = None
    groups: Groups | None = None
    taken: list[Card] = field(default_factory=list)
    """What everyone saw the player take from the open pile, and not throw since."""
    missed_the_show: bool = False

    def __str__(self) -> str:
        return quote(self.id)

    def finisher(self) -> Finisher:
        if self.ending:
            return Finisher(self.id, self.ending, self.groups)
        ungrouped = None if self.groups else tuple(self.cards)
        return Finisher(self.id, "lost", self.groups, ungrouped, had_turn=self.turns > 0)


@dataclass(slots=True)
class Step:
    """A legal move, with the pile and the card that it turned out to have."""

    move: Move
    held: Cards
    """The cards that the player held before it."""
    open_card: Card | None
    """The top of the open pile before it, if the player was allowed to take that."""


class Table:
    def __init__(
        self,
        hands: Sequence[DealtHand],
        wild_joker: WildJoker,
        open_card: Card,
        rules: Rules,
        stock: Cards | None = None,
        seed: str | None = None,
    ) -> None:
        self.wild_joker, self.rules, self._seed = wild_joker, rules, seed
        self.melding = melding_of(rules, wild_joker)
        self.stock = _stock_after(hands, wild_joker, open_card, rules)
        if stock is not None and (wrong := self.stock.list_as(stock)):
            why = f"The cards do not make up the pack: the stock {wrong}."
            raise ImpossibleHand(why, ("stock",))
        self.seats = {hand.id: Seat(hand.id, list(hand.cards)) for hand in hands}
        self.playing = list(self.seats.values())  # The first is on turn.
        self.open_pile = [open_card]
        self.drawn: Move | None = None  # The draw of this turn, once it is made.
        self.first_turn = True
        self.winner: Seat | None = None
        self.leavers: list[Seat] = []
        self.violation: Violation | None = None
        self.illegal_move: Move | None = None
        self.reshuffles_unasked = False
        self.reshuffles = 0
        self._unverified: set[int] = set()  # A reshuffle is known by how many came before it.

    @property
    def finished(self) -> bool:
        return self.winner is not None

    @property
    def unverified_reshuffles(self) -> int:
        return len(self._unverified)

    @property
    def may_take_open_card(self) -> bool:
        return bool(self.open_pile) and (
            self.first_turn or self.open_pile[-1] not in self.melding.unpickable
        )

    @property
    def is_between_turns(self) -> bool:
        return not (self.winner or self.drawn)

    @property
    def is_due_a_reshuffle(self) -> bool:
        """Whether a table that deals from a seed reshuffles now."""
        return self.stock.may_be_reshuffled and len(self.open_pile) > 1 and self.is_between_turns

    def owes_a_show(self, seat: Seat) -> bool:
        is_done = seat.ending or seat.groups or seat.missed_the_show or seat in self.leavers
        return self.finished and not is_done

    def score(self) -> DealScore:
        """The deal must be finished."""
        finishers = [seat.finisher() for seat in self.seats.values()]
        score = score_deal(finishers, self.wild_joker, self.rules)
        return replace(score, leavers=tuple(seat.id for seat in self.leavers))

    def walk(self, moves: Iterable[NumberedMove]) -> Iterator[Step]:
        """Plays each move and then yields it, up to an illegal one, left in `violation`."""
        for index, move in moves:
            held = tuple(self.seats[move.player].cards) if move.player else ()
            open_card = self.open_pile[-1] if self.may_take_open_card else None
            try:
                yield Step(self.play(move), held, open_card)
            except Foul as foul:
                self.violation = Violation(index, foul.code, str(foul))
                self.illegal_move = move
                return

    def play(self, move: Move) -> Move:
        if move.move == "leave":
            self._leave(self.seats[move.player])
        elif move.move == "show" and not (self.winner and self.winner.ending == "last_standing"):
            self._show(self.seats[move.player], move.groups)
        elif move.move == "timeout" and self.owes_a_show(self.seats[move.player]):
            self.seats[move.player].missed_the_show = True
            return move._replace(card=None)
        elif self.winner:
            raise Foul("deal_over", f"The deal is over: {self.winner} has won it.")
        elif move.move == "reshuffle":
            self._reshuffle(move.stock)
        else:
            return self._take_turn(self.seats[move.player], move)
        return move

    def next_reshuffle(self) -> Cards | None:
        """The stock that the seed gives, if the deal has one."""
        if self._seed is None:
            return None
        cards = self.stock.without_the_cut_card() + self.open_pile[:-1]
        return reshuffle(cards, self.reshuffles + 1, self._seed)

    def put_out(self, seat: Seat, ending: Ending) -> None:
        seat.ending = ending
        self.playing.remove(seat)
        if len(self.playing) == 1:
            self.winner = self.playing[0]
            self.winner.ending = "last_standing"

    def force_turn(self, seat: Seat, drawn: Move | None) -> None:
        """Gives a player the turn against the rules, so that a log can be followed past a foul."""
        at = self.playing.index(seat)
        self.playing = self.playing[at:] + self.playing[:at]
        self.drawn = drawn

    def _take_turn(self, seat: Seat, move: Move) -> Move:
        if seat is not self.playing[0] and not self._may_drop_out_of_turn(seat, move):
            raise Foul("out_of_turn", f"It is the turn of {self.playing[0]}, not of {seat}.")
        if move.move in ("discard", "declare") or (move.move == "timeout" and self.drawn):
            return self._discard(seat, move)
        if move.move == "drop":
            self._drop(seat)
        elif self.drawn:
            raise Foul("already_drew", f"{seat} has already drawn, and must discard or declare.")
        elif move.move == "draw":
            skips_a_reshuffle = self._seed is not None and self.is_due_a_reshuffle
            self.drawn = move = self._draw(seat, move)
            if skips_a_reshuffle:
                self._unverified.add(self.reshuffles)
        else:
            self._end_turn()
            self._count_a_miss(seat)
            return move._replace(card=None)  # A timeout before the draw throws nothing.
        return move

    def _may_drop_out_of_turn(self, seat: Seat, move: Move) -> bool:
        return move.move == "drop" and self.rules.drop_out_of_turn and not seat.ending

    def _reshuffle(self, order: Cards | None) -> None:
        due = self.next_reshuffle() if self.is_due_a_reshuffle else None
        self.stock = self.stock.reshuffled(self.open_pile[:-1], order)
        del self.open_pile[:-1]
        if due is None or order != due:
            self._unverified.add(self.reshuffles)
        self.reshuffles += 1

    def _draw(self, seat: Seat, move: Move) -> Move:
        pile = move.pile or self._pile_that_has(move.card)
        if pile == "open":
            card = self._draw_open(move.card)
            seat.taken.append(card)
        else:
            if self.reshuffles_unasked and self.stock.must_have_been_reshuffled(move.card):
                self._reshuffle(None)
            card = self.stock.draw(move.card)
        seat.cards.append(card)
        if not self.rules.timeout_is_a_miss:  # Under it, this turn may yet be missed.
            self._end_streak_of_misses(seat)
        return move if move.pile and move.card else move._replace(pile=pile, card=card)

    def _pile_that_has(self, card: Card | None) -> Pile:
        """Where a log does not name the pile, a card that lay open was taken from there."""
        return "open" if self.may_take_open_card and card is self.open_pile[-1] else "stock"

    def _draw_open(self, named: Card | None) -> Card:
        if not self.open_pile:
            raise Foul("pile_empty", "The open pile is empty.")
        top = self.open_pile[-1]
        card = named or top
        if card is not top:
            self._require_may_be_on_top(card)
        if card in self.melding.unpickable and not self.first_turn:
            raise Foul("joker_not_pickable", f"{card} is a joker, and must stay on the open pile.")
        self.open_pile.pop()
        if card is not top:
            self.stock.turn_up(card)
        return card

    def _require_may_be_on_top(self, card: Card) -> None:
        """A card that lies face down may be any that has not been seen."""
        top = self.open_pile[-1]
        if top is not FACE_DOWN or card not in self.stock.unseen:
            shown = "face down" if top is FACE_DOWN else top
            raise Foul("wrong_card", f"The top card of the open pile is {shown}, not {card}.")

    def _discard(self, seat: Seat, move: Move) -> Move:
        if not self.drawn:
            raise Foul("must_draw_first", f"{seat} must draw before they {move.move}.")
        card = move.card or self._unnamed_discard(seat, move, self.drawn)
        kept, turned_up = self._without(seat, card)
        if self.drawn.pile == "open" and card is self.drawn.card:
            self._require_may_go_back(seat, move, card, kept)
        if move.groups or (move.move == "declare" and move.stands is None):
            turned_up += self._require_held(seat, kept, move.groups, turned_up)
            seat.groups = move.groups
            if FACE_DOWN in kept:
                kept = cards_of(move.groups)
        self._throw(seat, card, kept, turned_up)
        if move.move == "timeout" and self.rules.timeout_is_a_miss:
            self._count_a_miss(seat)
        else:
            self._end_streak_of_misses(seat)
        if move.move == "declare":
            self._declare(seat, move)
        return move if move.card else move._replace(card=card)

    def _require_may_go_back(self, seat: Seat, move: Move, card: Card, kept: list[Card]) -> None:
        """It is no foul if the player may hold a second copy, or if the clock threw the card."""
        may_be_a_copy = card in kept or FACE_DOWN in kept
        if not (self.rules.throw_back or may_be_a_copy or move.move == "timeout"):
            raise Foul("thrown_back", f"{seat} has just taken {card}, and may not throw it back.")

    def _throw(self, seat: Seat, card: Card, kept: list[Card], turned_up: list[Card]) -> None:
        if card is FACE_DOWN:  # Any card could have gone, so none is known to be left.
            self.stock.turn_down(seat.cards)
            seat.taken.clear()
        if turned_up:
            self.stock.turn_up(*turned_up)
        seat.cards = kept
        if card in seat.taken:
            seat.taken.remove(card)
        self.open_pile.append(card)
        self._end_turn()

    def _unnamed_discard(self, seat: Seat, move: Move, drawn: Move) -> Card:
        if move.move == "timeout" and drawn.card:
            return drawn.card
        left_over = list(Counter(seat.cards) - Counter(cards_of(move.groups)))
        return left_over[0] if move.groups and len(left_over) == 1 else FACE_DOWN

    def _without(self, seat: Seat, card: Card) -> tuple[list[Card], list[Card]]:
        """Returns the hand less a card, and that card again if it was face down until now."""
        if card is FACE_DOWN:
            return [FACE_DOWN] * (len(seat.cards) - 1), []
        kept = seat.cards.copy()
        if card in kept:
            kept.remove(card)
            return kept, []
        if FACE_DOWN not in kept or card not in self.stock.unseen:
            raise Foul("card_not_held", f"{seat} does not hold {card}.")
        kept.remove(FACE_DOWN)
        return kept, [card]

    def _require_held(
        self, seat: Seat, held: list[Card], groups: Groups, turned_up: list[Card]
    ) -> list[Card]:
        """Returns the face-down cards that the groups show."""
        if in_deck_order(cards_of(groups)) == in_deck_order(held):
            return []
        shown, known = Counter(cards_of(groups)), Counter(held)
        new: list[Card] = []
        if hidden := known.pop(FACE_DOWN, 0):
            unseen = self.stock.unseen + (Counter(seat.cards) - known) - Counter(turned_up)
            new = list(((shown - known) & unseen).elements())[:hidden]
            known.update(new + [FACE_DOWN] * (hidden - len(new)))
        if shown != known:
            raise Foul("cards_differ", f"What {seat} laid down {difference(shown, known)}.")
        return new

    def _declare(self, seat: Seat, move: Move) -> None:
        stands = weigh(move.groups, self.melding).valid if move.stands is None else move.stands
        if stands:
            seat.ending, self.winner = "declared", seat
        else:
            self.put_out(seat, "declared")

    def _drop(self, seat: Seat) -> None:
        if not self.rules.drops_allowed:
            raise Foul("drop_not_allowed", "These rules allow no drops.")
        drop = drop_after(seat.turns)
        if seat is self.playing[0]:
            if self.drawn:
                raise Foul("drop_not_allowed", f"{seat} has drawn, and cannot drop in this turn.")
            self._end_turn()
        self.put_out(seat, drop)

    def _count_a_miss(self, seat: Seat) -> None:
        seat.misses += 1
        if seat.misses >= self.rules.missed_turn_limit:
            self.put_out(seat, "missed_turns")

    def _end_streak_of_misses(self, seat: Seat) -> None:
        if not self.rules.missed_turns_in_all:
            seat.misses = 0

    def _leave(self, seat: Seat) -> None:
        if seat not in self.leavers:
            self.leavers.append(seat)
        if self.winner or seat.ending:
            return
        if seat is self.playing[0] and self.drawn:
            self._end_turn()
        self.put_out(seat, drop_after(seat.turns) if leaving_is_a_drop(self.rules) else "left")

    def _show(self, seat: Seat, groups: Groups) -> None:
        if not self.winner:
            raise Foul("early_show", f"{seat} shows before anyone has made a valid declaration.")
        if seat.ending or seat.groups or seat.missed_the_show:
            raise Foul("out_of_turn", f"{seat} has no show to make.")
        for card in self._require_held(seat, seat.cards, groups, turned_up=[]):
            self.stock.turn_up(card)
            seat.cards[seat.cards.index(FACE_DOWN)] = card
        seat.groups = groups

    def _end_turn(self) -> None:
        seat = self.playing.pop(0)
        seat.turns += 1
        self.playing.append(seat)
        self.drawn, self.first_turn = None, False


def _stock_after(
    hands: Sequence[DealtHand], wild_joker: WildJoker, open_card: Card, rules: Rules
) -> Stock:
    """Raises a RefereeError if the pack cannot have given those cards."""
    at_table, dealt = rules.at_table(len(hands)), list[Card]()
    for seat, hand in enumerate(hands):
        if FACE_DOWN not in hand.cards:
            require_possible(hand.cards, at_table, ("players", seat, "cards"))
            dealt += hand.cards
    seen = dealt if open_card is FACE_DOWN else [*dealt, open_card]
    pack = pack_for(len(hands), rules)
    size = len(pack) - len(hands) * rules.hand_size - 1
    stock = Stock(Counter(pack), wild_joker.cut_cards, size)
    stock.turn_up(*seen)
    if stock.unseen.total() + len(seen) > len(pack):  # Some card was not there to turn up.
        require_in_pack(dealt, at_table, ("players",))
        require_in_pack(seen, at_table, ("open_card",))
    return stock
