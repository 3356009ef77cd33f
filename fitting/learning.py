"""A player who goes by a model, and notes what came of each position.

What a deal really brings is mostly luck. So a position's target is a blend of that and of the
model's own forecasts on the player's later turns, which is known as TD(λ).
"""

from random import Random
from typing import NamedTuple

from fitting.dealing import declare
from rummy_referee.deals.moves import Move
from rummy_referee.deals.state import in_sight
from rummy_referee.hands.choices import draw_choices, is_a_gift, throws_by_value
from rummy_referee.hands.prospects import SearchedHand
from rummy_referee.hands.terms import Situation, Terms, stage_of
from rummy_referee.hands.valuation import Valuation

# An explorer now and then plays badly, since a review must price what a good player never does.
PLAYS_ON, THROWS_ANY_CARD, PASSES_A_WIN = 0.6, 0.15, 0.3


class Outcome(NamedTuple):
    """The points are expected ones, so each is already multiplied by its chance."""

    chance: float
    gained: float
    lost: float

    def blended(self, other, share):
        """`share` of it is this outcome, and the rest is the other."""
        pairs = zip(self, other, strict=True)
        return Outcome(*(share * own + (1 - share) * theirs for own, theirs in pairs))


class Turn(NamedTuple):
    situation: Situation
    before_stock: Terms | None
    """The hand before its draw, if that was from the stock and did not win."""
    kept: Terms
    is_hopeless: bool
    """Whether the hand kept was valued as one to drop, for which the weights are not used."""
    has_declared: bool
    best_throw: Outcome
    threw_the_best: bool
    drop_refused: Outcome | None


class Learner:
    def __init__(self, model_for, explorer_seed=None):
        self.turns = []
        self.has_dropped = False
        self._model_for = model_for
        self._random = Random(explorer_seed) if explorer_seed else None

    def __call__(self, table, seat):
        valuation = self._valuation(table, seat)
        hand = SearchedHand(tuple(seat.cards), table.melding)
        open_card, before = table.open_pile[-1], hand.prospect()
        throws = throws_by_value(hand.with_card(open_card), valuation, open_card)
        choices = draw_choices(before, throws[0], valuation)
        if choices.should_drop and not self._explores(PLAYS_ON):
            table.play(Move("drop", seat.id))
            self.has_dropped = True
            return
        drop_refused = Outcome(0.0, 0.0, -choices.drop) if choices.should_drop else None
        drawn, before_stock = table.play(Move("draw", seat.id, choices.pile)).card, None
        if choices.pile == "stock":
            terms = valuation.terms(before) if valuation.drawing(before).chance else None
            valuation = self._valuation(table, seat)
            throws = throws_by_value(hand.with_card(drawn), valuation, None)
            before_stock = terms if throws[0].hand.distance else None
        self._throw(table, seat, valuation, throws, before_stock, drop_refused)

    def _throw(self, table, seat, valuation, throws, before_stock, drop_refused):
        best = throws[0]
        can_win = best.hand.distance == 0
        slips = self._explores(PASSES_A_WIN if can_win else THROWS_ANY_CARD)
        throw = self._random.choice(throws) if slips and not can_win else best
        has_declared = can_win and not slips
        if has_declared:
            declare(table, seat, throw.card)
        else:
            table.play(Move("discard", seat.id, card=throw.card))
        chance, win, loss = best.forecast
        turn = Turn(
            situation=valuation.situation,
            before_stock=before_stock,
            kept=valuation.terms(throw.hand, is_a_gift(throw.card, valuation)),
            is_hopeless=not throw.forecast.chance,
            has_declared=has_declared,
            best_throw=Outcome(chance, chance * win, (1 - chance) * loss),
            threw_the_best=not slips,
            drop_refused=drop_refused,
        )
        self.turns.append(turn)

    def _valuation(self, table, seat):
        situation = in_sight(table).situation_of(seat)
        return Valuation(situation, self._model_for(situation.players, situation.turns_played))

    def _explores(self, chance):
        return self._random is not None and self._random.random() < chance


def samples_of(turns, has_dropped, gain, share_of_result):
    """Yields the name of a part of the model, and a row for it, for each position of a deal."""
    has_won = gain > 0 or any(turn.has_declared for turn in turns)
    outcome = Outcome(1.0, gain, 0.0) if has_won else Outcome(0.0, 0.0, -gain)
    was_caught = not (has_won or has_dropped)
    for turn in reversed(turns):
        if turn.has_declared:
            yield "declaring", _row(turn.kept, turn, outcome)
        else:
            yield "caught", _row(turn.kept, turn, Outcome(1.0 if was_caught else 0.0, 0.0, 0.0))
            if not turn.is_hopeless:
                yield "waiting", _row(turn.kept, turn, outcome)
        was_caught = False  # After each earlier turn, there came another.
        # What followed a slip tells nothing of what good play would have brought.
        outcome = outcome.blended(turn.best_throw, share_of_result if turn.threw_the_best else 0)
        if turn.before_stock:
            yield "drawing", _row(turn.before_stock, turn, outcome)
        outcome = turn.drop_refused or outcome


def _row(terms, turn, outcome):
    """The terms, the stage and the outcome, with its gain as that from each player still in."""
    situation = turn.situation
    from_each = (outcome.gained - outcome.chance * situation.forfeited) / (situation.players - 1)
    stage = stage_of(situation.players, situation.turns_played)
    return (*terms, *stage, *outcome._replace(gained=from_each))
