"""What a check is, and how a table of them is run so that false alarms stay rare."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from statistics import NormalDist
from typing import Any, Generic, NamedTuple, Self, TypeVar

from rummy_referee.evidence.results import NotRun, Outcome, Test
from rummy_referee.printing import counted
from rummy_referee.refusals import quote

FALSE_ALARMS = 0.01
"""The share of honest logs in which any test at all is flagged."""
POWER = 0.88
"""What `detectable` is worked out for. It is over 4 in 5, to allow for the approximations."""
_SMALLEST_P_VALUE = 1e-300
_SUBJECTS_NAMED = 10
_RESULTS_IN_ORDER = ("Found", "Noted", "Groups only", "Not found", "Not tested")
_Evidence = TypeVar("_Evidence", bound="SharedWork")
_T = TypeVar("_T")


class CannotTest(Exception):
    """The message says why a test cannot be made on this log."""


class SharedWork:
    """The base of what a table of checks reads."""

    @cached_property
    def tests(self) -> list[Test]:
        """Those of the checks that have been run so far."""
        return []

    def once(self, work_out: Callable[[Self], _T]) -> _T:
        """What several checks need is worked out when the first of them asks for it."""
        if work_out not in self._worked_out:
            self._worked_out[work_out] = work_out(self)
        known: _T = self._worked_out[work_out]
        return known

    @cached_property
    def _worked_out(self) -> dict[object, Any]:
        return {}


@dataclass(frozen=True, kw_only=True)
class Check(Generic[_Evidence]):
    """All there is to one kind of test."""

    name: str
    question: str
    run: Callable[[_Evidence, float], list[Test]]
    """It is given the evidence, and its share of the false alarms."""
    finding: Callable[[Test], str]
    """It puts a flagged test into words."""
    size: Callable[[Test, float], str]
    """It puts the size of an effect into words, to say what would have shown."""
    weight: int = 1
    """How many shares of the false alarms it has."""
    is_proof: bool = False
    """Whether it needs no share of the false alarms, since chance cannot cause it."""
    seen_anyway: Callable[[_Evidence, list[Test]], str | None] = lambda *_: None
    """Given the tests of every check, it says what they show of this one, though unflagged."""
    untested: Callable[[_Evidence, list[Test]], int] = lambda *_: 0
    """Given its own tests, it says how many players it did not reach."""
    needs: str = ""
    """What a player must have for it to reach them."""
    parts: Mapping[str, str] = field(default_factory=dict)
    """If it looks in several ways, it has a name for each, by the `measure` of those tests."""


class Checked(NamedTuple):
    """The fields of an Assessment that the checks fill."""

    tests: list[Test]
    not_run: list[NotRun]
    untested_players: dict[str, int]
    outcomes: list[Outcome]

    @property
    def flagged(self) -> list[Test]:
        return [test for test in self.tests if test.flagged]


def run_checks(checks: Sequence[Check[_Evidence]], evidence: _Evidence) -> Checked:
    """Together they keep to FALSE_ALARMS."""
    level = FALSE_ALARMS / sum(check.weight for check in checks if not check.is_proof)
    checked = Checked(evidence.tests, [], {}, [])
    for check in checks:
        try:
            made = check.run(evidence, level * check.weight)
        except CannotTest as why:
            checked.not_run.append(NotRun(check.name, str(why)))
            continue
        tests = [replace(test, name=check.name) for test in made]
        checked.tests.extend(tests)
        if untested := check.untested(evidence, tests):
            checked.untested_players[check.name] = untested
    checked.outcomes.extend(_outcome(check, evidence, checked) for check in checks)
    checked.outcomes.sort(key=lambda outcome: _RESULTS_IN_ORDER.index(outcome.result))
    return checked


def _outcome(check: Check[_Evidence], evidence: _Evidence, checked: Checked) -> Outcome:
    own = [test for test in checked.tests if test.name == check.name]
    if flagged := [test for test in own if test.flagged]:
        result, sentences = "Found", _findings_in_words(check, flagged)
    elif seen := check.seen_anyway(evidence, checked.tests):
        result, sentences = "Noted", [seen]
    elif why_not := [each.why for each in checked.not_run if each.name == check.name]:
        result, sentences = "Not tested", why_not
    elif all(test.detail == "group" for test in own):
        result, sentences = "Groups only", ["No group stood out.", *_what_would_show(check, own)]
    else:
        result, sentences = "Not found", _what_would_show(check, own)
    if untested := checked.untested_players.get(check.name):
        needs = f"it needs a player to have {check.needs}"
        sentences.append(f"It did not reach {counted(untested, 'player')}, since {needs}.")
    return Outcome(check.name, check.question, result, sentences)


def _findings_in_words(check: Check[Any], flagged: list[Test]) -> list[str]:
    strongest = sorted(flagged, key=lambda test: test.p_value)[:_SUBJECTS_NAMED]
    sentences = [sentence(check.finding(test)) for test in strongest]
    if more := len(flagged) - len(strongest):
        sentences.append(f"And {more:,} more, which --json lists.")
    return sentences


def _what_would_show(check: Check[Any], tests: list[Test]) -> list[str]:
    if not check.parts:
        return [_would_have_shown(check, tests)]
    sentences = []
    for measure, part in check.parts.items():
        own = [test for test in tests if test.measure == measure]
        if all(test.detail == "group" for test in own):
            sentences.append(f"{part}: no single player could be tested.")
        else:
            shown = _would_have_shown(check, own)
            sentences.append(f"{part}: {shown[0].lower()}{shown[1:]}")
    return sentences


def _would_have_shown(check: Check[Any], tests: list[Test]) -> str:
    ranked = sorted(tests, key=_best_covered_first)
    typical, worst = ranked[len(ranked) // 2], ranked[-1]
    if typical.measure == "options":
        return "No other number of decks or printed jokers fits clearly better."
    if typical.detectable is None:
        return "But there is too little data for even a gross bias to be sure to show."
    shown = f"{check.size(typical, typical.detectable)} would have shown"
    if len(tests) == 1:
        return sentence(shown)
    names = " with ".join(quote(name) for name in (worst.subject, worst.partner) if name)
    least = "even a gross bias might not"
    if worst.detectable:
        least = f"{check.size(worst, worst.detectable)} would"
    return (
        f"For a typical one of the {len(tests):,} tested, {shown}. "
        f"For the worst covered, {names}, {least}."
    )


def _best_covered_first(test: Test) -> tuple[float, str]:
    return float("inf") if test.detectable is None else test.detectable, test.subject


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def who(test: Test) -> str:
    if "=" in test.subject and (test.name.endswith("group") or test.detail == "group"):
        return f"the group {test.subject}"
    return test.subject if test.name.endswith("seat") else f"player {quote(test.subject)}"


def deviations_to_detect(level: float) -> float:
    """How many standard errors an effect needs, for a one-sided test at that level to catch it."""
    return NormalDist().inv_cdf(POWER) - NormalDist().inv_cdf(level)


def if_possible(effect: float, largest: float) -> float | None:
    """An effect is no `detectable` one if it is larger than any that can exist."""
    return float(effect) if effect <= largest else None


def bounded(p_value: float) -> float:
    return float(min(max(p_value, _SMALLEST_P_VALUE), 1))


def judged(p_value: float, level: float, **fields: Any) -> Test:
    return Test(p_value=bounded(p_value), flagged=bounded(p_value) < level, **fields)
