"""What the service keeps of its work: metrics, its own log and the decision log."""

import logging
import time

from rummy_referee.contract.pausing import pause
from rummy_referee.contract.records import Decision
from rummy_referee.web.logs import log
from rummy_referee.web.metrics import Metrics
from rummy_referee.web.settings import Settings

_SECONDS_BETWEEN_COMPLAINTS = 60


class Ledger:
    def __init__(self, settings: Settings) -> None:
        self.metrics = Metrics(settings.presets)
        self._access_log = settings.access_log
        self._quiet_until = 0.0
        self._decisions = None
        if settings.decision_log:
            from rummy_referee.web.decision_log import DecisionLog  # It needs POSIX.

            self._decisions = DecisionLog(
                settings.decision_log, settings.shared_folder, settings.presets
            )

    def decided(self, decisions: dict[str, Decision]) -> None:
        """By record id: one for a single call, or all those of a batch."""
        self.metrics.count_decisions(decisions.values())
        if self._decisions is None:
            return
        for record_id, decision in decisions.items():
            pause()
            # A shuffle would expose a live deal.
            if not decision.refused and decision.op != "shuffle":
                try:
                    self._decisions.write(record_id, decision)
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
