"""Checking a logged deal: its moves, each of its players, its money, and the whole."""

from collections.abc import Sequence

from rummy_referee.audit import gaps
from rummy_referee.audit.doubts import lost_moves_could_explain
from rummy_referee.audit.findings import CheckedRecord, Finding, Result, illegal_step
from rummy_referee.audit.money import check_money
from rummy_referee.audit.seats import Ruling, rule_on
from rummy_referee.hands.cards import FACE_DOWN, cards_of
from rummy_referee.hands.pack import surplus
from rummy_referee.hands.rules import MOST_PLAYERS
from rummy_referee.logs.coverage import Gap
from rummy_referee.logs.deal import Form, LoggedDeal
from rummy_referee.logs.flaws import CUT_OFF, Flaw
from rummy_referee.logs.formats.values import id_or_blank
from rummy_referee.logs.outcomes import PlayedSeat, played_seat
from rummy_referee.logs.played import Play, PlayedDeal
from rummy_referee.logs.rows import BadRow
from rummy_referee.logs.settings import LogSettings
from rummy_referee.refusals import RefereeError, quote

_MOST_TOLD = 5
_SURPLUS_CARDS_TOLD = 3


def check_deal(deal: LoggedDeal, settings: LogSettings) -> Result:
    played = PlayedDeal(deal, settings.rules_for(deal.facts.rules))
    if deal.has_moves:
        return _check_moves(played, settings)
    return _rows_not_checked(deal, deal.flaw) if deal.flaw else _check_rows(played, settings)


def _rows_not_checked(deal: LoggedDeal, flaw: Flaw) -> Result:
    unchecked = [CheckedRecord(is_checked=False, rows=seat.rows) for seat in deal.seats]
    unreadable = [CheckedRecord([unreadable_row(bad)]) for bad in deal.unreadable]
    return Result(unchecked + unreadable, why_unchecked=flaw)


def _check_rows(played: PlayedDeal, settings: LogSettings) -> Result:
    """In a deal with no moves, each player's row is a record, and may name its own rules."""
    deal, result, rulings = played.logged, Result(), []
    for seat in played.seats:
        rules = settings.rules_for(seat.row.of_the_deal.rules or deal.facts.rules)
        rulings.append(rule_on(seat, deal.facts, rules))
    if len(rulings) > 1 and not deal.unreadable:
        rulings = _with_the_last_standing(rulings, deal)
    check_money(played, rulings, settings.fee_percent, result)
    for ruling in rulings:
        result.records.append(_as_a_record(ruling))
        if ruling.gap:
            result.gaps.append(ruling.gap)
    result.records += [CheckedRecord([unreadable_row(bad)]) for bad in deal.unreadable]
    if rulings:
        result.gaps.append(gaps.NO_DEAL if deal.form is Form.LONE_ROW else gaps.NO_MOVES)
    elif deal.is_void and not deal.unreadable:
        result.records.append(CheckedRecord(rules=played.rules))
    elif not deal.unreadable:
        result.why_unchecked = Flaw(gaps.NO_PLAYERS)
    result.seats = _to_be_settled(rulings, deal)
    if deal.row_count > 1:
        breaches = _two_winners(rulings, deal) + _too_many_copies(rulings)
        result.of_the_whole = _impossible(deal, breaches, deal.conflicts)
    return result


def _with_the_last_standing(rulings: list[Ruling], deal: LoggedDeal) -> list[Ruling]:
    """One who `won` when all the others went out needs no valid hand."""
    stayers = [ruling for ruling in rulings if not ruling.seat.went_out]
    if len(stayers) != 1 or stayers[0].seat.outcome != "won":
        return rulings
    (by_a_show,) = stayers
    seat = played_seat(by_a_show.seat.row, "last_standing")
    by_staying = rule_on(seat, deal.facts, by_a_show.rules)
    if by_staying.finding and not by_a_show.finding:
        return rulings
    return [by_staying if ruling is by_a_show else ruling for ruling in rulings]


def _to_be_settled(rulings: list[Ruling], deal: LoggedDeal) -> list[PlayedSeat]:
    return [ruling.as_settled for ruling in rulings] if deal.game else []


def _as_a_record(ruling: Ruling) -> CheckedRecord:
    rules = None if ruling.is_unreadable else ruling.rules
    return CheckedRecord(ruling.findings, rules, ruling.is_checked, ruling.seat.row.rows)


def _check_moves(played: PlayedDeal, settings: LogSettings) -> Result:
    """A deal with moves is one record."""
    deal = played.logged
    if deal.unreadable:
        findings = [unreadable_row(bad) for bad in deal.unreadable[:_MOST_TOLD]]
        record = CheckedRecord(findings, rows=len(deal.unreadable))
        return Result([record], why_unchecked=Flaw(gaps.UNREADABLE_ROW))
    if deal.flaw:
        return _not_checked(deal.flaw)
    if deal.is_void and not deal.moves:
        return _check_void_at_once(played, settings)
    if len(deal.seats) > MOST_PLAYERS:
        return _cannot_be_played(played, f"It has {len(deal.seats)} players.")
    try:
        play = played.play
    except RefereeError as error:
        return _cannot_be_played(played, error.detail)
    return _check_play(played, play, settings)


def _check_void_at_once(played: PlayedDeal, settings: LogSettings) -> Result:
    """It has no move to follow, so only its money can be wrong."""
    deal, result = played.logged, Result()
    rulings = [rule_on(PlayedSeat(row), deal.facts, played.rules) for row in deal.seats]
    check_money(played, rulings, settings.fee_percent, result)
    findings = [finding for ruling in rulings for finding in ruling.findings]
    result.records.append(CheckedRecord(findings, played.rules))
    return result


