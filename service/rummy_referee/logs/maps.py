"""A platform's own words for columns, outcomes, moves and cards, and the file that gives them."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable
from dataclasses import KW_ONLY, dataclass, field, replace
from fnmatch import fnmatchcase
from functools import cached_property, lru_cache, partial
from os import PathLike
from typing import Any, get_args

from rummy_referee.deals.moves import MoveName
from rummy_referee.deals.scoring import Ending
from rummy_referee.files.text import BadFile, read_toml
from rummy_referee.hands import notation
from rummy_referee.hands.advice import Pile
from rummy_referee.hands.dialect import OURS, Dialect
from rummy_referee.hands.patterns import why_unusable
from rummy_referee.refusals import quote, suggest

_PLAIN_COLUMNS = (
    *("id", "deal", "player", "wild_joker", "groups", "cards"),
    *("outcome", "valid", "points", "rules", "had_turn"),
)
_LOOSE_COLUMNS = ("winner", "turns_played", "time", "point_value", "seat")
"""A table may use these headings for something else, so unless mapped they may be passed over."""
MAPPED_ONLY = (
    *("open_card", "stock", "fee", "dealt", "amount"),
    *("move", "order", "card", "from", "drawn"),
)
COLUMNS = (*_PLAIN_COLUMNS, *_LOOSE_COLUMNS, *MAPPED_ONLY)
OUTCOMES = (*get_args(Ending), "won", "dropped")
MOVES = (*get_args(MoveName), "draw_stock", "draw_open")
NO_MOVE, SKIP = "facts", "skip"
PILES = get_args(Pile)

_WHOLE_NUMBER = re.compile(r"(-?\d+)(\.0+)?")
_LONGEST_WORD = 200
_SECTIONS = ("columns", "outcomes", "moves", "piles", "cards", "ranks", "suits", "notation", "rows")
_SETTINGS: dict[str, dict[str, type]] = {
    "notation": {"card": list, "jokers": list, "key": str, "group_key": str, "printed_flag": str},
    "rows": {"each": list, "negative_points": bool, "winner_points": bool, "only": dict},
}
_KINDS = {
    list: "a text or a list of texts",
    str: "a text",
    bool: "true or false",
    dict: 'columns and the values to keep, such as { action = ["1", "3"] }',
}


def normalised(word: str) -> str:
    """A heading or a word, whatever its case, spacing and punctuation. 1.0 is 1, and -1 is not."""
    return _normalised(word[:_LONGEST_WORD])


@lru_cache(maxsize=1024)
def _normalised(word: str) -> str:
    plain = unicodedata.normalize("NFKC", word).casefold().strip()
    if number := _WHOLE_NUMBER.fullmatch(plain):
        return number[1]
    return "".join(char for char in plain if unicodedata.category(char)[0] in "LMN") or plain


OWN_COLUMNS = {normalised(name): name for name in (*_PLAIN_COLUMNS, *_LOOSE_COLUMNS)}


@dataclass(frozen=True)
class Map:
    """What `load_map` reads from a map file. Pass it to an operation as `map=`."""

    dialect: Dialect = OURS
    columns: dict[str, str] = field(default_factory=dict)
    """By their heading or path, as the file writes it."""
    outcomes: dict[str, str] = field(default_factory=dict)
    each: str | tuple[str, ...] | None = None
    negative_points: bool = False
    extras: tuple[str, ...] = ()
    """Columns to read as well, each under `extra(name)`."""
    path: str | None = None
    _: KW_ONLY
    moves: dict[str, str] = field(default_factory=dict)
    piles: dict[str, str] = field(default_factory=dict)
    only: dict[str, tuple[str, ...]] = field(default_factory=dict)
    winner_points: bool = True
    tables: dict[str, dict[str, Any]] = field(default_factory=dict)
    """By a pattern of tables' names: the fields in which their map differs."""

    @cached_property
    def mapped(self) -> frozenset[str]:
        """Our columns that the map names, for any table."""
        every = [self.columns, *(table["columns"] for table in self.tables.values())]
        return frozenset(name for columns in every for name in columns.values())

    @cached_property
    def lists(self) -> tuple[str, ...]:
        return (self.each,) if isinstance(self.each, str) else self.each or ()

    @cached_property
    def words(self) -> dict[str, dict[str, str]]:
        """By column: what each word in it means."""
        known = {"outcome": OUTCOMES, "move": MOVES, "from": PILES}
        theirs = {"outcome": self.outcomes, "move": self.moves, "from": self.piles}
        return {key: {normalised(w): w for w in known[key]} | theirs[key] for key in known}

    def patterns_for(self, table: str) -> list[str]:
        """Those of `tables` that fit a name, with or without its endings."""
        parts = table.casefold().split(".")
        names = [".".join(parts[: count + 1]) for count in range(len(parts))]
        stars_only = {key: re.sub(r"([\[?])", r"[\1]", key.casefold()) for key in self.tables}
        return [key for key, glob in stars_only.items() if any(fnmatchcase(n, glob) for n in names)]

    def for_table(self, patterns: Iterable[str]) -> "Map":
        """A table's own entry for one of our columns displaces the one for every table."""
        map = replace(self, tables={})
        for pattern in patterns:
            own = self.tables[pattern]
            kept = {
                k: name for k, name in map.columns.items() if name not in own["columns"].values()
            }
            map = replace(map, **own | {"columns": kept | own["columns"]})
        return map

    def name_columns(self, headings: list[str]) -> list[str | None]:
        """Our name for each heading. A mapped heading displaces one that only looks like ours."""
        exact = {heading.strip() for heading in headings} & self.columns.keys()
        alike = {normalised(name): ours for name, ours in self.columns.items() if name not in exact}
        mapped = [self.columns.get(h.strip()) or alike.get(normalised(h)) for h in headings]
        own = {word: name for word, name in OWN_COLUMNS.items() if name not in mapped}
        names = [ours or own.get(normalised(h)) for ours, h in zip(mapped, headings, strict=True)]
        return [None if self.is_loose(name) and names.count(name) > 1 else name for name in names]

    def is_loose(self, column: str | None) -> bool:
        return column in _LOOSE_COLUMNS and column not in self.mapped


