"""gunicorn's gevent worker, made fair to callers and firm with stalled ones."""

import errno
import gc
import logging
import socket
import time
from contextlib import suppress
from typing import Any

import gevent
import gevent.socket
from gunicorn.http import errors
from gunicorn.util import http_date
from gunicorn.workers.ggevent import GeventWorker

from rummy_referee.contract import limits, problems, wire
from rummy_referee.web.exchange import request_id
from rummy_referee.web.logs import log
from rummy_referee.web.metrics import UNMATCHED
from rummy_referee.web.pacing import Pacer

BODY_SECONDS = 10
SEND_SECONDS = 10
LINGER_SECONDS = 1
_LARGEST_READ = 16 * 1024


def _at_most(seconds: float) -> gevent.Timeout:
    """Leaves its block, with no error, when the time is up."""
    return gevent.Timeout(seconds, False)  # type: ignore[arg-type]


class _Connection(gevent.socket.socket):
    """A client's socket, which cannot keep the worker to itself or hold it for ever."""

    request: Any = None
    deadline = 0.0
    opening = b""
    """How the request now being read began, for when it cannot be parsed."""

    def __init__(self, client: socket.socket) -> None:
        super().__init__(client.family, client.type, client.proto, client.detach())
        self.pacer = Pacer()
        self._unsent: list[bytes] = []
        self._sent_ahead = b""

    def has_gone(self) -> bool:
        """A caller that has only stopped sending looks the same as one that has hung up, until it
        is written to. So it gets the first byte of its answer early."""
        try:
            if not self._sent_ahead and self._has_stopped_sending():
                self._sent_ahead = b"H"[: self.send(b"H")]
            return bool(self.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR))
        except OSError:
            return True

    def _has_stopped_sending(self) -> bool:
        self.settimeout(0)
        try:
            return not super().recv(1, socket.MSG_PEEK)
        except BlockingIOError:
            return False
        finally:
            self.settimeout(None)

    def recv(self, size: int, flags: int = 0) -> bytes:
        # A fast sender never makes a read wait, and one-byte chunks are slow to parse.
        self.pacer.pause_if_due()
        size = min(size, _LARGEST_READ)
        if self.request is None:
            data = super().recv(size, flags)
            self.opening = (self.opening + data[:8])[:8]
            return data
        if (patience := self.deadline - time.monotonic()) > 0:
            with _at_most(patience):
                return super().recv(size, flags)
        self.request.force_close()
        raise TimeoutError

    def sendall(self, data: Any, flags: int = 0) -> None:
        # gunicorn writes head and body apart. Were the worker killed between the two, a proxy
        # could not retry the request elsewhere.
        self._unsent.append(data)

    def flush(self) -> None:
        data = b"".join(self._unsent).removeprefix(self._sent_ahead)
        self._unsent, self._sent_ahead = [], b""
        self.settimeout(SEND_SECONDS)
        try:
            super().sendall(data)
        except TimeoutError:
            raise BrokenPipeError(errno.EPIPE, "The caller is not reading") from None
        finally:
            self.settimeout(None)

    def close(self) -> None:
        # Closing with unread input sends a reset, which can destroy the answer on its way.
        with suppress(OSError), _at_most(LINGER_SECONDS):
            self.shutdown(socket.SHUT_WR)
            while self.recv(_LARGEST_READ):
                pass
        super().close()


class Worker(GeventWorker):  # type: ignore[misc]
    def run(self) -> None:
        # Otherwise a large request has the collector search all that is loaded, again and again.
        gc.freeze()
        gc.set_threshold(20_000)
        try:
            super().run()
        finally:
            gc.unfreeze()  # Frozen log handlers would outlive gevent, and print errors at exit.

    def handle(self, listener: Any, client: socket.socket, addr: Any) -> None:
        super().handle(listener, _Connection(client), addr)

    def handle_request(self, listener_name: Any, req: Any, sock: _Connection, addr: Any) -> None:
        if getattr(req.body.reader, "length", 0) > limits.BODY_BYTES:
            req.force_close()
        sock.request, sock.deadline = req, time.monotonic() + BODY_SECONDS
        try:
            super().handle_request(listener_name, req, sock, addr)
        finally:
            sock.request, sock.opening = None, b""
            sock.flush()
        sock.pacer.pause()  # One request a turn, so that a busy connection starves no other.

    def handle_error(self, req: Any, client: _Connection, addr: Any, exc: BaseException) -> None:
        """gunicorn's refusals as problem documents, without its texts, which may quote a key."""
        if not isinstance(exc, Exception):
            return
        this_id, refusal = request_id(), _problem_of(exc)
        if refusal.code == "internal_error":
            log(logging.CRITICAL, "The server failed.", request_id=this_id)
        if ledger := self.wsgi.extensions.get("ledger"):
            ledger.metrics.count_refusal(refusal.code)
            ledger.answered(this_id, UNMATCHED, refusal.status, 0)
        body = wire.encode(refusal)
        head = (
            f"HTTP/1.1 {refusal.status} {refusal.title}\r\nConnection: close\r\n"
            f"Content-Type: {problems.MEDIA_TYPE}\r\nContent-Length: {len(body)}\r\n"
            f"Date: {http_date()}\r\nX-Request-Id: {this_id}\r\n\r\n"
        )
        is_head = req.method == "HEAD" if req else client.opening.startswith(b"HEAD ")
        with suppress(OSError):
            client.sendall(head.encode() + (b"" if is_head else body))
            client.flush()


def _problem_of(error: Exception) -> problems.Problem:
    if isinstance(error, errors.LimitRequestLine):
        return problems.problem("too_large", "The request line is too long.").with_status(414)
    if isinstance(error, errors.LimitRequestHeaders):
        return problems.problem("too_large", "The headers are too long.")
    if type(error).__module__ == errors.__name__:
        return problems.problem("malformed_http", f"This is not HTTP/1.1: {type(error).__name__}.")
    return problems.problem("internal_error", "The server failed, and gave no verdict.")
