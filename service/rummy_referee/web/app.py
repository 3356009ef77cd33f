"""The Flask app: a route for each operation, and what every request goes through."""

import logging
import time
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from functools import cache, partial
from typing import Any

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from rummy_referee.contract import OPERATIONS, openapi, wire
from rummy_referee.contract.presets import catalogue
from rummy_referee.contract.problems import (
    BUSY,
    UNAUTHORIZED,
    WRONG_KEY,
    Problem,
    problem,
    problem_of,
)
from rummy_referee.contract.records import BATCH_ROUTE, BatchAnswer, decide, judge_batch
from rummy_referee.contract.requests.cards import in_dialect
from rummy_referee.pausing import on_pause, pause
from rummy_referee.refusals import RefereeError
from rummy_referee.web import metrics, pages
from rummy_referee.web.exchange import Environ, caller_has_gone, read_body, request_id, respond
from rummy_referee.web.ledger import Ledger
from rummy_referee.web.logs import log
from rummy_referee.web.pacing import LARGE_BYTES, Busy, CallerGone, LargeQueue, Share, Turns
from rummy_referee.web.settings import Settings

_ID = "rummy_referee.request_id"
_GUARDED = ("/v1/", "/metrics")

_WsgiApp = Callable[[Environ, Any], Iterable[bytes]]


class _App(Flask):
    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No view here is async, and Flask's check would be made twice on every request."""
        return func


def build_app(settings: Settings) -> Flask:
    app = _App(__name__, static_folder=None)
    app.config["PROVIDE_AUTOMATIC_OPTIONS"] = False
    app.url_map.merge_slashes = False
    service = _Service(settings)
    for op in OPERATIONS.values():
        view = partial(service.answer, partial(service.operate, op.name), op.is_slow)
        app.add_url_rule(op.route, op.name, view, methods=["POST"])
    app.add_url_rule(
        BATCH_ROUTE, "batch", partial(service.answer, service.batch, True), methods=["POST"]
    )
    app.add_url_rule("/v1/rules", "rules", lambda: respond(catalogue(settings.presets)))
    app.add_url_rule("/healthz", "health", lambda: respond(openapi.Health()))
    app.add_url_rule("/metrics", view_func=service.metrics)
    app.add_url_rule("/openapi.yaml", view_func=service.contract)
    app.register_blueprint(pages.blueprint())
    service.ledger = Ledger(settings, [rule.rule for rule in app.url_map.iter_rules()])
    if settings.keys:
        app.before_request(service.admit)
    app.register_error_handler(Exception, service.refuse)
    app.wsgi_app = _tracked(app.wsgi_app, service.ledger)  # type: ignore[method-assign,assignment]
    app.extensions["ledger"] = service.ledger
    return app


class _Service:
    ledger: Ledger

    def __init__(self, settings: Settings) -> None:
        self.presets = settings.presets
        self.keys = settings.keys
        self._dialect = settings.dialect
        self._large, self._turns = LargeQueue(), Turns()
        self._contract = cache(openapi.as_yaml)

    def admit(self) -> Response | None:
        if not (self.keys and request.path.startswith(_GUARDED)):
            return None
        if self.keys.admit(offered := request.environ.get("HTTP_AUTHORIZATION", "")):
            return None
        has_a_key = offered.lower().startswith("bearer ")
        return self._refusal(
            WRONG_KEY if has_a_key else UNAUTHORIZED, {"WWW-Authenticate": "Bearer"}
        )

    def answer(self, work: Callable[[str, Any], object], may_be_long: bool = False) -> Response:
        """A body is read before its turn, so that a slow sender holds up nobody."""
        environ = request.environ
        body = read_body(environ)
        with self._large.place() if len(body) > LARGE_BYTES else nullcontext():
            share = Share(self._turns, partial(caller_has_gone, environ))
            before = on_pause.set(share.pause_if_due)
            try:
                if may_be_long:
                    share.pause()
                with in_dialect(self._dialect):
                    asked = wire.read_body(body)  # JSON, whatever its Content-Type.
                    pause()
                    return respond(work(environ[_ID], asked))
            finally:
                on_pause.reset(before)
                share.end()

    def operate(self, op: str, this_id: str, asked: Any) -> object:
        decision = decide(op, asked, self.presets)
        self.ledger.decided(this_id, decision)
        return decision.answer

    def batch(self, this_id: str, asked: Any) -> BatchAnswer:
        batch = []
        for record in judge_batch(asked, self.presets):
            batch.append(record)
            pause()
        self.ledger.decided_batch(this_id, batch)
        return BatchAnswer([record.result for record in batch])

    def metrics(self) -> Response:
        return Response(self.ledger.metrics.exposition(), content_type=metrics.MEDIA_TYPE)

    def contract(self) -> Response:
        return Response(self._contract(), content_type="application/yaml")

    def refuse(self, error: Exception) -> Response:
        if isinstance(error, Busy):
            return self._refusal(BUSY, {"Retry-After": "1"})
        if isinstance(error, CallerGone):
            return self._refusal(problem("request_timeout", "The caller hung up."))
        if isinstance(error, RefereeError):
            return self._refusal(problem_of(error))
        if isinstance(error, MethodNotAllowed):
            allowed = ", ".join(sorted(error.valid_methods or ()))
            return self._refusal(
                problem("method_not_allowed", f"Use {allowed}."), {"Allow": allowed}
            )
        if isinstance(error, HTTPException) and error.code == 404:
            return self._refusal(problem("not_found", "No such route. /docs lists them."))
        if isinstance(error, HTTPException):
            refusal = problem("malformed_http", f"{error.name}.").with_status(error.code or 400)
            ranges = {name: text for name, text in error.get_headers() if name == "Content-Range"}
            return self._refusal(refusal, ranges)
        log(logging.CRITICAL, "The referee failed.", request_id=request.environ[_ID])
        return self._refusal(problem("internal_error", "The referee failed, and gave no verdict."))

    def _refusal(self, refusal: Problem, headers: dict[str, str] | None = None) -> Response:
        self.ledger.metrics.count_refusal(refusal.code)
        response = respond(refusal)
        response.headers.update(headers or {})
        return response


def _tracked(app: _WsgiApp, ledger: Ledger) -> _WsgiApp:
    """Give every response its request id, and count it."""

    def tracked(environ: Environ, start_response: Any) -> Iterable[bytes]:
        started = time.perf_counter()
        environ[_ID] = this_id = request_id(environ.get("HTTP_X_REQUEST_ID", ""))

        def start(status: str, headers: list[tuple[str, str]], error: Any = None) -> Any:
            headers.append(("X-Request-Id", this_id))
            rule = getattr(environ.get("werkzeug.request"), "url_rule", None)
            route = rule.rule if rule else metrics.UNMATCHED
            ledger.answered(this_id, route, int(status[:3]), time.perf_counter() - started)
            return start_response(status, headers, error)

        return app(environ, start)

    return tracked
