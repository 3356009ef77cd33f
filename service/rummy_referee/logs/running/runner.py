"""Who runs the steps. A pool and a cluster differ in nothing else."""

import gc
import threading
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar

from rummy_referee.logs.counting import RowCounts
from rummy_referee.logs.formats.sources import Source
from rummy_referee.logs.running.partitions import PackedParcel
from rummy_referee.logs.running.steps import Split
from rummy_referee.logs.tables import Batch, TableChoice, TablesFound
from rummy_referee.logs.tally import Tally

_T = TypeVar("_T")
TASKS_A_WORKER = 4
OBJECTS_BETWEEN_COLLECTIONS = 100_000

SplitStep = Callable[[Tally, Iterable[Batch]], Split]
RegroupStep = Callable[[Path], list[PackedParcel]]
CheckStep = Callable[..., Tally]
"""It is given a blank tally, a partition, and perhaps something to call between deals."""


class Read(NamedTuple):
    """What the driver is told of some rows that have been split."""

    counts: RowCounts
    bytes_so_far: int
    """How much of their log has been read."""


class Runner(Protocol):
    """It keeps the parcels and tallies that the steps make, wherever suits it."""

    def run(self, work: Callable[..., _T], tasks: Iterable[tuple[Any, ...]]) -> Iterator[_T]:
        """Calls `work` with the arguments of each task, and gives the results in their order."""

    def partitions_for(self, size: int) -> int:
        """How many partitions suit logs of that many bytes."""

    def split(
        self,
        step: SplitStep,
        total: Tally,
        sources: list[Source],
        choice: TableChoice,
        found: TablesFound,
    ) -> Iterator[Read]:
        """Runs the step on all the batches of one log, and fills in `found`."""

    def shuffle(self, partitions: int) -> None:
        """Brings the parcels of each partition together."""

    def regroup(self, step: RegroupStep, partitions: int) -> None:
        """Runs the step on each partition, and makes new partitions of its parcels."""

    def look(self, step: Callable[[Path], _T]) -> Iterator[_T]:
        """Runs a step that changes nothing on each partition."""

    def check(self, step: CheckStep, total: Tally) -> Iterator[float]:
        """Runs the step on each partition, and yields the share of them that is done."""

    def merge(self, total: Tally) -> None:
        """Merges into the total whichever tallies are not in it yet."""


class _SeldomCollecting:
    """Rows make many objects and no cycles, so looking for cycles often is time lost.

    The setting is the whole process's, so the last of several threads puts it back.
    """

    def __init__(self) -> None:
        self._lock, self._users = threading.Lock(), 0
        self._before = gc.get_threshold()

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._before = gc.get_threshold()
                gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                gc.set_threshold(*self._before)


seldom_collecting = _SeldomCollecting()
