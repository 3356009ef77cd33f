"""Pricing the choices of a deal's losers as `review` does, to find what each of them gave away."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, cast

from rummy_referee.conduct.notes import Given
from rummy_referee.deals.assessing import Assessor
from rummy_referee.deals.mistakes import LEAST_MISTAKE, Assessed
from rummy_referee.deals.state import reasons_of
from rummy_referee.deals.table import Seat, Step, Table
from rummy_referee.hands.choices import throws_by_value
from rummy_referee.hands.penalties import Forfeit, cost_of
from rummy_referee.hands.terms import full_count
from rummy_referee.hands.valuation import Valuation

_GIVING_UP = 0.375
"""To go out is to give the deal up if it costs this share of a full count: 30 points of 80."""


class _Mistake(NamedTuple):
    step: int
    name: str
    cost: float
    best_value: float
    put_them_out: bool


class _Loser:
    def __init__(self, table: Table, seat: Seat, points_lost: int) -> None:
        self._table, self._seat, self._points_lost = table, seat, points_lost
        self._assessor = Assessor(table, seat, has_advice=True)
        self._mistakes: list[_Mistake] = []
        self._is_out = False

    def see(self, number: int, step: Step) -> None:
        if self._is_out:
            return
        self._is_out = self._seat.ending is not None
        if step.move.move == "leave":
            self._see_them_leave(number, step)
            return
        assessed, best_value = self._assessor.assess(step), self._assessor.best_value
        if assessed.mistake and assessed.cost and not self._may_be_wronged(assessed):
            mistake = _Mistake(number, assessed.mistake, assessed.cost, best_value, self._is_out)
            self._mistakes.append(mistake)

    def given(self) -> Given:
        if not self._mistakes:
            return Given()
        costliest = max(mistake.cost for mistake in self._mistakes)
        steps = tuple(each.step for each in self._mistakes if each.cost >= costliest / 2)
        gave_up_at = next((each.step for each in self._mistakes if self._gives_up(each)), None)
        return Given(self._points_given(), steps, gave_up_at)

    def _points_given(self) -> float:
        """It is the sum of the costs, within two bounds.

        Staying in a hopeless hand costs little on each turn, since it can be dropped on the next.
        So one who should have dropped gave away at least what they lost beyond that drop. And in a
        long deal the same chance can be wasted again and again, so nobody is taken to have given
        away more than they lost and stood to win.
        """
        points = sum(mistake.cost for mistake in self._mistakes)
        if missed := next((each for each in self._mistakes if each.name == "missed_drop"), None):
            points = max(points, self._points_lost + missed.best_value)
        stood_to_win = max(0.0, *(mistake.best_value for mistake in self._mistakes))
        return min(points, self._points_lost + stood_to_win)

    def _may_be_wronged(self, assessed: Assessed) -> bool:
        """Whether the platform threw out a show that could have won, and had no known fault."""
        could_win = assessed.best is not None and assessed.best["move"] == "declare"
        has_a_fault = reasons_of(self._seat, self._table)
        return assessed.mistake == "wrong_show" and could_win and not has_a_fault

    def _gives_up(self, mistake: _Mistake) -> bool:
        if mistake.put_them_out:
            return mistake.cost >= _GIVING_UP * full_count(self._table.rules)
        return mistake.name == "missed_win"

    def _see_them_leave(self, number: int, step: Step) -> None:
        """A review blames nobody for leaving, but it is as good a way as any to throw a deal."""
        view, ending = self._assessor.view, self._seat.ending
        if step.move.auto or not (view and ending):
            return
        valuation = Valuation(view.situation)
        if view.hand.has_drawn:
            value = throws_by_value(view.hand, valuation, view.taken)[0].value
        else:
            value = valuation.waiting(view.hand.prospect()).value
        cost = value + cost_of(cast(Forfeit, ending), self._table.rules)
        if cost >= LEAST_MISTAKE:
            self._mistakes.append(_Mistake(number, "leaving", cost, value, put_them_out=True))


def given_away(table: Table, steps: Iterable[Step], lost: Mapping[str, int]) -> dict[str, Given]:
    """`lost` has each loser's points. The table is walked as `steps` is read."""
    losers = {player: _Loser(table, table.seats[player], points) for player, points in lost.items()}
    for number, step in enumerate(steps, start=1):
        if loser := losers.get(step.move.player):
            loser.see(number, step)
    return {player: loser.given() for player, loser in losers.items()}
