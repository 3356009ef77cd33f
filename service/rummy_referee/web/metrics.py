"""Prometheus metrics. Every label comes from a closed list."""

import os
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any, get_args

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, Metric, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from rummy_referee.contract.operations import OPERATIONS
from rummy_referee.contract.problems import STATUSES
from rummy_referee.contract.records import Decision
from rummy_referee.deals.moves import ViolationCode
from rummy_referee.deals.playing import Play
from rummy_referee.hands.declarations import Score, Validation
from rummy_referee.hands.penalties import Applied, Penalty
from rummy_referee.hands.reasons import ReasonCode
from rummy_referee.hands.rules import Presets
from rummy_referee.hands.search import KIND
from rummy_referee.version import __version__
from rummy_referee.web.settings import METRICS_FOLDER

MEDIA_TYPE = "text/plain; version=0.0.4; charset=utf-8"
UNMATCHED = "unmatched"

_NO_OP = "unknown"
_STATUSES = sorted(
    {200, 206, 300, 304, 308, 412, 414, 416, *(status for status, _ in STATUSES.values())}
)
_SECONDS = (1e-4, 2.5e-4, 5e-4, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
_POINTS = (0, 10, 20, 30, 40, 50, 60, 70, 80, 100, 130)


class Metrics:
    def __init__(self, presets: Presets, routes: Iterable[str]) -> None:
        self._registry = CollectorRegistry()
        requests = self._new(Counter, "requests", "HTTP requests answered.", "route", "status")
        seconds = self._new(
            Histogram, "request_duration_seconds", "Time to answer.", "route", buckets=_SECONDS
        )
        self._seconds = {route: seconds.labels(route) for route in sorted({*routes, UNMATCHED})}
        self._requests = {key: requests.labels(*key) for key in product(self._seconds, _STATUSES)}
        claims = self._new(Counter, "claims", "Records that carried a claim.", "op", "agrees")
        self._claims = {
            (op, agrees): claims.labels(op, str(agrees).lower())
            for op, agrees in product([*OPERATIONS, _NO_OP], (True, False))
        }
        declared = self._new(Counter, "declarations", "Declarations judged.", "valid", "preset")
        self._declarations = {
            (valid, preset): declared.labels(str(valid).lower(), preset)
            for valid in (True, False)
            for preset in presets
        }
        self._reasons = self._by("code", get_args(ReasonCode), "reasons", "Faults declared.")
        self._penalties = self._by("applied", get_args(Applied), "penalties", "Penalties priced.")
        codes = get_args(ViolationCode)
        self._illegal_moves = self._by("code", codes, "illegal_moves", "Illegal moves in play.")
        self._finished = self._new(Counter, "deals_finished", "Deals finished in play.")
        self._timeouts = self._new(Counter, "timeouts", "Timeouts and missed turns in play.")
        self._reshuffles = self._new(Counter, "reshuffles", "Reshuffles in play.")
        self._decisions = self._by("op", OPERATIONS, "decisions", "Operations answered.")
        self._refusals = self._by("code", STATUSES, "refusals", "Requests and records refused.")
        self._deadwood = self._new(Histogram, "deadwood_points", "Deadwood.", buckets=_POINTS)
        self.unlogged = self._new(Counter, "decision_log_errors", "Decisions not logged.")
        build = self._new(Gauge, "build_info", "The version.", "version", multiprocess_mode="max")
        build.labels(__version__).set(1)
        search = self._new(Gauge, "search_info", "The search.", "kind", multiprocess_mode="max")
        search.labels(KIND).set(1)

    def count_request(self, route: str, status: int, seconds: float) -> None:
        self._requests[route, status if status in _STATUSES else status // 100 * 100].inc()
        self._seconds[route].observe(seconds)

    def count_claim(self, op: str, agrees: bool) -> None:
        self._claims[op if op in OPERATIONS else _NO_OP, agrees].inc()

    def count_refusal(self, code: str) -> None:
        self._refusals[code].inc()

    def count_decision(self, decision: Decision) -> None:
        answer = decision.answer
        if decision.refused:
            self.count_refusal(answer.code)
            return
        self._decisions[decision.op].inc()
        if isinstance(answer, (Validation, Score)):
            self._deadwood.observe(answer.deadwood)
        if isinstance(answer, Validation):
            self._declarations[answer.valid, answer.rules.preset].inc()
            for reason in answer.reasons:
                self._reasons[reason.code].inc()
        elif isinstance(answer, Penalty):
            self._penalties[answer.applied].inc()
        elif isinstance(answer, Play):
            for series in self._series_of_play(answer, len(decision.request.get("moves") or ())):
                series.inc()

    def _series_of_play(self, answer: Play, moves: int) -> Iterator[Counter]:
        """Only of its last move, since every earlier one was the last of an earlier call."""
        if answer.violation and answer.violation.move == moves - 1:
            yield self._illegal_moves[answer.violation.code]
        if last := answer.last_move:
            yield from map(self._reasons.__getitem__, last.reasons)
            if last.valid is not None:
                yield self._declarations[last.valid, answer.rules.preset]
            if last.applied != "none":
                yield self._penalties[last.applied]
            if last.finished:
                yield self._finished
            if last.timed_out:
                yield self._timeouts
            if last.reshuffled:
                yield self._reshuffles

    def exposition(self) -> bytes:
        return generate_latest(self)

    def collect(self) -> Iterator[Metric]:
        registry = self._registry
        if METRICS_FOLDER in os.environ:
            MultiProcessCollector(registry := CollectorRegistry())  # type: ignore[no-untyped-call]
        for family in registry.collect():
            if family.name == "rummy_referee_requests":  # Most routes never give most statuses.
                family.samples = [s for s in family.samples if s.value and s.name.endswith("total")]
            yield family

    def _new(self, kind: Any, name: str, about: str, *labels: str, **how: Any) -> Any:
        return kind(f"rummy_referee_{name}", about, labels, registry=self._registry, **how)

    def _by(self, label: str, values: Any, name: str, about: str) -> dict[str, Counter]:
        """Every series starts at 0, so that rate() sees its first increase."""
        counter = self._new(Counter, name, about, label)
        return {value: counter.labels(value) for value in values}
