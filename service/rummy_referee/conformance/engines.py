"""The engine under test: a service at a URL, or a command that answers line by line."""

import http.client
import os
import shlex
import signal
import subprocess
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing, suppress
from typing import Any, Protocol
from urllib.parse import urlsplit

from rummy_referee.conformance.vectors import Vector
from rummy_referee.contract import OPERATIONS, wire
from rummy_referee.files.lines import LONGEST_LINE
from rummy_referee.refusals import RefereeError, quote


class NoAnswer(Exception):
    """The engine died, hung, or said something that is no answer."""


class CannotStart(RefereeError):
    code = "cannot_start"


class Engine(Protocol):
    def ask(self, vector: Vector) -> dict[str, Any]: ...

    def close(self) -> None: ...


class Service:
    def __init__(self, url: str, key: str | None, seconds: float) -> None:
        self._seconds = seconds
        self._headers = {"Content-Type": "application/json"}
        if key:
            if not (key.isascii() and key.isprintable()):
                raise CannotStart("The key is not printable ASCII.")
            self._headers["Authorization"] = f"Bearer {key}"
        try:
            self._url = urlsplit(url)
            if self._url.scheme not in ("http", "https") or not self._url.hostname:
                raise ValueError("it must start with http:// or https://")
            with closing(self._connection()) as connection:
                connection.connect()
        except (OSError, ValueError, http.client.HTTPException) as error:
            raise CannotStart(f"Cannot reach {quote(url)}: {error}.") from None

    def ask(self, vector: Vector) -> dict[str, Any]:
        return _within(self._seconds, lambda: self._post(vector))

    def close(self) -> None:
        """Each request has its own connection."""

    def _connection(self) -> http.client.HTTPConnection:
        # http.client follows no redirect, so the key goes to this host alone.
        secure = self._url.scheme == "https"
        kind = http.client.HTTPSConnection if secure else http.client.HTTPConnection
        return kind(self._url.netloc, timeout=self._seconds + 1)

    def _post(self, vector: Vector) -> dict[str, Any]:
        route = self._url.path.rstrip("/") + OPERATIONS[vector["op"]].route
        with closing(self._connection()) as connection:
            try:
                connection.request("POST", route, wire.encode(vector["request"]), self._headers)
                response = connection.getresponse()
                body = response.read(LONGEST_LINE)
            except (OSError, ValueError, http.client.HTTPException) as error:
                raise NoAnswer(f"the request failed: {error}") from None
        if response.status not in (200, 400, 413, 422):
            raise NoAnswer(f"it gave HTTP {response.status}")
        answer = _read_answer(body)
        if response.status != 200 and "code" not in answer:
            raise NoAnswer(f"it gave HTTP {response.status} with no code")
        return answer


class Command:
    def __init__(self, command: str, seconds: float) -> None:
        self._command, self._seconds = command, seconds
        self._process: subprocess.Popen[bytes] | None = self._start()

    def ask(self, vector: Vector) -> dict[str, Any]:
        process = self._process = self._process or self._start()
        record = {key: value for key, value in vector.items() if key != "claimed"}
        try:
            return _within(self._seconds, lambda: _exchange(process, record))
        except NoAnswer:
            # A late line would be taken for the next answer, so the next vector gets a new start.
            self._stop(grace=0)
            raise

    def close(self) -> None:
        self._stop(grace=1)

    def _start(self) -> subprocess.Popen[bytes]:
        try:
            words = shlex.split(self._command) if os.name == "posix" else self._command
            pipe = subprocess.PIPE
            return subprocess.Popen(words or [""], stdin=pipe, stdout=pipe, start_new_session=True)
        except (OSError, ValueError) as error:
            raise CannotStart(f"Cannot run {quote(self._command)}: {error}.") from None

    def _stop(self, grace: float) -> None:
        process, self._process = self._process, None
        if not (process and process.stdin):
            return
        if grace:
            with suppress(OSError, subprocess.TimeoutExpired):
                process.stdin.close()
                process.wait(grace)
        with suppress(OSError), process:
            # The whole group, since a wrapper script may have children that hold the pipes.
            with suppress(OSError, AttributeError):
                os.killpg(process.pid, signal.SIGKILL)
            process.kill()


def _exchange(process: subprocess.Popen[bytes], record: Vector) -> dict[str, Any]:
    assert process.stdin
    assert process.stdout
    try:
        process.stdin.write(wire.encode(record) + b"\n")
        process.stdin.flush()
        line = process.stdout.readline(LONGEST_LINE)
    except (OSError, ValueError):
        line = b""
    if not line:
        raise NoAnswer("it stopped without answering")
    return _read_answer(line)


def _read_answer(data: bytes) -> dict[str, Any]:
    text = data.decode("utf-8-sig", errors="replace")
    with suppress(RefereeError):
        if isinstance(answer := wire.decode(text), dict):
            return answer
    raise NoAnswer(f"{quote(text.strip())} is not a JSON object")


def _within(seconds: float, ask: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    """A limit on the whole exchange, which a socket's time-out is not."""
    answer: Future[dict[str, Any]] = Future()

    def work() -> None:
        try:
            answer.set_result(ask())
        except NoAnswer as error:
            answer.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    try:
        return answer.result(seconds)
    except TimeoutError:
        raise NoAnswer(f"nothing came in {seconds:g} s (is its output flushed?)") from None
