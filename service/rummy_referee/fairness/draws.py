"""Does the stock give someone the cards they need more often than it should, or less?

Given all hands and discards, the stock's cards are known, and so is the chance that the next one
helps. No skill can change that chance, but a rigged stock does, and so does a player who sees it.
"""

import numpy as np
from scipy import stats

from rummy_referee.fairness.pack import Pack
from rummy_referee.fairness.play import DRAW
from rummy_referee.fairness.results import NotRun, Test, bounded, deviations_to_detect, if_possible
from rummy_referee.fairness.sample import Array, Sample
from rummy_referee.fairness.subjects import Subjects
from rummy_referee.hands.cards import DECK

FEWEST_DRAWS = 30


class Draws:
    """Each draw has a least and a greatest chance, over the packs and ways with the cut card."""

    def __init__(self, sample: Sample, packs: list[Pack]) -> None:
        plays = sample.log.plays
        noted = [plays[deal].draws if deal in plays else b"" for deal in map(int, sample.deals)]
        deal = np.repeat(np.arange(len(noted)), [len(each) // len(DRAW) for each in noted])
        columns = np.frombuffer(b"".join(noted), np.uint8).reshape(-1, len(DRAW)).T
        draw = dict(zip(DRAW, columns.astype(np.int16), strict=True))
        self._hand, self._helped = sample.hands[sample.starts[deal] + draw["hand"]], draw["helped"]
        self._least, self._most = np.ones(len(deal)), np.zeros(len(deal))
        for pack in packs:
            decks, jokers = (each[deal] for each in pack.of_deals(sample))
            helpful = (
                decks * draw["helpful_faces"] + jokers * draw["joker_helps"] - draw["helpful_out"]
            )
            stock = len(DECK) * decks + jokers - draw["out"]
            self._least = np.minimum(self._least, _chance(helpful, stock, draw["cut_may_help"], 1))
            self._most = np.maximum(self._most, _chance(helpful, stock, draw["cut_may_not"], 0))

    def favour(self, name: str, ways: list[Subjects], level: float) -> list[Test]:
        if not len(self._hand):
            raise NotRun(
                "It needs replays with draws from the stock, under rules that allow advice."
            )
        totals = [each for subjects in ways for each in self._totals(subjects)]
        if not totals:
            raise NotRun(f"None has {FEWEST_DRAWS} draws from the stock.")
        return [_test(name, *each, level=level / len(totals)) for each in totals]

    def _totals(self, subjects: Subjects) -> list[tuple[str, int, int, float, float]]:
        who = subjects.of_hand[self._hand]
        draws, helped, least, most = (
            np.bincount(who, each) for each in (None, self._helped, self._least, self._most)
        )
        return [
            (
                subjects.names[s],
                int(draws[s]),
                int(helped[s]),
                least[s] / draws[s],
                most[s] / draws[s],
            )
            for s in np.flatnonzero(draws >= FEWEST_DRAWS)
            if subjects.names[s]
        ]


def _chance(helpful: Array, stock: Array, cut_is_aside: Array, cut_helps: int) -> Array:
    chance: Array = np.clip(
        (helpful - cut_is_aside * cut_helps) / np.maximum(stock - cut_is_aside, 1), 0, 1
    )
    return chance


def _test(
    name: str, subject: str, draws: int, helped: int, least: float, most: float, level: float
) -> Test:
    """A binomial of the mean chance has wider tails than the draws' own distribution."""
    p_value = bounded(
        2 * min(stats.binom.sf(helped - 1, draws, most), stats.binom.cdf(helped, draws, least))
    )
    excess = helped / draws - float(np.clip(helped / draws, least, most))
    smallest = deviations_to_detect(level / 2) * np.sqrt(0.25 / draws) + most - least + 0.5 / draws
    return Test(
        name,
        subject,
        p_value,
        p_value < level,
        draws,
        excess,
        if_possible(smallest, 1 - most),
        "draws",
    )
