"""Which packs the deals may have come from."""

from itertools import product
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from scipy import special

from rummy_referee.fairness.sample import Array, Sample
from rummy_referee.hands.cards import DECK, PRINTED_JOKER
from rummy_referee.printing import counted

_RULED_OUT = 9.0
"""A pack is ruled out where another makes the log this much likelier, in natural logarithms."""
_MOST_DECKS, _MOST_JOKERS = 3, 6
_BEYOND_ANY_COUNT = 128

_SIZES = [{}, *({"decks": n} for n in (1, 2, 3)), *({"one_deck_up_to": n} for n in (0, 2, 3, 4))]
_JOKERS = [{}, *({"printed_jokers_per_deck": n} for n in (0, 1, 2))]
_CHANGES = sorted((size | jokers for size, jokers in product(_SIZES, _JOKERS)), key=len)


class Pack(NamedTuple):
    """It has the decks, and the printed jokers in all, for each of a sample's kinds of table."""

    decks: tuple[int, ...]
    jokers: tuple[int, ...]
    changes: dict[str, int]
    """The changes to the rules that give it."""

    def __str__(self) -> str:
        return " and ".join(
            f"{counted(decks, 'deck')} with {counted(jokers, 'printed joker')}"
            for decks, jokers in sorted(set(zip(self.decks, self.jokers, strict=True)))
        )

    def decks_of_deals(self, sample: Sample) -> Array:
        return sample.tables.each(self.decks)

    def jokers_of_deals(self, sample: Sample) -> Array:
        return sample.tables.each(self.jokers)

    def can_give(self, sample: Sample) -> Array:
        """Whether it has the cards for each deal."""
        naturals, jokers = sample.counts[:, : len(DECK)], sample.counts[:, PRINTED_JOKER.place]
        has_the_naturals: Array = naturals.max(axis=1) <= self.decks_of_deals(sample)
        return has_the_naturals & (jokers <= self.jokers_of_deals(sample))


class Candidate(NamedTuple):
    pack: Pack
    behind: float
    """How far its log-likelihood is below that of the likeliest pack."""

    @property
    def is_ruled_out(self) -> bool:
        return self.behind > _RULED_OUT


def pack_of(sample: Sample, changes: dict[str, int], of_stated: bool = False) -> Pack:
    """The changes go to the tables whose rules were stated, or else to the others."""
    decks, jokers = [], []
    for table in sample.tables.names:
        rules = table.rules.changed(**changes) if table.are_stated == of_stated else table.rules
        rules = rules.at_table(table.hands)
        decks.append(rules.decks)
        jokers.append(rules.decks * rules.printed_jokers_per_deck)
    return Pack(tuple(decks), tuple(jokers), changes)


def candidates(sample: Sample, of_stated: bool = False) -> list[Candidate]:
    """Each different pack that the rules could be changed to. The unchanged one is first."""
    if not len(sample.deals):
        return [Candidate(pack_of(sample, {}), 0)]
    packs: dict[object, Pack] = {}
    for changes in _CHANGES:
        pack = pack_of(sample, changes, of_stated)
        packs.setdefault((pack.decks, pack.jokers), pack)
    likelihoods = list(map(_Copies(sample).likelihood, packs.values()))
    return [
        Candidate(pack, max(likelihoods) - likelihood)
        for pack, likelihood in zip(packs.values(), likelihoods, strict=True)
    ]


def likeliest_first(some: list[Candidate]) -> list[Pack]:
    """Those that are ruled out are left out."""
    return [each.pack for each in sorted(some, key=attrgetter("behind")) if not each.is_ruled_out]


def changes_in_words(changes: dict[str, int]) -> str:
    return " and ".join(f"{name} = {value}" for name, value in changes.items())


class _Copies:
    """All that a deal says of its pack: its jokers, and its cards seen once, twice or more.

    Deals that agree in all of those are counted together.
    """

    def __init__(self, sample: Sample) -> None:
        naturals, jokers = sample.counts[:, : len(DECK)], sample.counts[:, PRINTED_JOKER.place]
        seen = [
            (naturals > copies).sum(axis=1, dtype=np.uint8) for copies in range(_MOST_DECKS + 1)
        ]
        shape = [len(sample.tables.names)] + [_BEYOND_ANY_COUNT] * (1 + len(seen))
        keys = np.ravel_multi_index((sample.tables.codes, jokers, *seen), shape)
        different, self._deals = np.unique(keys, return_counts=True)
        self._table, self._jokers, *self._seen = np.unravel_index(different, shape)

    def likelihood(self, pack: Pack) -> float:
        """A deal that cannot be from the pack counts as an error, as rare as such deals are."""
        own = self._of_each(np.array(pack.decks)[self._table], np.array(pack.jokers)[self._table])
        impossible = np.isinf(own)
        as_errors = np.nan_to_num(self._of_each(_MOST_DECKS, _MOST_JOKERS), neginf=0)
        errors, deals = self._deals[impossible].sum(), self._deals.sum()
        share = errors / deals
        rarity = special.xlogy(errors, share) + special.xlog1py(deals - errors, -share)
        return float(self._deals @ np.where(impossible, as_errors, own) + rarity)

    def _of_each(self, decks: Array | int, jokers: Array | int) -> Array:
        """The logarithm of the chance of each kind of deal."""
        ways = _log_ways(jokers, self._jokers)
        for copy, cards in enumerate(self._seen):
            ways = ways + special.xlogy(cards, np.maximum(decks - copy, 0))
        all_ways = _log_ways(len(DECK) * decks + jokers, sum(self._seen) + self._jokers)
        return np.where(np.isinf(ways), -np.inf, ways - np.nan_to_num(all_ways, neginf=0))


def _log_ways(cards: Array | int, drawn: Array) -> Array:
    """The logarithm of the number of ways to draw so many of the cards, in order."""
    left = np.maximum(cards - drawn, 0)
    return np.where(drawn > cards, -np.inf, special.gammaln(cards + 1) - special.gammaln(left + 1))
