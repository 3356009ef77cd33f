"""SQLite databases and Parquet files, as tables of text."""

import glob
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from rummy_referee.files.text import BadFile, text_of
from rummy_referee.logs.formats.sources import in_use
from rummy_referee.logs.rows import SplitRow

_ROWS_AT_ONCE = 5000
_WRITE_AHEAD = slice(18, 19), b"\2"
_NESTED = ("list", "struct", "map", "array")
_ROW = "file_row_number"
_MEMORY = "300MB"


def read_sqlite(path: Path, name: str, start: bytes) -> Iterator[tuple[str, Iterator[SplitRow]]]:
    """Each table, with its headings as row 0."""
    # Even a reader leaves files beside a database with a write-ahead log. This one's is empty.
    mode = "immutable=1" if start[_WRITE_AHEAD[0]] == _WRITE_AHEAD[1] else "mode=ro"
    with (
        _or_unusable(name),
        closing(sqlite3.connect(f"{path.as_uri()}?{mode}", 1, uri=True)) as base,
    ):
        base.text_factory = _decoded
        base.execute("PRAGMA trusted_schema = OFF")
        base.execute("BEGIN")  # So that every table is read as of one moment.
        listing = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
        for (table,) in sorted(base.execute(listing)):
            yield table, _sqlite_rows(base, table, name)


def _sqlite_rows(base: sqlite3.Connection, table: str, name: str) -> Iterator[SplitRow]:
    with _or_unusable(f"{name}[{table}]"):
        # SQL has no parameter for a table's name. With its quotes doubled, it is only a name.
        rows = base.execute('SELECT * FROM "{}" NOT INDEXED'.format(table.replace('"', '""')))
        yield 0, [column[0] for column in rows.description]
        for number, row in enumerate(rows, start=1):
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


def connect_duckdb(scratch: Path) -> Any:
    """It keeps to a fixed memory, spills to `scratch`, and never fetches an extension."""
    import duckdb

    settings: dict[str, Any] = {
        "memory_limit": _MEMORY,
        "threads": 2,
        "temp_directory": str(scratch / "duckdb"),
        "autoinstall_known_extensions": False,
    }
    base = duckdb.connect(config=settings)
    base.execute("SET enable_progress_bar = false")
    return base


def read_parquet(
    path: Path, name: str, scratch: Path, parts: Sequence[range] = ()
) -> Iterator[SplitRow]:
    """With its headings as row 0, and lists and objects as JSON. `parts` count rows from 0."""
    with _parquet(path, name, scratch) as select:
        described = select("*", "LIMIT 0").description
        yield 0, [column[0] for column in described]
        columns = ", ".join(
            f"coalesce({'to_json' if kind.id in _NESTED else ''}(#{place})::VARCHAR, '')"
            for place, (_, kind, *_) in enumerate(described, start=1)
        )
        clauses = {p.start: f"WHERE {_ROW} >= {p.start} AND {_ROW} < {p.stop}" for p in parts if p}
        for start, clause in (clauses or {0: ""}).items():
            rows = select(columns, clause)
            every = chain.from_iterable(iter(partial(rows.fetchmany, _ROWS_AT_ONCE), []))
            yield from enumerate(map(list, every), start=start + 1)


def parquet_length(path: Path, name: str, scratch: Path) -> int:
    """Its rows, or 0 if it cannot be read in parts, since a column hides DuckDB's numbering."""
    with _parquet(path, name, scratch) as select:
        names = [column[0].lower() for column in select("*", "LIMIT 0").description]
        return 0 if _ROW in names else int(select("count(*)", "").fetchone()[0])


@contextmanager
def _parquet(path: Path, name: str, scratch: Path) -> Iterator[Callable[[str, str], Any]]:
    import duckdb

    table, file = "read_parquet(?, hive_partitioning = false)", [glob.escape(str(path))]
    try:
        with closing(connect_duckdb(scratch)) as base:
            yield lambda what, clause: base.execute(f"SELECT {what} FROM {table} {clause}", file)
    except duckdb.Error as error:
        why = str(error).splitlines()[0].replace(str(path), name)
        raise BadFile(f"{name} is a Parquet file that is damaged or unreadable: {why}") from None
