"""Which deals may have been under way when a log began, where no deal counts its own moves.

A deal that the start of the log cuts off makes its next move within one pause of that start. About
half of such deals open in mid-turn, with a discard, which shows how far they reach in any order.
Where each row is a whole turn and there are no times, only a run of deals that do not follow does.
"""

import heapq
from collections import Counter
from dataclasses import dataclass, field
from math import ceil, inf
from operator import sub
from typing import NamedTuple

from rummy_referee.logs.rows import DRAWS, THROWS, Order, row_number

FIRST_TIME = 10**9
"""An `order` from this on is a time, in seconds or less since 1970."""
_MOST_OPENINGS = 10_000
_WHOLE_DEALS_IN_A_ROW = 10
"""So many deals that open with a whole turn show that those which were cut off have passed."""
_USUAL_SHARE = 0.95


class TimedMove(NamedTuple):
    clock: float
    move: str


class Opening(NamedTuple):
    """A deal's first move in the log."""

    clock: float
    seems_whole: bool


class Beginning(NamedTuple):
    """Two readings of the log's clock."""

    doubtful_until: float = -inf
    """A deal that opens no later may have begun before the log did."""
    in_mid_play_until: float = -inf
    """Up to here, several deals are seen to be cut off."""


def clock_of(order: Order | None, position: int) -> float:
    """Where moves have no order, their rows are the only clock."""
    return row_number(position) if order is None else float(order)


@dataclass
class Openings:
    """Those of different deals merge."""

    earliest: list[Opening] = field(default_factory=list)
    pauses: Counter[int] = field(default_factory=Counter)
    """The deals by their longest pause, rounded up to a power of two."""
    are_times: bool = False
    has_draws: bool = False
    """Whether any draw has a row of its own."""
    tried: list[Opening] = field(default_factory=list)
    """The earliest again, if they had to be followed to see whether they are whole."""

    @property
    def must_be_tried(self) -> bool:
        return bool(self.earliest) and not (self.are_times or self.has_draws)

    def add(self, moves: list[TimedMove], are_times: bool) -> None:
        """The moves are all those of one deal, in order."""
        self.are_times |= are_times
        has_draws = any(move.move in DRAWS for move in moves)
        self.has_draws |= has_draws
        is_in_mid_turn = has_draws and _opens_with_a_throw(moves)
        self.earliest.append(Opening(moves[0].clock, seems_whole=not is_in_mid_turn))
        clocks = [move.clock for move in moves]
        if len(clocks) > 1:
            longest = max(map(sub, clocks[1:], clocks))
            next_power_of_two = 2 ** ceil(longest).bit_length()
            self.pauses[next_power_of_two] += 1

    def merge(self, other: "Openings") -> None:
        self.earliest = heapq.nsmallest(_MOST_OPENINGS, self.earliest + other.earliest)
        self.pauses += other.pauses
        self.are_times |= other.are_times
        self.has_draws |= other.has_draws

    def add_tried(self, openings: list[Opening]) -> None:
        self.tried = heapq.nsmallest(_MOST_OPENINGS, self.tried + openings)

    def beginning(self) -> Beginning:
        openings = sorted(self.tried or self.earliest)
        if not openings:
            return Beginning()
        start, pause = openings[0].clock, self._usual_pause()
        if self.are_times:
            openings = [opening for opening in openings if opening.clock <= start + 2 * pause]
        cut_off = _first_cut_off(openings)
        if self.tried:
            cut_off = _while_they_are_most(cut_off)
        if not cut_off:
            return Beginning(start + pause)
        # Rows may be sorted by deal, so the last of the cut deals may come after these.
        margin = 0 if self.are_times else min(len(cut_off) - 1, _WHOLE_DEALS_IN_A_ROW)
        last = openings[min(cut_off[-1] + margin, len(openings) - 1)].clock
        return Beginning(max(start + pause, last), last if len(cut_off) > 1 else -inf)

    def _usual_pause(self) -> int:
        """A few deals with a very long pause must not bring the whole log into doubt."""
        return least_that_covers(self.pauses, int(_USUAL_SHARE * self.pauses.total()))


def least_that_covers(lengths: Counter[int], how_many: float) -> int:
    """The least length that so many of those counted do not exceed. It is 0 if none were."""
    covered = 0
    for length, count in sorted(lengths.items()):
        covered += count
        if covered >= how_many:
            return length
    return 0


def _opens_with_a_throw(moves: list[TimedMove]) -> bool:
    """It cannot be told where the first moves have one time."""
    return moves[0].move in THROWS and len(moves) > 1 and moves[0].clock != moves[1].clock


def _while_they_are_most(indexes: list[int]) -> list[int]:
    """A deal with a real illegal move does not follow either, and a few such must not hide."""
    kept = list(indexes)
    while kept and 2 * len(kept) <= kept[-1] + 1:
        kept.pop()
    return kept


def _first_cut_off(openings: list[Opening]) -> list[int]:
    """The indexes of the deals that seem cut off, for as long as they keep coming."""
    indexes: list[int] = []
    for index, opening in enumerate(openings):
        # Among many cut deals, a long run opens with whole turns by chance.
        longest_run = min(_WHOLE_DEALS_IN_A_ROW + len(indexes), 3 * _WHOLE_DEALS_IN_A_ROW)
        if index - (indexes[-1] if indexes else 0) > longest_run:
            break
        if not opening.seems_whole:
            indexes.append(index)
    return indexes
