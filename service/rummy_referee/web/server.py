"""Running the service under gunicorn, with no set-up."""

import ipaddress
import logging
import os
import socket
from collections.abc import Callable
from dataclasses import replace
from typing import IO, Any

import gunicorn.workers.base
import prometheus_client
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from gunicorn.workers.workertmp import WorkerTmp

from rummy_referee.web import logs
from rummy_referee.web.decision_log import open_log
from rummy_referee.web.line_writer import LineWriter
from rummy_referee.web.settings import METRICS_FOLDER, PREFIX, BadSetting, Settings
from rummy_referee.web.shared import SharedCounts, nameless_file

IDLE_SECONDS = 5
GRACE_SECONDS = 20
_BACKLOG = 2048
_SERIES = 4096


def serve(host: str, port: int, workers: int, settings: Settings) -> None:
    opened_log = open_log(settings.decision_log) if settings.decision_log else None
    listener = listen(host, port)
    settings = replace(settings, turns=log_to_standard_error(), opened_log=opened_log)
    _announce(listener, workers, settings)
    os.environ.pop(METRICS_FOLDER, None)

    def load() -> Any:
        from rummy_referee.web.app import build_app

        return build_app(settings)

    run(listener, workers, load, _SERIES + 2 * len(settings.presets))


def log_to_standard_error() -> IO[bytes]:
    """Returns the file that writers lock, since standard output may be the same pipe."""
    try:
        turns = nameless_file()
        logs.write_json_lines(LineWriter(2, turns, 1).write, logs.LOG)
    except OSError as error:
        raise BadSetting(f"Cannot start logging: {error.strerror}. Is TMPDIR writable?") from None
    return turns


def listen(host: str, port: int) -> socket.socket:
    """Bound here, since gunicorn would retry a busy port for five seconds, noisily."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server(
            (host, port), family=family, backlog=_BACKLOG, dualstack_ipv6=both
        )
    except (OSError, TypeError) as error:
        why = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise BadSetting(f"Cannot listen on {host} port {port}: {why}.") from None


def run(listener: socket.socket, workers: int, load: Callable[[], Any], series: int) -> None:
    # A reload starts new workers before the old ones have gone.
    counts = SharedCounts(3 * workers + 16, series)

    def choose_row(arbiter: Any, worker: Any) -> None:
        worker.row = counts.free_row(other.row for other in list(arbiter.WORKERS.values()))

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
        # The scheme is never used, and gunicorn refuses proxies that disagree about it.
        "secure_scheme_headers": {},
        "pre_fork": choose_row,
        "post_fork": lambda _, worker: counts.count_in(worker.row),
    }
    prometheus_client.disable_created_metrics()  # type: ignore[no-untyped-call]
    gunicorn.workers.base.WorkerTmp = _Heartbeat
    _Application(options, load).run()


class _Heartbeat(WorkerTmp):  # type: ignore[misc]
    """gunicorn's own needs the temporary folder each time that it replaces a worker."""

    def __init__(self, cfg: Any) -> None:
        self._tmp = nameless_file()


def _announce(listener: socket.socket, workers: int, settings: Settings) -> None:
    host, port = listener.getsockname()[:2]
    url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    logs.log(logging.INFO, f"Rummy Referee is at {url}", url=url, workers=workers)
    if not (settings.keys or ipaddress.ip_address(host).is_loopback):
        warning = f"Listening beyond loopback with no keys: anyone can call. Set {PREFIX}API_KEYS."
        logs.log(logging.WARNING, warning)


class _JsonLogger(Logger):  # type: ignore[misc]
    def setup(self, cfg: Any) -> None:
        """It is called again on SIGHUP, and adds a handler to whichever list is there."""
        super().setup(cfg)
        self.error_log.handlers = logs.LOG.handlers.copy()


class _Application(BaseApplication):  # type: ignore[misc]
    def __init__(self, options: dict[str, Any], load: Callable[[], Any]) -> None:
        self._options = options
        self.load = load
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)
