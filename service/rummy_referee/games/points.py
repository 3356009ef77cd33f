"""Points rummy: one deal, paid by the point."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Annotated

from rummy_referee.games.money import Stakes, round_half_up
from rummy_referee.games.results import PlayedDeal, losers_points
from rummy_referee.games.warnings import Warnings, warnings_of
from rummy_referee.hands.rules import Rules, RulesUsed


@dataclass(frozen=True)
class PointsPlayer:
    """What one player of a points game pays or takes."""

    id: Annotated[str, "The player's id."]
    points: Annotated[int, "The points that the player pays for."]
    pays: Annotated[Decimal, "What the player pays."]
    prize: Annotated[Decimal, "What the player takes."]


@dataclass(frozen=True)
class PointsSettlement:
    """The answer of `settle_points`."""

    winner: Annotated[str, "Who won."]
    prize: Annotated[Decimal, "The prize on offer."]
    fee: Annotated[Decimal, "What was paid in, less the prize."]
    players: Annotated[tuple[PointsPlayer, ...], "The players, in the request's order."]
    rules: RulesUsed
    warnings: Warnings = field(default=(), kw_only=True)


def settle_points(
    players: Sequence[str], deal: PlayedDeal, point_value: Decimal, stakes: Stakes, rules: Rules
) -> PointsSettlement:
    points = {deal.winner: 0} | losers_points(deal, players, players, rules, ("deal",))
    pays = {p: round_half_up(points[p] * stakes.in_units(point_value)) for p in players}
    paid = sum(pays.values())
    prize = stakes.prize_of_payments(paid)
    amount = stakes.amount
    standings = tuple(
        PointsPlayer(p, points[p], amount(pays[p]), amount(prize if p == deal.winner else 0))
        for p in players
    )
    warnings = warnings_of([deal], rules, has_later_deals=False)
    return PointsSettlement(
        deal.winner, amount(prize), amount(paid - prize), standings, rules.used, warnings=warnings
    )
