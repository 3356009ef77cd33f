"""What an audit adds up to, in memory that does not grow with the log."""

import sqlite3
from collections import Counter, defaultdict
from dataclasses import dataclass
from decimal import Decimal
from random import Random

from rummy_referee.audit.findings import Finding
from rummy_referee.logs.rows import Row

SAMPLE_SIZE = 1000
_EXAMPLES_OF_A_KIND = 25
_LARGEST_ROW_KEPT = 50_000


@dataclass(frozen=True)
class PlayerTotal:
    player: str
    records: int
    overcharged: int
    undercharged: int
    amount_overcharged: Decimal | None
    amount_undercharged: Decimal | None


class Sample:
    """A reservoir with a fixed seed: the same rows in the same order give the same sample."""

    def __init__(self) -> None:
        self._rows: list[Row] = []
        self._seen = 0
        self._random = Random(0)

    def offer(self, row: Row) -> None:
        self._seen += 1
        place = int(self._random.random() * self._seen)
        if place >= SAMPLE_SIZE or row.size > _LARGEST_ROW_KEPT:
            return
        if len(self._rows) < SAMPLE_SIZE:
            self._rows.insert(place, row)
        else:
            self._rows[place] = row

    @property
    def rows(self) -> list[Row]:
        """In random order, so that the first few stand for the rest."""
        return self._rows


class Tally:
    def __init__(self) -> None:
        self.records = self.agreed = self.overcharged = self.undercharged = 0
        self.amount_overcharged = self.amount_undercharged = Decimal(0)
        self.has_amounts = self.lacks_amounts = False
        self.kinds: Counter[str] = Counter()
        self.examples: defaultdict[str, list[tuple[Row, Finding]]] = defaultdict(list)
        self.agreeing, self.disagreeing = Sample(), Sample()
        # A log may name millions of players; an unnamed SQLite database spills to disk.
        self._players = sqlite3.connect("")
        self._players.execute("CREATE TABLE charges (player TEXT, points INTEGER, amount TEXT)")

    def close(self) -> None:
        self._players.close()

    def add(self, row: Row, finding: Finding | None, sampled: bool = True) -> None:
        if finding:
            self._add_finding(row, finding)
        else:
            self.agreed += 1
        if sampled and not (finding and finding.kind in ("unreadable", "impossible_deal")):
            (self.disagreeing if finding else self.agreeing).offer(row)

    def by_player(self, most: int) -> tuple[list[PlayerTotal], int]:
        """The players most overcharged and then most undercharged, and how many there are."""
        self._players.execute("CREATE INDEX IF NOT EXISTS by_player ON charges (player)")
        rows = self._players.execute(
            """SELECT player, count(*), sum(max(points, 0)) AS paid, sum(max(-points, 0)) AS spared
            FROM charges GROUP BY player ORDER BY paid DESC, spared DESC, player LIMIT ?""",
            (most,),
        ).fetchall()
        count = self._players.execute("SELECT count(DISTINCT player) FROM charges").fetchone()[0]
        return [PlayerTotal(*row + self._amounts_of(row[0])) for row in rows], count

    def _amounts_of(self, player: str) -> tuple[Decimal | None, ...]:
        if not self.has_amounts:
            return None, None
        query = "SELECT amount FROM charges WHERE player = ? AND points * ? > 0"
        return tuple(
            sum(
                (Decimal(text) for (text,) in self._players.execute(query, (player, sign))),
                Decimal(0),
            )
            for sign in (1, -1)
        )

    def _add_finding(self, row: Row, finding: Finding) -> None:
        self.kinds[finding.kind] += 1
        if len(kept := self.examples[finding.kind]) < _EXAMPLES_OF_A_KIND:
            kept.append(
                (row if row.size <= _LARGEST_ROW_KEPT else row._replace(content=""), finding)
            )
        value = finding.point_value or 0
        self.lacks_amounts |= bool(finding.charges) and finding.point_value is None
        for player, claimed, due in finding.charges:
            points = claimed - due
            amount = abs(points) * value
            if points > 0:
                self.overcharged += points
                self.amount_overcharged += amount
            else:
                self.undercharged -= points
                self.amount_undercharged += amount
            self._players.execute(
                "INSERT INTO charges VALUES (?, ?, ?)", (player, points, str(amount))
            )
