"""`check_fairness`: from logs to a verdict and a report."""

from collections.abc import Sequence
from typing import Unpack

from rummy_referee.evidence.inquiry import open_inquiry
from rummy_referee.fairness.results import Fairness
from rummy_referee.fairness.tally import FairnessTally
from rummy_referee.files.outputs import require_written
from rummy_referee.logs.running.options import FilePath, LogOptions


def check_fairness(
    paths: FilePath | Sequence[FilePath],
    *,
    report: FilePath | None = None,
    by: str | Sequence[str] = (),
    players: FilePath | None = None,
    **options: Unpack[LogOptions],
) -> Fairness:
    """Test the dealing in some logs. The keywords are the options of `fairness`."""
    with open_inquiry(paths, report, by, players, options) as inquiry:
        from rummy_referee.fairness.verdict import assess  # It needs the audit extra.

        tally = FairnessTally()
        inquiry.read_into(tally)
        fairness, evidence = assess(tally, inquiry)
        if inquiry.page:
            from rummy_referee.fairness.report import report_of  # matplotlib is slow to load.

            inquiry.page.keep(report_of(fairness, evidence))
        return require_written(fairness, inquiry.page)
