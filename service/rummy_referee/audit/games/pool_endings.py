"""Who wins a pool: the last one in, or those who split it."""

from decimal import Decimal

from rummy_referee.audit.games.endings import awarded, find_spare_entries, require_no_return
from rummy_referee.audit.games.pools import follow_pool
from rummy_referee.audit.games.scores import ScoredDeal, cut_off, missing, with_room_for
from rummy_referee.audit.games.verdicts import Ending, GameVerdict
from rummy_referee.games.money import Stakes
from rummy_referee.games.pool import settle_pool
from rummy_referee.games.pool_table import PoolTable, Start
from rummy_referee.hands.rules import Rules
from rummy_referee.logs.games.game import LoggedGame
from rummy_referee.refusals import NotAllowed, quote


def ending_of_pool(
    verdict: GameVerdict, deals: list[ScoredDeal], rules: Rules, has_out_after: bool
) -> Ending:
    game, last = verdict.game, deals[-1]
    require_no_return(deals)
    _require_every_exit_seen(game)
    table = follow_pool(verdict, deals, with_room_for(deals, rules))
    entries = {player: game.entries_of(player) or n for player, n in table.entries.items()}
    prizes = awarded(game, entries)
    for player in prizes:
        if any(player in standing.left for standing in verdict.standings):
            raise missing(player, last)
    for player in table.playing:
        has_left = player in last.leavers or (has_out_after and _has_a_final_row(player, game))
        if has_left and player not in prizes and len(table.playing) > 1:
            table.leave(player)
            verdict.standings[-1].left.append(player)
    if len(table.playing) > 1:
        if not prizes.keys() >= set(table.playing) or entries != table.entries:
            raise cut_off(f"{len(table.playing)} players are still in after {last.name}")
        _check_split(verdict, table, last, rules)
    find_spare_entries(verdict, table.entries)
    shares = {player: prizes.get(player, Decimal(0)) for player in table.playing}
    return Ending(shares, entries, _may_have_rejoined_unseen(verdict))


def _require_every_exit_seen(game: LoggedGame) -> None:
    last_numbers = {seat.player: number for number, deal in game.numbered() for seat in deal.seats}
    for player, entrant in game.entrants.items():
        if player in last_numbers and (entrant.out_after or 0) > last_numbers[player]:
            raise cut_off(f"{quote(player)} went out after number {entrant.out_after}")


def _has_a_final_row(player: str, game: LoggedGame) -> bool:
    """Such a row would say so if later deals, which the log lacks, had put them out."""
    return player in game.entrants and any(entrant.prize for entrant in game.entrants.values())


def _may_have_rejoined_unseen(verdict: GameVerdict) -> bool:
    """With no `entries`, a rejoin shows only if the player is dealt in again."""
    for standing in verdict.standings:
        others_in = len(standing.totals) - len(standing.out)
        gone = [player for player in standing.out if player not in standing.rejoined]
        if others_in > 1 and any(verdict.game.entries_of(player) is None for player in gone):
            return True
    return False


def _check_split(verdict: GameVerdict, table: PoolTable, last: ScoredDeal, rules: Rules) -> None:
    """An agreed split is allowed just where an equal one is, and no total bears on that."""
    start = {player: Start(rules.pool_limit) for player in table.out}
    try:
        settle_pool(list(table.totals), [], Stakes(), rules, split="equal", start=start)
    except NotAllowed as refusal:
        _, _, why = refusal.detail.partition(": ")
        names = ", ".join(map(quote, table.playing))
        detail = f"The prize was split between {names} after {last.name}, and may not be: {why}"
        leader = min(table.playing, key=lambda player: table.totals[player])
        verdict.find("not_allowed", verdict.game.facts.origin, detail, leader)
