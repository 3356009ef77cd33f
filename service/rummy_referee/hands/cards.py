"""Cards, and the wild joker that turns some of them into jokers."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("S", "H", "D", "C")
SUIT_SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))
ACE = 1
place_of = attrgetter("place")
HIGH_ACE = 14


class Card(str):
    """A card is its own name (`AS`, `10H`, `JK`), so it compares and prints as text.

    `rank` runs from 1 (ace) to 13, and is 0 for the printed joker. `place` is the card's
    position in a new deck.
    """

    __slots__ = ("place", "rank", "suit", "value")
    place: int
    rank: int
    suit: str
    value: int

    def __reduce__(self) -> tuple[object, ...]:
        return _named, (str(self),)


def _make(name: str, place: int, rank: int, suit: str) -> Card:
    card = Card(name)
    card.place, card.rank, card.suit = place, rank, suit
    card.value = 10 if rank == ACE else min(rank, 10)
    return card


def _named(name: str) -> Card:
    return CARDS.get(name, FACE_DOWN)


DECK = tuple(
    _make(name + suit, row * len(RANKS) + column, column + 1, suit)
    for row, suit in enumerate(SUITS)
    for column, name in enumerate(RANKS)
)
PRINTED_JOKER = _make("JK", len(DECK), 0, "")
FACE_DOWN = _make("??", len(DECK) + 1, 0, "")
"""A card that a log does not give. No request can name it."""
BY_PLACE = (*DECK, PRINTED_JOKER)
CARDS: dict[str, Card] = {str(card): card for card in BY_PLACE}

# Each suit as a ladder: index 1 is the low ace and index 14 the high one.
LADDERS = {suit: (PRINTED_JOKER, *(CARDS[rank + suit] for rank in (*RANKS, "A"))) for suit in SUITS}

Cards = tuple[Card, ...]
Groups = tuple[Cards, ...]
SentCard = str | int | dict[str, Any]


class WildJoker(NamedTuple):
    """What a request says of the cut card."""

    rank: str | None
    cut_cards: frozenset[Card]
    """The cards that the cut card may be: several, where only its rank is known."""

    @property
    def name(self) -> str | None:
        """The cut card if it is known, else its rank."""
        return next(iter(self.cut_cards)) if len(self.cut_cards) == 1 else self.rank


NO_WILD_JOKER = WildJoker(None, frozenset())


def wild_joker_of(*cut_cards: Card) -> WildJoker:
    return WildJoker(RANKS[(cut_cards[0].rank or ACE) - 1], frozenset(cut_cards))


def in_deck_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=place_of))


def cards_of(groups: Iterable[Iterable[Card]]) -> list[Card]:
    cards: list[Card] = []
    for group in groups:
        cards += group
    return cards


class GivenCards(tuple[Card, ...]):
    """Cards that the caller wrote in its own way, and needs back as they were sent."""

    given: Sequence[Any]


class Giver:
    """Hands back each card as it was sent, every copy once. It gives None for ordinary cards."""

    def __init__(self, cards: Cards) -> None:
        self._left = (
            list(zip(cards, cards.given, strict=True)) if type(cards) is GivenCards else None
        )

    def one(self, card: Card | None) -> Any:
        if self._left is None or card is None:
            return None
        return self._left.pop([held for held, _ in self._left].index(card))[1]

    def each(self, cards: Cards) -> tuple[Any, ...] | None:
        return None if self._left is None else tuple(map(self.one, cards))


def at_places(places: Iterable[int]) -> Cards:
    return tuple(map(BY_PLACE.__getitem__, places))
