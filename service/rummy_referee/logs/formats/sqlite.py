"""The tables of an SQLite database, as rows of text."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from rummy_referee.files.scratch import or_no_space
from rummy_referee.files.text import LONGEST_LINE, BadFile, text_or_hex
from rummy_referee.logs.formats.raw import RawTable, SplitRow, unread_table

SQLITE = b"SQLite format 3\0"
_NAMES = "SELECT name FROM sqlite_master WHERE type = ? AND name NOT GLOB 'sqlite_*' ORDER BY name"
# SQL can run for ever. These bound a query or a view by the rows that it has to work on.
_STEPS, _STEPS_A_ROW, _STEPS_BETWEEN_LOOKS = 50_000_000, 2000, 100_000
_ROWS_GIVEN, _ROWS_GIVEN_A_ROW = 100_000, 100


def read_sqlite(
    path: Path, name: str, start: bytes, wants_view: Callable[[str], bool]
) -> Iterator[RawTable]:
    # Even a reader leaves files beside a database with a write-ahead log. This one's is empty.
    mode = "immutable=1" if _has_a_write_ahead_log(start) else "mode=ro"
    with (
        _or_unusable(name),
        closing(sqlite3.connect(f"{path.as_uri()}?{mode}", timeout=1, uri=True)) as base,
    ):
        base.text_factory = _decoded
        base.execute("BEGIN")  # So that every table is read as of one moment.
        readable = []
        for (table,) in base.execute(_NAMES, ["table"]).fetchall():
            yield (opened := _table(base, table, f"{name}[{table}]"))
            if not opened.why_unread:
                readable.append(table)
        for (view,) in base.execute(_NAMES, ["view"]).fetchall():
            if wants_view(view):
                rows = sum(_length_of(base, table) for table in readable)
                sql = f"SELECT * FROM {quoted(view)}"
                yield selected(
                    base, sql, rows, RawTable(f"{name}[{view}]", "row", (view,), iter(()))
                )


def require_not_in_use(name: str, start_of_neighbour: Callable[[str], bytes]) -> None:
    """A journal that is done with may be kept, with zeros at its start."""
    if start_of_neighbour("-wal") or any(start_of_neighbour("-journal")[:1]):
        raise in_use(name)


def in_use(name: str) -> BadFile:
    return BadFile(
        f"{name} is a database in use: it is locked, has changes in its journal, or changed while "
        "it was read. Close it, or make a copy with sqlite3's .backup."
    )


def quoted(name: str) -> str:
    """SQL has no parameter for a name. With its quotes doubled, it is only a name."""
    return '"{}"'.format(name.replace('"', '""'))


def _length_of(base: sqlite3.Connection, table: str) -> int:
    (rows,) = base.execute(f"SELECT count(*) FROM {quoted(table)} NOT INDEXED").fetchone()
    return int(rows)


def selected(base: sqlite3.Connection, sql: str, rows_at_hand: int, table: RawTable) -> RawTable:
    """The table, with the headings and rows that someone else's SQL gives."""
    looks = count()
    most_looks = (_STEPS + _STEPS_A_ROW * rows_at_hand) // _STEPS_BETWEEN_LOOKS
    base.set_progress_handler(lambda: next(looks) > most_looks, _STEPS_BETWEEN_LOOKS)
    base.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, LONGEST_LINE)
    with or_bad_sql(table.file):
        cursor = base.execute(sql)
    if not cursor.description:
        raise BadFile(f"{table.file}: its query selects nothing.")
    rows = _rows_selected(cursor, table.file, _ROWS_GIVEN + _ROWS_GIVEN_A_ROW * rows_at_hand)
    return table._replace(rows=rows, headings=[heading for heading, *_ in cursor.description])


def _rows_selected(cursor: sqlite3.Cursor, file: str, most: int) -> Iterator[SplitRow]:
    with or_bad_sql(file):
        for number, row in enumerate(cursor, start=1):
            if number > most:
                raise BadFile(
                    f"{file}: its query gives over {most:,} rows. Does a join lack its ON?"
                )
            yield number, _as_texts(row)


@contextmanager
def or_bad_sql(file: str) -> Iterator[None]:
    try:
        with or_no_space():
            yield
    except (sqlite3.Error, ValueError) as error:
        if str(error) == "interrupted":
            advice = "A JOIN is far quicker than a subquery for each row"
            raise BadFile(f"{file}: its query takes too many steps. {advice}.") from None
        raise BadFile(f"{file}: SQLite refuses its query: {str(error).rstrip('.')}.") from None


def _has_a_write_ahead_log(start: bytes) -> bool:
    """Byte 18 of the file's header is its write version, which is 2 in that case."""
    return start[18:19] == b"\2"


def _table(base: sqlite3.Connection, table: str, file: str) -> RawTable:
    with _or_unusable(file):
        try:
            cursor = base.execute(f"SELECT * FROM {quoted(table)} NOT INDEXED")
        except sqlite3.OperationalError as error:
            if not str(error).startswith("no such"):
                raise
            return unread_table(file, (table,), f"needs an extension of SQLite ({error})")
    headings = [heading for heading, *_ in cursor.description]
    return RawTable(file, "row", (table,), _rows(cursor, file), headings)


def _rows(cursor: sqlite3.Cursor, file: str) -> Iterator[SplitRow]:
    with _or_unusable(file):
        for number, row in enumerate(cursor, start=1):
            yield number, _as_texts(row)


def _as_texts(row: tuple[Any, ...]) -> list[str]:
    return [cell if type(cell) is str else _as_text(cell) for cell in row]


def _decoded(stored: bytes) -> str:
    return stored.decode() if stored.isascii() else stored.decode(errors="windows-1252-or-mark")


def _as_text(cell: Any) -> str:
    if isinstance(cell, bytes):
        return text_or_hex(cell)
    return "" if cell is None else str(cell)


@contextmanager
def _or_unusable(name: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if "locked" in str(error):
            raise in_use(name) from None
        raise BadFile(
            f"{name} is an SQLite database that is damaged or unreadable: {error}."
        ) from None
