"""How a log is to be understood."""

from dataclasses import dataclass, field
from typing import Any

from rummy_referee.contract.problems import Problem
from rummy_referee.contract.records import Decision, decide, with_option, with_rules
from rummy_referee.contract.requests.deals import LoggedMove
from rummy_referee.hands.rules import BUILT_IN_PRESETS, OptionValue, Rules
from rummy_referee.logs import documents
from rummy_referee.logs.maps import NO_MAP, Map
from rummy_referee.refusals import InvalidRequest, RefereeError

_MOVE_KEYS = frozenset(LoggedMove().by_key)


@dataclass(frozen=True)
class Reading:
    presets: dict[str, Rules] = field(default_factory=lambda: dict(BUILT_IN_PRESETS))
    rules: Any = None
    """For rows that name none."""
    map: Map = NO_MAP
    what_if: tuple[str, OptionValue] | None = None
    """An option to impose on every row."""

    def decide(self, op: str, request: dict[str, Any]) -> Decision:
        request = with_rules(request, self.rules)
        if self.what_if:
            request = with_option(request, *self.what_if)
        return decide(op, request, self.presets)


def parse_record(line: str) -> dict[str, Any]:
    """A platform's own fields, beside the record's or a move's, are let be as extra columns are."""
    record = documents.decode(line)
    if not isinstance(record, dict):
        raise InvalidRequest("A record is a JSON object.")
    if record.get("op") == "replay" and isinstance(request := record.get("request"), dict):
        for move in request["moves"] if isinstance(request.get("moves"), list) else ():
            for key in move.keys() - _MOVE_KEYS if isinstance(move, dict) else ():
                del move[key]
    return record


def in_words(error: RefereeError | Problem) -> str:
    """A refusal for someone who reads logs, and may never have seen a JSON Pointer."""
    faults = [(fault.pointer[1:], fault.detail) for fault in error.errors]
    return " ".join(f"In {place}: {why}" if place else why for place, why in faults) or error.detail
