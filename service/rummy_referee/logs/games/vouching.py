"""Vouching for a game's rows: what its deals take from it, their order, and any flaw."""

from datetime import datetime
from itertools import pairwise

from rummy_referee.logs.deal import Form, GameTerms, LoggedDeal
from rummy_referee.logs.flaws import Flaw
from rummy_referee.logs.games import flaws
from rummy_referee.logs.games.game import LoggedGame
from rummy_referee.logs.games.overview import GamesShape
from rummy_referee.logs.games.rows import Ties
from rummy_referee.logs.settings import LogSettings
from rummy_referee.refusals import quote

_PASSED_DOWN = ("rules", "point_value", "fee_percent")


def pass_down(game: LoggedGame, deal: LoggedDeal, settings: LogSettings) -> None:
    """The deal takes each fact that it does not state itself."""
    facts, own = game.facts, deal.facts
    passed = {name: getattr(facts, name) for name in _PASSED_DOWN if getattr(own, name) is None}
    if game.is_void and own.status is None:
        passed["status"] = "void"
    deal.facts = own._replace(**passed, labels={**facts.labels, **own.labels})
    kind = game.kind_under(settings.rules_for(facts.rules or own.rules))
    deal.game = GameTerms(game.id, kind, game.is_void, has_wallet=bool(game.wallet.rows))


def lacks_its_terms(game: LoggedGame, deal: LoggedDeal, ties: Ties, shape: GamesShape) -> bool:
    """Under other rules than its own, an honest deal would look wrong."""
    if not game.has_sure_terms:
        return True
    if game.has_a_row or deal.facts.rules or not shape.state_rules:
        return False
    is_of_no_game = not game.id and deal.id in ties.games
    return not is_of_no_game


def vouch_for_game(game: LoggedGame, times: dict[str, datetime], shape: GamesShape) -> None:
    """Its deals have been added."""
    _put_in_order(game.deals, times)
    rules = game.stated_rules
    game.usual_deals = shape.usual_deals.get(rules.preset if rules else "", 1)
    game.why_no_money = game.why_no_money or shape.why_no_prizes
    _vouch_for_wallet(game, shape)
    if game.id:
        absent = None if game.is_void else _absent_payer(game)
        if absent:  # What the others paid would not add up to the prize.
            for deal in game.deals:
                deal.take_out_money("a game with a player who is in none of its deals")
        game.flaw = game.flaw or _flaw_in(game, absent, shape)
        _pass_down_the_fee(game)
    elif not game.deals:
        game.flaw = Flaw(flaws.CUT_OFF)


def _put_in_order(deals: list[LoggedDeal], times: dict[str, datetime]) -> None:
    """A deal that is dealt again may keep the number of the void one."""
    deals.sort(key=lambda deal: deal.origin.position)
    if all(deal.facts.number is not None for deal in deals):
        deals.sort(key=lambda deal: (deal.facts.number, not deal.is_void))
    elif all(deal.id in times for deal in deals):
        deals.sort(key=lambda deal: times[deal.id])


def _flaw_in(game: LoggedGame, absent: str | None, shape: GamesShape) -> Flaw | None:
    if shape.have_rows and not game.has_a_row:
        return Flaw(flaws.NO_ROW)
    if game.is_void:  # Its money must come to nothing, whatever was played.
        return None
    if not game.deals:
        return Flaw(flaws.CUT_OFF, detail="there is no deal")
    if absent:
        return Flaw(flaws.PLAYER_MISSING, detail=f"{quote(absent)} is in no deal")
    return _flaw_in_the_numbers(game.deals, shape.first_number)


def _absent_payer(game: LoggedGame) -> str | None:
    """One who left before the first deal, and got their money back, is no sign of a lost row."""
    players = {seat.player for deal in game.played_deals for seat in deal.seats}
    if not players:
        return None
    sums = game.wallet.sums()
    absent = [player for player in game.entrants if sums.get(player) != 0]
    if game.deals[0].form is Form.HANDS:
        absent += [player for player, amount in sums.items() if player and amount < 0]
    return next((player for player in absent if player not in players), None)


def _flaw_in_the_numbers(deals: list[LoggedDeal], first_number: int) -> Flaw | None:
    numbered = [(deal.facts.number, deal) for deal in deals if deal.facts.number is not None]
    if not numbered:
        return None
    if len(numbered) < len(deals):
        return Flaw(flaws.CUT_OFF, detail="a deal has no number")
    if (first := numbered[0][0]) > first_number:
        return Flaw(flaws.CUT_OFF, detail=f"the first deal is number {first}")
    for (earlier, deal), (later, _) in pairwise(numbered):
        if later > earlier + 1:
            return Flaw(flaws.CUT_OFF, detail=f"number goes from {earlier} to {later}")
        if later == earlier and not deal.is_void:
            return Flaw(flaws.CONFLICT, detail=f"two deals are number {later}")
    return None


def _pass_down_the_fee(game: LoggedGame) -> None:
    """Where a game is just one deal, the fee of the one is that of the other."""
    played = game.played_deals
    if game.flaw or game.facts.fee is None or len(played) != 1 or game.usual_deals > 1:
        return
    if (facts := played[0].facts).fee is None:
        stated_in = {**facts.stated_in, "fee": game.facts.origin}
        played[0].facts = facts._replace(fee=game.facts.fee, stated_in=stated_in)


def _vouch_for_wallet(game: LoggedGame, shape: GamesShape) -> None:
    wallet = game.wallet
    if why := game.why_no_money or shape.why_no_wallet:
        wallet.flaw = Flaw(flaws.wallet_out_of_scale(why))
    clocks = [row.clock for row in wallet.rows if row.clock is not None]
    if not clocks:
        return
    is_lost, edges = shape.has_lost_payments, shape.edges
    wallet.may_lack_its_start = is_lost or max(clocks) <= edges.opens_until
    # The players of a deal are paid together, so a cut parts them only at the very end.
    is_unpaid = len(game.played_deals) > 1 or all(row.amount < 0 for row in wallet.rows)
    is_at_the_end = (is_unpaid and min(clocks) >= edges.closes_from) or max(clocks) >= edges.last
    wallet.may_lack_its_end = is_lost or is_at_the_end
