"""Telling a log whose amounts are in another unit, or of the other sign, from one that cheats."""

from collections import Counter
from dataclasses import dataclass, field
from math import isclose
from typing import NamedTuple

from rummy_referee.logs.outcomes import WINS
from rummy_referee.logs.rows import DealRow, Rows, SeatRow

_AS_DUE, _ANY_OTHER = 1.0, 0.0
_CAUSES = {
    100.0: "100 times its due, as if in paise",
    0.01: "a hundredth of its due, as if the stake were in paise",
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
    winners: list[tuple[str, str]] = field(default_factory=list)
    """The deal and the player of each win, and of each declaration that may be one."""
    losers: list[tuple[str, str]] = field(default_factory=list)
    void_deals: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, rows: Rows) -> "MoneyOutline":
        outline = cls()
        for row in rows.others:
            if isinstance(row, DealRow):
                outline._add_deal(row)
            elif isinstance(row, SeatRow):
                outline._add_seat(row)
        for move in rows.moves:
            if move.move == "declare":
                outline.winners.append((move.deal, move.player))
            elif move.move in ("drop", "leave"):
                outline.losers.append((move.deal, move.player))
        return outline

    def merge(self, other: "MoneyOutline") -> None:
        self.payments += other.payments
        self.point_values |= other.point_values
        self.winners += other.winners
        self.losers += other.losers
        self.void_deals |= other.void_deals

    def scales(self) -> Counter[float]:
        """The payments, by what they are over their due. It must have every row of its deals."""
        scales: Counter[float] = Counter()
        results = _Results(self.winners, self.losers)
        for (deal, player), payment in self.by_deal_and_player().items():
            point_value = self.point_values.get(deal)
            if payment.points is None:
                scale = _scale_without_points(payment, point_value, results.has_lost(deal, player))
            else:
                scale = _scale_of(payment, point_value)
            if scale is not None and deal not in self.void_deals:
                scales[scale] += 1
        return scales

    def _add_deal(self, row: DealRow) -> None:
        if row.point_value:
            self.point_values[_deal_of(row)] = float(row.point_value)
        if row.status == "void":
            self.void_deals.add(_deal_of(row))
        if row.winner:
            self.winners.append((_deal_of(row), row.winner))

    def _add_seat(self, row: SeatRow) -> None:
        deal, player = _deal_of(row), row.player or str(row.origin.position)
        if row.points is not None or row.amount is not None:
            amount = None if row.amount is None else float(row.amount)
            self.payments.append((deal, player, row.points, amount))
        if row.outcome in WINS or row.valid or (row.outcome == "declared" and row.valid is None):
            self.winners.append((deal, player))
        elif row.outcome or row.valid is False:
            self.losers.append((deal, player))

    def by_deal_and_player(self) -> dict[tuple[str, str], Payment]:
        """A player's points and amount may stand in different rows."""
        payments: dict[tuple[str, str], Payment] = {}
        for deal, player, points, amount in self.payments:
            if known := payments.get((deal, player)):
                points = known.points if points is None else points
                amount = known.amount if amount is None else amount
            payments[deal, player] = Payment(points, amount)
        return payments


class _Results:
    """Who lost, as far as an outline shows."""

    def __init__(self, winners: list[tuple[str, str]], losers: list[tuple[str, str]]) -> None:
        self._winners, self._losers = set(winners), set(losers)
        self._with_a_winner = {deal for deal, _ in winners}
        self._with_a_loser = {deal for deal, _ in losers}

    def has_lost(self, deal: str, player: str) -> bool | None:
        """False for one who may be the winner, and None if nothing is known of the deal."""
        if (deal, player) in self._losers:
            return True
        if deal in self._with_a_winner:
            return (deal, player) not in self._winners
        return False if deal in self._with_a_loser else None


def _deal_of(row: DealRow | SeatRow) -> str:
    return row.origin.deal or str(row.origin.position)


def _scale_of(payment: Payment, point_value: float | None) -> float | None:
    """What the player paid, over what their points come to. None where that says nothing."""
    if not payment.amount or not payment.points or payment.points < 0:
        return None
    if not point_value:  # Then only the sign can show.
        return _sign_of(payment.amount)
    return _nearest_scale(-payment.amount / point_value / payment.points)


def scale_of_a_loss(paid_over_due: float) -> float:
    """A wallet with no signs adds a hold to its release, so any gain is of the other sign."""
    return _nearest_scale(paid_over_due) or (-1.0 if paid_over_due < 0 else _AS_DUE)


def _nearest_scale(paid_over_due: float) -> float:
    for scale in (_AS_DUE, *_CAUSES):
        if isclose(paid_over_due, scale, rel_tol=_ROUNDING):
            return scale
    return _ANY_OTHER


def _scale_without_points(
    payment: Payment, point_value: float | None, has_lost: bool | None
) -> float | None:
    """Where no result is known, a loss is taken for a loser's, and a gain for a winner's."""
    if not payment.amount or has_lost is False or (has_lost is None and payment.amount > 0):
        return None
    sign = _sign_of(payment.amount)
    if not point_value:
        return sign
    points_paid = round(abs(payment.amount) / point_value)
    return 100 * sign if points_paid >= 100 and points_paid % 100 == 0 else sign


def _sign_of(amount_of_a_loser: float) -> float:
    return -1.0 if amount_of_a_loser > 0 else _AS_DUE


def why_out_of_scale(scales: Counter[float], what: str = "amount") -> str:
    """It is blank unless nearly every payment is out by one and the same scale."""
    # Some logs give each winner the points that they won, which fit no scale.
    winners = min(scales[_ANY_OTHER], scales.total() // 2)
    for scale, cause in _CAUSES.items():
        if scales[scale] and scales[scale] >= _NEARLY_ALL * (scales.total() - winners):
            return f"nearly every {what} is {cause}"
    return ""
