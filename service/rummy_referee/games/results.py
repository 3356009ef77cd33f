"""A deal's result, as every kind of game takes it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from rummy_referee.hands.rules import Rules
from rummy_referee.refusals import NotAllowed, Path, quote, require_seated


@dataclass(frozen=True)
class PlayedDeal:
    winner: str
    points: Mapping[str, int]
    rejoin: Sequence[str] = ()
    left: Sequence[str] = ()
    leavers: Sequence[str] = ()
    """Who left the table in this deal. Only `left` takes anyone out of the game."""
    fingerprint: object = None
    rejoin_paid: Mapping[str, Decimal] = field(default_factory=dict)


def losers_points(
    deal: PlayedDeal, players: Sequence[str], playing: Collection[str], rules: Rules, path: Path
) -> dict[str, int]:
    """Each loser's points, once the result is known to fit those who were `playing`."""
    named = [(deal.winner, ("winner",)), *((player, ("points", player)) for player in deal.points)]
    for player, place in named:
        require_seated(player, players, (*path, *place))
        if player not in playing:
            raise forbidden(path, place, f"{quote(player)} is out, and plays no part in it.")
    if deal.points.get(deal.winner):
        raise forbidden(path, ("points", deal.winner), f"{quote(deal.winner)} won, so scores 0.")
    losers = [player for player in playing if player != deal.winner]
    for player in losers:
        if player not in deal.points:
            raise forbidden(path, ("points",), f"{quote(player)} lost, and has no points listed.")
        if (points := deal.points[player]) > rules.max_points:
            why = f"{quote(player)} has {points} points, and the cap is {rules.max_points}."
            raise forbidden(path, ("points", player), why)
    return {player: deal.points[player] for player in losers}


def forbidden(deal: Path, place: Path, why: str) -> NotAllowed:
    name = f"Deal {deal[-1] + 1}" if isinstance(deal[-1], int) else "The deal"
    return NotAllowed(f"{name}: {why}", (*deal, *place))


def after_the_end(deal: Path) -> NotAllowed:
    return forbidden(deal, (), "the game was already over.")
