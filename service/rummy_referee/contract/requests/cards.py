"""Fields that read cards, in the dialect of whoever is asking."""

from collections.abc import Callable, Mapping
from contextvars import ContextVar
from typing import Any, TypeVar

from marshmallow import ValidationError

from rummy_referee.contract import limits
from rummy_referee.contract.components import Components, JsonSchema
from rummy_referee.contract.requests.fields import Field, expected, read_each
from rummy_referee.hands import notation
from rummy_referee.hands.cards import (
    CARDS,
    NO_WILD_JOKER,
    Card,
    Cards,
    GivenCards,
    Groups,
    WildJoker,
)
from rummy_referee.hands.dialect import OURS, Dialect

_T = TypeVar("_T")
_TEXT = {"type": "string"}
_CARD = CARDS.__getitem__
_WORDS_IN_A_NAME = 4
_SHORT_TEXT = 200
_DIALECT: ContextVar[Dialect] = ContextVar("dialect", default=OURS)


class in_dialect:  # A class, since contextlib.contextmanager would slow each verdict by 5%.
    """Inside, every card of a request or a claim is read in this dialect."""

    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect

    def __enter__(self) -> None:
        self._token = _DIALECT.set(self._dialect)

    def __exit__(self, *_: object) -> None:
        _DIALECT.reset(self._token)


def is_in_a_dialect() -> bool:
    return _DIALECT.get().respells


def _read(read: Callable[[Any], _T], value: Any, what: str) -> _T:
    if not isinstance(value, (str, Mapping)) and not (type(value) is int and abs(value) < 10**18):
        raise expected(what, value)
    try:
        return read(value)
    except notation.Unreadable as error:
        raise ValidationError(str(error)) from None


def read_card(value: Any) -> Card:
    return _read(_DIALECT.get().read_card, value, "a card, such as '10H'")


def read_cards(value: Any, most: int = limits.HAND_CARDS) -> Cards:
    names = notation.split_cards(value, most) if isinstance(value, str) else value
    if not isinstance(names, (list, tuple)):
        raise expected("a list of cards, or a text such as '4C 5C 6C'", value)
    if len(names) <= most and not _DIALECT.get().respells:
        try:
            return tuple(map(_CARD, names))
        except (KeyError, TypeError):
            pass
    return _read_other_spellings(value, most)


def _read_other_spellings(value: Any, most: int) -> Cards:
    dialect, names = _DIALECT.get(), value
    if isinstance(value, str):
        words = notation.split_cards(value, _WORDS_IN_A_NAME * most)
        names = words if len(words) > _WORDS_IN_A_NAME * most else _read(dialect.split, value, "")
    if len(names) > most:
        raise ValidationError(f"Send at most {most} cards.")
    # A pointer cannot reach into a text, so there the message quotes the word instead.
    cards = (
        read_each(enumerate(names), read_card) if names is value else list(map(read_card, names))
    )
    if not any(map(dialect.is_their_own, names)):
        return tuple(cards)
    given = GivenCards(cards)
    given.given = names
    return given


def _plain_groups(value: Any) -> Groups | None:
    """The usual request: lists of cards or a short text, spelt as answers spell them."""
    if type(value) is str and len(value) < _SHORT_TEXT and value.isprintable():
        value = map(str.split, value.split("|"))
    elif type(value) is not list or len(value) > limits.HAND_GROUPS:
        return None
    groups, count = [], 0
    try:
        for part in () if _DIALECT.get().respells else value:
            if (
                type(part) is not list
                or not part
                or (count := count + len(part)) > limits.HAND_CARDS
            ):
                return None
            groups.append(tuple(map(_CARD, part)))
    except (KeyError, TypeError):
        return None
    return tuple(groups)


def _read_group(value: Any) -> Cards:
    if isinstance(value, str):
        _require_no_semicolon(value)
    elif isinstance(value, Mapping):
        cards = _read(_DIALECT.get().cards_in, value, "")
        try:
            return _read_group(cards) if isinstance(cards, str) else read_cards(cards)
        except ValidationError as error:
            key = next(key for key, held in value.items() if held is cards)
            raise ValidationError({key: error.messages}) from None
    return read_cards(value)


def _require_no_semicolon(text: str) -> None:
    if ";" in text:
        raise ValidationError(
            "A semicolon could part cards or groups. Part groups with '|', cards with spaces."
        )


class _Spelt(Field):
    def spell(self, value: Any) -> Any:
        return self.read(value)


class CardField(_Spelt):
    def read(self, value: Any) -> Card:
        return read_card(value)

    def json_schema(self, components: Components) -> JsonSchema:
        return components.sent_card()


class CardsField(_Spelt):
    most = limits.HAND_CARDS
    type_name = "Cards"

    def read(self, value: Any) -> Cards:
        return read_cards(value, self.most)

    def spell(self, value: Any) -> Any:
        return list(self.read(value))

    def json_schema(self, components: Components) -> JsonSchema:
        cards = {"type": "array", "items": components.sent_card()}
        about = "A list of cards, or one text with spaces or commas between cards."
        schema = {"anyOf": [{**cards, "maxItems": self.most}, _TEXT]}
        return components.named(self.type_name, about, schema)


class StockField(CardsField):
    most = limits.STOCK_CARDS
    type_name = "Stock"


class GroupsField(_Spelt):
    def read(self, value: Any) -> Groups:
        if plain := _plain_groups(value):
            return plain
        most = limits.HAND_GROUPS
        parts = notation.split_groups(value, most) if isinstance(value, str) else value
        if not isinstance(parts, (list, tuple)):
            raise expected("a list of groups, or a text such as '4C 5C 6C | 7H 7S 7D'", value)
        if len(parts) > most:
            raise ValidationError(f"Send at most {most} groups.")
        if parts is value:
            groups = tuple(map(tuple, read_each(enumerate(parts), _read_group)))
        else:
            _require_no_semicolon(value)
            groups = tuple([tuple(read_cards(part)) for part in parts])
        if sum(map(len, groups)) > limits.HAND_CARDS:
            raise ValidationError(f"Send at most {limits.HAND_CARDS} cards in all.")
        return groups

    def json_schema(self, components: Components) -> JsonSchema:
        cards = CardsField().json_schema(components)
        held = {"cards": {"description": "Its cards. A map may name another key.", **cards}}
        about = "A group as an object. Other keys are passed over."
        group = {"anyOf": [cards, components.open_object("GroupObject", about, held)]}
        groups = {"type": "array", "items": group, "maxItems": limits.HAND_GROUPS}
        about = "A list of groups, or one text with `|` or line ends between groups."
        return components.named("Groups", about, {"anyOf": [groups, _TEXT]})


class WildJokerField(Field):
    takes_null = True

    def __init__(self) -> None:
        super().__init__(
            "The cut card ('7H'), its rank ('7'), or 'none' or null for no wild joker."
        )

    def read(self, value: Any) -> WildJoker:
        if value is None:
            return NO_WILD_JOKER
        dialect = _DIALECT.get()
        is_ours = not (dialect.respells or dialect.ranks)
        if is_ours and isinstance(value, str) and value in notation.WILD_JOKERS:
            return notation.WILD_JOKERS[value]
        return _read(dialect.read_wild_joker, value, "a text such as '7H' or '7', or null")

    def spell(self, value: Any) -> str | None:
        return self.read(value).name

    def json_schema(self, components: Components) -> JsonSchema:
        return {"anyOf": [components.sent_card(), {"type": "null"}]}
