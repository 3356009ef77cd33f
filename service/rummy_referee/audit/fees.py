"""The house's cut: the rate that it is held to, and the prize that this leaves."""

from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from marshmallow import ValidationError

from rummy_referee.audit import gaps
from rummy_referee.contract.requests.fields import Amount
from rummy_referee.games.money import Stakes, round_half_up, share_out
from rummy_referee.logs.coverage import Gap
from rummy_referee.refusals import InvalidRequest

_USUAL_PLACES = 2


class PrizeDue(NamedTuple):
    amount: Decimal
    less: str
    """How it follows from what was paid, in words."""
    gap: Gap | None = None
    """What is left unchecked, even if the prize is just that."""

    @property
    def is_worked_out(self) -> bool:
        """False where the prize that was given had to be taken as it is."""
        return bool(self.less)


class Cut(NamedTuple):
    """What is known of the house's cut of one deal or game."""

    promised: Decimal | None
    """That is `--fee-percent`."""
    stated: Decimal | None
    """That is the log's own `fee_percent`."""
    fee: Decimal | None

    @property
    def percent(self) -> Decimal | None:
        """A platform may charge less than it promised, but not more than it states."""
        if self.stated is None or self._is_a_fraction:
            return self.promised
        return self.stated if self.promised is None else min(self.promised, self.stated)

    def prize_of(self, paid: Decimal, places: int) -> PrizeDue | None:
        """None if nothing says how much the house may keep."""
        if (percent := self.percent) is not None:
            return PrizeDue(less_the_fee(paid, percent, places), f"less the fee of {percent:f}%")
        if self.fee is None:
            return None
        gap = gaps.FEE_AS_A_FRACTION if self._is_a_fraction else gaps.NO_FEE_RATE
        return PrizeDue(paid - self.fee, f"less the fee of {self.fee:,f}", gap)

    @property
    def _is_a_fraction(self) -> bool:
        """A spreadsheet stores 15% as 0.15, and no house takes so little."""
        return self.stated is not None and 0 < self.stated < 1


@lru_cache(maxsize=4096)  # Tables have few stakes, so the same sums come again and again.
def less_the_fee(paid: Decimal, fee_percent: Decimal, places: int) -> Decimal:
    stakes = Stakes(fee_percent=fee_percent, decimals=places)
    return stakes.amount(stakes.prize_of_payments(round_half_up(stakes.in_units(paid))))


def shared_like(shares: Mapping[str, Decimal], prize: Decimal) -> dict[str, Decimal]:
    """The prize in proportion to those shares, or equally if they are all nothing."""
    if len(shares) == 1:
        return dict.fromkeys(shares, prize)
    stakes = Stakes(decimals=places_for(prize, *shares.values()))
    weights = {player: stakes.whole_units(share) for player, share in shares.items()}
    if not any(weights.values()):
        weights = dict.fromkeys(weights, 1)
    units = share_out(stakes.whole_units(prize), weights)
    return {player: stakes.amount(share) for player, share in units.items()}


def places_for(*amounts: Decimal) -> int:
    """Money is counted in hundredths, unless the platform keeps finer amounts."""
    return max([_USUAL_PLACES, *[-int(each.normalize().as_tuple().exponent) for each in amounts]])


def as_money(amount: Decimal) -> Decimal:
    """The same amount, with at least the usual places."""
    return Stakes(decimals=places_for(amount)).amount(0) + amount


def read_percent(value: object) -> Decimal | None:
    if value is None:
        return None
    with suppress(ValidationError):
        percent: Decimal = Amount().read(value)
        if percent <= 100:
            return percent
    raise InvalidRequest("The fee is a percentage from 0 to 100, such as 10.", ("fee_percent",))


def in_money(amount: Decimal) -> str:
    return f"{amount:z,.{places_for(amount)}f}"


def wrong_fee(logged: Decimal, kept: Decimal) -> str:
    return f"The fee is logged as {logged:,f}, and the house kept {kept:,f}."
