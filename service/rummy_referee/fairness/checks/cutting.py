"""Is the cut card any card of the pack alike?"""

from collections import Counter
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
from rummy_referee.fairness.checks.wording import a_difference, how_often
from rummy_referee.fairness.evidence import Evidence
from rummy_referee.fairness.pack import Pack
from rummy_referee.hands.cards import ACE, BY_PLACE, DECK, PRINTED_JOKER, RANKS

_CUTS_AGAIN = "cuts again"
_ACE_OR_JOKER = "an ace or JK"
_FEWEST_FOR_CHI_SQUARED = 10
_TESTS_OF_A_READING = 3


class _Count(NamedTuple):
    """How often one card or rank was cut."""

    name: str
    observed: int
    deals: int
    share: float

    @property
    def expected(self) -> float:
        return self.deals * self.share

    @property
    def excess(self) -> float:
        return self.observed / max(self.expected, 1e-9) - 1

    @property
    def p_value(self) -> float:
        so_few = stats.binom.cdf(self.observed, self.deals, self.share)
        so_many = stats.binom.sf(self.observed - 1, self.deals, self.share)
        return float(2 * min(so_few, so_many))


class _Fit(NamedTuple):
    """How well one reading of the log fits fair cutting. A better fit is greater."""

    p_value: float
    oddest: _Count


class _Cuts:
    """A log may give the whole cut card, or only its rank."""

    def __init__(self, evidence: Evidence) -> None:
        self._sample, self._packs = evidence.sample, evidence.packs
        self.cards: Counter[str | None] = Counter()
        self.ranks: Counter[str] = Counter()
        codes, wild_jokers = self._sample.wild_jokers
        for wild_joker, deals in zip(wild_jokers, np.bincount(codes).tolist(), strict=True):
            if wild_joker.rank:
                self.ranks[wild_joker.rank] += deals
                if len(wild_joker.cut_cards) == 1:
                    self.cards[wild_joker.name] += deals

    def best_fit(self, cuts_again: bool) -> _Fit:
        """`cuts_again` is taken to hold at the tables whose rules were not stated."""
        fits = []
        for pack in self._packs:
            joker_share = self._joker_share(pack, cuts_again)
            by_rank = self._by_rank(joker_share)
            fits.append(_fit_of(by_rank, self._by_card(joker_share)))
            if not self.cards[PRINTED_JOKER]:  # Some platforms store it as an ace.
                fits.append(_fit_of(by_rank, self._by_card_with_aces_as_one(joker_share)))
        return max(fits)

    def _joker_share(self, pack: Pack, cuts_again: bool) -> float:
        sample, tables = self._sample, self._sample.tables
        decks, jokers = pack.decks_of_deals(sample), pack.jokers_of_deals(sample)
        again = [
            table.rules.cut_again if table.are_stated else cuts_again for table in tables.names
        ]
        shares = np.where(tables.each(again), 0, jokers / (len(DECK) * decks + jokers))
        return float(shares[sample.has_wild_joker].mean())

    def _by_rank(self, joker_share: float) -> list[_Count]:
        share, deals = 4 * _share_of_a_natural(joker_share), self.ranks.total()
        counts = [_Count(f"a {rank}", self.ranks[rank], deals, share) for rank in RANKS[1:]]
        return [*counts, _Count(_ACE_OR_JOKER, self.ranks["A"], deals, share + joker_share)]

    def _by_card(self, joker_share: float) -> list[_Count]:
        shares = dict.fromkeys(BY_PLACE, _share_of_a_natural(joker_share))
        shares[PRINTED_JOKER] = joker_share
        return [_Count(card, self.cards[card], self.cards.total(), shares[card]) for card in shares]

    def _by_card_with_aces_as_one(self, joker_share: float) -> list[_Count]:
        share, deals = _share_of_a_natural(joker_share), self.cards.total()
        others = [card for card in BY_PLACE if card.rank != ACE and card is not PRINTED_JOKER]
        counts = [_Count(card, self.cards[card], deals, share) for card in others]
        aces = deals - sum(count.observed for count in counts)
        return [*counts, _Count(_ACE_OR_JOKER, aces, deals, 4 * share + joker_share)]


def _share_of_a_natural(joker_share: float) -> float:
    return (1 - joker_share) / len(DECK)


def _fit_of(by_rank: list[_Count], by_card: list[_Count]) -> _Fit:
    """The least of three p-values: the oddest rank's, the oddest card's, and that of all cards."""
    p_value, oddest = min(
        _Fit(count.p_value * len(counts), count)
        for counts in (by_rank, by_card)
        for count in counts
    )
    possible = [count for count in by_card if count.share]
    expected = np.array([count.expected for count in possible])
    if expected.min() >= _FEWEST_FOR_CHI_SQUARED:
        squares = (np.array([count.observed for count in possible]) - expected) ** 2 / expected
        p_value = min(p_value, stats.chi2.sf(squares.sum(), len(possible) - 1))
    return _Fit(min(_TESTS_OF_A_READING * p_value, 1), oddest)


def _cut_card(evidence: Evidence, level: float) -> list[Test]:
    cuts = _Cuts(evidence)
    if not cuts.ranks:
        raise CannotTest("No deal has a wild joker.")
    fit = cuts.best_fit(cuts_again=False)
    detail, effect = fit.oddest.name, fit.oddest.excess
    if fit.p_value < level:
        again = cuts.best_fit(cuts_again=True)
        if again.p_value > fit.p_value:
            fit, effect = again, again.oddest.excess
            detail = _CUTS_AGAIN if again.p_value >= level else again.oddest.name
        elif not cuts.cards[PRINTED_JOKER] and effect < 0 and detail.endswith("JK"):
            detail, effect = "JK", -1.0
    test = judged(
        fit.p_value,
        level,
        hands=len(evidence.sample.hands),
        effect=effect,
        detectable=_detectable_excess_of_a_rank(cuts.ranks.total(), level),
        measure="share",
        detail=detail,
    )
    return [test]


def _detectable_excess_of_a_rank(deals: int, level: float) -> float | None:
    share = 1 / len(RANKS)
    error = np.sqrt(2 * (1 - share) / share / deals)
    least = deviations_to_detect(level / 2 / _TESTS_OF_A_READING / len(RANKS)) * error
    return if_possible(least, 1 / share - 1)


def _finding(test: Test) -> str:
    if test.detail == "JK" and test.effect == -1:
        return (
            "the cut card is never a printed joker, and the stated rules lack cut_again, "
            "which lets a table cut again"
        )
    return f"the cut card is {test.detail} {how_often(test)}"


def _seen_anyway(_: Evidence, tests: list[Test]) -> str | None:
    if not any(test.detail == _CUTS_AGAIN for test in tests):
        return None
    return (
        "The cut card is never a printed joker. That is fair if the table cuts again on one; "
        "state cut_again in --rules if it does."
    )


CUT_CARD = Check(
    name="cut_card",
    question="The cut card is chosen",
    run=_cut_card,
    finding=_finding,
    size=a_difference,
    seen_anyway=_seen_anyway,
)
