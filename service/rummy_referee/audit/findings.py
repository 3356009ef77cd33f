"""What is wrong with a case, and what it cost."""

from decimal import Decimal
from typing import Any, NamedTuple

from rummy_referee.audit.cases import LAST_STANDING_ADVICE, Case
from rummy_referee.contract import OPERATIONS, limits
from rummy_referee.contract.claims import Difference
from rummy_referee.contract.wire import brief
from rummy_referee.deals.moves import Violation
from rummy_referee.deals.replaying import Replay
from rummy_referee.hands.declarations import Verdict
from rummy_referee.logs.reading import in_words
from rummy_referee.refusals import quote

KINDS = {
    "wrongly_rejected": "A valid hand was called invalid",
    "overcharged": "Too many points were charged",
    "wrongly_accepted": "An invalid hand was called valid",
    "undercharged": "Too few points were charged",
    "illegal_move": "A deal had an illegal move",
    "impossible_hand": "The cards cannot exist",
    "impossible_deal": "The rows of a deal cannot all be true",
    "not_allowed": "The rules forbid what was done",
    "other": "Another part of the answer differs",
    "unreadable": "The row could not be read",
}
_DIFFERENCES_TOLD = 5


class Charge(NamedTuple):
    """What a player was charged, against what was due."""

    player: str
    claimed: int
    due: int


class Finding(NamedTuple):
    kind: str
    detail: str
    charges: tuple[Charge, ...] = ()
    id: str = ""
    player: str = ""
    point_value: Decimal | None = None

    @property
    def overcharged(self) -> int:
        return sum(max(charge.claimed - charge.due, 0) for charge in self.charges)

    @property
    def undercharged(self) -> int:
        return sum(max(charge.due - charge.claimed, 0) for charge in self.charges)


def finding_of(
    case: Case, differences: list[Difference], player: str, outcome: str | None = None
) -> Finding:
    answer = case.decision.answer
    if case.decision.refused:
        return Finding(
            "unreadable" if answer.code == "invalid_request" else answer.code, in_words(answer)
        )
    if isinstance(answer, Replay) and answer.violation and case.claimed.get("legal") is not False:
        return _illegal_move(answer.violation, case.decision.request["moves"])
    charges = _charges(case, player)
    told = [_told(difference) for difference in differences[:_DIFFERENCES_TOLD]]
    if untold := len(differences) - len(told):
        told.append(f"There are {untold} more differences.")
    kind = _kind(case, charges)
    if kind == "wrongly_accepted" and outcome == "won":
        told.append(LAST_STANDING_ADVICE)
    return Finding(kind, " ".join(told), charges)


def _illegal_move(violation: Violation, moves: list[dict[str, Any]]) -> Finding:
    move = moves[violation.move]
    player = str(move.get("player", ""))
    what = f"{move['move']} by {quote(player)}" if player else move["move"]
    detail = f"Move {violation.move} (counted from 0), a {what}, is illegal. {violation.message}"
    return Finding("illegal_move", detail, player=player)


def _told(difference: Difference) -> str:
    place, claimed, actual = (
        difference.pointer[1:],
        brief(difference.claimed),
        brief(difference.actual),
    )
    if place == "valid" and isinstance(difference.claimed, bool):
        said, found = ("valid", "invalid") if difference.claimed else ("invalid", "valid")
        return f"The log calls the hand {said}, and it is {found}."
    if place in ("points", "penalty"):
        return f"The log charges {claimed} points, and the rules give {actual}."
    return f"For {place}, the log has {claimed}, and the rules give {actual}."


def _kind(case: Case, charges: tuple[Charge, ...]) -> str:
    claimed, answer = case.claimed, case.decision.answer
    if isinstance(answer, Verdict) and not answer.possible:
        return "impossible_hand"
    if isinstance(answer, Verdict) and claimed.get("valid") is (not answer.valid):
        return "wrongly_rejected" if answer.valid else "wrongly_accepted"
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
