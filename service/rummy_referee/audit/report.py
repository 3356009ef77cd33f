"""The audit's HTML report."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rummy_referee.audit.examining import examine
from rummy_referee.audit.findings import KINDS, Finding
from rummy_referee.audit.summary import Summary
from rummy_referee.audit.tally import Tally
from rummy_referee.contract.records import jokers_in
from rummy_referee.contract.requests.cards import in_dialect
from rummy_referee.deals.replaying import Replay
from rummy_referee.deals.scoring import DealScore, ShownHand
from rummy_referee.hands.cards import Card
from rummy_referee.hands.declarations import Verdict
from rummy_referee.logs.reading import Reading
from rummy_referee.logs.rows import Row
from rummy_referee.logs.sources import Source
from rummy_referee.reports.page import render

_PLAYERS_SHOWN = 25
_AT_A_PLAYERS_COST = ("wrongly_rejected", "overcharged")
_EXAMPLES_OF_ANOTHER_KIND = 5


class Example(NamedTuple):
    row: Row
    finding: Finding
    hands: list[tuple[str, Verdict | ShownHand]]
    jokers: frozenset[Card]
    answer: Any


def audit_report(
    sources: Sequence[Source], reading: Reading, tally: Tally, summary: Summary
) -> str:
    overcharged = sum(bool(player.overcharged) for player in summary.players)
    return render(
        "audit",
        sources,
        reading,
        summary=summary,
        kinds=KINDS,
        players=summary.players[: max(overcharged, _PLAYERS_SHOWN)],
        examples={
            kind: _examples(kind, tally, reading) for kind in summary.kinds if kind != "unreadable"
        },
        unreadable=tally.examples["unreadable"],
    )


def _examples(kind: str, tally: Tally, reading: Reading) -> list[Example]:
    most = None if kind in _AT_A_PLAYERS_COST else _EXAMPLES_OF_ANOTHER_KIND
    return [_example(row, finding, reading) for row, finding in tally.examples[kind][:most]]


def _example(row: Row, finding: Finding, reading: Reading) -> Example:
    case = examine(row.content, reading).case
    if not case or case.decision.refused:
        return Example(row, finding, [], frozenset(), None)
    with in_dialect(reading.map.dialect):
        jokers = jokers_in(case.decision, reading.presets)
    return Example(
        row, finding, _hands_of(case.decision.answer, finding), jokers, case.decision.answer
    )


def _hands_of(answer: object, finding: Finding) -> list[tuple[str, Verdict | ShownHand]]:
    if isinstance(answer, Verdict):
        return [("", answer)]
    deal = answer.result if isinstance(answer, Replay) else answer
    if not isinstance(deal, DealScore):
        return []
    charged = {charge.player for charge in finding.charges} or set(deal.points)
    return [(each.id, each.hand) for each in deal.players if each.hand and each.id in charged]
