"""The fairness verdict: every test, corrected for how many there are."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from rummy_referee.fairness.dealt import Deal, Hand, Skipped
from rummy_referee.fairness.favour import Favour, Luck
from rummy_referee.fairness.pack import CardCounts, Dealing, best_pack
from rummy_referee.hands.cards import Cards
from rummy_referee.hands.melding import SMALLEST_MELD
from rummy_referee.hands.melds import PURE_RUNS

FALSE_ALARMS = 0.01
FEWEST_HANDS_TO_TEST = 30
FEWEST_HANDS_TO_CLEAR = 100
FEWEST_HANDS_OF_A_SUBJECT = 10

_SHORTEST_RUNS = [run for run in PURE_RUNS if len(run) == SMALLEST_MELD]

Verdict = Literal["biased", "no_evidence", "too_little_data"]


@dataclass(frozen=True)
class Test:
    name: str
    subject: str
    p_value: float
    flagged: bool
    hands: int
    effect: float
    detectable: float


@dataclass(frozen=True)
class Fairness:
    deals: int
    hands: int
    tests: tuple[Test, ...]
    level: float
    """The p-value below which a test is flagged."""
    other_pack: dict[str, int]
    impossible: list[Skipped]
    untested_players: int = 0
    card_counts: CardCounts | None = None

    @property
    def verdict(self) -> Verdict:
        if any(test.flagged for test in self.tests):
            return "biased"
        return "no_evidence" if self.hands >= FEWEST_HANDS_TO_CLEAR else "too_little_data"


def assess(logged: Sequence[Deal]) -> Fairness:
    dealing = Dealing(logged)
    if sum(len(deal.hands) for deal in logged) >= FEWEST_HANDS_TO_TEST:
        dealing = best_pack(dealing, FALSE_ALARMS / 10)
    why = "The deal has more copies of a card than the pack."
    checked = list(zip(logged, dealing.possible, strict=True))
    impossible = [Skipped(deal.source, deal.line, why) for deal, ok in checked if not ok]
    deals = [deal for deal, ok in checked if ok]
    hands = [hand for deal in deals for hand in deal.hands]
    if len(hands) < FEWEST_HANDS_TO_TEST:
        return Fairness(len(deals), len(hands), (), FALSE_ALARMS, dealing.changes, impossible)
    subjects, untested = _subjects(hands)
    favours = list(_favours(deals, dealing, subjects))
    level = FALSE_ALARMS / (len(favours) + 2)  # Bonferroni, with the two tests of the pack.
    counts = dealing.card_counts()
    tests = [*_pack_tests(dealing, counts, len(hands), level)]
    tests += [_test(name, subject, size, favour, level) for name, subject, size, favour in favours]
    return Fairness(
        len(deals), len(hands), tuple(tests), level, dealing.changes, impossible, untested, counts
    )


def _pack_tests(dealing: Dealing, counts: CardCounts, hands: int, level: float) -> Iterator[Test]:
    p_value, worst = counts.p_value, float(max(counts.excess, key=abs))
    yield Test(
        "cards_uniform", "all", p_value, p_value < level, hands, worst, counts.detectable(level)
    )
    jokers = dealing.joker_count()
    per_hand = Favour(jokers.p_value, jokers.excess / hands, jokers.deviation / hands)
    test = _test("jokers_overall", "all", hands, per_hand, level)
    yield replace(test, detectable=per_hand.detectable(level / 2) + jokers.leeway / hands)


def _test(name: str, subject: str, hands: int, favour: Favour, level: float) -> Test:
    flagged = favour.p_value < level
    return Test(
        name, subject, favour.p_value, flagged, hands, favour.excess, favour.detectable(level)
    )


def _subjects(hands: list[Hand]) -> tuple[dict[tuple[str, str], list[int]], int]:
    """The hands of each seat and player that can be compared, and how many players cannot."""
    held: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for index, hand in enumerate(hands):
        held["seat", f"seat {hand.seat}"].append(index)
        held["player", hand.player].append(index)
    fewest = FEWEST_HANDS_OF_A_SUBJECT
    tested = {s: held[s] for s in sorted(held) if fewest <= len(held[s]) <= len(hands) - fewest}
    return tested, sum(kind == "player" for kind, _ in held.keys() - tested.keys())


def _favours(
    deals: list[Deal], dealing: Dealing, subjects: dict[tuple[str, str], list[int]]
) -> Iterator[tuple[str, str, int, Favour]]:
    packs = dealing.copies[dealing.possible][:, [0, -1]]
    kinds = np.column_stack([packs, [deal.wild_joker.rank is None for deal in deals]])
    by_deal = np.unique(kinds, axis=0, return_inverse=True)[1].ravel()
    strata = np.repeat(by_deal, [len(deal.hands) for deal in deals])
    dealt = [(hand.cards, deal.wild_joker.jokers) for deal in deals for hand in deal.hands]
    measures = {
        "jokers": [sum(map(jokers.__contains__, cards)) for cards, jokers in dealt],
        "pure_sequences": [int(_has_pure_sequence(cards)) for cards, _ in dealt],
    }
    for measure, values in measures.items():
        luck = Luck(values, strata)
        for (kind, subject), hands in subjects.items():
            yield f"{measure}_by_{kind}", subject, len(hands), luck.of(hands)


def _has_pure_sequence(cards: Cards) -> bool:
    return any(map(frozenset(cards).issuperset, _SHORTEST_RUNS))
