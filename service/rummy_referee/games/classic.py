"""Classic rummy: no stakes, and the highest total wins."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from rummy_referee.games.results import (
    DealResult,
    after_the_end,
    leaders,
    losers_points,
    pay_winner,
)
from rummy_referee.hands.rules import Rules, RulesUsed


@dataclass(frozen=True)
class ClassicPlayer:
    """One player's total in a classic game."""

    id: Annotated[str, "The player's id."]
    total: Annotated[int, "The player's total."]


@dataclass(frozen=True)
class ClassicSettlement:
    """The answer of `settle_classic`."""

    finished: Annotated[bool, "Whether the game is over."]
    winners: Annotated[tuple[str, ...], "Who won; empty until the game is over."]
    players: Annotated[tuple[ClassicPlayer, ...], "The players, in the request's order."]
    rules: RulesUsed


def settle_classic(
    players: Sequence[str],
    deals: Sequence[DealResult],
    rules: Rules,
    target: int | None = None,
    deal_count: int | None = None,
    time_up: bool = False,
) -> ClassicSettlement:
    totals = dict.fromkeys(players, 0)
    over = False
    for index, deal in enumerate(deals):
        if over:
            raise after_the_end(("deals", index))
        losses = losers_points(deal, players, players, rules, ("deals", index))
        pay_winner(totals, deal.winner, losses)
        over = index + 1 == deal_count or (target is not None and totals[deal.winner] >= target)
    finished = over or time_up
    standings = tuple(ClassicPlayer(player, total) for player, total in totals.items())
    return ClassicSettlement(finished, leaders(totals) if finished else (), standings, rules.used)
