"""Telling a file's format from its content, and opening it as tables of raw rows."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice
from pathlib import Path, PurePath
from typing import IO, Any, NamedTuple

from rummy_referee.files.text import (
    LONGEST_LINE,
    BadFile,
    Broken,
    Line,
    as_text,
    read_lines,
    start_of,
    text_of,
)
from rummy_referee.logs.formats.databases import read_parquet, read_sqlite
from rummy_referee.logs.formats.documents import COMMENT, stream_items
from rummy_referee.logs.formats.sources import ZIP, Source, copy_to_disk
from rummy_referee.logs.maps import Map
from rummy_referee.logs.rows import (
    HEADER_WITHIN,
    Layout,
    Needs,
    RawRow,
    SplitRow,
    Unended,
    reaches_into_cells,
)

_SQLITE, PARQUET = b"SQLite format 3\0", b"PAR1"
_DELIMITERS = ",;\t|"
_BLANK = " \t\r\n\x1a"
_LONGEST_HEADER = 100_000
_MOST_LINES_IN_A_ROW = 200
_TO_CSV = "Export its tables as CSV or JSON Lines"
_UNREAD = {
    b"\xd0\xcf\x11\xe0": "an old or locked Excel file. Save it as xlsx or CSV",
    b"PGDMP": f"a PostgreSQL dump. Restore it. {_TO_CSV}",
}
_SQL = re.compile(r"(?i)\s*(CREATE TABLE|INSERT INTO|COPY .* FROM stdin|-- .*(SQL|database) dump)")
_ITEMS = re.compile(rf'(?:\s|{COMMENT})*+(\[\s*(\{{|\]\s*$)|\{{[ \t]*[\r\n]\s*")', re.S)
_NO_ROW = re.compile(rf"[\s\x1a]*({COMMENT}\s*)?")


class RawTable(NamedTuple):
    layout: Layout
    header_line: int
    rows: Iterator[RawRow]

    @property
    def name(self) -> str:
        """As a map's `[tables]` would have it."""
        inner = re.search(r"\[(.*)\]$", self.layout.file)
        return inner[1] if inner else PurePath(self.layout.file).name.partition(".")[0]


@dataclass
class Opener:
    """`needs` helps to tell a header from the titles above it."""

    map: Map
    needs: Needs
    encoding: str | None
    scratch: Path
    notes: list[str]
    bytes_read: int = 0

    def tables(self, source: Source, parts: Sequence[range] = ()) -> Iterator[RawTable]:
        """`parts` are the rows wanted of a Parquet file, if not all."""
        with source.open() as stored:
            stream = source.unpacked(stored)
            start, before = start_of(stream), self.bytes_read
            for mark, what in _UNREAD.items():
                if start.startswith(mark):
                    raise BadFile(f"{source.name} is {what}.")
            if start.startswith((*ZIP, _SQLITE, PARQUET)):
                is_real = source.member is None and stream is stored
                path = source.path if is_real else copy_to_disk(stream, self.scratch, source.name)
                yield from self._stored_tables(path, source.name, start, parts)
            else:
                text = as_text(stream, self.encoding)
                table = self._text(text, source.name, text_of(start, self.encoding))
                yield table._replace(rows=self._with_progress(table.rows, stored, before))
            self.bytes_read = before + source.size

    def _with_progress(
        self, rows: Iterator[RawRow], stored: IO[bytes], before: int
    ) -> Iterator[RawRow]:
        def pieces() -> Iterator[list[RawRow]]:
            while piece := list(islice(rows, HEADER_WITHIN)):
                self.bytes_read = before + stored.tell()
                yield piece

        return chain.from_iterable(pieces())

    def _stored_tables(
        self, path: Path, name: str, start: bytes, parts: Sequence[range]
    ) -> Iterator[RawTable]:
        if start.startswith(PARQUET):
            yield self._headed(
                name, PurePath(name).name, read_parquet(path, name, self.scratch, parts)
            )
        elif start.startswith(_SQLITE):
            for table, rows in read_sqlite(path, name, start):
                yield self._headed(f"{name}[{table}]", table, rows)
        else:
            from rummy_referee.logs.formats.workbook import read_sheets  # It needs the audit extra.

            for sheet, rows in read_sheets(path, name, self.notes):
                patterns = self.map.patterns_for(sheet) or self.map.patterns_for(
                    PurePath(name).name
                )
                layout = Layout(f"{name}[{sheet}]", "line", tuple(patterns))
                top = list(islice(rows, HEADER_WITHIN))
                if top:
                    _, line, headings = self._best_header(top, layout)
                    yield _below(layout, line, headings, chain(top, rows))

    def _headed(self, name: str, table: str, rows: Iterator[SplitRow]) -> RawTable:
        headings = next(rows)[1]
        assert isinstance(headings, list)
        return RawTable(Layout(name, "row", tuple(self.map.patterns_for(table)), headings), 0, rows)

    def _text(self, text: IO[str], name: str, start: str) -> RawTable:
        layout = Layout(name, "line", tuple(self.map.patterns_for(PurePath(name).name)))
        if _ITEMS.match(start):
            self.notes.append(f"In {name}, a line's number is that of an item, from 1.")
            return RawTable(layout, 0, stream_items(text))
        top = _top_of(rest := read_lines(text))
        short = [
            (n, line) for n, line in top if isinstance(line, str) and len(line) < _LONGEST_HEADER
        ]
        found = [(*self._best_header(_split(iter(short), d, 0), layout), d) for d in _DELIMITERS]
        (is_whole, *_), line, headings, delimiter = max(found, key=lambda each: each[0])
        above = [text for number, text in top if isinstance(text, str) and number <= line]
        texts = above if is_whole else [text for _, text in top if isinstance(text, str)]
        if not headings or any(text.lstrip().startswith("{") for text in texts):
            lines = chain(top, rest)
            rows = (r for r in lines if isinstance(r[1], Broken) or not _NO_ROW.fullmatch(r[1]))
            return RawTable(layout, 0, rows)
        if not is_whole and any(map(_SQL.match, texts)):
            raise BadFile(f"{name} is an SQL dump. Load it into a database. {_TO_CSV}.")
        return _below(layout, line, headings, _split(chain(top, rest), delimiter, len(headings)))

    def _best_header(
        self, rows: Iterable[SplitRow], layout: Layout
    ) -> tuple[tuple[int, ...], int, list[str]]:
        """The first row that has every column needed, else the one that comes nearest."""
        map = self.map.for_table(layout.patterns)
        headers: list[tuple[tuple[int, ...], int, list[str]]] = [((0, -len(self.needs) - 1), 0, [])]
        for line, cells in rows:
            if isinstance(cells, list) and "".join(cells).strip():
                names = set(map.name_columns(cells)) - {None}
                lacks = sum(names.isdisjoint(choice) for choice in self.needs)
                filled = sum(bool(cell.strip()) for cell in cells)
                if reaches_into_cells(cells, map) or (self.needs and not lacks):
                    headers.append(((1, -line, len(cells)), line, cells))
                else:
                    headers.append(((0, -lacks, len(names), filled), line, cells))
        return max(headers, key=lambda header: header[0])


