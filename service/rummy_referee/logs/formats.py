"""Telling a file's format from its content, and opening it as tables or as lines of JSON."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO, NamedTuple

from rummy_referee.files.lines import (
    LONGEST_LINE,
    Broken,
    Line,
    peek,
    read_lines,
    read_pieces,
    unpacked,
)
from rummy_referee.files.text import BadFile, text_of
from rummy_referee.logs.delimited import DELIMITERS, SplitRow, split_rows
from rummy_referee.logs.maps import Map
from rummy_referee.logs.rows import Needs
from rummy_referee.logs.tables import HEADER_WITHIN, Header, Table, find_header

_ZIP = b"PK\x03\x04"
_BLANK = " \t\r\n\x1a"
_TO_CSV = "Export the table as CSV or JSON Lines"
_UNREAD = {
    b"\xd0\xcf\x11\xe0": "an old or locked Excel file. Save it as xlsx or CSV",
    b"PK\x05\x06": "an empty zip file",
    b"PAR1": "a Parquet file. Convert it to CSV or JSON Lines, with DuckDB's COPY for one",
    b"SQLite format 3": f"an SQLite database. {_TO_CSV}",
    b"PGDMP": f"a PostgreSQL dump. Restore it. {_TO_CSV}",
}
_SQL = re.compile(
    r"(?im)^\s*(CREATE TABLE|INSERT INTO|COPY .* FROM stdin|-- .*(SQL|database) dump)"
)
_ARRAY = re.compile(r"\s*\[\s*(\{|\]\s*$)")
_SPREAD_OBJECT = re.compile(r"\s*\{[ \t]*[\r\n]\s*\"")


class JsonLines(NamedTuple):
    lines: Iterator[Line]


class Opener(NamedTuple):
    name: str
    needs: Needs
    map: Map
    notes: list[str]

    def parts(self, stream: IO[bytes]) -> Iterator[Table | JsonLines]:
        start, stream = peek(unpacked(stream), 4096)
        for mark, what in _UNREAD.items():
            if start.startswith(mark):
                raise BadFile(f"{self.name} is {what}.")
        text = text_of(start[:4092], cut_short=True)
        if start.startswith(_ZIP):
            yield from self._sheets(stream)
        elif _ARRAY.match(text) or _SPREAD_OBJECT.match(text):
            from rummy_referee.logs import json_stream  # It needs the audit extra.

            self.notes.append(f"In {self.name}, a line's number is that of an item, from 1.")
            yield JsonLines(json_stream.items(read_pieces(stream), bool(_ARRAY.match(text))))
        else:
            yield self._text(read_lines(stream))

    def _text(self, rest: Iterator[Line]) -> Table | JsonLines:
        top = _top_of(rest)
        header, delimiter = self._best_header(top)
        if not header or _is_json(top, header):
            return JsonLines(
                (n, t) for n, t in chain(top, rest) if isinstance(t, Broken) or t.strip(_BLANK)
            )
        if (header.lacks or not self.needs) and any(
            isinstance(t, str) and _SQL.match(t) for _, t in top
        ):
            raise BadFile(f"{self.name} is an SQL dump. Load it into a database. {_TO_CSV}.")
        return self._table(
            self.name, header, split_rows(chain(top, rest), delimiter, len(header.names))
        )

    def _best_header(self, top: list[Line]) -> tuple[Header | None, str]:
        short = [(number, text) for number, text in top if len(text) < 100_000]
        found = [
            (header, delimiter)
            for delimiter in DELIMITERS
            if (header := find_header(split_rows(iter(short), delimiter, 0), self.needs, self.map))
        ]
        return max(found, key=lambda each: each[0].likeness, default=(None, ""))

    def _sheets(self, stream: IO[bytes]) -> Iterator[Table]:
        from rummy_referee.logs.workbook import read_sheets  # It needs the audit extra.

        passed_over: list[tuple[str, Header]] = []
        found = False
        for name, rest in read_sheets(stream, self.name, self.notes):
            top = list(islice(rest, HEADER_WITHIN))
            header = find_header(top, self.needs, self.map)
            if header and not header.lacks:
                found = True
                yield self._table(name, header, chain(top, rest))
            elif any(isinstance(cells, Broken) for _, cells in top):
                yield Table(
                    name, Header(0, [], [], []), [row for row in top if isinstance(row[1], Broken)]
                )
            elif header:
                passed_over.append((name, header))
                self.notes.append(f"{name} was not read: it has no {header.lacks[0]} column.")
        if passed_over and not found:
            name, header = max(passed_over, key=lambda sheet: sheet[1].likeness)
            header.require_whole(name, self.name, self.map)

    def _table(self, name: str, header: Header, rows: Iterator[SplitRow]) -> Table:
        header.require_whole(name, self.name, self.map)
        if header.line > 1:
            self.notes.append(f"{name} was read from its header, on line {header.line}.")
        return Table(name, header, rows)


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


def _is_json(top: list[Line], header: Header) -> bool:
    texts = (
        text for n, text in top if isinstance(text, str) and (header.lacks or n <= header.line)
    )
    return any(text.lstrip().startswith("{") for text in texts)
