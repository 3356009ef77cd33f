"""Checking a record: the referee's answer to its request, against what it claims."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any, NamedTuple

from rummy_referee.audit.findings import (
    IN_WORDS,
    NO_AMOUNT,
    NO_NEW_STOCK,
    NO_PRIZE,
    Charge,
    Checked,
    Finding,
    JudgedHand,
    Result,
    who,
    wrong_verdict,
)
from rummy_referee.audit.whole_deals import check_deal
from rummy_referee.contract import limits
from rummy_referee.contract.claims import Claim, Difference, number_in
from rummy_referee.contract.records import RECORD, Decision, decide, rules_applied, with_option
from rummy_referee.contract.requests.cards import WildJokerField
from rummy_referee.contract.requests.fields import PlayerId
from rummy_referee.contract.wire import brief
from rummy_referee.deals.playing import Play
from rummy_referee.deals.replaying import Replay
from rummy_referee.deals.scoring import DealScore
from rummy_referee.games.classic import ClassicSettlement
from rummy_referee.hands.declarations import Verdict
from rummy_referee.hands.rules import Rules
from rummy_referee.logs.deal import OF_A_DEAL, LoggedDeal, LoggedRecord, deal_of_replay, request_of
from rummy_referee.logs.facts import Reading, in_words
from rummy_referee.refusals import InvalidRequest, RefereeError

_DIFFERENCES_TOLD = 5


class _Figure(NamedTuple):
    """A field of an answer in which a player can be wronged."""

    is_money: bool
    more_is_worse: bool
    told: str


_FIGURES = {
    "points": _Figure(False, True, "was charged {} points for {}"),
    "penalty": _Figure(False, True, "was charged {} points for {}"),
    "total": _Figure(False, True, "has a total of {}"),
    "chips": _Figure(False, False, "has {} chips"),
    "pays": _Figure(True, True, "paid {}"),
    "prize": _Figure(True, False, "got a prize of {}"),
}
_CHARGED_FOR = {"validate": "a show", "score": "a losing hand", "arrange": "a hand"}


class _Due(NamedTuple):
    player: str
    field: str
    claimed: Any
    due: Any
    what: str


def check_record(record: LoggedRecord, reading: Reading) -> Result:
    try:
        decision, claimed = _decided(record, reading)
    except RefereeError as error:
        return Result([Checked([_found(record, "unreadable", in_words(error))])])
    answer = decision.answer
    result = Result([checked := Checked(rules=rules_applied(decision, reading.presets))])
    dues = [] if decision.refused else list(_dues(decision, claimed, record.facts.player))
    result.amounts_checked = sum(_FIGURES[due.field].is_money for due in dues)
    if hasattr(answer, "prize") and not result.amounts_checked:
        result.gaps.append(NO_PRIZE)
    if isinstance(answer, Replay):
        result.gaps += [NO_NEW_STOCK] * answer.unverified_reshuffles
    differences = decision.differences(claimed, takes_text=True)
    if isinstance(answer, Replay | Play) and answer.violation and differences and _missed(claimed):
        return _check_past_a_foul(record, decision, reading)
    if decision.refused and differences:
        kind = "unreadable" if answer.code == InvalidRequest.code else answer.code
        checked.findings = [_found(record, kind, in_words(answer))]
    elif differences:
        assert checked.rules
        checked.findings = [_finding(record, decision, checked.rules, differences, dues)]
    return result


def _decided(record: LoggedRecord, reading: Reading) -> tuple[Decision, dict[str, Any]]:
    read = RECORD.read_request({key: record.value.get(key) for key in ("op", "request", "claimed")})
    op, request, claimed = read["op"], request_of(record, reading), read.get("claimed", {})
    Claim(op, request, claimed).require_something()
    if op == "shuffle" and request.get("seed") is None and "code" not in claimed:
        raise InvalidRequest("A shuffle with no seed cannot be repeated.", ("request", "seed"))
    if reading.what_if:
        request = with_option(request, *reading.what_if)
    return decide(op, request, reading.presets), claimed


def _missed(claimed: dict[str, Any]) -> bool:
    """Whether the claim is blind to an illegal move."""
    return str(claimed.get("legal")).lower() != "false"


def _check_past_a_foul(record: LoggedRecord, decision: Decision, reading: Reading) -> Result:
    """A replay stops at an illegal move. A logged deal goes on, to judge what charges it can."""
    deal = with_claimed_points(deal_of_replay(record, reading), record)
    result = check_deal(deal, reading)
    result.gaps = [gap for gap in result.gaps if gap not in (NO_AMOUNT, NO_PRIZE)]
    if decision.op == "play":  # Its replay has only the legal moves.
        move, _, why = vars(decision.answer.violation).values()
        detail = f"Move {move} (counted from 0) is illegal. {why}"
        result.records[0].findings.insert(0, _found(record, "illegal_move", detail))
    return result


def with_claimed_points(deal: LoggedDeal, record: LoggedRecord) -> LoggedDeal:
    claimed = record.value.get("claimed")
    stated = claimed.get("result") if isinstance(claimed, dict) else None
    players = [seat.player for seat in deal.seats]
    charged = {p: number_in(entry.get("points")) for p, entry in _entries(stated, players)[::-1]}
    for seat in deal.seats:
        points = charged.get(seat.player)
        seat.points = int(points) if points is not None and _is_points(points) else None
    return deal


def _found(record: LoggedRecord, kind: str, detail: str) -> Finding:
    row = record.facts
    deal = row.id or str(row.place) if record.value["op"] in OF_A_DEAL else ""
    return Finding(kind, row.place, detail, row.id, row.player, position=row.position, deal=deal)


def _entries(claimed: Any, players: list[str]) -> list[tuple[str, dict[str, Any]]]:
    """What a claim says of each player. A deal may state their points twice: by id, and listed."""
    if not isinstance(claimed, dict):
        return []
    by_id, listed = claimed.get("points"), claimed.get("players")
    entries = [(p, {"points": n}) for p, n in by_id.items()] if isinstance(by_id, dict) else []
    for player, entry in zip(players, listed if isinstance(listed, list) else (), strict=False):
        if isinstance(entry, dict):
            entries.append((str(PlayerId.as_text(entry.get("id", player))), entry))
    return [(player, entry) for player, entry in entries if player in players]


def _dues(decision: Decision, claimed: Any, player: str) -> Iterator[_Due]:
    """Each figure that the claim states for a player, beside the answer's."""
    answer = decision.answer
    if isinstance(answer, Replay | Play):
        answer, claimed = answer.result, claimed.get("result")
    owners = {getattr(each, "id", ""): each for each in getattr(answer, "players", ())}
    entries = _entries(claimed, list(owners))
    if not owners and isinstance(claimed, dict) and getattr(answer, "possible", True):
        owners, entries = {player: answer}, [(player, claimed)]
    winners = getattr(answer, "winners", None) or [getattr(answer, "winner", None)]
    if len(winners) == 1 and winners[0] and isinstance(claimed, dict) and "prize" in claimed:
        entries.append((winners[0], {"prize": claimed["prize"]}))
    for name, entry in entries:
        for field in _FIGURES.keys() & entry.keys():
            stated, due = number_in(entry[field]), getattr(owners[name], field, None)
            if stated is not None and due is not None and abs(stated) <= limits.AMOUNT:
                yield _Due(name, field, stated, due, _charged_for(decision.op, owners[name]))


