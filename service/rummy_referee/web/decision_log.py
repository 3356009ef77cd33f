"""The decision log: one whole record a line, whatever the number of workers."""

import errno
import os
from pathlib import Path
from typing import Any

from rummy_referee.contract.records import Decision, for_the_record
from rummy_referee.contract.wire import as_line
from rummy_referee.version import __version__
from rummy_referee.web.line_writer import LineWriter
from rummy_referee.web.logs import now
from rummy_referee.web.settings import BadSetting, Settings
from rummy_referee.web.shared import nameless_file


def _open(path: str) -> int:
    if path == "-":
        return os.dup(1)
    return os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT | os.O_NONBLOCK, 0o640)


def open_log(path: str) -> int | None:
    """None for a FIFO that has no reader yet."""
    try:
        return _open(path)
    except OSError as error:
        if error.errno == errno.ENXIO and Path(path).is_fifo():
            return None
        raise BadSetting(f"The decision log {path} cannot be opened: {error.strerror}.") from None


class DecisionLog:
    def __init__(self, path: str, settings: Settings) -> None:
        self._path, self._presets = path, settings.presets
        self._turns = settings.turns or nameless_file()
        log = open_log(path) if settings.opened_log is None else settings.opened_log
        self._writer = None if log is None else LineWriter(log, self._turns, 0)

    def write(self, record_id: str, decision: Decision, disputed: dict[str, Any] | None) -> None:
        """Raises OSError if the line could not be written whole."""
        if (decided := for_the_record(decision, self._presets)) is None:
            return
        record = {"id": record_id, "time": now(), "version": __version__, **decided}
        if disputed is not None:
            record["disputed"] = disputed
        self._writer = self._writer or LineWriter(_open(self._path), self._turns, 0)
        self._writer.write(as_line(record).encode())
