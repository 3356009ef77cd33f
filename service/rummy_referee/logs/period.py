"""The time that a log covers."""

from dataclasses import dataclass
from datetime import datetime


@dataclass
class Period:
    first: datetime | None = None
    last: datetime | None = None

    def add(self, time: datetime | None) -> None:
        if time:
            self.first, self.last = min(self.first or time, time), max(self.last or time, time)

    def merge(self, other: "Period") -> None:
        self.add(other.first)
        self.add(other.last)

    def __bool__(self) -> bool:
        return self.first is not None

    def __str__(self) -> str:
        return f"{self.first:%Y-%m-%d %H:%M} to {self.last:%Y-%m-%d %H:%M} UTC"
