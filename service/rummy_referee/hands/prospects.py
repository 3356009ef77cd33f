"""What the searches find in a hand: how near it is to a win, and what it would cost to lose."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from rummy_referee.hands.cards import BY_PLACE, DECK, PRINTED_JOKER, Card, Cards, at_places
from rummy_referee.hands.melding import Melding
from rummy_referee.hands.pack import copies_in_pack
from rummy_referee.hands.points import NO_LIFE
from rummy_referee.hands.rules import Rules
from rummy_referee.hands.search.arranging import Arranger
from rummy_referee.hands.search.bits import SUITED
from rummy_referee.hands.search.nearing import Nearest
from rummy_referee.hands.search.run_making import run_makers

CardSet = int
"""It has a bit for each card's place in a new deck."""

_NO_DISCARD = -1
_PLACES_BY_BYTE = [
    (first, [[first + bit for bit in range(8) if byte >> bit & 1] for byte in range(256)])
    for first in range(0, len(BY_PLACE), 8)
]


class Unseen:
    """The cards that a player may still draw, for all that they know."""

    def __init__(self, known: Iterable[Card], rules: Rules) -> None:
        # The first set has each card with a copy left, the second those with two, and so on.
        by_copies = [SUITED] * rules.decks
        left = [rules.decks] * len(DECK) + [copies_in_pack(PRINTED_JOKER, rules)]
        for card in known:
            left[card.place] = copies = left[card.place] - 1
            if card is not PRINTED_JOKER and copies >= 0:
                by_copies[copies] -= 1 << card.place
        self.left, self._by_copies = left, by_copies
        self.total = max(sum(left), 1)

    def count(self, cards: CardSet) -> int:
        count = self.left[PRINTED_JOKER.place] if cards > SUITED else 0
        for with_a_copy in self._by_copies:
            count += (cards & with_a_copy).bit_count()
        return count


class Nearness(NamedTuple):
    distance: int
    helpful: CardSet


class Prospect(NamedTuple):
    """A hand with no card to discard. The points and lives are those of its best arrangement."""

    distance: int
    helpful: CardSet
    points: int
    unmelded: int
    """The value of the cards outside melds, which is what would count if it had both lives."""
    lives: int
    jokers: int
    run_makers: CardSet
    """The cards that would make a new pure sequence."""


class Plan(NamedTuple):
    """One nearest win: each meld's cards with the number missing, and the cards to replace."""

    melds: list[tuple[Cards, int]]
    spare: Cards


class SearchedHand:
    """A hand, or a hand and a card drawn. Each method then takes the card to leave out."""

    def __init__(self, cards: Cards, melding: Melding) -> None:
        self.cards, self.melding = cards, melding
        self._places = [card.place for card in cards]
        self._nearest = Nearest(melding.shapes, self._places)
        self._found = self._nearest.search()

    @property
    def has_drawn(self) -> bool:
        return len(self.cards) > self.melding.rules.hand_size

    def with_card(self, card: Card) -> "SearchedHand":
        return SearchedHand((*self.cards, card), self.melding)

    def discards(self, taken: Card | None = None) -> list[Card]:
        """Each different card that may be thrown, after `taken` came from the open pile."""
        cards = [BY_PLACE[place] for place in self._found]
        if taken and not self.melding.rules.throw_back and self.cards.count(taken) == 1:
            cards.remove(taken)
        return cards

    def nearness(self, discard: Card | None = None) -> Nearness:
        return Nearness(*self._found[_place_of(discard)])

    def points(self, discard: Card | None = None) -> int:
        points, _, _ = self._arranger.best_without(_place_of(discard))
        return points

    def prospect(self, discard: Card | None = None) -> Prospect:
        place, melding = _place_of(discard), self.melding
        distance, helpful = self._found[place]
        points, unmelded, lives = self._arranger.best_without(place)
        jokers = self._jokers - 1 if discard in melding.jokers else self._jokers
        makers = run_makers(self._places, place, lives != NO_LIFE, melding.joker_set)
        return Prospect(distance, helpful, points, unmelded, lives, jokers, makers)

    def plan(self, discard: Card | None = None) -> Plan:
        melds, spare = self._nearest.plan(_place_of(discard))
        return Plan(
            [(at_places(meld), missing) for meld, missing in melds], at_places(sorted(spare))
        )

    @cached_property
    def _arranger(self) -> Arranger:
        return Arranger(self.melding.shapes, self._places)

    @cached_property
    def _jokers(self) -> int:
        return len([card for card in self.cards if card in self.melding.jokers])


def places_in(cards: CardSet) -> list[int]:
    places: list[int] = []
    for first, table in _PLACES_BY_BYTE:
        places += table[cards >> first & 255]
    return places


def is_in(card: Card, cards: CardSet) -> bool:
    return bool(cards >> card.place & 1)


def _place_of(discard: Card | None) -> int:
    return discard.place if discard else _NO_DISCARD
