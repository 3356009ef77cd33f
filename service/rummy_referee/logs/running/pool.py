"""Running the steps on this machine: this process reads the files, and its jobs do the rest."""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import lru_cache, partial
from itertools import chain, islice, starmap
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any, TypeVar

from rummy_referee.files.scratch import or_no_space
from rummy_referee.files.text import MIB
from rummy_referee.logs.formats.sources import Source
from rummy_referee.logs.running.partitions import partitions_in, store
from rummy_referee.logs.running.runner import (
    OBJECTS_BETWEEN_COLLECTIONS,
    TASKS_A_WORKER,
    CheckStep,
    Read,
    SplitStep,
)
from rummy_referee.logs.tables import TableChoice, TableChooser, TablesFound
from rummy_referee.logs.tally import Tally
from rummy_referee.refusals import RefereeError

_T = TypeVar("_T")
_FEWEST_TASKS = 3
_MOST_JOBS_ON_WINDOWS = 61
_BYTES_A_PARTITION = MIB
_MOST_PARTITIONS = 128
"""With more, each batch would be shared out into parcels too small to repay their packing."""


class JobLost(RefereeError):
    code = "job_lost"


class Pool:
    """A Runner. Its processes start with the first work that is large enough to repay them."""

    def __init__(self, jobs: int, scratch: Path) -> None:
        self._jobs = min(jobs, _MOST_JOBS_ON_WINDOWS) if sys.platform == "win32" else jobs
        self._pool: ProcessPoolExecutor | None = None
        self._lifeline, self._our_end = multiprocessing.Pipe(duplex=False)
        """Nothing is sent on it. Every job ends when our end closes, as it does if we die."""
        self._scratch, self._folder = scratch, scratch / "partitions"
        with or_no_space():
            self._folder.mkdir()

    def run(self, work: Callable[..., _T], tasks: Iterable[tuple[Any, ...]]) -> Iterator[_T]:
        rest = iter(tasks)
        first = list(islice(rest, _FEWEST_TASKS))
        if self._jobs == 1 or len(first) < _FEWEST_TASKS:
            yield from starmap(work, chain(first, rest))
            return
        try:
            yield from self._in_processes(pickle.dumps(work), chain(first, rest))
        except BrokenExecutor:
            self._our_end.close()  # The pool would wait for ever on a job that was just starting.
            why = "A job was killed, perhaps for want of memory. There is no verdict."
            raise JobLost(why) from None

    def partitions_for(self, size: int) -> int:
        return max(TASKS_A_WORKER * self._jobs, min(size // _BYTES_A_PARTITION, _MOST_PARTITIONS))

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
        if self._pool:
            with _interrupts_held():  # A pool that is stopped halfway hangs at exit.
                self._pool.shutdown(cancel_futures=True)
        self._lifeline.close()
        self._our_end.close()

    def _run_if_started(
        self, work: Callable[..., _T], tasks: Iterable[tuple[Any, ...]]
    ) -> Iterator[_T]:
        """Logs that were too small to start the processes still fill several partitions."""
        return self.run(work, tasks) if self._pool else starmap(work, tasks)

    def _in_processes(self, work: bytes, tasks: Iterable[Any]) -> Iterator[Any]:
        # Spawned, since forking beside the progress bar's thread is unsafe.
        context = multiprocessing.get_context("spawn")
        with _interrupts_held():
            if not self._pool:
                start = partial(_start_a_job, self._lifeline)
                self._pool = ProcessPoolExecutor(self._jobs, context, start)
        waiting: deque[Future[Any]] = deque()
        for task in tasks:
            with _interrupts_held():
                waiting.append(self._pool.submit(_do, work, task))
            # Only a few tasks are ever in hand, so memory does not grow with the log.
            if len(waiting) > 2 * self._jobs:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


# The work is unpickled once in each job, so that what its rules cache serves every task.
_unpickled = lru_cache(maxsize=1)(pickle.loads)


def _do(work: bytes, task: Any) -> Any:
    return _unpickled(work)(*task)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Neither a job nor the process that feeds it may be stopped while the job starts."""
    if sys.platform == "win32":
        yield
        return
    interrupts = {signal.SIGINT, signal.SIGHUP, signal.SIGTERM}
    before = signal.pthread_sigmask(signal.SIG_BLOCK, interrupts)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_a_job(lifeline: Connection) -> None:
    """A job leaves Ctrl-C to the process that reads, and ends when that one does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":  # It was held at the start, and the pool ends its jobs with it.
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGTERM})
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)

    def end_with_it() -> None:
        wait([lifeline])
        os._exit(2)

    threading.Thread(target=end_with_it, daemon=True).start()
