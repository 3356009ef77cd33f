"""Writing whole lines from several workers, to a file or pipe that may stop taking them."""

import errno
import fcntl
import os
import stat
import threading
from contextlib import suppress
from select import PIPE_BUF, select  # Not gevent's, which would switch away in mid-turn.
from typing import IO

_PATIENCE_SECONDS = 0.1
_READY, _MID_LINE, _STALLED = b"\0", b"m", b"s"
_TURN = threading.RLock()


class LineWriter:
    """Workers take turns by locking `turns`, in which byte `place` records a failed write."""

    def __init__(self, descriptor: int, turns: IO[bytes], place: int) -> None:
        self._descriptor, self._turns, self._place = descriptor, turns, place
        self._is_file = stat.S_ISREG(os.fstat(descriptor).st_mode)

    def write(self, line: bytes) -> None:
        """Raises OSError if the line could not be written whole."""
        with _TURN:
            fcntl.lockf(self._turns, fcntl.LOCK_EX)
            try:
                self._append(line)
            finally:
                fcntl.lockf(self._turns, fcntl.LOCK_UN)

    def _append(self, line: bytes) -> None:
        state = os.pread(self._turns.fileno(), 1, self._place) or _READY
        # Ending a torn line keeps it from spoiling this one too.
        rest = whole = b"\n" + line if state == _MID_LINE else line
        try:
            while rest:
                rest = rest[self._send(rest, patient=state == _READY or rest is not whole) :]
        except OSError:
            if rest is not whole or state == _READY:
                self._record(_STALLED if rest is whole else _MID_LINE)
            raise
        if state != _READY:
            self._record(_READY)

    def _record(self, state: bytes) -> None:
        with suppress(OSError):
            os.pwrite(self._turns.fileno(), state, self._place)

    def _send(self, data: bytes, patient: bool) -> int:
        if self._is_file:
            return os.write(self._descriptor, data)
        # A pipe that nobody reads must not stop verdicts. One that is ready takes PIPE_BUF at once.
        if not select([], [self._descriptor], [], _PATIENCE_SECONDS if patient else 0)[1]:
            raise OSError(errno.EAGAIN, "Nothing is reading it")
        return os.write(self._descriptor, data[:PIPE_BUF])
