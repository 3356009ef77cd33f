"""Finding one deal in a log, reviewing it, and writing a page that can be sent to its player."""

import base64
import hashlib
import re
from dataclasses import dataclass, field, replace
from typing import Any, Self, Unpack

from rummy_referee.audit.games.checking import check_game
from rummy_referee.audit.games.verdicts import Standing
from rummy_referee.audit.seats import Ruling
from rummy_referee.audit.whole_deals import check_deal, rulings_of
from rummy_referee.contract import wire
from rummy_referee.deals.reviewing import Reviewer
from rummy_referee.deals.scoring import PlayerScore, ShownHand
from rummy_referee.deals.table import Table
from rummy_referee.files.outputs import require_written
from rummy_referee.hands.declarations import judge
from rummy_referee.hands.melding import melding_of
from rummy_referee.hands.rules import FEWEST_PLAYERS, MOST_PLAYERS, GameKind, Rules
from rummy_referee.logs.columns import AUDIT_NEEDS
from rummy_referee.logs.deal import Form, LoggedDeal
from rummy_referee.logs.formats.values import id_or_blank
from rummy_referee.logs.games.game import LoggedGame
from rummy_referee.logs.played import PlayedDeal
from rummy_referee.logs.records import LoggedRecord, deal_of_record
from rummy_referee.logs.running.driver import Scan
from rummy_referee.logs.running.options import FilePath, LogOptions, open_scan, settings_of
from rummy_referee.logs.settings import LogSettings
from rummy_referee.logs.tally import Tally
from rummy_referee.printing import counted, printable
from rummy_referee.refusals import RefereeError, quote
from rummy_referee.reports.page import asset, render

_START = 'new Viewer(byId("viewer")).show(JSON.parse(byId("deal").textContent));'


class NoSuchDeal(RefereeError):
    code = "no_such_deal"


@dataclass(frozen=True)
class GameReview:
    """The whole game that a deal is of."""

    id: str
    kind: GameKind
    standings: list[Standing]
    """A pool has one after each deal."""
    findings: list[str]
    """They are those of the game itself, and the wrong charges in its other deals."""
    not_checked: str | None
    """Why the game, or its wallet, was not judged."""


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
    game: GameReview | None = None


@dataclass
class _Finder(Tally):
    """It keeps whatever goes by the id that is sought."""

    needs = AUDIT_NEEDS

    deals: list[LoggedDeal] = field(default_factory=list)
    games: list[LoggedGame] = field(default_factory=list)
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
            self.deals.append(deal_of_record(record, settings))
        else:
            self.other_records += 1

    def merge(self, other: Self) -> None:
        super().merge(other)
        self.deals += other.deals
        self.games += other.games
        self.other_records += other.other_records


def review_log(
    path: FilePath,
    deal_id: str,
    report: FilePath | None = None,
    step: int = 0,
    **options: Unpack[LogOptions],
) -> LoggedReview:
    """The report opens at `step`."""
    settings = replace(settings_of(options), only_deal=id_or_blank(deal_id))
    with open_scan(path, settings, options, [report]) as (scan, (page,)):
        finder = _Finder()
        scan.read_into(finder)
        deal = _the_deal(finder, f"Deal {quote(deal_id)}", scan)
        played = PlayedDeal(deal, settings.rules_for(deal.facts.rules))
        game = next((game for game in finder.games if deal in game.deals), None)
        reviewed = _reviewed(played, game, scan)
        if page:
            page.keep(_page(reviewed, played.rules, scan, step))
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


def _reviewed(played: PlayedDeal, game: LoggedGame | None, scan: Scan) -> LoggedReview:
    table = _fullest_table(played)
    steps = played.walk(table) if played.logged.has_moves else ()
    fields = Reviewer(table, knows_the_jokers=played.wild_joker is not None).of(steps)
    rulings = rulings_of(played)
    seats = [ruling.seat for ruling in rulings]
    result = check_deal(played.logged, scan.settings)
    if (flaw := result.why_unchecked) and played.logged.doubt:  # Lost moves may change any score.
        scan.notes.append(f"It is not scored. It is one of the deals {flaw.gap.why}.")
        rulings = []
    return LoggedReview(
        title=f"Deal {printable(played.logged.name)}",
        review={"legal": not table.violation, "violation": table.violation, **fields},
        scores=[_score(ruling) for ruling in rulings if ruling.is_scored],
        charged={
            seat.player: {"points": seat.charged, "amount": seat.row.amount} for seat in seats
        },
        findings=[finding.detail for finding in result.findings],
        notes=scan.notes,
        game=_game_reviewed(game, played.logged, scan.settings) if game else None,
    )


def _game_reviewed(game: LoggedGame, deal: LoggedDeal, settings: LogSettings) -> GameReview | None:
    verdict = check_game(game, settings)
    findings = [
        f"In deal {quote(other.id)}: {finding.detail}"
        for other, result in zip(game.deals, verdict.of_deals, strict=True)
        for finding in result.findings
        if other is not deal and finding.charges
    ]
    findings += [finding.detail for finding in verdict.own.of_the_whole]
    flaw = verdict.own.why_unchecked or verdict.why_no_wallet
    why = f"It is one of the games {flaw.gap.why}." if flaw else None
    if not (game.id or findings):
        return None
    return GameReview(game.id, verdict.kind, verdict.standings, findings, why)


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


def _page(reviewed: LoggedReview, rules: Rules, scan: Scan, step: int) -> str:
    """It names no file, and holds no card of any other deal."""
    modules = "".join(map(asset, ("dom.js", "cards.js", "viewer.js")))
    script = re.sub(r"(?m)^import .*\n", "", modules) + _START
    shown = {key: getattr(reviewed, key) for key in ("title", "review", "scores", "charged")}
    return render(
        "audit",
        scan,
        "review.html",
        deal=wire.plain(shown | {"step": step}),
        game=reviewed.game,
        used=rules,
        script=script,
        digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        styles="".join(map(asset, ("cards.css", "page.css", "viewer.css"))),
    )
