"""What the reading of rows comes to, whatever they are then checked for."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from rummy_referee.printing import counted


@dataclass
class Period:
    """The time that a log covers."""

    first: datetime
    last: datetime

    def __str__(self) -> str:
        return f"{self.first:%Y-%m-%d %H:%M} to {self.last:%Y-%m-%d %H:%M} UTC"


class StrayCell(NamedTuple):
    """A cell that does not fit its heading, in a column that may be meant for something else."""

    position: int
    line: int
    why: str


@dataclass
class RowCounts:
    """Those of different batches merge in any order."""

    rows: int = 0
    some_wait: bool = False
    """Whether any had to wait for the rest of its deal."""
    lost: int = 0
    """The unreadable rows that may belong to any deal."""
    lost_payments: int = 0
    """The unreadable rows of the wallet that may belong to any game."""
    of_no_game: int = 0
    """The rows of the wallet that name no game or deal, such as deposits."""
    skipped: int = 0
    """The rows whose move the map says to skip."""
    in_copies: int = 0
    """The rows of files that were not read, since another has the same bytes."""
    left_out: Counter[str] = field(default_factory=Counter)
    """By file, the rows that the map's `only` leaves out."""
    first_strays: dict[tuple[str, str], StrayCell] = field(default_factory=dict)
    """By file and column."""
    earliest: datetime | None = None
    latest: datetime | None = None

    def add_time(self, time: datetime) -> None:
        if self.earliest is None or time < self.earliest:
            self.earliest = time
        if self.latest is None or time > self.latest:
            self.latest = time

    def add_stray(self, file: str, column: str, stray: StrayCell) -> None:
        self.first_strays[file, column] = min(stray, self.first_strays.get((file, column), stray))

    def merge(self, other: "RowCounts") -> None:
        self.rows += other.rows
        self.some_wait |= other.some_wait
        self.lost += other.lost
        self.lost_payments += other.lost_payments
        self.of_no_game += other.of_no_game
        self.skipped += other.skipped
        self.in_copies += other.in_copies
        self.left_out += other.left_out
        for (file, column), stray in other.first_strays.items():
            self.add_stray(file, column, stray)
        if other.earliest and other.latest:
            self.add_time(other.earliest)
            self.add_time(other.latest)

    @property
    def set_aside(self) -> int:
        return self.skipped + self.of_no_game + self.left_out.total() + self.in_copies

    @property
    def period(self) -> Period | None:
        if not (self.earliest and self.latest):
            return None
        return Period(self.earliest.replace(microsecond=0), self.latest.replace(microsecond=0))

    @property
    def notes(self) -> list[str]:
        notes = [
            f"{file}: the map's only left out {counted(count, 'row')}."
            for file, count in sorted(self.left_out.items())
        ]
        if self.of_no_game:
            notes.append(f"Set aside: {counted(self.of_no_game, 'wallet row')} of no game.")
        for (file, column), stray in sorted(self.first_strays.items()):
            notes.append(
                f"{file}: a column headed {column} was passed over where it holds something else, "
                f"first on line {stray.line}. {stray.why}"
            )
        return notes
