"""Following one player through a deal, to price each choice by what they could see."""

from dataclasses import replace
from typing import NamedTuple

from rummy_referee.deals import mistakes
from rummy_referee.deals.luck import LuckTally
from rummy_referee.deals.mistakes import Assessed
from rummy_referee.deals.state import in_sight, reasons_of
from rummy_referee.deals.table import Seat, Step, Table
from rummy_referee.hands.cards import FACE_DOWN, Card, at_places
from rummy_referee.hands.choices import Throw, draw_choices, is_a_gift, throws_by_value
from rummy_referee.hands.prospects import Prospect, SearchedHand, places_in
from rummy_referee.hands.terms import Situation
from rummy_referee.hands.valuation import Valuation
from rummy_referee.pausing import pause


class OwnView(NamedTuple):
    """A player's hand, and all else that they know."""

    hand: SearchedHand
    situation: Situation
    taken: Card | None
    """The card just taken from the open pile, where it may not be thrown back."""


class Assessor:
    """It must be given each of the player's steps, just after it is played.

    A hand with a card face down has no view, and its choices are not judged.
    """

    def __init__(self, table: Table, seat: Seat, has_advice: bool) -> None:
        self._table, self._seat, self._has_advice = table, seat, has_advice
        self.view = self._new_view()
        self.luck = LuckTally()
        self.best_value = 0.0
        """The value of the best that they could have done, at their latest choice in a turn."""
        self._has_had_a_choice = False
        # A draw values the discards that follow it, and the discard then reads them here.
        self._throws: list[Throw] = []

    def assess(self, step: Step) -> Assessed:
        before, self.view = self.view, self._new_view()
        if not self.view:
            return Assessed()
        if step.move.move == "show":
            had_turn, melding = self._seat.turns > 0, self.view.situation.melding
            assessed = mistakes.assess_losing_show(step.move.groups, had_turn, melding)
        elif not before:
            return Assessed()
        elif step.move.move in ("draw", "drop"):
            assessed = self._assess_start(step, before, self.view)
        elif step.move.move in ("discard", "declare"):
            assessed = self._assess_throw(step, before, self.view)
        else:
            return Assessed()
        return Assessed() if step.move.auto else assessed

    def _new_view(self) -> OwnView | None:
        seat = self._seat
        if not self._has_advice or FACE_DOWN in seat.cards:
            return None
        pause()
        sight = in_sight(self._table)
        situation = sight.situation_of(seat)
        hand = SearchedHand(tuple(seat.cards), situation.melding)
        return OwnView(hand, situation, sight.taken_by(seat))

    def _assess_start(self, step: Step, before: OwnView, after: OwnView) -> Assessed:
        """A turn starts with a draw or a drop."""
        move, open_card = step.move, self._open_card_offered(step)
        valuation = Valuation(self._situation_before(step, before))
        if move.move == "draw":
            self._throws = throws_by_value(after.hand, Valuation(after.situation), after.taken)
        after_open = None
        if move.pile == "open":
            after_open = self._throws[0]
        elif open_card:
            after_open = throws_by_value(before.hand.with_card(open_card), valuation, open_card)[0]
        held = before.hand.prospect()
        choices = draw_choices(held, after_open, valuation)
        self.best_value = choices.best
        if not self._has_had_a_choice:
            self._has_had_a_choice = True
            self.luck.points += choices.best
        if move.pile == "stock" and move.card:
            self.luck.add_draw(move.card, self._table.stock.without_the_cut_card(), held.helpful)
            self.luck.points += self._throws[0].value - choices.stock
        if move.move == "drop":
            assessed = mistakes.assess_drop(choices, open_card)
        else:
            assessed = mistakes.assess_draw(move, choices, open_card)
        return _with_what_would_help(assessed, held, valuation.situation)

    def _open_card_offered(self, step: Step) -> Card | None:
        """A joker that only the first turn may take is left out, as it is by advice."""
        if step.move.pile == "open":
            return step.move.card
        if step.open_card is FACE_DOWN or step.open_card in self._table.melding.unpickable:
            return None
        return step.open_card

    def _situation_before(self, step: Step, before: OwnView) -> Situation:
        """Others have moved since the player's last view, so only its turn still holds."""
        cards = step.held if step.move.pile == "stock" else self._seat.cards
        seat = replace(self._seat, cards=list(cards), turns=before.situation.turns_played)
        return in_sight(self._table).situation_of(seat)

    def _assess_throw(self, step: Step, before: OwnView, after: OwnView) -> Assessed:
        move, situation = step.move, before.situation
        self.best_value = self._throws[0].value
        reasons = reasons_of(self._seat, self._table)
        if move.move == "discard" and move.card:
            valuation = Valuation(situation)
            kept = valuation.waiting(after.hand.prospect(), is_a_gift(move.card, valuation))
            assessed = mistakes.assess_discard(move.card, kept.value, self._throws, situation)
        elif reasons or self._seat is not self._table.winner:
            assessed = mistakes.assess_wrong_show(self._throws[0], reasons, situation.melding)
        else:
            assessed = mistakes.assess_win(move.card)
        return _with_what_would_help(assessed, self._throws[0].hand, situation)


def _with_what_would_help(assessed: Assessed, hand: Prospect, situation: Situation) -> Assessed:
    if not (assessed.mistake and hand.distance):
        return assessed
    places = [place for place in places_in(hand.helpful) if situation.unseen.left[place] > 0]
    return assessed._replace(would_help=at_places(places))
