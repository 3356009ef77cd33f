"""Turning a row of a log into a case: what the referee decides, and what the platform claimed."""

from typing import Any, NamedTuple

from rummy_referee.contract import claims, limits
from rummy_referee.contract.problems import problem_of
from rummy_referee.contract.records import RECORD, Decision, rules_applied
from rummy_referee.hands.penalties import Penalty, cost_of
from rummy_referee.hands.rules import Rules
from rummy_referee.logs.cells import Cells
from rummy_referee.logs.reading import Reading
from rummy_referee.refusals import ImpossibleHand, InvalidRequest

WINS = ("won", "last_standing")
LAST_STANDING_ADVICE = "Write last_standing for one who won because the others went out."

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


def outcome_of(cells: Cells, reading: Reading) -> str:
    outcome, winner = cells.outcome(), cells.text("winner")
    if winner is not None and cells.winner() == cells.name("player"):
        return outcome if outcome in WINS else "won"
    if (
        outcome is None
        and winner is not None
        and not ("valid" in cells and reading.map.is_loose("winner"))
    ):
        return "lost"
    if outcome is None and "valid" not in cells:
        raise InvalidRequest("It has neither an outcome nor a verdict in valid.", ("outcome",))
    return outcome or "declared"


def case_of_cells(cells: Cells, outcome: str, reading: Reading) -> Case:
    valid, points = cells.flag("valid"), cells.points(may_gain=outcome in (*WINS, "declared"))
    if outcome == "invalid_declaration" and any(
        cells.cards(c) is not None for c in ("groups", "cards")
    ):
        outcome, valid = "declared", bool(valid)
    if outcome == "lost":
        decision, claimed = _judge_hand("score", cells, reading), {"valid": valid, "points": points}
    elif outcome in ("declared", "won"):
        decision = _judge_hand("validate", cells, reading)
        if outcome == "won" and (valid is None or not (decision.refused or decision.answer.valid)):
            valid = True
        claimed = {"valid": valid, "penalty": points}
    else:
        decision, claimed = _price(outcome, points, cells, reading), {"penalty": points}
    if not (claimed := {key: value for key, value in claimed.items() if value is not None}):
        raise InvalidRequest("It claims nothing that can be compared.")
    return Case(decision, claimed)


def _price(outcome: str, points: int | None, cells: Cells, reading: Reading) -> Decision:
    def ask(request: dict[str, Any]) -> Decision:
        return reading.decide("penalty", {**request, "rules": cells.rules()})

    if outcome == "left":
        return _leaving(ask({"event": "left", "turns_played": 0}), cells, reading)
    if outcome != "dropped":
        return ask(_EVENTS.get(outcome, {"event": outcome}))
    if (turns := cells.whole_number("turns_played")) is not None:
        return ask({"event": "drop", "turns_played": turns})
    # The log does not say which drop it was, so it is judged as the one nearer to its points.
    drops = [ask({"event": event}) for event in ("first_drop", "middle_drop")]
    return min(drops, key=lambda drop: drop.refused or abs(drop.answer.penalty - (points or 0)))


def _leaving(decision: Decision, cells: Cells, reading: Reading) -> Decision:
    """Leaving is priced as a drop only if the row says after how many turns."""
    if decision.refused or decision.answer.applied == "left":
        return decision
    if (turns := cells.whole_number("turns_played")) is not None:
        return reading.decide("penalty", {**decision.request, "turns_played": turns})
    rules = rules_applied(decision, reading.presets) or Rules()
    return decision._replace(answer=Penalty("left", cost_of("left", rules), rules.used))


def _judge_hand(op: str, cells: Cells, reading: Reading) -> Decision:
    request = {"wild_joker": cells.wild_joker(), "rules": cells.rules()}
    more = {"had_turn": cells.flag("had_turn")} if op == "score" else {}
    if (groups := cells.cards("groups")) is not None:
        return _if_possible(reading.decide(op, {**request, **more, "groups": groups}))
    if (cards := cells.cards("cards")) is None:
        advice = "" if op == "score" else f" {LAST_STANDING_ADVICE}"
        raise InvalidRequest(f"The row has no cards to judge.{advice}", ("groups",))
    arranged = reading.decide("arrange", {**request, "cards": cards})
    if arranged.refused:
        return arranged
    best = [group.cards for group in arranged.answer.groups]
    if arranged.answer.discard:
        best.append((arranged.answer.discard,))
    return _if_possible(reading.decide(op, {**request, **more, "groups": best}))


def _if_possible(decision: Decision) -> Decision:
    if decision.refused or decision.answer.possible:
        return decision
    return decision._replace(answer=problem_of(ImpossibleHand(decision.answer.reasons[0].message)))
