"""Finding one deal in a log, and reviewing it."""

from collections import Counter
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any, Self, Unpack

from rummy_referee.audit.deal_page import GameReview, LoggedReview, ToldFinding, page_of
from rummy_referee.audit.fees import read_percent
from rummy_referee.audit.findings import Finding, Result
from rummy_referee.audit.games.checking import check_game
from rummy_referee.audit.games.verdicts import GameVerdict
from rummy_referee.audit.records import check_record
from rummy_referee.audit.seats import Ruling
from rummy_referee.audit.whole_deals import check_deal, rulings_of
from rummy_referee.deals.reviewing import Reviewer
from rummy_referee.deals.scoring import PlayerScore, ShownHand
from rummy_referee.deals.table import Table
from rummy_referee.files.outputs import require_written
from rummy_referee.hands.declarations import judge
from rummy_referee.hands.melding import melding_of
from rummy_referee.hands.rules import FEWEST_PLAYERS, MOST_PLAYERS
from rummy_referee.logs.columns import AUDIT_NEEDS
from rummy_referee.logs.deal import Form, LoggedDeal
from rummy_referee.logs.formats.values import id_or_blank
from rummy_referee.logs.games.game import LoggedGame
from rummy_referee.logs.played import PlayedDeal
from rummy_referee.logs.records import LoggedRecord, deal_of_record, refused_move_of
from rummy_referee.logs.running.driver import Scan
from rummy_referee.logs.running.options import FilePath, LogOptions, open_scan, settings_of
from rummy_referee.logs.settings import LogSettings
from rummy_referee.logs.tally import Tally
from rummy_referee.printing import counted, printable
from rummy_referee.refusals import RefereeError, quote


class NoSuchDeal(RefereeError):
    code = "no_such_deal"


@dataclass
class _Finder(Tally):
    """It keeps whatever goes by the id that is sought."""

    needs = AUDIT_NEEDS

    deals: list[LoggedDeal] = field(default_factory=list)
    games: list[LoggedGame] = field(default_factory=list)
    records: dict[int, LoggedRecord] = field(default_factory=dict)
    """The record that holds each of those deals, if one does, by its position."""
    other_records: int = 0

    def add_deal(self, deal: LoggedDeal, settings: LogSettings) -> None:
        if settings.only_deal in (deal.id, deal.origin.id):
            self.deals.append(deal)

    def add_game(self, game: LoggedGame, settings: LogSettings) -> None:
        """It is given only those that have the deal."""
        self.games.append(game)
        for deal in game.deals:
            self.add_deal(deal, settings)

    def add_record(self, record: LoggedRecord, settings: LogSettings) -> None:
        if settings.only_deal not in (record.origin.id, str(record.origin.place)):
            return
        if record.holds_a_deal:
            deal = deal_of_record(record, settings)
            if refused := refused_move_of(record, deal, settings):
                deal.moves.append(refused)
            self.deals.append(deal)
            self.records[record.origin.position] = record
        else:
            self.other_records += 1

    def merge(self, other: Self) -> None:
        super().merge(other)
        self.deals += other.deals
        self.games += other.games
        self.records |= other.records
        self.other_records += other.other_records


def review_log(
    path: FilePath,
    deal_id: str,
    report: FilePath | None = None,
    step: int = 0,
    fee_percent: str | int | Decimal | None = None,
    **options: Unpack[LogOptions],
) -> LoggedReview:
    """The report opens at `step`."""
    settings = replace(
        settings_of(options), only_deal=id_or_blank(deal_id), fee_percent=read_percent(fee_percent)
    )
    with open_scan(path, settings, options, [report]) as (scan, (page,)):
        finder = _Finder()
        scan.read_into(finder)
        deal = _the_deal(finder, f"Deal {quote(deal_id)}", scan)
        played = PlayedDeal(deal, settings.rules_for(deal.facts.rules))
        game = next((game for game in finder.games if deal in game.deals), None)
        reviewed = _reviewed(played, game, finder.records.get(deal.origin.position), scan)
        if page:
            page.keep(page_of(reviewed, played.rules, scan, step))
        return require_written(reviewed, page)


def _the_deal(finder: _Finder, name: str, scan: Scan) -> LoggedDeal:
    deals = sorted(finder.deals, key=lambda deal: deal.origin.position)
    if not (deals or finder.other_records):
        raise NoSuchDeal(f"{name} is not in {scan.logs[0].name}. Give its id as a finding has it.")
    for deal in deals:
        if deal.form is Form.REPLAY:  # One that cannot be read may be the longest.
            _require_readable(deal, name)
    longest = _followable(max(deals, key=lambda deal: len(deal.moves), default=None), name)
    if len(deals) > 1:
        scan.notes.append(f"{name} is logged {len(deals):,} times. This is the longest.")
    return longest


def _require_readable(deal: LoggedDeal, name: str) -> None:
    if deal.unreadable:
        bad = deal.unreadable[0]
        raise NoSuchDeal(f"{name} cannot be read. {bad.origin.place}: {bad.why}")


