"""Bringing each deal's rows together on disk, in memory that stays flat."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.util import find_spec
from itertools import chain, groupby, islice
from operator import itemgetter
from pathlib import Path
from typing import Any

from rummy_referee.hands.rules import MOST_PLAYERS
from rummy_referee.logs.deal import MOST_ROWS
from rummy_referee.logs.formats.databases import connect_duckdb
from rummy_referee.logs.formats.sources import no_space
from rummy_referee.refusals import quote

KeyedRow = tuple[str, str, int, float | None, bytes]
"""Its deal, player, position and order, and the row itself, pickled."""

_ROWS_AT_ONCE, _ROWS_HELD = 5000, 25_000
_MOST_SEATS = 100
_FIRSTS = "(SELECT deal, min(position) AS position, min(turn) AS turn FROM rows GROUP BY deal)"
_STARTS = (
    f"SELECT CASE WHEN turn > 1 THEN 2 ELSE turn END, count(*) FROM {_FIRSTS} "
    "WHERE turn NOT NULL GROUP BY 1"
)
_DEALS_BY_ORDER = (
    "SELECT turn, CASE WHEN min(deal) < max(deal) THEN 2 ELSE 1 END FROM rows "
    "WHERE turn < 1000 GROUP BY turn"
)
_SEATED_TWICE = (
    "SELECT 0, min(position), deal, player FROM rows GROUP BY deal, player HAVING count(*) > "
    f"CASE player WHEN '' THEN {MOST_PLAYERS} ELSE 1 END ORDER BY 2 LIMIT 1"
)
_CROWDED = (
    "SELECT 1, min(position), deal, '' FROM rows GROUP BY deal "
    f"HAVING count(*) > {_MOST_SEATS} ORDER BY 2 LIMIT 1"
)


@dataclass
class Overview:
    """What some deals show of their whole log. Those of different deals add up."""

    starts: Counter[float] = field(default_factory=Counter)
    """Deals by their first `order`: 0, 1, or 2 for any more."""
    deals_by_order: Counter[float] = field(default_factory=Counter)
    """Only whether there is more than one is exact."""
    misfits: list[tuple[int, int, str, str]] = field(default_factory=list)
    """Ids that cannot be a deal's: a rank, a position, the id, and a player who is in it twice."""

    def __add__(self, other: "Overview") -> "Overview":
        orders = self.deals_by_order + other.deals_by_order
        return Overview(self.starts + other.starts, orders, self.misfits + other.misfits)

    @property
    def usual_start(self) -> float | None:
        """The `order` with which most deals start, if each counts its own."""
        if max(self.deals_by_order.values(), default=0) < 2:
            return None
        return next((n for n in (0, 1) if 2 * self.starts[n] >= self.starts.total()), None)

    @property
    def why_no_deal_ids(self) -> str | None:
        if not self.misfits:
            return None
        *_, deal, player = min(self.misfits)
        return f"deal {quote(deal)} has {f'{quote(player)} twice' if player else 'too many rows'}"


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

    def overview(self, of_order: bool, of_seats: bool) -> Overview:
        """`of_seats` is for rows that each stand for one player of a deal."""
        self.flush()
        overview = Overview()
        if self.rows and of_order:
            overview.starts.update(dict(self._all(_STARTS)))
            overview.deals_by_order.update(dict(self._all(_DEALS_BY_ORDER)))
        if self.rows and of_seats:
            overview.misfits = self._all(_SEATED_TWICE) or self._all(_CROWDED)
        return overview

    def deals(self, each_row_alone: bool) -> Iterator[list[bytes]]:
        """In the order of their first rows. Of one that is too long, only enough to show it."""
        query = (
            f"SELECT firsts.position, rows.row FROM rows JOIN {_FIRSTS} AS firsts USING (deal) "
            "ORDER BY firsts.position, rows.position"
        )
        self.flush()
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

    def _all(self, query: str) -> list[Any]:
        with _or_no_space():
            return list(self._base.execute(query).fetchall())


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
