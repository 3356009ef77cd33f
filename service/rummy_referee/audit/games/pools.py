"""Following a pool deal by deal, at the table that `settle_pool` uses.

Where the platform departs from the rules, that is a finding, and the table then follows the
platform. So one fault is not found again as somebody else's.
"""

from itertools import zip_longest
from typing import NamedTuple

from rummy_referee.audit.findings import Charge
from rummy_referee.audit.games.scores import ScoredDeal, cut_off
from rummy_referee.audit.games.verdicts import GameVerdict, Standing
from rummy_referee.games.pool_table import PoolTable
from rummy_referee.hands.rules import Rules
from rummy_referee.logs.rows import origin_of
from rummy_referee.refusals import quote


def follow_pool(verdict: GameVerdict, deals: list[ScoredDeal], rules: Rules) -> PoolTable:
    """Adds the standings to the verdict, and gives the table as the last deal leaves it."""
    pool = _Pool(verdict, PoolTable(list(deals[0].points), {}, rules), rules.pool_limit)
    for deal, following in zip_longest(deals, deals[1:]):
        pool.play(_Between(deal, following))
    return pool.table


class _Between(NamedTuple):
    """The moment after a deal. The log shows what happened then only by the deal that follows."""

    deal: ScoredDeal
    following: ScoredDeal | None

    def plays_again(self, player: str) -> bool:
        return self.following is not None and player in self.following.points

    def is_gone(self, player: str) -> bool:
        return self.following is not None and player not in self.following.points

    def next_start(self, player: str) -> int | None:
        """The total that the player began the next deal on, by their total after that deal."""
        if self.following is None or player not in self.following.totals:
            return None
        return self.following.totals[player] - self.following.points[player]


class _Pool:
    def __init__(self, verdict: GameVerdict, table: PoolTable, limit: int) -> None:
        self.table, self._verdict, self._game, self._limit = table, verdict, verdict.game, limit
        self._playing_on: set[str] = set()
        """Those who have been found to stay in at the limit."""

    def play(self, now: _Between) -> None:
        table, deal = self.table, now.deal
        self._follow_totals(now)
        table.totals[deal.winner] += deal.points[deal.winner]
        table.play(deal.as_a_result(), ())
        totals = {player: table.totals[player] for player in deal.points}
        out = self._put_out(now)
        returning = [player for player in out if self._rejoins(player, now)]
        left = [player for player in table.playing + returning if now.is_gone(player)]
        self._let_go_and_come(left, returning, now)
        rejoined = {player: table.totals[player] for player in returning}
        self._verdict.standings.append(
            Standing(deal.logged.id, deal.number, deal.points, totals, out, left, rejoined)
        )
        if now.following:
            table.out = table.totals.keys() - now.following.points.keys()

    def _follow_totals(self, now: _Between) -> None:
        deal, totals = now.deal, self.table.totals
        excess = {p: total - totals[p] - deal.points[p] for p, total in deal.totals.items()}
        higher = [player for player, points in excess.items() if points > 0]
        is_first = not self._verdict.standings
        if deal.logged.facts.number is None and (len(higher) > 1 or (higher and is_first)):
            raise cut_off(f"the totals in {deal.name} show an earlier deal")
        for player, points in excess.items():
            if not points:
                continue
            self._find_wrong_total(player, deal, points)
            was_put_right = now.next_start(player) == deal.totals[player] - points
            if not was_put_right:
                totals[player] += points

    def _find_wrong_total(self, player: str, deal: ScoredDeal, excess: int) -> None:
        total, row = deal.totals[player], next(s for s in deal.logged.seats if s.player == player)
        detail = (
            f"{quote(player)} has a total of {total:,} after {deal.name}, "
            f"and the points that they were charged come to {total - excess:,}."
        )
        kind = "overcharged" if excess > 0 else "undercharged"
        charges = (Charge(player, excess, charged=total, due=total - excess),)
        self._verdict.find(kind, origin_of(row, "total"), detail, player, deal.logged.id, charges)

    def _put_out(self, now: _Between) -> list[str]:
        """Gives those whom the platform put out, rightly or not."""
        table, deal, out = self.table, now.deal, []
        for player in deal.points:
            total, is_at_limit = table.totals[player], player in table.out
            if is_at_limit and now.plays_again(player) and not self._rejoins(player, now):
                self._find_playing_on(player, deal)
            elif is_at_limit:
                out.append(player)
            elif self._is_put_out_early(player, now):
                what = f"was put out on {total:,} after {deal.name}. The limit is {self._limit}"
                self._forbid(player, deal, what)
                table.leave(player)
                out.append(player)
        return out

    def _find_playing_on(self, player: str, deal: ScoredDeal) -> None:
        if player not in self._playing_on:
            self._playing_on.add(player)
            what = f"played on after {deal.name} on {self.table.totals[player]:,}, with no rejoin"
            self._forbid(player, deal, f"{what}. The limit is {self._limit}")

    def _is_put_out_early(self, player: str, now: _Between) -> bool:
        """`out_after` may give only a player's last exit, but a total that falls shows another."""
        entrant, next_start = self._game.entrants.get(player), now.next_start(player)
        if entrant is None or player in now.deal.leavers:
            return False
        has_fallen = next_start is not None and next_start < self.table.totals[player]
        if has_fallen and self._has_a_spare_entry(player):
            return True
        if entrant.out_after is None or entrant.out_after < now.deal.number:
            return False
        if now.following is None:  # Some platforms close the winners' rows with the last deal too.
            return not entrant.prize and len(self.table.playing) > 1
        was_out = now.is_gone(player) or self._rejoins(player, now)
        return was_out and entrant.out_after < now.following.number

    def _rejoins(self, player: str, now: _Between) -> bool:
        """With no `entries`, one who plays again has rejoined, unless their total just goes on."""
        if now.next_start(player) == self.table.totals[player]:
            return False
        if self._game.entries_of(player) is None:
            return now.plays_again(player)
        return self._has_a_spare_entry(player)

    def _has_a_spare_entry(self, player: str) -> bool:
        return (self._game.entries_of(player) or 0) > self.table.entries[player]

    def _let_go_and_come(self, left: list[str], returning: list[str], now: _Between) -> None:
        """Leavers go before rejoins, unless the log shows that they went only afterwards."""
        table, leavers = self.table, [player for player in left if player not in returning]
        if not self._rejoined_before_they_left(leavers, returning, now):
            for player in leavers:
                table.leave(player)
        for player in returning:
            is_at_limit = table.totals[player] >= self._limit
            if is_at_limit and (why := table.why_no_rejoin(player)):
                self._forbid(
                    player, now.deal, f"rejoined after {now.deal.name}, and may not: {why}"
                )
            table.readmit(player)

    def _rejoined_before_they_left(
        self, leavers: list[str], returning: list[str], now: _Between
    ) -> bool:
        table = self.table
        if not (leavers and returning) or table.why_no_rejoin(returning[0]):
            return False
        too_few_would_stay = len(table.playing) - len(leavers) < 2
        return too_few_would_stay or now.next_start(returning[0]) == table.total_on_rejoining

    def _forbid(self, player: str, deal: ScoredDeal, what: str) -> None:
        origin, detail = self._verdict.row_of(player), f"{quote(player)} {what}."
        self._verdict.find("not_allowed", origin, detail, player, deal.logged.id)