NO_MAP = Map()


def extra(name: str) -> str:
    return f"extra {name}"


def map_advice(log: str) -> str:
    return f"'rummy-referee map {log}' prints a map to fill in, for --map."


class _BadEntry(Exception):
    def __init__(self, section: str, key: str, why: str) -> None:
        super().__init__(f"[{section}] {quote(key)}: {why}")


def load_map(path: str | PathLike[str]) -> Map:
    """A platform's own cards, columns, outcomes and moves, from a TOML file."""
    try:
        return _map_of(_sections(read_toml(path), (*_SECTIONS, "tables"), "map"), str(path))
    except _BadEntry as error:
        raise BadFile(f"{path}: {error}") from None


def _sections(given: Any, known: tuple[str, ...], within: str) -> dict[str, dict[str, Any]]:
    for name, section in given.items() if isinstance(given, dict) else [("", None)]:
        if name not in known or not isinstance(section, dict):
            raise _BadEntry(within, name, f"It is not one of its tables. {suggest(name, known)}")
    return {name: given.get(name, {}) for name in known}


def _map_of(sections: dict[str, dict[str, Any]], path: str) -> Map:
    def words(name: str, key_of: Callable[[str], str], why_not: Any) -> dict[str, str]:
        return _words(name, sections[name], key_of, why_not)

    dialect = Dialect(
        cards=words("cards", _folded, _why_no_card),
        ranks=words("ranks", _folded, partial(_why_no_part, notation.RANK_NAMES, "rank")),
        suits=words("suits", _folded, partial(_why_no_part, notation.SUIT_NAMES, "suit")),
        **_notation(_settings("notation", sections["notation"])),
    )
    return Map(
        dialect=dialect,
        outcomes=words("outcomes", normalised, partial(_why_unknown, OUTCOMES)),
        moves=words("moves", normalised, partial(_why_unknown, (*MOVES, NO_MOVE, SKIP))),
        piles=words("piles", normalised, partial(_why_unknown, PILES)),
        path=path,
        tables={
            name: _layout(_sections(own, ("columns", "rows"), f"tables.{name}"), f"tables.{name}.")
            for name, own in sections["tables"].items()
        },
        **_layout(sections, ""),
    )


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
    why_not = partial(_why_unknown, COLUMNS)
    return {"columns": _words(f"{prefix}columns", sections["columns"], str.strip, why_not), **rows}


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
        value = [value] if kinds[name] is list and isinstance(value, str) else value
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
    is_known = notation.plain(word) in (*names, "JK")
    return None if is_known else f"{quote(word)} is no {part}, nor 'JK'."


def _why_unknown(known: Collection[str], word: str) -> str | None:
    return None if word in known else f"{quote(word)} is not known. {suggest(word, known)}"
