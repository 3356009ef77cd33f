"""Does the stock give someone the cards they need more often than it should, or less?

Given all hands and discards, the stock's cards are known, and so is the chance that the next one
helps. No skill can change that chance, but a rigged stock does, and so does a player who sees it.
"""

from typing import NamedTuple

import numpy as np
from scipy import special, stats

from rummy_referee.evidence.results import (
    CannotTest,
    Test,
    deviations_to_detect,
    if_possible,
    judged,
)
from rummy_referee.fairness.dealt import DRAW
from rummy_referee.fairness.pack import Pack
from rummy_referee.fairness.sample import Array, Coded, Sample
from rummy_referee.hands.cards import DECK

FEWEST_DRAWS = 30


class Luck(NamedTuple):
    """One subject's draws. Each chance is summed over them."""

    draws: int
    helped: int
    least: float
    least_squared: float
    most: float

    def chance_of_so_many(self) -> float:
        """A binomial of the mean chance has wider tails than the draws' own distribution."""
        return float(stats.binom.sf(self.helped - 1, self.draws, self.most / self.draws))

    def chance_of_so_few(self) -> float:
        """On this side, so has the binomial with their mean and variance, which is closer."""
        if not self.least or (misses := self.least**2 / self.least_squared - self.helped) <= 0:
            return 1
        return float(special.betainc(misses, self.helped + 1, 1 - self.least_squared / self.least))


class Draws:
    """Each draw has a least and a greatest chance, over the packs and ways with the cut card."""

    def __init__(self, sample: Sample, packs: list[Pack]) -> None:
        draws = sample.tally.draws
        noted = [draws.get(at, b"") for at in sample.of_deals(sample.tally.position).tolist()]
        deal = np.repeat(np.arange(len(noted)), [len(each) // len(DRAW) for each in noted])
        columns = np.frombuffer(b"".join(noted), np.uint8).reshape(-1, len(DRAW)).T
        draw = dict(zip(DRAW, columns.astype(np.int16), strict=True))
        self._hand, self._helped = sample.starts[deal] + draw["hand"], draw["helped"]
        self._is_for_a_win, self._is_sound = draw["distance"] == 1, np.ones(len(deal), bool)
        self._least, self._most = np.ones(len(deal)), np.zeros(len(deal))
        for pack in packs:
            decks, jokers = (each[deal] for each in pack.of_deals(sample))
            in_pack = decks * draw["helpful_faces"] + jokers * draw["joker_helps"]
            helpful, stock = in_pack - draw["helpful_out"], len(DECK) * decks + jokers - draw["out"]
            self._is_sound &= stock > 1  # Otherwise a reshuffle was missed.
            self._least = np.minimum(self._least, _chance(helpful, stock, draw["cut_may_help"], 1))
            self._most = np.maximum(self._most, _chance(helpful, stock, draw["cut_may_not"], 0))

    def favour(self, ways: list[Coded], level: float, for_a_win: bool) -> list[Test]:
        if not len(self._hand):
            raise CannotTest("It needs moves with the cards drawn, under rules that allow advice.")
        chosen = self._is_sound & self._is_for_a_win if for_a_win else self._is_sound
        totals = [each for subjects in ways for each in self._totals(subjects, chosen)]
        if not totals:
            when = ", one card from a win" if for_a_win else ""
            raise CannotTest(f"None has {FEWEST_DRAWS} draws from the stock{when}.")
        measure = "winning_draws" if for_a_win else "draws"
        return [_test(*each, level=level / len(totals), measure=measure) for each in totals]

    def _totals(self, subjects: Coded, chosen: Array) -> list[tuple[str, Luck]]:
        who = subjects.codes[self._hand[chosen]]
        columns = (self._helped, self._least, self._least**2, self._most)
        draws, (helped, *chances) = np.bincount(who), (np.bincount(who, c[chosen]) for c in columns)
        return [
            (subjects.names[s], Luck(int(draws[s]), int(helped[s]), *(c[s] for c in chances)))
            for s in np.flatnonzero(draws >= FEWEST_DRAWS)
            if subjects.names[s]
        ]


def _chance(helpful: Array, stock: Array, cut_is_aside: Array, cut_helps: int) -> Array:
    chance: Array = (helpful - cut_is_aside * cut_helps) / np.maximum(stock - cut_is_aside, 1)
    return chance.clip(0, 1)


def _test(subject: str, luck: Luck, *, level: float, measure: str) -> Test:
    draws, helped = luck.draws, luck.helped
    least, most = luck.least / draws, luck.most / draws
    smallest = deviations_to_detect(level / 2) * np.sqrt(0.25 / draws) + most - least + 0.5 / draws
    return judged(
        2 * min(luck.chance_of_so_many(), luck.chance_of_so_few()),
        level,
        subject=subject,
        hands=draws,
        effect=helped / draws - float(np.clip(helped / draws, least, most)),
        detectable=if_possible(smallest, 1 - most),
        measure=measure,
    )
