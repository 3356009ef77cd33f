"""Is the cut card any card of the pack alike?"""

from collections import Counter
from typing import NamedTuple

import numpy as np
from scipy import stats

from rummy_referee.fairness.frequencies import ACES
from rummy_referee.fairness.pack import Pack
from rummy_referee.fairness.results import NotRun, Test, bounded, deviations_to_detect, if_possible
from rummy_referee.fairness.sample import Array, Sample
from rummy_referee.hands.cards import BY_PLACE, DECK, PRINTED_JOKER, RANKS

CUTS_AGAIN = "the cut card is never a printed joker, though the table may just cut again"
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
    wilds, wild = sample.wild_jokers, sample.of_deals(sample.log.wild_joker)
    cut = {
        wilds[index]: int(count)
        for index, count in enumerate(np.bincount(wild))
        if count and wilds[index].rank
    }
    if not cut:
        raise NotRun("No deal has a wild joker.")
    cards = Counter({each.name: count for each, count in cut.items() if len(each.cut_cards) == 1})
    ranks: Counter[str | None] = Counter()
    for each, count in cut.items():
        ranks[each.rank] += count
    has_cut = np.array([each.rank is not None for each in wilds])[wild]
    shares = [_joker_share(sample, pack, has_cut) for pack in packs]
    # Some platforms store a cut printed joker as an ace.
    readings = (False,) if cards[PRINTED_JOKER] else (False, True)
    p_value, worst = max(
        _weigh(_cells(cards, ranks, share, as_ace)) for share in shares for as_ace in readings
    )
    deals, share = ranks.total(), (1 - shares[0]) / len(RANKS)
    least = deviations_to_detect(level / 2 / _TESTS_OF_A_READING / len(RANKS)) * np.sqrt(
        2 * (1 - share) / share / deals
    )
    effect = worst.observed / max(worst.deals * worst.share, 1e-9) - 1
    never = (
        p_value < level
        and not cards[PRINTED_JOKER]
        and effect < 0
        and worst.name in ("JK", "an ace or JK")
    )
    name, effect = ("JK", -1.0) if never else (worst.name, effect)
    return Test(
        "cut_card",
        "all",
        p_value,
        p_value < level,
        len(sample.hands),
        effect,
        if_possible(least, 1 / share - 1),
        "share",
        name,
    )


def _joker_share(sample: Sample, pack: Pack, deals: Array) -> float:
    decks, jokers = pack.of_deals(sample)
    return float((jokers / (len(DECK) * decks + jokers))[deals].mean())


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
    return bounded(_TESTS_OF_A_READING * p_value), worst
