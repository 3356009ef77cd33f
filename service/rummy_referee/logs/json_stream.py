"""One JSON array, or documents spread over many lines, streamed an item at a time."""

from collections.abc import Iterator
from typing import Any

import ijson
import orjson

from rummy_referee.files.lines import LONGEST_LINE, Broken, Line

_MARKS = {"start_map": "{", "end_map": "}", "start_array": "[", "end_array": "]"}
_TOO_LONG = "An item is over 8 MiB. Nothing after it was read."


class _Unusable(Exception):
    pass


def items(pieces: Iterator[str | Broken], in_array: bool) -> Iterator[Line]:
    """Each item as one line of JSON, numbered from 1, so that it is read as any such line is."""
    number = 0
    try:
        for number, text in enumerate(_texts(_events(pieces), in_array), start=1):
            yield number, text
    except _Unusable as error:
        yield number + 1, Broken(str(error), is_final=True)


def _events(pieces: Iterator[str | Broken]) -> Iterator[tuple[str, Any]]:
    events = ijson.sendable_list()
    parser = ijson.basic_parse_coro(events, multiple_values=True)
    quiet = 0
    try:
        for piece in pieces:
            if isinstance(piece, Broken):
                raise _Unusable(piece.why)
            parser.send(piece.encode())
            quiet = 0 if events else quiet + len(piece)
            if quiet > LONGEST_LINE:
                raise _Unusable(_TOO_LONG)
            yield from events
            events.clear()
        parser.close()
    except (ijson.JSONError, ValueError, ArithmeticError):
        yield from events
        raise _Unusable("The JSON is cut short or damaged from here on.") from None
    yield from events


def _texts(events: Iterator[tuple[str, Any]], in_array: bool) -> Iterator[str]:
    parts: list[str] = []
    depth = size = 0
    for event, value in events:
        depth += event.startswith("start") - event.startswith("end")
        if in_array and depth == (event == "start_array") and event.endswith("array"):
            continue
        if parts and not event.startswith("end") and parts[-1][-1] not in "[{:":
            parts.append(",")
        parts.append(text := _MARKS.get(event) or _text(event, value))
        size += len(text)
        if size > LONGEST_LINE:
            raise _Unusable(_TOO_LONG)
        if depth <= in_array:
            yield "".join(parts)
            parts, size = [], 0


def _text(event: str, value: Any) -> str:
    if event == "number":
        return str(value)
    return orjson.dumps(value).decode() + (":" if event == "map_key" else "")
