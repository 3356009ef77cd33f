"""Does the stock give someone the cards they need more often than it should, or less?

Given all hands and discards, the stock's cards are known, and so is the chance that the next one
helps. No skill can change that chance, but a rigged stock does, and so does a player who sees it.
"""

from typing import NamedTuple

import numpy as np
from scipy import special, stats

from rummy_referee.evidence.checks import CannotTest, deviations_to_detect, if_possible, judged, who
from rummy_referee.evidence.results import Test
from rummy_referee.fairness.checks.subjects import for_each_kind
from rummy_referee.fairness.checks.wording import more_or_fewer
from rummy_referee.fairness.evidence import Evidence
from rummy_referee.fairness.measuring import Draw
from rummy_referee.fairness.sample import Array, Sample, Subjects
from rummy_referee.hands.cards import DECK

_FEWEST_DRAWS = 30


class DrawTotals(NamedTuple):
    """One subject's draws. Each has a least and a greatest chance to help, which are summed."""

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
        if not self.least:
            return 1
        misses = self.least**2 / self.least_squared - self.helped
        if misses <= 0:
            return 1
        return float(special.betainc(misses, self.helped + 1, 1 - self.least_squared / self.least))


class _Draws:
    """The chances of each draw range over the packs, and over where the cut card may be."""

    def __init__(self, evidence: Evidence) -> None:
        sample = evidence.sample
        deal, draw = _draws_in(sample)
        self._hand, self._helped = sample.starts[deal] + draw.hand, draw.helped
        self._is_for_a_win, self._is_sound = draw.distance == 1, np.ones(len(deal), bool)
        self._least, self._most = np.ones(len(deal)), np.zeros(len(deal))
        for pack in evidence.packs:
            decks, jokers = pack.decks_of_deals(sample)[deal], pack.jokers_of_deals(sample)[deal]
            helpful = decks * draw.helpful_faces + jokers * draw.joker_helps - draw.helpful_out
            stock = len(DECK) * decks + jokers - draw.cards_out
            self._is_sound &= stock > 1  # Otherwise a reshuffle was missed.
            least = np.where(
                draw.cut_card_may_help, _share(helpful - 1, stock - 1), _share(helpful, stock)
            )
            most = _share(helpful, np.where(draw.cut_card_may_not_help, stock - 1, stock))
            self._least, self._most = np.minimum(self._least, least), np.maximum(self._most, most)

    def of_all(self, ways: list[Subjects], level: float) -> list[Test]:
        return self._tests(ways, level, self._is_sound, "draws", "")

    def for_a_win(self, ways: list[Subjects], level: float) -> list[Test]:
        chosen = self._is_sound & self._is_for_a_win
        return self._tests(ways, level, chosen, "winning_draws", ", one card from a win")

    def _tests(
        self, ways: list[Subjects], level: float, chosen: Array, measure: str, when: str
    ) -> list[Test]:
        if not len(self._hand):
            raise CannotTest("It needs moves with the cards drawn, under rules that allow advice.")
        every = [each for subjects in ways for each in self._totals(subjects, chosen).items()]
        if not every:
            raise CannotTest(f"None has {_FEWEST_DRAWS} draws from the stock{when}.")
        return [_test(subject, totals, level / len(every), measure) for subject, totals in every]

    def _totals(self, subjects: Subjects, chosen: Array) -> dict[str, DrawTotals]:
        drawer = subjects.codes[self._hand[chosen]]
        draws, helped = np.bincount(drawer), np.bincount(drawer, self._helped[chosen])
        least = np.bincount(drawer, self._least[chosen])
        least_squared = np.bincount(drawer, self._least[chosen] ** 2)
        most = np.bincount(drawer, self._most[chosen])
        return {
            subjects.names[at]: DrawTotals(
                int(draws[at]), int(helped[at]), least[at], least_squared[at], most[at]
            )
            for at in np.flatnonzero(draws >= _FEWEST_DRAWS)
            if subjects.names[at]
        }


def _draws_in(sample: Sample) -> tuple[Array, Draw]:
    """The deal of each draw, and all the draws as arrays."""
    by_deal = [sample.tally.draws.get(position, b"") for position in sample.positions]
    width = len(Draw._fields)
    deal = np.repeat(np.arange(len(by_deal)), [len(draws) // width for draws in by_deal])
    rows = np.frombuffer(b"".join(by_deal), np.uint8).reshape(-1, width)
    return deal, Draw(*rows.T.astype(np.int16))


def _share(helpful: Array, stock: Array) -> Array:
    share: Array = helpful / np.maximum(stock, 1)
    return share.clip(0, 1)


def _test(subject: str, totals: DrawTotals, level: float, measure: str) -> Test:
    draws = totals.draws
    helped, least, most = totals.helped / draws, totals.least / draws, totals.most / draws
    smallest = deviations_to_detect(level / 2) * np.sqrt(0.25 / draws) + most - least + 0.5 / draws
    return judged(
        2 * min(totals.chance_of_so_many(), totals.chance_of_so_few()),
        level,
        subject=subject,
        hands=draws,
        effect=helped - float(np.clip(helped, least, most)),
        detectable=if_possible(smallest, 1 - most),
        measure=measure,
    )


def _finding(test: Test) -> str:
    card = "winning card" if test.measure == "winning_draws" else "helpful card"
    return (
        f"{who(test)} gets a {card} in {abs(test.effect) * 100:.0f} {more_or_fewer(test)} stock "
        "draws in 100 than chance would give. Either the stock is rigged, or someone can see it; "
        "'rummy-referee conduct' tests which"
    )


DRAWS = for_each_kind(
    ("player", "group"),
    name="draws",
    question="The stock favours or starves a {}, or they can see it",
    run=lambda evidence, ways, level: evidence.once(_Draws).of_all(ways, level),
    finding=_finding,
    needs=f"{_FEWEST_DRAWS} draws from the stock",
)
WINNING_DRAWS = for_each_kind(
    ("player", "group"),
    name="winning_draws",
    question="A {} that is one card from a win is given that card, or denied it",
    run=lambda evidence, ways, level: evidence.once(_Draws).for_a_win(ways, level),
    finding=_finding,
    needs=f"{_FEWEST_DRAWS} draws from the stock, one card from a win",
)
