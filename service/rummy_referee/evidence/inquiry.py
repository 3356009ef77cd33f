"""The start of a run of `fairness` or `conduct`: its logs, its table of players, and its report."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from rummy_referee.evidence.roster import Roster, read_roster
from rummy_referee.evidence.tally import EvidenceTally
from rummy_referee.files.outputs import Output
from rummy_referee.logs.maps import map_advice
from rummy_referee.logs.running.driver import Scan
from rummy_referee.logs.running.options import FilePath, LogOptions, open_scan, settings_of


class Inquiry(NamedTuple):
    scan: Scan
    roster: Roster
    page: Output | None

    def read_into(self, tally: EvidenceTally) -> None:
        scan = self.scan
        scan.read_into(tally)
        tally.counts.rows += len(self.roster.unreadable)
        tally.leave_out_all(self.roster.unreadable)
        if tally.counts.unreadable > tally.counts.rows / 2:
            scan.notes.append(f"Most rows could not be used. {map_advice(scan.logs[0].name)}")


@contextmanager
def open_inquiry(
    paths: FilePath | Sequence[FilePath],
    report: FilePath | None,
    by: str | Sequence[str],
    players: FilePath | None,
    options: LogOptions,
) -> Iterator[Inquiry]:
    settings = settings_of(options, [by] if isinstance(by, str) else by)
    with open_scan(paths, settings, options, [report], [players]) as (scan, (page,)):
        yield Inquiry(scan, read_roster(players, scan), page)
