"""A platform's own words for columns, outcomes and cards."""

import unicodedata
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import get_args

from rummy_referee.deals.scoring import Ending
from rummy_referee.hands.dialect import OURS, Dialect

COLUMNS = (
    *("id", "deal", "player", "wild_joker", "groups", "cards"),
    *("outcome", "valid", "points", "rules", "had_turn"),
)
LOOSE_COLUMNS = ("winner", "turns_played", "time", "point_value", "seat")
"""A table may use these headings for something else, so unless mapped they may be passed over."""
OUTCOMES = (*get_args(Ending), "won", "dropped")


def normalised(word: str) -> str:
    """A heading or an outcome, whatever its case, spacing and punctuation."""
    return _normalised(word[:200])


@lru_cache(maxsize=1024)
def _normalised(word: str) -> str:
    plain = unicodedata.normalize("NFKC", word).casefold()
    return "".join(char for char in plain if unicodedata.category(char)[0] in "LMN") or word.strip()


OWN_COLUMNS = {normalised(name): name for name in (*COLUMNS, *LOOSE_COLUMNS)}
_OUTCOMES = {normalised(name): name for name in OUTCOMES}


@dataclass(frozen=True)
class Map:
    """What `load_map` reads from a map file. Pass it to an operation as `map=`."""

    dialect: Dialect = OURS
    columns: dict[str, str] = field(default_factory=dict)
    """By their heading or path, as the file writes it."""
    outcomes: dict[str, str] = field(default_factory=dict)
    each: str | None = None
    negative_points: bool = False
    extras: tuple[str, ...] = ()
    """Columns to read as well, each under `extra(name)`."""
    path: str | None = None

    @cached_property
    def mapped(self) -> frozenset[str]:
        return frozenset(self.columns.values())

    def name_columns(self, headings: list[str]) -> list[str | None]:
        """Our name for each heading. A mapped heading displaces one that only looks like ours."""
        exact = {heading.strip() for heading in headings} & self.columns.keys()
        alike = {normalised(name): ours for name, ours in self.columns.items() if name not in exact}
        mapped = [
            self.columns.get(name.strip()) or alike.get(normalised(name)) for name in headings
        ]
        own = {word: name for word, name in OWN_COLUMNS.items() if name not in mapped}
        names = [
            ours or own.get(normalised(name)) for ours, name in zip(mapped, headings, strict=True)
        ]
        return [None if self.is_loose(name) and names.count(name) > 1 else name for name in names]

    def is_loose(self, column: str | None) -> bool:
        return column in LOOSE_COLUMNS and column not in self.mapped

    def outcome(self, text: str) -> str | None:
        word = normalised(text)
        return self.outcomes.get(word) or _OUTCOMES.get(word)


NO_MAP = Map()


def extra(name: str) -> str:
    return f"extra {name}"
