"""Marks of a weak or tampered shuffle: repeated deals, favoured places, and swapped draws."""

from math import comb

import numpy as np
from scipy import stats

from rummy_referee.evidence.results import CannotTest, LeftOut, Test, if_possible, judged
from rummy_referee.fairness.dealt import NO_CARD, REBUILT
from rummy_referee.fairness.frequencies import shift_to_detect
from rummy_referee.fairness.pack import Pack, proof
from rummy_referee.fairness.sample import Array, Sample, repeats
from rummy_referee.hands.cards import BY_PLACE, DECK

FEWEST_DEALS_FOR_POSITIONS = 250
_HANDS_LOOKED_AT = 20_000
_SUITS, _RANKS = np.divmod(np.arange(NO_CARD), 13)


def repeated_deals(sample: Sample, packs: list[Pack], level: float) -> Test:
    """Counted by the hand, so that one prepared hand shows as well as a whole deal."""
    hands, again = len(sample.hands), repeats(sample.fingerprints)
    size = min(rules.hand_size for rules, _, _ in sample.tables[0])
    # No hand is likelier than one of different cards and two printed jokers.
    likeliest = max(4 * d**size / comb(len(DECK) * d, size) for pack in packs for d in pack.decks)
    by_chance = comb(hands, 2) * likeliest
    lines = [sample.tally.line[sample.deals[deal]] for deal in np.unique(sample.deal[again])[:3]]
    return judged(
        stats.poisson.sf(again.sum() - 1, by_chance),
        level,
        hands=hands,
        effect=int(again.sum()),
        detectable=float(stats.poisson.isf(level, by_chance)) + 1,
        measure="hands",
        detail=", ".join(map(str, lines)),
    )


def listed_stock(sample: Sample) -> Test:
    if not sample.tally.stocks:
        raise CannotTest("No deal lists its stock beside its draws.")
    return proof(len(departures_from_stock(sample)), sample)


def departures_from_stock(sample: Sample) -> list[LeftOut]:
    stocks = sample.tally.stocks
    positions = sample.of_deals(sample.tally.position).tolist() if stocks else ()
    return [sample.about(deal, stocks[at]) for deal, at in enumerate(positions) if stocks.get(at)]


def card_positions(sample: Sample, level: float) -> Test:
    """Given which cards a deal has, every order of them is as likely, whatever the pack."""
    sample = sample.keeping(sample.of_deals(sample.tally.kind) != REBUILT)  # Those have no order.
    (tables, table), statistic, freedom, hands, worst = sample.tables, 0.0, 0, 0, (0.0, 0.0, "")
    sizes = [int((table == index).sum()) for index in range(len(tables))]
    for index, (rules, _, seats) in enumerate(tables):
        if sizes[index] < FEWEST_DEALS_FOR_POSITIONS:
            continue
        cards = sample.cards[(table == index)[sample.deal], : rules.hand_size]
        if _look_sorted(cards[:: 1 + len(cards) // _HANDS_LOOKED_AT]):
            raise CannotTest("The hands are sorted, and it needs them in the order dealt.")
        squares, excess = _by_position(
            cards.reshape(-1, seats * rules.hand_size), sample.counts[table == index]
        )
        positions, faces = squares.shape[0], int(squares.any(axis=0).sum())
        statistic += squares.sum() * (positions - 1) / positions * (faces - 1) / faces
        freedom, hands = freedom + (positions - 1) * (faces - 1), hands + len(cards)
        position, place = map(int, np.unravel_index(squares.argmax(), squares.shape))
        seat, order = divmod(position, rules.hand_size)
        where = f"{BY_PLACE[place]} as card {order + 1} of hand {seat + 1}"
        worst = max(worst, (squares.max(), excess[position, place], where))
    if not freedom:
        raise CannotTest(f"It needs {FEWEST_DEALS_FOR_POSITIONS} deals with one number of players.")
    cards_dealt = hands * tables[0][0].hand_size
    least = np.sqrt(shift_to_detect(level, freedom) * len(BY_PLACE) / cards_dealt)
    return judged(
        stats.chi2.sf(statistic, freedom),
        level,
        hands=hands,
        effect=float(worst[1]),
        detectable=if_possible(least, 1),
        measure="share",
        detail=worst[2],
    )


def _by_position(deals: Array, counts: Array) -> tuple[Array, Array]:
    """For each position and card: its squared deviation, and its share over what is expected."""
    positions = deals.shape[1]
    observed = np.array([np.bincount(column, minlength=NO_CARD) for column in deals.T])
    expected = observed.mean(axis=0)
    twins = np.array([np.square(column, dtype=np.int64).sum() for column in counts.T])
    variance = np.maximum(expected - twins / positions**2, 1e-9)
    return (observed - expected) ** 2 / variance, observed / np.maximum(expected, 1e-9) - 1


def _look_sorted(hands: Array) -> bool:
    """Whether a card goes far to tell its place in the hand, or its neighbour's suit or rank."""
    places = np.broadcast_to(np.arange(hands.shape[1]), hands.shape).ravel()
    usual = np.bincount(hands.ravel(), places) / np.maximum(np.bincount(hands.ravel()), 1)
    if usual[hands.ravel()].var() / places.var() > 0.02 + 3 * NO_CARD / hands.size:
        return True
    apart = hands.shape[1] // 2
    for kinds in (_SUITS[hands], _RANKS[hands]):
        beside, afar = ((kinds[:, gap:] == kinds[:, :-gap]).mean() for gap in (1, apart))
        if beside - afar > 0.01 + 3 / np.sqrt(hands.size):
            return True
    return False
