from contextlib import closing, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rummy_referee.cli import common, logs
from rummy_referee.hands.rules import Presets

if TYPE_CHECKING:
    from rummy_referee.audit.rejudge import Summary
    from rummy_referee.audit.tally import Tally

_SHOWN_OF_A_KIND = 3


@click.command()
@logs.files_argument
@logs.map_option
@logs.report_option
@click.option("--findings", type=common.OUTPUT, help="Write every finding, as .csv or .jsonl.")
@click.option("--jobs", type=click.IntRange(1, 256), help="Processes; by default, one a core.")
@common.rules_option
@common.rules_file_option
@common.json_option
def audit(
    files: tuple[str, ...],
    map_file: str | None,
    report: Path | None,
    findings: Path | None,
    jobs: int | None,
    rules: Any,
    presets: Presets,
    as_json: bool,
) -> None:
    """Re-judge logs: JSON Lines, CSV, TSV or xlsx. '-' is standard input."""
    from rummy_referee.audit.findings_file import findings_writer
    from rummy_referee.audit.rejudge import rejudge
    from rummy_referee.audit.report import audit_report
    from rummy_referee.audit.tally import Tally
    from rummy_referee.logs.sources import Source

    pass
    sources, reading = [Source(path) for path in files], logs.reading_of(presets, rules, map_file)
    with common.audit_extra(), closing(Tally()) as tally:
        writer = findings_writer(findings) if findings else nullcontext()
        with writer as write, logs.progress(sources) as on_progress:
            summary = rejudge(sources, reading, tally, jobs or common.cores(), write, on_progress)
        if as_json:
            common.print_json(summary)
        if not summary.records:
            raise common.CannotRun(f"There is nothing to check in {', '.join(files)}.")
        if report:
            report.write_text(audit_report(sources, reading, tally, summary), "utf-8")
        logs.print_notes(sources)
        if not as_json:
            _show(summary, tally)
    raise SystemExit(0 if summary.agreed == summary.records else 1)


def _show(summary: "Summary", tally: "Tally") -> None:
    from rummy_referee.audit.findings import KINDS
    from rummy_referee.audit.wording import audit_verdict
    from rummy_referee.cli.display import say

    say(audit_verdict(summary), "bold red" if summary.kinds else "bold green")
    say(
        f"Agreed {summary.agreed:,}, disagreed {summary.disagreed:,}, "
        f"unreadable {summary.unreadable:,}. Points overcharged {summary.points_overcharged:,}, "
        f"undercharged {summary.points_undercharged:,}."
    )
    if summary.house_rule:
        say(str(summary.house_rule), "yellow")
    for kind, count in summary.kinds.items():
        say(f"{KINDS[kind]}: {count:,}", "bold")
        for row, finding in tally.examples[kind][:_SHOWN_OF_A_KIND]:
            say(f"  {row.source}, line {row.line}: {finding.detail}")
    if max(summary.kinds.values(), default=0) > _SHOWN_OF_A_KIND:
        say("--findings FILE lists every one.")
