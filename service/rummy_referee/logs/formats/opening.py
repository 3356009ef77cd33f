"""Telling a file's format from its content, and opening it as tables of raw rows."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path, PurePath
from typing import IO

from rummy_referee.files.scratch import copy_to_disk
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
from rummy_referee.logs.formats.delimited import DELIMITERS, split_rows
from rummy_referee.logs.formats.documents import COMMENT, stream_items
from rummy_referee.logs.formats.parquet import PARQUET, read_parquet
from rummy_referee.logs.formats.raw import (
    HEADER_WITHIN,
    Header,
    HeaderJudge,
    RawRow,
    RawTable,
    best_header,
)
from rummy_referee.logs.formats.sources import ZIP, Source
from rummy_referee.logs.formats.sqlite import SQLITE, read_sqlite

_BLANK = " \t\r\n\x1a"
_LONGEST_HEADER = 100_000
_ROWS_BETWEEN_LOOKS = 50
_TO_CSV = "Export its tables as CSV or JSON Lines"
_UNREAD = {
    b"\xd0\xcf\x11\xe0": "an old or locked Excel file. Save it as xlsx or CSV",
    b"PGDMP": f"a PostgreSQL dump. Restore it. {_TO_CSV}",
}
_SQL = re.compile(r"(?i)\s*(CREATE TABLE|INSERT INTO|COPY .* FROM stdin|-- .*(SQL|database) dump)")
_ITEMS = re.compile(rf'(?:\s|{COMMENT})*+(\[\s*(\{{|\]\s*$)|\{{[ \t]*[\r\n]\s*")', re.S)
_NO_ROW = re.compile(rf"[\s\x1a]*({COMMENT}\s*)?")


@dataclass
class Opener:
    judge_header: HeaderJudge
    encoding: str | None
    scratch: Path
    notes: list[str]
    wants_view: Callable[[str], bool]
    """It is given the name of each view in a database."""
    bytes_read: int = 0

    def tables(self, source: Source, parts: Sequence[range] = ()) -> Iterator[RawTable]:
        """`parts` are the rows that are wanted of a Parquet file, if not all are."""
        with source.open() as stored:
            stream = source.unpacked(stored)
            start, read_before = start_of(stream), self.bytes_read
            for mark, what in _UNREAD.items():
                if start.startswith(mark):
                    raise BadFile(f"{source.name} is {what}.")
            if start.startswith((*ZIP, SQLITE, PARQUET)):
                path = source.path
                if source.member is not None or stream is not stored:
                    path = copy_to_disk(stream, self.scratch, source.name)
                yield from self._binary_tables(path, source.name, start, parts)
            else:
                text = as_text(stream, self.encoding)
                table = self._text_table(text, source.name, text_of(start, self.encoding))
                pieces = self._counting_bytes(table.rows, stored, read_before)
                yield table._replace(rows=chain.from_iterable(pieces))
            self.bytes_read = read_before + source.size

    def _counting_bytes(
        self, rows: Iterator[RawRow], stored: IO[bytes], read_before: int
    ) -> Iterator[list[RawRow]]:
        while piece := list(islice(rows, _ROWS_BETWEEN_LOOKS)):
            self.bytes_read = read_before + stored.tell()
            yield piece

    def _binary_tables(
        self, path: Path, name: str, start: bytes, parts: Sequence[range]
    ) -> Iterator[RawTable]:
        if start.startswith(PARQUET):
            yield from read_parquet(path, name, self.scratch, parts)
        elif start.startswith(SQLITE):
            yield from read_sqlite(path, name, start, self.wants_view)
        else:
            yield from self._sheets(path, name)

    def _sheets(self, path: Path, name: str) -> Iterator[RawTable]:
        from rummy_referee.logs.formats.workbook import read_sheets  # It needs the audit extra.

        for sheet, rows in read_sheets(path, name, self.notes):
            file, names = f"{name}[{sheet}]", (sheet, PurePath(name).name)
            top = list(islice(rows, HEADER_WITHIN))
            if header := best_header(top, names, self.judge_header):
                yield header.table(file, names, chain(top, rows))
            elif top:
                yield RawTable(file, "line", names, chain(top, rows), headings=[])

    def _text_table(self, text: IO[str], name: str, start: str) -> RawTable:
        names = (PurePath(name).name,)
        if _ITEMS.match(start):
            self.notes.append(f"In {name}, a line's number is that of an item, from 1.")
            return RawTable(name, "line", names, stream_items(text))
        rest = read_lines(text)
        top = _top_of(rest)
        headers = self._headers_by_delimiter(top, names)
        if not headers:
            return RawTable(name, "line", names, _lines_of_json(chain(top, rest)))
        delimiter = max(headers, key=lambda delimiter: headers[delimiter].merit)
        header = headers[delimiter]
        telling = _lines_that_tell_the_format(top, header)
        if any(line.lstrip().startswith("{") for line in telling):
            return RawTable(name, "line", names, _lines_of_json(chain(top, rest)))
        if not header.fit.is_whole and any(map(_SQL.match, telling)):
            raise BadFile(f"{name} is an SQL dump. Load it into a database. {_TO_CSV}.")
        rows = split_rows(chain(top, rest), delimiter, len(header.headings))
        return header.table(name, names, rows)

    def _headers_by_delimiter(self, top: list[Line], names: tuple[str, ...]) -> dict[str, Header]:
        short: list[Line] = [
            (number, text)
            for number, text in top
            if isinstance(text, str) and len(text) < _LONGEST_HEADER
        ]
        headers = {}
        for delimiter in DELIMITERS:
            rows = split_rows(iter(short), delimiter, width=0)
            if header := best_header(rows, names, self.judge_header):
                headers[delimiter] = header
        return headers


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


def _lines_that_tell_the_format(top: list[Line], header: Header) -> list[str]:
    """Below a header that has every column, a line is a row whatever it looks like."""
    if header.fit.is_whole:
        top = [(number, text) for number, text in top if number <= header.line]
    return [text for _, text in top if isinstance(text, str)]


def _lines_of_json(lines: Iterable[Line]) -> Iterator[RawRow]:
    for number, text in lines:
        if isinstance(text, Broken) or not _NO_ROW.fullmatch(text):
            yield number, text
