"""A map: a platform's own words for columns, outcomes, moves and cards."""

import re
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, field, replace
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any

from rummy_referee.hands.dialect import OURS, Dialect
from rummy_referee.logs.cells import MOVES, OUTCOMES, PILES, STATUSES
from rummy_referee.logs.columns import COLUMNS, LOOSE, MAPPED_ONLY
from rummy_referee.logs.formats.values import normalised

OWN_COLUMNS = {normalised(name): name for name in COLUMNS if name not in MAPPED_ONLY}
"""The columns that need no map, by their normalised heading."""


@dataclass(frozen=True)
class Map:
    """What `load_map` reads from a map file. Pass it to an operation as `map=`."""

    dialect: Dialect = OURS
    columns: dict[str, str] = field(default_factory=dict)
    """Our columns, by their heading or path as the file writes it."""
    outcomes: dict[str, str] = field(default_factory=dict)
    each: str | tuple[str, ...] | None = None
    negative_points: bool = False
    extras: tuple[str, ...] = ()
    """The columns of `--by`, which are read as well."""
    path: str | None = None
    _: KW_ONLY
    moves: dict[str, str] = field(default_factory=dict)
    piles: dict[str, str] = field(default_factory=dict)
    statuses: dict[str, str] = field(default_factory=dict)
    only: dict[str, tuple[str, ...]] = field(default_factory=dict)
    winner_points: bool = True
    skip: bool = False
    tables: dict[str, dict[str, Any]] = field(default_factory=dict)
    """For each pattern of tables' names, the fields in which their map differs."""
    queries: dict[str, str] = field(default_factory=dict)
    """The SQL of each table that is a query, by its name in `tables`."""
    text: str = ""
    sha256: str = ""

    @cached_property
    def mapped(self) -> frozenset[str]:
        """Our columns that the map names, for any table."""
        every = [self.columns, *(table["columns"] for table in self.tables.values())]
        return frozenset(name for columns in every for name in columns.values())

    @cached_property
    def has_moves(self) -> bool:
        return "move" in self.mapped

    @cached_property
    def has_money(self) -> bool:
        return "amount" in self.mapped

    @cached_property
    def has_wallet(self) -> bool:
        return "transaction" in self.mapped

    @cached_property
    def has_games(self) -> bool:
        """Whether deals must be judged with other rows: those of their game, or of the wallet."""
        return "game" in self.mapped or self.has_wallet

    @cached_property
    def lists(self) -> tuple[str, ...]:
        """The paths of `each`."""
        if isinstance(self.each, str):
            return (self.each,)
        return self.each or ()

    @cached_property
    def words(self) -> dict[str, dict[str, str]]:
        """By column, what each word in it means."""
        return {
            "outcome": _by_normalised(OUTCOMES) | self.outcomes,
            "move": _by_normalised(MOVES) | self.moves,
            "from": _by_normalised(PILES) | self.piles,
            "status": _by_normalised(STATUSES) | self.statuses,
        }

    def patterns_for(self, names: Iterable[str]) -> tuple[str, ...]:
        """The patterns of `tables` that fit the first of a table's names that any fits."""
        for name in names:
            if patterns := tuple(pattern for pattern in self.tables if _fits(pattern, name)):
                return patterns
        return ()

    def names_table(self, name: str) -> bool:
        return bool(self.patterns_for([name]))

    def query_among(self, patterns: Iterable[str]) -> str | None:
        """The name of the query that replaces the tables of those patterns, if one does."""
        return next((pattern for pattern in patterns if pattern in self.queries), None)

    def for_table(self, patterns: Iterable[str]) -> "Map":
        """A table's own entry for one of our columns displaces the one for every table."""
        map = replace(self, tables={})
        for pattern in patterns:
            own = self.tables[pattern]
            displaced = own["columns"].values()
            kept = {theirs: ours for theirs, ours in map.columns.items() if ours not in displaced}
            map = replace(map, **own | {"columns": kept | own["columns"]})
        return map

    def own_columns(self, patterns: Iterable[str]) -> dict[str, str]:
        """The entries of `[columns]` that are only for the tables of those patterns."""
        tables = [self.tables[pattern]["columns"] for pattern in patterns]
        return {theirs: ours for columns in tables for theirs, ours in columns.items()}

    def name_columns(self, headings: list[str]) -> list[str | None]:
        """Our name for each heading. A mapped heading displaces one that only looks like ours."""
        mapped = self._mapped_names(headings)
        own = {word: name for word, name in OWN_COLUMNS.items() if name not in mapped}
        names = [
            ours or own.get(normalised(heading))
            for ours, heading in zip(mapped, headings, strict=True)
        ]
        return [None if self.is_loose(name) and names.count(name) > 1 else name for name in names]

    def is_loose(self, column: str | None) -> bool:
        """Whether a table may be using that heading for something else."""
        return column in LOOSE and column not in self.mapped

    def _mapped_names(self, headings: list[str]) -> list[str | None]:
        """An entry that is spelt just like one heading is not taken for another as well."""
        stripped = [heading.strip() for heading in headings]
        exact = self.columns.keys() & stripped
        alike = {
            normalised(theirs): ours for theirs, ours in self.columns.items() if theirs not in exact
        }
        return [self.columns.get(each) or alike.get(normalised(each)) for each in stripped]


NO_MAP = Map()


def map_advice(log: str) -> str:
    return f"'rummy-referee map {log}' prints a map to fill in, for --map."


def _by_normalised(words: Iterable[str]) -> dict[str, str]:
    return {normalised(word): word for word in words}


def _fits(pattern: str, name: str) -> bool:
    """Only a star is special in a pattern. `games/part-0` fits as a whole, or by either half."""
    glob = re.sub(r"([\[?])", r"[\1]", pattern.casefold())
    for each in {name, *name.split("/")}:
        parts = each.casefold().split(".")  # A name fits with or without its endings.
        if any(fnmatchcase(".".join(parts[: last + 1]), glob) for last in range(len(parts))):
            return True
    return False
