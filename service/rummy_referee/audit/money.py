"""The money of a points game: what each loser paid, the prize and the fee."""

from decimal import Decimal

from rummy_referee.audit.findings import (
    NO_AMOUNT,
    NO_FEE,
    NO_FEE_RATE,
    NO_PRIZE,
    Charge,
    Result,
    who,
)
from rummy_referee.audit.seats import Ruling
from rummy_referee.games.money import Stakes, round_half_up
from rummy_referee.logs.deal import LoggedDeal
from rummy_referee.printing import counted

_USUAL_PLACES = 2


def check_money(
    deal: LoggedDeal, rulings: list[Ruling], fee_percent: Decimal | None, result: Result
) -> None:
    """Gives each wrong charge its amount, and each wrong amount a finding."""
    winners = []
    for ruling in rulings:
        seat, finding = ruling.seat, ruling.finding
        value = deal.facts.point_value if seat.point_value is None else seat.point_value
        if finding and finding.charges and value is not None:
            finding.charges = (
                finding.charges[0]._replace(amount=finding.charges[0].points * value),
            )
        if ruling.has_won or (ruling.outcome is None and (seat.amount or 0) > 0):
            winners.append(ruling)
        elif (
            seat.amount is None or value is None or not _check_payment(ruling, -seat.amount, value)
        ):
            result.gaps.append(NO_AMOUNT)
        else:
            result.amounts_checked += 1
    if not winners:
        return
    amounts = [ruling.seat.amount for ruling in rulings if ruling is not winners[0]]
    prize, is_whole = winners[0].seat.amount, not (deal.unreadable or deal.conflicts or winners[1:])
    if prize is None or not amounts or None in amounts or not is_whole:
        result.gaps.append(NO_PRIZE)
    else:
        paid = -sum(filter(None, amounts), Decimal(0))
        _check_prize(winners[0], prize, paid, deal, fee_percent, result)


def _check_payment(ruling: Ruling, paid: Decimal, value: Decimal) -> bool:
    """Where the points due are unknown, the money must at least fit the points charged."""
    points, finding = ruling.charged if ruling.due is None else ruling.due, ruling.finding
    if points is None or (finding and finding.kind == "unreadable"):
        return False
    stakes = _stakes(paid)
    owed = stakes.amount(round_half_up(stakes.in_units(points * value)))
    if finding and finding.charges:
        finding.charges = (finding.charges[0]._replace(amount=paid - owed),)
        finding.detail += f" They paid {paid:,f}, and owed {owed:,f}."
    elif paid != owed:
        lost = f"{counted(points, 'point')} at {value:,f}"
        _wrong(ruling, f"paid {paid:,f} for {lost}, which come to {owed:,f}.", paid - owed)
    return True


def _check_prize(
    winner: Ruling,
    prize: Decimal,
    paid: Decimal,
    deal: LoggedDeal,
    fee_percent: Decimal | None,
    result: Result,
) -> None:
    fee, stakes = deal.facts.fee, _stakes(paid, prize, fee_percent=fee_percent)
    if fee_percent is not None:
        due = stakes.amount(stakes.prize_of_payments(round_half_up(stakes.in_units(paid))))
        less = f"less the fee of {fee_percent:f}%"
    elif fee is not None:
        due, less = paid - fee, f"less the fee of {fee:,f}"
        result.gaps += [NO_FEE_RATE] * (prize == due)
    elif prize > paid:
        due, less = paid, "with no fee at all"
    else:
        result.gaps.append(NO_FEE)
        return
    result.amounts_checked += 1
    if winner.finding and winner.finding.kind == "overcharged":  # The prize shows what it cost.
        winner.finding.charges = (winner.finding.charges[0]._replace(amount=Decimal(0)),)
    if prize != due:
        why = f"got a prize of {prize:,f}. The losers paid {paid:,f}, which {less} is {due:,f}."
        _wrong(winner, why, stakes.amount(0) + due - prize)
    elif fee is not None and fee != paid - prize:
        why = f"The fee is logged as {fee:,f}, and the house kept {paid - prize:,f}."
        winner.money_finding = winner.found("wrong_amount", why, "amount")
        winner.money_finding.place = deal.facts.place_of("fee")


def _wrong(ruling: Ruling, what: str, amount: Decimal) -> None:
    player = ruling.seat.player
    detail, charge = f"{who(player)} {what}", Charge(player, 0, amount)
    ruling.money_finding = ruling.found("wrong_amount", detail, "amount", charge)


def _stakes(*amounts: Decimal, fee_percent: Decimal | None = None) -> Stakes:
    """In hundredths, unless the platform keeps finer amounts."""
    places = (-int(amount.normalize().as_tuple().exponent) for amount in amounts)
    return Stakes(fee_percent=fee_percent, decimals=max(_USUAL_PLACES, *places))
