"""Reading a `--map` file."""

from collections.abc import Callable, Collection
from functools import partial
from os import PathLike
from typing import Any

from rummy_referee.files.text import BadFile, read_toml
from rummy_referee.hands import notation
from rummy_referee.hands.dialect import Dialect
from rummy_referee.hands.patterns import why_unusable
from rummy_referee.logs.maps import OUTCOMES, OWN_COLUMNS, Map, normalised
from rummy_referee.refusals import quote, suggest

_TABLES = ("columns", "outcomes", "cards", "ranks", "suits", "notation", "rows")
_SETTINGS: dict[str, dict[str, type]] = {
    "notation": {"card": list, "jokers": list, "key": str, "group_key": str, "printed_flag": str},
    "rows": {"each": str, "negative_points": bool},
}
_KINDS = {list: "a text or a list of texts", str: "a text", bool: "true or false"}


class _BadEntry(Exception):
    def __init__(self, table: str, key: str, why: str) -> None:
        super().__init__(f"[{table}] {quote(key)}: {why}")


def load_map(path: str | PathLike[str]) -> Map:
    """A platform's own cards, columns and outcomes, from a TOML file."""
    tables = read_toml(path)
    for name, table in tables.items():
        if name not in _TABLES or not isinstance(table, dict):
            raise BadFile(
                f"{path}: {quote(name)} is not one of a map's tables. {suggest(name, _TABLES)}"
            )
    try:
        return _map_of({name: tables.get(name, {}) for name in _TABLES}, str(path))
    except _BadEntry as error:
        raise BadFile(f"{path}: {error}") from None


def _map_of(tables: dict[str, dict[str, Any]], path: str) -> Map:
    words = partial(_words, tables)
    dialect = Dialect(
        cards=words("cards", _folded, _why_no_card),
        ranks=words("ranks", _folded, partial(_why_no_part, notation.RANK_NAMES, "rank")),
        suits=words("suits", _folded, partial(_why_no_part, notation.SUIT_NAMES, "suit")),
        **_notation(_settings(tables, "notation")),
    )
    return Map(
        dialect=dialect,
        columns=words("columns", str.strip, partial(_why_unknown, OWN_COLUMNS.values())),
        outcomes=words("outcomes", normalised, partial(_why_unknown, OUTCOMES)),
        path=path,
        **_settings(tables, "rows"),
    )


def _words(
    tables: dict[str, dict[str, Any]],
    table: str,
    key_of: Callable[[str], str],
    why_not: Callable[[str], str | None],
) -> dict[str, str]:
    words: dict[str, str] = {}
    for theirs, ours in tables[table].items():
        if not isinstance(ours, str):
            raise _BadEntry(
                table, theirs, 'Write each entry as "theirs" = "ours", with the quotes.'
            )
        if why := why_not(ours):
            raise _BadEntry(table, theirs, why)
        if words.setdefault(key_of(theirs), ours) != ours:
            why = "It differs from an earlier entry only in case, spacing or punctuation."
            raise _BadEntry(table, theirs, why)
    return words


def _settings(tables: dict[str, dict[str, Any]], table: str) -> dict[str, Any]:
    kinds, settings = _SETTINGS[table], {}
    for name, value in tables[table].items():
        if name not in kinds:
            raise _BadEntry(table, name, f"It is not known. {suggest(name, kinds)}")
        value = [value] if kinds[name] is list and isinstance(value, str) else value
        texts = value if isinstance(value, list) else []
        if type(value) is not kinds[name] or not all(isinstance(text, str) for text in texts):
            raise _BadEntry(table, name, f"Give {_KINDS[kinds[name]]}.")
        settings[name] = value
    return settings


def _notation(settings: dict[str, Any]) -> dict[str, Any]:
    for name in ("card", "jokers"):
        for pattern in settings.get(name, ()):
            if why := why_unusable(pattern, for_jokers=name == "jokers"):
                raise _BadEntry("notation", name, f"{quote(pattern)} is no pattern. {why}")
    return {name: _folded(v) if isinstance(v, str) else tuple(v) for name, v in settings.items()}


def _folded(text: str) -> str:
    return text.strip().casefold()


def _why_no_card(word: str) -> str | None:
    try:
        notation.read_wild_joker(word)
    except notation.Unreadable:
        return f"{quote(word)} is no card, rank or 'none'."
    return None


def _why_no_part(names: Collection[str], part: str, word: str) -> str | None:
    return (
        None if notation.plain(word) in (*names, "JK") else f"{quote(word)} is no {part}, nor 'JK'."
    )


def _why_unknown(known: Collection[str], word: str) -> str | None:
    return None if word in known else f"{quote(word)} is not known. {suggest(word, known)}"