def _below(layout: Layout, line: int, headings: list[str], rows: Iterable[SplitRow]) -> RawTable:
    rows = iter(rows)
    for row in rows:
        if row[0] > line:
            rows = chain([row], rows)
            break
    return RawTable(layout._replace(headings=list(headings)), line, rows)


def _top_of(lines: Iterator[Line]) -> list[Line]:
    """The lines in which a header is looked for."""
    top: list[Line] = []
    size = 0
    for number, text in lines:
        if top or isinstance(text, Broken) or text.strip(_BLANK):
            top.append((number, text))
        size += len(text)
        if len(top) == HEADER_WITHIN or size > LONGEST_LINE:
            break
    return top


def _split(lines: Iterator[Line], delimiter: str, width: int) -> Iterator[SplitRow]:
    """One bad quote spoils one row only. CSV libraries lose the rows up to the next, unsaid."""
    csv.field_size_limit(max(csv.field_size_limit(), 2 * LONGEST_LINE))
    ahead: deque[Line] = deque()
    while line := ahead.popleft() if ahead else next(lines, None):
        number, text = line
        if isinstance(text, Broken):
            yield number, text
            continue
        if '"' not in text:
            cells = text.rstrip("\r\n\x1a").split(delimiter)
        else:
            cells = _cells(text, delimiter, strict=text.count('"') % 2 == 1)
            cells = cells or _continued(text, ahead, lines, delimiter, width)
        is_unended = text[-1:] not in "\r\n"
        if not cells:
            why = "A quote opens a cell and does not close it."
            yield number, Broken(why, is_unended, text.replace('"', "").split(delimiter))
        else:
            yield number, Unended(cells) if is_unended else cells


def _continued(
    text: str, ahead: deque[Line], lines: Iterator[Line], delimiter: str, width: int
) -> list[str]:
    """The cells of a row that goes on over the next lines; none, if a quote is only astray."""
    taken, quotes = [text], text.count('"')
    while quotes % 2 and len(taken) <= _MOST_LINES_IN_A_ROW and sum(map(len, taken)) < LONGEST_LINE:
        if len(taken) > len(ahead):
            ahead.extend(islice(lines, 1))
        if len(taken) > len(ahead) or not isinstance(more := ahead[len(taken) - 1][1], str):
            return []
        taken.append(more)
        quotes += more.count('"')
    cells = _cells("".join(taken), delimiter, strict=True)
    if not cells or _are_rows(taken, cells, delimiter, width):
        return []
    for _ in taken[1:]:
        ahead.popleft()
    return cells


def _are_rows(lines: list[str], cells: list[str], delimiter: str, width: int) -> bool:
    """Whether lines that two stray quotes seem to join are each as wide as a row of their own."""
    if any("\n" in cell and cell.lstrip().startswith(("[", "{")) for cell in cells):
        return False
    widths = {len(re.sub(r'"[^"]*"', "", line).split(delimiter)) for line in lines}
    return width > 1 and (widths == {width} or (len(cells) != width and max(widths) >= width))


def _cells(text: str, delimiter: str, strict: bool) -> list[str]:
    try:
        return next(csv.reader([text], _dialect(delimiter, strict)))
    except csv.Error:
        return []


@cache
def _dialect(delimiter: str, strict: bool) -> Any:
    return csv.reader([], delimiter=delimiter, skipinitialspace=True, strict=strict).dialect
