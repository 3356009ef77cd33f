"""Records that are kept, to be checked again under other rules."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rummy_referee.audit.findings import Finding
from rummy_referee.audit.records import check_record
from rummy_referee.audit.whole_deals import check_deal
from rummy_referee.logs.deal import LoggedDeal
from rummy_referee.logs.records import LoggedRecord
from rummy_referee.logs.settings import LogSettings

_SAMPLE_SIZE = 1000
_LARGEST_RECORD_KEPT, _MOST_MOVES_KEPT = 50_000, 500
_TICKETS = 2**64
_SCATTER = 0x9E3779B97F4A7C15
"""The golden ratio of _TICKETS, which spreads positions evenly over them."""


class Case(NamedTuple):
    logged: LoggedDeal | LoggedRecord
    record: int
    """Which of a deal's records it is."""

    def findings_under(self, settings: LogSettings) -> list[Finding]:
        if isinstance(self.logged, LoggedDeal):
            result = check_deal(self.logged, settings)
        else:
            result = check_record(self.logged, settings)
        return result.records[self.record].findings


@dataclass
class CaseSample:
    """The cases with the lowest tickets, so that it is the same however the log is shared out."""

    highest_ticket: int = _TICKETS
    """No ticket above this can still be among the lowest."""
    cases: dict[int, Case] = field(default_factory=dict)

    def blank(self) -> "CaseSample":
        return CaseSample(self.highest_ticket)

    def offer(self, logged: LoggedDeal | LoggedRecord, record: int) -> None:
        mixed = (logged.origin.position + record + 1) * _SCATTER % _TICKETS
        ticket = (mixed ^ mixed >> 32) * _SCATTER % _TICKETS
        if ticket < self.highest_ticket and _is_small(logged):
            self.cases[ticket] = Case(logged, record)
            if len(self.cases) > 2 * _SAMPLE_SIZE:
                self._keep_the_lowest()

    def __reduce__(self) -> tuple[Any, ...]:
        """Only the cases that can still be kept are worth sending."""
        return CaseSample, (self.highest_ticket, self._lowest())

    def merge(self, other: "CaseSample") -> None:
        self.cases |= other.cases
        if len(self.cases) > _SAMPLE_SIZE:
            self._keep_the_lowest()

    def in_random_order(self) -> list[Case]:
        return list(self._lowest().values())

    def _keep_the_lowest(self) -> None:
        self.cases = self._lowest()
        self.highest_ticket = max(self.cases)

    def _lowest(self) -> dict[int, Case]:
        return {ticket: self.cases[ticket] for ticket in sorted(self.cases)[:_SAMPLE_SIZE]}


def _is_small(logged: LoggedDeal | LoggedRecord) -> bool:
    if isinstance(logged, LoggedDeal):
        return len(logged.moves) <= _MOST_MOVES_KEPT
    return logged.size <= _LARGEST_RECORD_KEPT
