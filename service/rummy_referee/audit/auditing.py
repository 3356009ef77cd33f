"""A whole audit, and what it comes to."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import islice
from typing import Unpack

from marshmallow import ValidationError

from rummy_referee.audit.findings import KINDS, Finding, JudgedHand, write_findings
from rummy_referee.audit.tally import AuditTally
from rummy_referee.audit.what_if import HouseRule, find_house_rule
from rummy_referee.contract.requests.fields import Amount
from rummy_referee.files.outputs import require_written
from rummy_referee.hands.cards import cards_of
from rummy_referee.hands.declarations import Judgement, judge
from rummy_referee.hands.melding import Melding, melding_of
from rummy_referee.hands.reasons import why_impossible
from rummy_referee.hands.rules import OptionValue
from rummy_referee.logs.maps import map_advice
from rummy_referee.logs.rows import AUDIT_NEEDS
from rummy_referee.logs.running.driver import Period, Scan
from rummy_referee.logs.running.options import FilePath, LogOptions, reading_of, scanning
from rummy_referee.printing import counted
from rummy_referee.refusals import InvalidRequest
from rummy_referee.reports.page import changes_in_words, render

_PLAYERS_LISTED, _FEWEST_PLAYERS_SHOWN, _CASES_OF_A_PLAYER = 100, 25, 10
_AT_A_PLAYERS_COST = ("wrongly_rejected", "overcharged", "wrong_amount", "unreadable")
_EXAMPLES_OF_ANOTHER_KIND = 5


@dataclass(frozen=True)
class RulesApplied:
    preset: str
    fingerprint: str
    changes: dict[str, OptionValue]
    """From that preset."""
    records: int

    def __str__(self) -> str:
        name = changes_in_words(self.preset, self.changes)
        return f"{name} ({self.fingerprint}): {counted(self.records, 'record')}"


@dataclass(frozen=True)
class PlayerTotal:
    player: str
    records: int
    overcharged: int
    undercharged: int
    amount_overcharged: Decimal | None
    amount_undercharged: Decimal | None


@dataclass(frozen=True)
class NotChecked:
    what: str
    count: int
    why: str

    def __str__(self) -> str:
        return f"{self.what.replace('_', ' ').capitalize()}: {self.why}"


@dataclass(frozen=True)
class Audit:
    """The result of `audit_logs`. All but `notes` and `worst` is the command's JSON."""

    records: int
    agreed: int
    disagreed: int
    unreadable: int
    points_overcharged: int
    points_undercharged: int
    amount_overcharged: Decimal | None
    amount_undercharged: Decimal | None
    deals_disagreed: int
    kinds: dict[str, int]
    house_rule: HouseRule | None
    rules_used: list[RulesApplied]
    period: Period | None
    players_affected: int
    players: list[PlayerTotal]
    deals: int
    unchecked: int
    amounts_checked: int
    not_checked: list[NotChecked]
    notes: list[str] = field(compare=False, metadata={"json": False})
    worst: dict[str, list[Finding]] = field(compare=False, repr=False, metadata={"json": False})
    """By kind, up to 25 findings."""

    @property
    def verdict(self) -> str:
        of_all = f"of {counted(self.records, 'record')}"
        if self.disagreed:
            verb = "disagrees" if self.disagreed == 1 else "disagree"
            return f"{self.disagreed:,} {of_all} {verb} with the rules"
        if self.deals_disagreed:
            return f"{counted(self.deals_disagreed, 'deal')} cannot have happened as logged"
        if self.unreadable or self.unchecked:
            return f"{self.unreadable + self.unchecked:,} {of_all} could not be checked"
        is_plain = len(self.rules_used) < 2 and not any(used.changes for used in self.rules_used)
        rules = "the rules" if is_plain else "the rules listed below"
        if self.records == 1:
            return f"The one record agrees with {rules}"
        return f"Every record agrees with {rules}: {self.records:,} checked"

    @property
    def money(self) -> str:
        """In words that never show as 0 what was not checked."""
        over, under = self.amount_overcharged, self.amount_undercharged
        if over is None or under is None:
            return "Money was not checked."
        if not self.amounts_checked:
            worth = [f"{n:,f} {way}charged" for n, way in ((over, "over"), (under, "under")) if n]
            stated = f"Wrong points are worth {' and '.join(worth)}, where a point_value is given. "
            return f"{stated if worth else ''}What was really paid was not checked."
        lacking = sum(gap.count for gap in self.not_checked if gap.what in ("amounts", "prizes"))
        only = f", in only {self.amounts_checked:,} of {self.amounts_checked + lacking:,} amounts"
        return f"Amount overcharged {over:,f}, undercharged {under:,f}{only if lacking else ''}."

    @property
    def without_rules(self) -> str | None:
        """Why the records under `rules_used` do not add up to all of them."""
        if not (rest := self.records - sum(used.records for used in self.rules_used)):
            return None
        why = "unreadable, cut off, or a request that the log itself says was refused"
        return f"No rules were applied to {counted(rest, 'record')}: {why}."


