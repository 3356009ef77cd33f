"""Exact money. Sums are whole numbers of the smallest unit, and ratios are fractions."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from rummy_referee.refusals import InvalidRequest, NotAllowed


@dataclass(frozen=True)
class Stakes:
    """The house's cut, as one of `multiplier` and `fee_percent`, and the smallest unit."""

    multiplier: Decimal | None = None
    fee_percent: Decimal | None = None
    decimals: int = 2

    def in_units(self, amount: Decimal) -> Fraction:
        return Fraction(amount) * int(10**self.decimals)

    def whole_units(self, amount: Decimal, *path: str | int) -> int:
        units = self.in_units(amount)
        if units.denominator != 1:
            raise InvalidRequest(
                f"{amount:f} has more than {self.decimals} decimal places. "
                "Round it, or raise decimals.",
                path,
            )
        return units.numerator

    def amount(self, units: int) -> Decimal:
        # Built from text, as arithmetic would be subject to the caller's decimal context.
        return Decimal(f"{units}E-{self.decimals}")

    def prize_of_payments(self, paid: int) -> int:
        if self.multiplier is None:
            return self._less_fee(paid)
        if not 0 < self.multiplier <= 1:
            raise NotAllowed("The multiplier must be above 0 and at most 1.", ("multiplier",))
        return round_half_up(paid * Fraction(self.multiplier))

    def prize_of_buy_ins(self, paid: int, players: int) -> int:
        if self.multiplier is None:
            return self._less_fee(paid)
        if not 1 <= self.multiplier <= players:
            raise NotAllowed(
                f"The multiplier must be from 1 to {players}, the number of players.",
                ("multiplier",),
            )
        return round_half_up(paid * Fraction(self.multiplier) / players)

    def _less_fee(self, paid: int) -> int:
        fee = Fraction(self.fee_percent or 0) / 100
        if fee > 1:
            raise NotAllowed("The fee cannot be over 100 percent.", ("fee_percent",))
        return round_half_up(paid * (1 - fee))


def round_half_up(units: Fraction) -> int:
    return (2 * units.numerator + units.denominator) // (2 * units.denominator)


def share_out(prize: int, weights: Mapping[str, int]) -> dict[str, int]:
    """Shares in proportion that add up: spare units go to the largest remainders, then in order."""
    total = sum(weights.values())
    shares = {player: prize * weight // total for player, weight in weights.items()}
    by_remainder = sorted(weights, key=lambda player: -(prize * weights[player] % total))
    for player in by_remainder[: prize - sum(shares.values())]:
        shares[player] += 1
    return shares
