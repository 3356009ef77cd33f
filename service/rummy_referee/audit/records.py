"""Checking a record: the referee's answer to its request, against what it claims."""

from decimal import Decimal
from typing import Any

from rummy_referee.audit import gaps
from rummy_referee.audit.fees import less_the_fee, shared_like
from rummy_referee.audit.figures import Figure, charges_of, figures_of, winners_in, wrong_ones
from rummy_referee.audit.findings import (
    Charge,
    CheckedRecord,
    Finding,
    JudgedHand,
    Result,
    illegal_step,
    wrong_verdict,
)
from rummy_referee.audit.whole_deals import check_deal
from rummy_referee.contract.claims import Claim, Difference
from rummy_referee.contract.problems import in_words
from rummy_referee.contract.records import Decision, decide, rules_applied, with_option
from rummy_referee.contract.requests.cards import WildJokerField
from rummy_referee.contract.wire import brief
from rummy_referee.deals.playing import Play
from rummy_referee.deals.replaying import Replay
from rummy_referee.deals.scoring import DealScore
from rummy_referee.hands.declarations import Verdict
from rummy_referee.logs.coverage import Gap
from rummy_referee.logs.records import LoggedRecord, deal_of_record, refused_move_of
from rummy_referee.logs.settings import LogSettings
from rummy_referee.refusals import InvalidRequest, RefereeError

_DIFFERENCES_TOLD = 5
_OF_MONEY = (gaps.NO_AMOUNT, gaps.NO_PRIZE, gaps.NO_GAME_FOR_AMOUNT)


def check_record(record: LoggedRecord, settings: LogSettings) -> Result:
    try:
        claim = _claim_of(record, settings)
    except RefereeError as error:
        return Result([CheckedRecord([_new_finding(record, "unreadable", in_words(error))])])
    decision = decide(claim.op, claim.request, settings.presets)
    differences = decision.differences(claim.claimed, takes_text=True)
    if differences and _is_blind_to_a_foul(claim, decision):
        return _check_past_a_foul(record, decision, settings)
    figures = list(figures_of(decision, claim.claimed, record.player))
    checked = CheckedRecord(rules=rules_applied(decision, settings.presets))
    if differences and decision.refused:
        checked.findings.append(_of_a_refusal(record, decision))
    elif differences:
        checked.findings.append(_of_differences(record, decision, differences, figures))
    if taking := _of_too_high_a_fee(record, decision.answer, settings.fee_percent):
        checked.findings.append(taking)
    result = Result([checked])
    for figure in figures:
        if figure.is_money:
            result.count_amount(figure.claimed)
    result.gaps = _gaps_in(decision.answer, result.amounts_checked)
    return result


def _claim_of(record: LoggedRecord, settings: LogSettings) -> Claim:
    """Raises a RefereeError if the record has nothing that can be checked."""
    fields = record.read("op", "request", "claimed")
    op, request, claimed = fields["op"], record.request(settings), fields.get("claimed", {})
    if settings.what_if:
        request = with_option(request, *settings.what_if)
    claim = Claim(op, request, claimed)
    claim.require_something()
    if op == "shuffle" and request.get("seed") is None and "code" not in claimed:
        raise InvalidRequest("A shuffle with no seed cannot be repeated.", ("request", "seed"))
    return claim


def _gaps_in(answer: Any, amounts_checked: int) -> list[Gap]:
    if isinstance(answer, Replay):
        return [gaps.NO_NEW_STOCK] * answer.unverified_reshuffles
    return [gaps.NO_PRIZE] if hasattr(answer, "prize") and not amounts_checked else []


def _is_blind_to_a_foul(claim: Claim, decision: Decision) -> bool:
    has_a_foul = (
        isinstance(decision.answer, Replay | Play) and decision.answer.violation is not None
    )
    return has_a_foul and _flag_in(claim.claimed, "legal") is not False


def _flag_in(claimed: dict[str, Any], key: str) -> bool | None:
    """A log may keep its flags as text."""
    return {"true": True, "false": False}.get(str(claimed.get(key)).lower())


def _check_past_a_foul(record: LoggedRecord, decision: Decision, settings: LogSettings) -> Result:
    """A replay stops at an illegal move. A logged deal goes on, to judge what charges it can."""
    deal = deal_of_record(record, settings)
    result = check_deal(deal, settings)
    result.gaps = [gap for gap in result.gaps if gap not in _OF_MONEY]
    if refused := refused_move_of(record, deal, settings):
        step = len(deal.moves) + 1
        detail = illegal_step(step, refused, decision.answer.violation)
        finding = _new_finding(record, "illegal_move", detail)
        finding.step = step
        result.records[0].findings.insert(0, finding)
    return result


