"""Fields that read cards, in any notation."""

from collections.abc import Callable
from typing import Any, TypeVar

from marshmallow import ValidationError

from rummy_referee.contract import limits
from rummy_referee.contract.components import Components, JsonSchema
from rummy_referee.contract.requests.fields import Field, expected, read_each
from rummy_referee.hands import notation
from rummy_referee.hands.cards import CARDS, NO_WILD_JOKER, Card, Cards, Groups, WildJoker

_T = TypeVar("_T")
_TEXT = {"type": "string"}


def _read_text(read: Callable[[str], _T], value: Any, what: str) -> _T:
    if not isinstance(value, str):
        raise expected(what, value)
    try:
        return read(value)
    except notation.Unreadable as error:
        raise ValidationError(str(error)) from None


def read_card(value: Any) -> Card:
    return _read_text(notation.read_card, value, "a card as text, such as '10H'")


def read_cards(value: Any, most: int = limits.HAND_CARDS) -> Cards:
    names = notation.split_cards(value, most) if isinstance(value, str) else value
    if not isinstance(names, (list, tuple)):
        raise expected("a list of cards, or a text such as '4C 5C 6C'", value)
    if len(names) > most:
        raise ValidationError(f"Send at most {most} cards.")
    try:
        return tuple(map(CARDS.__getitem__, names))
    except (KeyError, TypeError):
        if names is value:
            return tuple(read_each(enumerate(names), read_card))
        # A pointer cannot reach into a text, so the message quotes the word instead.
        return tuple([read_card(name) for name in names])


class CardField(Field):
    def read(self, value: Any) -> Card:
        return read_card(value)

    def json_schema(self, components: Components) -> JsonSchema:
        about = "A card in any notation: `10H`, `h10`, `TH`, `10♥`, `HEARTS_TEN`; `JK` or `JOKER`."
        return components.named("CardText", about, _TEXT)


class CardsField(Field):
    most = limits.HAND_CARDS
    type_name = "Cards"

    def read(self, value: Any) -> Cards:
        return read_cards(value, self.most)

    def json_schema(self, components: Components) -> JsonSchema:
        cards = {"type": "array", "items": CardField().json_schema(components)}
        about = "A list of cards, or one text with spaces or commas between cards."
        schema = {"anyOf": [{**cards, "maxItems": self.most}, _TEXT]}
        return components.named(self.type_name, about, schema)


class StockField(CardsField):
    most = limits.STOCK_CARDS
    type_name = "Stock"


class GroupsField(Field):
    def read(self, value: Any) -> Groups:
        most = limits.HAND_GROUPS
        parts = notation.split_groups(value, most) if isinstance(value, str) else value
        if not isinstance(parts, (list, tuple)):
            raise expected("a list of groups, or a text such as '4C 5C 6C | 7H 7S 7D'", value)
        if len(parts) > most:
            raise ValidationError(f"Send at most {most} groups.")
        if parts is value:
            groups = read_each(enumerate(parts), read_cards)
        else:
            groups = list(map(read_cards, parts))
        if sum(map(len, groups)) > limits.HAND_CARDS:
            raise ValidationError(f"Send at most {limits.HAND_CARDS} cards in all.")
        return tuple(groups)

    def json_schema(self, components: Components) -> JsonSchema:
        groups = {"type": "array", "items": CardsField().json_schema(components)}
        about = "A list of groups, or one text with `|` or line ends between groups."
        schema = {"anyOf": [{**groups, "maxItems": limits.HAND_GROUPS}, _TEXT]}
        return components.named("Groups", about, schema)


class WildJokerField(Field):
    takes_null = True

    def __init__(self) -> None:
        super().__init__(
            "The cut card ('7H'), its rank ('7'), or 'none' or null for no wild joker."
        )

    def read(self, value: Any) -> WildJoker:
        if value is None:
            return NO_WILD_JOKER
        return _read_text(notation.read_wild_joker, value, "a text such as '7H' or '7', or null")

    def json_schema(self, components: Components) -> JsonSchema:
        return {"type": ["string", "null"]}
