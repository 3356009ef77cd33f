"""The prize and the fee of a pool or deals game."""

from decimal import Decimal

from rummy_referee.audit import gaps
from rummy_referee.audit.fees import (
    Cut,
    PrizeDue,
    as_money,
    in_money,
    places_for,
    shared_like,
    wrong_fee,
)
from rummy_referee.audit.findings import Charge
from rummy_referee.audit.games.endings import awarded
from rummy_referee.audit.games.scores import CannotTell
from rummy_referee.audit.games.verdicts import Ending, GameVerdict
from rummy_referee.audit.games.wallets import Results
from rummy_referee.logs.flaws import Flaw
from rummy_referee.logs.games.flaws import NO_ENTRIES
from rummy_referee.refusals import quote

_NOTHING = Decimal(0)


def check_prize(verdict: GameVerdict, ending: Ending, promised: Decimal | None) -> Results:
    """Gives each player's result: their prize, as it was stated, less their entries."""
    game, buy_in = verdict.game, verdict.game.facts.buy_in
    if game.why_no_money:
        verdict.own.gaps.append(gaps.NO_PRIZE._replace(why=f"in a log where {game.why_no_money}"))
        return {}
    given = awarded(game, ending.entries)
    paid = (buy_in or _NOTHING) * sum(ending.entries.values())
    given_in_all = sum(given.values(), _NOTHING)
    due = _prize_due(verdict, paid, given_in_all, promised)
    if ending.may_have_more_entries and given_in_all > due.amount:
        raise CannotTell(Flaw(NO_ENTRIES))
    prizes = _with_spare_units_as_given(shared_like(ending.shares, due.amount), given)
    if _states_its_prizes(verdict, ending):
        _compare(verdict, given, prizes, paid, due)
        prizes = given
        if due.is_worked_out and not game.wallet.rows:
            for amount in game.entries_and_prizes():
                verdict.own.count_amount(amount)
    elif not game.wallet.rows:
        verdict.own.gaps.append(gaps.NO_PRIZE_STATED)
    if buy_in is None:
        return dict.fromkeys(ending.entries)
    return {p: prizes.get(p, _NOTHING) - entries * buy_in for p, entries in ending.entries.items()}


def _prize_due(
    verdict: GameVerdict, paid: Decimal, given: Decimal, promised: Decimal | None
) -> PrizeDue:
    """Where its size cannot be known, the prize that was given must still go to the winners."""
    game, listed = verdict.game, verdict.own.gaps
    if not paid:
        if given or game.facts.buy_in is None:
            listed.append(gaps.NO_BUY_IN)
        return PrizeDue(given, "")
    due = Cut(promised, game.fee_percent, game.facts.fee).prize_of(paid, places_for(paid, given))
    if due is None:
        listed.append(gaps.NO_FEE)
        return PrizeDue(given, "") if given <= paid else PrizeDue(paid, "with no fee at all")
    if due.gap:
        listed.append(due.gap)
    return due._replace(amount=max(due.amount, _NOTHING))


def _with_spare_units_as_given(
    due: dict[str, Decimal], given: dict[str, Decimal]
) -> dict[str, Decimal]:
    """A spare unit goes to the player who is listed first, and rows do not say who that is."""
    if due.keys() == given.keys() and sorted(due.values()) == sorted(given.values()):
        return given
    return due


def _states_its_prizes(verdict: GameVerdict, ending: Ending) -> bool:
    """A blank is no prize if another player has one. If none has, it says nothing."""
    return any(
        row.prize or (row.prize is not None and player in ending.shares)
        for player, row in verdict.game.entrants.items()
    )


def _compare(
    verdict: GameVerdict,
    given: dict[str, Decimal],
    owed: dict[str, Decimal],
    paid: Decimal,
    due: PrizeDue,
) -> None:
    charges = []
    for player in {**owed, **given}:
        got = given.get(player, _NOTHING)
        if short := owed.get(player, _NOTHING) - got:
            charges.append(Charge(player, 0, as_money(short), got=got))
    fee, kept = verdict.game.facts.fee, paid - sum(given.values())
    if charges:
        _find_wrong_prizes(verdict, charges, paid, due)
    elif paid and fee is not None and fee != kept:
        verdict.find("wrong_amount", verdict.game.facts.origin, wrong_fee(fee, kept))


def _find_wrong_prizes(
    verdict: GameVerdict, charges: list[Charge], paid: Decimal, due: PrizeDue
) -> None:
    """It is one finding, and names whoever lost most by it."""
    charges.sort(key=lambda charge: -(charge.amount or 0))
    sentences = [
        f"{quote(charge.player)} got a prize of {in_money(charge.got or _NOTHING)}, "
        f"and was owed {in_money(charge.owed or _NOTHING)}."
        for charge in charges
    ]
    if due.is_worked_out:
        entries = f"The entries came to {in_money(paid)}"
        sentences.append(f"{entries}, which {due.less} is {in_money(due.amount)}.")
    player = charges[0].player
    detail = " ".join(sentences)
    verdict.find("wrong_amount", verdict.row_of(player), detail, player, charges=tuple(charges))


def check_winner(verdict: GameVerdict, winners: list[str]) -> None:
    """A wrong prize already tells of a wrong winner."""
    named, findings = verdict.game.facts.winner, verdict.own.of_the_whole
    if named and named not in winners and not any(finding.charges for finding in findings):
        names = " and ".join(map(quote, winners))
        detail = f"The game's winner is logged as {quote(named)}, and the rules give {names}."
        verdict.find("other", verdict.game.facts.origin, detail, winners[0])
