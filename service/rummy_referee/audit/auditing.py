"""`audit_logs`: from logs to a result, a report and a list of findings."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Unpack, get_args

from rummy_referee.audit.fees import read_percent
from rummy_referee.audit.findings import KINDS, Wrongs
from rummy_referee.audit.listing import write_findings
from rummy_referee.audit.report import report_of
from rummy_referee.audit.results import (
    Audit,
    AuditCoverage,
    MoneyCoverage,
    PlayerTotal,
    RulesApplied,
)
from rummy_referee.audit.tally import AuditTally, MoneySums
from rummy_referee.audit.what_if import find_house_rule
from rummy_referee.files.outputs import require_written
from rummy_referee.hands.rules import GameKind, Presets
from rummy_referee.logs.coverage import Covered
from rummy_referee.logs.maps import map_advice
from rummy_referee.logs.running.driver import Scan
from rummy_referee.logs.running.options import FilePath, LogOptions, open_scan, settings_of

_PLAYERS_LISTED = 100


def audit_logs(
    paths: FilePath | Sequence[FilePath],
    *,
    report: FilePath | None = None,
    findings: FilePath | None = None,
    fee_percent: str | int | Decimal | None = None,
    **options: Unpack[LogOptions],
) -> Audit:
    """Judge every record of some logs again. The keywords are the options of `audit`."""
    settings = replace(settings_of(options), fee_percent=read_percent(fee_percent))
    with open_scan(paths, settings, options, (report, findings)) as (scan, (page, listing)):
        tally = AuditTally(lists_findings=listing is not None)
        scan.read_into(tally)
        audit = _summed_up(tally, scan)
        if audit.records and listing:
            write_findings(tally.listed_findings(), listing)
            listing.keep()
        if audit.records and page:
            page.keep(report_of(audit, tally, scan))
        return require_written(audit, page, listing)


def _summed_up(tally: AuditTally, scan: Scan) -> Audit:
    counts, wrongs = tally.counts, tally.wrongs
    has_money = bool(wrongs.priced or counts.amounts_checked)
    if has_money and wrongs.unpriced:
        scan.notes.append("The amounts leave out wrong charges in rows that give no point_value.")
    if counts.unreadable > counts.records / 2:
        scan.notes.append(f"Most rows could not be read. {map_advice(scan.logs[0].name)}")
    players = [_total_of(player, tally) for player in tally.ledger.worst_off(_PLAYERS_LISTED)]
    disagreeing, agreeing = tally.disagreeing.in_random_order(), tally.agreeing.in_random_order()
    return Audit(
        records=counts.records,
        agreed=counts.agreed,
        disagreed=counts.disagreed,
        unreadable=counts.unreadable,
        points_overcharged=wrongs.points_overcharged,
        points_undercharged=wrongs.points_undercharged,
        amount_overcharged=wrongs.amount_overcharged if has_money else None,
        amount_undercharged=wrongs.amount_undercharged if has_money else None,
        deals_disagreed=tally.kinds["impossible_deal"],
        kinds={kind: tally.kinds[kind] for kind in KINDS if tally.kinds[kind]},
        house_rule=find_house_rule(disagreeing, agreeing, scan.settings),
        rules_used=_rules_applied(tally, scan.settings.presets),
        period=scan.counts.period,
        players_affected=tally.ledger.count_players(),
        players=players,
        deals=counts.deals,
        unchecked=counts.unchecked,
        amounts_checked=counts.amounts_checked,
        games=counts.games,
        money_by_game={
            game: MoneyCoverage(sums.total, sums.checked)
            for game in get_args(GameKind)
            if (sums := tally.money.get(game)) and sums.total
        },
        notes=scan.notes,
        worst=tally.worst,
        **vars(_covered(tally, scan)),
    )


def _covered(tally: AuditTally, scan: Scan) -> Covered:
    covered = scan.covered(tally.coverage)
    sums = sum(tally.money.values(), MoneySums())
    money = MoneyCoverage(sums.total, sums.checked)
    return replace(covered, coverage=AuditCoverage(covered.coverage.rows, money))


def _rules_applied(tally: AuditTally, presets: Presets) -> list[RulesApplied]:
    """The most used come first."""
    applied = []
    for rules, records in tally.rules.items():
        changes = rules.changes_from(presets[rules.preset])
        applied.append(RulesApplied(rules.preset, rules.used.fingerprint, changes, records))
    return sorted(
        applied, key=lambda each: (-each.records, each.preset, len(each.changes), each.fingerprint)
    )


def _total_of(player: str, tally: AuditTally) -> PlayerTotal:
    wrongs = Wrongs.of(entry.charge for entry in tally.ledger.entries_of(player))
    return PlayerTotal(
        player,
        records=wrongs.priced + wrongs.unpriced,
        overcharged=wrongs.points_overcharged,
        undercharged=wrongs.points_undercharged,
        amount_overcharged=wrongs.amount_overcharged if wrongs.priced else None,
        amount_undercharged=wrongs.amount_undercharged if wrongs.priced else None,
    )
