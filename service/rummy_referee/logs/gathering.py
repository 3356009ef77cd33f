"""Bringing each deal's rows together on disk, in memory that stays flat."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from itertools import chain, groupby, islice
from operator import itemgetter
from pathlib import Path
from typing import Any

from rummy_referee.hands.rules import MOST_PLAYERS
from rummy_referee.logs.databases import connect_duckdb
from rummy_referee.logs.deals import MOST_ROWS
from rummy_referee.logs.sources import no_space
from rummy_referee.refusals import quote

KeyedRow = tuple[str, str, int, float | None, bytes]
"""Its deal, player, position and order, and the row itself, pickled."""

_ROWS_AT_ONCE, _ROWS_HELD = 5000, 25_000
_MOST_SEATS = 100
_FIRSTS = "(SELECT deal, min(position) AS position, min(turn) AS turn FROM rows GROUP BY deal)"


class Gatherer:
    """With DuckDB. Where the audit extra is not installed, SQLite runs the same SQL, slowly."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._base: Any = None
        self._held: list[KeyedRow] = []
        self.rows = 0

    def close(self) -> None:
        if self._base:
            self._base.close()

    def add(self, rows: list[KeyedRow]) -> None:
        self._held += rows
        self.rows += len(rows)
        if len(self._held) >= _ROWS_HELD:
            self.flush()

    def flush(self) -> None:
        rows, self._held = self._held, []
        if not rows:
            return
        with _or_no_space():
            self._base = self._base or self._connect()
            if isinstance(self._base, sqlite3.Connection):
                self._base.executemany("INSERT INTO rows VALUES (?, ?, ?, ?, ?)", rows)
            else:
                self._add_columns(rows)

    def why_no_deal_ids(self) -> str | None:
        """Of rows that each stand for one player of a deal."""
        repeated = self._first(
            "SELECT deal, player FROM rows GROUP BY deal, player HAVING count(*) > "
            f"CASE player WHEN '' THEN {MOST_PLAYERS} ELSE 1 END ORDER BY min(position)"
        ) or self._first(
            f"SELECT deal, '' FROM rows GROUP BY deal HAVING count(*) > {_MOST_SEATS} ORDER BY deal"
        )
        return repeated and why_no_deal(*repeated)

    def usual_start(self) -> float | None:
        """The `order` with which most deals start, if each counts its own."""
        is_shared = (
            "SELECT 1 FROM rows WHERE turn < 1000 GROUP BY turn HAVING min(deal) < max(deal)"
        )
        commonest = (
            f"SELECT turn, count(*) >= sum(count(*)) OVER () / 2.0 FROM {_FIRSTS} "
            "WHERE turn NOT NULL GROUP BY turn ORDER BY count(*) DESC, turn"
        )
        start, is_usual = self._first(commonest) or (0, False)
        return start if is_usual and start <= 1 and self._first(is_shared) else None

    def deals(self, each_row_alone: bool) -> Iterator[list[bytes]]:
        """In the order of their first rows. Of one that is too long, only enough to show it."""
        query = (
            f"SELECT firsts.position, rows.row FROM rows JOIN {_FIRSTS} AS firsts USING (deal) "
            "ORDER BY firsts.position, rows.position"
        )
        with _or_no_space():
            found = self._base.execute(
                "SELECT position, row FROM rows ORDER BY position" if each_row_alone else query
            )
            rows = chain.from_iterable(iter(lambda: found.fetchmany(_ROWS_AT_ONCE), []))
            for _, own in groupby(rows, itemgetter(0)):
                yield list(map(itemgetter(1), islice(own, MOST_ROWS + 1)))

    def _connect(self) -> Any:
        base = connect_duckdb(self._scratch) if find_spec("duckdb") else sqlite3.connect("")
        base.execute(
            "CREATE TABLE rows (deal TEXT, player TEXT, position BIGINT, turn DOUBLE, row BLOB)"
        )
        return base

    def _add_columns(self, rows: list[KeyedRow]) -> None:
        import numpy as np  # DuckDB takes arrays five times as fast as lists.

        kinds = (object, object, np.int64, float, object)
        columns = zip("abcde", zip(*rows, strict=True), kinds, strict=True)
        self._base.register("more", {name: np.array(each, kind) for name, each, kind in columns})
        self._base.execute("INSERT INTO rows SELECT a, b, c, nullif(d, 'NaN'::DOUBLE), e FROM more")

    def _first(self, query: str) -> Any:
        with _or_no_space():
            return self._base.execute(f"{query} LIMIT 1").fetchone()


def why_no_deal(deal: str, player: str) -> str:
    return f"deal {quote(deal)} has {f'{quote(player)} twice' if player else 'too many rows'}"


@contextmanager
def _or_no_space() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
            raise KeyboardInterrupt from None  # DuckDB turns it into an error of its own.
        if type(error).__name__ in ("IOException", "OutOfMemoryException", "OperationalError"):
            raise no_space() from None
        raise
