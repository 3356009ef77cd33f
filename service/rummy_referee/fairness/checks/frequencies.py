"""Does each card, and do jokers, come up as often as the pack says?

Hands are drawn without replacement, so a deal of n cards from N varies less than n independent
draws would, by the factor (N - n) / (N - 1). Each test is made under every pack that is not ruled
out and every way with the cut card, and the result that best fits fair dealing stands.
"""

from collections.abc import Iterator
from math import exp
from typing import NamedTuple

import numpy as np
from scipy import optimize, stats

from rummy_referee.evidence.checks import (
    POWER,
    CannotTest,
    Check,
    deviations_to_detect,
    if_possible,
    judged,
)
from rummy_referee.evidence.results import Test
from rummy_referee.fairness.checks.wording import a_difference, how_often, more_or_fewer
from rummy_referee.fairness.evidence import Evidence
from rummy_referee.fairness.pack import Pack, candidates, changes_in_words, likeliest_first
from rummy_referee.fairness.sample import Array
from rummy_referee.hands.cards import ACE, BY_PLACE, DECK, PRINTED_JOKER
from rummy_referee.hands.melding import melding_of

_MARGIN = 1.1
"""`detectable` is raised by this, since a card that comes up more often also varies more."""
_IS_AN_ACE = np.array([card.rank == ACE for card in BY_PLACE])
_JOKER = PRINTED_JOKER.place


class CardCounts(NamedTuple):
    """Each has an entry for each card."""

    observed: Array
    expected: Array
    variance: Array

    @property
    def excess(self) -> Array:
        """The share by which each card came up more than it should."""
        return np.where(self.expected > 0, self.observed / np.maximum(self.expected, 1e-9) - 1, 0)

    @property
    def freedom(self) -> int:
        return int(np.count_nonzero(self.expected > 0)) - 1

    @property
    def p_value(self) -> float:
        squares = (self.observed - self.expected) ** 2 / np.maximum(self.variance, 1e-9)
        return float(stats.chi2.sf(squares[self.expected > 0].sum(), self.freedom))


class _Model(NamedTuple):
    """One way in which the cards may have been dealt. Each has a row for each kind of deal."""

    dealt: Array
    """How many cards were dealt."""
    spread: Array
    """How many independent draws would vary as much."""
    share: Array
    """Each card's share of what there was to deal."""


def shift_to_detect(level: float, freedom: int) -> float:
    """What a chi-squared statistic must gain to be caught at that level."""
    critical = stats.chi2.isf(level, freedom)
    return float(optimize.brentq(lambda x: stats.ncx2.sf(critical, freedom, x) - POWER, 1e-6, 1e5))


class Frequencies:
    """Deals of one table and one wild joker are alike, so the arrays have a row for each kind."""

    def __init__(self, evidence: Evidence) -> None:
        self._sample, self._packs = evidence.sample, evidence.packs
        tables, wild_jokers = self._sample.tables, self._sample.wild_jokers
        keys = tables.codes * len(wild_jokers.names) + wild_jokers.codes
        kinds, deals = np.unique(keys, return_counts=True)
        self._table, wild_joker_of_kind = np.divmod(kinds, len(wild_jokers.names))
        sizes, is_joker, may_be_cut = [], [], []
        for table_code, wild_code in zip(self._table, wild_joker_of_kind, strict=True):
            table, wild_joker = tables.names[table_code], wild_jokers.names[wild_code]
            sizes.append([table.rules.hand_size * table.hands])
            is_joker.append(np.isin(BY_PLACE, list(melding_of(table.rules, wild_joker).jokers)))
            may_be_cut.append([card in wild_joker.cut_cards for card in BY_PLACE])
        self._deals, self._size = deals[:, None], np.array(sizes)
        self._is_joker, self._may_be_cut = np.array(is_joker), np.array(may_be_cut)

    def card_counts(self) -> CardCounts:
        observed = self._sample.counts.sum(axis=0, dtype=np.int64)
        by_model = (
            CardCounts(observed, (dealt * share).sum(axis=0), (spread * share).sum(axis=0))
            for dealt, spread, share in self._models()
        )
        return max(by_model, key=lambda counts: counts.p_value)

    def cards_uniform(self, level: float) -> Test:
        counts = self.card_counts()
        oddest = int(np.argmax(abs(counts.excess) * np.sqrt(counts.expected)))
        expected, variance = counts.expected[0], counts.variance[0]  # Any one natural will do.
        least = np.sqrt(shift_to_detect(level, counts.freedom) * variance) / expected
        every_copy = float(np.array(self._packs[0].decks)[self._table] @ self._deals[:, 0])
        return judged(
            counts.p_value,
            level,
            hands=len(self._sample.hands),
            effect=float(counts.excess[oddest]),
            detectable=if_possible(_MARGIN * least, every_copy / expected - 1),
            measure="share",
            detail=BY_PLACE[oddest],
        )

    def jokers_overall(self, level: float) -> Test:
        observed, hands = self._sample.measure("jokers").sum(dtype=float), len(self._sample.hands)
        expected, variances = [], []
        for model in self._models():
            chance = (model.share * self._is_joker).sum(axis=1, keepdims=True)
            expected.append((model.dealt * chance).sum())
            variances.append((model.spread * chance * (1 - chance)).sum())
        excess = observed - np.clip(observed, min(expected), max(expected))
        deviation = np.sqrt(max(variances))
        least = (deviations_to_detect(level / 2) * deviation + np.ptp(expected)) / hands
        return judged(
            2 * stats.norm.sf(max(abs(excess) - 0.5, 0) / max(deviation, 1e-9)),
            level,
            hands=hands,
            effect=float(excess / hands),
            detectable=if_possible(least, max(expected) / hands),
            measure="jokers",
        )

    def _models(self) -> Iterator[_Model]:
        dealt = self._deals * self._size
        for pack in self._packs:
            copies = _copies_at_each_table(pack)[self._table]
            for set_aside in self._ways_with_the_cut_card(copies):
                left = copies - set_aside
                total = left.sum(axis=1, keepdims=True)
                spread = dealt * np.maximum(total - self._size, 1) / (total - 1)
                yield _Model(dealt, spread, left / total)

    def _ways_with_the_cut_card(self, copies: Array) -> Iterator[Array]:
        """What may be set aside: nothing; the cut card; or that, where an ace may mean a joker."""
        yield np.zeros(copies.shape)
        cut = copies * self._may_be_cut
        cut = cut / np.maximum(cut.sum(axis=1, keepdims=True), 1)
        yield cut
        times_cut = (cut * self._deals).sum(axis=0)
        if copies[:, _JOKER].all() and not times_cut[_JOKER]:
            yield _with_surplus_aces_as_jokers(cut, times_cut)


