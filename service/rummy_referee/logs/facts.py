"""What a row states. Text becomes a card, a number or a time here, and nowhere above."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from functools import cached_property, lru_cache, partial
from typing import Any

from marshmallow import ValidationError

from rummy_referee.contract import limits
from rummy_referee.contract.problems import Problem
from rummy_referee.contract.requests.cards import GroupsField, WildJokerField
from rummy_referee.contract.requests.fields import faults_of
from rummy_referee.contract.requests.rules import rules_of
from rummy_referee.files.text import BAD_BYTE, Broken
from rummy_referee.hands.advice import Pile
from rummy_referee.hands.cards import NO_WILD_JOKER, Card, Cards, Groups, WildJoker
from rummy_referee.hands.rules import BUILT_IN_PRESETS, OptionValue, Rules
from rummy_referee.logs.cells import (
    BLANKS,
    WHOLE_ID,
    read_amount,
    read_count,
    read_flag,
    read_gain,
    read_hand,
    read_negated,
    read_one_card,
    read_order,
    read_time,
    structured,
)
from rummy_referee.logs.maps import NO_MAP, OUTCOMES, SKIP, Map, extra, normalised
from rummy_referee.logs.rows import BROKEN, MAY_BE_CUT, Cells, Place, Several
from rummy_referee.refusals import InvalidRequest, RefereeError, quote, suggest

SOUNDS_LIKE_A_TURN = re.compile(r"(?i)draw|drew|pick|discard|thro[wn]|take|shuffl|deal")
_GROUPS, _WILD_JOKER = GroupsField(), WildJokerField()
ABOUT_A_ROW = (
    "file",
    "unit",
    "line",
    "position",
    "stands_alone",
    "keeps_points",
    "winner_is_mapped",
)
_SELDOM_REPEATED = ("id", "groups", "cards", "dealt", "stock", "time")


@dataclass(frozen=True)
class Reading:
    """How a log is to be understood."""

    presets: dict[str, Rules] = field(default_factory=lambda: dict(BUILT_IN_PRESETS))
    rules: Any = None
    """For rows that name none."""
    map: Map = NO_MAP
    encoding: str | None = None
    rules_file: str | None = None
    fee_percent: Decimal | None = None
    only_deal: str | None = None
    """To find one deal, without gathering the rest."""
    what_if: tuple[str, OptionValue] | None = None
    """An option to impose on every row."""

    @cached_property
    def usual_rules(self) -> Rules:
        return rules_of(self.rules, self.presets)

    def rules_for(self, stated: Rules | None) -> Rules:
        rules = stated or self.usual_rules
        return _changed(rules, *self.what_if) if self.what_if else rules


@lru_cache(maxsize=16)
def _changed(rules: Rules, option: str, value: OptionValue) -> Rules:
    return rules.changed(**{option: value})


class Facts:
    """Of one row, or of a deal or a player from several. What none states keeps its default."""

    file = ""
    unit = "line"
    line = 0
    position = 0
    """Sorts all the rows of a run."""
    stands_alone = False
    may_be_cut = False
    winner_is_mapped = False
    is_a_replay = False
    """Of a record, which lists its players in turn order and leaves nothing to be inferred."""
    broken: Broken | None = None
    faults: dict[str, str] | None = None
    """By column, why it could not be read. That matters only where the column is needed."""
    stated_in: dict[str, "Facts"] | None = None

    id = deal = player = ""
    time: datetime | None = None
    wild_joker: WildJoker | None = None
    rules: Rules | None = None
    point_value: Decimal | None = None
    winner: str | None = None
    open_card: Card | None = None
    stock: Cards | None = None
    fee: Decimal | None = None

    seat: int | None = None
    outcome: str | None = None
    valid: bool | None = None
    points: int | None = None
    """Below zero for a gain, where losers' points are stored below zero."""
    keeps_points = False
    """Whether a winner's points are no charge."""
    groups: Groups | None = None
    cards: Cards | None = None
    dealt: Cards | None = None
    amount: Decimal | None = None
    had_turn: bool | None = None
    turns_played: int | None = None
    labels: dict[str, str] | None = None
    """By the columns of `--by`."""

    move: str | None = None
    order: int | Decimal | None = None
    card: Card | None = None
    pile: Pile | None = None
    drawn: Card | None = None

    @property
    def place(self) -> Place:
        return Place(self.file, self.line, self.unit)

    def place_of(self, column: str) -> Place:
        return (self.stated_in or {}).get(column, self).place

    def changed(self, **changes: Any) -> "Facts":
        copy = Facts()
        copy.__dict__ = vars(self) | changes
        return copy

    def require_read(self, *columns: str) -> None:
        for column in columns if self.faults else ():
            if self.faults and column in self.faults:
                raise InvalidRequest(self.faults[column])


