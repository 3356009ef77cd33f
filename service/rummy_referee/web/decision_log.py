"""The decision log: one whole record a line, whatever the number of workers."""

import errno
import fcntl
import os
import select
import stat
import tempfile
import threading
from pathlib import Path

from rummy_referee.contract.records import Decision, spelt_out
from rummy_referee.contract.wire import encode
from rummy_referee.hands.rules import Presets
from rummy_referee.version import __version__
from rummy_referee.web.logs import now
from rummy_referee.web.settings import BadSetting

_PATIENCE_SECONDS = 0.1
_MID_LINE, _STALLED = b"m", b"s"


def open_log(path: str) -> int:
    if path == "-":
        return os.dup(1)
    try:
        return os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT | os.O_NONBLOCK, 0o640)
    except OSError as error:
        raise BadSetting(f"The decision log {path} cannot be opened: {error.strerror}.") from None


class DecisionLog:
    """Workers take turns by locking a small state file, which also records a failed write."""

    def __init__(self, path: str, shared_folder: Path | None, presets: Presets) -> None:
        self._log = open_log(path)
        self._is_file = stat.S_ISREG(os.fstat(self._log).st_mode)
        self._presets = presets
        self._turn = threading.Lock()
        if shared_folder:
            self._state = os.open(shared_folder / "decision-log", os.O_RDWR | os.O_CREAT, 0o600)
        else:
            self._state, name = tempfile.mkstemp()
            Path(name).unlink()

    def write(self, record_id: str, decision: Decision) -> None:
        """Raises OSError if the line could not be written whole."""
        record = {
            "id": record_id,
            "time": now(),
            "version": __version__,
            "op": decision.op,
            "request": spelt_out(decision, self._presets),
            "claimed": decision.answer,
        }
        line = encode(record) + b"\n"
        with self._turn:
            fcntl.lockf(self._state, fcntl.LOCK_EX)
            try:
                self._append(line)
            finally:
                fcntl.lockf(self._state, fcntl.LOCK_UN)

    def _append(self, line: bytes) -> None:
        state = os.pread(self._state, 1, 0)
        # Ending a torn line keeps it from spoiling this one too.
        rest = whole = b"\n" + line if state == _MID_LINE else line
        try:
            while rest:
                rest = rest[self._send(rest, patient=not state or rest is not whole) :]
        except OSError:
            os.pwrite(self._state, _MID_LINE if rest != whole else state or _STALLED, 0)
            raise
        if state:
            os.ftruncate(self._state, 0)

    def _send(self, data: bytes, patient: bool) -> int:
        if self._is_file:
            return os.write(self._log, data)
        # A pipe that nobody reads must not stop verdicts. One that is ready takes PIPE_BUF at once.
        if not select.select([], [self._log], [], _PATIENCE_SECONDS if patient else 0)[1]:
            raise OSError(errno.EAGAIN, "Nothing is reading it")
        return os.write(self._log, data[: select.PIPE_BUF])
