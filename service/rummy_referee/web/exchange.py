"""The HTTP side of one request: its id, its body, and the response."""

import random
from typing import Any

from flask import Response

from rummy_referee.contract import limits, problems, wire
from rummy_referee.contract.problems import Problem
from rummy_referee.refusals import RefereeError

Environ = dict[str, Any]

_LONGEST_REQUEST_ID = 128


class MalformedHttp(RefereeError):
    code = "malformed_http"


class RequestTimeout(RefereeError):
    code = "request_timeout"


def request_id(offered: str = "") -> str:
    usable = 0 < len(offered) <= _LONGEST_REQUEST_ID and offered.isascii() and offered.isprintable()
    return offered if usable else f"{random.getrandbits(128):032x}"


def read_body(environ: Environ) -> bytes:
    declared = environ.get("CONTENT_LENGTH", "")
    if declared.isdecimal():
        wire.check_size(size := int(declared))
        if len(body := _read(environ, size)) < size:
            raise MalformedHttp("The body is shorter than its Content-Length.")
    else:
        # One byte over the limit tells a chunked body that is too large from one that just fits.
        chunked = environ.get("wsgi.input_terminated")
        body = _read(environ, limits.BODY_BYTES + 1) if chunked else b""
        wire.check_size(len(body))
    return body


def _read(environ: Environ, size: int) -> bytes:
    body = b""
    try:
        while len(body) < size and (more := environ["wsgi.input"].read(size - len(body))):
            body += more
    except TimeoutError:
        raise RequestTimeout(problems.TIMED_OUT.detail) from None
    except Exception:  # Each server raises its own kinds for a broken body.
        raise MalformedHttp("The body is cut short, or its chunks are malformed.") from None
    return body


def caller_has_gone(environ: Environ) -> bool:
    """Only our own worker's connections can tell."""
    return bool(getattr(environ.get("gunicorn.socket"), "has_gone", bool)())


class _Json(Response):
    def get_wsgi_response(self, environ: Environ) -> tuple[Any, str, list[tuple[str, str]]]:
        """Werkzeug's own copies the headers to mend redirects and streams, and this is neither."""
        return self.get_app_iter(environ), self.status, self.headers.to_wsgi_list()


def respond(answer: object) -> Response:
    if not isinstance(answer, Problem):
        return _Json(wire.encode(answer), content_type="application/json")
    status = f"{answer.status} {answer.title}"
    return _Json(wire.encode(answer), status, content_type=problems.MEDIA_TYPE)
