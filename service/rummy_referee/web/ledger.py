"""What the service keeps of its work: metrics, its own log and the decision log."""

import logging
import time
from typing import Any

from rummy_referee.contract.records import Decision, Judged
from rummy_referee.deals.playing import Play
from rummy_referee.pausing import pause
from rummy_referee.web.logs import log
from rummy_referee.web.metrics import Metrics
from rummy_referee.web.settings import Settings

_SECONDS_BETWEEN_COMPLAINTS = 60


def _is_a_repeat(decision: Decision) -> bool:
    return isinstance(decision.answer, Play) and bool(decision.request.get("again"))


class Ledger:
    def __init__(self, settings: Settings, routes: list[str]) -> None:
        self.metrics = Metrics(settings.presets, routes)
        self._access_log = settings.access_log
        self._unlogged_ops = settings.decision_log_skip
        self._quiet_until = 0.0
        self._decisions = None
        if settings.decision_log:
            from rummy_referee.web.decision_log import DecisionLog  # It needs POSIX.

            self._decisions = DecisionLog(settings.decision_log, settings)

    def decided(self, request_id: str, decision: Decision) -> None:
        if not _is_a_repeat(decision):
            self.metrics.count_decision(decision)
            self._keep(request_id, decision)

    def decided_batch(self, request_id: str, batch: list[Judged]) -> None:
        for index, (decision, result, claimed) in enumerate(batch):
            if _is_a_repeat(decision):
                continue
            self.metrics.count_decision(decision)
            if claimed is not None:
                self.metrics.count_claim(decision.op, result["agrees"])
            self._keep(f"{request_id}/{index}", decision, None if result.get("agrees") else claimed)

    def _keep(
        self, record_id: str, decision: Decision, disputed: dict[str, Any] | None = None
    ) -> None:
        if decision.op in self._unlogged_ops:
            return
        answer = decision.answer
        is_under_way = isinstance(answer, Play) and answer.legal and not answer.finished
        if self._decisions and (disputed is not None or not (decision.refused or is_under_way)):
            pause()
            try:
                self._decisions.write(record_id, decision, disputed)
            except OSError as error:
                self._unlogged(record_id, error)

    def answered(self, request_id: str, route: str, status: int, seconds: float) -> None:
        self.metrics.count_request(route, status, seconds)
        if self._access_log or status >= 400:
            ms = round(seconds * 1000, 2)
            log(logging.INFO, "request", request_id=request_id, route=route, status=status, ms=ms)

    def _unlogged(self, record_id: str, error: OSError) -> None:
        self.metrics.unlogged.inc()
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + _SECONDS_BETWEEN_COMPLAINTS
            message = f"The decision log cannot be written: {error.strerror}. Verdicts go on."
            log(logging.ERROR, message, request_id=record_id)
