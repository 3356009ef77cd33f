"""A table that is a query. It runs on a copy of the tables that it names, and can only read."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Any

from rummy_referee.contract import wire
from rummy_referee.files.scratch import temporary_folder
from rummy_referee.files.text import Broken
from rummy_referee.logs.formats.opening import Opener
from rummy_referee.logs.formats.raw import UNCALCULATED, RawRow, RawTable
from rummy_referee.logs.formats.sources import Query
from rummy_referee.logs.formats.sqlite import or_bad_sql, quoted, selected
from rummy_referee.logs.headings import documents_of
from rummy_referee.printing import counted

_NULLS = ("", "NULL", "null", "\\N")
_NUMBER = re.compile(r"-?(0|[1-9]\d{0,17})|-?(0|[1-9]\d{0,11})\.\d{1,20}")
"""It leaves out what a number would not keep, such as the zeros of 007."""
_READING = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_RECURSIVE)
_FUNCTIONS_THAT_LOAD = ("load_extension", "fts3_tokenizer")


@dataclass
class QueryRun:
    """What one query did. It is whole once the last of its rows has been taken."""

    table: str
    file: str
    files_read: list[str] = field(default_factory=list)
    rows_read: int = 0
    rows_given: int = 0

    def __str__(self) -> str:
        read = counted(self.rows_read, "row")
        return f"The query {self.file} read {read}, and gave {self.rows_given:,}."


@dataclass
class _Copy:
    """The tables of one name, as one table of SQLite."""

    name: str
    number: int
    headings: list[str] = field(default_factory=list)
    indexes: dict[str, int] = field(default_factory=dict)
    """By the lower case of each heading, since SQL makes no more of a name."""
    texts: set[int] = field(default_factory=set)
    """The indexes of the columns that hold anything but numbers."""
    files: list[str] = field(default_factory=list)
    rows: int = 0
    broken: list[Broken] = field(default_factory=list)

    @property
    def _staging(self) -> str:
        return quoted(f"staging {self.number}")

    def start(self, base: sqlite3.Connection) -> None:
        base.execute(f"CREATE TABLE {self._staging} (unused)")

    def add_headings(self, table: RawTable, base: sqlite3.Connection) -> None:
        self.files.append(table.file)
        for heading in table.headings or []:
            self._index_of(heading.strip(), base)

    def add_row(self, table: RawTable, line: int, row: Any, base: sqlite3.Connection) -> None:
        self.rows += 1
        if isinstance(row, dict) and UNCALCULATED not in row.values():
            self._insert(row, base)
        else:
            why = row.why if isinstance(row, Broken) else "It is no row of values."
            self.broken.append(Broken(f"{table.file}, {table.unit} {line}: {why}"))

    def finish(self, base: sqlite3.Connection) -> None:
        """A column of numbers compares as numbers, and any other as text."""
        kinds = [
            f"{quoted(heading)} {'TEXT' if index in self.texts else 'NUMERIC'}"
            for index, heading in enumerate(self.headings)
        ]
        values = ", ".join(f"c{index}" for index in range(len(kinds)))
        if kinds:
            base.execute(f"CREATE TABLE {quoted(self.name)} ({', '.join(kinds)})")
            base.execute(f"INSERT INTO {quoted(self.name)} SELECT {values} FROM {self._staging}")
        base.execute(f"DROP TABLE {self._staging}")

    def _insert(self, row: dict[str, Any], base: sqlite3.Connection) -> None:
        cells = {self._index_of(heading, base): _as_cell(value) for heading, value in row.items()}
        for index, cell in cells.items():
            if cell and index not in self.texts and not _NUMBER.fullmatch(cell):
                self.texts.add(index)
        values = [None, *map(cells.get, range(len(self.headings)))]
        base.execute(f"INSERT INTO {self._staging} VALUES ({','.join('?' * len(values))})", values)

    def _index_of(self, heading: str, base: sqlite3.Connection) -> int:
        if heading.lower() not in self.indexes:
            base.execute(f"ALTER TABLE {self._staging} ADD COLUMN c{len(self.headings)}")
            self.indexes[heading.lower()] = len(self.headings)
            self.headings.append(heading)
        return self.indexes[heading.lower()]


def _as_cell(value: Any) -> str | None:
    if isinstance(value, dict | list | bool):
        return wire.encode(value).decode()
    return None if value is None or value in _NULLS else str(value)


def table_of(query: Query, opener: Opener, run: QueryRun) -> Iterator[RawTable]:
    """Its one table. The bad rows of the tables that it reads come last, so that none is lost."""
    with (
        temporary_folder(str(opener.scratch)) as folder,
        closing(sqlite3.connect(folder / "copies")) as base,
    ):
        with or_bad_sql(query.name):
            copies = _copy_tables(query, opener, base)
        read = _allow_only_reading(base)
        rows_at_hand = sum(copy.rows for copy in copies)
        table = RawTable(query.name, "result row", (query.table,), iter(()))
        table = selected(base, query.sql, rows_at_hand, table)
        used = [copy for copy in copies if copy.name.lower() in read]
        run.files_read = [file for copy in used for file in copy.files]
        run.rows_read = sum(copy.rows for copy in used)
        yield table._replace(rows=_counted(table.rows, used, run))


def _counted(rows: Iterator[RawRow], used: list[_Copy], run: QueryRun) -> Iterator[RawRow]:
    for row in rows:
        run.rows_given += 1
        yield row
    for copy in used:
        for broken in copy.broken:
            run.rows_given += 1
            yield run.rows_given, broken


def _copy_tables(query: Query, opener: Opener, base: sqlite3.Connection) -> list[_Copy]:
    def is_named(name: str) -> bool:
        word = re.escape(name.lower().replace('"', '""'))
        return bool(name and re.search(rf"(?<!\w){word}(?!\w)", query.sql.lower()))

    base.execute("PRAGMA journal_mode = OFF")
    own_opener = replace(opener, notes=[], wants_view=is_named)
    copies: dict[str, _Copy] = {}
    for source in query.inputs:
        for table in own_opener.tables(source):
            names = {name.lower(): name for name in table.short_names if is_named(name)}
            for key, name in names.items():
                if key not in copies:
                    copies[key] = _Copy(name, len(copies))
                    copies[key].start(base)
            if names:
                _copy_table(table, [copies[key] for key in names], base)
    for copy in copies.values():
        copy.finish(base)
    base.commit()
    return list(copies.values())


def _copy_table(table: RawTable, copies: list[_Copy], base: sqlite3.Connection) -> None:
    """A file may go by its own name and by its folder's."""
    for copy in copies:
        copy.add_headings(table, base)
    for line, row in documents_of(table):
        for copy in copies:
            copy.add_row(table, line, row, base)


def _allow_only_reading(base: sqlite3.Connection) -> set[str]:
    """The set that it returns fills with the tables that a query reads."""
    read: set[str] = set()

    def authorize(action: int, table: str | None, function: str | None, *_: Any) -> int:
        if action == sqlite3.SQLITE_READ and table:
            read.add(table.lower())
        is_a_plain_call = action == sqlite3.SQLITE_FUNCTION and function not in _FUNCTIONS_THAT_LOAD
        return sqlite3.SQLITE_OK if action in _READING or is_a_plain_call else sqlite3.SQLITE_DENY

    # SQLite sets these two up at their first use, which it reports as a write.
    base.execute("SELECT * FROM json_each('[]'), json_tree('[]')")
    base.set_authorizer(authorize)
    return read
