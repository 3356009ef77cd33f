"""`check_conduct`, and what it comes to."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Unpack

from rummy_referee.conduct.tally import ConductTally
from rummy_referee.evidence.results import Assessment
from rummy_referee.fairness.checking import read_into, scanning_players
from rummy_referee.files.outputs import require_written
from rummy_referee.logs.rows import Needs
from rummy_referee.logs.running.options import FilePath, LogOptions

_NEEDS: Needs = (("player",), ("groups", "cards", "dealt"))


@dataclass(frozen=True)
class Suspicion:
    """A flagged test, for review. With no partner, the sums are with all other players."""

    name: str
    subject: str
    partner: str | None
    finding: str
    points_lost: int
    points_won: int
    amount_lost: Decimal | None
    amount_won: Decimal | None
    deals: list[str]
    """The ids of up to ten that show it most clearly."""
    commands: list[str]
    """That show those deals."""


@dataclass(frozen=True)
class Conduct(Assessment):
    """The result of `check_conduct`. All but `notes` and `outcomes` is the command's JSON."""

    suspicions: list[Suspicion]


def check_conduct(
    paths: FilePath | Sequence[FilePath],
    *,
    report: FilePath | None = None,
    by: str | Sequence[str] = (),
    players: FilePath | None = None,
    **options: Unpack[LogOptions],
) -> Conduct:
    """Look for cheating at the table in some logs. The keywords are the options of `conduct`."""
    with scanning_players(paths, report, by, players, options) as (scan, page, roster):
        from rummy_referee.conduct import verdict  # It needs the audit extra.

        tally = ConductTally()
        read_into(tally, scan, roster, _NEEDS)
        conduct = verdict.assess(tally, scan, roster)
        if page:
            page.keep(verdict.report(conduct, tally, scan))
        return require_written(conduct, page)
