"""Are hands better, worse or more alike than fair ones?

Each deal is set against one simulated twin, with the same jokers and fresh naturals, shuffled among
its seats. If dealing is fair the two are interchangeable, whatever is done with the cut card, so
their differences carry the simulation's own error. The jokers' number has a test of its own.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np
from scipy import stats

from rummy_referee.fairness.favour import quality_measures
from rummy_referee.fairness.measures import MEASURES, Deal, simulate
from rummy_referee.fairness.pack import Pack
from rummy_referee.fairness.results import NotRun, Test, bounded, deviations_to_detect, if_possible
from rummy_referee.fairness.sample import Array, Sample
from rummy_referee.logs.jobs import Jobs

MOST_HANDS = 100_000
_DEALS_A_CHUNK = 400


class Baseline:
    def __init__(
        self, sample: Sample, packs: list[Pack], jobs: Jobs, on_progress: Callable[[int], None]
    ) -> None:
        step = 1 + (len(sample.hands) - 1) // MOST_HANDS
        chosen = np.random.default_rng(0).random(len(sample.deals)) * step < 1
        self._sample, self._jobs, self._on_progress = sample.keeping(chosen), jobs, on_progress
        self._decks = [
            pack.of_deals(sample)[0][chosen] for pack in {p.decks: p for p in packs}.values()
        ]

    def overall(self, level: float) -> Test:
        return self._test(
            "hand_quality_overall", quality_measures(self._sample), self._means, level
        )

    def spread(self, level: float) -> Test:
        if self._sample.sizes.max() < 2:
            raise NotRun("No deal has more than one hand.")
        return self._test(
            "hand_spread", (*quality_measures(self._sample), "jokers"), self._spreads, level
        )

    def _means(self, values: Array) -> Array:
        means: Array = np.bincount(self._sample.deal, values) / self._sample.sizes
        return means

    def _spreads(self, values: Array) -> Array:
        """From a deal's best hand to its worst."""
        starts = self._sample.starts
        spreads: Array = np.maximum.reduceat(values, starts) - np.minimum.reduceat(values, starts)
        return spreads[self._sample.sizes > 1]

    def _test(
        self, name: str, measures: tuple[str, ...], of_deals: Callable[[Array], Array], level: float
    ) -> Test:
        def compare(measure: str, twins: Array) -> Test:
            fair = of_deals(twins[:, MEASURES.index(measure)].astype(float))
            differences = of_deals(self._sample.measure(measure)) - fair
            error = max(float(np.sqrt(differences @ differences)), 1e-9) / len(differences)
            p_value = bounded(2 * len(measures) * stats.norm.sf(abs(differences.mean()) / error))
            least = if_possible(
                deviations_to_detect(level / 2 / len(measures)) * error, fair.mean()
            )
            return Test(
                name,
                "all",
                p_value,
                p_value < level,
                len(twins),
                float(differences.mean()),
                least,
                measure,
            )

        def strongest(twins: Array) -> Test:
            tests = [compare(measure, twins) for measure in measures]
            best = min(tests, key=lambda test: test.p_value)
            return best if best.flagged else replace(tests[0], p_value=best.p_value)

        return max(map(strongest, self._twins), key=lambda test: test.p_value)

    @cached_property
    def _twins(self) -> list[Array]:
        """For each number of decks that is not ruled out."""
        twins = []
        for decks in self._decks:
            measures = bytearray()
            for _, more in self._jobs.run(simulate, self._chunks(decks)):
                measures += more
                self._on_progress(len(measures) // len(MEASURES))
            twins.append(np.frombuffer(measures, np.uint8).reshape(-1, len(MEASURES)))
        return twins

    def _chunks(self, decks: Array) -> Iterator[tuple[None, tuple[int, list[Deal]]]]:
        sample = self._sample
        (tables, table), wild = sample.tables, sample.of_deals(sample.log.wild_joker)
        for first in range(0, len(table), _DEALS_A_CHUNK):
            chunk = []
            for deal in range(first, min(first + _DEALS_A_CHUNK, len(table))):
                rules, _, hands = tables[table[deal]]
                cards = sample.cards[sample.starts[deal] :][:hands, : rules.hand_size]
                chunk.append(
                    (rules, sample.wild_jokers[wild[deal]], int(decks[deal]), cards.tobytes())
                )
            yield None, (first, chunk)
