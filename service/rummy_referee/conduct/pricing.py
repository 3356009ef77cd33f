"""Pricing the choices of a deal's losers as `review` does, to find what each of them gave away."""

from collections.abc import Iterable, Mapping
from typing import cast

from rummy_referee.conduct.notes import Given
from rummy_referee.deals.assessing import Assessor
from rummy_referee.deals.mistakes import LEAST_MISTAKE
from rummy_referee.deals.table import Seat, Step, Table
from rummy_referee.hands.choices import throws_by_value
from rummy_referee.hands.penalties import Forfeit, cost_of, drop_after
from rummy_referee.hands.valuation import Valuation


class _Loser:
    def __init__(self, table: Table, seat: Seat, points_lost: int) -> None:
        self._rules, self._seat, self._points_lost = table.rules, seat, points_lost
        self._assessor = Assessor(table, seat, has_advice=True)
        self._costs: dict[int, float] = {}
        self._drop_missed: int | None = None
        """What the first drop that they should have made would have cost."""
        self._is_out = False

    def see(self, number: int, step: Step) -> None:
        if step.move.move == "leave":
            self._see_them_leave(number, step)
        else:
            self._see_a_move(number, step)
        self._is_out = self._seat.ending is not None

    def given(self) -> Given:
        """Nobody gives away more than they lose.

        Staying in a hopeless hand costs only a little on each turn, since it can still be dropped
        on the next. So one who should have dropped gave away at least what they lost beyond that.
        """
        if not self._costs:
            return Given()
        points, costliest = sum(self._costs.values()), max(self._costs.values())
        if self._drop_missed is not None:
            points = max(points, self._points_lost - self._drop_missed)
        steps = tuple(step for step, cost in self._costs.items() if cost >= costliest / 2)
        return Given(min(points, self._points_lost), costliest, steps)

    def _see_a_move(self, number: int, step: Step) -> None:
        assessed = self._assessor.assess(step)
        if assessed.mistake and assessed.cost:
            self._costs[number] = assessed.cost
        if assessed.mistake == "missed_drop" and self._drop_missed is None:
            self._drop_missed = cost_of(drop_after(self._seat.turns), self._rules)

    def _see_them_leave(self, number: int, step: Step) -> None:
        """A review blames nobody for leaving, but it is as good a way as any to throw a deal."""
        view, ending = self._assessor.view, self._seat.ending
        if step.move.auto or self._is_out or not (view and ending):
            return
        valuation = Valuation(view.situation)
        if view.hand.has_drawn:
            value = throws_by_value(view.hand, valuation, view.taken)[0].value
        else:
            value = valuation.waiting(view.hand.prospect()).value
        cost = value + cost_of(cast(Forfeit, ending), self._rules)
        if cost >= LEAST_MISTAKE:
            self._costs[number] = cost


def given_away(table: Table, steps: Iterable[Step], lost: Mapping[str, int]) -> dict[str, Given]:
    """`lost` has each loser's points. The table is walked as `steps` is read."""
    losers = {
        player: _Loser(table, table.seats[player], points)
        for player, points in lost.items()
        if points
    }
    for number, step in enumerate(steps, start=1):
        if loser := losers.get(step.move.player):
            loser.see(number, step)
    return {player: loser.given() for player, loser in losers.items()}
