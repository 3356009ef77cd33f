"""Marks of a weak shuffle: hands that come again, and places that favour certain cards."""

from collections.abc import Iterator
from math import comb
from typing import NamedTuple

import numpy as np
from scipy import stats

from rummy_referee.evidence.checks import CannotTest, Check, if_possible, judged
from rummy_referee.evidence.dealings import HandsFrom
from rummy_referee.evidence.results import Test
from rummy_referee.fairness.checks.frequencies import shift_to_detect
from rummy_referee.fairness.checks.wording import a_difference, how_often
from rummy_referee.fairness.evidence import Evidence
from rummy_referee.fairness.measuring import NO_CARD
from rummy_referee.fairness.sample import Array, Sample
from rummy_referee.hands.cards import BY_PLACE, DECK, RANKS

_FEWEST_DEALS_FOR_POSITIONS = 250
_HANDS_LOOKED_AT = 20_000
_LINES_TOLD = 3
_SUIT_OF_PLACE, _RANK_OF_PLACE = np.divmod(np.arange(NO_CARD), len(RANKS))


def _repeated_deals(evidence: Evidence, level: float) -> list[Test]:
    """Repeats are counted by the hand, so that one prepared hand shows as well as a whole deal."""
    sample = evidence.sample
    came_before = _came_before(sample)
    repeats, by_chance = int(came_before.sum()), comb(len(sample.hands), 2) * _likeliest(evidence)
    first_deals = np.unique(sample.deal_of_hand[came_before])[:_LINES_TOLD]
    test = judged(
        stats.poisson.sf(repeats - 1, by_chance),
        level,
        hands=len(sample.hands),
        effect=repeats,
        detectable=float(stats.poisson.isf(level, by_chance)) + 1,
        measure="hands",
        detail=", ".join(map(str, sample.of_deals(sample.tally.deals.line)[first_deals])),
    )
    return [test]


def _came_before(sample: Sample) -> Array:
    """Whether an earlier hand has the same cards as each hand, in whatever order."""
    keys = np.random.default_rng(0).integers(0, 2**64, NO_CARD + 1, np.uint64)
    fingerprints = np.zeros(len(sample.hands), np.uint64)
    for column in sample.cards().T:
        fingerprints += keys[column]
    _, firsts = np.unique(fingerprints, return_index=True)
    came_before = np.ones(len(fingerprints), bool)
    came_before[firsts] = False
    return came_before


def _likeliest(evidence: Evidence) -> float:
    """The chance of the likeliest hand, which is one of different cards and two printed jokers."""
    size = min(table.rules.hand_size for table in evidence.sample.tables.names)
    every_decks = {decks for pack in evidence.packs for decks in pack.decks}
    return float(max(4 * decks**size / comb(len(DECK) * decks, size) for decks in every_decks))


REPEATED_DEALS = Check(
    name="repeated_deals",
    question="The same cards are dealt again",
    run=_repeated_deals,
    finding=lambda test: (
        f"{test.effect:,.0f} hands had been dealt before, first in the deals on lines {test.detail}"
    ),
    size=lambda _, size: f"{size:,.0f} or more repeated hands",
)


class _Oddity(NamedTuple):
    """The card and position that lie furthest from what is expected. An odder one is greater."""

    squared_deviation: float
    excess: float
    where: str


class _Positions(NamedTuple):
    """A chi-squared test of cards against positions, for the deals of one kind of table."""

    statistic: float
    freedom: int
    hands: int
    oddest: _Oddity


def _card_positions(evidence: Evidence, level: float) -> list[Test]:
    """Given which cards a deal has, every order of them is as likely, whatever the pack."""
    has_no_order = evidence.sample.has_hands_from(HandsFrom.UNDOING)
    sample = evidence.sample.keeping(~has_no_order)
    large_enough = np.flatnonzero(np.bincount(sample.tables.codes) >= _FEWEST_DEALS_FOR_POSITIONS)
    parts = [part for table in large_enough.tolist() for part in _positions_at(table, sample)]
    if not (freedom := sum(part.freedom for part in parts)):
        raise CannotTest(
            f"It needs {_FEWEST_DEALS_FOR_POSITIONS} deals with one number of players."
        )
    hands, oddest = sum(part.hands for part in parts), max(part.oddest for part in parts)
    cards_dealt = hands * sample.tables.names[0].rules.hand_size
    least = np.sqrt(shift_to_detect(level, freedom) * len(BY_PLACE) / cards_dealt)
    test = judged(
        stats.chi2.sf(sum(part.statistic for part in parts), freedom),
        level,
        hands=hands,
        effect=float(oddest.excess),
        detectable=if_possible(least, 1),
        measure="share",
        detail=oddest.where,
    )
    return [test]


