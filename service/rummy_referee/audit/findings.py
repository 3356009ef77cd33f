"""Re-judging one row: nothing if it agrees, else a finding."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from rummy_referee.audit.cases import Case, case_of_cells, case_of_record
from rummy_referee.contract import limits
from rummy_referee.contract.claims import Difference, describe
from rummy_referee.contract.problems import problem_of
from rummy_referee.files.lines import Broken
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
    charges = tuple(_charges(case.claimed, answer, player))
    detail = "; ".join(map(describe, differences[:5]))
    if len(differences) > 5:
        detail += f"; and {len(differences) - 5} more"
    return Finding(_kind(case, charges), row_id, player, detail, charges)


def _kind(case: Case, charges: tuple[Charge, ...]) -> str:
    claimed, answer = case.claimed, case.decision.answer
    valid = getattr(answer, "valid", None)
    if not getattr(answer, "possible", True):
        return "impossible_hand"
    if valid is not None and claimed.get("valid") is (not valid):
        return "wrongly_rejected" if valid else "wrongly_accepted"
    if getattr(answer, "violation", None) and claimed.get("legal") is not False:
        return "illegal_move"
    if charges:
        return "overcharged" if any(c.claimed > c.due for c in charges) else "undercharged"
    return "other"


def _charges(claimed: Any, answer: Any, player: str) -> Iterator[Charge]:
    if hasattr(answer, "result"):
        claimed, answer = claimed.get("result"), answer.result
    if not isinstance(claimed, dict) or not getattr(answer, "possible", True):
        return
    if hasattr(answer, "players"):
        pairs = list(_at_table(claimed, answer.players))
    else:
        key = "penalty" if hasattr(answer, "penalty") else "points"
        pairs = [(player, claimed.get(key), getattr(answer, key, None))]
    charged = set()
    for name, points, due in pairs:
        if due is not None and _is_points(points) and points != due and name not in charged:
            charged.add(name)
            yield Charge(name, int(points), due)


def _at_table(claimed: dict[str, Any], players: Sequence[Any]) -> Iterator[tuple[str, Any, Any]]:
    """A deal states each player's points twice: by id, and in the list of players."""
    dues = {player.id: getattr(player, "points", None) for player in players}
    if isinstance(by_id := claimed.get("points"), dict):
        yield from ((name, points, dues.get(name)) for name, points in by_id.items())
    if isinstance(listed := claimed.get("players"), list):
        for player, entry in zip(players, listed, strict=False):
            if isinstance(entry, dict):
                name = str(entry.get("id", player.id))
                yield name, entry.get("points"), dues.get(name)


def _is_points(value: Any) -> bool:
    is_number = type(value) is int or isinstance(value, Decimal)
    return is_number and -limits.COUNT <= value <= limits.COUNT and value == int(value)
