"""Where each kind of answer charges players, beside what a claim says was charged."""

from collections.abc import Callable, Iterator
from typing import Any

from rummy_referee.deals.replaying import Replay
from rummy_referee.deals.scoring import DealScore
from rummy_referee.games.points import PointsSettlement
from rummy_referee.hands.declarations import Score, Validation
from rummy_referee.hands.penalties import Penalty

Dues = Iterator[tuple[str | None, Any, int]]
"""The player, where the answer names one; what was claimed; and what was due."""
Charges = Callable[[dict[str, Any], Any], Dues]


def nothing(claimed: dict[str, Any], answer: object) -> Dues:
    return iter(())


def penalty(claimed: dict[str, Any], answer: Validation | Penalty) -> Dues:
    if isinstance(answer, Penalty) or answer.possible:
        yield None, claimed.get("penalty"), answer.penalty


def points(claimed: dict[str, Any], answer: Score) -> Dues:
    yield None, claimed.get("points"), answer.points


def table(claimed: dict[str, Any], answer: DealScore | PointsSettlement) -> Dues:
    """A deal states each player's points twice: by id, and in the list of players."""
    dues = {player.id: player.points for player in answer.players}
    stated = list(by_id.items()) if isinstance(by_id := claimed.get("points"), dict) else []
    if isinstance(listed := claimed.get("players"), list):
        for name, entry in zip(dues, listed, strict=False):
            if isinstance(entry, dict):
                stated.append((str(entry.get("id", name)), entry.get("points")))
    return ((name, charged, dues[name]) for name, charged in stated if name in dues)


def result(claimed: dict[str, Any], answer: Replay) -> Dues:
    if answer.result and isinstance(claimed.get("result"), dict):
        yield from table(claimed["result"], answer.result)
