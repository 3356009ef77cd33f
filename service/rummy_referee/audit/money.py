"""The money of one deal: what each loser paid, the prize and the fee."""

from decimal import Decimal

from rummy_referee.audit import gaps
from rummy_referee.audit.fees import Cut, PrizeDue, as_money, in_money, places_for, wrong_fee
from rummy_referee.audit.findings import Charge, Result, who
from rummy_referee.audit.lost_prizes import add_lost_prize
from rummy_referee.audit.seats import Ruling
from rummy_referee.games.money import Stakes, round_half_up
from rummy_referee.logs.deal import LoggedDeal
from rummy_referee.logs.played import PlayedDeal
from rummy_referee.logs.rows import origin_of
from rummy_referee.printing import counted


def check_money(
    played: PlayedDeal, rulings: list[Ruling], fee_percent: Decimal | None, result: Result
) -> None:
    """Gives each wrong charge its amount, and each wrong amount a finding."""
    deal = played.logged
    if deal.has_void_money:
        if not (deal.game and deal.game.has_wallet):  # A refund may stand only in the wallet.
            _check_nothing_moved(rulings, result)
    elif deal.kind_under(played.rules) == "points":
        cut = Cut(fee_percent, deal.facts.fee_percent, deal.facts.fee)
        _check_points_game(deal, rulings, cut, result)
        add_lost_prize(played, rulings, cut.percent, result)
    elif deal.game_id:
        result.gaps += [gaps.AMOUNT_IN_A_GAME for seat in deal.seats if seat.amount]
    else:
        _list_what_needs_a_game(deal, rulings, result)


def _check_nothing_moved(rulings: list[Ruling], result: Result) -> None:
    for ruling in rulings:
        if (gain := ruling.seat.row.amount) is None:
            continue
        result.count_amount(gain)
        ruling.is_money_checked = True
        if gain:
            verb = "lost" if gain < 0 else "gained"
            _wrong_amount(
                ruling, f"{verb} {in_money(abs(gain))} in a deal that was called off.", -gain
            )


def _list_what_needs_a_game(deal: LoggedDeal, rulings: list[Ruling], result: Result) -> None:
    for ruling in rulings:
        # Some platforms play by the point under such rules.
        if value := deal.point_value_for(ruling.seat.row):
            _price_wrong_points(ruling, value)
        result.gaps.append(gaps.NO_GAME_FOR_AMOUNT)
        if ruling.rules.game == "pool" and ruling.seat.row.total is not None:
            result.gaps.append(gaps.NO_GAME_FOR_TOTAL)


def _check_points_game(deal: LoggedDeal, rulings: list[Ruling], cut: Cut, result: Result) -> None:
    winners = []
    no_amount, no_prize = gaps.NO_AMOUNT, gaps.NO_PRIZE
    if deal.why_no_money:
        why = f"in {deal.why_no_money}"
        no_amount, no_prize = no_amount._replace(why=why), no_prize._replace(why=why)
    for ruling in rulings:
        value = deal.point_value_for(ruling.seat.row)
        if value is not None:
            _price_wrong_points(ruling, value)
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
        _check_prize(winners[0], prize, paid, deal, cut, result)


def _price_wrong_points(ruling: Ruling, value: Decimal) -> None:
    if (finding := ruling.finding) and finding.charges:
        finding.price(finding.charges[0].points * value)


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
    paid, stakes = -gain, Stakes(decimals=places_for(gain))
    owed = stakes.amount(round_half_up(stakes.in_units(points * value)))
    if ruling.finding and ruling.finding.charges:
        ruling.finding.price(paid - owed, gain)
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
    winner: Ruling, prize: Decimal, paid: Decimal, deal: LoggedDeal, cut: Cut, result: Result
) -> None:
    due = cut.prize_of(paid, places_for(paid, prize))
    if due is None and prize <= paid:
        result.gaps.append(gaps.NO_FEE)
        return
    due = due or PrizeDue(paid, "with no fee at all")
    if due.gap and prize == due.amount:
        result.gaps.append(due.gap)
    result.count_amount(prize)
    winner.is_money_checked = True
    if winner.finding and winner.finding.kind == "overcharged":
        winner.finding.price(Decimal(0))  # The prize shows what it cost, so it counts only there.
    if prize != due.amount:
        why = (
            f"got a prize of {in_money(prize)}. "
            f"The losers paid {in_money(paid)}, which {due.less} is {due.amount:,f}."
        )
        _wrong_amount(winner, why, due.amount - prize)
    elif cut.fee is not None and cut.fee != paid - prize:
        why = wrong_fee(cut.fee, paid - prize)
        winner.money_finding = winner.new_finding("wrong_amount", why, "amount")
        winner.money_finding.place = origin_of(deal.facts, "fee").place


def _wrong_amount(ruling: Ruling, what: str, lost: Decimal) -> None:
    player = ruling.seat.player
    detail, charge = (
        f"{who(player)} {what}",
        Charge(player, 0, as_money(lost), got=ruling.seat.row.amount),
    )
    ruling.money_finding = ruling.new_finding("wrong_amount", detail, "amount", charge)
