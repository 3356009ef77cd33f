"""Ids, words, numbers, times and lists, as spreadsheets and databases write them."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from functools import lru_cache
from typing import Any

from rummy_referee.contract import limits
from rummy_referee.files.text import BAD_BYTE
from rummy_referee.logs.formats import documents
from rummy_referee.refusals import InvalidRequest, RefereeError, quote

NOT_NEGATIVE = "is not a whole number of 0 or less, as negative_points says it should be."
FLAGS = {
    **dict.fromkeys(("true", "t", "yes", "y", "1", "1.0", "1,0", "valid"), True),
    **dict.fromkeys(("false", "f", "no", "n", "0", "0.0", "0,0", "invalid"), False),
}
BLANKS = frozenset(
    {"", "-", "null", "(null)", "<null>", "nil", "none", "na", "<na>", "n/a", "#n/a", "nan", "\\n"}
)
_CURRENCY = re.compile(r"(?i)₹|\$|€|£|\brs\.?|inr|/-$|[\s']")
# "1,000" could be one or a thousand, so it fits none of these.
_NUMBERS: tuple[tuple[re.Pattern[str], dict[int, str]], ...] = (
    (re.compile(r"[+-]?(\d{1,20}(\.\d{0,20})?|\.\d{1,20})([eE][+-]?\d{1,2})?"), {}),
    (re.compile(r"[+-]?(\d{1,20},(?!\d{3}$)|0,)\d{1,20}([eE][+-]?\d{1,2})?"), {ord(","): "."}),
    (re.compile(r"[+-]?\d{1,3}((,\d{2,3})+,\d{3}(\.\d{1,20})?|,\d{3}\.\d{1,20})"), {ord(","): ""}),
    (re.compile(r"[+-]?\d{1,3}(\.\d{3})+,\d{1,20}"), {ord(","): ".", ord("."): ""}),
)
_SINCE_1970 = re.compile(r"([12]\d{9})(?:\.(\d+)|((?:\d{3}){0,3}))")
_NUMERIC_DATE = re.compile(r"(\d{1,4})([-/.])(\d\d?)\2(\d{1,4})(?!\d)[T, ]*(.*)")
_WORDED_DATE = re.compile(
    r"(?:[a-z]{3,9},? )?(\d\d?)[- ]([a-z]{3})[a-z]*[-, ]+(\d{4})[, ]*(.*)", re.I
)
_MONTH_FIRST = re.compile(r"(?i)^(?:[a-z]{3,9},? )?([a-z]{3,9})\.? (\d\d?),? ")
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
_CLOCK = re.compile(r"(?i)(\d\d?)(:\d\d(?::\d\d(?:[.,]\d+)?)?) ?([ap]m)? ?(.*)")
_ZONES = {"UTC": "", "GMT": "", "IST": "+05:30"}
WHOLE_ID = re.compile(r"^(?![1-9]\d{0,2}\.000$)(-?\d+)\.0+$")
"""It leaves out 1.000, which could be one or a thousand."""
_WHOLE_NUMBER = re.compile(r"(-?\d+)(\.0+)?")
_LONGEST_WORD = 200
_POSTGRES = re.compile(r'\s*(?:([{},])|"((?:[^"\\]|\\.)*)"|([^{},"]+))', re.S)
_LONGEST_ARRAY, _DEEPEST_ARRAY = 50_000, 6


def normalised(word: str) -> str:
    """A heading or a word, whatever its case, spacing and punctuation. 1.0 is 1, and -1 is not."""
    return _normalised(word[:_LONGEST_WORD])


@lru_cache(maxsize=1024)
def _normalised(word: str) -> str:
    plain = unicodedata.normalize("NFKC", word).casefold().strip()
    if number := _WHOLE_NUMBER.fullmatch(plain):
        return number[1]
    return "".join(char for char in plain if unicodedata.category(char)[0] in "LMN") or plain


def read_name(value: Any) -> str | None:
    """A name may well be `NA` or `None`, so only an empty one is blank."""
    if value is None:
        return None
    name = str(value)
    if BAD_BYTE in name:
        why = "has a byte that is not text. If the file is not UTF-8, name its --encoding."
        raise InvalidRequest(f"{quote(name)} {why}")
    return name or None


def read_id(value: Any) -> str | None:
    """A table with blanks in a column of numbers writes the id 101 as 101.0, and a DECIMAL too."""
    if type(value) is str and value.isascii() and ".0" not in value:
        return value or None
    if isinstance(value, Decimal) and not value and value.as_tuple().exponent:
        return "0"  # With many places it would be written 0E-10.
    name = read_name(value)
    return WHOLE_ID.sub(r"\1", name) if name else None


def id_or_blank(value: Any) -> str:
    try:
        return read_id(value) or ""
    except RefereeError:
        return ""


def read_flag(text: str) -> bool:
    if text.lower() not in FLAGS:
        raise InvalidRequest(f"{quote(text)} is neither yes nor no.")
    return FLAGS[text.lower()]


def _number(text: str) -> Decimal | None:
    """A number as spreadsheets and accounts write it: `20,0`, `₹1,00,000.50`, `(2.10)`."""
    text = _CURRENCY.sub("", unicodedata.normalize("NFKC", text).replace("\u2212", "-"))
    text = re.sub(r"^\((.*)\)$|^(.*\d)-$", r"-\1\2", text)
    for pattern, separators in _NUMBERS:
        if pattern.fullmatch(text):
            return Decimal(text.translate(separators))
    return None


def read_count(text: str) -> int:
    if (number := _number(text)) is None or not 0 <= number < limits.COUNT or number % 1:
        raise InvalidRequest(f"{quote(text)} is not a whole number of 0 or more.")
    return int(number)


def read_whole(text: str) -> int:
    if (number := _number(text)) is None or abs(number) >= limits.COUNT or number % 1:
        raise InvalidRequest(f"{quote(text)} is not a whole number.")
    return int(number)


def read_negated(text: str) -> int:
    if (number := _number(text)) is None or abs(number) >= limits.COUNT or number % 1:
        raise InvalidRequest(f"{quote(text)} {NOT_NEGATIVE}")
    return -int(number)


def read_gain(text: str) -> Decimal:
    if (number := _number(text)) is None or abs(number) > limits.AMOUNT:
        raise InvalidRequest(f"{quote(text)} is not an amount beyond doubt, such as 1000 or 0.05.")
    rounded = round(number, limits.AMOUNT_PLACES)  # A float may hold 3.69 as 3.6900000000000004.
    return number if rounded == number else rounded.normalize()


def read_amount(text: str) -> Decimal:
    if (number := read_gain(text)) < 0:
        raise InvalidRequest(f"{quote(text)} is below zero.")
    return number


def read_percent(text: str) -> Decimal:
    if (number := read_amount(text.removesuffix("%"))) > 100:
        raise InvalidRequest(f"{quote(text)} is not a percentage from 0 to 100.")
    return number


def read_order(text: str) -> int | Decimal:
    if text.isdecimal() and len(text) < 30:
        return int(text)
    if (number := _number(text)) is not None:
        return number
    return Decimal(f"{read_time(text).timestamp():.6f}")


def read_time(text: str) -> datetime:
    if found := _SINCE_1970.fullmatch(text):
        seconds, decimals, smaller_units = found.groups()
        fraction = float(f"0.{decimals or smaller_units}")
        return datetime.fromtimestamp(int(seconds), UTC) + timedelta(seconds=fraction)
    if text[4:5] == "-" == text[7:8]:
        with suppress(ValueError, OverflowError):
            return _in_utc(text)
    with suppress(ValueError, OverflowError):
        return _in_utc(_as_iso(text))
    raise InvalidRequest(f"{quote(text)} is not a time such as 2026-01-31T18:30:00Z.")


def _in_utc(iso: str) -> datetime:
    time = datetime.fromisoformat(iso)
    return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)


def _as_iso(text: str) -> str:
    """Rewrites `2026/3/1 18:30`, `25-03-2026 6:30 PM IST`, `1 Mar 2026` and the like."""
    plain = _MONTH_FIRST.sub(r"\2 \1 ", unicodedata.normalize("NFKC", text))
    if found := _WORDED_DATE.fullmatch(plain):
        month = _MONTHS.split().index(found[2].lower()) + 1
        year, day, clock = int(found[3]), int(found[1]), found[4]
    elif found := _NUMERIC_DATE.fullmatch(plain):
        first, _, second, last, clock = found.groups()
        year, month, day = _year_first(text, int(first), int(second), int(last))
    else:
        raise ValueError(text)
    return f"{year:04}-{month:02}-{day:02}T{_iso_clock(clock)}"


def _iso_clock(clock: str) -> str:
    found = _CLOCK.fullmatch(clock)
    if not found:
        return clock or "00:00"
    hours, rest, half_of_the_day, zone = found.groups()
    hour = int(hours)
    if half_of_the_day:
        hour = hour % 12 + (12 if half_of_the_day.lower() == "pm" else 0)
    return f"{hour:02}{rest}{_ZONES.get(zone.upper(), zone)}"


def _year_first(text: str, first: int, second: int, last: int) -> tuple[int, int, int]:
    if max(first, last) < 1000:
        raise ValueError(text)
    if first > 31:
        return first, second, last
    if first != second and max(first, second) <= 12:
        raise InvalidRequest(
            f"{quote(text)} may have the day or the month first. Put the year first."
        )
    return last, min(first, second), max(first, second)


def structured(value: Any) -> Any:
    """A text may hold JSON, or a Postgres array, whose items may hold either again."""
    if type(value) is not str or not value.startswith(("[", "{", '"')):
        return value
    try:
        return [] if value == "{}" else documents.decode(value)
    except RefereeError:
        if (array := _postgres_array(value)) is None:
            raise
    return _each_structured(array)


def _each_structured(array: list[Any]) -> list[Any]:
    return [
        _each_structured(item) if isinstance(item, list) else structured(item) for item in array
    ]


def _postgres_array(text: str) -> list[Any] | None:
    """`{4C,5C}`, nested or quoted. A NULL is left out, since Postgres pads short groups with it."""
    stack: list[list[Any]] = [[]]
    end = 0
    while end < len(text) < _LONGEST_ARRAY and (token := _POSTGRES.match(text, end)):
        mark, quoted, bare = token.groups()
        end = token.end()
        if mark == "{" and len(stack) < _DEEPEST_ARRAY:
            stack[-1].append(inner := list[Any]())
            stack.append(inner)
        elif len(stack) == 1 or mark == "{":
            return None
        elif mark == "}":
            stack.pop()
        elif quoted is not None:
            stack[-1].append(re.sub(r"\\(.)", r"\1", quoted))
        elif bare and bare.strip().upper() != "NULL":
            stack[-1].append(bare.strip())
    is_whole = end == len(text) and len(stack) == 1 and len(stack[0]) == 1
    return stack[0][0] if is_whole else None
