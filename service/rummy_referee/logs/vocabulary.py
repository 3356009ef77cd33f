"""A platform's own words for columns, outcomes and cards: the `--map` file."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache
from typing import get_args

from rummy_referee.deals.scoring import Ending
from rummy_referee.files.text import BadFile, read_toml
from rummy_referee.hands.notation import Unreadable, read_wild_joker
from rummy_referee.refusals import quote, suggest

COLUMNS = (
    *("id", "deal", "player", "wild_joker", "groups", "cards"),
    *("outcome", "valid", "points", "rules", "had_turn"),
)
OUTCOMES = (*get_args(Ending), "won")

_WORD = re.compile(r"[^\s,|]+")


def squeezed(word: str) -> str:
    """A heading or an outcome, whatever its case, spacing and punctuation."""
    return _squeezed(word[:200])


@lru_cache(maxsize=1024)
def _squeezed(word: str) -> str:
    plain = unicodedata.normalize("NFKC", word).casefold()
    return "".join(char for char in plain if unicodedata.category(char)[0] in "LMN") or word.strip()


_COLUMNS = {squeezed(name): name for name in COLUMNS}
_OUTCOMES = {squeezed(name): name for name in OUTCOMES}


@dataclass(frozen=True)
class Vocabulary:
    columns: dict[str, str] = field(default_factory=dict)
    outcomes: dict[str, str] = field(default_factory=dict)
    cards: dict[str, str] = field(default_factory=dict)

    def name_columns(self, headings: list[str]) -> list[str | None]:
        """Our name for each heading. A mapped heading displaces one that only looks like ours."""
        words = [squeezed(heading) for heading in headings]
        mapped = {self.columns[word] for word in words if word in self.columns}
        own = {word: name for word, name in _COLUMNS.items() if name not in mapped}
        return [self.columns.get(word) or own.get(word) for word in words]

    def outcome(self, text: str) -> str | None:
        word = squeezed(text)
        return self.outcomes.get(word) or _OUTCOMES.get(word)

    def in_our_cards(self, value: object) -> object:
        """A card, a text of cards or lists of them, with the platform's names replaced."""
        if not self.cards:
            return value
        if isinstance(value, list):
            return [self.in_our_cards(item) for item in value]
        if type(value) is int:
            return self.cards.get(str(value), value)
        if not isinstance(value, str):
            return value
        whole = self.cards.get(value.strip().casefold())
        return whole or _WORD.sub(lambda word: self.cards.get(word[0].casefold(), word[0]), value)


def load_vocabulary(path: str) -> Vocabulary:
    tables: dict[str, dict[str, str]] = {"columns": {}, "outcomes": {}, "cards": {}}
    for name, table in read_toml(path).items():
        if name not in tables or not isinstance(table, dict):
            raise BadFile(
                f"{path}: {quote(name)} is not one of a map's tables. {suggest(name, tables)}"
            )
        for theirs, ours in table.items():
            key = theirs.strip().casefold() if name == "cards" else squeezed(theirs)
            if why := _why_not_ours(name, ours):
                raise BadFile(f"{path}: [{name}] {quote(theirs)}: {why}")
            if tables[name].setdefault(key, ours) != ours:
                why = "differs from an earlier entry only in case, spacing or punctuation."
                raise BadFile(f"{path}: [{name}] {quote(theirs)} {why}")
    return Vocabulary(**tables)


def _why_not_ours(table: str, word: object) -> str | None:
    if not isinstance(word, str):
        return 'Write each entry as "theirs" = "ours".'
    if table == "cards":
        try:
            read_wild_joker(word)
        except Unreadable:
            return f"{quote(word)} is no card, rank or 'none'."
        return None
    known = COLUMNS if table == "columns" else OUTCOMES
    return None if word in known else f"{quote(word)} is not known. {suggest(word, known)}"