def _new_finding(record: LoggedRecord, kind: str, detail: str) -> Finding:
    origin = record.origin
    finding = Finding(
        kind, origin.place, detail, origin.id, record.player, position=origin.position
    )
    if record.holds_a_deal:
        finding.deal = origin.id or str(origin.place)
    return finding


def _of_a_refusal(record: LoggedRecord, decision: Decision) -> Finding:
    problem = decision.answer
    kind = "unreadable" if problem.code == InvalidRequest.code else problem.code
    return _new_finding(record, kind, in_words(problem))


def _of_too_high_a_fee(
    record: LoggedRecord, answer: Any, promised: Decimal | None
) -> Finding | None:
    """A settlement may be right by its own cut, though that is more than players were promised."""
    if promised is None or not hasattr(answer, "fee"):
        return None
    paid = answer.prize + answer.fee
    due = less_the_fee(paid, promised, places=-int(paid.as_tuple().exponent))
    if answer.prize >= due:
        return None
    detail = (
        f"The game is settled with a fee of {answer.fee:,f} out of {paid:,f}. "
        f"At {promised:f}% it is {paid - due:,f}."
    )
    finding = _new_finding(record, "wrong_amount", detail)
    winners = winners_in(answer)
    got = {player.id: player.prize for player in answer.players if player.id in winners}
    finding.charges = tuple(
        Charge(player, 0, share - got[player], got=got[player])
        for player, share in shared_like(got, due).items()
    )
    return finding


def _of_differences(
    record: LoggedRecord, decision: Decision, differences: list[Difference], figures: list[Figure]
) -> Finding:
    wrong = wrong_ones(figures)
    charges = charges_of(wrong, decision.answer)
    kind = _kind_of(decision.answer, record.document["claimed"], charges)
    finding = _new_finding(record, kind, _detail_of(differences, wrong, record.player))
    finding.charges, finding.hands = charges, _hands_to_show(decision, charges)
    return finding


def _kind_of(answer: Any, claimed: dict[str, Any], charges: tuple[Charge, ...]) -> str:
    if isinstance(answer, Verdict):
        if not answer.possible:
            return "impossible_hand"
        if _flag_in(claimed, "valid") not in (None, answer.valid):
            return "wrongly_rejected" if answer.valid else "wrongly_accepted"
    if any(charge.points > 0 for charge in charges):
        return "overcharged"
    if any(charge.points < 0 for charge in charges):
        return "undercharged"
    return "wrong_amount" if charges else "other"


def _detail_of(differences: list[Difference], wrong: list[Figure], player: str) -> str:
    """A wrong figure is told as a player would tell it, and so not as a difference too."""
    fields = {figure.field for figure in wrong}
    others = [each for each in differences if fields.isdisjoint(each.pointer.split("/")[-2:])]
    sentences = [_difference_in_words(each, player) for each in others[:_DIFFERENCES_TOLD]]
    sentences += [figure.in_words() for figure in wrong]
    if len(others) > _DIFFERENCES_TOLD:
        sentences.append(f"There are {len(others) - _DIFFERENCES_TOLD} more differences.")
    return " ".join(sentences)


def _difference_in_words(difference: Difference, player: str) -> str:
    place, claimed, actual = difference.pointer[1:], difference.claimed, difference.actual
    if place == "valid" and isinstance(claimed, bool):
        return wrong_verdict(player, actual)
    return f"For {place}, the log has {brief(claimed)}, and the rules give {brief(actual)}."


def _hands_to_show(decision: Decision, charges: tuple[Charge, ...]) -> tuple[JudgedHand, ...]:
    hands = _judged_hands(decision.answer, {charge.player for charge in charges})
    if not (hands and decision.rules):
        return ()
    wild_joker = WildJokerField().read(decision.request.get("wild_joker"))
    return tuple(
        JudgedHand(player, tuple(group.cards for group in hand.groups), wild_joker, decision.rules)
        for player, hand in hands.items()
    )


def _judged_hands(answer: Any, wronged: set[str]) -> dict[str, Any]:
    """Of a deal, they are the hands of the players who were wronged or, if none was, all."""
    if isinstance(answer, Replay | Play):
        answer = answer.result
    if isinstance(answer, Verdict):
        return {"": answer}
    if not isinstance(answer, DealScore):
        return {}
    shown = wronged or answer.points
    return {each.id: each.hand for each in answer.players if each.hand and each.id in shown}
