"""Sharing a worker: long work pauses now and then, so that other callers get through."""

import time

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
