"""Finding one deal in a log, reviewing it, and writing a page that can be sent to its player."""

import base64
import hashlib
import re
from dataclasses import dataclass, field, replace
from typing import Any, Self, Unpack

from rummy_referee.audit.records import with_claimed_points
from rummy_referee.audit.seats import Ruling
from rummy_referee.audit.whole_deals import check_deal, rulings_of
from rummy_referee.contract import wire
from rummy_referee.deals.reviewing import Reviewer
from rummy_referee.deals.scoring import PlayerScore, ShownHand
from rummy_referee.files.outputs import require_written
from rummy_referee.hands.declarations import judge
from rummy_referee.hands.melding import melding_of
from rummy_referee.hands.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules
from rummy_referee.logs.deal import OF_A_DEAL, LoggedDeal, LoggedRecord, deal_of_replay
from rummy_referee.logs.facts import Reading, in_words, read_id
from rummy_referee.logs.following import Follower, wild_joker_of
from rummy_referee.logs.rows import AUDIT_NEEDS
from rummy_referee.logs.running.driver import Scan, Tally
from rummy_referee.logs.running.options import FilePath, LogOptions, reading_of, scanning
from rummy_referee.printing import printable
from rummy_referee.refusals import RefereeError, quote
from rummy_referee.reports.page import asset, render

_START = 'new Viewer(byId("viewer")).show(JSON.parse(byId("deal").textContent));'


class NoSuchDeal(RefereeError):
    code = "no_such_deal"


@dataclass(frozen=True)
class LoggedReview:
    """What the viewer shows."""

    title: str
    review: dict[str, Any]
    """As the answer of `review`, with any card that the log lacks as `??`."""
    scores: list[PlayerScore]
    charged: dict[str, dict[str, Any]]
    findings: list[str]
    notes: list[str] = field(metadata={"json": False})


@dataclass
class _Finder(Tally):
    found: list[LoggedDeal | LoggedRecord] = field(default_factory=list)

    def add_deal(self, deal: LoggedDeal, reading: Reading) -> None:
        if reading.only_deal in (deal.facts.deal, deal.facts.id):
            self.found.append(deal)

    def add_record(self, record: LoggedRecord, reading: Reading) -> None:
        if reading.only_deal in (record.facts.id, str(record.facts.place)):
            self.found.append(record)

    def merge(self, other: Self) -> None:
        super().merge(other)
        self.found += other.found


def review_log(
    path: FilePath, deal_id: str, report: FilePath | None = None, **options: Unpack[LogOptions]
) -> LoggedReview:
    reading = replace(reading_of(options), only_deal=read_id(deal_id) or "")
    with scanning(path, reading, options, [report]) as (scan, (page,)):
        scan.read_into(finder := _Finder(), AUDIT_NEEDS)
        deal = _the_deal(finder.found, deal_id, scan)
        rules = reading.rules_for(deal.facts.rules)
        reviewed = _reviewed(deal, rules, scan)
        if page:
            page.keep(_page(reviewed, rules, scan))
        return require_written(reviewed, page)


def _the_deal(found: list[LoggedDeal | LoggedRecord], deal_id: str, scan: Scan) -> LoggedDeal:
    name = f"Deal {quote(deal_id)}"
    if not found:
        raise NoSuchDeal(f"{name} is not in {scan.logs[0].name}. Give its id as a finding has it.")
    deals = [each for each in found if isinstance(each, LoggedDeal)]
    for record in (r for r in found if isinstance(r, LoggedRecord) and r.value["op"] in OF_A_DEAL):
        try:
            deals.append(with_claimed_points(deal_of_replay(record, scan.reading), record))
        except RefereeError as error:
            raise NoSuchDeal(
                f"{name} cannot be read. {record.facts.place}: {in_words(error)}"
            ) from None
    deal = max(deals, key=lambda deal: (len(deal.moves), -deal.facts.position), default=None)
    if deal and deal.unreadable:
        row, why = deal.unreadable[0]
        raise NoSuchDeal(f"{name} cannot be read. {row.place}: {why}")
    if not (deal and deal.has_moves):
        raise NoSuchDeal(f"{name} has no moves in this log. Does the map name a column as move?")
    if deal.lacks_start or not FEWEST_PLAYERS <= len(deal.seats) <= MOST_PLAYERS:
        raise NoSuchDeal(f"{name} cannot be followed: the log lacks its start, or mixes deals.")
    if deals[1:]:
        scan.notes.append(f"{name} is logged {len(deals):,} times. This is the longest.")
    return deal


def _reviewed(deal: LoggedDeal, rules: Rules, scan: Scan) -> LoggedReview:
    follower = Follower(deal, rules)
    course, hands = follower.course(), {seat.player: seat.dealt for seat in deal.seats}
    if course.finished and not (course.violation or course.conflicts):
        hands = follower.undone(course) | {
            player: cards for player, cards in hands.items() if cards
        }
    try:
        table = follower.table(hands, deal.facts.stock)
    except RefereeError:  # Its findings say why.
        table = follower.table({})
    fields = Reviewer(table, bool(wild_joker_of(deal, rules))).of(follower.walk(table))
    rulings = rulings_of(deal, course, rules)
    findings = check_deal(deal, scan.reading).records[0].findings
    return LoggedReview(
        title=f"Deal {printable(deal.facts.deal or str(deal.facts.place))}",
        review={"legal": not table.violation, "violation": table.violation, **fields},
        scores=[_score(ruling) for ruling in rulings if ruling.is_scored],
        charged={r.seat.player: {"points": r.charged, "amount": r.seat.amount} for r in rulings},
        findings=[finding.detail for finding in findings],
        notes=scan.notes,
    )


def _score(ruling: Ruling) -> PlayerScore:
    hand, outcome = None, ruling.outcome
    if ruling.hand:
        judged = judge(ruling.hand.groups, melding_of(ruling.rules, ruling.hand.wild_joker))
        hand = ShownHand(judged.valid, judged.reasons, judged.groups, judged.deadwood)
    if outcome in ("declared", "won", "last_standing"):
        outcome = "invalid_declaration" if ruling.due else "won"
    return PlayerScore(ruling.seat.player, outcome, ruling.due or 0, hand)  # type: ignore[arg-type]


def _page(reviewed: LoggedReview, rules: Rules, scan: Scan) -> str:
    """It names no file, and holds nothing of any other deal."""
    modules = "".join(map(asset, ("dom.js", "cards.js", "viewer.js")))
    script = re.sub(r"(?m)^import .*\n", "", modules) + _START
    shown = {key: getattr(reviewed, key) for key in ("title", "review", "scores", "charged")}
    return render(
        "audit",
        scan,
        "review.html",
        deal=wire.plain(shown),
        used=rules,
        script=script,
        digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        styles="".join(map(asset, ("cards.css", "page.css", "viewer.css"))),
    )
