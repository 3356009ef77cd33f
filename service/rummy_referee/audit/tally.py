"""What an audit adds up to, in memory that does not grow with the log."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import partial
from operator import attrgetter
from pickle import dumps, loads
from typing import Self

from rummy_referee.audit.cases import CaseSample
from rummy_referee.audit.findings import CheckedRecord, Finding, Result, Wrongs
from rummy_referee.audit.games.checking import check_game
from rummy_referee.audit.games.verdicts import GameVerdict
from rummy_referee.audit.ledger import Ledger
from rummy_referee.audit.listing import ListedFinding, as_listed
from rummy_referee.audit.plainly_right import confirm_record, confirm_row
from rummy_referee.audit.records import check_record
from rummy_referee.audit.whole_deals import check_deal
from rummy_referee.hands.rules import GameKind, Rules
from rummy_referee.logs.columns import AUDIT_NEEDS
from rummy_referee.logs.deal import Form, LoggedDeal
from rummy_referee.logs.games.game import LoggedGame
from rummy_referee.logs.records import LoggedRecord
from rummy_referee.logs.rows import Origin
from rummy_referee.logs.settings import LogSettings
from rummy_referee.logs.spill import Spill
from rummy_referee.logs.sums import Sums
from rummy_referee.logs.tally import Tally

_EXAMPLES_OF_A_KIND = 25
_KINDS_OF_GAME: dict[str, GameKind] = {"settle_pool": "pool", "settle_deals": "deals"}


@dataclass(slots=True)
class AuditCounts(Sums):
    agreed: int = 0
    disagreed: int = 0
    unreadable: int = 0
    unchecked: int = 0
    deals: int = 0
    games: int = 0
    amounts_checked: int = 0

    @property
    def records(self) -> int:
        return self.agreed + self.disagreed + self.unreadable + self.unchecked


@dataclass(slots=True)
class MoneySums(Sums):
    """Amounts without their signs."""

    total: Decimal = Decimal(0)
    checked: Decimal = Decimal(0)


@dataclass
class AuditTally(Tally):
    needs = AUDIT_NEEDS
    doubts_deal_ids = True

    lists_findings: bool = False
    """Whether every finding is kept, for the findings file."""
    listed: Spill = field(default_factory=partial(Spill, ("position", "pickled")))
    counts: AuditCounts = field(default_factory=AuditCounts)
    money: dict[GameKind, MoneySums] = field(default_factory=partial(defaultdict, MoneySums))
    wrongs: Wrongs = field(default_factory=Wrongs)
    ledger: Ledger = field(default_factory=Ledger)
    kinds: Counter[str] = field(default_factory=Counter)
    rules: Counter[Rules] = field(default_factory=Counter)
    worst: dict[str, list[Finding]] = field(default_factory=dict)
    """The worst findings of each kind."""
    agreeing: CaseSample = field(default_factory=CaseSample)
    disagreeing: CaseSample = field(default_factory=CaseSample)

    def blank(self) -> Self:
        agreeing, disagreeing = self.agreeing.blank(), self.disagreeing.blank()
        return type(self)(self.lists_findings, agreeing=agreeing, disagreeing=disagreeing)

    def add_deal(self, deal: LoggedDeal, settings: LogSettings) -> None:
        self._add_checked(deal, confirm_row(deal, settings) or check_deal(deal, settings), settings)

    def add_game(self, game: LoggedGame, settings: LogSettings) -> None:
        verdict = check_game(game, settings)
        for deal, result in zip(game.deals, verdict.of_deals, strict=True):
            self._add_checked(deal, result, settings)
        if game.id:
            self.counts.games += 1
        self._add_money(verdict.kind, verdict.money, verdict.own)
        self._add_result(verdict.own, None)
        self._add_coverage_of_game(verdict)

    def add_record(self, record: LoggedRecord, settings: LogSettings) -> None:
        result = confirm_record(record, settings) or check_record(record, settings)
        if record.holds_a_deal or record.op == "score_deal":
            self.counts.deals += 1
        if result.amounts_checked:
            self._add_money(_KINDS_OF_GAME.get(record.op, "points"), result.money_checked, result)
        self._add_result(result, record)
        self._add_coverage(result, record.origin, rows=1)

    def merge(self, other: Self) -> None:
        super().merge(other)
        self.listed.merge(other.listed)
        self.counts += other.counts
        for game, sums in other.money.items():
            self.money[game] += sums
        self.wrongs += other.wrongs
        self.ledger.merge(other.ledger)
        self.kinds += other.kinds
        self.rules += other.rules
        for kind, findings in other.worst.items():
            self.worst[kind] = _worst_of(self.worst.get(kind, []) + findings)
        self.agreeing.merge(other.agreeing)
        self.disagreeing.merge(other.disagreeing)

    def listed_findings(self) -> Iterator[ListedFinding]:
        """They come in the log's order."""
        query = "SELECT pickled FROM rows ORDER BY position, rowid"
        return (loads(pickled) for (pickled,) in self.listed.execute(query))

    def _add_checked(self, deal: LoggedDeal, result: Result, settings: LogSettings) -> None:
        if deal.form is not Form.LONE_ROW and deal.seats:
            self.counts.deals += 1
        if settings.map.has_money:
            game = deal.kind_under(settings.rules_for(deal.facts.rules))
            self._add_money(game, deal.money, result)
        self._add_result(result, deal)
        self._add_coverage(result, deal.origin, deal.row_count)

    def _add_money(self, game: GameKind, total: Decimal, result: Result) -> None:
        sums = self.money[game]
        sums.total += total
        sums.checked += result.money_checked
        self.counts.amounts_checked += result.amounts_checked

    def _add_result(self, result: Result, logged: LoggedDeal | LoggedRecord | None) -> None:
        """Only a deal or a record can be checked again, under other rules."""
        for index, record in enumerate(result.records):
            if (sample := self._count(record)) and logged:
                sample.offer(logged, index)
            if record.rules:
                self.rules[record.rules] += 1
            for finding in record.findings:
                self._add_finding(finding)
        for finding in result.of_the_whole:
            self._add_finding(finding)

    def _add_coverage(self, result: Result, origin: Origin, rows: int) -> None:
        coverage, shared_rows, any_is_judged = self.coverage, rows, False
        for record in result.records:
            shared_rows -= record.rows
            if record.is_judged:
                coverage.checked += record.rows
                any_is_judged = True
            elif record.findings:
                coverage.unreadable += record.rows
        if any_is_judged:
            coverage.checked += shared_rows
        for gap in result.gaps:
            coverage.add_gap(gap, origin)
        if flaw := result.why_unchecked:
            coverage.add_unchecked_deal(flaw.gap, origin, flaw.detail)

    def _add_coverage_of_game(self, verdict: GameVerdict) -> None:
        coverage, game, origin = self.coverage, verdict.game, verdict.game.origin
        coverage.unreadable += len(game.unreadable_rows)
        for gap in verdict.own.gaps:
            coverage.add_gap(gap, origin)
        if not verdict.own.why_unchecked:
            coverage.checked += game.row_count
        if flaw := verdict.own.why_unchecked or verdict.why_no_wallet:
            coverage.add_unchecked_game(flaw.gap, origin, flaw.detail)
        coverage.checked += verdict.wallet_rows_checked

    def _count(self, record: CheckedRecord) -> CaseSample | None:
        """Returns the sample that such a record belongs in, if there is one."""
        if record.findings and record.is_judged:
            self.counts.disagreed += 1
            return self.disagreeing
        if record.has_a_fault_in_its_game:
            self.counts.disagreed += 1
            return None
        if record.findings:
            self.counts.unreadable += 1
            return None
        if not record.is_checked:
            self.counts.unchecked += 1
            return None
        self.counts.agreed += 1
        return self.agreeing

    def _add_finding(self, finding: Finding) -> None:
        self.kinds[finding.kind] += 1
        for charge in finding.charges:
            self.wrongs.add(charge)
        self.ledger.add(finding)
        if self.lists_findings:
            self.listed.append(finding.position, dumps(as_listed(finding)))
        worst = self.worst.setdefault(finding.kind, [])
        worst.append(finding)
        if len(worst) > 10 * _EXAMPLES_OF_A_KIND:
            self.worst[finding.kind] = _worst_of(worst)


def _worst_of(findings: list[Finding]) -> list[Finding]:
    return heapq.nsmallest(_EXAMPLES_OF_A_KIND, findings, key=attrgetter("rank"))
