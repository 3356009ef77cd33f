"""Turning a row of a log into a case: what the referee decides, and what the platform claimed."""

from typing import Any, NamedTuple

from rummy_referee.contract import claims, limits
from rummy_referee.contract.problems import problem_of
from rummy_referee.contract.records import RECORD, Decision
from rummy_referee.hands.cards import HAND_SIZE
from rummy_referee.hands.pack import wrong_count
from rummy_referee.logs.cells import Cells
from rummy_referee.logs.reading import Reading
from rummy_referee.logs.tables import Needs
from rummy_referee.refusals import ImpossibleHand, InvalidRequest

NEEDS: Needs = (("wild_joker",), ("groups", "cards"), ("outcome", "valid"), ("valid", "points"))

# The penalty request that prices each outcome which needs no cards.
_EVENTS: dict[str, dict[str, Any]] = {
    "missed_turns": {"event": "missed_turns", "missed_turns": limits.COUNT},
    "last_standing": {"event": "missed_turns", "missed_turns": 0},
}


class Case(NamedTuple):
    decision: Decision
    claimed: dict[str, Any]


def case_of_record(record: dict[str, Any], reading: Reading) -> Case:
    read = RECORD.read_request({key: record.get(key) for key in ("op", "request", "claimed")})
    op, request, claimed = read["op"], read["request"], read.get("claimed", {})
    claims.Claim(op, request, claimed).require_something()
    if op == "shuffle" and request.get("seed") is None and "code" not in claimed:
        raise InvalidRequest("A shuffle with no seed cannot be repeated.", ("request", "seed"))
    return Case(reading.decide(op, request), claimed)


def case_of_cells(cells: Cells, reading: Reading) -> Case:
    outcome, valid, points = cells.outcome(), cells.flag("valid"), cells.whole_number("points")
    if outcome is None and valid is None:
        raise InvalidRequest("It has neither an outcome nor a verdict in valid.", ("outcome",))
    if outcome == "invalid_declaration" and any(
        cells.cards(column) is not None for column in ("groups", "cards")
    ):
        outcome, valid = "declared", bool(valid)
    if outcome in (None, "declared", "won"):
        decision, claimed = (
            _judge_hand("validate", cells, reading),
            {"valid": valid, "penalty": points},
        )
    elif outcome == "lost":
        decision, claimed = _judge_hand("score", cells, reading), {"valid": valid, "points": points}
    else:
        request = {**_EVENTS.get(str(outcome), {"event": outcome}), "rules": cells.rules()}
        decision, claimed = reading.decide("penalty", request), {"penalty": points}
    claimed = {key: value for key, value in claimed.items() if value is not None}
    claims.Claim(decision.op, decision.request, claimed).require_something()
    return Case(decision, claimed)


def _judge_hand(op: str, cells: Cells, reading: Reading) -> Decision:
    request = {"wild_joker": cells.wild_joker(), "rules": cells.rules()}
    if (groups := cells.cards("groups")) is None:
        if (cards := cells.cards("cards")) is None:
            raise InvalidRequest("The row has no cards to judge.", ("groups",))
        arranged = reading.decide("arrange", {**request, "cards": cards})
        if arranged.refused:
            return arranged
        if arranged.answer.discard:
            return _impossible(arranged, wrong_count(HAND_SIZE + 1))
        groups = [group.cards for group in arranged.answer.groups]
    request["groups"] = groups
    if op == "score":
        request["had_turn"] = cells.flag("had_turn")
    decision = reading.decide(op, request)
    if not (decision.refused or decision.answer.possible):
        return _impossible(decision, decision.answer.reasons[0].message)
    return decision


def _impossible(decision: Decision, why: str) -> Decision:
    return decision._replace(answer=problem_of(ImpossibleHand(why)))
