"""A list of rows that may outgrow memory, and so spills to disk, where SQL can sum it up."""

import sqlite3
from collections.abc import Iterator, Sequence
from typing import Any

from rummy_referee.files.scratch import or_no_space

_ROWS_IN_MEMORY = 20_000


class Spill:
    """In SQL it is the table `rows`. Like the tallies that hold one, it merges and pickles."""

    def __init__(self, columns: Sequence[str], rows: Sequence[tuple[Any, ...]] = ()) -> None:
        self._columns, self._rows = columns, list(rows)
        self._base: sqlite3.Connection | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Spill, (self._columns, list(self))

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        yield from self._base.execute("SELECT * FROM rows") if self._base else ()
        yield from self._rows

    def __del__(self) -> None:
        if self._base:
            self._base.close()

    def append(self, *row: Any) -> None:
        self._rows.append(row)

    def merge(self, other: "Spill") -> None:
        self._rows += other
        if len(self._rows) > _ROWS_IN_MEMORY:
            self.execute("")

    def execute(self, sql: str, *values: Any) -> sqlite3.Cursor:
        if not self._base:
            self._base = sqlite3.connect("", check_same_thread=False)  # Unnamed, and on disk.
            self._base.execute(f"CREATE TABLE rows ({', '.join(self._columns)})")
        rows, self._rows = self._rows, []
        insert = f"INSERT INTO rows VALUES ({','.join('?' * len(self._columns))})"
        with or_no_space():
            self._base.executemany(insert, rows)
            return self._base.execute(sql, values)
