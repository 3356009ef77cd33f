"""A Parquet file, as rows of text. This is all that DuckDB is needed for."""

import glob
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from typing import Any

from rummy_referee.files.text import BadFile
from rummy_referee.logs.formats.raw import RawTable, SplitRow

PARQUET = b"PAR1"
_ROWS_AT_ONCE = 5000
_NESTED = ("list", "struct", "map", "array")
_ROW_NUMBER = "file_row_number"
_MEMORY = "300MB"


def read_parquet(
    path: Path, name: str, scratch: Path, parts: Sequence[range] = ()
) -> Iterator[RawTable]:
    """Its one table, with lists and objects as JSON. `parts` count rows from 0."""
    with _opened(path, name, scratch) as file:
        yield RawTable(name, "row", (PurePath(name).name,), file.rows(parts), file.headings)


def parquet_length(path: Path, name: str, scratch: Path) -> int:
    """Its rows, or 0 if it cannot be read in parts, since a column hides DuckDB's numbering."""
    with _opened(path, name, scratch) as file:
        if _ROW_NUMBER in map(str.lower, file.headings):
            return 0
        (length,) = file.select("count(*)").fetchone()
        return int(length)


class _ParquetFile:
    def __init__(self, base: Any, path: Path, name: str) -> None:
        self._base, self._path, self._name = base, path, name
        described = self.select("*", "LIMIT 0").description
        self.headings: list[str] = [heading for heading, *_ in described]
        self._as_text = ", ".join(
            _as_text(number, kind) for number, (_, kind, *_) in enumerate(described, start=1)
        )

    def select(self, columns: str, clause: str = "") -> Any:
        query = f"SELECT {columns} FROM read_parquet(?, hive_partitioning = false) {clause}"
        return self._base.execute(query, [glob.escape(str(self._path))])

    def rows(self, parts: Sequence[range]) -> Iterator[SplitRow]:
        if not any(parts):
            yield from self._rows_after(0, "")
        for part in filter(None, parts):
            clause = f"WHERE {_ROW_NUMBER} >= {part.start} AND {_ROW_NUMBER} < {part.stop}"
            yield from self._rows_after(part.start, clause)

    def _rows_after(self, number: int, clause: str) -> Iterator[SplitRow]:
        with _or_unreadable(self._path, self._name):
            found = self.select(self._as_text, clause)
            while rows := found.fetchmany(_ROWS_AT_ONCE):
                yield from enumerate(map(list, rows), start=number + 1)
                number += len(rows)


def _as_text(number: int, kind: Any) -> str:
    """The SQL that gives a column as text."""
    value = f"to_json(#{number})" if kind.id in _NESTED else f"#{number}"
    return f"coalesce({value}::VARCHAR, '')"


@contextmanager
def _opened(path: Path, name: str, scratch: Path) -> Iterator[_ParquetFile]:
    """DuckDB keeps to a fixed memory, spills to `scratch`, and never fetches an extension."""
    import duckdb

    settings: dict[str, Any] = {
        "memory_limit": _MEMORY,
        "threads": 2,
        "temp_directory": str(scratch / "duckdb"),
        "autoinstall_known_extensions": False,
    }
    with _or_unreadable(path, name), closing(duckdb.connect(config=settings)) as base:
        base.execute("SET enable_progress_bar = false")
        yield _ParquetFile(base, path, name)


@contextmanager
def _or_unreadable(path: Path, name: str) -> Iterator[None]:
    import duckdb

    try:
        yield
    except duckdb.Error as error:
        why = str(error).splitlines()[0].replace(str(path), name)
        raise BadFile(f"{name} is a Parquet file that is damaged or unreadable: {why}") from None
