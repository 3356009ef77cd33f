"""What a row's values mean, as spreadsheets and databases write them."""

import re
from collections.abc import Callable
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any, TypeVar

from rummy_referee.contract import limits
from rummy_referee.logs import documents, postgres
from rummy_referee.logs.maps import OUTCOMES, Map
from rummy_referee.logs.rows import Several
from rummy_referee.refusals import InvalidRequest, RefereeError, quote, suggest

_T = TypeVar("_T")
_BLANKS = frozenset({"", "-", "null", "none", "na", "n/a", "#n/a", "nan", "\\n"})
FLAGS = {
    **dict.fromkeys(("true", "t", "yes", "y", "1", "1.0", "1,0", "valid"), True),
    **dict.fromkeys(("false", "f", "no", "n", "0", "0.0", "0,0", "invalid"), False),
}
# "1,000" could be one or a thousand.
_NUMBER = re.compile(r"\+?\d{1,9}(\.\d{1,20}|,(?!\d{3}$)\d{1,20})?([eE][+-]?\d{1,2})?")
_SINCE_1970 = re.compile(r"([12]\d{9})(\d{3}|\.\d+)?")
_WHOLE_ID = re.compile(r"^(\d+)\.0$")
_ISO_DATE = re.compile(r"[12]\d{3}-\d\d-\d\d")


def _number(text: str) -> Decimal | None:
    return Decimal(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def _whole(text: str) -> int | None:
    if len(text) < 4 and text.isdecimal():
        return int(text)
    number = _number(text)
    return (
        int(number)
        if number is not None and number < limits.COUNT and number == int(number)
        else None
    )


def _time(text: str) -> datetime | None:
    if found := _SINCE_1970.fullmatch(text):
        return datetime.fromtimestamp(int(found[1]), UTC)
    try:
        time = datetime.fromisoformat(text.removesuffix(" UTC")) if _ISO_DATE.match(text) else None
    except ValueError:
        return None
    return time and (time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC))


class Cells:
    """One row. Each reader gives None for a blank, and refuses what it would have to guess."""

    def __init__(self, cells: dict[str, Any], map: Map) -> None:
        self._cells, self._map = cells, map
        self._given = {
            name: value
            for name, value in cells.items()
            if (value.lower() not in _BLANKS if type(value) is str else value is not None)
        }
        self.passed_over: tuple[str, ...] = ()
        """Unmapped columns that turned out to hold something else."""

    def __contains__(self, column: str) -> bool:
        return column in self._given

    def has_any(self, columns: tuple[str, ...]) -> bool:
        return not self._given.keys().isdisjoint(columns)

    def text(self, column: str) -> str | None:
        value = self._given.get(column)
        if value is None or type(value) is str:
            return value
        if isinstance(value, dict | list):
            self._refuse(column, "It holds a list or an object, where one value is due.")
            return None
        return str(value).lower() if isinstance(value, bool) else str(value)

    def name(self, column: str) -> str:
        """An id, which may well be `NA` or `None`."""
        value = self._cells.get(column)
        return "" if value is None else str(value)

    def winner(self) -> str:
        """A table with blanks in a column of numbers writes the id 101 as 101.0."""
        name = self.name("winner") if "winner" in self else ""
        return name if self.name("player").endswith(".0") else _WHOLE_ID.sub(r"\1", name)

    def flag(self, column: str) -> bool | None:
        return self._read(column, lambda text: FLAGS.get(text.lower()), "neither yes nor no")

    def whole_number(self, column: str) -> int | None:
        return self._read(column, _whole, "not a whole number of 0 or more")

    def amount(self, column: str) -> Decimal | None:
        return self._read(column, _number, "not an amount, such as 0.05")

    def time(self) -> datetime | None:
        return self._read("time", _time, "not a time such as 2026-01-31T18:30:00Z")

    def points(self, may_gain: bool) -> int | None:
        """Where losers' points are stored below zero, a winner's gain is no charge."""
        if not self._map.negative_points or (text := self.text("points")) is None:
            return self.whole_number("points")
        size = _whole(text.removeprefix("-").removeprefix("\u2212"))
        if size is None or (size and text[0] not in "-\u2212" and not may_gain):
            why = "is not a whole number of 0 or less, as negative_points says it should be."
            raise InvalidRequest(f"{quote(text)} {why}", ("points",))
        return size if text[0] in "-\u2212" else 0

    def outcome(self) -> str | None:
        text = self.text("outcome") or self.name("outcome")
        if outcome := self._map.outcome(text):
            return outcome
        if "outcome" in self:
            advice = f"{suggest(text, OUTCOMES)} Or translate it with --map."
            raise InvalidRequest(f"{quote(text)} is no outcome. {advice}", ("outcome",))
        return None

    def wild_joker(self) -> object:
        value = self._cells.get("wild_joker", "")
        if not isinstance(value, str):
            return value
        if not value.isalnum() and (whole := _whole(value)) is not None:
            value = str(whole)
        if value.casefold() in self._map.dialect.cards:
            return value
        if not value:
            raise InvalidRequest("It is blank. Write the cut card, or 'none'.", ("wild_joker",))
        return None if value in ("null", "NULL") else _structured(value, "wild_joker")

    def cards(self, column: str) -> object:
        value = self._given.get(column)
        if isinstance(value, Several):
            given = (v for v in value if v is not None and str(v).lower() not in _BLANKS)
            return [group for v in given if (group := _structured(v, column)) != []] or None
        value = _structured(value, column)
        return None if value == [] else value

    def rules(self) -> object:
        value = self._given.get("rules")
        return {} if value == "{}" else _structured(value, "rules") or None

    def _read(self, column: str, read: Callable[[str], _T | None], fault: str) -> _T | None:
        if column not in self._given or (text := self.text(column)) is None:
            return None
        if (value := read(text)) is None:
            self._refuse(column, f"{quote(text)} is {fault}.")
        return value

    def _refuse(self, column: str, why: str) -> None:
        if not self._map.is_loose(column):
            raise InvalidRequest(why, (column,))
        self.passed_over += (column,)


def _structured(value: Any, column: str) -> Any:
    """A text may hold JSON, or a Postgres array, whose items may hold either again."""
    if type(value) is not str or not value.startswith(("[", "{", '"')):
        return value
    try:
        return [] if value == "{}" else documents.decode(value)
    except RefereeError as error:
        if (array := postgres.read_array(value)) is None:
            raise InvalidRequest(error.detail, (column,)) from None
    return _each_structured(array, column)


def _each_structured(array: list[Any], column: str) -> list[Any]:
    return [
        (_each_structured if isinstance(item, list) else _structured)(item, column)
        for item in array
    ]