def in_words(error: RefereeError | Problem) -> str:
    """A refusal for someone who reads logs, and may never have seen a JSON Pointer."""
    faults = [(fault.pointer[1:], fault.detail) for fault in error.errors]
    return " ".join(f"In {place}: {why}" if place else why for place, why in faults) or error.detail


class FactReader:
    """For the rows of one table. It reads cards in the dialect that is in force."""

    def __init__(self, reading: Reading, map: Map, stands_alone: bool) -> None:
        self._map, self._presets, self._stands_alone = map, reading.presets, stands_alone
        self.passed_over: dict[tuple[str, str], tuple[int, int, str]] = {}
        """By file and unmapped column: the first position and line that held something else."""
        self._extras = [(name, extra(name)) for name in map.extras]
        self._readers = self._all_readers()
        unique = (*_SELDOM_REPEATED, "deal", "player") if stands_alone else _SELDOM_REPEATED
        self._text_readers = {
            column: read if column in unique else lru_cache(maxsize=1024)(read)
            for column, read in self._readers.items()
        }
        flags = {"stands_alone": stands_alone, "keeps_points": not map.winner_points}
        flags["winner_is_mapped"] = "winner" in map.mapped
        self._flags = {flag: True for flag, is_set in flags.items() if is_set}

    def read(
        self, cells: Cells, file: str, unit: str, line: int, position: int, skips: bool = False
    ) -> Facts:
        known = {"file": file, "unit": unit, "line": line, "position": position, **self._flags}
        of_text, of_others = self._text_readers, self._readers
        for column, value in cells.items():
            try:
                fact = (of_text if type(value) is str else of_others)[column](value)
            except (ValidationError, RefereeError) as error:
                self._note_fault(known, column, error)
            else:
                if fact is not None:
                    known["pile" if column == "from" else column] = fact
        if self._extras:
            known["labels"] = {name: known.pop(key) for name, key in self._extras if key in known}
        if skips:
            known["move"] = SKIP
        facts = Facts()
        facts.__dict__ = known
        return facts

    def _note_fault(self, known: dict[str, Any], column: str, error: Exception) -> None:
        if isinstance(error, ValidationError):
            why = in_words(InvalidRequest("", errors=faults_of(error, (column,))))
        else:
            assert isinstance(error, RefereeError)
            why = f"In {column}: {in_words(error)}"
        if self._map.is_loose(column):
            first = known["position"], known["line"], why
            key = known["file"], column
            self.passed_over[key] = min(first, self.passed_over.get(key, first))
        else:
            known.setdefault("faults", {})[column] = why

    def _all_readers(self) -> dict[str, Callable[[Any], Any]]:
        of_cards = {
            "groups": self._groups,
            **dict.fromkeys(("cards", "dealt"), lambda value: read_hand(value, limits.HAND_CARDS)),
            **dict.fromkeys(("card", "drawn", "open_card"), read_one_card),
            "stock": lambda value: read_hand(value, limits.STOCK_CARDS),
            "rules": self._rules,
        }
        of_text = {
            "winner": read_id,
            **dict.fromkeys(("valid", "had_turn"), read_flag),
            **dict.fromkeys(("seat", "turns_played"), read_count),
            **dict.fromkeys(("point_value", "fee"), read_amount),
            "amount": read_gain,
            "points": read_negated if self._map.negative_points else read_count,
            "time": read_time,
            "order": read_order,
        }
        return {
            **{column: partial(_unless_blank, read) for column, read in of_cards.items()},
            **{column: partial(_of_one_value, read) for column, read in of_text.items()},
            **{column: partial(self._word, column) for column in self._map.words},
            **{extra(column): read_label for column in self._map.extras},
            "id": lambda value: None if value is None else str(value),
            "deal": read_id,
            "player": _name if self._stands_alone else read_id,
            "wild_joker": self._wild_joker,
            BROKEN: lambda broken: broken,
            MAY_BE_CUT: bool,
        }

    def _word(self, column: str, value: Any) -> str | None:
        text = "" if value is None else _one_value(value)
        if (word := self._map.words[column].get(normalised(text))) or text.lower() in BLANKS:
            return word
        if column == "outcome":
            advice = f"{suggest(text, OUTCOMES)} Or translate it with --map."
            if SOUNDS_LIKE_A_TURN.search(text):
                advice = "If it is a move, map its column to move, and give its meaning in [moves]."
            raise InvalidRequest(f"{quote(text)} is no outcome. {advice}")
        section = "moves" if column == "move" else "piles"
        raise InvalidRequest(
            f"{quote(text)} is not known. Give its meaning in the map's [{section}]."
        )

    def _wild_joker(self, value: Any) -> WildJoker | None:
        """A database's NULL is a blank. JSON's null is no wild joker, as in a request."""
        if value is None:
            return NO_WILD_JOKER if self._stands_alone else None
        if type(value) is str and (folded := value.casefold()) not in self._map.dialect.cards:
            if folded in BLANKS and folded != "none":
                return None
            value = structured(WHOLE_ID.sub(r"\1", re.sub(r"[.,]0+$", ".0", value)))
        return _WILD_JOKER.read(value)

    def _groups(self, value: Any) -> Groups | None:
        if isinstance(value, Several):
            given = (v for v in value if v is not None and str(v).lower() not in BLANKS)
            value = [group for v in given if (group := structured(v)) != []]
        return _GROUPS.read(structured(value)) or None

    def _rules(self, value: Any) -> Rules | None:
        stated = {} if value == "{}" else structured(value) or None
        return None if stated is None else rules_of(stated, self._presets)


