"""Finding rows in nested documents, by a map's paths."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from rummy_referee.contract import wire
from rummy_referee.files.lines import Broken
from rummy_referee.logs.maps import OWN_COLUMNS, Map, extra, normalised
from rummy_referee.logs.rows import Several
from rummy_referee.refusals import RefereeError, quote

KEY = "{key}"
ABSENT: Any = object()

_MONGO_NUMBERS = ("$numberInt", "$numberLong", "$numberDouble", "$numberDecimal")


class Shaper:
    def __init__(self, map: Map) -> None:
        self._map = map
        taken = {normalised(path) for path in map.columns}
        self._own = {
            w: name for w, name in OWN_COLUMNS.items() if w not in taken and name not in map.mapped
        }
        self._paths = [*map.columns.items(), *((name, extra(name)) for name in map.extras)]
        self._has_several = list(map.columns.values()).count("groups") > 1

    def rows(self, document: Any) -> Iterator[dict[str, Any] | Broken]:
        if not isinstance(document, dict):
            yield Broken("A row is a JSON object.")
        elif not self._map.each:
            yield self._row([document], "")
        elif items := items_of(find([document], self._map.each)):
            for key, item in items:
                yield self._row([item, document], key)
        else:
            yield Broken(f"It has no rows under {quote(self._map.each)}.")

    def _row(self, scopes: list[Any], key: str) -> dict[str, Any] | Broken:
        row: dict[str, Any] = {}
        for scope in reversed(scopes):
            if isinstance(own := self._own_columns(scope), Broken):
                return own
            row |= own
        found: dict[str, list[Any]] = {}
        for path, name in self._paths:
            if (value := key if path == KEY else find(scopes, path, key)) is not ABSENT:
                found.setdefault(name, []).append(value)
        for name, values in found.items():
            if name == "groups" and self._has_several:
                row[name] = Several(values)
            elif len(given := [v for v in values if v is not None]) > 1 and given[0] != given[-1]:
                return Broken(f"Two of its fields are both {name}, and they differ.")
            else:
                row[name] = (given or values)[0]
        return row

    def _own_columns(self, scope: Any) -> dict[str, Any] | Broken:
        row: dict[str, Any] = {}
        for key, value in scope.items() if isinstance(scope, dict) else ():
            name = self._own.get(normalised(key))
            if name and (key == name or name not in scope) and row.setdefault(name, value) != value:
                return Broken(f"Two of its fields are both {name}, and they differ.")
        return row


def items_of(value: Any) -> list[tuple[str, Any]]:
    """The entries of an object, or the items of a list with their places."""
    value = opened(value)
    if isinstance(value, list):
        return [(str(place), opened(item)) for place, item in enumerate(value)]
    return [(key, opened(item)) for key, item in value.items()] if isinstance(value, dict) else []


def find(scopes: Sequence[Any], path: str, key: str = "") -> Any:
    """A name spelt just so, in any scope, comes before one that only looks alike."""
    steps = [step.replace(KEY, key) for step in path.split(".")]
    for exact in (True, False):
        for scope in scopes:
            for way in ([".".join(steps)], steps)[: len(steps)]:
                if (value := _follow(scope, way, exact)) is not ABSENT:
                    return value
    return ABSENT


def _follow(value: Any, steps: list[str], exact: bool) -> Any:
    for step in steps:
        value = opened(value)
        if (
            isinstance(value, list)
            and step.isdecimal()
            and len(step) < 9
            and int(step) < len(value)
        ):
            value = value[int(step)]
        elif not isinstance(value, dict):
            return ABSENT
        elif exact or step in value:
            value = value.get(step, ABSENT)
        else:
            word = normalised(step)
            value = next((held for key, held in value.items() if normalised(key) == word), ABSENT)
    return value


def opened(value: Any) -> Any:
    """Databases often store a nested document as text."""
    if isinstance(value, str) and value.startswith(("{", "[")):
        with suppress(RefereeError):
            return decode(value)
    return value


def decode(text: str) -> Any:
    value = wire.decode(text)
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
