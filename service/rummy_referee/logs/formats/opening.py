"""Telling a file's format from its content, and opening it as tables of raw rows."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import IO

from rummy_referee.files.scratch import copy_to_disk
from rummy_referee.files.text import (
    GZIP,
    LONGEST_LINE,
    BadFile,
    Broken,
    Line,
    as_text,
    read_lines,
    start_of,
    text_of,
)
from rummy_referee.logs.formats.delimited import split_rows
from rummy_referee.logs.formats.documents import COMMENT, is_wrapped, stream_items
from rummy_referee.logs.formats.folder_columns import lacking_from, with_folder_columns
from rummy_referee.logs.formats.packing import unpacked
from rummy_referee.logs.formats.parquet import PARQUET, read_parquet
from rummy_referee.logs.formats.raw import (
    DELIMITERS,
    HEADER_WITHIN,
    Header,
    HeaderFit,
    HeaderJudge,
    RawRow,
    RawTable,
    best_header,
    unread_table,
)
from rummy_referee.logs.formats.sources import ZIP, Source
from rummy_referee.logs.formats.sqlite import SQLITE, in_use, read_sqlite

_BLANK = " \t\r\n\x1a"
_LONGEST_HEADER = 100_000
_ROWS_BETWEEN_LOOKS = 50
_TO_CSV = "Export its tables as CSV or JSON Lines"
_UNPACK = "Unpack it first"
_UNREAD = {
    rb"\xd0\xcf\x11\xe0": "an old or locked Excel file. Save it as xlsx or CSV",
    rb"PGDMP": f"a PostgreSQL dump. Restore it. {_TO_CSV}",
    rb"Obj\x01": f"an Avro file. {_TO_CSV}",
    rb"ORC[\x00-\x08\x0a-\x1f\x80-\xff]": f"an ORC file. {_TO_CSV}",
    rb"ARROW1\x00": f"an Arrow file. {_TO_CSV}",
    rb"(?s).{8}DUCK[^\x20-\x7e]": f"a DuckDB database. {_TO_CSV}",
    rb"\x28\xb5\x2f\xfd": f"packed by zstd. {_UNPACK}",
    rb"\x04\x22\x4d\x18": f"packed by LZ4. {_UNPACK}",
    rb"7z\xbc\xaf": f"a 7-Zip archive. {_UNPACK}",
    rb"Rar!\x1a": f"a RAR archive. {_UNPACK}",
    rb"(?s).{257}ustar(\x0000|  \x00)": f"a tar archive. {_UNPACK}",
    GZIP: f"packed twice. {_UNPACK}",
}
"""By the pattern that starts a file."""
_SQL = re.compile(r"(?i)\s*(CREATE TABLE|INSERT INTO|COPY .* FROM stdin|-- .*(SQL|database) dump)")
_ITEMS = re.compile(rf'(?:\s|{COMMENT})*+(\[\s*(\{{|\]\s*$)|\{{[ \t]*[\r\n]\s*")', re.S)
_OBJECT = re.compile(rf"(?:\s|{COMMENT})*+\{{", re.S)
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
        read_before = self.bytes_read
        with source.open() as stored:
            for table in self._tables_in(source, stored, parts):
                yield with_folder_columns(table, source.folder_columns)
        self.bytes_read = read_before + source.size

    def _tables_in(
        self, source: Source, stored: IO[bytes], parts: Sequence[range]
    ) -> Iterator[RawTable]:
        start = start_of(stream := unpacked(stored))
        if unread := [what for mark, what in _UNREAD.items() if re.match(mark, start)]:
            yield unread_table(source.name, source.table_names, f"is {unread[0]}")
        elif start.startswith((*ZIP, SQLITE, PARQUET)):
            on_disk = source
            if source.member is not None or stream is not stored:
                on_disk = replace(source, path=copy_to_disk(stream, self.scratch, source.name))
            if start.startswith(PARQUET):
                yield from read_parquet(on_disk, self.scratch, parts)
            elif start.startswith(SQLITE):
                with _unless_changed(source):
                    yield from read_sqlite(on_disk.path, source.name, start, self.wants_view)
            else:
                yield from self._sheets(on_disk)
        else:
            with as_text(stream, self.encoding) as text:
                table = self._text_table(text, source, text_of(start, self.encoding))
                pieces = self._counting_bytes(table.rows, stored, self.bytes_read)
                yield table._replace(rows=chain.from_iterable(pieces))

    def _counting_bytes(
        self, rows: Iterator[RawRow], stored: IO[bytes], read_before: int
    ) -> Iterator[list[RawRow]]:
        while piece := list(islice(rows, _ROWS_BETWEEN_LOOKS)):
            self.bytes_read = read_before + stored.tell()
            yield piece

    def _sheets(self, source: Source) -> Iterator[RawTable]:
        from rummy_referee.logs.formats.workbook import read_sheets  # It needs the audit extra.

        for sheet, rows in read_sheets(source.path, source.name, self.notes):
            file, names = f"{source.name}[{sheet}]", (sheet, *source.table_names)
            top = list(islice(rows, HEADER_WITHIN))
            if header := best_header(top, names, self._judge_for(source)):
                yield header.table(file, names, chain(top, rows))
            elif top:
                yield RawTable(file, "line", names, chain(top, rows), headings=[])

    def _text_table(self, text: IO[str], source: Source, start: str) -> RawTable:
        name, names = source.name, source.table_names
        if _ITEMS.match(start) or _starts_with_a_wrapped_object(text, start):
            self.notes.append(f"In {name}, a line's number is that of an item, from 1.")
            return RawTable(name, "line", names, stream_items(text))
        rest = read_lines(text)
        top = _top_of(rest)
        headers = self._headers_by_delimiter(top, source)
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

    def _headers_by_delimiter(self, top: list[Line], source: Source) -> dict[str, Header]:
        short: list[Line] = [
            (number, text)
            for number, text in top
            if isinstance(text, str) and len(text) < _LONGEST_HEADER
        ]
        headers = {}
        for delimiter in DELIMITERS:
            rows = split_rows(iter(short), delimiter, width=0)
            if header := best_header(rows, source.table_names, self._judge_for(source)):
                headers[delimiter] = header
        return headers

    def _judge_for(self, source: Source) -> HeaderJudge:
        """A header need not have the columns that the file's folders give."""
        columns = source.folder_columns

        def judge(names: tuple[str, ...], cells: list[str]) -> HeaderFit:
            return self.judge_header(names, [*lacking_from(cells, columns), *cells])

        return judge if columns else self.judge_header


@contextmanager
def _unless_changed(database: Source) -> Iterator[None]:
    """A reader cannot lock a write-ahead log without leaving files behind, so it looks after."""
    try:
        yield
    except BadFile:
        if not database.has_changed():
            raise
        raise in_use(database.name) from None
    if database.has_changed():
        raise in_use(database.name)


def _starts_with_a_wrapped_object(text: IO[str], start: str) -> bool:
    """It leaves the text at its start."""
    if not _OBJECT.match(start):
        return False
    lines = read_lines(text)
    top = "".join(line for _, line in _top_of(lines) if isinstance(line, str))
    has_more = next(lines, None) is not None
    text.seek(0)
    return is_wrapped(top, has_more)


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
