"""Bringing each deal's rows together, adjacent or not, in memory that stays flat."""

import pickle
import sqlite3
from collections.abc import Iterator
from itertools import chain, groupby, islice
from operator import itemgetter

from rummy_referee.audit.examining import Chunk
from rummy_referee.audit.findings import Finding
from rummy_referee.audit.seats import Seat, breaches
from rummy_referee.hands.rules import MOST_PLAYERS
from rummy_referee.logs.rows import Row
from rummy_referee.refusals import quote

_MOST_SEATS_READ = 100


class Deals:
    """Those of one file. A row that may be `last_standing` waits here until the file ends."""

    def __init__(self) -> None:
        self._base = sqlite3.connect("")  # An unnamed database spills to disk.
        self._base.execute(f"CREATE TABLE seats (source, line, waiting, {', '.join(Seat._fields)})")

    def close(self) -> None:
        self._base.close()

    def add(self, rows: list[Row], chunk: Chunk) -> None:
        def waiting(index: int) -> bytes | None:
            if index not in chunk.if_last_standing:
                return None
            return pickle.dumps((rows[index], chunk.findings[index], chunk.if_last_standing[index]))

        seats = [(*rows[index][:2], waiting(index), *seat) for index, seat in chunk.seats.items()]
        self._base.executemany(
            f"INSERT INTO seats VALUES (?, ?, ?{', ?' * len(Seat._fields)})", seats
        )

    def why_no_deal_ids(self) -> str | None:
        repeated = self._base.execute(
            "SELECT deal, player FROM seats GROUP BY deal, player "
            "HAVING count(*) > CASE player WHEN '' THEN ? ELSE 1 END LIMIT 1",
            (MOST_PLAYERS,),
        ).fetchone()
        if not repeated:
            return None
        deal, player = map(quote, repeated)
        return f"deal {deal} has {f'{player} twice' if repeated[1] else 'more rows than a table'}"

    def unchecked(self) -> Iterator[tuple[Row, Finding | None]]:
        for (waiting,) in self._base.execute("SELECT waiting FROM seats WHERE waiting NOT NULL"):
            yield pickle.loads(waiting)[:2]

    def checked(self) -> Iterator[tuple[Row, Finding | None]]:
        """The rows that waited, each with its finding if it has one; and each impossible deal."""
        ordered = self._base.execute("SELECT * FROM seats ORDER BY deal, rowid")
        for deal, rest in groupby(ordered, itemgetter(3)):
            rows = list(islice(rest, _MOST_SEATS_READ))
            seats = [Seat._make(row[3:]) for row in rows]
            all_went_out = len(seats) > 1 and sum(seat.fate != "out" for seat in seats) == 1
            for stored in chain(rows, rest):
                if stored[2]:
                    row, as_won, as_last_standing = pickle.loads(stored[2])
                    yield row, as_last_standing if all_went_out else as_won
            if found := breaches(seats):
                lines = ", ".join(map(str, dict.fromkeys(row[1] for row in rows[:12])))
                detail = (
                    f"Deal {quote(deal)} (lines: {lines}) cannot have happened. {' '.join(found)}"
                )
                yield (
                    Row(rows[0][0], rows[0][1], ""),
                    Finding("impossible_deal", detail, id=deal[:200]),
                )
