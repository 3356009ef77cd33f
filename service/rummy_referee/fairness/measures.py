"""How good one dealt hand is."""

from random import Random

from rummy_referee.hands.advice import why_no_advice
from rummy_referee.hands.cards import DECK, WildJoker
from rummy_referee.hands.melding import Melding, melding_of
from rummy_referee.hands.rules import Rules
from rummy_referee.hands.search.arranging import Arranger
from rummy_referee.hands.search.nearing import Nearest

MEASURES = ("jokers", "pure_sequences", "distance", "deadwood")
Deal = tuple[Rules, WildJoker, int, bytes]
"""With the decks, and the cards of all its hands."""


def measure(places: list[int], melding: Melding) -> bytes:
    """Each of MEASURES. The distance is 0 where the rules allow no advice."""
    jokers, has_pure_sequence, deadwood = Arranger(melding.shapes, places).worth()
    distance = 0 if why_no_advice(melding.rules) else Nearest(melding.shapes, places).distance()
    return bytes((jokers, has_pure_sequence, distance, deadwood))


def simulate(chunk: tuple[int, list[Deal]]) -> bytes:
    """The measures of a fair twin of each deal: the same jokers, and fresh naturals."""
    random, measures = Random(f"twins {chunk[0]}"), bytearray()
    for rules, wild_joker, decks, dealt in chunk[1]:
        melding = melding_of(rules, wild_joker)
        cards = [place for place in dealt if place in melding.joker_places]
        naturals = [place for place in range(len(DECK)) if place not in melding.joker_places]
        cards += random.sample(naturals * decks, len(dealt) - len(cards))
        random.shuffle(cards)
        for start in range(0, len(cards), rules.hand_size):
            measures += measure(cards[start : start + rules.hand_size], melding)
    return bytes(measures)
