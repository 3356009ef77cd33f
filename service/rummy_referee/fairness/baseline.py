"""Are hands better, worse or more alike than fair ones?

Each deal is set against one simulated twin, with the same jokers and fresh naturals, shuffled among
its seats. If dealing is fair the two are interchangeable, whatever is done with the cut card, so
their differences carry the simulation's own error. The jokers' number has a test of its own.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from random import Random

import numpy as np
from scipy import stats

from rummy_referee.evidence.results import (
    CannotTest,
    Test,
    deviations_to_detect,
    if_possible,
    judged,
)
from rummy_referee.fairness.dealt import MEASURES, NO_CARD, WIDTH, measure
from rummy_referee.fairness.favour import quality_measures
from rummy_referee.fairness.pack import Pack
from rummy_referee.fairness.sample import Array, Sample
from rummy_referee.hands.cards import BY_PLACE, DECK, WildJoker
from rummy_referee.hands.melding import melding_of
from rummy_referee.hands.rules import Rules
from rummy_referee.logs.running.driver import Scan

_MOST_HANDS = 100_000
_DEALS_A_TASK = 400
_DECK_PLACES = frozenset(range(len(DECK)))
# What a dealer who evens hands out may be adding up, with no search and before the cut.
_SUMS = {
    "face_values": np.array([card.value for card in BY_PLACE] + [0]),
    "ranks": np.array([card.rank for card in BY_PLACE] + [0]),
}
_Dealt = tuple[Rules, WildJoker, int, bytes]
"""With the decks, and the cards of all its hands."""


class Baseline:
    def __init__(self, sample: Sample, packs: list[Pack], scan: Scan) -> None:
        step = 1 + (len(sample.hands) - 1) // _MOST_HANDS
        chosen = np.random.default_rng(0).random(len(sample.deals)) * step < 1
        self._sample, self._scan = sample.keeping(chosen), scan
        different = {pack.decks: pack for pack in packs}.values()
        self._decks = [pack.of_deals(sample)[0][chosen] for pack in different]

    def overall(self, level: float) -> Test:
        return self._test(quality_measures(self._sample), self._means, level)

    def spread(self, level: float) -> Test:
        if self._sample.sizes.max() < 2:
            raise CannotTest("No deal has more than one hand.")
        measures = (*quality_measures(self._sample), "jokers", *_SUMS, "card_points")
        return self._test(measures, self._spreads, level)

    def _means(self, values: Array) -> Array:
        means: Array = np.bincount(self._sample.deal, values) / self._sample.sizes
        return means

    def _spreads(self, values: Array) -> Array:
        """From a deal's best hand to its worst."""
        starts = self._sample.starts
        spreads: Array = np.maximum.reduceat(values, starts) - np.minimum.reduceat(values, starts)
        return spreads[self._sample.sizes > 1]

    def _values(self, name: str, twins: Array | None) -> Array:
        """Of the log's own hands, or of their twins."""
        sample = self._sample
        if name in MEASURES:
            return sample.measure(name) if twins is None else twins[:, MEASURES.index(name)] * 1.0
        cards = sample.cards if twins is None else twins[:, len(MEASURES) :]
        if name in _SUMS:
            return _SUMS[name][cards].sum(axis=1) * 1.0  # type: ignore[no-any-return]
        wild_jokers, wild = sample.wild_jokers
        is_wild = np.array([[c[:-1] == w.rank for c in BY_PLACE] + [False] for w in wild_jokers])
        points: Array = (_SUMS["face_values"] * ~is_wild)[wild[sample.deal][:, None], cards]
        return points.sum(axis=1) * 1.0  # type: ignore[no-any-return]

    def _test(
        self, measures: tuple[str, ...], of_deals: Callable[[Array], Array], level: float
    ) -> Test:
        def compare(name: str, twins: Array) -> Test:
            fair = of_deals(self._values(name, twins))
            differences = of_deals(self._values(name, None)) - fair
            error = max(float(np.sqrt(differences @ differences)), 1e-9) / len(differences)
            least = deviations_to_detect(level / 2 / len(measures)) * error
            return judged(
                2 * len(measures) * stats.norm.sf(abs(differences.mean()) / error),
                level,
                hands=len(twins),
                effect=float(differences.mean()),
                detectable=if_possible(least, fair.mean()),
                measure=name,
            )

        def strongest(twins: Array) -> Test:
            tests = [compare(name, twins) for name in measures]
            best = min(tests, key=lambda test: test.p_value)
            return best if best.flagged else replace(tests[0], p_value=best.p_value)

        return max(map(strongest, self._twins), key=lambda test: test.p_value)

    @cached_property
    def _twins(self) -> list[Array]:
        """For each number of decks that is not ruled out: each hand's measures, and its cards."""
        twins, width = [], len(MEASURES) + WIDTH
        for decks in self._decks:
            hands = bytearray()
            for more in self._scan.jobs.run(_simulate, self._tasks(decks)):
                hands += more
                done = len(hands) // width
                self._scan.progress(f"{done:,} hands simulated", done, len(self._sample.hands))
            twins.append(np.frombuffer(hands, np.uint8).reshape(-1, width))
        return twins

    def _tasks(self, decks: Array) -> Iterator[tuple[int, list[_Dealt]]]:
        sample = self._sample
        (tables, table), (wild_jokers, wild) = sample.tables, sample.wild_jokers
        for first in range(0, len(table), _DEALS_A_TASK):
            deals = []
            for deal in range(first, min(first + _DEALS_A_TASK, len(table))):
                rules, _, hands = tables[table[deal]]
                cards = sample.cards[sample.starts[deal] :][:hands, : rules.hand_size]
                deals.append((rules, wild_jokers[wild[deal]], int(decks[deal]), cards.tobytes()))
            yield first, deals


def _some_of(cards: list[int], count: int, random: Random) -> list[int]:
    """As `random.sample` does, in a third of its time."""
    chance, size = random.random, len(cards)
    for at in range(count):
        other = at + int(chance() * (size - at))
        cards[at], cards[other] = cards[other], cards[at]
    return cards[:count]


def _simulate(task: tuple[int, list[_Dealt]]) -> bytes:
    random, hands = Random(f"twins {task[0]}"), bytearray()
    for rules, wild_joker, decks, dealt in task[1]:
        melding = melding_of(rules, wild_joker)
        cards = [place for place in dealt if place in melding.joker_places]
        cards += _some_of(
            sorted(_DECK_PLACES - melding.joker_places) * decks, len(dealt) - len(cards), random
        )
        cards = _some_of(cards, len(cards), random)
        for start in range(0, len(cards), rules.hand_size):
            hand = cards[start : start + rules.hand_size]
            hands += measure(hand, melding) + bytes(hand).ljust(WIDTH, bytes([NO_CARD]))
    return bytes(hands)
