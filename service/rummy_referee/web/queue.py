"""Dear requests take turns, so that together they cost no more time or memory than one."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from rummy_referee.contract.problems import BUSY
from rummy_referee.refusals import RefereeError

LARGE_BYTES = 64 * 1024
MOST_WAITING = 16


class Busy(RefereeError):
    code = BUSY.code


class LargeQueue:
    def __init__(self) -> None:
        self._places = threading.Semaphore(1 + MOST_WAITING)
        self._turn = threading.Semaphore()

    @contextmanager
    def turn(self) -> Iterator[None]:
        if not self._places.acquire(blocking=False):
            raise Busy(BUSY.detail)
        try:
            with self._turn:
                yield
        finally:
            self._places.release()
