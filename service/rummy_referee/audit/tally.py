"""What an audit adds up to, in memory that does not grow with the log."""

import sqlite3
from collections import Counter, defaultdict
from random import Random
from typing import NamedTuple

from rummy_referee.audit.findings import Finding
from rummy_referee.audit.jobs import size_of
from rummy_referee.logs.sources import Row

SAMPLE_SIZE = 1000
_EXAMPLES_OF_A_KIND = 20
_LARGEST_ROW_KEPT = 50_000


class PlayerTotal(NamedTuple):
    player: str
    rows: int
    overcharged: int
    undercharged: int


class Sample:
    """A reservoir with a fixed seed: the same rows in the same order give the same sample."""

    def __init__(self) -> None:
        self._rows: list[Row] = []
        self._seen = 0
        self._random = Random(0)

    def offer(self, row: Row) -> None:
        self._seen += 1
        place = int(self._random.random() * self._seen)
        if place >= SAMPLE_SIZE or size_of(row) > _LARGEST_ROW_KEPT:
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
        self.records = self.overcharged = self.undercharged = 0
        self.kinds: Counter[str] = Counter()
        self.examples: defaultdict[str, list[tuple[Row, Finding]]] = defaultdict(list)
        self.agreeing, self.disagreeing = Sample(), Sample()
        # A log may name millions of players; an unnamed SQLite database spills to disk.
        self._players = sqlite3.connect("")
        self._players.execute("CREATE TABLE charges (player TEXT, points INTEGER)")

    def close(self) -> None:
        self._players.close()

    @property
    def unreadable(self) -> int:
        return self.kinds["unreadable"]

    @property
    def disagreed(self) -> int:
        return self.kinds.total() - self.unreadable

    @property
    def agreed(self) -> int:
        return self.records - self.kinds.total()

    def add(self, rows: list[Row], findings: dict[int, Finding]) -> None:
        self.records += len(rows)
        for index, row in enumerate(rows):
            if finding := findings.get(index):
                self._add_finding(row, finding)
            else:
                self.agreeing.offer(row)
        charges = [(c.player, c.claimed - c.due) for f in findings.values() for c in f.charges]
        self.overcharged += sum(points for _, points in charges if points > 0)
        self.undercharged -= sum(points for _, points in charges if points < 0)
        self._players.executemany("INSERT INTO charges VALUES (?, ?)", charges)

    def by_player(self, most: int) -> tuple[list[PlayerTotal], int]:
        """The players most affected, and how many were affected in all."""
        rows = self._players.execute(
            """SELECT player, count(*), sum(max(points, 0)), sum(max(-points, 0)) FROM charges
            GROUP BY player ORDER BY sum(abs(points)) DESC, player LIMIT ?""",
            (most,),
        )
        totals = [PlayerTotal(*row) for row in rows]
        count = self._players.execute("SELECT count(DISTINCT player) FROM charges").fetchone()[0]
        return totals, count

    def _add_finding(self, row: Row, finding: Finding) -> None:
        self.kinds[finding.kind] += 1
        if finding.kind != "unreadable":
            self.disagreeing.offer(row)
        if len(kept := self.examples[finding.kind]) < _EXAMPLES_OF_A_KIND:
            small = size_of(row) <= _LARGEST_ROW_KEPT
            kept.append((row if small else row._replace(content=""), finding))
