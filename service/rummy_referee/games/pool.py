"""Pool rummy: the prize goes to the last player in, or is split."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Annotated, Literal, get_args

from rummy_referee.games.money import Stakes, share_out
from rummy_referee.games.pool_table import PoolTable, Start
from rummy_referee.games.results import PlayedDeal
from rummy_referee.games.warnings import Warnings, warnings_of
from rummy_referee.hands.rules import Rules, RulesUsed
from rummy_referee.refusals import InvalidRequest, NotAllowed, quote, require_seated

Split = Literal["equal", "points", "drops", "agreed"]


@dataclass(frozen=True)
class PoolPlayer:
    """How one player of a pool stands."""

    id: Annotated[str, "The player's id."]
    total: Annotated[int, "The player's total."]
    out: Annotated[bool, "Whether the player is out of the pool."]
    entries: Annotated[int, "Buy-ins paid, rejoins included."]
    drops_left: Annotated[int, "First drops that the player can make without going out."]
    can_rejoin: Annotated[bool, "Whether the player may be added to the last deal's `rejoin`."]
    prize: Annotated[Decimal, "What the player takes; zero until the game is over."]


@dataclass(frozen=True)
class PoolSettlement:
    """The answer of `settle_pool`."""

    finished: Annotated[bool, "Whether the game is over."]
    winners: Annotated[tuple[str, ...], "Who won; empty until the game is over."]
    prize: Annotated[Decimal, "The prize on offer."]
    fee: Annotated[Decimal, "What was paid in, less the prize."]
    splits_allowed: Annotated[
        tuple[Split, ...], "The splits that the rules allow now; empty once finished."
    ]
    players: Annotated[tuple[PoolPlayer, ...], "The players, in the request's order."]
    rules: RulesUsed
    warnings: Warnings = field(default=(), kw_only=True)


def settle_pool(
    players: Sequence[str],
    deals: Sequence[PlayedDeal],
    stakes: Stakes,
    rules: Rules,
    buy_in: Decimal = Decimal(0),
    split: Split | None = None,
    drop_value: Decimal | None = None,
    start: Mapping[str, Start] | None = None,
    shares: Mapping[str, Decimal] | None = None,
) -> PoolSettlement:
    entry = stakes.whole_units(buy_in, "buy_in")
    per_drop = entry if drop_value is None else stakes.whole_units(drop_value, "drop_value")
    table = PoolTable(players, start or {}, rules)
    for index, deal in enumerate(deals):
        table.play(deal, ("deals", index))
    paid = entry * sum(table.entries.values()) + _paid_beyond_the_entry(deals, entry, stakes)
    pot = _Pot(table, stakes.prize_of_buy_ins(paid, len(players)), per_drop, rules)
    agreed = {p: stakes.whole_units(share, "shares", p) for p, share in (shares or {}).items()}
    takes = pot.shares(split, agreed)
    standings = tuple(
        PoolPlayer(
            id=player,
            total=table.totals[player],
            out=player in table.out,
            entries=table.entries[player],
            drops_left=table.drops_left(player),
            can_rejoin=not takes and not table.why_no_rejoin(player),
            prize=stakes.amount(takes.get(player, 0)),
        )
        for player in players
    )
    return PoolSettlement(
        finished=bool(takes),
        winners=tuple(takes),
        prize=stakes.amount(pot.prize),
        fee=stakes.amount(paid - pot.prize),
        splits_allowed=() if takes else pot.splits_allowed(),
        players=standings,
        rules=rules.used,
        warnings=warnings_of(deals, rules),
    )


def _paid_beyond_the_entry(deals: Sequence[PlayedDeal], entry: int, stakes: Stakes) -> int:
    """It is below zero where rejoins were cheaper than the buy-in."""
    beyond = 0
    for index, deal in enumerate(deals):
        for player, price in deal.rejoin_paid.items():
            path = "deals", index, "rejoin_paid", player
            if player not in deal.rejoin:
                raise InvalidRequest(f"{quote(player)} is not in this deal's rejoin list.", path)
            beyond += stakes.whole_units(price, *path) - entry
    return beyond


@dataclass(frozen=True)
class _Pot:
    table: PoolTable
    prize: int
    per_drop: int
    rules: Rules

    def shares(self, split: Split | None, agreed: dict[str, int]) -> dict[str, int]:
        """Each winner's prize; empty while the game goes on."""
        playing = self.table.playing
        if split is None:
            return {playing[0]: self.prize} if len(playing) == 1 else {}
        if why := self._why_not(split):
            raise NotAllowed(f"The {split!r} split is not allowed: {why}.", ("split",))
        if split == "agreed":
            return self._checked(agreed)
        if split == "points":
            return share_out(
                self.prize, {player: self.table.points_to_go_out(player) for player in playing}
            )
        first = self._for_spare_drops() if split == "drops" else dict.fromkeys(playing, 0)
        rest = share_out(self.prize - sum(first.values()), dict.fromkeys(playing, 1))
        return {player: first[player] + rest[player] for player in playing}

    def splits_allowed(self) -> tuple[Split, ...]:
        return tuple(
            split for split in get_args(Split) if split != "agreed" and not self._why_not(split)
        )

    def _why_not(self, split: Split) -> str | None:
        if (left := len(self.table.playing)) not in (2, 3):
            return f"it needs 2 or 3 players left, not {left}"
        if len(self.table.totals) < (fewest := self.rules.split_min_players):
            return f"it needs a pool that started with {fewest} players or more"
        if (
            self.rules.split_after_one_out or split not in ("equal", "agreed")
        ) and not self.table.out:
            return "nobody is out yet"
        if split == "drops" and self.prize - sum(self._for_spare_drops().values()) < self.per_drop:
            return "paying for the spare drops would leave less than one drop value to share"
        return None

    def _checked(self, agreed: dict[str, int]) -> dict[str, int]:
        for player in agreed:
            require_seated(player, self.table.totals, ("shares", player))
        if agreed.keys() != set(self.table.playing):
            names = ", ".join(map(quote, self.table.playing))
            raise NotAllowed(
                f"The shares must be for just the players still in: {names}.", ("shares",)
            )
        if (total := sum(agreed.values())) != self.prize:
            wrong = "more" if total > self.prize else "less"
            raise NotAllowed(f"The shares add up to {wrong} than the prize.", ("shares",))
        return {player: agreed[player] for player in self.table.playing}

    def _for_spare_drops(self) -> dict[str, int]:
        drops = {player: self.table.drops_left(player) for player in self.table.playing}
        fewest = min(drops.values())
        return {player: (count - fewest) * self.per_drop for player, count in drops.items()}
