"""How good one dealt hand is."""

from rummy_referee.hands.advice import why_no_advice
from rummy_referee.hands.melding import SMALLEST_MELD, Melding
from rummy_referee.hands.melds import PURE_RUNS
from rummy_referee.hands.search.arranging import Arranger
from rummy_referee.hands.search.nearing import Nearest

MEASURES = ("jokers", "pure_sequences", "distance", "deadwood")

_SHORTEST_RUNS = [sum(1 << c.place for c in run) for run in PURE_RUNS if len(run) == SMALLEST_MELD]


def measure(places: list[int], melding: Melding) -> bytes:
    """Each of MEASURES. The distance is 0 where the rules allow no advice."""
    held = sum([1 << place for place in set(places)])
    return bytes(
        (
            sum(map(melding.joker_places.__contains__, places)),
            0 in [run & ~held for run in _SHORTEST_RUNS],
            0 if why_no_advice(melding.rules) else Nearest(melding.shapes, places).distance(),
            Arranger(melding.shapes, places).deadwood(),
        )
    )
