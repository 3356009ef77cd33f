"""Deals rummy: a fixed number of deals, played for chips."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Annotated

from rummy_referee.games.money import Stakes, share_out
from rummy_referee.games.results import (
    PlayedDeal,
    after_the_end,
    losers_points,
)
from rummy_referee.games.standings import Standings
from rummy_referee.games.warnings import Warnings, warnings_of
from rummy_referee.hands.rules import Rules, RulesUsed


@dataclass(frozen=True)
class DealsPlayer:
    """How one player of a deals game stands."""

    id: Annotated[str, "The player's id."]
    chips: Annotated[int, "The player's chips, which may be below zero."]
    prize: Annotated[Decimal, "What the player takes; zero until the game is over."]


@dataclass(frozen=True)
class DealsSettlement:
    """The answer of `settle_deals`."""

    finished: Annotated[bool, "Whether the game is over."]
    winners: Annotated[tuple[str, ...], "Who won; empty until the game is over."]
    tie_break: Annotated[tuple[str, ...], "Who must play one more deal; else empty."]
    prize: Annotated[Decimal, "The prize on offer."]
    fee: Annotated[Decimal, "What was paid in, less the prize."]
    players: Annotated[tuple[DealsPlayer, ...], "The players, in the request's order."]
    rules: RulesUsed
    warnings: Warnings = field(default=(), kw_only=True)


def settle_deals(
    players: Sequence[str],
    deals: Sequence[PlayedDeal],
    deal_count: int,
    stakes: Stakes,
    rules: Rules,
    buy_in: Decimal = Decimal(0),
    starting_chips: int | None = None,
) -> DealsSettlement:
    paid = stakes.whole_units(buy_in, "buy_in") * len(players)
    prize = stakes.prize_of_buy_ins(paid, len(players))
    start = rules.max_points * deal_count if starting_chips is None else starting_chips
    table = Standings(players, start, rules)
    ahead = _play(table, deals, deal_count, rules)
    winners, tied = (ahead, ()) if len(ahead) == 1 or rules.share_ties else ((), ahead)
    prizes = share_out(prize, dict.fromkeys(winners, 1))
    return DealsSettlement(
        finished=bool(winners),
        winners=winners,
        tie_break=tied,
        prize=stakes.amount(prize),
        fee=stakes.amount(paid - prize),
        players=tuple(
            DealsPlayer(p, table.totals[p], stakes.amount(prizes.get(p, 0))) for p in players
        ),
        rules=rules.used,
        warnings=warnings_of(deals, rules),
    )


def _play(
    table: Standings, deals: Sequence[PlayedDeal], count: int, rules: Rules
) -> tuple[str, ...]:
    """Who is ahead at the end: one winner, or those tied. Nobody, while deals remain."""
    ahead: tuple[str, ...] = ()
    for index, deal in enumerate(deals):
        path = "deals", index
        if len(ahead) == 1 or (ahead and rules.share_ties):
            raise after_the_end(path)
        if ahead:
            losers_points(deal, list(table.totals), ahead, rules, path)
            table.let_leave(deal, path)
            ahead = (deal.winner,) if deal.winner in table.playing else table.leaders(ahead)
        else:
            table.play(deal, path)
            ahead = table.leaders() if index + 1 == count or len(table.playing) == 1 else ()
    return ahead
