"""What the tallies of `fairness` and `conduct` share: which rows gave evidence, and which not."""

from abc import abstractmethod
from collections import Counter
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple, Self

from rummy_referee.contract.problems import in_words
from rummy_referee.evidence.dealings import (
    CutOff,
    Dealing,
    LacksLastHands,
    dealing_of_moves,
    dealing_of_rows,
)
from rummy_referee.evidence.results import LeftOut
from rummy_referee.hands.rules import MOST_PLAYERS
from rummy_referee.logs.coverage import Gap
from rummy_referee.logs.deal import LoggedDeal
from rummy_referee.logs.flaws import CUT_OFF
from rummy_referee.logs.games.game import LoggedGame
from rummy_referee.logs.records import LoggedRecord
from rummy_referee.logs.rows import BadRow, Origin
from rummy_referee.logs.settings import LogSettings
from rummy_referee.logs.sums import Sums
from rummy_referee.logs.tally import Tally
from rummy_referee.printing import counted
from rummy_referee.refusals import RefereeError, quote

UNUSABLE = Gap("hands", "deal", "whose rows cannot be used, as listed")
NO_HANDS = Gap("hands", "deal", "with no row for any player")
NO_DEAL = Gap("records", "record", "with no deal to test")
MOST_LISTED = 1000
MOST_LEFT_OUT = 0.01
"""If a greater share of a log's rows cannot be used, the log cannot be cleared."""


@dataclass(slots=True)
class EvidenceCounts(Sums):
    """A deal of moves counts as one row."""

    rows: int = 0
    """The rows that should have given evidence."""
    unreadable: int = 0
    repeats: int = 0


class _Listed(NamedTuple):
    position: int
    row: LeftOut


