"""Pricing one choice against the best that its player had, and naming what went wrong."""

from typing import Annotated, Literal, NamedTuple, TypedDict

from rummy_referee.deals.moves import Move, MoveName
from rummy_referee.hands.arrangement import judge_best
from rummy_referee.hands.cards import Card, Cards, Groups, cards_of
from rummy_referee.hands.choices import DrawChoices, Pile, Throw, in_hundredths
from rummy_referee.hands.declarations import judge
from rummy_referee.hands.melding import Melding
from rummy_referee.hands.penalties import cost_of
from rummy_referee.hands.points import NO_LIFE, loser_points
from rummy_referee.hands.reasons import Reason
from rummy_referee.hands.terms import Situation
from rummy_referee.printing import counted

LEAST_MISTAKE = 2
"""A choice that costs fewer points is no mistake: the valuation is not that exact."""

Mistake = Literal[
    "wrong_show",
    "missed_win",
    "lost_ground",
    "passed_helpful_card",
    "took_useless_card",
    "fewer_outs",
    "wrong_drop",
    "missed_drop",
    "kept_points",
    "threw_joker",
    "poor_show",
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
    cost: float | None = None
    mistake: Mistake | None = None
    explanation: str | None = None
    would_help: Cards = ()


class _Fault(NamedTuple):
    mistake: Mistake
    explanation: str


def as_reviewed(move: MoveName, pile: Pile | None = None, card: Card | None = None) -> ReviewedMove:
    return {"move": move, "from": pile, "card": card}


def assess_draw(move: Move, choices: DrawChoices, open_card: Card | None) -> Assessed:
    chosen = choices.stock if move.pile == "stock" or choices.open is None else choices.open
    if choices.should_drop:
        costs = f"Playing on will lose about {-chosen:.0f} points, on average."
        fault = _Fault("missed_drop", f"{costs} A drop costs {-choices.best:.0f}.")
    elif choices.pile == "open":
        why = f"The open {open_card} would have helped you for certain. A stock card only might."
        fault = _Fault("passed_helpful_card", why)
    else:
        why = f"The open {open_card} does less for you than a stock card is likely to."
        fault = _Fault("took_useless_card", why)
    return _assessed(_best_start(choices, open_card), choices.best - chosen, fault)


def assess_drop(choices: DrawChoices, open_card: Card | None) -> Assessed:
    assert choices.drop is not None, "The drop was legal."
    gain = choices.playing_on
    playing_on = f"{'gain' if gain > 0 else 'lose'} about {abs(gain):.0f}"
    why = f"The drop cost {-choices.drop:.0f} points. Playing on would {playing_on}, on average."
    best = _best_start(choices, open_card)
    return _assessed(best, choices.best - choices.drop, _Fault("wrong_drop", why))


def assess_discard(card: Card, value: float, throws: list[Throw], at: Situation) -> Assessed:
    """`value` is that of the hand that was kept, which is less than a win if it was one."""
    best, thrown = throws[0], next(throw for throw in throws if throw.card is card)
    return _assessed(_as_move(best), best.value - value, _fault_of_discard(thrown, best, at))


def assess_win(card: Card | None) -> Assessed:
    return Assessed(as_reviewed("declare", card=card), 0.0)


def assess_wrong_show(best: Throw, reasons: tuple[Reason, ...], melding: Melding) -> Assessed:
    sentences = ["This show was not valid.", *(reason.message for reason in reasons[:1])]
    if best.hand.distance == 0:
        sentences.append("Grouped another way, your cards would have won.")
    cost = best.value + cost_of("invalid_declaration", melding.rules)
    return _assessed(_as_move(best), cost, _Fault("wrong_show", " ".join(sentences)))


def assess_losing_show(groups: Groups, had_turn: bool, melding: Melding) -> Assessed:
    shown, (best, _) = judge(groups, melding), judge_best(tuple(cards_of(groups)), melding)
    points = loser_points(shown.deadwood, shown.lives, had_turn, melding.rules)
    least = loser_points(best.deadwood, best.lives, had_turn, melding.rules)
    grouped = " | ".join(" ".join(group.cards) for group in best.groups)
    why = f"This show scores {points} points. Grouped as {grouped}, it would score {least}."
    return _assessed(as_reviewed("show"), points - least, _Fault("poor_show", why))


def _assessed(best: ReviewedMove, points_lost: float, fault: _Fault) -> Assessed:
    cost = in_hundredths(max(points_lost, 0.0))
    return Assessed(best, cost, *fault) if cost >= LEAST_MISTAKE else Assessed(best, cost)


def _best_start(choices: DrawChoices, open_card: Card | None) -> ReviewedMove:
    if choices.should_drop:
        return as_reviewed("drop")
    return as_reviewed("draw", choices.pile, open_card if choices.pile == "open" else None)


def _as_move(throw: Throw) -> ReviewedMove:
    return as_reviewed("discard" if throw.hand.distance else "declare", card=throw.card)


def _fault_of_discard(thrown: Throw, best: Throw, at: Situation) -> _Fault:
    """It is the first that fits. Its words hold only if the best throw is really better."""
    kept, better, jokers = thrown.hand, best.hand, at.melding.jokers
    if better.distance == 0:
        how = f", by finishing with {best.card}" if kept.distance else ""
        return _Fault("missed_win", f"You could have declared and won{how}.")
    if thrown.card in jokers and best.card not in jokers:
        why = f"{thrown.card} is a joker, which can stand for any card. Throw {best.card} instead."
        return _Fault("threw_joker", why)
    mistake, left, instead = _what_is_worse(thrown, best, at)
    return _Fault(mistake, f"Throwing {thrown.card} left {left}. Throwing {best.card} {instead}.")


class _Contrast(NamedTuple):
    mistake: Mistake
    left: str
    instead: str


def _what_is_worse(thrown: Throw, best: Throw, at: Situation) -> _Contrast:
    kept, better = thrown.hand, best.hand
    if kept.distance > better.distance:
        far = f"you {counted(kept.distance, 'card')} from a win"
        return _Contrast("lost_ground", far, f"leaves {better.distance}")
    points = f"you with {kept.points} points, if another player wins"
    more_points = _Contrast("kept_points", points, f"leaves {better.points}")
    if kept.lives < better.lives and kept.points > better.points:
        return more_points
    outs, more_outs = at.unseen.count(kept.helpful), at.unseen.count(better.helpful)
    if kept.distance == better.distance and outs < more_outs:
        few = f"{counted(outs, 'unseen card')} that could help you"
        return _Contrast("fewer_outs", few, f"leaves {more_outs}")
    outs, more_outs = at.unseen.count(kept.run_makers), at.unseen.count(better.run_makers)
    if outs < more_outs and (kept.lives == NO_LIFE or kept.points <= better.points):
        few = f"{counted(outs, 'unseen card')} that would make a pure sequence"
        return _Contrast("fewer_outs", few, f"leaves {more_outs}")
    if kept.points > better.points:
        return more_points
    if thrown.forecast.loss > best.forecast.loss:
        return _Contrast("kept_points", "you more to lose", "leaves a safer hand")
    return _Contrast("fewer_outs", "a hand that is harder to finish", "leaves a better chance")
