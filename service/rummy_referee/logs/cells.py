"""Reading one cell as a card, a number or a word. A blank is None, and nothing is guessed."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Any, TypeVar, get_args

from rummy_referee.contract import limits
from rummy_referee.contract.requests.cards import GroupsField, WildJokerField, read_card, read_cards
from rummy_referee.contract.requests.rules import rules_of
from rummy_referee.deals.moves import MoveName
from rummy_referee.deals.scoring import Ending
from rummy_referee.hands.cards import NO_WILD_JOKER, Card, Cards, Groups, WildJoker
from rummy_referee.hands.choices import Pile
from rummy_referee.hands.dialect import Dialect
from rummy_referee.hands.rules import Presets, Rules
from rummy_referee.logs.formats import values
from rummy_referee.logs.formats.values import BLANKS, WHOLE_ID, normalised, structured
from rummy_referee.refusals import InvalidRequest, quote, suggest

OUTCOMES = (*get_args(Ending), "won", "dropped")
MOVES = (*get_args(MoveName), "draw_stock", "draw_open", "turn", "sit")
NO_MOVE, SKIP = "facts", "skip"
NO_MOVES = (NO_MOVE, "sit")
"""The words for a row that states facts, and makes no move."""
PILES = get_args(Pile)
STATUSES = ("played", "void")
SOUNDS_LIKE_A_TURN = re.compile(r"(?i)draw|drew|pick|discard|thro[wn]|take|shuffl|deal")

_T = TypeVar("_T")
_GROUPS, _WILD_JOKER = GroupsField(), WildJokerField()


class Several(tuple[Any, ...]):
    """The groups of a hand that has a column for each."""


@dataclass(frozen=True)
class CellReader:
    """Reads the cells of one table. Each method takes a text, or any value of JSON."""

    words: Mapping[str, Mapping[str, str]]
    """By column, what each word in it means."""
    dialect: Dialect
    presets: Presets
    negative_points: bool
    is_whole_record: bool
    keeps_names: bool
    """A name that need not meet those of other tables stays just as it was written."""

    def own_label(self, value: Any) -> str | None:
        return None if value is None else str(value)

    def deal(self, value: Any) -> str | None:
        return values.read_id(value)

    def player(self, value: Any) -> str | None:
        return values.read_name(value) if self.keeps_names else values.read_id(value)

    def reference(self, value: Any) -> str | None:
        """An id that a row may well lack, as a deposit lacks a game, and a void deal a winner."""
        return _read_text(values.read_id, value)

    def flag(self, value: Any) -> bool | None:
        return _read_text(values.read_flag, value)

    def count(self, value: Any) -> int | None:
        return _read_text(values.read_count, value)

    def points(self, value: Any) -> int | None:
        return _read_text(values.read_negated if self.negative_points else values.read_count, value)

    def total(self, value: Any) -> int | None:
        """Outside a pool it may be a count of chips, and so below zero."""
        total = _read_text(values.read_whole, value)
        return -total if total and self.negative_points else total

    def price(self, value: Any) -> Decimal | None:
        return _read_text(values.read_amount, value)

    def percent(self, value: Any) -> Decimal | None:
        return _read_text(values.read_percent, value)

    def gain(self, value: Any) -> Decimal | None:
        return _read_text(values.read_gain, value)

    def time(self, value: Any) -> datetime | None:
        return _read_text(values.read_time, value)

    def order(self, value: Any) -> int | Decimal | None:
        return _read_text(values.read_order, value)

    def card(self, value: Any) -> Card | None:
        if _is_blank(value):
            return None
        return read_card(structured(WHOLE_ID.sub(r"\1", value) if type(value) is str else value))

    def hand(self, value: Any) -> Cards | None:
        return _read_cards(value, limits.HAND_CARDS)

    def stock(self, value: Any) -> Cards | None:
        return _read_cards(value, limits.STOCK_CARDS)

    def groups(self, value: Any) -> Groups | None:
        if _is_blank(value):
            return None
        if isinstance(value, Several):
            given = [structured(each) for each in value if str(each).lower() not in BLANKS]
            value = [group for group in given if group != []]
        return _GROUPS.read(structured(value)) or None

    def wild_joker(self, value: Any) -> WildJoker | None:
        """A database's NULL is a blank. JSON's null is no wild joker, as in a request."""
        if value is None:
            return NO_WILD_JOKER if self.is_whole_record else None
        if type(value) is str and (folded := value.casefold()) not in self.dialect.cards:
            if folded in BLANKS and folded != "none":
                return None
            value = structured(WHOLE_ID.sub(r"\1", re.sub(r"[.,]0+$", ".0", value)))
        return _WILD_JOKER.read(value)

    def rules(self, value: Any) -> Rules | None:
        if _is_blank(value):
            return None
        if value == "{}":  # As a Postgres array it would be an empty list.
            return rules_of({}, self.presets)
        stated = structured(value)
        if isinstance(stated, dict):  # A Parquet struct has every option that any row changes.
            stated = {option: each for option, each in stated.items() if each != ""}
        return rules_of(stated, self.presets) if stated else None

    def outcome(self, value: Any) -> str | None:
        return self._word("outcome", value, _no_outcome)

    def move(self, value: Any) -> str | None:
        return self._word("move", value, lambda word: _not_known(word, "moves"))

    def pile(self, value: Any) -> str | None:
        return self._word("from", value, lambda word: _not_known(word, "piles"))

    def status(self, value: Any) -> str | None:
        return self._word("status", value, lambda word: _not_known(word, "statuses"))

    def _word(self, column: str, value: Any, why_not: Callable[[str], str]) -> str | None:
        word = _as_text(value)
        meaning = self.words[column].get(normalised(word))
        if meaning is None and word.lower() not in BLANKS:
            raise InvalidRequest(why_not(word))
        return meaning


def read_label(value: Any) -> str | None:
    """A value in a column of `--by`."""
    return None if isinstance(value, dict | list) else _read_text(str, value)


def _no_outcome(word: str) -> str:
    advice = f"{suggest(word, OUTCOMES)} Or translate it with --map."
    if SOUNDS_LIKE_A_TURN.search(word):
        advice = "If it is a move, map its column to move, and give its meaning in [moves]."
    return f"{quote(word)} is no outcome. {advice}"


def _not_known(word: str, section: str) -> str:
    return f"{quote(word)} is not known. Give its meaning in the map's [{section}]."


def _is_blank(value: Any) -> bool:
    return value is None or (type(value) is str and value.lower() in BLANKS)


def _read_cards(value: Any, most: int) -> Cards | None:
    if _is_blank(value):
        return None
    return tuple(read_cards(structured(value), most)) or None


def _read_text(read: Callable[[str], _T], value: Any) -> _T | None:
    text = value if type(value) is str else _as_text(value)
    return None if text.lower() in BLANKS else read(text.strip())


def _as_text(value: Any) -> str:
    if isinstance(value, dict | list):
        raise InvalidRequest("It holds a list or an object, where one value is due.")
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)
