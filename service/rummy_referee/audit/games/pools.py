"""Following a pool deal by deal, at the table that `settle_pool` uses.

Where the platform departs from the rules, that is a finding, and the table then follows the
platform. So one fault is not found again as somebody else's.
"""

from decimal import Decimal
from itertools import zip_longest

from rummy_referee.audit.findings import Charge
from rummy_referee.audit.games.endings import awarded, find_spare_entries, require_no_return
from rummy_referee.audit.games.scores import ScoredDeal, cut_off, with_room_for
from rummy_referee.audit.games.verdicts import Ending, GameVerdict, Standing
from rummy_referee.games.money import Stakes
from rummy_referee.games.pool import settle_pool
from rummy_referee.games.pool_table import PoolTable, Start
from rummy_referee.hands.rules import Rules
from rummy_referee.logs.rows import origin_of
from rummy_referee.refusals import NotAllowed, quote


def follow_pool(
    verdict: GameVerdict, deals: list[ScoredDeal], rules: Rules, knows_who_went_out: bool
) -> Ending:
    """`knows_who_went_out` says whether the log has `out_after`."""
    require_no_return(deals)
    pool = _Pool(verdict, deals, with_room_for(deals, rules))
    for deal, following in zip_longest(deals, deals[1:]):
        pool.play(deal, following)
    return pool.ending(knows_who_went_out)