def _charged_for(op: str, owner: Any) -> str:
    exit = getattr(owner, "applied", None) or getattr(owner, "outcome", None)
    return IN_WORDS.get(exit or "") or _CHARGED_FOR.get(op, "the deal")


def _is_points(value: Decimal) -> bool:
    return abs(value) <= limits.COUNT and value == int(value)


def _finding(
    record: LoggedRecord,
    decision: Decision,
    rules: Rules,
    differences: list[Difference],
    dues: list[_Due],
) -> Finding:
    answer = decision.answer
    usable = [d for d in dues if _FIGURES[d.field].is_money or _is_points(d.claimed)]
    wrong = {(d.player, d.field): d for d in reversed(usable) if d.claimed != d.due}
    order = list(dict.fromkeys(due.player for due in usable))
    ordered = sorted(wrong.values(), key=lambda due: (order.index(due.player), due.field))
    charges = _charges(ordered, isinstance(answer, ClassicSettlement))
    fields = {due.field for due in ordered}
    others = [d for d in differences if fields.isdisjoint(d.pointer.split("/")[-2:])]
    told = [_told(difference, record.facts.player) for difference in others[:_DIFFERENCES_TOLD]]
    for due in ordered:
        what = _FIGURES[due.field].told.format(f"{due.claimed:,f}", due.what)
        told.append(f"{who(due.player)} {what}, and the rules give {Decimal(due.due):,f}.")
    if others[_DIFFERENCES_TOLD:]:
        told.append(f"There are {len(others) - _DIFFERENCES_TOLD} more differences.")
    finding = _found(record, _kind(answer, record.value["claimed"], charges), " ".join(told))
    finding.charges, finding.hands = charges, tuple(_hands(decision, rules, charges))
    return finding


def _charges(wrong: list[_Due], totals_are_gains: bool) -> tuple[Charge, ...]:
    charges: dict[str, Charge] = {}
    for due in wrong:
        is_money, more_is_worse, _ = _FIGURES[due.field]
        lost = (due.claimed - due.due) * (1 if more_is_worse and not totals_are_gains else -1)
        charge = charges.get(due.player, Charge(due.player, 0))
        if is_money:
            charges[due.player] = charge._replace(amount=(charge.amount or 0) + lost)
        else:
            charges[due.player] = charge._replace(points=int(lost), charged=int(due.claimed))
    return tuple(charges.values())


def _told(difference: Difference, player: str) -> str:
    place, actual = difference.pointer[1:], difference.actual
    if place == "valid" and isinstance(difference.claimed, bool):
        return wrong_verdict(player, actual)
    return (
        f"For {place}, the log has {brief(difference.claimed)}, and the rules give {brief(actual)}."
    )


def _kind(answer: Any, claimed: dict[str, Any], charges: tuple[Charge, ...]) -> str:
    if isinstance(answer, Verdict) and not answer.possible:
        return "impossible_hand"
    if (
        isinstance(answer, Verdict)
        and str(claimed.get("valid")).lower() == str(not answer.valid).lower()
    ):
        return "wrongly_rejected" if answer.valid else "wrongly_accepted"
    if any(charge.points for charge in charges):
        return "overcharged" if any(charge.points > 0 for charge in charges) else "undercharged"
    return "wrong_amount" if charges else "other"


def _hands(decision: Decision, rules: Rules, charges: tuple[Charge, ...]) -> Iterator[JudgedHand]:
    answer = (
        decision.answer.result if isinstance(decision.answer, Replay | Play) else decision.answer
    )
    hands: list[tuple[str, Any]] = [("", answer)] if isinstance(answer, Verdict) else []
    if isinstance(answer, DealScore):
        charged = {charge.player for charge in charges} or set(answer.points)
        hands = [
            (each.id, each.hand) for each in answer.players if each.hand and each.id in charged
        ]
    for player, hand in hands:
        wild_joker = WildJokerField().read(decision.request.get("wild_joker"))
        yield JudgedHand(player, tuple(group.cards for group in hand.groups), wild_joker, rules)
