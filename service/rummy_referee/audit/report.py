"""The audit's HTML report, and the frame that the fairness report shares."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from importlib.resources import files
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from rummy_referee.audit import wording
from rummy_referee.audit.cases import Reading
from rummy_referee.audit.findings import KINDS, Finding, examine
from rummy_referee.audit.rejudge import Summary
from rummy_referee.audit.sources import Row, Source
from rummy_referee.audit.tally import Tally
from rummy_referee.contract.files import printable
from rummy_referee.contract.house_rules import rules_of
from rummy_referee.hands.cards import SUIT_SYMBOLS, Card
from rummy_referee.hands.notation import jokers_of
from rummy_referee.hands.rules import BUILT_IN_PRESETS
from rummy_referee.version import __version__

_PLAYERS_SHOWN = 25
_EXAMPLES_OF_A_KIND = 3


class Example(NamedTuple):
    row: Row
    finding: Finding
    hands: list[tuple[str, Any]]
    jokers: frozenset[Card]
    answer: Any


def render(template: str, sources: Sequence[Source], reading: Reading, **values: Any) -> str:
    loader = PackageLoader("rummy_referee.audit")
    jinja = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    jinja.filters |= {"number": "{:,}".format, "text": printable}
    jinja.globals |= {"symbols": SUIT_SYMBOLS, "wording": wording}
    return jinja.get_template(template).render(
        sources=sources,
        rules=rules_of(reading.rules, reading.presets),
        usual=BUILT_IN_PRESETS["points"].options(),
        own_presets=[r for name, r in reading.presets.items() if name not in BUILT_IN_PRESETS],
        vocabulary=vars(reading.vocabulary),
        version=__version__,
        made=datetime.now(UTC).strftime("%Y-%m-%d %H:%M UTC"),
        cards_css=(files("rummy_referee") / "assets" / "cards.css").read_text("utf-8"),
        **values,
    )


def audit_report(
    sources: Sequence[Source], reading: Reading, tally: Tally, summary: Summary
) -> str:
    players, player_count = tally.by_player(_PLAYERS_SHOWN)
    return render(
        "audit.html",
        sources,
        reading,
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


def _hands_of(answer: Any, finding: Finding) -> list[tuple[str, Any]]:
    if hasattr(answer, "groups"):
        return [("", answer)]
    players = getattr(getattr(answer, "result", answer), "players", ())
    charged = {charge.player for charge in finding.charges}
    shown = [player for player in players if getattr(player, "hand", None)]
    return [(player.id, player.hand) for player in shown if player.id in charged or not charged]
