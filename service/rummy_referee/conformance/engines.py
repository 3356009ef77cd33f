"""The engine under test: a service at a URL, or a command that answers line by line."""

import base64
import http.client
import os
import shlex
import signal
import subprocess
import threading
import urllib.error
import urllib.request
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, Protocol
from urllib.parse import SplitResult, unquote_to_bytes, urlsplit

from rummy_referee.conformance.vectors import Vector
from rummy_referee.contract import OPERATIONS, wire
from rummy_referee.files.text import LONGEST_LINE
from rummy_referee.refusals import RefereeError, quote


class NoAnswer(Exception):
    """The engine died, hung, or said something that is no answer."""


class CannotStart(RefereeError):
    code = "cannot_start"


class Engine(Protocol):
    def ask(self, vector: Vector) -> dict[str, Any]: ...

    def close(self) -> None: ...


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *_: Any) -> None:
        """The key goes to the named host alone."""


class Service:
    def __init__(self, url: str, key: str | None, seconds: float) -> None:
        self._seconds, self._reached = seconds, False
        self._opener = urllib.request.build_opener(_NoRedirects)
        try:
            given = urlsplit(url)
            usable = given.scheme in ("http", "https") and given.hostname and given.port != 0
        except ValueError:
            usable = False
        if not usable:  # It is not quoted, as it may hold a password.
            raise CannotStart("--url must be an address that starts with http:// or https://.")
        self._url = given._replace(netloc=given.netloc.rpartition("@")[2], fragment="")
        self._name = quote(self._url._replace(query="").geturl())
        self._headers = {"Content-Type": "application/json", **_credentials(given, key)}

    def ask(self, vector: Vector) -> dict[str, Any]:
        return _within(self._seconds, lambda: self._answer(vector))

    def close(self) -> None:
        """Each request has its own connection."""

    def _answer(self, vector: Vector) -> dict[str, Any]:
        status, body = self._post(OPERATIONS[vector["op"]].route, wire.encode(vector["request"]))
        if status in (401, 407):
            advice = "Set RUMMY_REFEREE_API_KEY" if status == 401 else "Check the proxy's password"
            raise CannotStart(f"{self._name} gave HTTP {status}, so nothing was tested. {advice}.")
        if status not in (200, 400, 413, 422):
            raise NoAnswer(f"it gave HTTP {status}")
        answer = _read_answer(body)
        if status != 200 and "code" not in answer:
            raise NoAnswer(f"it gave HTTP {status} with no code")
        return answer

    def _post(self, route: str, body: bytes) -> tuple[int, bytes]:
        url = self._url._replace(path=self._url.path.rstrip("/") + route).geturl()
        try:
            try:
                asked = urllib.request.Request(url, body, self._headers)
                response = self._opener.open(asked, timeout=self._seconds + 1)
            except urllib.error.HTTPError as refusal:
                response = refusal
            self._reached = True
            with response:
                return response.status, response.read(LONGEST_LINE)
        except (http.client.InvalidURL, ValueError):
            raise CannotStart("--url or a proxy variable is not a valid address.") from None
        except (OSError, http.client.HTTPException) as error:
            if isinstance(error, urllib.error.URLError) and not self._reached:
                raise CannotStart(f"Cannot reach {self._name}: {error.reason}.") from None
            self._reached = True
            raise NoAnswer(f"the request failed: {error}") from None


def _credentials(url: SplitResult, key: str | None) -> dict[str, str]:
    if key and not (key.isascii() and key.isprintable()):
        raise CannotStart("The key is not printable ASCII.")
    if key:
        return {"Authorization": f"Bearer {key}"}
    if url.username is None:
        return {}
    pair = unquote_to_bytes(f"{url.username}:{url.password or ''}")
    return {"Authorization": f"Basic {base64.b64encode(pair).decode()}"}


class Command:
    def __init__(self, command: str, seconds: float) -> None:
        self._command, self._seconds = command, seconds
        self._process: subprocess.Popen[bytes] | None = self._start()

    def ask(self, vector: Vector) -> dict[str, Any]:
        process = self._process = self._process or self._start()
        record = {
            key: value
            for key, value in vector.items()
            if key not in ("claimed", "disputed", "tags")
        }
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
            # Closing a buffered pipe would wait for whichever thread is stuck in it.
            return subprocess.Popen(
                words or [""], 0, stdin=pipe, stdout=pipe, start_new_session=True
            )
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
        unsent = wire.encode(record) + b"\n"
        while unsent:
            unsent = unsent[process.stdin.write(unsent) :]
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
        except Exception as error:
            answer.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    try:
        return answer.result(seconds)
    except TimeoutError:
        raise NoAnswer(f"nothing came in {seconds:g} s (is its output flushed?)") from None
