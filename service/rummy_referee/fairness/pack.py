"""Which packs the deals may have come from."""

from itertools import product
from typing import NamedTuple

import numpy as np
from scipy import special

from rummy_referee.fairness.sample import Array, Sample
from rummy_referee.hands.cards import DECK

RULED_OUT = 9.0
"""A pack is ruled out where another makes the log this much likelier, in natural logarithms."""

_SIZES = [{}, *({"decks": n} for n in (1, 2, 3)), *({"one_deck_up_to": n} for n in (0, 2, 3, 4))]
_JOKERS = [{}, *({"printed_jokers_per_deck": n} for n in (0, 1, 2))]
_CHANGES = sorted((size | jokers for size, jokers in product(_SIZES, _JOKERS)), key=len)


class Pack(NamedTuple):
    """For each of a sample's tables: the decks, and the printed jokers in all."""

    decks: tuple[int, ...]
    jokers: tuple[int, ...]
    changes: dict[str, int]

    def of_deals(self, sample: Sample) -> tuple[Array, Array]:
        table = sample.tables[1]
        return np.array(self.decks)[table], np.array(self.jokers)[table]

    def possible(self, sample: Sample) -> Array:
        decks, jokers = self.of_deals(sample)
        fits: Array = (sample.counts[:, :-1].max(axis=1) <= decks) & (
            sample.counts[:, -1] <= jokers
        )
        return fits


def pack_of(sample: Sample, changes: dict[str, int], of_stated: bool = False) -> Pack:
    """The changes go to the tables whose rules were stated, or else to the others."""
    tables = [
        (rules.changed(**changes) if is_stated == of_stated else rules).at_table(hands)
        for rules, is_stated, hands in sample.tables[0]
    ]
    decks = tuple(rules.decks for rules in tables)
    return Pack(
        decks, tuple(rules.decks * rules.printed_jokers_per_deck for rules in tables), changes
    )


def packs_by_likelihood(sample: Sample, of_stated: bool) -> list[tuple[Pack, float]]:
    """Each different pack, unchanged first, with how far its log-likelihood is below the best."""
    packs: dict[object, Pack] = {}
    for changes in _CHANGES:
        pack = pack_of(sample, changes, of_stated)
        packs.setdefault(pack[:2], pack)
    shapes = _Shapes(sample)
    likelihoods = [shapes.likelihood(pack) for pack in packs.values()]
    return [
        (pack, max(likelihoods) - each)
        for pack, each in zip(packs.values(), likelihoods, strict=True)
    ]


class _Shapes:
    """All that a deal says of its pack: its jokers, and its cards seen once, twice or more."""

    def __init__(self, sample: Sample) -> None:
        counts = sample.counts
        seen = [(counts[:, :-1] > copies).sum(axis=1) for copies in range(4)]
        keys = np.ravel_multi_index(
            (sample.tables[1], counts[:, -1], *seen), sizes := (len(sample.tables[0]), *[128] * 5)
        )
        keys, self._deals = np.unique(keys, return_counts=True)
        self._table, self._jokers, *self._seen = np.unravel_index(keys, sizes)

    def likelihood(self, pack: Pack) -> float:
        """A deal that cannot be from the pack counts as an error, as rare as such deals are."""
        own = self._of_each(np.array(pack.decks)[self._table], np.array(pack.jokers)[self._table])
        impossible = np.isinf(own)
        as_errors = np.nan_to_num(self._of_each(3, 6), neginf=0)
        errors, deals = self._deals[impossible].sum(), self._deals.sum()
        rarity = special.xlogy(errors, errors / deals) + special.xlog1py(
            deals - errors, -errors / deals
        )
        return float(self._deals @ np.where(impossible, as_errors, own) + rarity)

    def _of_each(self, decks: Array | int, jokers: Array | int) -> Array:
        ways = _log_ways(jokers, self._jokers)
        for copy, cards in enumerate(self._seen):
            ways = ways + special.xlogy(cards, np.maximum(decks - copy, 0))
        everything = _log_ways(len(DECK) * decks + jokers, sum(self._seen) + self._jokers)
        chances: Array = np.where(
            np.isinf(ways), -np.inf, ways - np.nan_to_num(everything, neginf=0)
        )
        return chances


def _log_ways(cards: Array | int, drawn: Array) -> Array:
    """Of drawing them in order."""
    left = np.maximum(cards - drawn, 0)
    return np.where(drawn > cards, -np.inf, special.gammaln(cards + 1) - special.gammaln(left + 1))
