"""Reading a map from its TOML file, and saying which entry is wrong."""

import hashlib
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from os import PathLike
from typing import Any

from rummy_referee.files.text import BadFile, read_bytes, text_of, toml_in
from rummy_referee.hands import notation
from rummy_referee.hands.dialect import Dialect
from rummy_referee.hands.patterns import why_unusable
from rummy_referee.logs.cells import MOVES, NO_MOVE, OUTCOMES, PILES, SKIP, STATUSES
from rummy_referee.logs.columns import COLUMNS
from rummy_referee.logs.formats.values import normalised
from rummy_referee.logs.maps import Map
from rummy_referee.refusals import quote, suggest

_SECTIONS = (
    *("columns", "outcomes", "moves", "piles", "statuses"),
    *("cards", "ranks", "suits", "notation", "rows"),
)
_SETTINGS: dict[str, dict[str, type]] = {
    "notation": {"card": list, "jokers": list, "key": str, "group_key": str, "printed_flag": str},
    "rows": {
        "each": list,
        "negative_points": bool,
        "winner_points": bool,
        "only": dict,
        "skip": bool,
    },
}
_KINDS = {
    list: "a text or a list of texts",
    str: "a text",
    bool: "true or false",
    dict: 'columns and the values to keep, such as { action = ["1", "3"] }',
}


class _BadEntry(Exception):
    def __init__(self, section: str, key: str, why: str) -> None:
        super().__init__(f"[{section}] {quote(key)}: {why}")


def load_map(path: str | PathLike[str]) -> Map:
    """A platform's own cards, columns, outcomes and moves, from a TOML file."""
    content = read_bytes(path)
    try:
        map = _map_of(_sections(toml_in(content, path), (*_SECTIONS, "tables"), "map"))
    except _BadEntry as error:
        raise BadFile(f"{path}: {error}") from None
    sha256 = hashlib.sha256(content).hexdigest()
    return replace(map, path=str(path), text=text_of(content), sha256=sha256)


def _sections(given: Any, known: tuple[str, ...], within: str) -> dict[str, dict[str, Any]]:
    """Each of the known sections, empty where the file lacks it."""
    if not isinstance(given, dict):
        raise _no_section(within, "", known)
    for name, section in given.items():
        if name not in known or not isinstance(section, dict):
            raise _no_section(within, name, known)
    return {name: given.get(name, {}) for name in known}


def _no_section(within: str, name: str, known: tuple[str, ...]) -> _BadEntry:
    return _BadEntry(within, name, f"It is not one of its tables. {suggest(name, known)}")


def _map_of(sections: dict[str, dict[str, Any]]) -> Map:
    def words(name: str, key_of: Callable[[str], str], why_not: Any) -> dict[str, str]:
        return _words(name, sections[name], key_of, why_not)

    def our_words(name: str, known: Collection[str]) -> dict[str, str]:
        return _words(
            name, _in_lower_case(sections[name]), normalised, partial(_why_unknown, known)
        )

    dialect = Dialect(
        cards=words("cards", _folded, _why_no_card),
        ranks=words("ranks", _folded, partial(_why_no_part, notation.RANK_NAMES, "rank")),
        suits=words("suits", _folded, partial(_why_no_part, notation.SUIT_NAMES, "suit")),
        **_notation(_settings("notation", sections["notation"])),
    )
    tables, queries = {}, {}
    for name, own in sections["tables"].items():
        if isinstance(own, dict) and "query" in own:
            queries[name] = _query(name, own.pop("query"))
        tables[name] = _layout(
            _sections(own, ("columns", "rows"), f"tables.{name}"), f"tables.{name}."
        )
    return Map(
        dialect=dialect,
        outcomes=our_words("outcomes", OUTCOMES),
        moves=our_words("moves", (*MOVES, NO_MOVE, SKIP)),
        piles=our_words("piles", PILES),
        statuses=our_words("statuses", STATUSES),
        tables=tables,
        queries=queries,
        **_layout(sections, ""),
    )


