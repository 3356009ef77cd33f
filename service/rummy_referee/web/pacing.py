"""Sharing a worker: long work pauses now and then, so that other callers get through."""

import heapq
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count

from rummy_referee.contract.problems import BUSY
from rummy_referee.refusals import RefereeError

LARGE_BYTES = 64 * 1024
MOST_AT_ONCE, MOST_WAITING = 4, 16
_SLICE_SECONDS = 0.002


class Pacer:
    def __init__(self) -> None:
        self._due = time.monotonic() + _SLICE_SECONDS

    def pause_if_due(self) -> None:
        if time.monotonic() >= self._due:
            self.pause()

    def pause(self) -> None:
        # gevent's sleep(0) looks at the sockets only every 50 calls; a real timer always does.
        time.sleep(1e-6)
        self._due = time.monotonic() + _SLICE_SECONDS


class CallerGone(Exception):
    """No refusal, so that a batch does not take it for one record's."""


class Turns:
    """Long requests run one at a time, and the one that has had least time goes next.

    So a short request waits for one slice, however many long ones there are.
    """

    def __init__(self) -> None:
        self._lock, self._tickets = threading.Lock(), count()
        self._waiting: list[tuple[float, int, threading.Event]] = []
        self._is_taken = False
        self.least_had = 0.0
        """A newcomer starts from this, so that it cannot starve those before it."""

    def take(self, seconds_had: float, is_held: bool) -> None:
        called = threading.Event()
        with self._lock:
            heapq.heappush(self._waiting, (seconds_had, next(self._tickets), called))
            if is_held or not self._is_taken:
                self._call_the_next()
        called.wait()

    def leave(self) -> None:
        with self._lock:
            self._call_the_next()

    def _call_the_next(self) -> None:
        self._is_taken = bool(self._waiting)
        if self._waiting:
            self.least_had, _, called = heapq.heappop(self._waiting)
            called.set()


class Share(Pacer):
    """One request's use of the worker."""

    def __init__(self, turns: Turns, has_gone: Callable[[], bool]) -> None:
        super().__init__()
        self._turns, self._has_gone = turns, has_gone
        self._seconds_had, self._has_the_turn = turns.least_had, False

    def pause(self) -> None:
        self._seconds_had += time.monotonic() - self._due + _SLICE_SECONDS
        self._turns.take(self._seconds_had, self._has_the_turn)
        self._has_the_turn = True
        super().pause()
        if self._has_gone():
            raise CallerGone

    def end(self) -> None:
        if self._has_the_turn:
            self._turns.leave()


class Busy(RefereeError):
    code = BUSY.code


class LargeQueue:
    """Only a few large requests are worked on at once, which bounds the memory that they take."""

    def __init__(self) -> None:
        self._places = threading.Semaphore(MOST_AT_ONCE + MOST_WAITING)
        self._at_work = threading.Semaphore(MOST_AT_ONCE)

    @contextmanager
    def place(self) -> Iterator[None]:
        if not self._places.acquire(blocking=False):
            raise Busy(BUSY.detail)
        try:
            with self._at_work:
                yield
        finally:
            self._places.release()
