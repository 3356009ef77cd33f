"""Streaming the lines of a text file, however it was saved."""

import gzip
import io
import zlib
from collections.abc import Iterator
from typing import IO, NamedTuple

from rummy_referee.files.text import encoding_of

LONGEST_LINE = 8 * 1024 * 1024

_GZIP = b"\x1f\x8b"


class Broken(NamedTuple):
    """Stands in the place of a line or a row that cannot be read."""

    why: str


Line = tuple[int, str | Broken]


class _Rejoined(io.RawIOBase):
    def __init__(self, start: bytes, rest: IO[bytes] | gzip.GzipFile) -> None:
        self._start, self._rest = start, rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data, self._start = self._start[: len(buffer)], self._start[len(buffer) :]
        # read1 hands over all that precedes the damage in a gzip file.
        data = data or getattr(self._rest, "read1", self._rest.read)(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def peek(stream: IO[bytes] | gzip.GzipFile) -> tuple[bytes, IO[bytes]]:
    """The first bytes, and a stream that still has them. A pipe cannot be rewound."""
    start = stream.read(4)
    return start, io.BufferedReader(_Rejoined(start, stream), 64 * 1024)


def read_lines(stream: IO[bytes]) -> Iterator[Line]:
    """Each line with its number and its line end."""
    number = 0
    try:
        for number, line in enumerate(_lines(stream), start=1):
            yield number, line
    except (EOFError, gzip.BadGzipFile, zlib.error):
        yield number + 1, Broken("The gzip file is cut short or damaged from here on.")


def _lines(stream: IO[bytes]) -> Iterator[str | Broken]:
    start, stream = peek(stream)
    if start.startswith(_GZIP):
        start, stream = peek(gzip.GzipFile(fileobj=stream))
    encoding = encoding_of(start)
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
    text = io.TextIOWrapper(stream, encoding, errors, newline="")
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
