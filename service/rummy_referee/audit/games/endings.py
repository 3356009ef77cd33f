"""What pools and deals games share: who played, what they paid for, and who got a prize."""

from decimal import Decimal
from itertools import pairwise

from rummy_referee.audit.games.scores import ScoredDeal, missing
from rummy_referee.audit.games.verdicts import GameVerdict
from rummy_referee.logs.games.game import LoggedGame
from rummy_referee.refusals import quote


def require_no_return(deals: list[ScoredDeal]) -> None:
    """One who is absent from a deal has left, so to see them again shows that a row is lost."""
    for deal, following in pairwise(deals):
        if absent := [player for player in following.points if player not in deal.points]:
            raise missing(absent[0], deal)


def awarded(game: LoggedGame, entries: dict[str, int]) -> dict[str, Decimal]:
    """Those who were given a prize. Where the log states none, a whole wallet shows them."""
    stated = {player: row.prize for player, row in game.entrants.items() if row.prize}
    buy_in = game.facts.buy_in
    if stated or buy_in is None or not game.wallet.is_surely_whole:
        return stated
    sums = game.wallet.sums()
    prizes = {player: sums[player] + n * buy_in for player, n in entries.items() if player in sums}
    return {player: prize for player, prize in prizes.items() if prize > 0}


def find_spare_entries(verdict: GameVerdict, used: dict[str, int]) -> None:
    for player, entrant in verdict.game.entrants.items():
        if player in used and (entrant.entries or 0) > used[player]:
            detail = (
                f"{quote(player)} paid for {entrant.entries} entries, "
                f"and the deals allow for only {used[player]}."
            )
            verdict.find("not_allowed", entrant.origin, detail, player)
