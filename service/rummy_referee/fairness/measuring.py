"""Measuring a hand as it was dealt, and each draw from the stock, in a few bytes each."""

from functools import lru_cache
from typing import Any, NamedTuple

from rummy_referee.deals.table import Step, Table
from rummy_referee.hands.advice import why_no_advice
from rummy_referee.hands.cards import FACE_DOWN, PRINTED_JOKER, Cards
from rummy_referee.hands.melding import Melding
from rummy_referee.hands.rules import MOST_PLAYERS
from rummy_referee.hands.search.arranging import Arranger
from rummy_referee.hands.search.nearing import Nearest

WIDTH, NO_CARD = 21, FACE_DOWN.place
"""A hand is kept as this many places, of which those past its size are no card."""
MEASURES = ("jokers", "pure_sequences", "distance", "deadwood")


def padded(places: list[int]) -> bytes:
    return bytes(places).ljust(WIDTH, bytes([NO_CARD]))


def measure(places: list[int], melding: Melding) -> bytes:
    """A byte for each of MEASURES. The distance is 0 where the rules allow no advice."""
    jokers, has_pure_sequence, deadwood = Arranger(melding.shapes, places).worth()
    distance = 0 if why_no_advice(melding.rules) else Nearest(melding.shapes, places).distance()
    return bytes((jokers, has_pure_sequence, distance, deadwood))


class Draw(NamedTuple):
    """One draw from the stock, with a byte in each field. Read back, each field is an array.

    It counts what is out of the stock, so that the chance can be worked out under any pack.
    """

    hand: Any
    """Which of the deal's hands drew."""
    distance: Any
    helped: Any
    helpful_faces: Any
    """How many of a deck's 52 cards would have helped."""
    joker_helps: Any
    helpful_out: Any
    cards_out: Any
    cut_card_may_help: Any
    cut_card_may_not_help: Any


def measure_draw(step: Step, table: Table, hand: int) -> Draw | None:
    """The table stands as the draw left it. None if a card is unknown, or none was needed."""
    drawn = step.move.card
    out = [card.place for seat in table.seats.values() for card in seat.cards]
    if not drawn or NO_CARD in out:
        return None
    distance, helpful = _outlook(step.held, table.melding)
    if not distance:
        return None
    out.remove(drawn.place)
    out += [card.place for card in table.open_pile if card is not FACE_DOWN]
    cut_card_helps = [card.place in helpful for card in table.wild_joker.cut_cards]
    return Draw(
        hand=hand,
        distance=distance,
        helped=drawn.place in helpful,
        helpful_faces=len(helpful - {PRINTED_JOKER.place}),
        joker_helps=PRINTED_JOKER.place in helpful,
        helpful_out=len([place for place in out if place in helpful]),
        cards_out=len(out),
        cut_card_may_help=any(cut_card_helps),
        cut_card_may_not_help=not all(cut_card_helps),
    )


@lru_cache(maxsize=MOST_PLAYERS * 2)  # A player often throws the card that they drew.
def _outlook(cards: Cards, melding: Melding) -> tuple[int, set[int]]:
    """The hand's distance from a win, and the places of the cards that would help it."""
    distance, bits = Nearest(melding.shapes, [card.place for card in cards]).search()[-1]
    return distance, {place for place in range(NO_CARD) if bits >> place & 1}
