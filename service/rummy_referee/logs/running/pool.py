"""Running the steps on this machine: this process reads the files, and its jobs do the rest."""

import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from itertools import chain, islice, starmap
from pathlib import Path
from typing import Any, TypeVar

from rummy_referee.files.scratch import or_no_space
from rummy_referee.files.text import MIB
from rummy_referee.logs.formats.sources import Source
from rummy_referee.logs.running.jobs import Jobs, result_of
from rummy_referee.logs.running.partitions import partitions_in, store
from rummy_referee.logs.running.runner import (
    TASKS_A_WORKER,
    CheckStep,
    Read,
    RegroupStep,
    SplitStep,
)
from rummy_referee.logs.tables import TableChoice, TableChooser, TablesFound
from rummy_referee.logs.tally import Tally

_T = TypeVar("_T")
_FEWEST_TASKS = 3
_BYTES_A_PARTITION = MIB
_MOST_PARTITIONS = 512
"""With more, each batch would be shared out into parcels too small to repay their packing."""


class Pool:
    """A Runner. Its processes start with the first work that is large enough to repay them."""

    def __init__(self, jobs: int, scratch: Path) -> None:
        self._most_jobs = jobs
        self._jobs: Jobs | None = None
        self._scratch, self._folder = scratch, scratch / "partitions"
        with or_no_space():
            self._folder.mkdir()

    def run(self, work: Callable[..., _T], tasks: Iterable[tuple[Any, ...]]) -> Iterator[_T]:
        rest = iter(tasks)
        first = list(islice(rest, _FEWEST_TASKS))
        if self._most_jobs == 1 or len(first) < _FEWEST_TASKS:
            yield from starmap(work, chain(first, rest))
        else:
            yield from self._in_jobs(pickle.dumps(work), chain(first, rest))

    def partitions_for(self, size: int) -> int:
        fewest = TASKS_A_WORKER * self._most_jobs
        return max(fewest, min(size // _BYTES_A_PARTITION, _MOST_PARTITIONS))

    def split(
        self,
        step: SplitStep,
        total: Tally,
        sources: list[Source],
        choice: TableChoice,
        found: TablesFound,
    ) -> Iterator[Read]:
        chooser = TableChooser(choice, self._scratch, found)
        batches = chain.from_iterable(map(chooser.batches_of, sources))
        for done in self.run(step, ((total.blank(), [batch]) for batch in batches)):
            total.merge(done.tally)
            store(done.parcels, self._folder)
            yield Read(done.counts, chooser.opener.bytes_read)

    def shuffle(self, partitions: int) -> None:
        """Each parcel went straight to its partition's file."""

    def regroup(self, step: RegroupStep, partitions: int) -> None:
        folder = self._scratch / "regrouped"
        with or_no_space():
            folder.mkdir()
        for partition, parcels in zip(partitions_in(self._folder), self.look(step), strict=True):
            store(parcels, folder)
            partition.unlink()
        self._folder = folder

    def look(self, step: Callable[[Path], _T]) -> Iterator[_T]:
        return self._run_if_started(step, [(path,) for path in partitions_in(self._folder)])

    def check(self, step: CheckStep, total: Tally) -> Iterator[float]:
        partitions = partitions_in(self._folder)
        tasks = ((total.blank(), path) for path in partitions)
        for done, tally in enumerate(self._run_if_started(step, tasks), start=1):
            total.merge(tally)
            yield done / len(partitions)

    def merge(self, total: Tally) -> None:
        """Each tally was merged as it came."""

    def close(self) -> None:
        if self._jobs:
            self._jobs.close()

    def _run_if_started(
        self, work: Callable[..., _T], tasks: Iterable[tuple[Any, ...]]
    ) -> Iterator[_T]:
        """Logs that were too small to start the processes still fill several partitions."""
        return self.run(work, tasks) if self._jobs else starmap(work, tasks)

    def _in_jobs(self, work: bytes, tasks: Iterable[tuple[Any, ...]]) -> Iterator[Any]:
        self._jobs = self._jobs or Jobs(self._most_jobs)
        waiting: deque[Future[bytes]] = deque()
        for task in tasks:
            waiting.append(self._jobs.submit(work, task))
            # Only a few tasks are ever in hand, so memory does not grow with the log.
            if len(waiting) > 2 * self._most_jobs:
                yield result_of(waiting.popleft())
        while waiting:
            yield result_of(waiting.popleft())
