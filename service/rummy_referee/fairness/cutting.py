"""Is the cut card any card of the pack alike?"""

from collections import Counter
from typing import NamedTuple

import numpy as np
from scipy import stats

from rummy_referee.evidence.results import (
    CannotTest,
    Test,
    deviations_to_detect,
    if_possible,
    judged,
)
from rummy_referee.fairness.frequencies import ACES
from rummy_referee.fairness.pack import Pack
from rummy_referee.fairness.sample import Array, Sample
from rummy_referee.hands.cards import BY_PLACE, DECK, PRINTED_JOKER, RANKS

CUTS_AGAIN = "cuts again"
_FEWEST_FOR_CHI_SQUARED = 10
_TESTS_OF_A_READING = 3


class _Cell(NamedTuple):
    name: str
    observed: int
    deals: int
    share: float

    @property
    def p_value(self) -> float:
        low, high = (
            stats.binom.cdf(self.observed, *self[2:]),
            stats.binom.sf(self.observed - 1, *self[2:]),
        )
        return float(2 * min(low, high))


def cut_card(sample: Sample, packs: list[Pack], level: float) -> Test:
    wild_jokers, wild = sample.wild_jokers
    counts = zip(wild_jokers, np.bincount(wild).tolist(), strict=True)
    if not (cut := {each: count for each, count in counts if each.rank}):
        raise CannotTest("No deal has a wild joker.")
    cards = Counter({each.name: count for each, count in cut.items() if len(each.cut_cards) == 1})
    ranks: Counter[str | None] = Counter()
    for each, count in cut.items():
        ranks[each.rank] += count
    has_cut = np.array([each.rank is not None for each in wild_jokers])[wild]

    def best_fit(unstated_cut_again: bool) -> tuple[float, _Cell]:
        shares = [_joker_share(sample, pack, has_cut, unstated_cut_again) for pack in packs]
        readings = (False,) if cards[PRINTED_JOKER] else (False, True)  # Some store JK as an ace.
        return max(_weigh(_cells(cards, ranks, s, as_ace)) for s in shares for as_ace in readings)

    p_value, worst = best_fit(False)
    detail, effect = worst.name, worst.observed / max(worst.deals * worst.share, 1e-9) - 1
    if p_value < level and not cards[PRINTED_JOKER] and effect < 0 and detail.endswith("JK"):
        detail, effect = "JK", -1.0
    if (again := best_fit(True))[0] > p_value and p_value < level:
        p_value, worst = again
        effect = worst.observed / max(worst.deals * worst.share, 1e-9) - 1
        detail = CUTS_AGAIN if p_value >= level else worst.name
    share = 1 / len(RANKS)
    error = np.sqrt(2 * (1 - share) / share / ranks.total())
    least = deviations_to_detect(level / 2 / _TESTS_OF_A_READING / len(RANKS)) * error
    return judged(
        p_value,
        level,
        hands=len(sample.hands),
        effect=effect,
        detectable=if_possible(least, 1 / share - 1),
        measure="share",
        detail=detail,
    )


def _joker_share(sample: Sample, pack: Pack, deals: Array, unstated_cut_again: bool) -> float:
    (decks, jokers), (tables, table) = pack.of_deals(sample), sample.tables
    again = [rules.cut_again if stated else unstated_cut_again for rules, stated, _ in tables]
    return float((jokers / (len(DECK) * decks + jokers) * ~np.array(again)[table])[deals].mean())


def _cells(
    cards: Counter[str | None], ranks: Counter[str | None], joker: float, as_ace: bool
) -> tuple[list[_Cell], list[_Cell]]:
    """By rank for every deal, and by card for those that give the whole card."""
    one = (1 - joker) / len(DECK)
    by_rank = [_Cell(f"a {rank}", ranks[rank], ranks.total(), 4 * one) for rank in RANKS[1:]]
    by_rank.append(_Cell("an ace or JK", ranks["A"], ranks.total(), 4 * one + joker))
    apart = [
        card for card in BY_PLACE if not (as_ace and (ACES[card.place] or card is PRINTED_JOKER))
    ]
    by_card = [
        _Cell(c, cards[c], cards.total(), joker if c is PRINTED_JOKER else one) for c in apart
    ]
    if as_ace:
        rest = cards.total() - sum(cell.observed for cell in by_card)
        by_card.append(_Cell("an ace or JK", rest, cards.total(), 4 * one + joker))
    return by_rank, by_card


def _weigh(cells: tuple[list[_Cell], list[_Cell]]) -> tuple[float, _Cell]:
    """The least of three p-values: the oddest rank's, the oddest card's, and that of all cards."""
    p_value, worst = min((cell.p_value * len(some), cell) for some in cells for cell in some)
    present = [cell for cell in cells[1] if cell.share]
    expected = np.array([cell.deals * cell.share for cell in present])
    if expected.min() >= _FEWEST_FOR_CHI_SQUARED:
        squares = (np.array([cell.observed for cell in present]) - expected) ** 2 / expected
        p_value = min(p_value, stats.chi2.sf(squares.sum(), len(present) - 1))
    return min(_TESTS_OF_A_READING * p_value, 1), worst
