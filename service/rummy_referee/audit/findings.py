"""Re-judging one row: nothing if it agrees, else a finding."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from rummy_referee.audit.cases import Case, case_of_cells, case_of_record
from rummy_referee.contract import OPERATIONS, limits
from rummy_referee.contract.claims import Difference, describe
from rummy_referee.contract.problems import problem_of
from rummy_referee.deals.replaying import Replay
from rummy_referee.files.lines import Broken
from rummy_referee.hands.declarations import Verdict
from rummy_referee.logs.cells import Cells
from rummy_referee.logs.reading import Reading, parse_record
from rummy_referee.logs.sources import Content
from rummy_referee.refusals import InvalidRequest, RefereeError

KINDS = {
    "wrongly_rejected": "A valid hand was called invalid",
    "wrongly_accepted": "An invalid hand was called valid",
    "overcharged": "Too many points were charged",
    "undercharged": "Too few points were charged",
    "illegal_move": "A deal had an illegal move",
    "impossible_hand": "The cards cannot exist",
    "not_allowed": "The rules forbid what was done",
    "other": "Another part of the answer differs",
    "unreadable": "The row could not be read",
}
_LONGEST_LABEL = 200


class Charge(NamedTuple):
    """What a player was charged, against what was due."""

    player: str
    claimed: int
    due: int


class Finding(NamedTuple):
    kind: str
    id: str
    player: str
    detail: str
    charges: tuple[Charge, ...] = ()

    @property
    def overcharged(self) -> int:
        return sum(max(charge.claimed - charge.due, 0) for charge in self.charges)

    @property
    def undercharged(self) -> int:
        return sum(max(charge.due - charge.claimed, 0) for charge in self.charges)


def examine_all(contents: Sequence[Content], reading: Reading) -> dict[int, Finding]:
    """The findings of a chunk of rows, by index. This is what each job runs."""
    examined = (examine(content, reading)[0] for content in contents)
    return {index: finding for index, finding in enumerate(examined) if finding}


def examine(content: Content, reading: Reading) -> tuple[Finding | None, Case | None]:
    labels: dict[str, Any] = {}
    try:
        if isinstance(content, Broken):
            raise InvalidRequest(content.why)
        if isinstance(content, str):
            labels = parse_record(content, reading.vocabulary)
            case = case_of_record(labels, reading)
        else:
            labels = content
            case = case_of_cells(Cells(content, reading.vocabulary), reading)
    except RefereeError as error:
        return Finding("unreadable", *_labels(labels), str(problem_of(error))), None
    differences = case.decision.differences(case.claimed)
    return _finding(case, differences, *_labels(labels)) if differences else None, case


def _labels(labels: dict[str, Any]) -> tuple[str, str]:
    row_id, player = (labels.get(key) for key in ("id", "player"))
    return _label(row_id), _label(player)


def _label(value: object) -> str:
    return "" if value is None else str(value)[:_LONGEST_LABEL]


def _finding(case: Case, differences: list[Difference], row_id: str, player: str) -> Finding:
    answer = case.decision.answer
    if case.decision.refused:
        kind = "unreadable" if answer.code == "invalid_request" else answer.code
        return Finding(kind, row_id, player, str(answer))
    charges = _charges(case, player)
    detail = "; ".join(map(describe, differences[:5]))
    if len(differences) > 5:
        detail += f"; and {len(differences) - 5} more"
    return Finding(_kind(case, charges), row_id, player, detail, charges)


def _kind(case: Case, charges: tuple[Charge, ...]) -> str:
    claimed, answer = case.claimed, case.decision.answer
    if isinstance(answer, Verdict) and not answer.possible:
        return "impossible_hand"
    if isinstance(answer, Verdict) and claimed.get("valid") is (not answer.valid):
        return "wrongly_rejected" if answer.valid else "wrongly_accepted"
    if isinstance(answer, Replay) and answer.violation and claimed.get("legal") is not False:
        return "illegal_move"
    if charges:
        return "overcharged" if any(c.claimed > c.due for c in charges) else "undercharged"
    return "other"


def _charges(case: Case, player: str) -> tuple[Charge, ...]:
    """Each player's first difference, since a claim may state their points twice."""
    charges: dict[str | None, Charge] = {}
    op, _, answer = case.decision
    for name, points, due in OPERATIONS[op].charges(case.claimed, answer):
        if _is_points(points) and points != due:
            charges.setdefault(name, Charge(name or player, int(points), due))
    return tuple(charges.values())


def _is_points(value: Any) -> bool:
    is_number = type(value) is int or isinstance(value, Decimal)
    return is_number and -limits.COUNT <= value <= limits.COUNT and value == int(value)
