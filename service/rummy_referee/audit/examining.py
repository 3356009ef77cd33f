"""Re-judging rows. This is what each job runs."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, NamedTuple

from rummy_referee.audit.cases import Case, case_of_cells, case_of_record, outcome_of
from rummy_referee.audit.findings import Finding, finding_of
from rummy_referee.audit.seats import Seat, seat_of
from rummy_referee.contract.records import rules_applied
from rummy_referee.contract.requests.cards import in_dialect
from rummy_referee.files.lines import Broken
from rummy_referee.hands.rules import Rules, RulesUsed
from rummy_referee.logs.cells import Cells
from rummy_referee.logs.maps import NO_MAP
from rummy_referee.logs.period import Period
from rummy_referee.logs.reading import Reading, in_words, parse_record
from rummy_referee.logs.rows import Content
from rummy_referee.refusals import RefereeError

_LONGEST_LABEL = 200
_TIME_AND_STAKE = ("time", "point_value")

RulesName = tuple[str, str]
"""A RulesUsed as a tuple. It is a key for every row, and a dataclass is slow to hash."""
_name_of: Callable[[RulesUsed], RulesName] = attrgetter("preset", "fingerprint")


class Examined(NamedTuple):
    finding: Finding | None
    case: Case | None = None
    cells: Cells | None = None
    outcome: str | None = None
    """None for a record."""


@dataclass
class Chunk:
    """What came of a chunk of rows. The keys are the rows' indexes."""

    findings: dict[int, Finding] = field(default_factory=dict)
    seats: dict[int, Seat] = field(default_factory=dict)
    if_last_standing: dict[int, Finding | None] = field(default_factory=dict)
    """For each row that is faulted as `won`: what it comes to if the others all went out."""
    rules: dict[RulesName, Rules] = field(default_factory=dict)
    records: Counter[RulesName] = field(default_factory=Counter)
    period: Period = field(default_factory=Period)
    passed_over: set[str] = field(default_factory=set)
    has_amounts: bool = False

    def add(self, index: int, row: Examined, reading: Reading) -> None:
        rules = row.case and self._count_rules(row.case, reading)
        if row.finding:
            self.findings[index] = row.finding
        if (cells := row.cells) is None:
            return
        if "deal" in cells:
            self.seats[index] = seat_of(cells, row.outcome, row.case, rules)
            if row.finding and row.outcome == "won":
                self.if_last_standing[index] = _examine_cells(
                    cells, reading, "last_standing"
                ).finding
        if cells.has_any(_TIME_AND_STAKE) and not (
            row.finding and row.finding.kind == "unreadable"
        ):
            self.period.add(cells.time())
            self.has_amounts = self.has_amounts or cells.amount("point_value") is not None
        self.passed_over.update(cells.passed_over)

    def _count_rules(self, case: Case, reading: Reading) -> Rules | None:
        decision = case.decision
        if decision.refused or (name := _name_of(decision.answer.rules)) not in self.rules:
            if not (rules := rules_applied(decision, reading.presets)):
                return None
            self.rules[name := _name_of(rules.used)] = rules
        self.records[name] += 1
        return self.rules[name]


def examine_all(reading: Reading, contents: Sequence[Content]) -> Chunk:
    chunk = Chunk()
    with in_dialect(reading.map.dialect):
        for index, content in enumerate(contents):
            chunk.add(index, _examine(content, reading), reading)
    return chunk


def examine(content: Content, reading: Reading) -> Examined:
    with in_dialect(reading.map.dialect):
        return _examine(content, reading)


def _examine(content: Content, reading: Reading) -> Examined:
    if isinstance(content, Broken):
        return Examined(Finding("unreadable", content.why))
    if isinstance(content, dict):
        return _examine_cells(Cells(content, reading.map), reading)
    return _examine_record(content, reading)


def _examine_record(line: str, reading: Reading) -> Examined:
    record: dict[str, Any] = {}
    case = finding = differences = None
    try:
        record = parse_record(line)
        case = case_of_record(record, reading)
        differences = case.decision.differences(case.claimed)
    except RefereeError as error:
        finding = Finding("unreadable", in_words(error))
    if not (finding or differences or "time" in record):
        return Examined(None, case)
    cells = Cells({key: record[key] for key in ("id", "player", "time") if key in record}, NO_MAP)
    if case and differences:
        finding = finding_of(case, differences, _player(cells))
    return Examined(finding and _labelled(finding, cells), case, cells if "time" in cells else None)


def _player(cells: Cells) -> str:
    return cells.name("player")[:_LONGEST_LABEL]


def _examine_cells(cells: Cells, reading: Reading, outcome: str | None = None) -> Examined:
    case = finding = None
    try:
        outcome = outcome or outcome_of(cells, reading)
        if cells.has_any(_TIME_AND_STAKE):
            cells.amount("point_value"), cells.time()  # Either may make the row unreadable.
        case = case_of_cells(cells, outcome, reading)
        if differences := case.decision.differences(case.claimed):
            finding = finding_of(case, differences, _player(cells), outcome)
            finding = finding._replace(point_value=cells.amount("point_value"))
    except RefereeError as error:
        finding = Finding("unreadable", in_words(error))
    return Examined(finding and _labelled(finding, cells), case, cells, outcome)


def _labelled(finding: Finding, cells: Cells) -> Finding:
    row_id, player = cells.name("id") or cells.name("deal"), finding.player or cells.name("player")
    return finding._replace(id=row_id[:_LONGEST_LABEL], player=player[:_LONGEST_LABEL])
