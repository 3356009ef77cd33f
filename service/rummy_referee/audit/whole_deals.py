"""Checking a logged deal: its moves, each of its players, its money, and the whole."""

from rummy_referee.audit.findings import (
    AFTER_A_FOUL,
    CUT_OFF,
    NO_DEAL,
    NO_DRAWN_CARD,
    NO_MOVES,
    NO_NEW_STOCK,
    ROWS_LOST,
    Checked,
    Finding,
    Result,
)
from rummy_referee.audit.money import check_money
from rummy_referee.audit.seats import Ruling, rule_on
from rummy_referee.deals.moves import Violation
from rummy_referee.hands.cards import FACE_DOWN, cards_of
from rummy_referee.hands.pack import surplus
from rummy_referee.hands.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules
from rummy_referee.logs.deal import BadRow, LoggedDeal
from rummy_referee.logs.facts import Reading, read_id
from rummy_referee.logs.following import Course, Follower
from rummy_referee.refusals import RefereeError, quote

_MOST_TOLD = 5


def check_deal(deal: LoggedDeal, reading: Reading) -> Result:
    return (_check_moves if deal.has_moves else _check_rows)(deal, reading)


def _check_rows(deal: LoggedDeal, reading: Reading) -> Result:
    """Each player's row is a record."""
    about, result = deal.facts, Result()
    rulings = [rule_on(s, about, reading.rules_for(s.rules or about.rules)) for s in deal.seats]
    if len(rulings) > 1 and not deal.unreadable:
        rulings = _with_the_last_standing(rulings, deal)
    check_money(deal, rulings, reading.fee_percent, result)
    for ruling in rulings:
        findings = _findings_of(ruling, result)
        is_read = not (findings and findings[0].kind == "unreadable")
        is_checked = ruling.due is not None or ruling.seat.amount is not None
        result.records.append(Checked(findings, ruling.rules if is_read else None, is_checked))
    if deal.unreadable:
        result.records += [Checked([_unreadable(bad)]) for bad in deal.unreadable]
    if rulings:
        result.gaps.append(NO_MOVES if about.deal and about is not deal.seats[0] else NO_DEAL)
    if deal.rows > 1:
        breaches = [
            *(bad.why for bad in deal.conflicts),
            _two_winners(rulings, deal.facts.winner),
            _too_many(rulings),
        ]
        result.of_the_whole = _impossible(deal, breaches, deal.conflicts)
    return result


def _with_the_last_standing(rulings: list[Ruling], deal: LoggedDeal) -> list[Ruling]:
    """One who `won` when all the others went out needs no valid hand."""
    stayers = [ruling for ruling in rulings if not ruling.is_out]
    if len(stayers) > 1 or not stayers or stayers[0].outcome != "won":
        return rulings
    last = rule_on(stayers[0].seat, deal.facts, stayers[0].rules, "last_standing")
    if last.finding and not stayers[0].finding:
        return rulings
    return [last if ruling is stayers[0] else ruling for ruling in rulings]


def _findings_of(ruling: Ruling, result: Result) -> list[Finding]:
    if ruling.gap:
        result.gaps.append(ruling.gap)
    if ruling.money_finding:
        return [ruling.finding, ruling.money_finding] if ruling.finding else [ruling.money_finding]
    return [ruling.finding] if ruling.finding else []


