"""Does the stock give someone the cards they need more often than it should, or less?

Given all hands and discards, the stock's cards are known, and so is the chance that the next one
helps. No skill can change that chance, but a rigged stock does, and so does a player who sees it.
"""

from collections.abc import Iterator
from functools import partial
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
_DEALS_AT_ONCE = 10_000
_ALL, _FOR_A_WIN = "draws", "winning_draws"
_NEEDS = {
    _ALL: f"{_FEWEST_DRAWS} draws from the stock",
    _FOR_A_WIN: f"{_FEWEST_DRAWS} draws from the stock, one card from a win",
}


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


class _Chances(NamedTuple):
    """Each has an entry for each of some draws."""

    hand: Array
    helped: Array
    is_for_a_win: Array
    least: Array
    most: Array


def _chances(evidence: Evidence) -> Iterator[_Chances]:
    """The chances of each draw range over the packs, and over where the cut card may be."""
    sample = evidence.sample
    packs = [(pack.decks_of_deals(sample), pack.jokers_of_deals(sample)) for pack in evidence.packs]
    for deal, draw in _draws_in(sample):
        least, most, is_sound = np.ones(len(deal)), np.zeros(len(deal)), np.ones(len(deal), bool)
        for decks_of_deals, jokers_of_deals in packs:
            decks, jokers = decks_of_deals[deal], jokers_of_deals[deal]
            helpful = decks * draw.helpful_faces + jokers * draw.joker_helps - draw.helpful_out
            stock = len(DECK) * decks + jokers - draw.cards_out
            is_sound &= stock > 1  # Otherwise a reshuffle was missed.
            if_cut_out = _share(helpful - 1, stock - 1)
            least_here = np.where(draw.cut_card_may_help, if_cut_out, _share(helpful, stock))
            most_here = _share(helpful, np.where(draw.cut_card_may_not_help, stock - 1, stock))
            least, most = np.minimum(least, least_here), np.maximum(most, most_here)
        every = (sample.starts[deal] + draw.hand, draw.helped, draw.distance == 1, least, most)
        yield _Chances(*(column[is_sound] for column in every))


def _draws_in(sample: Sample) -> Iterator[tuple[Array, Draw]]:
    """A batch at a time, it gives the deal of each draw, and the draws as arrays."""
    positions, width = sample.of_deals(sample.tally.deals.position), len(Draw._fields)
    stored = sample.tally.draws.execute("SELECT position, draws FROM rows ORDER BY position")
    while batch := stored.fetchmany(_DEALS_AT_ONCE):
        of_draws = np.repeat([at for at, _ in batch], [len(draws) // width for _, draws in batch])
        rows = np.frombuffer(b"".join(draws for _, draws in batch), np.uint8).reshape(-1, width)
        deal = np.searchsorted(positions, of_draws).clip(max=len(positions) - 1)
        is_in_the_sample = positions[deal] == of_draws
        if is_in_the_sample.any():
            yield deal[is_in_the_sample], Draw(*rows[is_in_the_sample].T.astype(np.int16))


def _totals(evidence: Evidence, subjects: Subjects, only_for_a_win: bool) -> dict[str, DrawTotals]:
    sums, has_draws = np.zeros((len(subjects.names), len(DrawTotals._fields))), False
    for chances in _chances(evidence):
        has_draws = True
        least = chances.least
        of_each = np.column_stack(
            [np.ones(len(least)), chances.helped, least, least**2, chances.most]
        )
        chosen = chances.is_for_a_win if only_for_a_win else slice(None)
        np.add.at(sums, subjects.codes[chances.hand[chosen]], of_each[chosen])
    if not has_draws:
        raise CannotTest("It needs moves with the cards drawn, under rules that allow advice.")
    return {
        name: DrawTotals(int(draws), int(helped), least, least_squared, most)
        for name, (draws, helped, least, least_squared, most) in zip(
            subjects.names, sums, strict=True
        )
        if name and draws >= _FEWEST_DRAWS
    }


def _tests(evidence: Evidence, ways: list[Subjects], level: float, measure: str) -> list[Test]:
    only_for_a_win = measure == _FOR_A_WIN
    every = [
        each for subjects in ways for each in _totals(evidence, subjects, only_for_a_win).items()
    ]
    if not every:
        raise CannotTest(f"None has {_NEEDS[measure]}.")
    return [_test(subject, totals, level / len(every), measure) for subject, totals in every]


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
    card = "winning card" if test.measure == _FOR_A_WIN else "helpful card"
    return (
        f"{who(test)} gets a {card} in {abs(test.effect) * 100:.0f} {more_or_fewer(test)} stock "
        "draws in 100 than chance would give. Either the stock is rigged, or someone can see it; "
        "'rummy-referee conduct' tests which"
    )


DRAWS = for_each_kind(
    ("player", "group"),
    name="draws",
    question="The stock favours or starves a {}, or they can see it",
    run=partial(_tests, measure=_ALL),
    finding=_finding,
    needs=_NEEDS[_ALL],
)
WINNING_DRAWS = for_each_kind(
    ("player", "group"),
    name="winning_draws",
    question="A {} that is one card from a win is given that card, or denied it",
    run=partial(_tests, measure=_FOR_A_WIN),
    finding=_finding,
    needs=_NEEDS[_FOR_A_WIN],
)
