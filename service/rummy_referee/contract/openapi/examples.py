"""Every request's examples. Their answers are worked out, so they cannot go stale."""

from typing import Any

from rummy_referee.contract.operations import OPERATIONS, run
from rummy_referee.contract.records import BATCH
from rummy_referee.contract.requests.samples import Examples
from rummy_referee.contract.wire import plain


def examples() -> dict[str, Examples]:
    """By op, then by the example's name."""
    requests = {name: op.request for name, op in OPERATIONS.items()} | {"batch": BATCH}
    return {name: request.examples(_ask) for name, request in requests.items()}


def _ask(op: str, request: Any) -> Any:
    return plain(run(op, request))
