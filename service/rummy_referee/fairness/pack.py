"""Which packs the deals may have come from, and deals that none of them can have given."""

from itertools import product
from math import exp
from typing import NamedTuple

import numpy as np
from scipy import special

from rummy_referee.evidence.results import CannotTest, LeftOut, Test, judged
from rummy_referee.fairness.dealt import MOST_LISTED
from rummy_referee.fairness.sample import Array, Sample
from rummy_referee.hands.cards import BY_PLACE, DECK
from rummy_referee.hands.pack import times
from rummy_referee.printing import counted
from rummy_referee.refusals import quote

FEWEST_TO_PROVE = 3
_RULED_OUT = 9.0
"""A pack is ruled out where another makes the log this much likelier, in natural logarithms."""

_SIZES = [{}, *({"decks": n} for n in (1, 2, 3)), *({"one_deck_up_to": n} for n in (0, 2, 3, 4))]
_JOKERS = [{}, *({"printed_jokers_per_deck": n} for n in (0, 1, 2))]
_CHANGES = sorted((size | jokers for size, jokers in product(_SIZES, _JOKERS)), key=len)


class Pack(NamedTuple):
    """For each of a sample's tables: the decks, and the printed jokers in all."""

    decks: tuple[int, ...]
    jokers: tuple[int, ...]
    changes: dict[str, int]

    def __str__(self) -> str:
        sizes = sorted(set(zip(self.decks, self.jokers, strict=True)))
        return " and ".join(
            f"{counted(d, 'deck')} with {counted(j, 'printed joker')}" for d, j in sizes
        )

    def of_deals(self, sample: Sample) -> tuple[Array, Array]:
        table = sample.tables[1]
        return np.array(self.decks, int)[table], np.array(self.jokers, int)[table]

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


def likely_packs(sample: Sample) -> tuple[list[Pack], dict[str, int]]:
    """Those not ruled out, the likeliest first; and its changes, if the usual one is ruled out."""
    if not len(sample.deals):
        return [pack_of(sample, {})], {}
    likelihoods = _by_likelihood(sample, of_stated=False)
    packs = [pack for pack, below in sorted(likelihoods, key=lambda p: p[1]) if below <= _RULED_OUT]
    return packs, packs[0].changes if likelihoods[0][1] > _RULED_OUT else {}


def stated_pack(sample: Sample, level: float) -> Test:
    """Its detail is what the rules would have to say. A ratio of likelihoods bounds the p-value."""
    if not any(is_stated for _, is_stated, _ in sample.tables[0]):
        raise CannotTest("No rules were stated, in the rows or with --rules.")
    packs = _by_likelihood(sample, of_stated=True)
    p_value = len(packs) * exp(-packs[0][1])
    changes = min(packs, key=lambda each: each[1])[0].changes if p_value < level else {}
    return judged(
        p_value,
        level,
        hands=len(sample.hands),
        effect=len(changes),
        detectable=None,
        measure="options",
        detail=" and ".join(f"{name} = {value}" for name, value in changes.items()),
    )


def proof(deals: int, sample: Sample) -> Test:
    """Of what chance cannot cause. One or two such deals may be faults of the log."""
    if not len(sample.deals):
        raise CannotTest("It needs a deal.")
    return Test(
        p_value=float(deals < FEWEST_TO_PROVE),
        flagged=deals >= FEWEST_TO_PROVE,
        hands=len(sample.hands),
        effect=deals,
        detectable=FEWEST_TO_PROVE,
        measure="deals",
    )


def describe_impossible(sample: Sample, pack: Pack) -> list[LeftOut]:
    (decks, jokers), (codes, players), described = pack.of_deals(sample), sample.players, []
    for deal in np.flatnonzero(~pack.possible(sample))[:MOST_LISTED].tolist():
        hands = range(sample.starts[deal], sample.starts[deal] + sample.sizes[deal])
        copies, faults = [decks[deal]] * len(DECK) + [jokers[deal]], []
        for place in np.flatnonzero(sample.counts[deal] > copies)[:3]:
            held = [(players[codes[hand]], (sample.cards[hand] == place).sum()) for hand in hands]
            holders = ", ".join(f"{quote(player)} has {count}" for player, count in held if count)
            dealt = f"{BY_PLACE[place]} was dealt {times(int(sample.counts[deal, place]))}"
            faults.append(f"{dealt}, and the pack has {copies[place]}: {holders}.")
        described.append(sample.about(deal, " ".join(faults)))
    return described


def _by_likelihood(sample: Sample, of_stated: bool) -> list[tuple[Pack, float]]:
    """Each different pack, unchanged first, with how far its log-likelihood is below the best."""
    packs: dict[object, Pack] = {}
    for changes in _CHANGES:
        pack = pack_of(sample, changes, of_stated)
        packs.setdefault(pack[:2], pack)
    copies = _Copies(sample)
    likelihoods = [copies.likelihood(pack) for pack in packs.values()]
    return [
        (pack, max(likelihoods) - each)
        for pack, each in zip(packs.values(), likelihoods, strict=True)
    ]


class _Copies:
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