def _not_checked(flaw: Flaw) -> Result:
    return Result([CheckedRecord(is_checked=False)], why_unchecked=flaw)


def _cannot_be_played(played: PlayedDeal, why: str) -> Result:
    return Result([CheckedRecord(_impossible(played.logged, [why]), played.rules)])


def _check_play(played: PlayedDeal, play: Play, settings: LogSettings) -> Result:
    deal, result, rulings = played.logged, Result(), rulings_of(played)
    check_money(played, rulings, settings.fee_percent, result)
    findings = _illegal_moves(deal, play)
    doubt = _doubt_about(deal, play)
    if doubt and any(lost_moves_could_explain(ruling, deal, doubt) for ruling in rulings):
        if not play.violation:
            return _not_checked(doubt)
        result, rulings = Result(gaps=[doubt.gap]), []
    findings += _impossible(deal, _two_winners(rulings, deal), deal.conflicts + play.conflicts)
    for ruling in rulings:
        findings += ruling.findings
        if ruling.gap:
            result.gaps.append(ruling.gap)
    for finding in findings:
        finding.id, finding.deal = deal.id, deal.name
    result.seats = _to_be_settled(rulings, deal)
    has_ended = play.finished or deal.is_void
    result.records.append(CheckedRecord(findings, played.rules, is_checked=has_ended))
    result.gaps += _gaps_in_the_moves(deal, play)
    if doubt and not (has_ended or play.violation):
        if findings:
            result.gaps.append(doubt.gap)
        else:
            result.why_unchecked = doubt
    return result


def _doubt_about(deal: LoggedDeal, play: Play) -> Flaw | None:
    """Why some of its moves may be missing, if they may. A deal with no end lacks some."""
    if deal.is_void:
        return None
    if play.finished or play.violation or (deal.doubt and not deal.doubt.is_at_the_start):
        return deal.doubt
    return Flaw(CUT_OFF if deal.moves else gaps.NO_MOVES)


def rulings_of(played: PlayedDeal) -> list[Ruling]:
    return [rule_on(seat, played.logged.facts, played.rules) for seat in played.seats]


def _gaps_in_the_moves(deal: LoggedDeal, play: Play) -> list[Gap]:
    found = [gaps.NO_NEW_STOCK] * play.unverified_reshuffles
    if play.violation and play.violation.move + 1 < len(deal.moves):
        found.append(gaps.AFTER_A_FOUL)
    for step in play.steps:
        if step.move.card is FACE_DOWN and step.move.pile == "stock":
            found.append(gaps.NO_DRAWN_CARD)
    return found


def _illegal_moves(deal: LoggedDeal, play: Play) -> list[Finding]:
    """The move may be a drop that only an outcome records, and that has no row of its own."""
    if not (play.violation and play.illegal_move):
        return []
    origin, step = deal.origin, len(play.steps) + 1
    if deal.moves:
        origin = deal.origin_of_move(min(play.violation.move, len(deal.moves) - 1))
    finding = Finding(
        "illegal_move",
        origin.place,
        illegal_step(step, play.illegal_move, play.violation),
        player=play.illegal_move.player,
        position=origin.position,
        step=step,
    )
    return [finding]


def unreadable_row(bad: BadRow) -> Finding:
    origin = bad.origin
    row_id = origin.id or origin.deal
    return Finding(
        "unreadable", origin.place, bad.why, row_id, bad.player, position=origin.position
    )


def _impossible(
    deal: LoggedDeal, breaches: list[str], conflicts: Sequence[BadRow] = ()
) -> list[Finding]:
    """One finding for all that cannot be true of a deal, or none."""
    reasons = [conflict.why for conflict in conflicts] + breaches
    if not reasons:
        return []
    origin = conflicts[0].origin if conflicts else deal.origin
    detail = (
        f"Deal {quote(deal.id)} cannot have happened as logged. {' '.join(reasons[:_MOST_TOLD])}"
    )
    return [
        Finding("impossible_deal", origin.place, detail, deal.id, position=deal.origin.position)
    ]


def _two_winners(rulings: list[Ruling], deal: LoggedDeal) -> list[str]:
    winners = [id_or_blank(ruling.seat.player) for ruling in rulings if ruling.seat.has_won]
    if deal.facts.winner and deal.facts.winner not in winners:
        winners.append(deal.facts.winner)
    if len(winners) < 2:
        return []
    names = f": {' and '.join(map(quote, winners[:MOST_PLAYERS]))}" if all(winners) else ""
    return [f"It has {len(winners)} winners{names}."]


def _too_many_copies(rulings: list[Ruling]) -> list[str]:
    """Where its rows name different rules, the hands must at least fit in the largest pack."""
    hands = [ruling.hand for ruling in rulings if ruling.hand]
    if not hands:
        return []
    every_rules = (hand.rules for hand in hands)
    largest = max(every_rules, key=lambda rules: (rules.decks, rules.printed_jokers_per_deck))
    cards = [card for hand in hands for card in cards_of(hand.groups)]
    messages = [message for _, message in surplus(cards, largest.at_table(len(rulings)))]
    if not messages:
        return []
    return [f"Its hands do not fit in one pack: {' '.join(messages[:_SURPLUS_CARDS_TOLD])}"]
