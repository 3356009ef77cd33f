"""Spreading work over processes, with results in its order."""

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
from functools import lru_cache
from itertools import chain, islice
from typing import Any, Protocol, TypeVar

from rummy_referee.refusals import RefereeError

_T = TypeVar("_T")
_FEWEST_TASKS = 3
_MOST_JOBS_ON_WINDOWS = 61
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


class JobLost(RefereeError):
    code = "job_lost"


class Runner(Protocol):
    def run(self, work: Callable[[Any], _T], tasks: Iterable[Any]) -> Iterator[_T]:
        """The results, in the order of the tasks."""


class Jobs:
    """Processes start with the first work that is large enough to repay them."""

    def __init__(self, count: int) -> None:
        self.count = min(count, _MOST_JOBS_ON_WINDOWS) if sys.platform == "win32" else count
        self._pool: ProcessPoolExecutor | None = None

    def run(self, work: Callable[[Any], _T], tasks: Iterable[Any]) -> Iterator[_T]:
        rest = iter(tasks)
        first = list(islice(rest, _FEWEST_TASKS))
        if self.count == 1 or len(first) < _FEWEST_TASKS:
            yield from map(work, chain(first, rest))
            return
        try:
            yield from self._in_processes(pickle.dumps(work), chain(first, rest))
        except BrokenExecutor:
            why = "A job was killed, perhaps for want of memory. There is no verdict."
            raise JobLost(why) from None

    def close(self) -> None:
        if self._pool:
            with _interrupts_held():  # A pool that is stopped halfway hangs at exit.
                self._pool.shutdown(cancel_futures=True)

    def _in_processes(self, work: bytes, tasks: Iterable[Any]) -> Iterator[Any]:
        # Spawned, since forking beside the progress bar's thread is unsafe.
        context = multiprocessing.get_context("spawn")
        with _interrupts_held():
            self._pool = self._pool or ProcessPoolExecutor(self.count, context, _start_a_job)
        waiting: deque[Future[Any]] = deque()
        for task in tasks:
            with _interrupts_held():
                waiting.append(self._pool.submit(_do, work, task))
            # Only a few tasks are ever in hand, so memory does not grow with the log.
            if len(waiting) > 2 * self.count:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


# Once for each job, so that what the work's rules have cached serves every task.
_unpickled = lru_cache(maxsize=1)(pickle.loads)


def _do(work: bytes, task: Any) -> Any:
    return _unpickled(work)(task)


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """Rows make many objects and no cycles, and looking for cycles takes a quarter of the time."""
    before = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*before)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A job inherits this, so a Ctrl-C cannot reach it while it starts."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGHUP})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_a_job() -> None:
    """A job leaves Ctrl-C to the process that reads, and ends when that one does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)

    def end_with_it() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(2)

    threading.Thread(target=end_with_it, daemon=True).start()
