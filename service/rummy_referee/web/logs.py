"""The service's own log: JSON lines on standard error."""

import json
import logging
import sys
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


def write_json_lines(logger: logging.Logger) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_JsonLines())
    logger.handlers = [handler]
    logger.propagate = False
    logger.setLevel(logging.INFO)