class _Pool:
    def __init__(self, verdict: GameVerdict, deals: list[ScoredDeal], rules: Rules) -> None:
        self._verdict, self._game, self._deals, self._rules = verdict, verdict.game, deals, rules
        self._table = PoolTable(list(deals[0].points), {}, rules)
        self._playing_on: set[str] = set()
        """Those who are known to have stayed in at the limit."""
        self._require_every_exit_seen()

    def play(self, deal: ScoredDeal, following: ScoredDeal | None) -> None:
        table = self._table
        self._follow_totals(deal, following)
        table.totals[deal.winner] += deal.points[deal.winner]
        table.play(deal.as_a_result(), ())
        totals = {player: table.totals[player] for player in deal.points}
        at_limit = [player for player in deal.points if player in table.out]
        early = [player for player in table.playing if self._is_put_out(player, deal, following)]
        for player in early:
            self._find_early_exit(player, deal)
        returning = [player for player in at_limit + early if self._rejoins(player, following)]
        left = [p for p in table.playing if following and p not in following.points]
        self._let_go_and_come(left, returning, deal, following)
        out = [p for p in at_limit + early if p in returning or not self._stays(p, deal, following)]
        rejoined = {player: table.totals[player] for player in returning}
        self._verdict.standings.append(
            Standing(deal.logged.id, deal.number, deal.points, totals, out, left, rejoined)
        )
        if following:
            table.out = table.totals.keys() - following.points.keys()

    def ending(self, knows_who_went_out: bool) -> Ending:
        table, last = self._table, self._deals[-1]
        entries = {
            player: self._game.entries_of(player) or n for player, n in table.entries.items()
        }
        prizes = awarded(self._game, entries)
        for player in [player for player in table.playing if player not in prizes]:
            has_left = knows_who_went_out and self._has_a_stated_end(player, bool(prizes))
            if len(table.playing) > 1 and (has_left or player in last.leavers):
                table.leave(player)
                self._verdict.standings[-1].left.append(player)
        if len(table.playing) > 1:
            if not prizes.keys() >= set(table.playing) or entries != table.entries:
                raise cut_off(f"{len(table.playing)} players are still in after {last.name}")
            self._check_split(last)
        find_spare_entries(self._verdict, table.entries)
        return Ending({player: prizes.get(player, Decimal(0)) for player in table.playing}, entries)

    # What the log says.

    def _require_every_exit_seen(self) -> None:
        last_numbers = {
            seat.player: place if deal.facts.number is None else deal.facts.number
            for place, deal in enumerate(self._game.deals, start=1)
            for seat in deal.seats
        }
        for player, entrant in self._game.entrants.items():
            if player in last_numbers and (entrant.out_after or 0) > last_numbers[player]:
                raise cut_off(f"{quote(player)} went out after number {entrant.out_after}")

    def _has_a_spare_entry(self, player: str) -> bool:
        return (self._game.entries_of(player) or 0) > self._table.entries[player]

    def _total_before(self, player: str, deal: ScoredDeal | None) -> int | None:
        """What the log's total after that deal shows that the player began it on."""
        if deal is None or player not in deal.totals:
            return None
        return deal.totals[player] - deal.points[player]

    def _has_a_stated_end(self, player: str, has_prizes: bool) -> bool:
        """Whether their row is final, and yet has them neither win nor be put out."""
        entrants = self._game.entrants
        has_a_winner = has_prizes and any(entrant.prize for entrant in entrants.values())
        return has_a_winner and player in entrants

    def _is_put_out(self, player: str, deal: ScoredDeal, following: ScoredDeal | None) -> bool:
        """It is for one who is below the limit. A rejoin shows it too, by a total that falls."""
        entrant, has_a_spare_entry = (
            self._game.entrants.get(player),
            self._has_a_spare_entry(player),
        )
        if entrant is None or player in deal.leavers:
            return False
        next_start = self._total_before(player, following)
        if has_a_spare_entry and next_start is not None and next_start < self._table.totals[player]:
            return True
        if entrant.out_after is None or entrant.out_after < deal.number:
            return False
        if following is None:  # Some platforms close the winners' rows with the last deal too.
            return not entrant.prize and len(self._table.playing) > 1
        is_gone = has_a_spare_entry or player not in following.points
        return is_gone and entrant.out_after < following.number

    def _rejoins(self, player: str, following: ScoredDeal | None) -> bool:
        """With no `entries`, one who plays again has rejoined, unless their total goes on."""
        if self._game.entries_of(player) is not None:
            return self._has_a_spare_entry(player)
        if following is None or player not in following.points:
            return False
        return self._total_before(player, following) != self._table.totals[player]

    # Where it departs from the rules.

    def _follow_totals(self, deal: ScoredDeal, following: ScoredDeal | None) -> None:
        totals = self._table.totals
        excess = {p: total - totals[p] - deal.points[p] for p, total in deal.totals.items()}
        higher = [player for player, points in excess.items() if points > 0]
        is_numbered = deal.logged.facts.number is not None
        if not is_numbered and (len(higher) > 1 or (higher and deal is self._deals[0])):
            raise cut_off(f"the totals in {deal.name} show an earlier deal")
        for player, points in excess.items():
            if points:
                self._find_wrong_total(player, deal, points)
                was_one_slip = self._total_before(player, following) == deal.totals[player] - points
                totals[player] += 0 if was_one_slip else points

    def _find_wrong_total(self, player: str, deal: ScoredDeal, excess: int) -> None:
        total, row = deal.totals[player], next(s for s in deal.logged.seats if s.player == player)
        detail = (
            f"{quote(player)} has a total of {total:,} after {deal.name}, "
            f"and the points that they were charged come to {total - excess:,}."
        )
        kind, charges = "overcharged" if excess > 0 else "undercharged", (Charge(player, excess),)
        self._verdict.find(kind, origin_of(row, "total"), detail, player, deal.logged.id, charges)

    def _find_early_exit(self, player: str, deal: ScoredDeal) -> None:
        total, limit = self._table.totals[player], self._rules.pool_limit
        self._forbid(
            player, deal, f"was put out on {total:,} after {deal.name}. The limit is {limit}"
        )
        self._table.leave(player)

    def _let_go_and_come(
        self, left: list[str], returning: list[str], deal: ScoredDeal, following: ScoredDeal | None
    ) -> None:
        """Leavers go before rejoins, unless the log shows that they went only afterwards."""
        table = self._table
        if not self._rejoined_before_they_left(left, returning, following):
            for player in left:
                table.leave(player)
        for player in returning:
            is_at_limit = table.points_to_go_out(player) <= 0
            if is_at_limit and (why := table.why_no_rejoin(player)):
                self._forbid(player, deal, f"rejoined after {deal.name}, and may not: {why}")
            table.readmit(player)

    def _rejoined_before_they_left(
        self, left: list[str], returning: list[str], following: ScoredDeal | None
    ) -> bool:
        table = self._table
        if not (left and returning) or table.why_no_rejoin(returning[0]):
            return False
        is_needed = len(table.playing) - len(left) < 2
        return is_needed or self._total_before(returning[0], following) == table.total_on_rejoining

    def _stays(self, player: str, deal: ScoredDeal, following: ScoredDeal | None) -> bool:
        """It is for one who should be out, and has not rejoined."""
        if following is None or player not in following.points:
            return False
        if player not in self._playing_on:
            self._playing_on.add(player)
            total, limit = self._table.totals[player], self._rules.pool_limit
            what = f"played on after {deal.name} on {total:,}, with no rejoin. The limit is {limit}"
            self._forbid(player, deal, what)
        return True

    def _check_split(self, last: ScoredDeal) -> None:
        """An equal split is allowed just where an agreed one is."""
        table, limit = self._table, self._rules.pool_limit
        start = {
            p: Start(limit if p in table.out else min(n, limit - 1))
            for p, n in table.totals.items()
        }
        try:
            settle_pool(list(start), [], Stakes(), self._rules, split="equal", start=start)
        except NotAllowed as refusal:
            why = refusal.detail.partition(": ")[2]
            names = ", ".join(map(quote, table.playing))
            detail = f"The prize was split between {names} after {last.name}, and may not be: {why}"
            self._verdict.find("not_allowed", self._game.facts.origin, detail)

    def _forbid(self, player: str, deal: ScoredDeal, what: str) -> None:
        origin, detail = self._verdict.row_of(player), f"{quote(player)} {what}."
        self._verdict.find("not_allowed", origin, detail, player, deal.logged.id)