def _positions_at(table_code: int, sample: Sample) -> Iterator[_Positions]:
    table = sample.tables.names[table_code]
    is_here = (sample.tables.codes == table_code)[sample.deal_of_hand]
    hand_size = table.rules.hand_size
    hands = sample.cards(is_here)[:, :hand_size]
    if _look_sorted(hands[:: 1 + len(hands) // _HANDS_LOOKED_AT]):
        raise CannotTest("The hands are sorted, and it needs them in the order dealt.")
    if sample.has_seat[is_here].all():
        yield _positions_in(hands.reshape(-1, table.hands * hand_size), hand_size, first_hand=0)
        return
    # Rows may be in the order of the result, so only the order within each hand is tested.
    for hand in range(table.hands):
        yield _positions_in(hands[hand :: table.hands], hand_size, hand)


def _positions_in(deals: Array, hand_size: int, first_hand: int) -> _Positions:
    """Each deal is a row, with the cards of one or more of its hands."""
    squares, excess = _by_position(deals)
    positions, faces = len(squares), int(np.count_nonzero(squares.any(axis=0)))
    position, place = map(int, np.unravel_index(squares.argmax(), squares.shape))
    hand, order = divmod(position, hand_size)
    where = f"{BY_PLACE[place]} as card {order + 1} of hand {first_hand + hand + 1}"
    return _Positions(
        statistic=squares.sum() * (positions - 1) / positions * (faces - 1) / faces,
        freedom=(positions - 1) * (faces - 1),
        hands=deals.size // hand_size,
        oddest=_Oddity(squares.max(), excess[position, place], where),
    )


def _by_position(deals: Array) -> tuple[Array, Array]:
    """For each position and card: its squared deviation, and its share over what is expected."""
    positions = deals.shape[1]
    observed = np.array([np.bincount(column, minlength=NO_CARD) for column in deals.T])
    expected = observed.mean(axis=0)
    copies = (np.count_nonzero(deals == place, axis=1) for place in range(NO_CARD))
    twins = np.array([np.square(in_each_deal).sum() for in_each_deal in copies])
    variance = np.maximum(expected - twins / positions**2, 1e-9)
    return (observed - expected) ** 2 / variance, observed / np.maximum(expected, 1e-9) - 1


def _look_sorted(hands: Array) -> bool:
    return (
        _cards_tell_their_order(hands)
        or _neighbours_are_alike(_SUIT_OF_PLACE[hands])
        or _neighbours_are_alike(_RANK_OF_PLACE[hands])
    )


def _cards_tell_their_order(hands: Array) -> bool:
    """Whether knowing a card goes far to tell where it stands in its hand."""
    cards, orders = hands.ravel(), np.broadcast_to(np.arange(hands.shape[1]), hands.shape).ravel()
    usual_order = np.bincount(cards, orders) / np.maximum(np.bincount(cards), 1)
    return bool(usual_order[cards].var() / orders.var() > 0.02 + 3 * NO_CARD / hands.size)


def _neighbours_are_alike(kinds: Array) -> bool:
    """Whether cards side by side share a suit, or a rank, more often than cards far apart."""
    far = kinds.shape[1] // 2
    beside, apart = ((kinds[:, gap:] == kinds[:, :-gap]).mean() for gap in (1, far))
    return bool(beside - apart > 0.01 + 3 / np.sqrt(kinds.size))


CARD_POSITIONS = Check(
    name="card_positions",
    question="The shuffle favours certain places for certain cards",
    run=_card_positions,
    finding=lambda test: f"{test.detail} comes {how_often(test)}",
    size=a_difference,
)
