"""JSON in and out: a strict decoder, and the one encoder."""

import json
import re
from decimal import Decimal, InvalidOperation
from typing import Any, NoReturn

import orjson

from rummy_referee.contract import limits
from rummy_referee.pausing import pause
from rummy_referee.printing import printable
from rummy_referee.refusals import RefereeError, quote

_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_TOO_DEEP = f"The JSON is nested over {limits.JSON_DEPTH} deep."


class MalformedJson(RefereeError):
    code = "malformed_json"


class TooLarge(RefereeError):
    code = "too_large"


class JsonNumber(Decimal):
    """A number kept as it was written, so that money never passes through a float."""


def check_size(size: int) -> None:
    if size > limits.BODY_BYTES:
        raise TooLarge(f"The body is over {limits.BODY_BYTES:,} bytes. Send less at a time.")


def read_body(body: bytes) -> Any:
    """A request body, held to the limits that keep one caller from holding up the rest."""
    check_size(len(body))
    if len(body) > limits.JSON_MARKS and sum(map(body.count, b"[{,")) > limits.JSON_MARKS:
        raise TooLarge(
            f"The body has over {limits.JSON_MARKS:,} of '[', '{{' and ','. Send less at a time."
        )
    try:
        return decode(body.decode().removeprefix("\ufeff"))
    except UnicodeDecodeError as error:
        raise MalformedJson(f"Byte {error.start} is not UTF-8. Send JSON as UTF-8.") from None


def decode(text: str, takes_nan: bool = False) -> Any:
    """With `takes_nan`, the NaN and Infinity that Python and pandas write are read as text."""
    try:
        value = (_TAKING_NAN if takes_nan else _DECODER).decode(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise MalformedJson(f"This is not JSON: it goes wrong at {place}.") from None
    except RecursionError:
        raise MalformedJson(_TOO_DEEP) from None
    if text.count("[") + text.count("{") > limits.JSON_DEPTH:
        _check_depth(value)
    if "\\" in text and _SURROGATE_ESCAPE.search(text):
        pause()
        _check_surrogates(value)
    return value


def encode(value: object, indent: bool = False) -> bytes:
    return orjson.dumps(value, _encode_number, orjson.OPT_INDENT_2 if indent else None)


def as_line(value: object) -> str:
    """JSON with whatever could deceive a reader or drive a terminal escaped."""
    return printable(encode(value).decode(), lambda char: json.dumps(char)[1:-1]) + "\n"


def plain(value: object) -> Any:
    """A result as the dicts, lists and texts that a JSON client would see."""
    return orjson.loads(encode(value))


def _encode_number(value: object) -> object:
    if isinstance(value, JsonNumber):
        return orjson.Fragment(str(value))
    if isinstance(value, Decimal):
        return f"{value:f}"
    raise TypeError(type(value))


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    pause()
    found = dict(pairs)
    if len(found) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise MalformedJson(f"The key {quote(key)} appears twice in one object.")
            seen.add(key)
    return found


def _number(text: str) -> JsonNumber:
    pause()
    try:
        return JsonNumber(text)
    except InvalidOperation:
        raise MalformedJson(f"The number {quote(text)} is out of all range.") from None


def _integer(text: str) -> int | JsonNumber:
    pause()
    # The encoder stops at 64 bits, and int() is slow on thousands of digits.
    return int(text) if len(text) < 19 else _number(text)


def _constant(name: str) -> NoReturn:
    raise MalformedJson(f"{name} is not JSON. Send a number.")


# Its hooks are the only places where the parsing of a long body can pause.
_HOOKS: dict[str, Any] = {
    "object_pairs_hook": _object,
    "parse_float": _number,
    "parse_int": _integer,
}
_DECODER = json.JSONDecoder(parse_constant=_constant, **_HOOKS)
_TAKING_NAN = json.JSONDecoder(parse_constant=str, **_HOOKS)


def _check_depth(value: object) -> None:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(limits.JSON_DEPTH):
        pause()
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if type(child) is dict or type(child) is list
        ]
        if not level:
            return
    raise MalformedJson(_TOO_DEEP)


def _check_surrogates(value: object) -> None:
    try:
        encode(value)
    except orjson.JSONEncodeError:
        raise MalformedJson("A text holds half of a surrogate pair. Send whole ones.") from None


def brief(value: Any, most: int = 200) -> str:
    text = encode(value).decode()
    return text if len(text) <= most else text[:most] + "..."
