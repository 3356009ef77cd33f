"""A fair twin of a deal: the same jokers and fresh naturals, shuffled among its seats.

Jobs run this, so it imports none of the heavy libraries.
"""

from random import Random
from typing import NamedTuple

from rummy_referee.fairness.measuring import MEASURES, WIDTH, measure, padded
from rummy_referee.hands.cards import DECK, WildJoker
from rummy_referee.hands.melding import melding_of
from rummy_referee.hands.rules import Rules

BYTES_OF_A_HAND = len(MEASURES) + WIDTH
_PLACES_OF_A_DECK = frozenset(range(len(DECK)))


class Original(NamedTuple):
    rules: Rules
    wild_joker: WildJoker
    decks: int
    places: bytes
    """Those of the cards of all its hands."""


def twins_of(deals: list[Original], seed: int) -> bytes:
    """Each hand of each twin, as its measures and then its cards."""
    random, hands = Random(f"twins {seed}"), bytearray()
    for deal in deals:
        melding, size = melding_of(deal.rules, deal.wild_joker), deal.rules.hand_size
        jokers = [place for place in deal.places if place in melding.joker_places]
        naturals = sorted(_PLACES_OF_A_DECK - melding.joker_places) * deal.decks
        cards = jokers + _some_of(naturals, len(deal.places) - len(jokers), random)
        cards = _some_of(cards, len(cards), random)
        for start in range(0, len(cards), size):
            hand = cards[start : start + size]
            hands += measure(hand, melding) + padded(hand)
    return bytes(hands)


def _some_of(cards: list[int], count: int, random: Random) -> list[int]:
    """It does what `random.sample` does, but is quicker, and reorders the list that it is given."""
    chance, size = random.random, len(cards)
    for at in range(count):
        other = at + int(chance() * (size - at))
        cards[at], cards[other] = cards[other], cards[at]
    return cards[:count]
