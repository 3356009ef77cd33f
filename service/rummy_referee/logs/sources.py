"""Reading a log, in whichever format it is, as a stream of rows."""

import hashlib
import io
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO

from rummy_referee.files.lines import Broken, Line
from rummy_referee.files.text import BadFile, open_input
from rummy_referee.logs import documents
from rummy_referee.logs.formats import JsonLines, Opener
from rummy_referee.logs.maps import Map
from rummy_referee.logs.rows import Needs, Row, map_advice
from rummy_referee.logs.tables import HEADER_WITHIN, Table
from rummy_referee.refusals import RefereeError


class Source:
    """One input. Its size and digest are whole once its rows have been read."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.name = "standard input" if path == "-" else path.encode(errors="replace").decode()
        self.bytes_read = 0
        self.ends_mid_line = False
        self.notes: list[str] = []
        self._digest = hashlib.sha256()

    @property
    def sha256(self) -> str:
        return self._digest.hexdigest()

    def note(self, note: str) -> None:
        if note not in self.notes:
            self.notes.append(note)

    def note_read(self, data: bytes) -> None:
        self.bytes_read += len(data)
        self._digest.update(data)
        if data:
            self.ends_mid_line = data[-1] not in b"\r\n\0"

    def parts(self, needs: Needs, map: Map) -> Iterator[Table | JsonLines]:
        with open_input(self.path) as raw:
            tapped = _Tapped(raw, self)
            yield from Opener(self.name, needs, map, self.notes).parts(io.BufferedReader(tapped))
            while data := raw.read(1 << 20):  # The digest covers what follows any damage too.
                self.note_read(data)

    def rows(self, needs: Needs, map: Map) -> Iterator[Row]:
        rows = chain.from_iterable(
            part.named_rows(map)
            if isinstance(part, Table)
            else self._json_rows(part.lines, needs, map)
            for part in self.parts(needs, map)
        )
        if first := next(rows, None):
            yield from chain([first], rows)
        else:
            self.note(f"{self.name} has no rows.")

    def _json_rows(self, lines: Iterator[Line], needs: Needs, map: Map) -> Iterator[Row]:
        shaper = documents.Shaper(map)
        rows = (row for number, text in lines for row in self._rows_on(number, text, shaper))
        top = list(islice(rows, HEADER_WITHIN))
        read = [row.content for row in top if not isinstance(row.content, Broken)]
        if read and not any(
            isinstance(row, str) or row.keys() & set(chain(*needs)) for row in read
        ):
            wanted = ", ".join("/".join(choice) for choice in needs)
            raise BadFile(f"{self.name}: its rows have none of {wanted}. {map_advice(self.name)}")
        return chain(top, rows)

    def _rows_on(self, line: int, text: str | Broken, shaper: documents.Shaper) -> Iterator[Row]:
        if isinstance(text, Broken) or is_record(text):
            yield Row(self.name, line, text, len(text))
            return
        try:
            contents = list(shaper.rows(documents.decode(text)))
        except RefereeError as error:
            contents = [Broken(error.detail)]
        yield from (
            Row(self.name, line, content, len(text) // len(contents)) for content in contents
        )


def is_record(text: str) -> bool:
    """Told without parsing, which is left to the jobs."""
    return '"op"' in text and ('"request"' in text or '"claimed"' in text)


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
