"""`check_conduct`: from logs to a verdict and a report."""

from collections.abc import Sequence
from typing import Unpack

from rummy_referee.conduct.results import Conduct
from rummy_referee.conduct.tally import ConductTally
from rummy_referee.evidence.inquiry import open_inquiry
from rummy_referee.files.outputs import require_written
from rummy_referee.logs.running.options import FilePath, LogOptions


def check_conduct(
    paths: FilePath | Sequence[FilePath],
    *,
    report: FilePath | None = None,
    by: str | Sequence[str] = (),
    players: FilePath | None = None,
    **options: Unpack[LogOptions],
) -> Conduct:
    """Look for cheating at the table in some logs. The keywords are the options of `conduct`."""
    with open_inquiry(paths, report, by, players, options) as inquiry:
        from rummy_referee.conduct.verdict import assess  # It needs the audit extra.

        tally = ConductTally()
        inquiry.read_into(tally)
        conduct = assess(tally, inquiry)
        if inquiry.page:
            from rummy_referee.conduct.report import report_of  # matplotlib is slow to load.

            inquiry.page.keep(report_of(conduct, tally, inquiry.scan))
        return require_written(conduct, inquiry.page)
