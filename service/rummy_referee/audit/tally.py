"""What an audit adds up to, in memory that does not grow with the log."""

import heapq
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import partial
from operator import attrgetter
from pickle import dumps, loads
from typing import NamedTuple, Self

from rummy_referee.audit.findings import LONGEST_LABEL, Finding, Gap, Result, values_of
from rummy_referee.audit.records import check_record
from rummy_referee.audit.whole_deals import check_deal
from rummy_referee.hands.rules import Rules
from rummy_referee.logs.deal import OF_A_DEAL, LoggedDeal, LoggedRecord
from rummy_referee.logs.facts import Reading
from rummy_referee.logs.running.driver import Tally
from rummy_referee.logs.spill import Spill

_SAMPLE_SIZE = 1000
_EXAMPLES_OF_A_KIND = 25
_LARGEST_RECORD_KEPT, _MOST_MOVES_KEPT = 50_000, 500
_TICKETS = 2**64
_SCATTER = 0x9E3779B97F4A7C15  # The golden ratio of _TICKETS, which spreads positions evenly.


class Case(NamedTuple):
    """One record, to be checked again under other rules."""

    logged: LoggedDeal | LoggedRecord
    record: int


def check(logged: LoggedDeal | LoggedRecord, reading: Reading) -> Result:
    if isinstance(logged, LoggedDeal):
        return check_deal(logged, reading)
    return check_record(logged, reading)


@dataclass
class CaseSample:
    """The cases with the lowest tickets, so that it is the same however the log is shared out."""

    bar: int = _TICKETS
    """No ticket above this can be kept."""
    cases: dict[int, Case] = field(default_factory=dict)

    def offer(self, logged: LoggedDeal | LoggedRecord, record: int) -> None:
        mixed = (logged.facts.position + record + 1) * _SCATTER % _TICKETS
        ticket = (mixed ^ mixed >> 32) * _SCATTER % _TICKETS
        if ticket < self.bar and _is_small(logged):
            self.cases[ticket] = Case(logged, record)

    def merge(self, other: "CaseSample") -> None:
        self.cases |= other.cases
        if len(self.cases) > _SAMPLE_SIZE:
            self.cases = {key: self.cases[key] for key in sorted(self.cases)[:_SAMPLE_SIZE]}
            self.bar = max(self.cases)

    def in_random_order(self) -> list[Case]:
        return [self.cases[ticket] for ticket in sorted(self.cases)[:_SAMPLE_SIZE]]


def _is_small(logged: LoggedDeal | LoggedRecord) -> bool:
    if isinstance(logged, LoggedDeal):
        return len(logged.moves) <= _MOST_MOVES_KEPT
    return logged.size <= _LARGEST_RECORD_KEPT


class Entry(NamedTuple):
    """One wrong charge, and where to find it."""

    player: str
    points: int
    amount: str | None
    place: str
    id: str
    position: int


