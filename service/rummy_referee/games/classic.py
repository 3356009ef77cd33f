"""Classic rummy: no stakes, and the highest total wins."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

from rummy_referee.games.results import (
    PlayedDeal,
    after_the_end,
)
from rummy_referee.games.standings import Standings
from rummy_referee.games.warnings import Warnings, warnings_of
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
    warnings: Warnings = field(default=(), kw_only=True)


def settle_classic(
    players: Sequence[str],
    deals: Sequence[PlayedDeal],
    rules: Rules,
    target: int | None = None,
    deal_count: int | None = None,
    time_up: bool = False,
) -> ClassicSettlement:
    table = Standings(players, 0, rules)
    over = False
    for index, deal in enumerate(deals):
        if over:
            raise after_the_end(("deals", index))
        table.play(deal, ("deals", index))
        reached = target is not None and table.totals[deal.winner] >= target
        over = reached or index + 1 == deal_count or len(table.playing) == 1
    return ClassicSettlement(
        finished=over or time_up,
        winners=table.leaders() if over or time_up else (),
        players=tuple(ClassicPlayer(player, total) for player, total in table.totals.items()),
        rules=rules.used,
        warnings=warnings_of(deals, rules),
    )
