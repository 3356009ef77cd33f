"""The sentences that the terminal and the report share."""

from typing import NamedTuple

from rummy_referee.fairness.cutting import CUTS_AGAIN
from rummy_referee.fairness.kinds import KINDS
from rummy_referee.fairness.results import Test
from rummy_referee.fairness.verdict import Fairness
from rummy_referee.refusals import quote

_SUBJECTS_NAMED = 10
_INCOMPLETE = "The log is incomplete, so the dealing cannot be cleared"
_UNITS = {
    "jokers": "{:.2f} jokers a hand",
    "pure_sequences": "{:.1%} of hands",
    "distance": "{:.2f} cards from a win",
    "deadwood": "{:.1f} points of deadwood",
    "draws": "{:.1%} of draws",
    "share": "{:.0%} of the usual count",
    "hands": "As few repeated hands as {:,.0f}",
    "deals": "As few such deals as {:,.0f}",
}


class Outcome(NamedTuple):
    """One row of the table of kinds of rigging."""

    rigging: str
    result: str
    sentences: list[str]


def verdict(fairness: Fairness) -> str:
    size = f"{count(fairness.hands, 'hand')} in {count(fairness.deals, 'deal')}"
    if flagged := [test for test in fairness.tests if test.flagged]:
        return f"The dealing is biased: {finding(min(flagged, key=_prominence))}"
    if fairness.verdict != "incomplete":
        start = (
            "No evidence of biased dealing"
            if fairness.verdict == "no_evidence"
            else "Too little data to judge the dealing"
        )
        return f"{start}: {size}"
    if fairness.log.cut_short:
        return f"{_INCOMPLETE}: {fairness.log.cut_short[0]} is cut short"
    lost = f"{fairness.left_out:,} of {count(fairness.rows, 'row')} could not be used"
    return f"{_INCOMPLETE}: {lost}"


def _prominence(test: Test) -> tuple[bool, bool, bool, float, int]:
    """A wrong pack explains all else, and someone named says more than a general fault."""
    is_the_pack, is_impossible = test.name == "stated_pack", test.name == "impossible_deals"
    return (
        not is_the_pack,
        not is_impossible,
        test.subject == "all" and test.name != "repeated_deals",
        test.p_value,
        test.hands,
    )


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def finding(test: Test) -> str:
    """Who or what, by how much, and in which direction."""
    size, more = abs(test.effect), "more" if test.effect > 0 else "fewer"
    often = f"{size:.0%} {'more' if test.effect > 0 else 'less'} often than it should"
    who = f"player {quote(test.subject)}" if test.name.endswith("player") else test.subject
    who = f"the group {who}" if test.name.endswith("group") else who
    better = "worse" if test.effect > 0 else "better"
    apart = "further apart" if test.effect > 0 else "closer"
    sentences = {
        "cards_uniform": f"{test.detail} is dealt {often}",
        "jokers_overall": f"hands hold {size:.2f} {more} jokers each than the pack would give",
        "impossible_deals": f"{size:,.0f} deals hold cards that the pack does not have, "
        "so either the dealing or the log is at fault",
        "stated_pack": f"the cards do not fit the stated pack, but one with {test.detail}",
        "repeated_deals": f"{size:,.0f} hands had been dealt before, "
        f"first in the deals on lines {test.detail}",
        "cut_card": f"the cut card is {test.detail} {often}",
        "card_positions": f"{test.detail} comes {often}",
        "hand_quality_overall": f"hands are {better} than fair ones, by {amount(test, size)}",
        "hand_spread": f"the best and worst hands of a deal are {apart} than fair ones, "
        f"by {amount(test, size)}",
        "hand_quality": f"{who} gets {better} hands than the rest, by {amount(test, size)}",
        "jokers": f"{who} gets {size:.2f} more jokers a hand than the rest",
        "pure_sequences": f"{who} is dealt a pure sequence "
        f"in {100 * size:.0f} more hands in 100 than the rest",
        "draws": f"{who} gets a helpful card in {100 * size:.0f} {more} stock draws in 100 "
        "than chance would give",
    }
    if test.name == "cut_card" and (test.detail, test.effect) == ("JK", -1):
        return CUTS_AGAIN
    return sentences[test.name.partition("_by_")[0]]


def amount(test: Test, size: float) -> str:
    return _UNITS.get(test.measure, "").format(size)


def other_pack(fairness: Fairness) -> str | None:
    if not fairness.other_pack or any(t.flagged for t in fairness.tests if t.name == "stated_pack"):
        return None
    changes = " and ".join(f"{name} = {value}" for name, value in fairness.other_pack.items())
    return (
        f"No rules were stated, and the cards fit a pack with {changes}, so the tests use that. "
        "If players were promised another pack, state it with --rules."
    )


def outcomes(fairness: Fairness) -> list[Outcome]:
    """What was found comes first."""
    rows = []
    for name, rigging in KINDS.items():
        tests = [test for test in fairness.tests if test.name == name]
        if flagged := sorted((test for test in tests if test.flagged), key=_prominence):
            found = [_sentence(finding(test)) for test in flagged[:_SUBJECTS_NAMED]]
            if more := len(flagged[_SUBJECTS_NAMED:]):
                found.append(f"And {more:,} more, which --json lists.")
            rows.append(Outcome(rigging, "Found", found))
        elif tests:
            rows.append(Outcome(rigging, "Not found", [_would_have_shown(tests)]))
        else:
            rows.append(Outcome(rigging, "Not tested", [fairness.not_run[name]]))
    return sorted(rows, key=lambda row: ("Found", "Not found", "Not tested").index(row.result))


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def _would_have_shown(tests: list[Test]) -> str:
    typical = sorted(tests, key=lambda test: test.hands)[len(tests) // 2]
    if typical.name == "stated_pack":
        return "No other number of decks or printed jokers fits clearly better."
    whose = f", for a typical one of the {len(tests):,} tested" if tests[1:] else ""
    if typical.detectable is None:
        return f"But there is too little data for even a gross bias to be sure to show{whose}."
    bias = "" if typical.measure in ("hands", "deals") else "A difference of "
    return f"{bias}{amount(typical, typical.detectable)} would have shown{whose}."
