"""The points and money that a record's claim gives its players, beside what the rules give them."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any, NamedTuple

from rummy_referee.audit.findings import OUTCOME_IN_WORDS, Charge, who, wrong_charge
from rummy_referee.contract import limits
from rummy_referee.contract.claims import number_in
from rummy_referee.contract.records import Decision
from rummy_referee.deals.playing import Play
from rummy_referee.deals.replaying import Replay
from rummy_referee.games.classic import ClassicSettlement
from rummy_referee.logs.records import PlayerClaim, can_be_points, claims_by_player

_CHARGES = ("points", "penalty")
_OTHERS_IN_WORDS = {
    "total": "has a total of {}",
    "chips": "has {} chips",
    "pays": "paid {}",
    "prize": "got a prize of {}",
}
_FIELDS = frozenset({*_CHARGES, *_OTHERS_IN_WORDS})
_OF_MONEY, _GAINS = ("pays", "prize"), ("chips", "prize")
_CHARGED_FOR = {"validate": "a show", "score": "a losing hand", "arrange": "a hand"}


class Figure(NamedTuple):
    """A field of an answer in which a player can be wronged."""

    player: str
    field: str
    claimed: Decimal
    due: Any
    charged_for: str

    @property
    def is_money(self) -> bool:
        return self.field in _OF_MONEY

    def in_words(self) -> str:
        if self.field in _CHARGES:
            return wrong_charge(self.player, self.charged_for, self.claimed, self.due)
        what = _OTHERS_IN_WORDS[self.field].format(f"{self.claimed:,f}")
        return f"{who(self.player)} {what}, and the rules give {Decimal(self.due):,f}."


def figures_of(decision: Decision, claimed: Any, player: str) -> Iterator[Figure]:
    """`player` is whose record it is, for an answer that names nobody."""
    answer = decision.answer
    if isinstance(answer, Replay | Play):
        answer, claimed = answer.result, claimed.get("result")
    if decision.refused or not isinstance(claimed, dict):
        return
    parts = {getattr(part, "id", ""): part for part in getattr(answer, "players", ())}
    if parts:
        claims = claims_by_player(claimed, list(parts)) + _claims_of_the_prize(answer, claimed)
    elif getattr(answer, "possible", True):
        parts, claims = {player: answer}, [PlayerClaim(player, claimed)]
    else:
        return
    for claim in claims:
        yield from _figures_in(claim, parts[claim.player], decision.op)


def _claims_of_the_prize(answer: Any, claimed: dict[str, Any]) -> list[PlayerClaim]:
    """A game's one prize is its winner's."""
    if "prize" not in claimed:
        return []
    winners = winners_in(answer)
    return [PlayerClaim(winners[0], {"prize": claimed["prize"]})] if len(winners) == 1 else []


def winners_in(answer: Any) -> list[str]:
    """A points game or a deal has one `winner`, and any other game has `winners`."""
    if winner := getattr(answer, "winner", None):
        return [winner]
    return list(getattr(answer, "winners", ()))


def _figures_in(claim: PlayerClaim, part: Any, op: str) -> Iterator[Figure]:
    """`part` is what the answer says of that player."""
    for field in _FIELDS.intersection(claim.fields):
        stated, due = number_in(claim.fields[field]), getattr(part, field, None)
        if stated is not None and due is not None and abs(stated) <= limits.AMOUNT:
            yield Figure(claim.player, field, stated, due, _charged_for(part, op))


def _charged_for(part: Any, op: str) -> str:
    outcome = getattr(part, "applied", None) or getattr(part, "outcome", "")
    return OUTCOME_IN_WORDS.get(outcome) or _CHARGED_FOR.get(op, "the deal")


def wrong_ones(figures: list[Figure]) -> list[Figure]:
    """They stand by player. A figure that is claimed twice counts once."""
    usable = [figure for figure in figures if figure.is_money or can_be_points(figure.claimed)]
    players = list(dict.fromkeys(figure.player for figure in usable))
    wrong: dict[tuple[int, str], Figure] = {}
    for figure in usable:
        if figure.claimed != figure.due:
            wrong.setdefault((players.index(figure.player), figure.field), figure)
    return [wrong[key] for key in sorted(wrong)]


def charges_of(wrong: list[Figure], answer: Any) -> tuple[Charge, ...]:
    """There is one for each player."""
    charges: dict[str, Charge] = {}
    for figure in wrong:
        is_a_gain = figure.field in _GAINS or isinstance(answer, ClassicSettlement)
        lost = figure.due - figure.claimed if is_a_gain else figure.claimed - figure.due
        charge = charges.get(figure.player, Charge(figure.player, 0))
        if figure.is_money:
            amount = (charge.amount or 0) + lost
            got = (charge.got or 0) + (figure.claimed if is_a_gain else -figure.claimed)
            charges[figure.player] = charge._replace(amount=amount, got=got)
        else:
            charges[figure.player] = charge._replace(
                points=int(lost), charged=int(figure.claimed), due=int(figure.due)
            )
    return tuple(charges.values())
