"""Telling a log whose amounts are in another unit, or of the other sign, from one that cheats."""

from collections import Counter
from math import isclose
from typing import NamedTuple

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


def scale_of(payment: Payment, point_value: float | None) -> float | None:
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
