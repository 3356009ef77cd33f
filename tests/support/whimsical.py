"""Bots that keep their own books and make every kind of move, to check `replay` against."""

from collections.abc import Callable
from random import Random
from typing import Any

Json = dict[str, Any]
Call = Callable[[str, Json], Json]


class Deal:
    """One deal among bots, who now and then drop, doze off, walk away or show too soon."""

    def __init__(self, call: Call, players: list[str], seed: str, rules: Any) -> None:
        self.call, self.random = call, Random(seed)
        self.dealt = call("shuffle", {"players": players, "seed": seed, "rules": rules})
        self.table = {"wild_joker": self.dealt["wild_joker"], "rules": rules}
        self.hands = {player["id"]: list(player["cards"]) for player in self.dealt["players"]}
        self.playing = list(self.hands)
        self.stock = list(self.dealt["stock"])
        self.open_pile = [self.dealt["open_card"]]
        self.has_missed: set[str] = set()
        self.moves: list[Json] = []

    def play(self) -> Json:
        """Play to the end, and return the log as a `replay` request."""
        while len(self.playing) > 1:
            player = self.playing.pop(0)
            self.playing.append(player)
            self._take_turn(player)
        start = {key: self.dealt[key] for key in ("players", "open_card", "stock")}
        return {**self.table, **start, "moves": self.moves}

    def _take_turn(self, player: str) -> None:
        hand = self._arrange(self.hands[player])
        whim = self.random.random()
        if hand["deadwood"] > 75 and whim < 0.15:
            self._go_out("drop", player)
        elif whim > 0.999 or len(self.moves) > 600:
            self._go_out("leave", player)
        elif whim > 0.99 and player not in self.has_missed:
            self.has_missed.add(player)
            self._log("miss", player)
        else:
            self._draw(player, hand)
            self._discard_or_declare(player)

    def _draw(self, player: str, hand: Json) -> None:
        if len(self.stock) <= 2:  # One card, and the cut card.
            self._reshuffle()
        with_open = self._arrange([*self.hands[player], self.open_pile[-1]])
        if with_open["valid"] or with_open["deadwood"] < hand["deadwood"] - 6:
            pile, card = "open", self.open_pile.pop()
        else:
            pile, card = "stock", self.stock.pop(0)
        self.hands[player].append(card)
        self._log("draw", player, card=card, **{"from": pile})

    def _discard_or_declare(self, player: str) -> None:
        best = self._arrange(self.hands[player])
        card, groups = best["discard"], groups_of(best)
        self.hands[player].remove(card)
        self.open_pile.append(card)
        if not (best["valid"] or (best["deadwood"] < 10 and self.random.random() < 0.03)):
            self._log("discard", player, card=card)
            return
        self._go_out("declare", player, card=card, groups=groups)
        if self.call("validate", {**self.table, "groups": groups, "discard": card})["valid"]:
            for loser in self.playing:
                if self.random.random() < 0.8:
                    self._log("show", loser, groups=groups_of(self._arrange(self.hands[loser])))
            self.playing = [player]

    def _reshuffle(self) -> None:
        *cards, cut_card = self.stock
        cards += self.open_pile[:-1]
        self.random.shuffle(cards)
        self.stock, self.open_pile = [*cards, cut_card], self.open_pile[-1:]
        self.moves.append({"move": "reshuffle", "stock": list(self.stock)})

    def _arrange(self, cards: list[str]) -> Json:
        return self.call("arrange", {**self.table, "cards": cards})

    def _go_out(self, move: str, player: str, **details: Any) -> None:
        self._log(move, player, **details)
        self.playing.remove(player)

    def _log(self, move: str, player: str, **details: Any) -> None:
        self.moves.append({"move": move, "player": player, **details})


def groups_of(hand: Json) -> list[list[str]]:
    return [group["cards"] for group in hand["groups"]]
