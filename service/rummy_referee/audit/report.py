"""The audit's HTML report."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from rummy_referee.audit import wording
from rummy_referee.audit.findings import KINDS, Finding, examine
from rummy_referee.audit.rejudge import Summary
from rummy_referee.audit.tally import Tally
from rummy_referee.deals.replaying import Replay
from rummy_referee.deals.scoring import DealScore, ShownHand
from rummy_referee.hands.cards import Card
from rummy_referee.hands.declarations import Verdict
from rummy_referee.hands.notation import jokers_of
from rummy_referee.logs.reading import Reading
from rummy_referee.logs.sources import Row, Source
from rummy_referee.reports.page import render

_PLAYERS_SHOWN = 25
_EXAMPLES_OF_A_KIND = 3


class Example(NamedTuple):
    row: Row
    finding: Finding
    hands: list[tuple[str, Any]]
    jokers: frozenset[Card]
    answer: Any


def audit_report(
    sources: Sequence[Source], reading: Reading, tally: Tally, summary: Summary
) -> str:
    players, player_count = tally.by_player(_PLAYERS_SHOWN)
    return render(
        "audit",
        sources,
        reading,
        wording=wording,
        summary=summary,
        kinds=KINDS,
        players=players,
        player_count=player_count,
        examples=list(_examples(tally, reading)),
        unreadable=tally.examples["unreadable"],
    )


def _examples(tally: Tally, reading: Reading) -> Iterator[Example]:
    for kind in (kind for kind in KINDS if kind != "unreadable"):
        for row, finding in tally.examples[kind][:_EXAMPLES_OF_A_KIND]:
            case = examine(row.content, reading)[1]
            answer = case.decision.answer if case and not case.decision.refused else None
            jokers = jokers_of(getattr(answer, "wild_rank", None))
            yield Example(row, finding, _hands_of(answer, finding), jokers, answer)


def _hands_of(answer: object, finding: Finding) -> list[tuple[str, Verdict | ShownHand]]:
    if isinstance(answer, Verdict):
        return [("", answer)]
    deal = answer.result if isinstance(answer, Replay) else answer
    if not isinstance(deal, DealScore):
        return []
    charged = {charge.player for charge in finding.charges} or set(deal.points)
    return [(each.id, each.hand) for each in deal.players if each.hand and each.id in charged]