def _unless_blank(read: Callable[[Any], Any], value: Any) -> Any:
    is_blank = value is None or (type(value) is str and value.lower() in BLANKS)
    return None if is_blank else read(value)


def _of_one_value(read: Callable[[str], Any], value: Any) -> Any:
    text = value if type(value) is str else "" if value is None else _one_value(value)
    return None if text.lower() in BLANKS else read(text.strip())


def _one_value(value: Any) -> str:
    if isinstance(value, dict | list):
        raise InvalidRequest("It holds a list or an object, where one value is due.")
    return str(value).lower() if isinstance(value, bool) else str(value)


def read_label(value: Any) -> str | None:
    return None if isinstance(value, dict | list) else _of_one_value(str, value)


def _name(value: Any) -> str | None:
    """It may well be `NA` or `None`."""
    if value is not None and BAD_BYTE in (value := str(value)):
        why = "has a byte that is not text. If the file is not UTF-8, name its --encoding."
        raise InvalidRequest(f"{quote(value)} {why}")
    return value or None


def read_id(value: Any) -> str | None:
    """A table with blanks in a column of numbers writes the id 101 as 101.0."""
    if type(value) is str and value.isascii() and value[-2:] != ".0":
        return value or None
    return (name := _name(value)) and WHOLE_ID.sub(r"\1", name)
