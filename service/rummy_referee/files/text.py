"""Turning files into text, however they were saved."""

import codecs
import gzip
import io
import json
import re
import sys
import tomllib
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from os import PathLike
from pathlib import Path
from typing import IO, Any, NamedTuple, cast

from rummy_referee.refusals import RefereeError, quote

MIB = 1024 * 1024
LONGEST_LINE = 8 * MIB
_START = 8192
BAD_BYTE = "\ufffd"
GZIP = b"\x1f\x8b"
DAMAGED = (EOFError, gzip.BadGzipFile, zlib.error)
_CONTROLS = r"\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f"
_CONTROL = re.compile(f"[{_CONTROLS}]")
_JSON = re.compile(rf'\s*+[\[{{]\s*+["\[{{][^{_CONTROLS}]*[\]}}]\s*')
_BYTES_IN_A_UUID = 16


class BadFile(RefereeError):
    """A file cannot be used. The message names it."""

    code = "bad_file"


class Broken(NamedTuple):
    """Stands in the place of a line or a row that cannot be read."""

    why: str
    is_final: bool = False
    """Whether the rest of the file is lost with it."""
    cells: list[str] | None = None
    """What can be made of a row, to tell which deal it spoils."""


Line = tuple[int, str | Broken]
CUT_GZIP = Broken("The gzip file is cut short or damaged from here on.", is_final=True)


def _windows_1252_or_mark(error: Any) -> tuple[str, int]:
    """Bytes that are not UTF-8 are Windows-1252, unless the text round them is UTF-8.

    Libraries that guess one encoding for a file call UTF-8 with one cut byte Windows-1252, and so
    change every name in it.
    """
    if error.encoding != "utf-8" or not error.object.decode(errors="ignore").isascii():
        return BAD_BYTE, error.end
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("windows-1252-or-mark", _windows_1252_or_mark)


def start_of(stream: IO[bytes]) -> bytes:
    """The first bytes of a stream that can be rewound."""
    start, read = b"", cast(io.BufferedIOBase, stream).read1
    with suppress(*DAMAGED):  # One read may end with a gzip's first member, however short.
        while len(start) < _START and (piece := read(_START - len(start))):
            start += piece
    stream.seek(0)
    return start


def as_text(stream: IO[bytes], encoding: str | None = None) -> IO[str]:
    # json.detect_encoding tells UTF-8 from UTF-16, marked or not. A test fails if it moves.
    found = encoding or json.detect_encoding(start_of(stream))
    errors = "replace" if encoding else "windows-1252-or-mark"
    return io.TextIOWrapper(stream, found, errors, newline="")


def text_of(content: bytes, encoding: str | None = None) -> str:
    return as_text(io.BytesIO(content), encoding).read()


def text_or_hex(blob: bytes) -> str:
    """A binary cell may hold text, or an id that is none. A UUID is not JSON for its brackets."""
    with suppress(UnicodeDecodeError):
        if not _CONTROL.search(text := blob.decode("utf-8-sig")):
            return text
    if len(blob) != _BYTES_IN_A_UUID and _JSON.fullmatch(text := text_of(blob)):
        return text
    return blob.hex()


def require_encoding(encoding: str | None) -> None:
    try:
        text_of(b"\0\0\0\0", encoding)
    except LookupError:
        raise BadFile(f"{quote(encoding or '')} is no encoding. Try one such as cp1251.") from None
    except UnicodeError:
        raise BadFile(f"Name the byte order too, as in {encoding}-le.") from None


def read_lines(text: IO[str]) -> Iterator[Line]:
    """Each line with its number and its line end."""
    number = 0
    try:
        while line := text.readline(LONGEST_LINE + 2):
            number += 1
            if len(line) > LONGEST_LINE // 4 and len(line.rstrip("\r\n").encode()) > LONGEST_LINE:
                while line and line[-1] not in "\r\n":
                    line = text.readline(LONGEST_LINE)
                yield number, Broken("The line is over 8 MiB.")
            else:  # Files that were joined carry byte-order marks inside.
                yield number, line.removeprefix("\ufeff")
    except DAMAGED:
        yield number + 1, CUT_GZIP


def read_bytes(path: str | PathLike[str]) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise BadFile(f"{path}: {error.strerror}.") from None


def toml_in(content: bytes, path: str | PathLike[str]) -> dict[str, Any]:
    try:
        return tomllib.loads(text_of(content))
    except (ValueError, RecursionError) as error:
        raise BadFile(f"{path} is not TOML: {error}.") from None


def open_input(path: str) -> AbstractContextManager[IO[bytes]]:
    """`-` is standard input."""
    if path != "-":
        return Path(path).open("rb")
    if sys.stdin is None:
        raise BadFile("Standard input is closed. Name a file.")
    return nullcontext(sys.stdin.buffer)
