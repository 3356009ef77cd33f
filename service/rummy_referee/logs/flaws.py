"""The flaws that a log can show in one deal."""

from typing import NamedTuple

from rummy_referee.logs.coverage import Gap

CUT_OFF = Gap("moves", "deal", "of which the log lacks the start or the end")
UNDER_WAY = Gap("moves", "deal", "that may have been under way when the log began")
GAP_IN_ORDER = Gap("moves", "deal", "with a gap in order that could explain a disagreement")
TIED = Gap("moves", "deal", "with moves of one time that do not follow in the file's order")
ROWS_LOST = Gap("moves", "deal", "whose moves do not follow, where an unreadable row may belong")


class Flaw(NamedTuple):
    gap: Gap
    sure_moves: int = 0
    """How many of the deal's first moves it cannot have touched."""
    detail: str = ""
    is_unlikely: bool = False
    """Whether the deal itself speaks against it."""

    @property
    def is_at_the_start(self) -> bool:
        return self.gap in (CUT_OFF, UNDER_WAY)
