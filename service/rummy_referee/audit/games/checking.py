"""Checking a logged game: each of its deals, how it ended, and its money."""

from decimal import Decimal

from rummy_referee.audit import gaps
from rummy_referee.audit.findings import LONGEST_LABEL, CheckedRecord, Finding, Result
from rummy_referee.audit.games.deals_games import ending_of_deals_game
from rummy_referee.audit.games.points_games import check_fee, results_of_points_game
from rummy_referee.audit.games.pool_endings import ending_of_pool
from rummy_referee.audit.games.prizes import check_prize, check_winner
from rummy_referee.audit.games.scores import CannotTell, ScoredDeal, cut_off, scores_of
from rummy_referee.audit.games.verdicts import GameVerdict
from rummy_referee.audit.games.wallets import Results, check_wallet
from rummy_referee.audit.whole_deals import check_deal, unreadable_row
from rummy_referee.hands.rules import GameKind
from rummy_referee.logs.games.game import LoggedGame
from rummy_referee.logs.rows import BadRow
from rummy_referee.logs.settings import LogSettings

_NOTHING = Decimal(0)


def check_game(game: LoggedGame, settings: LogSettings) -> GameVerdict:
    kind = game.kind_under(settings.rules_for(game.stated_rules))
    of_deals = [check_deal(deal, settings) for deal in game.deals]
    verdict = GameVerdict(game, kind, of_deals, money=_money_in(game, kind))
    try:
        if game.id or settings.map.has_wallet:
            _check_whole(verdict, settings)
    except CannotTell as doubt:
        verdict.own, verdict.standings = Result(why_unchecked=doubt.flaw), []
    if not any(result.records for result in of_deals):  # No other record stands for it.
        is_checked = verdict.own.why_unchecked is None
        rules = settings.rules_for(game.stated_rules) if is_checked else None
        verdict.own.records.append(CheckedRecord([], rules, is_checked, rows=0))
    for bad in game.unreadable:
        finding = unreadable_row(BadRow(bad.origin, bad.why, bad.player))
        verdict.own.records.append(CheckedRecord([finding], rows=0))
    _name_the_game(verdict)
    for finding in verdict.own.of_the_whole:
        _record_of(finding, verdict).has_a_fault_in_its_game = True
    return verdict


def _check_whole(verdict: GameVerdict, settings: LogSettings) -> None:
    game = verdict.game
    if game.flaw:
        raise CannotTell(game.flaw)
    if game.is_void or not game.played_deals:
        results = _results_if_void(verdict)
    else:
        results = _results_of(verdict, scores_of(game, verdict.of_deals), settings)
    check_wallet(verdict, results, settings.map.has_wallet)
    if verdict.kind == "points" and not (game.is_void or game.why_no_money):
        check_fee(verdict, results)
    if verdict.own.amounts_checked and not verdict.why_no_wallet:
        _leave_out_gaps_that_the_wallet_fills(verdict, results)
    if game.wallet.row_count and any(row.amount is not None for row in game.entrants.values()):
        verdict.own.gaps.append(gaps.AMOUNT_BESIDE_A_WALLET)


def _results_if_void(verdict: GameVerdict) -> Results:
    game = verdict.game
    if game.id and not game.is_void and _seems_played(verdict):
        raise cut_off("every deal is void, and the game is not")
    if game.facts.buy_in and not game.wallet.rows:
        verdict.own.gaps.append(gaps.NO_REFUND)
    return dict.fromkeys([*game.players, *game.entrants], _NOTHING)


def _seems_played(verdict: GameVerdict) -> bool:
    """Whether a game that has only void deals may have had another, which the log lacks."""
    game = verdict.game
    if verdict.kind != "points":
        return True
    has_a_winner = any(gain > 0 for gain in game.wallet.sums().values()) or bool(game.facts.fee)
    has_amounts = any(deal.money for deal in game.deals)
    return game.facts.status == "played" and has_a_winner and not has_amounts


def _results_of(verdict: GameVerdict, deals: list[ScoredDeal], settings: LogSettings) -> Results:
    game = verdict.game
    if verdict.kind == "points":
        results = results_of_points_game(verdict, deals, settings)
        if len(deals) == 1 and game.usual_deals == 1:
            check_winner(verdict, [deals[0].winner])
        return results
    if not game.id:
        return dict.fromkeys(game.players)
    rules = settings.rules_for(game.stated_rules)
    if verdict.kind == "pool":
        ending = ending_of_pool(verdict, deals, rules, "out_after" in settings.map.mapped)
    else:
        ending = ending_of_deals_game(verdict, deals, rules)
    results = check_prize(verdict, ending, settings.fee_percent)
    check_winner(verdict, list(ending.shares))
    return results


def _leave_out_gaps_that_the_wallet_fills(verdict: GameVerdict, results: Results) -> None:
    """A deal with no amounts cannot check its own money, but the wallet has now been held to it."""
    if None in results.values():
        return
    for result in verdict.of_deals:
        result.gaps = [gap for gap in result.gaps if gap not in (gaps.NO_AMOUNT, gaps.NO_PRIZE)]


def _money_in(game: LoggedGame, kind: GameKind) -> Decimal:
    """The wallet shows all the money that moved. With none, entries and prizes stand in for it."""
    if game.wallet.rows or kind == "points":
        return sum((abs(row.amount) for row in game.wallet.rows), _NOTHING)
    return sum(game.entries_and_prizes(), _NOTHING)


def _record_of(finding: Finding, verdict: GameVerdict) -> CheckedRecord:
    """It is the finding's deal or, with no moves, its player's row there."""
    for deal, result in zip(verdict.game.deals, verdict.of_deals, strict=True):
        if deal.id[:LONGEST_LABEL] == finding.id and result.records:
            players = [seat.player for seat in deal.seats]
            is_their_row = not deal.has_moves and finding.player in players
            return result.records[players.index(finding.player) if is_their_row else 0]
    return next(record for result in (*verdict.of_deals, verdict.own) for record in result.records)


def _name_the_game(verdict: GameVerdict) -> None:
    game = verdict.game
    for result in (*verdict.of_deals, verdict.own):
        for finding in result.findings:
            finding.game = game.id[:LONGEST_LABEL]