def _copies_at_each_table(pack: Pack) -> Array:
    sizes = zip(pack.decks, pack.jokers, strict=True)
    return np.array([[decks] * len(DECK) + [jokers] for decks, jokers in sizes])


def _with_surplus_aces_as_jokers(cut: Array, times_cut: Array) -> Array:
    """Some platforms store a cut printed joker as an ace, since aces are then wild."""
    usual = times_cut[: len(DECK)][~_IS_AN_ACE[: len(DECK)]].mean()
    true_share = np.where(_IS_AN_ACE, np.minimum(usual / np.maximum(times_cut, 1), 1), 1)
    truly_cut: Array = cut * true_share
    truly_cut[:, _JOKER] = (cut - truly_cut).sum(axis=1)
    return truly_cut


def _stated_pack(evidence: Evidence, level: float) -> list[Test]:
    """Its detail is what the rules would have to say. A ratio of likelihoods bounds the p-value."""
    sample = evidence.logged
    if not any(table.are_stated for table in sample.tables.names):
        raise CannotTest("No rules were stated, in the rows or with --rules.")
    stated, *_ = packs = candidates(sample, of_stated=True)
    p_value = len(packs) * exp(-stated.behind)
    changes = likeliest_first(packs)[0].changes if p_value < level else {}
    test = judged(
        p_value,
        level,
        hands=len(sample.hands),
        effect=len(changes),
        detectable=None,
        measure="options",
        detail=changes_in_words(changes),
    )
    return [test]


def _shown_by_another(_: Evidence, tests: list[Test]) -> str | None:
    """What one test of the pack has shown, the others do not deny."""
    checks = {check.name: check for check in (CARDS_UNIFORM, JOKERS_OVERALL, STATED_PACK)}
    for test in tests:
        is_of_one_natural = test.name == CARDS_UNIFORM.name and test.detail != PRINTED_JOKER
        if test.flagged and test.name in checks and not is_of_one_natural:
            return f"Not flagged by itself, but see: {checks[test.name].finding(test)}."
    return None


def _jokers_seen_anyway(evidence: Evidence, tests: list[Test]) -> str | None:
    if shown := _shown_by_another(evidence, tests):
        return shown
    if "printed_jokers_per_deck" not in evidence.changes[0]:
        return None
    return "The cards fit a pack with another number of printed jokers than usual, as said above."


CARDS_UNIFORM: Check[Evidence] = Check(
    name="cards_uniform",
    question="Some card comes up too often or too seldom",
    run=lambda evidence, level: [evidence.once(Frequencies).cards_uniform(level)],
    finding=lambda test: f"{test.detail} is dealt {how_often(test)}",
    size=a_difference,
    seen_anyway=_shown_by_another,
)
JOKERS_OVERALL: Check[Evidence] = Check(
    name="jokers_overall",
    question="Jokers are withheld or added",
    run=lambda evidence, level: [evidence.once(Frequencies).jokers_overall(level)],
    finding=lambda test: (
        f"hands hold {abs(test.effect):.2f} {more_or_fewer(test)} jokers each "
        "than the pack would give"
    ),
    size=a_difference,
    seen_anyway=_jokers_seen_anyway,
)
STATED_PACK: Check[Evidence] = Check(
    name="stated_pack",
    question="The pack is not the one that the rules state",
    run=_stated_pack,
    finding=lambda test: f"the cards do not fit the stated pack, but one with {test.detail}",
    size=a_difference,
    seen_anyway=_shown_by_another,
)
