"""The table of fairness tests. A new one is a row here, and its method."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rummy_referee.evidence.results import CannotTest, Check, Test, who
from rummy_referee.fairness import cutting, frequencies, pack, weak_shuffles
from rummy_referee.fairness.baseline import Baseline
from rummy_referee.fairness.draws import Draws
from rummy_referee.fairness.favour import favour, quality_measures
from rummy_referee.fairness.pack import Pack, pack_of
from rummy_referee.fairness.sample import Coded, Sample
from rummy_referee.logs.running.driver import Scan
from rummy_referee.printing import counted

FEWEST_HANDS_TO_TEST = 30
_UNITS = {
    "jokers": "{:.2f} jokers a hand",
    "pure_sequences": "{:.1%} of hands",
    "distance": "{:.2f} cards from a win",
    "deadwood": "{:.1f} points of deadwood",
    "face_values": "{:.1f} points of face value",
    "card_points": "{:.1f} points of face value, wild cards aside",
    "ranks": "{:.1f} in the sum of their ranks",
    "draws": "{:.1%} of draws",
    "winning_draws": "{:.1%} of those draws",
    "share": "{:.0%} of the usual count",
}


@dataclass
class Evidence:
    """What the tests read. Each part is worked out when the first of them needs it."""

    logged: Sample
    """Each deal once."""
    possible: Sample
    """Less those that the likeliest pack cannot have given."""
    changes: list[dict[str, int]]
    """To the rules, for each pack that is not ruled out. The likeliest is first."""
    groups: Callable[[Sample], list[Coded]]
    scan: Scan

    @property
    def sample(self) -> Sample:
        if len(self.possible.hands) < FEWEST_HANDS_TO_TEST:
            raise CannotTest(f"It needs {FEWEST_HANDS_TO_TEST} hands.")
        return self.possible

    @cached_property
    def packs(self) -> list[Pack]:
        return [pack_of(self.sample, changes) for changes in self.changes]

    @cached_property
    def frequencies(self) -> frequencies.Frequencies:
        return frequencies.Frequencies(self.sample, self.packs)

    @cached_property
    def baseline(self) -> Baseline:
        return Baseline(self.sample, self.packs, self.scan)

    @cached_property
    def draws(self) -> Draws:
        return Draws(self.sample, self.packs)

    def subjects(self, way: str) -> list[Coded]:
        sample = self.sample
        if way == "seat":
            codes, seats = sample.labels(sample.tally.seat)
            ranks = np.argsort(np.argsort(seats))
            return [Coded(ranks[codes], [f"seat {seat}" for seat in sorted(seats)])]
        if not (ways := [sample.players] if way == "player" else self.groups(sample)):
            raise CannotTest("No column was named with --by.")
        return ways


def _amount(test: Test, size: float | None = None) -> str:
    return _UNITS[test.measure].format(abs(test.effect) if size is None else size)


def _a_difference(test: Test, size: float) -> str:
    return f"a difference of {_amount(test, size)}"


def _often(test: Test) -> str:
    return f"{abs(test.effect):.0%} {'more' if test.effect > 0 else 'less'} often than it should"


def _more(test: Test) -> str:
    return "more" if test.effect > 0 else "fewer"


def _better(test: Test) -> str:
    return "worse" if test.effect > 0 else "better"


def _too_few_to_flag(name: str) -> Callable[[Evidence, list[Test]], str | None]:
    def note(_: Evidence, tests: list[Test]) -> str | None:
        count = next((int(test.effect) for test in tests if test.name == name), 0)
        why = f"It is flagged at {pack.FEWEST_TO_PROVE}, since one or two may be faults of the log."
        return f"Seen in {counted(count, 'deal')}, listed below. {why}" if count else None

    return note


def _of_the_pack(evidence: Evidence, tests: list[Test]) -> str | None:
    """What one test of the pack has shown, the others do not deny."""
    for test in tests:
        is_of_jokers = (test.name, test.detail) == ("cards_uniform", "JK")
        if test.flagged and (is_of_jokers or test.name in ("stated_pack", "jokers_overall")):
            return f"Not flagged by itself, but see: {CHECK_NAMED[test.name].finding(test)}."
    return None


def _jokers_of_the_pack(evidence: Evidence, tests: list[Test]) -> str | None:
    is_other = "printed_jokers_per_deck" in evidence.changes[0]
    other = "The cards fit a pack with another number of printed jokers than usual, as said above."
    return _of_the_pack(evidence, tests) or (other if is_other else None)


def _of_subjects(
    what: str,
    ways: str,
    question: str,
    run: Callable[[Evidence, list[Coded], float], list[Test]],
    finding: Callable[[Test], str],
) -> list[Check[Evidence]]:
    def check(way: str) -> Check[Evidence]:
        return Check(
            f"{what}_by_{way}",
            question.format(way),
            lambda evidence, level: run(evidence, evidence.subjects(way), level),
            finding,
            _a_difference,
            untested=lambda e, tests: (
                (len(e.sample.players.names) - len(tests)) * (way == "player")
            ),
        )

    return list(map(check, ways.split()))


def _draws_finding(test: Test) -> str:
    when = "winning card" if test.measure == "winning_draws" else "helpful card"
    found = (
        f"{who(test)} gets a {when} in {abs(test.effect) * 100:.0f} {_more(test)} stock draws "
        "in 100 than chance would give"
    )
    causes = (
        "Either the stock is rigged, or someone can see it; 'rummy-referee conduct' tests which"
    )
    return f"{found}. {causes}"


CHECKS: list[Check[Evidence]] = [
    Check(
        "cards_uniform",
        "Some card comes up too often or too seldom",
        lambda e, level: [e.frequencies.cards_uniform(level)],
        lambda test: f"{test.detail} is dealt {_often(test)}",
        _a_difference,
        seen_anyway=_of_the_pack,
    ),
    Check(
        "jokers_overall",
        "Jokers are withheld or added",
        lambda e, level: [e.frequencies.jokers_overall(level)],
        lambda t: f"hands hold {abs(t.effect):.2f} {_more(t)} jokers each than the pack would give",
        _a_difference,
        seen_anyway=_jokers_of_the_pack,
    ),
    Check(
        "impossible_deals",
        "Cards are dealt that the pack does not have",
        lambda e, _: [pack.proof(len(e.logged.deals) - len(e.possible.deals), e.logged)],
        lambda test: (
            f"{test.effect:,.0f} deals hold cards that the pack does not have, "
            "so either the dealing or the log is at fault"
        ),
        lambda _, size: f"{size:,.0f} or more such deals",
        is_proof=True,
        seen_anyway=_too_few_to_flag("impossible_deals"),
    ),
    Check(
        "listed_stock",
        "Draws do not follow the listed stock",
        lambda e, _: [weak_shuffles.listed_stock(e.logged)],
        lambda test: (
            f"in {test.effect:,.0f} deals a card was drawn that was not the top of the listed "
            "stock, so either the dealing or the log is at fault"
        ),
        lambda _, size: f"{size:,.0f} or more such deals",
        is_proof=True,
        seen_anyway=_too_few_to_flag("listed_stock"),
    ),
    Check(
        "stated_pack",
        "The pack is not the one that the rules state",
        lambda e, level: [pack.stated_pack(e.logged, level)],
        lambda test: f"the cards do not fit the stated pack, but one with {test.detail}",
        _a_difference,
        seen_anyway=_of_the_pack,
    ),
    Check(
        "repeated_deals",
        "The same cards are dealt again",
        lambda e, level: [weak_shuffles.repeated_deals(e.sample, e.packs, level)],
        lambda t: (
            f"{t.effect:,.0f} hands had been dealt before, first in the deals on lines {t.detail}"
        ),
        lambda _, size: f"{size:,.0f} or more repeated hands",
    ),
    Check(
        "cut_card",
        "The cut card is chosen",
        lambda e, level: [cutting.cut_card(e.sample, e.packs, level)],
        lambda test: (
            "the cut card is never a printed joker, and the stated rules lack cut_again, "
            "which lets a table cut again"
            if (test.detail, test.effect) == ("JK", -1)
            else f"the cut card is {test.detail} {_often(test)}"
        ),
        _a_difference,
        seen_anyway=lambda _, tests: next(
            (CUTS_AGAIN for test in tests if test.detail == cutting.CUTS_AGAIN), None
        ),
    ),
    Check(
        "card_positions",
        "The shuffle favours certain places for certain cards",
        lambda e, level: [weak_shuffles.card_positions(e.sample, level)],
        lambda test: f"{test.detail} comes {_often(test)}",
        _a_difference,
    ),
    Check(
        "hand_quality_overall",
        "All hands are made better or worse",
        lambda e, level: [e.baseline.overall(level)],
        lambda test: f"hands are {_better(test)} than fair ones, by {_amount(test)}",
        _a_difference,
    ),
    Check(
        "hand_spread",
        "The hands of a deal are evened out, or set apart",
        lambda e, level: [e.baseline.spread(level)],
        lambda test: (
            "the best and worst hands of a deal are "
            f"{'further apart' if test.effect > 0 else 'closer'} than fair ones, by {_amount(test)}"
        ),
        _a_difference,
    ),
    *_of_subjects(
        "hand_quality",
        "player seat group",
        "A {} gets better or worse hands",
        lambda e, ways, level: favour(e.sample, ways, quality_measures(e.sample), level),
        lambda t: f"{who(t)} gets {_better(t)} hands than the rest, by {_amount(t)}",
    ),
    *_of_subjects(
        "jokers",
        "player seat group",
        "A {} gets more jokers",
        lambda e, ways, level: favour(e.sample, ways, ("jokers",), level),
        lambda test: f"{who(test)} gets {test.effect:.2f} more jokers a hand than the rest",
    ),
    *_of_subjects(
        "pure_sequences",
        "player seat",
        "A {} gets more pure sequences",
        lambda e, ways, level: favour(e.sample, ways, ("pure_sequences",), level),
        lambda test: (
            f"{who(test)} is dealt a pure sequence in {100 * test.effect:.0f} more hands in 100 "
            "than the rest"
        ),
    ),
    *_of_subjects(
        "draws",
        "player group",
        "The stock favours or starves a {}, or they can see it",
        lambda e, ways, level: e.draws.favour(ways, level, for_a_win=False),
        _draws_finding,
    ),
    *_of_subjects(
        "winning_draws",
        "player group",
        "A {} that is one card from a win is given that card, or denied it",
        lambda e, ways, level: e.draws.favour(ways, level, for_a_win=True),
        _draws_finding,
    ),
]
CHECK_NAMED = {check.name: check for check in CHECKS}
CUTS_AGAIN = (
    "The cut card is never a printed joker. That is fair if the table cuts again on one; "
    "state cut_again in --rules if it does."
)
