"""JSON in logs: an array's items as a stream, and documents that are stored as text."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from typing import IO, Any

from rummy_referee.contract import wire
from rummy_referee.files.text import CUT_GZIP, DAMAGED, LONGEST_LINE, Broken, Line
from rummy_referee.refusals import RefereeError

COMMENT = r"(?:(?:#|//|--|```)[^\r\n]*+|/\*.*?\*/)"
"""A comment, or the Markdown fence round JSON that was pasted from a message."""

_BETWEEN_ITEMS = re.compile(rf"(?:[\s,\x1a\ufeff]++|{COMMENT})*+", re.S)
_MONGO_NUMBERS = ("$numberInt", "$numberLong", "$numberDouble", "$numberDecimal")
_SHORT, _PIECE = 100, 2048
_AHEAD = 256 * 1024
# It only finds where an item ends, and takes NaN or any number: they spoil one item at most.
_END_FINDER = json.JSONDecoder(parse_int=len, parse_float=len, strict=False)


def stream_items(text: IO[str]) -> Iterator[Line]:
    """The items of an array, or documents spread over lines, each numbered from 1."""
    window, number, is_in_array = _Window(text), 1, False
    while mark := window.next_mark():
        if mark == ("]" if is_in_array else "["):
            is_in_array = not is_in_array
            window.at += 1
            continue
        if (item := window.next_item()) is None:
            break
        yield number, item
        number += 1
    if window.damage or mark or is_in_array:
        why = "The JSON is cut short or damaged from here on, or an item is over 8 MiB."
        yield number, window.damage or Broken(why, is_final=True)


def is_wrapped(top: str, has_more: bool) -> bool:
    """Whether the first item goes on over several lines, and is no line that was cut short."""
    start = _BETWEEN_ITEMS.match(top).end()  # type: ignore[union-attr]
    try:
        _, end = _END_FINDER.raw_decode(top, start)
    except json.JSONDecodeError as error:
        end = len(top.rstrip())
        if not has_more or error.pos < end:
            return False
    except RecursionError:
        return False
    return "\n" in top[start:end] or "\r" in top[start:end]


class _Window:
    """The part of a long text that is being read."""

    def __init__(self, text: IO[str]) -> None:
        self._text, self._held, self.at = text, "", 0
        self.damage: Broken | None = None

    def next_mark(self) -> str:
        """The first character of what comes next, or nothing at the end."""
        while True:
            more = len(self._held) - self.at < _AHEAD // 2 and self._read(_AHEAD)
            self.at = _BETWEEN_ITEMS.match(self._held, self.at).end()  # type: ignore[union-attr]
            if self.at < len(self._held) or not (more or self._read(_AHEAD)):
                return self._held[self.at : self.at + 1]

    def next_item(self) -> str | None:
        while True:
            with suppress(ValueError, RecursionError):
                start = self.at
                _, self.at = _END_FINDER.raw_decode(self._held, start)
                return self._held[start : self.at]
            size = len(self._held) - self.at
            if size > LONGEST_LINE or not self._read(min(size, LONGEST_LINE - size) + 1):
                return None

    def _read(self, size: int) -> bool:
        pieces = []
        try:  # In small pieces, so that all before any damage is kept.
            while size > 0 and not self.damage and (piece := self._text.readline(_PIECE)):
                pieces.append(piece)
                size -= len(piece)
        except DAMAGED:
            self.damage = CUT_GZIP
        if pieces:
            self._held, self.at = self._held[self.at :] + "".join(pieces), 0
        return bool(pieces)


def items_of(value: Any) -> list[tuple[str, Any]]:
    """The entries of an object, or the items of a list with their places."""
    value = opened(value)
    if isinstance(value, list):
        return [(str(place), opened(item)) for place, item in enumerate(value)]
    return [(key, opened(item)) for key, item in value.items()] if isinstance(value, dict) else []


def opened(value: Any) -> Any:
    """Databases often store a nested document as text. One that is not JSON becomes Broken."""
    if type(value) is not str or not value.startswith(("{", "[")):
        return value
    return _opened(value) if len(value) > _SHORT else _remembered(value)


def _opened(text: str) -> Any:
    try:
        return decode(text)
    except RefereeError as error:
        return Broken(error.detail)


_remembered = lru_cache(maxsize=4096)(_opened)  # A move's details are often the same few words.


def decode(text: str) -> Any:
    value = wire.decode(text, takes_nan=True)
    return _unwrapped(value) if '"$' in text else value


def _unwrapped(value: Any) -> Any:
    """MongoDB's exports wrap ids, dates and numbers in objects of one key."""
    if isinstance(value, list):
        return [_unwrapped(item) for item in value]
    if not isinstance(value, dict):
        return value
    value = {key: _unwrapped(item) for key, item in value.items()}
    if len(value) != 1:
        return value
    ((key, inner),) = value.items()
    with suppress(RefereeError, OverflowError, OSError, ValueError):
        if key in _MONGO_NUMBERS and isinstance(inner, str):
            return wire.decode(inner)
        if key == "$date" and type(inner) is int:
            return datetime.fromtimestamp(inner / 1000, UTC).isoformat()
    return inner if key in ("$oid", "$date", *_MONGO_NUMBERS) else value
