"""Only a few large requests are worked on at once, which bounds the memory that they take."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from rummy_referee.contract.problems import BUSY
from rummy_referee.refusals import RefereeError

LARGE_BYTES = 64 * 1024
MOST_AT_ONCE, MOST_WAITING = 4, 16


class Busy(RefereeError):
    code = BUSY.code


class LargeQueue:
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
