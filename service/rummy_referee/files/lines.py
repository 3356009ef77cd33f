"""Streaming the lines of a text file, however it was saved."""

import gzip
import io
import zlib
from collections.abc import Iterator
from typing import IO, NamedTuple

from rummy_referee.files.text import encoding_of

LONGEST_LINE = 8 * 1024 * 1024

_GZIP = b"\x1f\x8b"
_DAMAGED = (EOFError, gzip.BadGzipFile, zlib.error)
_PIECE = 64 * 1024


class Broken(NamedTuple):
    """Stands in the place of a line or a row that cannot be read."""

    why: str
    is_final: bool = False
    """Whether the rest of the file is lost with it."""


Line = tuple[int, str | Broken]


class _Rejoined(io.RawIOBase):
    def __init__(
        self, start: bytes, rest: IO[bytes] | gzip.GzipFile, damage: Exception | None = None
    ) -> None:
        self._start, self._rest, self._damage = start, rest, damage

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data, self._start = self._start[: len(buffer)], self._start[len(buffer) :]
        if self._damage and not data:
            raise self._damage
        # read1 hands over all that precedes the damage in a gzip file.
        data = data or getattr(self._rest, "read1", self._rest.read)(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def peek(stream: IO[bytes] | gzip.GzipFile, size: int = 4) -> tuple[bytes, IO[bytes]]:
    """The first bytes, and a stream that still has them. A pipe cannot be rewound."""
    start, damage = b"", None
    try:
        while len(start) < size and (
            more := getattr(stream, "read1", stream.read)(size - len(start))
        ):
            start += more
    except _DAMAGED as error:
        damage = error
    return start, io.BufferedReader(_Rejoined(start, stream, damage), _PIECE)


def unpacked(stream: IO[bytes]) -> IO[bytes]:
    start, stream = peek(stream)
    return (
        io.BufferedReader(_Rejoined(b"", gzip.GzipFile(fileobj=stream)))
        if start.startswith(_GZIP)
        else stream
    )


def read_lines(stream: IO[bytes]) -> Iterator[Line]:
    """Each line with its number and its line end."""
    return enumerate(_until_damaged(_lines(stream)), start=1)


def read_pieces(stream: IO[bytes]) -> Iterator[str | Broken]:
    """Text in pieces of bounded size, however long its lines."""
    return _until_damaged(_pieces(stream))


def _until_damaged(texts: Iterator[str | Broken]) -> Iterator[str | Broken]:
    try:
        yield from texts
    except _DAMAGED:
        yield Broken("The gzip file is cut short or damaged from here on.", is_final=True)


def _text(stream: IO[bytes]) -> io.TextIOWrapper:
    start, stream = peek(unpacked(stream))
    encoding = encoding_of(start)
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
    return io.TextIOWrapper(stream, encoding, errors, newline="")


def _pieces(stream: IO[bytes]) -> Iterator[str]:
    text = _text(stream)
    while piece := text.readline(_PIECE):
        yield piece if piece.isascii() else _mended(piece)


def _lines(stream: IO[bytes]) -> Iterator[str | Broken]:
    text = _text(stream)
    while line := text.readline(LONGEST_LINE + 2):
        if len(line) > LONGEST_LINE // 4 and _is_too_long(line):
            while line and line[-1] not in "\r\n":
                line = text.readline(LONGEST_LINE)
            yield Broken("The line is over 8 MiB.")
        else:
            yield line if line.isascii() else _mended(line)


def _is_too_long(line: str) -> bool:
    return len(line.rstrip("\r\n").encode(errors="surrogateescape")) > LONGEST_LINE


def _mended(line: str) -> str:
    """A line that is not UTF-8 is Windows-1252. Joined files carry byte-order marks inside."""
    try:
        line.encode()
    except UnicodeEncodeError:
        return line.encode(errors="surrogateescape").decode("cp1252", errors="replace")
    return line.removeprefix("\ufeff")
