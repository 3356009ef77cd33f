"""The HTML report of an audit."""

from decimal import Decimal
from itertools import islice

from rummy_referee.audit.fees import places_for
from rummy_referee.audit.findings import KINDS, Charge, JudgedHand
from rummy_referee.audit.ledger import Entry
from rummy_referee.audit.results import Audit, PlayerTotal
from rummy_referee.audit.tally import AuditTally
from rummy_referee.hands.cards import cards_of
from rummy_referee.hands.declarations import Judgement, judge
from rummy_referee.hands.melding import Melding, melding_of
from rummy_referee.hands.reasons import why_impossible
from rummy_referee.logs.running.driver import Scan
from rummy_referee.reports.page import render

_FEWEST_PLAYERS_SHOWN, _CASES_OF_A_PLAYER = 25, 10


def report_of(audit: Audit, tally: AuditTally, scan: Scan) -> str:
    players = _players_shown(audit)
    cases = {
        total.player: list(islice(tally.ledger.entries_of(total.player), _CASES_OF_A_PLAYER))
        for total in players
    }
    return render(
        "audit",
        scan,
        audit=audit,
        kinds=KINDS,
        players=players,
        cases=cases,
        accounts={total.player: _account_of(total.player, tally) for total in players},
        examples={kind: audit.worst[kind] for kind in audit.kinds},
        judged=_judged,
        places=_decimal_places(tally, [case for some in cases.values() for case in some]),
    )


def _players_shown(audit: Audit) -> list[PlayerTotal]:
    """Everyone listed who was overcharged is shown."""
    wronged = [total for total in audit.players if total.overcharged or total.amount_overcharged]
    return audit.players[: max(len(wronged), _FEWEST_PLAYERS_SHOWN)]


def _account_of(player: str, tally: AuditTally) -> Charge | None:
    """All of a player's wrong amounts as one. None if the log gives no sum that they got."""
    charges = [entry.charge for entry in tally.ledger.entries_of(player) if entry.got is not None]
    if not charges:
        return None
    amount = sum((charge.amount for charge in charges if charge.amount), Decimal(0))
    got = sum((charge.got for charge in charges if charge.got), Decimal(0))
    return Charge(player, 0, amount, got=got)


def _decimal_places(tally: AuditTally, cases: list[Entry]) -> int:
    """Enough to show every amount exactly."""
    amounts = [tally.wrongs.amount_overcharged, tally.wrongs.amount_undercharged]
    amounts += [Decimal(text) for case in cases for text in (case.amount, case.got) if text]
    return places_for(*amounts)


def _judged(hand: JudgedHand) -> tuple[Judgement, Melding]:
    melding = melding_of(hand.rules, hand.wild_joker)
    impossible = why_impossible(cards_of(hand.groups), None, hand.rules)
    return judge(hand.groups, melding, impossible), melding
