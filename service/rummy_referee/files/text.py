"""Small text files, as people's editors save them."""

import codecs
import sys
import tomllib
from contextlib import AbstractContextManager, nullcontext
from os import PathLike
from pathlib import Path
from typing import IO, Any

from rummy_referee.refusals import RefereeError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class BadFile(RefereeError):
    """A file cannot be used. The message names it."""

    code = "bad_file"


def encoding_of(start: bytes) -> str:
    """The encoding that a file's first bytes show; UTF-8 where they show none."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    if start[:4].count(0) == 2:
        return "utf-16-le" if start[0] else "utf-16-be"
    return "utf-8"


def text_of(content: bytes, cut_short: bool = False) -> str:
    try:
        return content.decode(encoding_of(content), "ignore" if cut_short else "strict")
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")


def read_toml(path: str | PathLike[str]) -> dict[str, Any]:
    try:
        return tomllib.loads(text_of(Path(path).read_bytes()))
    except OSError as error:
        raise BadFile(f"{path}: {error.strerror}.") from None
    except (ValueError, RecursionError) as error:
        raise BadFile(f"{path} is not TOML: {error}.") from None


def open_input(path: str) -> AbstractContextManager[IO[bytes]]:
    """`-` is standard input."""
    if path != "-":
        return Path(path).open("rb")
    if sys.stdin is None:
        raise BadFile("Standard input is closed. Name a file.")
    return nullcontext(sys.stdin.buffer)
