"""What the workers of one server share. None of it is on a disk, which could fill or go away."""

import mmap
import os
import tempfile
from collections.abc import Iterable
from typing import IO, Any

from prometheus_client import values


def nameless_file() -> IO[bytes]:
    if hasattr(os, "memfd_create"):
        return os.fdopen(os.memfd_create("rummy-referee"), "w+b", 0)
    return tempfile.TemporaryFile(buffering=0)


class SharedCounts:
    """A column for each series and a row for each worker, in memory that forking shares.

    Every worker makes the same series in the same order, so they agree on the columns. A new
    worker takes over the row of a dead one, and its counts with it.
    """

    def __init__(self, rows: int, columns: int) -> None:
        self._rows, self._columns = rows, columns
        self._cells = memoryview(mmap.mmap(-1, 8 * rows * columns)).cast("d")

    def free_row(self, taken: Iterable[int]) -> int:
        return min(set(range(self._rows)).difference(taken), default=0)

    def count_in(self, row: int) -> None:
        """From now on, this process's counters and histograms live in that row."""
        columns = iter(range(self._columns))

        def new_value(kind: str, *about: Any, **how: Any) -> Any:
            if kind == "gauge":
                return values.MutexValue(kind, *about, **how)  # type: ignore[no-untyped-call]
            return _Count(self._cells[next(columns) :: self._columns], row)

        values.ValueClass = new_value


class _Count:
    def __init__(self, column: "memoryview[float]", row: int) -> None:
        self._column, self._row = column, row

    def inc(self, amount: float) -> None:
        self._column[self._row] += amount

    def get(self) -> float:
        return sum(self._column)

    def get_exemplar(self) -> None:
        return None
