"""Every winning show. A log may have millions, so they spill to disk."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from rummy_referee.evidence.roster import Member
from rummy_referee.hands.cards import Card
from rummy_referee.logs.spill import Spill

_WINS = "SELECT player, labels, count(DISTINCT deal) FROM rows GROUP BY player, labels"
_REPEATED = """
    SELECT player, labels, cards, count(DISTINCT deal) FROM rows
    WHERE cards IN (SELECT cards FROM rows GROUP BY cards HAVING count(*) >= ?)
    GROUP BY player, labels, cards
"""
_MOST_REPEATED = """
    SELECT count(*) OVER (PARTITION BY cards) AS times, position, deal FROM rows
    WHERE player IN (SELECT value FROM json_each(?))
    ORDER BY times DESC, cards, position LIMIT ?
"""


class RepeatedShow(NamedTuple):
    times: int
    position: int
    deal: str


class Shows:
    def __init__(self) -> None:
        self._shows = Spill(("player", "labels", "cards", "deal", "position"))

    def add(self, winner: Member, cards: Iterable[Card], deal: str, position: int) -> None:
        places = bytes(sorted([card.place for card in cards]))
        self._shows.append(winner.player, json.dumps(winner.labels), places, deal, position)

    def merge(self, other: "Shows") -> None:
        self._shows.merge(other._shows)

    def wins(self) -> dict[Member, int]:
        rows = self._shows.execute(_WINS)
        return {_member(player, labels): wins for player, labels, wins in rows}

    def repeated(self, fewest: int) -> dict[Member, Counter[bytes]]:
        """How often each member won with each hand that the log has at least so many times."""
        repeated: defaultdict[Member, Counter[bytes]] = defaultdict(Counter)
        for player, labels, cards, wins in self._shows.execute(_REPEATED, fewest):
            repeated[_member(player, labels)][cards] = wins
        return repeated

    def most_repeated_by(self, players: set[str], most: int) -> list[RepeatedShow]:
        rows = self._shows.execute(_MOST_REPEATED, json.dumps(sorted(players)), most)
        return list(map(RepeatedShow._make, rows))


def _member(player: str, labels: str) -> Member:
    return Member(player, tuple(json.loads(labels)))
