"""The service's own log: JSON lines on standard error."""

import json
import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime

LOG = logging.getLogger("rummy_referee")


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {"time": now(), "level": record.levelname.lower(), "message": record.getMessage()}
        line |= getattr(record, "fields", {})
        if record.exc_info:
            line["error"] = self.formatException(record.exc_info)
        return json.dumps(line)


def log(level: int, message: str, **fields: object) -> None:
    LOG.log(level, message, exc_info=level > logging.ERROR, extra={"fields": fields})


class _Handler(logging.Handler):
    def __init__(self, write: Callable[[bytes], None]) -> None:
        super().__init__()
        self._write = write

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):  # The line is lost, and there is nowhere to say so.
            self._write(self.format(record).encode() + b"\n")


def write_json_lines(write: Callable[[bytes], None], *loggers: logging.Logger) -> None:
    handler = _Handler(write)
    handler.setFormatter(_JsonLines())
    for logger in loggers:
        logger.handlers = [handler]
        logger.propagate = False
        logger.setLevel(logging.INFO)
