"""Are hands better, worse or more alike than fair ones?

Each deal is set against one simulated twin, with the same jokers and fresh naturals, shuffled among
its seats. If dealing is fair the two are interchangeable, whatever is done with the cut card, so
their differences carry the simulation's own error. The jokers' number has a test of its own.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from scipy import stats

from rummy_referee.evidence.checks import (
    CannotTest,
    Check,
    deviations_to_detect,
    if_possible,
    judged,
)
from rummy_referee.evidence.results import Test
from rummy_referee.fairness.checks.wording import a_difference, better_or_worse, by_how_much
from rummy_referee.fairness.evidence import Evidence
from rummy_referee.fairness.measuring import MEASURES
from rummy_referee.fairness.sample import Array
from rummy_referee.fairness.twins import BYTES_OF_A_HAND, Original, twins_of
from rummy_referee.hands.cards import BY_PLACE, WildJoker

_MOST_HANDS = 100_000
_DEALS_A_TASK = 400
_SUMS = ("face_values", "ranks", "card_points")
"""What a dealer who evens hands out may be adding up, since they need no search."""
# Each has an entry for each card's place, and a last one for no card.
_FACE_VALUES = np.array([card.value for card in BY_PLACE] + [0])
_RANKS = np.array([card.rank for card in BY_PLACE] + [0])

_OfDeals = Callable[[Array], Array]
"""It makes a figure for each deal of a value for each hand."""


class _Hands(NamedTuple):
    """The log's own hands, or their twins."""

    measures: dict[str, Array]
    cards: Array


class Baseline:
    def __init__(self, evidence: Evidence) -> None:
        whole, self._scan = evidence.sample, evidence.scan
        one_in = 1 + (len(whole.hands) - 1) // _MOST_HANDS
        is_chosen = np.random.default_rng(0).random(len(whole.deals)) * one_in < 1
        self._sample = sample = whole.keeping(is_chosen)
        self._own = _Hands(
            {name: sample.measure(name).astype(float) for name in MEASURES}, sample.cards()
        )
        different = {pack.decks: pack for pack in evidence.packs}.values()
        self._decks = [pack.decks_of_deals(whole)[is_chosen] for pack in different]

    def overall(self, level: float) -> Test:
        return self._test(self._sample.quality_measures, self._means, level)

    def spread(self, level: float) -> Test:
        if self._sample.sizes.max() < 2:
            raise CannotTest("No deal has more than one hand.")
        return self._test((*self._sample.quality_measures, "jokers", *_SUMS), self._spreads, level)

    def _means(self, values: Array) -> Array:
        means: Array = np.bincount(self._sample.deal_of_hand, values) / self._sample.sizes
        return means

    def _spreads(self, values: Array) -> Array:
        """How far it is from each deal's best hand to its worst."""
        starts = self._sample.starts
        spreads: Array = np.maximum.reduceat(values, starts) - np.minimum.reduceat(values, starts)
        return spreads[self._sample.sizes > 1]

    def _test(self, measures: tuple[str, ...], of_deals: _OfDeals, level: float) -> Test:
        """The pack that best fits fair dealing stands."""
        by_pack = []
        for twins in self._twins:
            tests = [
                self._compare(name, twins, of_deals, level, len(measures)) for name in measures
            ]
            strongest = min(tests, key=attrgetter("p_value"))
            if not strongest.flagged:  # What would have shown is always told in the first measure.
                strongest = replace(tests[0], p_value=strongest.p_value)
            by_pack.append(strongest)
        return max(by_pack, key=attrgetter("p_value"))

    def _compare(
        self, measure: str, twins: _Hands, of_deals: _OfDeals, level: float, measures: int
    ) -> Test:
        """`measures` is how many share the level."""
        fair = of_deals(self._values(measure, twins))
        differences = of_deals(self._values(measure, self._own)) - fair
        error = max(float(np.sqrt(differences @ differences)), 1e-9) / len(differences)
        least = deviations_to_detect(level / 2 / measures) * error
        return judged(
            2 * measures * stats.norm.sf(abs(differences.mean()) / error),
            level,
            hands=len(twins.cards),
            effect=float(differences.mean()),
            detectable=if_possible(least, fair.mean()),
            measure=measure,
        )

    def _values(self, measure: str, hands: _Hands) -> Array:
        if measure in hands.measures:
            return hands.measures[measure]
        if measure == "card_points":
            codes, wild_jokers = self._sample.wild_jokers
            points = np.array([_points_under(wild_joker) for wild_joker in wild_jokers])
            of_cards = points[codes[self._sample.deal_of_hand][:, None], hands.cards]
        else:
            of_cards = (_RANKS if measure == "ranks" else _FACE_VALUES)[hands.cards]
        values: Array = of_cards.sum(axis=1).astype(float)
        return values

    @cached_property
    def _twins(self) -> list[_Hands]:
        """There are twins for each number of decks that is not ruled out."""
        return [self._simulate(decks) for decks in self._decks]

    def _simulate(self, decks: Array) -> _Hands:
        simulated = bytearray()
        for more in self._scan.runner.run(twins_of, self._tasks(decks)):
            simulated += more
            done = len(simulated) // BYTES_OF_A_HAND
            self._scan.progress(f"{done:,} hands simulated", done, len(self._sample.hands))
        hands = np.frombuffer(simulated, np.uint8).reshape(-1, BYTES_OF_A_HAND)
        measures = {name: hands[:, at].astype(float) for at, name in enumerate(MEASURES)}
        return _Hands(measures, hands[:, len(MEASURES) :])

    def _tasks(self, decks: Array) -> Iterator[tuple[list[Original], int]]:
        deals = range(len(decks))
        for first in deals[::_DEALS_A_TASK]:
            some = deals[first : first + _DEALS_A_TASK]
            yield [self._original(deal, int(decks[deal])) for deal in some], first

    def _original(self, deal: int, decks: int) -> Original:
        sample, start = self._sample, self._sample.starts[deal]
        table = sample.tables.names[sample.tables.codes[deal]]
        wild_joker = sample.wild_jokers.names[sample.wild_jokers.codes[deal]]
        places = self._own.cards[start : start + table.hands, : table.rules.hand_size]
        return Original(table.rules, wild_joker, decks, places.tobytes())


def _points_under(wild_joker: WildJoker) -> Array:
    is_wild = [card[:-1] == wild_joker.rank for card in BY_PLACE] + [False]
    return np.where(is_wild, 0, _FACE_VALUES)


HAND_QUALITY_OVERALL: Check[Evidence] = Check(
    name="hand_quality_overall",
    question="All hands are made better or worse",
    run=lambda evidence, level: [evidence.once(Baseline).overall(level)],
    finding=lambda test: (
        f"hands are {better_or_worse(test)} than fair ones, by {by_how_much(test)}"
    ),
    size=a_difference,
)
HAND_SPREAD: Check[Evidence] = Check(
    name="hand_spread",
    question="The hands of a deal are evened out, or set apart",
    run=lambda evidence, level: [evidence.once(Baseline).spread(level)],
    finding=lambda test: (
        "the best and worst hands of a deal are "
        f"{'further apart' if test.effect > 0 else 'closer'} than fair ones, by {by_how_much(test)}"
    ),
    size=a_difference,
)
