"""What `check_conduct` returns."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import TypedDict

from rummy_referee.evidence.results import Assessment, Test


@dataclass(frozen=True, slots=True, kw_only=True)
class RingTest(Test):
    """The subject is the taker."""

    members: list[Test]
    """The strongest test of each partner whose own play stands out."""


@dataclass(frozen=True)
class Suspicion:
    """A flagged test, for review. With no partner or members, the sums are with all others."""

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
    """The commands that show those deals, each from its first suspect step."""
    steps: list[list[int]] = field(default_factory=list, kw_only=True)
    """The suspect steps of each of those deals, as `review` numbers them."""
    members: list[str] = field(default_factory=list, kw_only=True)
    """For a ring, the players who served the subject."""


Flow = TypedDict(
    "Flow",
    {"from": str, "to": str, "deals": int, "points": int, "money": Decimal | None, "flagged": bool},
)
Flow.__doc__ = "The deals that one player lost to another: the points given away, the money paid."


@dataclass(frozen=True)
class UntestedAccount:
    """One whose choices no test reached. The sums are what they lost and won together."""

    player: str
    hands: int
    points: int
    money: Decimal | None


@dataclass(frozen=True)
class Conduct(Assessment):
    """The result of `check_conduct`. All but `notes`, `warning` and `outcomes` is its JSON."""

    suspicions: list[Suspicion]
    flows: list[Flow] = field(default_factory=list, kw_only=True)
    """The pairs with most points given away. They are where to look, and no findings."""
    players: int = field(default=0, kw_only=True)
    untested: int = field(default=0, kw_only=True)
    """How many of the players no test of choices reached."""
    untested_accounts: list[UntestedAccount] = field(default_factory=list, kw_only=True)
    """Those of them who moved the most money or, where the log gives none, the most points."""