@dataclass
class EvidenceTally(Tally):
    """It finds each deal's hands as dealt, and leaves it to a subclass to note them."""

    goes_by_cards = True

    counts: EvidenceCounts = field(default_factory=EvidenceCounts)
    cut_short: set[str] = field(default_factory=set)
    """The files that end in the middle of a row."""
    cannot_be_rebuilt: Counter[int] = field(default_factory=Counter)
    """For each log, the deals whose first hands are lost with some moves or a last hand."""
    _listed: list[_Listed] = field(default_factory=list)

    @abstractmethod
    def add_dealing(self, dealing: Dealing) -> Gap | None:
        """Returns why the deal could not be tested after all, if it could not."""

    def add_deal(self, deal: LoggedDeal, settings: LogSettings) -> None:
        if _is_void_with_no_hands(deal):
            self.coverage.set_aside += deal.row_count
            return
        self.coverage.unreadable += len(deal.unreadable)
        add = self._add_moves if deal.has_moves else self._add_hands
        if gap := add(deal, settings):
            detail = deal.flaw.detail if deal.flaw and deal.flaw.gap == gap else ""
            self.coverage.add_unchecked_deal(gap, deal.origin, detail)

    def add_game(self, game: LoggedGame, settings: LogSettings) -> None:
        super().add_game(game, settings)
        for bad in game.unreadable:
            if bad.level != "wallet":
                self.counts.rows += 1
                self.leave_out(bad.origin, bad.why)

    def add_repeat(self, repeat: LoggedDeal | LoggedRecord) -> None:
        """It gives no evidence, but any bad row in it is still told."""
        super().add_repeat(repeat)
        if isinstance(repeat, LoggedRecord):
            self.counts.repeats += 1
            return
        self.counts.rows += len(repeat.unreadable)
        self.leave_out_all(repeat.unreadable)
        self.counts.repeats += 1 if repeat.has_moves else len(repeat.seats)

    def add_record(self, record: LoggedRecord, settings: LogSettings) -> None:
        try:
            record.read("op", "request")
        except RefereeError as error:
            self.counts.rows += 1
            self.coverage.unreadable += 1
            self.leave_out(record.origin, in_words(error))
        else:
            self.coverage.add_gap(NO_DEAL, record.origin)

    def merge(self, other: Self) -> None:
        super().merge(other)
        self.counts += other.counts
        self.cut_short |= other.cut_short
        self.cannot_be_rebuilt += other.cannot_be_rebuilt
        listed = sorted(self._listed + other._listed, key=attrgetter("position"))
        self._listed = listed[:MOST_LISTED]

    def leave_out(self, origin: Origin, why: str, rows: int = 1) -> None:
        self.counts.unreadable += rows
        self._listed.append(_Listed(origin.position, LeftOut(origin.table.file, origin.line, why)))
        if origin.may_be_cut:
            self.cut_short.add(origin.table.file)

    def leave_out_all(self, bad_rows: list[BadRow]) -> None:
        for bad in bad_rows:
            self.leave_out(bad.origin, bad.why)

    @property
    def left_out(self) -> list[LeftOut]:
        return [listed.row for listed in self._listed[:MOST_LISTED]]

    def why_incomplete(self, unusable: int) -> str | None:
        """`unusable` is how many rows gave no evidence in the end."""
        if self.cut_short:
            return f"{min(self.cut_short)} is cut short"
        if unusable > MOST_LEFT_OUT * self.counts.rows:
            return f"{unusable:,} of {counted(self.counts.rows, 'row')} could not be used"
        return None

    def _add_hands(self, deal: LoggedDeal, settings: LogSettings) -> Gap | None:
        """Returns why none of the deal was tested, unless its rows are just unreadable."""
        self.counts.rows += len(deal.seats) + len(deal.unreadable)
        self.counts.repeats += deal.repeated_rows
        self.leave_out_all(deal.unreadable)
        if mixed := _why_not_one_deal(deal):
            self.leave_out(mixed.origin, mixed.why, rows=len(deal.seats))
            return UNUSABLE
        dealing, bad_rows = dealing_of_rows(deal, settings)
        self.leave_out_all(bad_rows)
        self.coverage.unreadable += len(bad_rows)
        if not dealing:
            return None if bad_rows or deal.unreadable else NO_HANDS
        return self._add_tested(dealing, deal.row_count - len(bad_rows) - len(deal.unreadable))

    def _add_moves(self, deal: LoggedDeal, settings: LogSettings) -> Gap | None:
        """Returns why the deal was not tested, if it was not."""
        self.counts.rows += 1
        bad_rows = deal.unreadable[:1]
        if mixed := _why_not_one_deal(deal):
            bad_rows.append(mixed)
        if bad_rows:
            self.leave_out_all(bad_rows)
            return UNUSABLE
        try:
            return self._add_tested(dealing_of_moves(deal, settings), deal.row_count)
        except CutOff:
            self.counts.rows -= 1
            if deal.flaw and not deal.flaw.is_at_the_start:
                self.cannot_be_rebuilt[deal.log] += 1
            return deal.flaw.gap if deal.flaw else CUT_OFF
        except RefereeError as error:
            self.leave_out(deal.origin, in_words(error))
            if isinstance(error, LacksLastHands):
                self.cannot_be_rebuilt[deal.log] += 1
            return UNUSABLE

    def _add_tested(self, dealing: Dealing, rows: int) -> Gap | None:
        gap = self.add_dealing(dealing)
        if dealing.deal.flaw:
            return dealing.deal.flaw.gap
        if not gap:
            self.coverage.checked += rows
        return gap


def _is_void_with_no_hands(deal: LoggedDeal) -> bool:
    """A deal that was called off has no last hands to be undone, and that is no flaw."""
    if not (deal.is_void and deal.is_sound):
        return False
    return not any(seat.dealt or (seat.cards and not deal.has_moves) for seat in deal.seats)


def _why_not_one_deal(deal: LoggedDeal) -> BadRow | None:
    if deal.conflicts:
        bad = deal.conflicts[0]
    elif len(deal.seats) > MOST_PLAYERS:
        bad = BadRow(deal.origin, "It has too many hands.")
    else:
        return None
    return bad._replace(why=f"Deal {quote(deal.id)}: {bad.why} Has each deal its own id?")