@dataclass
class AuditTally(Tally):
    keeps_findings: bool = False
    findings: Spill = field(default_factory=partial(Spill, ("position", "pickled")))
    """For the findings file."""
    counts: Counter[str] = field(default_factory=Counter)
    amounts: list[Decimal] = field(default_factory=lambda: [Decimal(0), Decimal(0)])
    """Overcharged, and undercharged."""
    kinds: Counter[str] = field(default_factory=Counter)
    gaps: Counter[Gap] = field(default_factory=Counter)
    rules: Counter[Rules] = field(default_factory=Counter)
    worst: dict[str, list[Finding]] = field(default_factory=dict)
    agreeing: CaseSample = field(default_factory=CaseSample)
    disagreeing: CaseSample = field(default_factory=CaseSample)
    entries: Spill = field(default_factory=partial(Spill, Entry._fields))
    """Every wrong charge. A log may name millions of players."""

    def worst_off(self, most: int) -> tuple[list[str], int]:
        """The players most overcharged and then most undercharged, and how many there are."""
        self.entries.execute("CREATE INDEX IF NOT EXISTS by_player ON rows (player)")
        figures = (f"{sign}{figure}" for sign in "+-" for figure in ("amount", "points"))
        order = ", ".join(f"round(total(max({figure} + 0, 0)), 6) DESC" for figure in figures)
        query = f"SELECT player FROM rows GROUP BY player ORDER BY {order}, player LIMIT ?"
        (count,) = self.entries.execute("SELECT count(DISTINCT player) FROM rows").fetchone()
        return [player for (player,) in self.entries.execute(query, most)], count

    def entries_of(self, player: str) -> Iterator[Entry]:
        """The worst first."""
        query = (
            "SELECT * FROM rows WHERE player = ? ORDER BY amount + 0 DESC, points DESC, position"
        )
        return map(Entry._make, self.entries.execute(query, player))

    def listed_findings(self) -> Iterator[tuple[object, ...]]:
        query = "SELECT pickled FROM rows ORDER BY position, rowid"
        return (loads(pickled) for (pickled,) in self.findings.execute(query))

    def blank(self) -> Self:
        agreeing, disagreeing = CaseSample(self.agreeing.bar), CaseSample(self.disagreeing.bar)
        return type(self)(
            keeps_findings=self.keeps_findings, agreeing=agreeing, disagreeing=disagreeing
        )

    def add_deal(self, deal: LoggedDeal, reading: Reading) -> None:
        if deal.facts.stated_in is not None and deal.seats:
            self.counts["deals"] += 1
        self._add(deal, check_deal(deal, reading))

    def add_record(self, record: LoggedRecord, reading: Reading) -> None:
        self.counts["deals"] += record.value["op"] in (*OF_A_DEAL, "score_deal")
        self._add(record, check_record(record, reading))

    def merge(self, other: Self) -> None:
        super().merge(other)
        self.counts += other.counts
        self.amounts = [own + more for own, more in zip(self.amounts, other.amounts, strict=True)]
        self.kinds += other.kinds
        self.gaps += other.gaps
        self.rules += other.rules
        for kind, findings in other.worst.items():
            self.worst[kind] = _worst_of(self.worst.get(kind, []) + findings)
        self.agreeing.merge(other.agreeing)
        self.disagreeing.merge(other.disagreeing)
        self.entries.merge(other.entries)
        self.findings.merge(other.findings)

    def _add(self, logged: LoggedDeal | LoggedRecord, result: Result) -> None:
        counts, gaps = self.counts, self.gaps
        for index, record in enumerate(result.records):
            if record.rules:
                self.rules[record.rules] += 1
            if not record.findings:
                counts["agreed" if record.is_checked else "unchecked"] += 1
                if record.is_checked:
                    self.agreeing.offer(logged, index)
            elif all(finding.kind == "unreadable" for finding in record.findings):
                counts["unreadable"] += 1
            else:
                counts["disagreed"] += 1
                self.disagreeing.offer(logged, index)
            for finding in record.findings:
                self._add_finding(finding)
        for finding in result.of_the_whole:
            self._add_finding(finding)
        for gap in result.gaps:
            gaps[gap] += 1
        if result.amounts_checked:
            counts["amounts_checked"] += result.amounts_checked

    def _add_finding(self, finding: Finding) -> None:
        self.kinds[finding.kind] += 1
        if self.keeps_findings:
            self.findings.append(finding.position, dumps(values_of(finding)))
        (worst := self.worst.setdefault(finding.kind, [])).append(finding)
        if len(worst) > 10 * _EXAMPLES_OF_A_KIND:
            worst[:] = _worst_of(worst)
        self.counts["overcharged"] += finding.points(1)
        self.counts["undercharged"] += finding.points(-1)
        for player, points, amount, _ in finding.charges:
            self.counts["unpriced" if amount is None else "priced"] += 1
            if amount:
                self.amounts[amount < 0] += abs(amount)
            text = None if amount is None else f"{amount:f}"
            entry = Entry(
                player[:LONGEST_LABEL],
                points,
                text,
                str(finding.place),
                finding.id,
                finding.position,
            )
            self.entries.append(*entry)


def _worst_of(findings: list[Finding]) -> list[Finding]:
    return heapq.nsmallest(_EXAMPLES_OF_A_KIND, findings, key=attrgetter("rank"))
