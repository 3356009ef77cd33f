"""What `check_conduct` returns."""

from dataclasses import dataclass
from decimal import Decimal

from rummy_referee.evidence.results import Assessment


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
    """The ids of up to ten deals that show it most clearly."""
    commands: list[str]
    """The commands that show those deals."""


@dataclass(frozen=True)
class Conduct(Assessment):
    """The result of `check_conduct`. All but `notes`, `warning` and `outcomes` is its JSON."""

    suspicions: list[Suspicion]
