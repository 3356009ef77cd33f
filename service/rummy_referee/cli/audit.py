from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rummy_referee.cli import common, logs
from rummy_referee.hands.rules import Presets
from rummy_referee.logs.maps import Map

if TYPE_CHECKING:
    from rummy_referee.audit.summary import Summary
    from rummy_referee.audit.tally import Tally

_SHOWN_OF_A_KIND = 3


@click.command()
@logs.files_argument
@common.map_option
@logs.report_option
@click.option("--findings", type=common.OUTPUT, help="Write every finding, as .csv or .jsonl.")
@logs.jobs_option
@common.rules_option
@common.rules_file_option
@common.json_option
def audit(
    files: tuple[str, ...],
    map: Map,
    report: Path | None,
    findings: Path | None,
    jobs: int | None,
    rules: Any,
    presets: Presets,
    as_json: bool,
) -> None:
    """Re-judge logs: JSON, JSON Lines, CSV, TSV or xlsx. '-' is standard input."""
    from rummy_referee.audit.findings_file import findings_writer
    from rummy_referee.audit.rejudge import Audit
    from rummy_referee.audit.report import audit_report
    from rummy_referee.audit.tally import Tally

    with (
        common.outputs([*files, map.path], report, findings) as (page, listing),
        logs.reading(files, presets, rules, map, jobs) as (sources, reading, pool),
        closing(Tally()) as tally,
    ):
        audit = Audit(reading, tally, pool, findings_writer(listing) if listing else None)
        with logs.progress(sources) as on_progress:
            for source in sources:
                audit.read(source, on_progress)
        summary = audit.summary()
        if summary.records and listing:
            listing.keep()
        if summary.records and page:
            page.keep(audit_report(sources, reading, tally, summary))
        logs.print_notes(sources, summary.unreadable > summary.records / 2)
        if as_json:
            common.print_json(summary)
        if not summary.records:
            raise common.CannotRun(f"There is nothing to check in {', '.join(files)}.")
        if not as_json:
            _show(summary, tally)
    raise SystemExit(1 if summary.kinds else 0)


def _show(summary: "Summary", tally: "Tally") -> None:
    from rummy_referee.audit.findings import KINDS
    from rummy_referee.cli.display import say

    say(summary.verdict, "bold red" if summary.kinds else "bold green")
    say(
        f"Agreed {summary.agreed:,}, disagreed {summary.disagreed:,}, "
        f"unreadable {summary.unreadable:,}. Points overcharged {summary.points_overcharged:,}, "
        f"undercharged {summary.points_undercharged:,}."
    )
    if summary.amount_overcharged is not None:
        over, under = summary.amount_overcharged, summary.amount_undercharged
        say(f"Amount overcharged {over:,f}, undercharged {under:,f}.")
    if summary.period:
        say(f"Period: {summary.period}.")
    for rules in summary.rules_used:
        say(f"Rules: {rules}")
    if summary.house_rule:
        say(str(summary.house_rule), "yellow")
    for kind, count in summary.kinds.items():
        say(f"{KINDS[kind]}: {count:,}", "bold")
        for row, finding in tally.examples[kind][:_SHOWN_OF_A_KIND]:
            say(f"  {row.source}, line {row.line}: {finding.detail}")
    if max(summary.kinds.values(), default=0) > _SHOWN_OF_A_KIND:
        say("--findings FILE lists every one.")
