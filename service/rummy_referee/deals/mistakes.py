"""Judging one choice against the advice that its player could have had."""

from typing import Annotated, Literal, NamedTuple, TypedDict

from rummy_referee.deals.moves import Move, MoveName
from rummy_referee.deals.table import Step
from rummy_referee.hands.advice import Advice, Pile
from rummy_referee.hands.cards import Card
from rummy_referee.hands.melding import Melding
from rummy_referee.hands.reasons import Reason
from rummy_referee.printing import counted

Mistake = Literal[
    "wrong_show",
    "missed_win",
    "lost_ground",
    "passed_helpful_card",
    "took_useless_card",
    "fewer_outs",
]
ReviewedMove = TypedDict(
    "ReviewedMove",
    {
        "move": Annotated[MoveName, "The kind of move."],
        "from": Annotated[Pile | None, "The pile, for a draw; else null."],
        "card": Annotated[Card | None, "The card drawn or thrown, if there is one to name."],
    },
)
ReviewedMove.__doc__ = "A move that was made, or the best that could have been."


class Assessed(NamedTuple):
    """The best move that there was, and how the one that was made fell short of it."""

    best: ReviewedMove | None = None
    mistake: Mistake | None = None
    explanation: str | None = None


def as_reviewed(move: MoveName, pile: Pile | None, card: Card | None = None) -> ReviewedMove:
    return {"move": move, "from": pile, "card": card}


def assess_draw(step: Step, before: Advice, melding: Melding) -> Assessed:
    helpful, move, open_card = {each.card for each in before.helpful}, step.move, step.open_card
    if open_card in helpful and open_card not in melding.unpickable:
        best = as_reviewed("draw", "open", open_card)
        if move.pile == "open":
            return Assessed(best)
        why = f"The open {open_card} would have brought you a card nearer to a win, for certain."
        return Assessed(best, "passed_helpful_card", why)
    best = as_reviewed("draw", "stock")
    if move.pile == "open" and helpful and move.card not in helpful:
        why = f"The open {move.card} brings you no nearer to a win. A stock card might have."
        return Assessed(best, "took_useless_card", why)
    return Assessed(best)


def assess_declaration(before: Advice, reasons: tuple[Reason, ...]) -> Assessed:
    """`reasons` are why it was not valid."""
    best = _best_throw(before)
    if not reasons:
        return Assessed(best)
    why = f"This show was not valid. {reasons[0].message}"
    if best["move"] == "declare":
        why += " Grouped another way, your cards would have won."
    return Assessed(best, "wrong_show", why)


def assess_discard(move: Move, before: Advice, after: Advice) -> Assessed:
    best, advised = _best_throw(before), before.discards[0]
    if best["move"] == "declare":
        why = f"You could have declared and won, by throwing {advised.card}."
        return Assessed(best, "missed_win", why)
    if after.distance > advised.distance:
        left = f"Throwing {move.card} left you {counted(after.distance, 'card')} from a win."
        why = f"{left} Throwing {advised.card} leaves {advised.distance}."
        return Assessed(best, "lost_ground", why)
    if after.outs < advised.outs:
        left = (
            f"Throwing {move.card} left {counted(after.outs, 'unseen card')} that could help you."
        )
        return Assessed(
            best, "fewer_outs", f"{left} Throwing {advised.card} leaves {advised.outs}."
        )
    return Assessed(best)


def _best_throw(advice: Advice) -> ReviewedMove:
    advised = advice.discards[0]
    return as_reviewed("discard" if advised.distance else "declare", None, advised.card)