def _followable(deal: LoggedDeal | None, name: str) -> LoggedDeal:
    if deal:
        _require_readable(deal, name)
    if not (deal and (deal.has_moves or deal.game_id)):
        raise NoSuchDeal(f"{name} has no moves in this log. Does the map name a column as move?")
    if flaw := deal.flaw:
        detail = f": {flaw.detail}" if flaw.detail else ""
        raise NoSuchDeal(
            f"{name} cannot be followed. It is one of the deals {flaw.gap.why}{detail}."
        )
    if not FEWEST_PLAYERS <= len(deal.seats) <= MOST_PLAYERS:
        raise NoSuchDeal(f"{name} cannot be followed: it has {counted(len(deal.seats), 'player')}.")
    return deal


def _reviewed(
    played: PlayedDeal, game: LoggedGame | None, record: LoggedRecord | None, scan: Scan
) -> LoggedReview:
    table = _fullest_table(played)
    steps = played.walk(table) if played.logged.has_moves else ()
    fields = Reviewer(table, knows_the_jokers=played.wild_joker is not None).of(steps)
    rulings = rulings_of(played)
    seats = [ruling.seat for ruling in rulings]
    result = check_deal(played.logged, scan.settings)
    if record:
        result.of_the_whole += _more_findings_of(record, result, scan.settings)
    if (flaw := result.why_unchecked) and played.logged.doubt:  # Lost moves may change any score.
        scan.notes.append(f"It is not scored. It is one of the deals {flaw.gap.why}.")
        rulings = []
    of_the_game, game_review = [], None
    if game:
        verdict = check_game(game, scan.settings)
        of_the_game = _findings_elsewhere_in(game, verdict, played.logged)
        game_review = _game_reviewed(game, verdict, of_the_game)
    return LoggedReview(
        title=f"Deal {printable(played.logged.name)}",
        review={"legal": not table.violation, "violation": table.violation, **fields},
        scores=[_score(ruling) for ruling in rulings if ruling.is_scored],
        charged={
            seat.player: {"points": seat.charged, "amount": seat.row.amount} for seat in seats
        },
        findings=[finding.detail for finding in result.findings],
        told=[ToldFinding.of(finding) for finding in result.findings + of_the_game],
        not_checked=_not_checked_in(result),
        notes=scan.notes,
        game=game_review,
    )


def _more_findings_of(record: LoggedRecord, result: Result, settings: LogSettings) -> list[Finding]:
    """A record may be wrong where its deal is not: in its seed, or in more of what it claims."""
    known = {finding.kind for finding in result.findings} | {"unreadable"}
    return [each for each in check_record(record, settings).findings if each.kind not in known]


def _not_checked_in(result: Result) -> list[str]:
    gaps = Counter(result.gaps)
    if result.why_unchecked:
        gaps[result.why_unchecked.gap] = 1
    return [f"{counted(count, gap.unit)} {gap.why}" for gap, count in gaps.items()]


def _findings_elsewhere_in(
    game: LoggedGame, verdict: GameVerdict, deal: LoggedDeal
) -> list[Finding]:
    findings = []
    for other, result in zip(game.deals, verdict.of_deals, strict=True):
        for finding in result.findings:
            if other is not deal and finding.charges:
                detail = f"In deal {quote(other.id)}: {finding.detail}"
                findings.append(replace(finding, detail=detail))
    return findings + verdict.own.of_the_whole


def _game_reviewed(
    game: LoggedGame, verdict: GameVerdict, findings: list[Finding]
) -> GameReview | None:
    flaw = verdict.own.why_unchecked or verdict.why_no_wallet
    why = f"It is one of the games {flaw.gap.why}." if flaw else None
    if not (game.id or findings):
        return None
    details = [finding.detail for finding in findings]
    return GameReview(game.id, verdict.kind, verdict.standings, details, why)


def _fullest_table(played: PlayedDeal) -> Table:
    """A hand that the log does not give as dealt is worked out from the last one, if it can be."""
    play = played.play
    hands = {seat.player: seat.dealt for seat in played.logged.seats if seat.dealt}
    undone = played.hands_undone() if play.finished and play.is_faultless else {}
    try:
        return played.table(undone | hands)
    except RefereeError:  # The deal's findings say why.
        return played.blind_table()


def _score(ruling: Ruling) -> PlayerScore:
    hand = None
    outcome: Any = ruling.seat.outcome
    if ruling.hand:
        judged = judge(ruling.hand.groups, melding_of(ruling.rules, ruling.hand.wild_joker))
        hand = ShownHand(judged.valid, judged.reasons, judged.groups, judged.deadwood)
    if outcome in ("declared", "won", "last_standing"):
        outcome = "invalid_declaration" if ruling.due else "won"
    return PlayerScore(ruling.seat.player, outcome, ruling.due or 0, hand)
