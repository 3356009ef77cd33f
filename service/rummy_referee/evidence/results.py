"""What the statistical tests of a log come to."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rummy_referee.logs.counting import Period
from rummy_referee.logs.coverage import Covered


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
    """It is None where no effect that can exist would be caught 4 times in 5."""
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


class Outcome(NamedTuple):
    """What came of one check, in words."""

    name: str
    question: str
    result: str
    sentences: list[str]


@dataclass(frozen=True)
class Assessment(Covered):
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
    """For each test, how many players it did not reach."""
    notes: list[str] = field(compare=False, metadata={"json": False})
    outcomes: list[Outcome] = field(compare=False, repr=False, metadata={"json": False})
