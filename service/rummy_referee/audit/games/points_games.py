"""What each player of a points game should gain, and the fee of the whole game."""

from decimal import Decimal

from rummy_referee.audit import gaps
from rummy_referee.audit.fees import Cut, places_for, wrong_fee
from rummy_referee.audit.games.scores import ScoredDeal, cut_off, with_room_for
from rummy_referee.audit.games.verdicts import GameVerdict
from rummy_referee.audit.games.wallets import Results
from rummy_referee.games.money import Stakes
from rummy_referee.games.points import settle_points
from rummy_referee.logs.settings import LogSettings


def results_of_points_game(
    verdict: GameVerdict, deals: list[ScoredDeal], settings: LogSettings
) -> Results:
    """Each player's amounts, added up. A wrong one is already its own deal's finding."""
    results: Results = dict.fromkeys(verdict.game.players, Decimal(0))
    for deal in deals:
        for player, gain in _gains_in(deal, verdict, settings).items():
            so_far = results[player]
            results[player] = None if gain is None or so_far is None else so_far + gain
    _check_stated_prizes(verdict, results)
    return results


def _gains_in(deal: ScoredDeal, verdict: GameVerdict, settings: LogSettings) -> Results:
    """Where the log gives no amounts, they are those that the points as charged come to."""
    gains, facts = deal.amounts, deal.logged.facts
    if None not in gains.values() or facts.point_value is None or deal.logged.why_no_money:
        return gains
    places = places_for(*[row.amount for row in verdict.game.wallet.rows])
    rules = with_room_for([deal], settings.rules_for(facts.rules))
    players, stakes = list(deal.points), Stakes(decimals=places)
    with_no_fee = settle_points(players, deal.as_a_result(), facts.point_value, stakes, rules)
    cut = Cut(settings.fee_percent, facts.fee_percent, facts.fee)
    due = cut.prize_of(with_no_fee.prize, places)
    if due and due.gap and verdict.game.wallet.rows:
        verdict.own.gaps.append(due.gap)
    settled: Results = {player.id: -player.pays for player in with_no_fee.players}
    settled[deal.winner] = due.amount if due else None
    return {player: settled[player] if gain is None else gain for player, gain in gains.items()}


def _check_stated_prizes(verdict: GameVerdict, results: Results) -> None:
    """In such a game a `prize` may be net or gross, so one that differs is no finding."""
    for player, row in verdict.game.entrants.items():
        if row.prize and row.prize != results.get(player):
            verdict.own.gaps.append(gaps.PRIZE_BY_THE_POINT)


def check_fee(verdict: GameVerdict, results: Results) -> None:
    """It comes last, since any other wrong amount changes what the house kept."""
    game, fee = verdict.game, verdict.game.facts.fee
    if fee is None or None in results.values() or any(r.findings for r in verdict.of_deals):
        return
    kept = -sum((gain for gain in results.values() if gain), Decimal(0))
    if fee == kept:
        return
    sums = game.wallet.sums()
    may_have_more_deals = len(game.played_deals) > 1 or game.usual_deals > 1
    wallet_agrees = all(sums.get(player, 0) == gain for player, gain in results.items())
    if fee > kept and may_have_more_deals and not wallet_agrees:
        raise cut_off("its fee is more than that of the deals in the log")
    if not verdict.own.of_the_whole:
        verdict.find("wrong_amount", game.facts.origin, wrong_fee(fee, kept))