def _query(table: str, sql: Any) -> str:
    if not (isinstance(sql, str) and sql.strip()):
        raise _BadEntry(f"tables.{table}", "query", "Give a SELECT, as a text.")
    return sql


def _in_lower_case(entries: dict[str, Any]) -> dict[str, Any]:
    """It is for a section whose values are our own words."""
    return {
        theirs: ours.strip().lower() if isinstance(ours, str) else ours
        for theirs, ours in entries.items()
    }


def _layout(sections: dict[str, dict[str, Any]], prefix: str) -> dict[str, Any]:
    """`[columns]` and `[rows]`, as fields of a Map."""
    rows = _settings(f"{prefix}rows", sections["rows"])
    if "each" in rows:
        each = tuple(filter(None, rows["each"]))
        rows["each"] = each[0] if len(each) == 1 else each
    for column, kept in rows.get("only", {}).items():
        values = kept if isinstance(kept, list) else [kept]
        if not values or not all(isinstance(value, str | int) for value in values):
            raise _BadEntry(f"{prefix}rows", "only", f"Give {_KINDS[dict]}.")
        rows["only"][column] = tuple(normalised(str(value)) for value in values)
    columns, why_not = _in_lower_case(sections["columns"]), partial(_why_unknown, COLUMNS)
    return {"columns": _words(f"{prefix}columns", columns, str.strip, why_not), **rows}


def _words(
    section: str,
    entries: dict[str, Any],
    key_of: Callable[[str], str],
    why_not: Callable[[str], str | None],
) -> dict[str, str]:
    words: dict[str, str] = {}
    for theirs, ours in entries.items():
        if not isinstance(ours, str):
            why = 'Write each entry as "theirs" = "ours", with the quotes.'
            raise _BadEntry(section, theirs, why)
        if fault := why_not(ours):
            raise _BadEntry(section, theirs, fault)
        if words.setdefault(key_of(theirs), ours) != ours:
            why = "It differs from an earlier entry only in case, spacing or punctuation."
            raise _BadEntry(section, theirs, why)
    return words


def _settings(section: str, entries: dict[str, Any]) -> dict[str, Any]:
    kinds, settings = _SETTINGS[section.rpartition(".")[2]], {}
    for name, value in entries.items():
        if name not in kinds:
            raise _BadEntry(section, name, f"It is not known. {suggest(name, kinds)}")
        if kinds[name] is list and isinstance(value, str):
            value = [value]
        texts = value if isinstance(value, list) else []
        if type(value) is not kinds[name] or not all(isinstance(text, str) for text in texts):
            raise _BadEntry(section, name, f"Give {_KINDS[kinds[name]]}.")
        settings[name] = value
    return settings


def _notation(settings: dict[str, Any]) -> dict[str, Any]:
    for name in ("card", "jokers"):
        for pattern in settings.get(name, ()):
            if why := why_unusable(pattern, for_jokers=name == "jokers"):
                raise _BadEntry("notation", name, f"{quote(pattern)} is no pattern. {why}")
    return {
        name: _folded(value) if isinstance(value, str) else tuple(value)
        for name, value in settings.items()
    }


def _folded(text: str) -> str:
    return text.strip().casefold()


def _why_no_card(word: str) -> str | None:
    try:
        notation.read_wild_joker(word)
    except notation.Unreadable:
        return f"{quote(word)} is no card, rank or 'none'."
    return None


def _why_no_part(names: Collection[str], part: str, word: str) -> str | None:
    is_known = notation.plain(word) in (*names, "JK")
    return None if is_known else f"{quote(word)} is no {part}, nor 'JK'."


def _why_unknown(known: Collection[str], word: str) -> str | None:
    return None if word in known else f"{quote(word)} is not known. {suggest(word, known)}"
