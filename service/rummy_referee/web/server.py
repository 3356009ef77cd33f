"""Running the service under gunicorn, with no set-up."""

import ipaddress
import logging
import os
import shutil
import socket
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from rummy_referee.web import logs
from rummy_referee.web.decision_log import open_log
from rummy_referee.web.settings import METRICS_FOLDER, PREFIX, BadSetting, Settings

IDLE_SECONDS = 5
GRACE_SECONDS = 20
_BACKLOG = 2048


def serve(host: str, port: int, workers: int, settings: Settings) -> None:
    if settings.decision_log:
        os.close(open_log(settings.decision_log))
    listener = listen(host, port)
    folder = _fresh_folder()
    logs.write_json_lines(logs.LOG)
    _announce(listener, workers, settings)

    def load() -> Any:
        from rummy_referee.web.app import build_app

        return build_app(replace(settings, shared_folder=folder))

    run(listener, workers, load, lambda _: shutil.rmtree(folder, ignore_errors=True))


def listen(host: str, port: int) -> socket.socket:
    """Bound here, since gunicorn would retry a busy port for five seconds, noisily."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except (OSError, TypeError) as error:
        why = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise BadSetting(f"Cannot listen on {host} port {port}: {why}.") from None


def run(
    listener: socket.socket, workers: int, load: Callable[[], Any], on_exit: Callable[[Any], None]
) -> None:
    options = {
        "bind": f"fd://{listener.detach()}",
        "workers": workers,
        "worker_class": "rummy_referee.web.worker.Worker",
        "logger_class": _JsonLogger,
        "keepalive": IDLE_SECONDS,
        "graceful_timeout": GRACE_SECONDS,
        "control_socket_disable": True,
        "forwarder_headers": "",
        # sendfile would bypass the worker's limit on how long a caller may take to read.
        "sendfile": False,
        # Forked workers would run a `finally` round run() too.
        "on_exit": on_exit,
    }
    _Application(options, load).run()


def _fresh_folder() -> Path:
    """prometheus-client reads this variable on import, and a reused folder carries old counts."""
    try:
        folder = tempfile.mkdtemp(prefix="rummy-referee-")
    except OSError:
        raise BadSetting("There is no writable temporary folder. Set TMPDIR to one.") from None
    os.environ[METRICS_FOLDER] = folder
    return Path(folder)


def _announce(listener: socket.socket, workers: int, settings: Settings) -> None:
    host, port = listener.getsockname()[:2]
    url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    logs.log(logging.INFO, f"Rummy Referee is at {url}", url=url, workers=workers)
    if not (settings.keys or ipaddress.ip_address(host).is_loopback):
        warning = f"Listening beyond loopback with no keys: anyone can call. Set {PREFIX}API_KEYS."
        logs.log(logging.WARNING, warning)


class _JsonLogger(Logger):  # type: ignore[misc]
    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        logs.write_json_lines(self.error_log)


class _Application(BaseApplication):  # type: ignore[misc]
    def __init__(self, options: dict[str, Any], load: Callable[[], Any]) -> None:
        self._options = options
        self.load = load
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)
