"""The money of a points game: what each loser paid, the prize and the fee."""

from decimal import Decimal
from functools import lru_cache

from rummy_referee.audit import gaps
from rummy_referee.audit.findings import Charge, Result, who
from rummy_referee.audit.seats import Ruling
from rummy_referee.games.money import Stakes, round_half_up
from rummy_referee.logs.deal import LoggedDeal
from rummy_referee.logs.rows import origin_of
from rummy_referee.printing import counted

_USUAL_PLACES = 2


def check_money(
    deal: LoggedDeal, rulings: list[Ruling], fee_percent: Decimal | None, result: Result
) -> None:
    """Gives each wrong charge its amount, and each wrong amount a finding."""
    winners = []
    no_amount, no_prize = gaps.NO_AMOUNT, gaps.NO_PRIZE
    if deal.why_no_money:
        why = f"in a log where {deal.why_no_money}"
        no_amount, no_prize = no_amount._replace(why=why), no_prize._replace(why=why)
    for ruling in rulings:
        value, finding = deal.point_value_for(ruling.seat.row), ruling.finding
        if finding and finding.charges and value is not None:
            finding.price(finding.charges[0].points * value)
        if ruling.seat.takes_the_prize:
            winners.append(ruling)
            continue
        _check_payment(ruling, value, result)
        if not ruling.is_money_checked:
            result.gaps.append(no_amount)
    if not winners:
        return
    prize, paid = winners[0].seat.row.amount, _paid_to(winners[0], rulings)
    if prize is None or paid is None or len(winners) > 1 or not deal.is_sound:
        result.gaps.append(no_prize)
    else:
        _check_prize(winners[0], prize, paid, deal, fee_percent, result)


def _check_payment(ruling: Ruling, value: Decimal | None, result: Result) -> None:
    """Where the points due are unknown, the money must at least fit the points charged."""
    gain = ruling.seat.row.amount
    points = ruling.seat.charged if ruling.due is None else ruling.due
    if gain is None or value is None or points is None or ruling.is_unreadable:
        return
    result.count_amount(gain)
    ruling.is_money_checked = True
    if -gain == points * value and not ruling.finding:
        return
    paid, stakes = -gain, Stakes(decimals=_places_for(gain))
    owed = stakes.amount(round_half_up(stakes.in_units(points * value)))
    if ruling.finding and ruling.finding.charges:
        ruling.finding.price(paid - owed)
        ruling.finding.detail += f" They paid {paid:,f}, and owed {owed:,f}."
    elif paid != owed:
        lost = f"{counted(points, 'point')} at {value:,f}"
        _wrong_amount(ruling, f"paid {paid:,f} for {lost}, which come to {owed:,f}.", paid - owed)


def _paid_to(winner: Ruling, rulings: list[Ruling]) -> Decimal | None:
    """What all the others paid. None unless the log gives every one of their amounts."""
    gains = [ruling.seat.row.amount for ruling in rulings if ruling is not winner]
    if not gains or None in gains:
        return None
    return -sum((gain for gain in gains if gain), Decimal(0))


def _check_prize(
    winner: Ruling,
    prize: Decimal,
    paid: Decimal,
    deal: LoggedDeal,
    fee_percent: Decimal | None,
    result: Result,
) -> None:
    fee, places = deal.facts.fee, _places_for(paid, prize)
    if fee_percent is not None:
        due = _less_the_fee(paid, fee_percent, places)
        less = f"less the fee of {fee_percent:f}%"
    elif fee is not None:
        due, less = paid - fee, f"less the fee of {fee:,f}"
        if prize == due:
            result.gaps.append(gaps.NO_FEE_RATE)
    elif prize > paid:
        due, less = paid, "with no fee at all"
    else:
        result.gaps.append(gaps.NO_FEE)
        return
    result.count_amount(prize)
    winner.is_money_checked = True
    if winner.finding and winner.finding.kind == "overcharged":
        winner.finding.price(Decimal(0))  # The prize shows what it cost, so it counts only there.
    if prize != due:
        why = f"got a prize of {prize:,f}. The losers paid {paid:,f}, which {less} is {due:,f}."
        _wrong_amount(winner, why, Stakes(decimals=places).amount(0) + due - prize)
    elif fee is not None and fee != paid - prize:
        why = f"The fee is logged as {fee:,f}, and the house kept {paid - prize:,f}."
        winner.money_finding = winner.new_finding("wrong_amount", why, "amount")
        winner.money_finding.place = origin_of(deal.facts, "fee").place


def _wrong_amount(ruling: Ruling, what: str, lost: Decimal) -> None:
    player = ruling.seat.player
    detail, charge = f"{who(player)} {what}", Charge(player, 0, lost)
    ruling.money_finding = ruling.new_finding("wrong_amount", detail, "amount", charge)


@lru_cache(maxsize=4096)  # Tables have few stakes, so the same sums come again and again.
def _less_the_fee(paid: Decimal, fee_percent: Decimal, places: int) -> Decimal:
    stakes = Stakes(fee_percent=fee_percent, decimals=places)
    return stakes.amount(stakes.prize_of_payments(round_half_up(stakes.in_units(paid))))


def _places_for(*amounts: Decimal) -> int:
    """Money is counted in hundredths, unless the platform keeps finer amounts."""
    return max(_USUAL_PLACES, *[-int(each.normalize().as_tuple().exponent) for each in amounts])