def _check_moves(deal: LoggedDeal, reading: Reading) -> Result:
    """The deal is one record."""
    rules = reading.rules_for(deal.facts.rules)
    result = Result([record := Checked(rules=rules)])
    if deal.unreadable:
        return Result([Checked([_unreadable(bad) for bad in deal.unreadable[:_MOST_TOLD]])])
    if deal.lacks_start or len(deal.seats) < FEWEST_PLAYERS:
        return Result([Checked(is_checked=False)], gaps=[CUT_OFF])
    try:
        course = Follower(deal, rules).course() if len(deal.seats) <= MOST_PLAYERS else None
    except RefereeError as error:
        return Result([Checked(_impossible(deal, [error.detail], []), rules)])
    if course is None:
        return Result(
            [Checked(_impossible(deal, [f"It has {len(deal.seats)} players."], []), rules)]
        )
    violation = course.violation
    if deal.first_gap is not None and (course.conflicts or _is_after(violation, deal.first_gap)):
        return Result([Checked(is_checked=False)], gaps=[ROWS_LOST])
    rulings = rulings_of(deal, course, rules)
    check_money(deal, rulings, reading.fee_percent, result)
    conflicts = deal.conflicts + course.conflicts
    breaches = [*(bad.why for bad in conflicts), _two_winners(rulings, deal.facts.winner)]
    record.findings = [_illegal_move(deal, violation)] if violation else []
    record.findings += _impossible(deal, breaches, conflicts)
    record.findings += [found for ruling in rulings for found in _findings_of(ruling, result)]
    record.is_checked = course.finished
    for finding in record.findings:
        finding.id, finding.deal = deal.facts.deal, deal.facts.deal or str(deal.facts.place)
    _note_gaps(deal, course, result)
    return result


def rulings_of(deal: LoggedDeal, course: Course, rules: Rules) -> list[Ruling]:
    # Who did not win may have lost or dropped, and only the moves can tell which.
    about = deal.facts.changed(winner=None)
    seats = (seat.changed(winner=None) if seat.winner else seat for seat in course.seats)
    return [rule_on(seat, about, rules, seat.outcome) for seat in seats]


def _is_after(violation: Violation | None, gap: int) -> bool:
    return violation is not None and violation.move >= gap


def _note_gaps(deal: LoggedDeal, course: Course, result: Result) -> None:
    if course.violation:
        result.gaps += [AFTER_A_FOUL] * (course.violation.move + 1 < len(deal.moves))
    elif not course.finished:
        result.gaps.append(CUT_OFF if deal.moves else NO_MOVES)
    draws = (step.move for step in course.steps if step.move.move == "draw")
    unseen = sum(move.card is FACE_DOWN and move.pile == "stock" for move in draws)
    result.gaps += [NO_DRAWN_CARD] * unseen + [NO_NEW_STOCK] * course.reshuffles


def _illegal_move(deal: LoggedDeal, violation: Violation) -> Finding:
    index = min(violation.move, len(deal.moves) - 1)
    move, row = (deal.moves[index], deal.move_rows[index]) if deal.moves else (None, deal.facts)
    player, kind = (move.player, move.move) if move else ("", "drop")
    what = f"{kind} by {quote(player)}" if player else kind
    detail = f"Move {violation.move} (counted from 0), a {what}, is illegal. {violation.message}"
    return Finding("illegal_move", row.place, detail, player=player, position=row.position)


def _unreadable(bad: BadRow) -> Finding:
    row = bad.row
    row_id = row.deal if row.move else row.id or row.deal
    return Finding("unreadable", row.place, bad.why, row_id, row.player, position=row.position)


def _impossible(deal: LoggedDeal, breaches: list[str | None], rows: list[BadRow]) -> list[Finding]:
    if not (told := [why for why in breaches if why][:_MOST_TOLD]):
        return []
    about, row = deal.facts, rows[0].row if rows else deal.facts
    detail = f"Deal {quote(about.deal)} cannot have happened as logged. {' '.join(told)}"
    return [Finding("impossible_deal", row.place, detail, about.deal, position=about.position)]


def _two_winners(rulings: list[Ruling], named: str | None) -> str | None:
    won = [read_id(ruling.seat.player) or "" for ruling in rulings if ruling.has_won]
    winners = [*won, named] if named and named not in won else won
    if len(winners) < 2:
        return None
    names = f": {' and '.join(map(quote, winners[:MOST_PLAYERS]))}" if all(winners) else ""
    return f"It has {len(winners)} winners{names}."


def _too_many(rulings: list[Ruling]) -> str | None:
    hands = [ruling.hand for ruling in rulings if ruling.hand]
    if not hands:
        return None
    rules = max((h.rules for h in hands), key=lambda r: (r.decks, r.printed_jokers_per_deck))
    cards = [card for hand in hands for card in cards_of(hand.groups)]
    over = [message for _, message in surplus(cards, rules.at_table(len(rulings)))]
    return f"Its hands do not fit in one pack: {' '.join(over[:3])}" if over else None
