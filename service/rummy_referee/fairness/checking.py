"""`check_fairness`: from logs to a verdict and a report."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Unpack

from rummy_referee.evidence.results import MOST_LEFT_OUT, Fairness
from rummy_referee.evidence.roster import Roster, read_roster
from rummy_referee.fairness.dealt import DealtTally, FairnessTally
from rummy_referee.files.outputs import Output, require_written
from rummy_referee.logs.maps import map_advice
from rummy_referee.logs.rows import FAIRNESS_NEEDS, Needs
from rummy_referee.logs.running.driver import Scan
from rummy_referee.logs.running.options import FilePath, LogOptions, reading_of, scanning
from rummy_referee.printing import counted


def check_fairness(
    paths: FilePath | Sequence[FilePath],
    *,
    report: FilePath | None = None,
    by: str | Sequence[str] = (),
    players: FilePath | None = None,
    **options: Unpack[LogOptions],
) -> Fairness:
    """Test the dealing in some logs. The keywords are the options of `fairness`."""
    with scanning_players(paths, report, by, players, options) as (scan, page, roster):
        from rummy_referee.fairness import verdict  # It needs the audit extra.

        tally = FairnessTally()
        read_into(tally, scan, roster, FAIRNESS_NEEDS)
        fairness, evidence = verdict.assess(tally, scan, roster)
        if page:
            page.keep(verdict.report(fairness, evidence))
        return require_written(fairness, page)


@contextmanager
def scanning_players(
    paths: FilePath | Sequence[FilePath],
    report: FilePath | None,
    by: str | Sequence[str],
    players: FilePath | None,
    options: LogOptions,
) -> Iterator[tuple[Scan, Output | None, Roster]]:
    reading = reading_of(options, [by] if isinstance(by, str) else by)
    with scanning(paths, reading, options, [report], [players]) as (scan, (page,)):
        yield scan, page, read_roster(players, scan)


def read_into(tally: DealtTally, scan: Scan, roster: Roster, needs: Needs) -> None:
    scan.read_into(tally, needs)
    for bad in roster.unreadable:
        tally.rows += 1
        tally.leave_out(*bad)
    if tally.counts["unreadable"] > tally.rows / 2:
        scan.notes.append(f"Most rows could not be used. {map_advice(scan.logs[0].name)}")
    if cut_off := tally.counts["cut_off"]:
        scan.notes.append(
            f"Not tested: {counted(cut_off, 'deal')} whose start or end the log lacks."
        )


def why_incomplete(tally: DealtTally, rows: int, left_out: int) -> str | None:
    if tally.cut_short:
        return f"{min(tally.cut_short)} is cut short"
    if left_out > MOST_LEFT_OUT * rows:
        return f"{left_out:,} of {counted(rows, 'row')} could not be used"
    return None
