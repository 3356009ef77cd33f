"""The tables of an SQLite database, as rows of text."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from rummy_referee.files.text import BadFile, text_of
from rummy_referee.logs.formats.raw import RawTable, SplitRow
from rummy_referee.logs.formats.sources import in_use

SQLITE = b"SQLite format 3\0"
_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"


def read_sqlite(path: Path, name: str, start: bytes) -> Iterator[RawTable]:
    # Even a reader leaves files beside a database with a write-ahead log. This one's is empty.
    mode = "immutable=1" if _has_a_write_ahead_log(start) else "mode=ro"
    with (
        _or_unusable(name),
        closing(sqlite3.connect(f"{path.as_uri()}?{mode}", timeout=1, uri=True)) as base,
    ):
        base.text_factory = _decoded
        base.execute("PRAGMA trusted_schema = OFF")
        base.execute("BEGIN")  # So that every table is read as of one moment.
        for (table,) in sorted(base.execute(_TABLES)):
            yield _table(base, table, f"{name}[{table}]")


def _has_a_write_ahead_log(start: bytes) -> bool:
    """Byte 18 of the file's header is its write version, which is 2 in that case."""
    return start[18:19] == b"\2"


def _table(base: sqlite3.Connection, table: str, file: str) -> RawTable:
    # SQL has no parameter for a table's name. With its quotes doubled, it is only a name.
    quoted = table.replace('"', '""')
    with _or_unusable(file):
        cursor = base.execute(f'SELECT * FROM "{quoted}" NOT INDEXED')
    headings = [heading for heading, *_ in cursor.description]
    return RawTable(file, "row", (table,), _rows(cursor, file), headings)


def _rows(cursor: sqlite3.Cursor, file: str) -> Iterator[SplitRow]:
    with _or_unusable(file):
        for number, row in enumerate(cursor, start=1):
            yield number, [cell if type(cell) is str else _as_text(cell) for cell in row]


def _decoded(stored: bytes) -> str:
    return stored.decode() if stored.isascii() else stored.decode(errors="windows-1252-or-mark")


def _as_text(cell: Any) -> str:
    if isinstance(cell, bytes):  # An id may be stored as bytes that are no text.
        return text_of(cell) if cell.isascii() or cell[:1] in b"[{" else cell.hex()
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
