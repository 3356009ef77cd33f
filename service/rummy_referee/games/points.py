"""Points rummy: one deal, paid by the point."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from rummy_referee.games.money import Stakes, round_half_up
from rummy_referee.games.results import DealResult, losers_points
from rummy_referee.hands.rules import Rules, RulesUsed


@dataclass(frozen=True)
class PointsPlayer:
    """What one player of a points game pays or takes."""

    id: str
    points: int
    pays: Decimal
    prize: Decimal


@dataclass(frozen=True)
class PointsSettlement:
    """The answer of `settle_points`."""

    winner: str
    prize: Decimal
    fee: Decimal
    players: tuple[PointsPlayer, ...]
    rules: RulesUsed


def settle_points(
    players: Sequence[str], deal: DealResult, point_value: Decimal, stakes: Stakes, rules: Rules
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
    return PointsSettlement(deal.winner, amount(prize), amount(paid - prize), standings, rules.used)
