"""How a platform writes cards. Anything becomes a card here, and nowhere else.

What the platform's map says comes first; where it is silent, our own spellings are read.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from rummy_referee.hands import notation
from rummy_referee.hands.cards import PRINTED_JOKER, RANKS, Card, WildJoker
from rummy_referee.hands.notation import MAP_ADVICE, RANK_NAMES, SUIT_NAMES, Unreadable
from rummy_referee.hands.patterns import Pattern
from rummy_referee.refusals import quote

CardObject = Mapping[Any, Any]
Written = str | int | CardObject

_PIECES = re.compile(r"[^,;\t\r\n]+")
_MOST_REMEMBERED = 4096


@dataclass(frozen=True)
class Dialect:
    """The keys of the three tables, and the names of keys, are case-folded."""

    cards: dict[str, str] = field(default_factory=dict)
    ranks: dict[str, str] = field(default_factory=dict)
    suits: dict[str, str] = field(default_factory=dict)
    card: tuple[str, ...] = ()
    jokers: tuple[str, ...] = ()
    key: str | None = None
    group_key: str | None = None
    printed_flag: str | None = None

    @cached_property
    def respells(self) -> bool:
        """Whether a text that looks like one of our cards may be another."""
        return bool(self.cards or self.card or self.jokers)

    def read_card(self, written: Written) -> Card:
        return notation.read_card(self._in_our_words(written))

    def read_wild_joker(self, written: Written) -> WildJoker:
        if isinstance(written, str | int) and not self._mapped(written):
            written = self.ranks.get(_folded(written), written)
        return notation.read_wild_joker(self._in_our_words(written, rank_will_do=True))

    def is_their_own(self, written: Written) -> bool:
        """Whether the caller would need it back as it was sent, to know which card is meant."""
        if isinstance(written, str):
            return bool(self._mapped(written)) or notation.has_copy_number(written)
        return True

    def split(self, text: str) -> list[str]:
        names = []
        for piece in filter(None, map(str.strip, _PIECES.findall(text))):
            words = notation.split_names(piece)
            names += [piece] if words[1:] and self._is_one_name(piece, words) else words
        return names

    def cards_in(self, group: CardObject) -> Any:
        fields = _fields(group)
        for key in (self.group_key, "cards"):
            if key in fields:
                return fields[key]
        raise Unreadable(
            "A group that is an object needs its cards under 'cards', or under a map's group_key."
        )

    def _is_one_name(self, piece: str, words: list[str]) -> bool:
        # A pattern's star could swallow whole cards, so it counts only if no word is a card.
        return _folded(piece) in self.cards or bool(
            self.respells and not any(map(self._mapped, words)) and self._mapped(piece)
        )

    def _in_our_words(self, written: Written, rank_will_do: bool = False) -> str:
        if not isinstance(written, str | int):
            return self._of_object(_fields(written), written, rank_will_do)
        if ours := self._mapped(written):
            return ours
        if isinstance(written, int):
            raise Unreadable(
                f"The number {quote(str(written))[1:-1]} could be more than one card. {MAP_ADVICE}"
            )
        return written

    def _mapped(self, written: str | int) -> str | None:
        if not self.respells or type(written) is Card:  # One of our own answers, sent back.
            return None
        text = _folded(written)
        if text in self._remembered:
            return self._remembered[text]
        if len(text) > notation.LONGEST_NAME:
            return self.cards.get(text)
        ours = self.cards.get(text) or self._by_pattern(text)
        if len(self._remembered) < _MOST_REMEMBERED:
            self._remembered[text] = ours
        return ours

    def _by_pattern(self, text: str) -> str | None:
        for pattern in self._patterns:
            names = {self._face(**found) if found else "JK" for found in pattern.readings(text)}
            if len(names) > 1:
                raise pattern.doubt(text)
            if names:
                return names.pop()
        return None

    @cached_property
    def _remembered(self) -> dict[str, str | None]:
        return {}

    @cached_property
    def _patterns(self) -> list[Pattern]:
        ranks = [*self.ranks, *map(_folded, RANK_NAMES)]
        suits = [*self.suits, *map(_folded, SUIT_NAMES)]
        return [Pattern(pattern, ranks, suits) for pattern in (*self.jokers, *self.card)]

    def _of_object(self, fields: dict[str, Any], sent: CardObject, rank_will_do: bool) -> str:
        rank, suit = fields.get("rank"), fields.get("suit")
        if rank is None and isinstance(fields.get("value"), str):
            rank = fields["value"]
        if self._is_flagged_printed(fields):
            return PRINTED_JOKER
        if self.key and isinstance(held := fields.get(self.key), str | int):
            return self._in_our_words(held)
        if self._says_joker(rank, self.ranks) or self._says_joker(suit, self.suits):
            return PRINTED_JOKER
        flags = [] if self.printed_flag else _joker_flags(sent)
        if rank is None:
            return _without_rank(flags)
        _require_unflagged(flags)
        return self._rank(rank) if suit is None and rank_will_do else self._face(rank, suit)

    def _is_flagged_printed(self, fields: dict[str, Any]) -> bool:
        return any(
            (_is_true(value) and ("printed" in key or key == self.printed_flag))
            or ("joker" in key and isinstance(value, str) and _says_printed(value))
            for key, value in fields.items()
        )

    def _says_joker(self, value: Any, table: dict[str, str]) -> bool:
        if type(value) not in (str, int):
            return False
        name = table.get(_folded(value), str(value))
        return "joker" in name.lower() or name.upper() in ("JK", "PJ", "JKR", "🃏")

    def _face(self, rank: Any, suit: Any) -> str:
        if self._says_joker(rank, self.ranks) or self._says_joker(suit, self.suits):
            return PRINTED_JOKER
        return self._rank(rank) + _look_up(suit, self.suits, SUIT_NAMES, "suit")

    def _rank(self, rank: Any) -> str:
        return _look_up(rank, self.ranks, _OUR_RANKS, "rank")


OURS = Dialect()
_OUR_RANKS = {name: RANKS[rank - 1] for name, rank in RANK_NAMES.items()}


def _folded(text: object) -> str:
    return str(text).strip().casefold()


def _fields(sent: CardObject) -> dict[str, Any]:
    """By folded key, less those that are null or blank."""
    fields: dict[str, Any] = {}
    for key, value in sent.items():
        if value is not None and value != "" and fields.setdefault(_folded(key), value) != value:
            raise Unreadable(f"{quote(str(key))} is given twice, in different letter cases.")
    return fields


def _look_up(value: Any, theirs: dict[str, str], ours: dict[str, str], what: str) -> str:
    if not isinstance(value, str) and type(value) is not int:
        raise Unreadable(f"A card's {what} must be given, as text. {MAP_ADVICE}")
    name = notation.plain(theirs.get(_folded(value), str(value)))
    if name not in ours:
        raise Unreadable(f"{quote(str(value))} is no {what} that is beyond doubt. {MAP_ADVICE}")
    return ours[name]


def _is_true(value: Any) -> bool:
    return value == 1 or (isinstance(value, str) and _folded(value) in ("true", "yes", "1"))


def _says_printed(text: str) -> bool:
    return re.fullmatch(r"printed([ _-]?joker)?", _folded(text)) is not None


def _joker_flags(sent: CardObject) -> list[str]:
    return [str(key) for key, value in sent.items() if "joker" in _folded(key) and _is_true(value)]


def _without_rank(flags: list[str]) -> str:
    if not flags:
        raise Unreadable("A card that is an object needs a rank and a suit, or a map's key.")
    return PRINTED_JOKER


def _require_unflagged(flags: list[str]) -> None:
    """Some platforms store a printed joker as the ace of spades with such a flag."""
    for key in flags:
        if "wild" not in key.lower():
            raise Unreadable(
                f"{quote(key)} is true on a card with a face, which may mean a wild card or a "
                "printed joker. Name the key that marks printed jokers in a map's printed_flag."
            )
