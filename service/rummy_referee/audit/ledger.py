"""Every wrong charge, by player. A log may name millions of players, so it spills to disk."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from rummy_referee.audit.findings import LONGEST_LABEL, Charge, Finding
from rummy_referee.logs.spill import Spill

_WORST_OFF = """
    SELECT player FROM rows GROUP BY player ORDER BY
        round(total(max(amount + 0, 0)), 6) DESC, total(max(points, 0)) DESC,
        round(total(max(-amount, 0)), 6) DESC, total(max(-points, 0)) DESC,
        player
    LIMIT ?
"""
_OF_A_PLAYER = "SELECT * FROM rows WHERE player = ? ORDER BY amount + 0 DESC, points DESC, position"


class Entry(NamedTuple):
    """One wrong charge, and where to find it."""

    player: str
    points: int
    amount: str | None
    """This and `got` are text, so that SQLite keeps them exact."""
    got: str | None
    charged: int
    due: int | None
    place: str
    id: str
    game: str
    position: int

    @property
    def charge(self) -> Charge:
        amount, got = (None if text is None else Decimal(text) for text in (self.amount, self.got))
        return Charge(self.player, self.points, amount, got=got)


class Ledger:
    def __init__(self) -> None:
        self._entries = Spill(Entry._fields)

    def add(self, finding: Finding) -> None:
        for charge in finding.charges:
            entry = Entry(
                player=charge.player[:LONGEST_LABEL],
                points=charge.points,
                amount=None if charge.amount is None else f"{charge.amount:f}",
                got=None if charge.got is None else f"{charge.got:f}",
                charged=charge.charged,
                due=charge.due,
                place=str(finding.place),
                id=finding.id,
                game=finding.game,
                position=finding.position,
            )
            self._entries.append(*entry)

    def merge(self, other: "Ledger") -> None:
        self._entries.merge(other._entries)

    def count_players(self) -> int:
        (count,) = self._entries.execute("SELECT count(DISTINCT player) FROM rows").fetchone()
        return int(count)

    def worst_off(self, most: int) -> list[str]:
        """The players who were most overcharged, and then those who were most undercharged."""
        self._entries.execute("CREATE INDEX IF NOT EXISTS by_player ON rows (player)")
        return [player for (player,) in self._entries.execute(_WORST_OFF, most)]

    def entries_of(self, player: str) -> Iterator[Entry]:
        """The worst come first."""
        return map(Entry._make, self._entries.execute(_OF_A_PLAYER, player))
