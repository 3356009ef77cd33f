"""Reading a log, in whichever format it is, as a stream of rows."""

import hashlib
import io
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import chain, islice
from pathlib import Path
from typing import IO, NamedTuple

from rummy_referee.files.lines import LONGEST_LINE, Broken, Line, peek, read_lines
from rummy_referee.files.text import BadFile
from rummy_referee.logs.delimited import DELIMITERS, split_rows
from rummy_referee.logs.tables import HEADER_WITHIN, Header, Needs, find_header, name_cells
from rummy_referee.logs.vocabulary import Vocabulary

Content = str | dict[str, str] | Broken
"""A line of JSON, a table's cells by column, or neither."""

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_BLANK = " \t\r\n\x1a"


class Row(NamedTuple):
    source: str
    line: int
    content: Content


class Source:
    """One input. Its size and digest are whole once its rows have been read."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.name = "standard input" if path == "-" else path.encode(errors="replace").decode()
        self.bytes_read = 0
        self.notes: list[str] = []
        self._digest = hashlib.sha256()

    @property
    def sha256(self) -> str:
        return self._digest.hexdigest()

    def rows(self, needs: Needs, vocabulary: Vocabulary) -> Iterator[Row]:
        with (
            nullcontext(sys.stdin.buffer) if self.path == "-" else Path(self.path).open("rb") as raw
        ):
            start, stream = peek(io.BufferedReader(_Tapped(raw, self)))
            if start == _OLD_EXCEL:
                raise BadFile(
                    f"{self.name} is an old or locked Excel file. Save it as xlsx or CSV."
                )
            read = self._workbook_rows if start == _ZIP else self._text_rows
            rows = read(stream, needs, vocabulary)
            if first := next(rows, None):
                yield from chain([first], rows)
            else:
                self.notes.append(f"{self.name} has no rows.")
            while stream.read(1 << 20):  # The digest covers what follows any damage too.
                pass

    def note_read(self, data: bytes) -> None:
        self.bytes_read += len(data)
        self._digest.update(data)

    def _text_rows(self, stream: IO[bytes], needs: Needs, vocabulary: Vocabulary) -> Iterator[Row]:
        rest = read_lines(stream)
        top = _top_of(rest)
        header, delimiter = _best_header(top, needs, vocabulary)
        if header and not _are_records(top, header, self.name):
            header.require_whole(self.name)
            self._note_title(self.name, header)
            rows = split_rows(chain(top, rest), delimiter, len(header.names))
            for line, cells in name_cells(rows, header):
                yield Row(self.name, line, cells)
            return
        for line, text in chain(top, rest):
            if isinstance(text, Broken) or text.strip(_BLANK):
                yield Row(self.name, line, text)

    def _workbook_rows(
        self, stream: IO[bytes], needs: Needs, vocabulary: Vocabulary
    ) -> Iterator[Row]:
        from rummy_referee.logs.workbook import read_sheets  # It needs the audit extra.

        passed_over: list[tuple[str, Header]] = []
        found = False
        for title, rest in read_sheets(stream, self.name):
            name, top = f"{self.name}[{title}]", list(islice(rest, HEADER_WITHIN))
            header = find_header(top, needs, vocabulary)
            if header and header.lacks:
                passed_over.append((name, header))
                self.notes.append(f"{name} was not read: it has no {header.lacks[0]} column.")
            elif header:
                header.require_whole(name)
                self._note_title(name, header)
                found = True
                for line, cells in name_cells(chain(top, rest), header):
                    yield Row(name, line, cells)
        if passed_over and not found:
            name, header = max(passed_over, key=lambda sheet: sheet[1].likeness)
            header.require_whole(name)

    def _note_title(self, name: str, header: Header) -> None:
        if header.line > 1:
            self.notes.append(f"{name} was read from its header, on line {header.line}.")


class _Tapped(io.RawIOBase):
    def __init__(self, raw: IO[bytes], source: Source) -> None:
        self._raw, self._source = raw, source

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data = self._raw.read(len(buffer))
        self._source.note_read(data)
        buffer[: len(data)] = data
        return len(data)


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


def _best_header(
    top: list[Line], needs: Needs, vocabulary: Vocabulary
) -> tuple[Header | None, str]:
    short = [(number, text) for number, text in top if len(text) < 100_000]
    found = [
        (header, delimiter)
        for delimiter in DELIMITERS
        if (header := find_header(split_rows(iter(short), delimiter, 0), needs, vocabulary))
    ]
    if not found:
        return None, ""
    return max(found, key=lambda each: (each[0].likeness, len(each[0].names)))


def _are_records(top: list[Line], header: Header, name: str) -> bool:
    texts = [(number, text.strip()) for number, text in top if isinstance(text, str)]
    number, first = texts[0]
    if first in ("{", "[") or first.replace(" ", "").startswith(("[{", '{"records":')):
        raise BadFile(f"{name}, line {number}: this is one JSON document. Put one record a line.")
    return any(text.startswith("{") for n, text in texts if header.lacks or n <= header.line)
