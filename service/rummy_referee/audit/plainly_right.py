"""A short way for the commonest record and row: the figures of one grouped hand, which are right.

Anything else goes the whole way, so nothing here can make a finding. A test holds both ways to the
same result.
"""

from typing import Any

from rummy_referee.audit import gaps
from rummy_referee.audit.findings import CheckedRecord, Result
from rummy_referee.contract import OPERATIONS
from rummy_referee.hands.cards import Card, Groups, WildJoker, cards_of
from rummy_referee.hands.declarations import weigh
from rummy_referee.hands.melding import melding_of
from rummy_referee.hands.pack import require_in_pack, require_possible
from rummy_referee.hands.penalties import cost_of
from rummy_referee.hands.points import loser_points
from rummy_referee.hands.rules import Rules
from rummy_referee.logs.deal import Form, LoggedDeal
from rummy_referee.logs.records import LoggedRecord
from rummy_referee.logs.rows import SeatRow
from rummy_referee.logs.settings import LogSettings
from rummy_referee.refusals import RefereeError

_FIGURES = {
    "score": frozenset({"valid", "deadwood", "points"}),
    "validate": frozenset({"valid", "deadwood", "penalty"}),
}


def confirm_record(record: LoggedRecord, settings: LogSettings) -> Result | None:
    """None says nothing of whether the record is right."""
    if not _claims_only_figures(record.op, record.document.get("claimed")):
        return None
    try:
        asked = OPERATIONS[record.op].read(record.request(settings), settings.presets)
        due = _figures_due(**asked)
    except RefereeError:
        return None
    for name, figure in record.document["claimed"].items():
        if figure != due[name] or type(figure) is not type(due[name]):
            return None
    return Result([CheckedRecord([], asked["rules"])])


def confirm_row(deal: LoggedDeal, settings: LogSettings) -> Result | None:
    """None says nothing of whether the row is right."""
    if deal.form is not Form.LONE_ROW or not deal.seats or deal.why_no_money:
        return None
    row, facts = deal.seats[0], deal.facts
    if not (row.groups and facts.wild_joker and _claims_only_a_loss(row)):
        return None
    rules = settings.rules_for(facts.rules)
    if rules.game != "points" or deal.is_void:
        return None
    try:
        due = _figures_due(row.groups, facts.wild_joker, rules, had_turn=row.had_turn is not False)
    except RefereeError:
        return None
    if row.points != due["points"]:
        return None
    return Result([CheckedRecord([], rules)], [], [gaps.NO_AMOUNT, gaps.NO_DEAL])


def _claims_only_figures(op: Any, claimed: Any) -> bool:
    if not (isinstance(op, str) and op in _FIGURES and isinstance(claimed, dict)):
        return False
    return bool(claimed) and _FIGURES[op].issuperset(claimed)


def _claims_only_a_loss(row: SeatRow) -> bool:
    says_more = row.valid is not None or row.amount is not None or row.of_the_deal.winner
    return row.outcome == "lost" and not says_more and not row.faults


def _figures_due(
    groups: Groups,
    wild_joker: WildJoker,
    rules: Rules,
    had_turn: bool = True,
    discard: Card | None = None,
) -> dict[str, int]:
    """Raises a RefereeError if the cards cannot exist."""
    cards = cards_of(groups)
    require_possible(cards, rules, ())
    if discard:
        require_in_pack([*cards, discard], rules, ())
    weight = weigh(groups, melding_of(rules, wild_joker))
    return {
        "valid": weight.valid,
        "deadwood": weight.deadwood,
        "points": loser_points(weight.deadwood, weight.lives, had_turn, rules),
        "penalty": 0 if weight.valid else cost_of("invalid_declaration", rules),
    }
