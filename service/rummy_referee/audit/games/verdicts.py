"""What comes of one whole game."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from rummy_referee.audit.findings import Charge, Finding, Result
from rummy_referee.hands.rules import GameKind
from rummy_referee.logs.flaws import Flaw
from rummy_referee.logs.games.game import LoggedGame
from rummy_referee.logs.rows import Origin
from rummy_referee.refusals import quote


class Ending(NamedTuple):
    """Who wins a pool or deals game, by the rules."""

    shares: dict[str, Decimal]
    """The prize goes to these, in proportion."""
    entries: dict[str, int]
    """How many each player paid for."""
    may_have_more_entries: bool = False
    """Whether someone may have rejoined unseen, and left before the next deal."""


@dataclass(frozen=True)
class Standing:
    """A pool after one of its deals."""

    deal: str
    number: int
    points: dict[str, int]
    totals: dict[str, int]
    """They are those before any rejoin."""
    out: list[str]
    """Those whom the platform put out."""
    left: list[str]
    rejoined: dict[str, int]
    """The total that each came back on."""

    @property
    def events(self) -> list[str]:
        """Who went and who came back, in sentences."""
        events = [f"{quote(p)} was put out on {self.totals[p]:,}." for p in self.out]
        events += [f"{quote(p)} left." for p in self.left]
        return events + [f"{quote(p)} rejoined on {n:,}." for p, n in self.rejoined.items()]


@dataclass(slots=True)
class GameVerdict:
    game: LoggedGame
    kind: GameKind
    of_deals: list[Result]
    """That of each deal, in the game's order."""
    own: Result = field(default_factory=Result)
    """What came of the game itself, apart from its deals."""
    standings: list[Standing] = field(default_factory=list)
    money: Decimal = Decimal(0)
    """The sum of its own amounts, without their signs."""
    why_no_wallet: Flaw | None = None
    """It is set where only the wallet could not be checked."""
    wallet_rows_checked: int = 0

    def find(
        self,
        kind: str,
        origin: Origin,
        detail: str,
        player: str = "",
        deal: str = "",
        charges: tuple[Charge, ...] = (),
    ) -> None:
        """Adds a finding. With no deal, it is of the last one."""
        deal = deal or (self.game.deals[-1].id if self.game.deals else "")
        finding = Finding(kind, origin.place, detail, deal, player, charges)
        finding.position = origin.position
        if self.game.id:  # Any deal of a game can be reviewed, even with no moves, to see the game.
            finding.deal = deal
        self.own.of_the_whole.append(finding)

    def row_of(self, player: str) -> Origin:
        entrant = self.game.entrants.get(player)
        return entrant.origin if entrant else self.game.facts.origin
