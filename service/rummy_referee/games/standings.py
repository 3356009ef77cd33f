"""Totals that move from losers to each deal's winner, as in deals and classic games."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rummy_referee.games.results import PlayedDeal, forbidden, losers_points
from rummy_referee.hands.rules import Rules
from rummy_referee.refusals import Path, quote, require_seated


class Standings:
    def __init__(self, players: Sequence[str], start: int, rules: Rules) -> None:
        self.totals = dict.fromkeys(players, start)
        self.playing = list(players)
        self._players, self._rules = players, rules

    def play(self, deal: PlayedDeal, path: Path) -> None:
        """One who has left scores the most, named or not."""
        gone = {
            player: self._rules.max_points for player in self.totals if player not in self.playing
        }
        for player, due in gone.items():
            if deal.points.get(player, due) != due:
                raise forbidden(
                    path, ("points", player), f"{quote(player)} has left, so scores {due}."
                )
        stayers = replace(deal, points={p: n for p, n in deal.points.items() if p not in gone})
        for player, points in (
            gone | losers_points(stayers, self._players, self.playing, self._rules, path)
        ).items():
            self.totals[player] -= points
            self.totals[deal.winner] += points
        self.let_leave(deal, path)

    def let_leave(self, deal: PlayedDeal, path: Path) -> None:
        """If all would go, the last listed stays."""
        for index, player in enumerate(deal.left):
            require_seated(player, self._players, (*path, "left", index))
            if player in self.playing and len(self.playing) > 1:
                self.playing.remove(player)

    def leaders(self, among: Iterable[str] = ()) -> tuple[str, ...]:
        """Of those still playing: those `among` if there are any, else all."""
        players = [player for player in among if player in self.playing] or self.playing
        highest = max(self.totals[player] for player in players)
        return tuple(player for player in players if self.totals[player] == highest)
