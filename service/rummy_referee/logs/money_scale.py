"""Telling a log whose amounts are in another unit, or of the other sign, from one that cheats."""

from collections import Counter
from dataclasses import dataclass, field
from math import isclose
from typing import NamedTuple

from rummy_referee.logs.rows import DealRow, Rows, SeatRow

_AS_DUE, _ANY_OTHER = 1.0, 0.0
_CAUSES = {
    100.0: "100 times its due, as if in paise",
    0.01: "a hundredth of its due, as if point_value were in paise",
    -1.0: "of the other sign, as if it were a loss and no gain",
    -100.0: "100 times its due and of the other sign",
}
_NEARLY_ALL, _ROUNDING = 0.8, 0.02


class Payment(NamedTuple):
    """Floats will do, since only the scale is sought."""

    points: int | None
    amount: float | None


@dataclass(slots=True)
class MoneyOutline:
    """As much of some rows as shows the scale. Plain tuples are far the quickest to unpickle."""

    payments: list[tuple[str, str, int | None, float | None]] = field(default_factory=list)
    """The deal, the player, the points and the amount of each row that has either."""
    point_values: dict[str, float] = field(default_factory=dict)

    @classmethod
    def of(cls, rows: Rows) -> "MoneyOutline":
        outline = cls()
        for row in rows.others:
            if isinstance(row, DealRow):
                outline._add_deal(row)
            elif isinstance(row, SeatRow):
                outline._add_seat(row)
        return outline

    def merge(self, other: "MoneyOutline") -> None:
        self.payments += other.payments
        self.point_values |= other.point_values

    def scales(self) -> Counter[float]:
        """The payments, by what they are over their due. It must have every row of its deals."""
        scales: Counter[float] = Counter()
        for (deal, _), payment in self._by_deal_and_player().items():
            if (scale := _scale_of(payment, self.point_values.get(deal))) is not None:
                scales[scale] += 1
        return scales

    def _add_deal(self, row: DealRow) -> None:
        if row.point_value:
            self.point_values[_deal_of(row)] = float(row.point_value)

    def _add_seat(self, row: SeatRow) -> None:
        deal, player = _deal_of(row), row.player or str(row.origin.position)
        if row.points is not None or row.amount is not None:
            amount = None if row.amount is None else float(row.amount)
            self.payments.append((deal, player, row.points, amount))

    def _by_deal_and_player(self) -> dict[tuple[str, str], Payment]:
        """A player's points and amount may stand in different rows."""
        payments: dict[tuple[str, str], Payment] = {}
        for deal, player, points, amount in self.payments:
            if known := payments.get((deal, player)):
                points = known.points if points is None else points
                amount = known.amount if amount is None else amount
            payments[deal, player] = Payment(points, amount)
        return payments


def _deal_of(row: DealRow | SeatRow) -> str:
    return row.origin.deal or str(row.origin.position)


def _scale_of(payment: Payment, point_value: float | None) -> float | None:
    """What the player paid, over what their points come to. None where that says nothing."""
    if not payment.amount or (payment.points is not None and payment.points <= 0):
        return None
    if not point_value:  # Then only the sign can show.
        return _sign_of(payment.amount) if payment.points else None
    points_paid = -payment.amount / point_value
    if payment.points is None:
        return _scale_without_points(points_paid)
    for scale in (_AS_DUE, *_CAUSES):
        if isclose(points_paid / payment.points, scale, rel_tol=_ROUNDING):
            return scale
    return _ANY_OTHER


def _sign_of(amount_of_a_loser: float) -> float:
    return -1.0 if amount_of_a_loser > 0 else _AS_DUE


def _scale_without_points(points_paid: float) -> float | None:
    if points_paid < 0:
        return None
    return 100.0 if points_paid >= 99 and round(points_paid) % 100 == 0 else _AS_DUE


def why_out_of_scale(scales: Counter[float]) -> str:
    """It is blank unless nearly every payment is out by one and the same scale."""
    # Some logs give each winner the points that they won, which fit no scale.
    winners = min(scales[_ANY_OTHER], scales.total() // 2)
    for scale, cause in _CAUSES.items():
        if scales[scale] and scales[scale] >= _NEARLY_ALL * (scales.total() - winners):
            return f"nearly every amount is {cause}"
    return ""