def audit_logs(
    paths: FilePath | Sequence[FilePath],
    *,
    report: FilePath | None = None,
    findings: FilePath | None = None,
    fee_percent: str | int | Decimal | None = None,
    **options: Unpack[LogOptions],
) -> Audit:
    """Judge every record of some logs again. The keywords are the options of `audit`."""
    reading = replace(reading_of(options), fee_percent=_percent(fee_percent))
    with scanning(paths, reading, options, (report, findings)) as (scan, (page, listing)):
        tally = AuditTally(keeps_findings=bool(listing))
        scan.read_into(tally, AUDIT_NEEDS, ids_may_repeat=True)
        audit = _summed_up(tally, scan)
        if audit.records and listing:
            write_findings(tally.listed_findings(), listing)
            listing.keep()
        if audit.records and page:
            page.keep(_report(audit, tally, scan))
        return require_written(audit, page, listing)


def _percent(value: object) -> Decimal | None:
    try:
        percent = None if value is None else Amount().read(value)
    except ValidationError:
        percent = Decimal(101)
    if percent is not None and percent > 100:
        raise InvalidRequest("The fee is a percentage from 0 to 100, such as 10.", ("fee_percent",))
    return percent


def _summed_up(tally: AuditTally, scan: Scan) -> Audit:
    counts, reading = tally.counts, scan.reading
    records = sum(counts[key] for key in ("agreed", "disagreed", "unreadable", "unchecked"))
    has_money = counts["priced"] or counts["amounts_checked"]
    if has_money and counts["unpriced"]:
        scan.notes.append("The amounts leave out wrong charges in rows that give no point_value.")
    if counts["unreadable"] > records / 2:
        scan.notes.append(f"Most rows could not be read. {map_advice(scan.logs[0].name)}")
    players, affected = tally.worst_off(_PLAYERS_LISTED)
    applied = [
        RulesApplied(r.preset, r.used.fingerprint, r.changes_from(reading.presets[r.preset]), count)
        for r, count in tally.rules.items()
    ]
    samples = tally.disagreeing.in_random_order(), tally.agreeing.in_random_order()
    return Audit(
        records=records,
        agreed=counts["agreed"],
        disagreed=counts["disagreed"],
        unreadable=counts["unreadable"],
        points_overcharged=counts["overcharged"],
        points_undercharged=counts["undercharged"],
        amount_overcharged=tally.amounts[0] if has_money else None,
        amount_undercharged=tally.amounts[1] if has_money else None,
        deals_disagreed=tally.kinds["impossible_deal"],
        kinds={kind: tally.kinds[kind] for kind in KINDS if tally.kinds[kind]},
        house_rule=find_house_rule(*samples, reading),
        rules_used=sorted(
            applied, key=lambda r: (-r.records, r.preset, len(r.changes), r.fingerprint)
        ),
        period=tally.period,
        players_affected=affected,
        players=[_total_of(player, tally) for player in players],
        deals=counts["deals"],
        unchecked=counts["unchecked"],
        amounts_checked=counts["amounts_checked"],
        not_checked=_not_checked(tally),
        notes=scan.notes,
        worst=tally.worst,
    )


def _total_of(player: str, tally: AuditTally) -> PlayerTotal:
    records, points, amounts, is_priced = 0, [0, 0], [Decimal(0), Decimal(0)], False
    for entry in tally.entries_of(player):
        records, is_priced = records + 1, is_priced or entry.amount is not None
        points[entry.points < 0] += abs(entry.points)
        if amount := Decimal(entry.amount or 0):
            amounts[amount < 0] += abs(amount)
    over, under = amounts if is_priced else (None, None)
    return PlayerTotal(player, records, points[0], points[1], over, under)


def _not_checked(tally: AuditTally) -> list[NotChecked]:
    listed = []
    for what in sorted({gap.what for gap in tally.gaps}):
        gaps = sorted((gap, count) for gap, count in tally.gaps.items() if gap.what == what)
        why = "; ".join(f"{counted(count, gap.unit)} {gap.why}" for gap, count in gaps)
        listed.append(NotChecked(what, sum(count for _, count in gaps), f"{why}."))
    return listed


def _report(audit: Audit, tally: AuditTally, scan: Scan) -> str:
    wronged = sum(bool(p.overcharged or p.amount_overcharged) for p in audit.players)
    players = audit.players[: max(wronged, _FEWEST_PLAYERS_SHOWN)]
    cases = {
        p.player: list(islice(tally.entries_of(p.player), _CASES_OF_A_PLAYER)) for p in players
    }
    examples = {
        kind: audit.worst[kind][: None if kind in _AT_A_PLAYERS_COST else _EXAMPLES_OF_ANOTHER_KIND]
        for kind in audit.kinds
    }
    amounts = [Decimal(case.amount or 0).normalize() for some in cases.values() for case in some]
    amounts += [total.normalize() for total in tally.amounts]
    return render(
        "audit",
        scan,
        audit=audit,
        kinds=KINDS,
        players=players,
        cases=cases,
        examples=examples,
        judged=_judged,
        places=max(2, *(-int(amount.as_tuple().exponent) for amount in amounts)),
    )


def _judged(hand: JudgedHand) -> tuple[Judgement, Melding]:
    melding = melding_of(hand.rules, hand.wild_joker)
    return judge(
        hand.groups, melding, why_impossible(cards_of(hand.groups), None, hand.rules)
    ), melding
