"""A table of statistical tests, and what they come to. `conduct` shares all of this."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from statistics import NormalDist
from typing import Any, Generic, NamedTuple, TypeVar

from rummy_referee.logs.running.driver import Period
from rummy_referee.printing import counted
from rummy_referee.refusals import quote

FALSE_ALARMS = 0.01
"""The share of honest logs in which any test at all is flagged."""
POWER = 0.88
"""What `detectable` is worked out for. It is over 4 in 5, to allow for the approximations."""
MOST_LEFT_OUT = 0.01
_SMALLEST_P_VALUE = 1e-300
_SUBJECTS_NAMED = 10
_Evidence = TypeVar("_Evidence")


@dataclass(frozen=True, slots=True, kw_only=True)
class Test:
    """One test of one subject: a player, a seat, a group, a pair, or `all`."""

    name: str = ""
    subject: str = "all"
    p_value: float
    flagged: bool
    hands: int
    effect: float
    detectable: float | None
    """None where no effect that can exist would be caught 4 times in 5."""
    measure: str
    """What `effect` and `detectable` count."""
    detail: str = ""
    partner: str | None = None
    observed: float | None = None
    expected: float | None = None


@dataclass(frozen=True)
class NotRun:
    name: str
    why: str


@dataclass(frozen=True)
class LeftOut:
    file: str
    line: int
    detail: str

    def __str__(self) -> str:
        unit = "row" if self.file.endswith(".parquet") else "line"
        return f"{self.file}, {unit} {self.line}: {self.detail}"


class CannotTest(Exception):
    """The message says why a test cannot be made on this log."""


class Outcome(NamedTuple):
    """What came of one check, in words."""

    name: str
    question: str
    result: str
    sentences: list[str]


@dataclass(frozen=True)
class Check(Generic[_Evidence]):
    """All there is to one kind of test. `run` is given its share of the false alarms."""

    name: str
    question: str
    run: Callable[[_Evidence, float], list[Test]]
    finding: Callable[[Test], str]
    size: Callable[[Test, float], str]
    """An effect in words, for what would have shown."""
    is_proof: bool = False
    """Whether it needs no share of the false alarms, since chance cannot cause it."""
    seen_anyway: Callable[[_Evidence, list[Test]], str | None] = lambda *_: None
    """What the report shows of it elsewhere, though this test was not flagged."""
    untested: Callable[[_Evidence, list[Test]], int] = lambda *_: 0
    """How many players had too few hands for it."""


@dataclass(frozen=True)
class Assessment:
    deals: int
    hands: int
    verdict: str
    summary: str
    period: Period | None
    unreadable: int
    repeats: int
    tests: list[Test]
    not_run: list[NotRun]
    left_out: list[LeftOut]
    untested_players: dict[str, int]
    """By test: the players with too few hands for it."""
    notes: list[str] = field(compare=False, metadata={"json": False})
    outcomes: list[Outcome] = field(compare=False, repr=False, metadata={"json": False})


@dataclass(frozen=True)
class Fairness(Assessment):
    """The result of `check_fairness`. All but `notes` and `outcomes` is the command's JSON."""

    other_pack: dict[str, int] | None


def run_checks(checks: Sequence[Check[_Evidence]], evidence: _Evidence) -> dict[str, Any]:
    """The fields of an Assessment that the tests fill. Together they keep to FALSE_ALARMS."""
    level = FALSE_ALARMS / sum(not check.is_proof for check in checks)
    tests, not_run = [], {}
    for check in checks:
        try:
            tests += [replace(test, name=check.name) for test in check.run(evidence, level)]
        except CannotTest as why:
            not_run[check.name] = str(why)
    run = [check for check in checks if check.name not in not_run]
    untested = {c.name: c.untested(evidence, [t for t in tests if t.name == c.name]) for c in run}
    outcomes = [
        _outcome(
            check, tests, check.seen_anyway(evidence, tests), untested.get(check.name), not_run
        )
        for check in checks
    ]
    order = ("Found", "Noted", "Not found", "Not tested")
    return {
        "tests": tests,
        "not_run": [NotRun(*each) for each in not_run.items()],
        "untested_players": {name: count for name, count in untested.items() if count},
        "outcomes": sorted(outcomes, key=lambda outcome: order.index(outcome.result)),
    }


def _outcome(
    check: Check[Any],
    tests: list[Test],
    seen: str | None,
    untested: int | None,
    why: dict[str, str],
) -> Outcome:
    own = [test for test in tests if test.name == check.name]
    if flagged := sorted((test for test in own if test.flagged), key=lambda test: test.p_value):
        result, said = "Found", [sentence(check.finding(t)) for t in flagged[:_SUBJECTS_NAMED]]
        if more := len(flagged[_SUBJECTS_NAMED:]):
            said.append(f"And {more:,} more, which --json lists.")
    elif seen:
        result, said = "Noted", [seen]
    elif check.name in why:
        result, said = "Not tested", [why[check.name]]
    else:
        result, said = "Not found", [_would_have_shown(check, own)]
    if untested:
        said.append(f"{counted(untested, 'player')} had too few hands to be tested.")
    return Outcome(check.name, check.question, result, said)


def _would_have_shown(check: Check[Any], tests: list[Test]) -> str:
    def size(test: Test) -> str:
        return (
            check.size(test, test.detectable) if test.detectable is not None else "no bias at all"
        )

    ranked = sorted(tests, key=lambda t: (t.detectable is None, t.detectable or 0, t.subject))
    typical, worst = ranked[len(ranked) // 2], ranked[-1]
    if typical.measure == "options":
        return "No other number of decks or printed jokers fits clearly better."
    if typical.detectable is None:
        return "But there is too little data for even a gross bias to be sure to show."
    if len(tests) == 1:
        return sentence(f"{size(typical)} would have shown")
    who = " with ".join(quote(name) for name in (worst.subject, worst.partner) if name)
    least = f"{size(worst)} would" if worst.detectable else "even a gross bias might not"
    return (
        f"For a typical one of the {len(tests):,} tested, {size(typical)} would have shown. "
        f"For the worst covered, {who}, {least}."
    )


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def who(test: Test) -> str:
    if "=" in test.subject and (test.name.endswith("group") or test.detail == "group"):
        return f"the group {test.subject}"
    return test.subject if test.name.endswith("seat") else f"player {quote(test.subject)}"


def deviations_to_detect(level: float) -> float:
    """For a one-sided test at that level."""
    return NormalDist().inv_cdf(POWER) - NormalDist().inv_cdf(level)


def if_possible(effect: float, largest: float) -> float | None:
    return float(effect) if effect <= largest else None


def judged(p_value: float, level: float, **fields: Any) -> Test:
    bounded = float(min(max(p_value, _SMALLEST_P_VALUE), 1))
    return Test(p_value=bounded, flagged=bounded < level, **fields)
