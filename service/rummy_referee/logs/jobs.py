"""Spreading chunks of rows over processes, with results in the rows' order."""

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
from typing import Any, TypeVar

from rummy_referee.logs.rows import Row
from rummy_referee.refusals import RefereeError

_T = TypeVar("_T")
_Item = TypeVar("_Item")

_CHUNK_ROWS = 1000
_CHUNK_CHARACTERS = 1_000_000
_MOST_JOBS_ON_WINDOWS = 61


class JobLost(RefereeError):
    code = "job_lost"


def chunks_of(rows: Iterable[Row]) -> Iterator[list[Row]]:
    chunk: list[Row] = []
    characters = 0
    for row in rows:
        chunk.append(row)
        characters += row.size
        if len(chunk) == _CHUNK_ROWS or characters > _CHUNK_CHARACTERS:
            yield chunk
            chunk, characters = [], 0
    if chunk:
        yield chunk


class Jobs:
    """Processes start with the first work that is large enough to repay them."""

    def __init__(self, count: int) -> None:
        self.count = min(count, _MOST_JOBS_ON_WINDOWS) if sys.platform == "win32" else count
        self._pool: ProcessPoolExecutor | None = None

    def run(
        self, work: Callable[[Any], _T], items: Iterable[tuple[_Item, Any]]
    ) -> Iterator[tuple[_Item, _T]]:
        """Each item is a pair: what stays here, and what `work` is given."""
        rest = iter(items)
        first = list(islice(rest, 3))
        if self.count == 1 or len(first) < 3:
            yield from ((kept, work(sent)) for kept, sent in chain(first, rest))
            return
        try:
            yield from self._in_processes(work, chain(first, rest))
        except BrokenExecutor:
            raise JobLost(
                "A job was killed, perhaps for want of memory. There is no verdict."
            ) from None

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def _in_processes(
        self, work: Callable[[Any], _T], items: Iterable[tuple[_Item, Any]]
    ) -> Iterator[tuple[_Item, _T]]:
        # Spawned, since forking beside the progress bar's thread is unsafe.
        context = multiprocessing.get_context("spawn")
        self._pool = self._pool or ProcessPoolExecutor(self.count, context, _follow_the_reader)
        waiting: deque[tuple[_Item, Future[_T]]] = deque()
        pickled = pickle.dumps(work)
        for kept, sent in items:
            with _interrupts_held():
                waiting.append((kept, self._pool.submit(_do, pickled, sent)))
            # Only a few chunks are ever in hand, so memory does not grow with the log.
            if len(waiting) > 2 * self.count:
                oldest, result = waiting.popleft()
                yield oldest, result.result()
        for kept, result in waiting:
            yield kept, result.result()


# Once for each job, so that what the work's rules have cached serves every chunk.
_unpickled = lru_cache(maxsize=1)(pickle.loads)


def _do(work: bytes, sent: Any) -> Any:
    return _unpickled(work)(sent)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A job inherits this, so a Ctrl-C cannot reach it while it starts."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _follow_the_reader() -> None:
    """A job leaves Ctrl-C to the process that reads, and ends when that one does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def end_with_it() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(2)

    threading.Thread(target=end_with_it, daemon=True).start()
