"""What a check makes of the deals and records that it is given."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import ClassVar, Self

from rummy_referee.logs.columns import Needs
from rummy_referee.logs.coverage import CoverageTally
from rummy_referee.logs.deal import LoggedDeal
from rummy_referee.logs.games.flaws import NO_TERMS
from rummy_referee.logs.games.game import LoggedGame
from rummy_referee.logs.records import LoggedRecord
from rummy_referee.logs.settings import LogSettings


@dataclass
class Tally(ABC):
    """Each job fills one of its own. Tallies can be pickled, and merge in any order."""

    needs: ClassVar[Needs]
    goes_by_cards: ClassVar[bool] = False
    """If so, a record that holds a deal comes to `add_deal`, and the same hands make a repeat."""
    doubts_deal_ids: ClassVar[bool] = False
    """If so, a table that lists a player twice under one id is taken a row at a time."""

    coverage: CoverageTally = field(default_factory=CoverageTally, kw_only=True)
    """Rows that a tally does not enter here count as unchecked."""

    def blank(self) -> Self:
        """An empty one, for a job to fill."""
        return type(self)()

    @abstractmethod
    def add_deal(self, deal: LoggedDeal, settings: LogSettings) -> None: ...

    @abstractmethod
    def add_record(self, record: LoggedRecord, settings: LogSettings) -> None: ...

    def add_game(self, game: LoggedGame, settings: LogSettings) -> None:
        """Unless a check judges whole games, they only give their deals the rules."""
        coverage, checked_before = self.coverage, self.coverage.checked
        for deal in game.deals:
            if deal.flaw and deal.flaw.gap is NO_TERMS:
                coverage.unreadable += len(deal.unreadable)
                coverage.add_unchecked_deal(NO_TERMS, deal.origin)
            else:
                self.add_deal(deal, settings)
        coverage.unreadable += len(game.unreadable_rows)
        coverage.set_aside += game.wallet.row_count
        if coverage.checked > checked_before:
            coverage.checked += game.row_count
        elif game.is_void:
            coverage.set_aside += game.row_count

    def add_repeat(self, repeat: LoggedDeal | LoggedRecord) -> None:
        """It is not judged, since a fuller copy is."""
        unreadable = len(repeat.unreadable) if isinstance(repeat, LoggedDeal) else 0
        rows = repeat.row_count if isinstance(repeat, LoggedDeal) else 1
        self.coverage.unreadable += unreadable
        self.coverage.set_aside += rows - unreadable
        self.coverage.repeats += 1

    def merge(self, other: Self) -> None:
        self.coverage.merge(other.coverage)
