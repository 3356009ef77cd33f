"""Which deals may have been under way when a log began, where no deal counts its own moves.

A deal that the start of the log cuts off makes its next move within one pause of that start. About
half of such deals open in mid-turn, with a discard, which shows how far they reach in any order.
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
    starts_a_turn: bool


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

    def add(self, moves: list[TimedMove], are_times: bool) -> None:
        """The moves are all those of one deal, in order."""
        self.are_times |= are_times
        self.earliest.append(Opening(moves[0].clock, not _opens_in_mid_turn(moves)))
        clocks = [move.clock for move in moves]
        if len(clocks) > 1:
            longest = max(map(sub, clocks[1:], clocks))
            next_power_of_two = 2 ** ceil(longest).bit_length()
            self.pauses[next_power_of_two] += 1

    def merge(self, other: "Openings") -> None:
        self.earliest = heapq.nsmallest(_MOST_OPENINGS, self.earliest + other.earliest)
        self.pauses += other.pauses
        self.are_times |= other.are_times

    def beginning(self) -> Beginning:
        openings = sorted(self.earliest)
        if not openings:
            return Beginning()
        start, pause = openings[0].clock, self._usual_pause()
        if self.are_times:
            openings = [opening for opening in openings if opening.clock <= start + 2 * pause]
        if not (cut_off := _first_cut_off(openings)):
            return Beginning(start + pause)
        # Rows may be sorted by deal, so the last of the cut deals may come after these.
        margin = 0 if self.are_times else min(len(cut_off) - 1, _WHOLE_DEALS_IN_A_ROW)
        last = openings[min(cut_off[-1] + margin, len(openings) - 1)].clock
        return Beginning(max(start + pause, last), last if len(cut_off) > 1 else -inf)

    def _usual_pause(self) -> int:
        """A few deals with a very long pause must not bring the whole log into doubt."""
        deals = 0
        for pause, count in sorted(self.pauses.items()):
            deals += count
            if deals >= int(_USUAL_SHARE * self.pauses.total()):
                return pause
        return 0


def _opens_in_mid_turn(moves: list[TimedMove]) -> bool:
    """It cannot be told where the first moves have one time, or where no row is a draw."""
    if moves[0].move not in THROWS or len(moves) == 1 or moves[0].clock == moves[1].clock:
        return False
    return any(move.move in DRAWS for move in moves)


def _first_cut_off(openings: list[Opening]) -> list[int]:
    """The indexes of the deals that open in mid-turn, for as long as they keep coming."""
    indexes: list[int] = []
    for index, opening in enumerate(openings):
        # Among many cut deals, a long run opens with whole turns by chance.
        longest_run = min(_WHOLE_DEALS_IN_A_ROW + len(indexes), 3 * _WHOLE_DEALS_IN_A_ROW)
        if index - (indexes[-1] if indexes else 0) > longest_run:
            break
        if not opening.starts_a_turn:
            indexes.append(index)
    return indexes
