"""How a pool stands: totals, who is out, and who may come back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rummy_referee.games.results import (
    PlayedDeal,
    after_the_end,
    forbidden,
    losers_points,
)
from rummy_referee.hands.penalties import cost_of
from rummy_referee.hands.rules import Rules
from rummy_referee.refusals import NotAllowed, Path, quote, require_seated


@dataclass(frozen=True)
class Start:
    total: int = 0
    entries: int = 1


class PoolTable:
    def __init__(self, players: Sequence[str], start: Mapping[str, Start], rules: Rules) -> None:
        for player in start:
            require_seated(player, players, ("start", player))
        self._players = players
        self._rules = rules
        self.totals = {player: start.get(player, Start()).total for player in players}
        self.entries = {player: start.get(player, Start()).entries for player in players}
        self.out = {player for player in players if self.totals[player] >= rules.pool_limit}
        self._just_out: set[str] = set()
        self._survivors: list[int] = []
        if not self.playing:
            raise NotAllowed("Every player starts out of the pool.", ("start",))

    @property
    def playing(self) -> list[str]:
        return [player for player in self._players if player not in self.out]

    def play(self, deal: PlayedDeal, path: Path) -> None:
        if len(self.playing) == 1:
            raise after_the_end(path)
        losses = losers_points(deal, self._players, self.playing, self._rules, path)
        for player, points in losses.items():
            self.totals[player] += points
        self._just_out = {player for player in losses if self.points_to_go_out(player) <= 0}
        self.out |= self._just_out
        self._survivors = [self.totals[player] for player in self.playing]
        for index, player in enumerate(deal.left):
            require_seated(player, self._players, (*path, "left", index))
            self.leave(player)
        for index, player in enumerate(deal.rejoin):
            self._rejoin(player, path, ("rejoin", index))

    def points_to_go_out(self, player: str) -> int:
        return self._rules.pool_limit - self.totals[player]

    def drops_left(self, player: str) -> int:
        if player in self.out or not self._rules.drops_allowed:
            return 0
        return (self.points_to_go_out(player) - 1) // cost_of("first_drop", self._rules)

    def why_no_rejoin(self, player: str) -> str | None:
        if player not in self._just_out:
            return "only a player whom this deal put out on points, and who has not left, may"
        if len(self._survivors) < 2:
            return "fewer than two others are still in"
        limit = min(self._rules.rejoin_limit, self._rules.pool_limit - 2)
        if (highest := max(self._survivors)) > limit:
            return f"the highest total still in is {highest}, and the limit is {limit}"
        return None

    def leave(self, player: str) -> None:
        """It is for those who go after a deal, and before anyone rejoins."""
        self._just_out.discard(player)
        if len(self.playing) > 1:
            self.out.add(player)
        self._survivors = [self.totals[player] for player in self.playing]

    @property
    def total_on_rejoining(self) -> int:
        return max(self._survivors) + 1

    def readmit(self, player: str) -> None:
        """It does not ask whether the player may."""
        self._just_out.discard(player)
        self.out.discard(player)
        self.totals[player] = self.total_on_rejoining
        self.entries[player] += 1

    def _rejoin(self, player: str, deal: Path, place: Path) -> None:
        require_seated(player, self._players, (*deal, *place))
        if why := self.why_no_rejoin(player):
            raise forbidden(deal, place, f"{quote(player)} cannot rejoin: {why}.")
        self.readmit(player)
