"""Whether each player's wallet rows add up to their result in a game."""

from decimal import Decimal

from rummy_referee.audit import gaps
from rummy_referee.audit.fees import as_money, in_money
from rummy_referee.audit.findings import Charge
from rummy_referee.audit.games.verdicts import GameVerdict
from rummy_referee.logs.flaws import Flaw
from rummy_referee.logs.games import flaws
from rummy_referee.logs.games.rows import WalletRow
from rummy_referee.refusals import quote

Results = dict[str, Decimal | None]
"""What each player of a game should gain in all, below zero for a loss. None if it is not known."""

_NOTHING = Decimal(0)
_ROWS_TOLD = 6


def check_wallet(verdict: GameVerdict, results: Results, is_expected: bool) -> None:
    """`is_expected` says whether the log has a wallet, and so should have rows for this game."""
    wallet = verdict.game.wallet
    if not (wallet.rows or wallet.flaw):
        if is_expected and any(results.values()):
            verdict.why_no_wallet = Flaw(flaws.NO_WALLET)
        return
    rows: dict[str, list[WalletRow]] = {player: [] for player in results}
    for row in wallet.rows:
        rows.setdefault(row.player, []).append(row)
    sums = wallet.sums()
    due = results | _of_strangers(sums, results)
    wrong = {p: gain for p, gain in due.items() if gain is not None and gain != sums.get(p, 0)}
    verdict.why_no_wallet = wallet.flaw or _why_in_doubt(verdict, rows, wrong, results)
    if verdict.why_no_wallet:
        return
    verdict.wallet_rows_checked = wallet.row_count
    for row in wallet.rows:
        if due[row.player] is None:
            verdict.own.gaps.append(gaps.NO_RESULT)
            verdict.wallet_rows_checked = max(verdict.wallet_rows_checked - 1, 0)
        else:
            verdict.own.count_amount(row.amount)
    for player, gain in wrong.items():
        _find_difference(verdict, player, rows[player], gain)


def _of_strangers(sums: dict[str, Decimal], results: Results) -> Results:
    """One who did not play should pay nothing. One who gains may be the house, or anything."""
    kept = -sum(gain for player, gain in sums.items() if player in results)
    due: Results = {}
    for player, gain in sums.items():
        if player in results:
            continue
        if gain <= 0:
            due[player] = _NOTHING
        elif gain == kept:
            due[player] = gain
        else:
            due[player] = None
    return due


def _why_in_doubt(
    verdict: GameVerdict,
    rows: dict[str, list[WalletRow]],
    wrong: dict[str, Decimal],
    results: Results,
) -> Flaw | None:
    if wrong and "" in rows and sum(row.amount for row in rows[""]) != verdict.game.facts.fee:
        return Flaw(flaws.WALLET_UNREADABLE, detail="a row names no player")
    payers = [row.player for row in verdict.game.wallet.rows if row.amount < 0]
    strangers = [player for player in payers if player not in results]
    if strangers and any(not rows[player] for player in wrong):
        return Flaw(flaws.WALLET_OF_OTHERS, detail=f"{quote(strangers[0])} pays, and did not play")
    if any(_lost_rows_explain(verdict, rows[p], gain) for p, gain in wrong.items()):
        return Flaw(flaws.WALLET_CUT_OFF)
    return None


def _lost_rows_explain(verdict: GameVerdict, rows: list[WalletRow], due: Decimal) -> bool:
    """A player's rows open with debits and close with a credit, unless each deal is paid apart."""
    game, wallet = verdict.game, verdict.game.wallet
    if not rows or (verdict.kind == "points" and len(game.played_deals) > 1):
        return wallet.may_lack_its_start or wallet.may_lack_its_end
    if sum(row.amount for row in rows) < due:
        return wallet.may_lack_its_end and all(row.amount < 0 for row in rows)
    return wallet.may_lack_its_start


def _find_difference(
    verdict: GameVerdict, player: str, rows: list[WalletRow], due: Decimal
) -> None:
    got = sum((row.amount for row in rows), _NOTHING)
    amounts = [in_money(row.amount) for row in rows[:_ROWS_TOLD]]
    if len(rows) > _ROWS_TOLD:
        amounts.append(f"{len(rows) - _ROWS_TOLD:,} more")
    what = f"has wallet rows that come to {in_money(got)} ({'; '.join(amounts)})"
    if not rows:
        what = "has no wallet row"
    why = "The game is void" if verdict.game.is_void else f"Their result is {in_money(due)}"
    way = "short" if due > got else "over"
    detail = f"{quote(player)} {what}. {why}, so they are {in_money(abs(due - got))} {way}."
    origin = rows[-1].origin if rows else verdict.row_of(player)
    charges = (Charge(player, 0, as_money(due - got), got=got),)
    verdict.find("wrong_amount", origin, detail, player, charges=charges)
