"""A row as one seat of a deal, and whether a deal's seats can all be true."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from marshmallow import ValidationError

from rummy_referee.audit.cases import WINS, Case
from rummy_referee.contract.requests.cards import WildJokerField
from rummy_referee.hands.cards import BY_PLACE
from rummy_referee.hands.declarations import Validation, Verdict
from rummy_referee.hands.notation import read_wild_joker
from rummy_referee.hands.pack import surplus
from rummy_referee.hands.rules import BUILT_IN_PRESETS, Rules
from rummy_referee.logs.cells import Cells
from rummy_referee.refusals import RefereeError, quote

_WILD_JOKER = WildJokerField()


class Seat(NamedTuple):
    deal: str
    player: str
    fate: str
    """`won`, `out`, or blank for a loser and for a row that does not say."""
    winner: str
    wild_joker: str
    cards: bytes
    """Each card's place in the deck."""
    decks: int
    printed_jokers_per_deck: int
    one_deck_up_to: int


def seat_of(cells: Cells, outcome: str | None, case: Case | None, rules: Rules | None) -> Seat:
    answer = case.decision.answer if case else None
    groups = answer.groups if isinstance(answer, Verdict) else ()
    rules = rules or BUILT_IN_PRESETS["points"]
    return Seat(
        deal=cells.name("deal"),
        player=cells.name("player"),
        fate=_fate(outcome, case),
        winner=cells.winner(),
        wild_joker=_wild_joker(cells, has_cards=bool(groups)),
        cards=bytes([card.place for group in groups for card in group.cards]),
        decks=rules.decks,
        printed_jokers_per_deck=rules.printed_jokers_per_deck,
        one_deck_up_to=rules.one_deck_up_to,
    )


def _fate(outcome: str | None, case: Case | None) -> str:
    """As the platform has it."""
    if outcome != "declared":
        return "won" if outcome in WINS else "" if outcome in (None, "lost") else "out"
    if not (case and isinstance(case.decision.answer, Validation)):
        return ""
    return "won" if case.claimed.get("valid", not case.claimed.get("penalty")) else "out"


def _wild_joker(cells: Cells, has_cards: bool) -> str:
    """A row that needs no cards may leave it out in any way."""
    with suppress(RefereeError, ValidationError):
        return str(_WILD_JOKER.spell(cells.wild_joker()) or ("none" if has_cards else ""))
    return ""


def breaches(seats: Sequence[Seat]) -> list[str]:
    found = [_two_winners(seats), _two_wild_jokers(seats), _too_many_copies(seats)]
    return [breach for breach in found if breach]


def _two_winners(seats: Sequence[Seat]) -> str | None:
    won = [seat.player for seat in seats if seat.fate == "won"]
    winners = won + sorted({seat.winner for seat in seats} - {"", *won})
    if len(winners) < 2:
        return None
    names = f": {' and '.join(map(quote, winners[:6]))}" if all(winners) else ""
    return f"It has {len(winners)} winners{names}."


def _two_wild_jokers(seats: Sequence[Seat]) -> str | None:
    names = sorted({seat.wild_joker for seat in seats} - {""})
    if len(names) < 2 or frozenset.intersection(*(read_wild_joker(n).cut_cards for n in names)):
        return None
    return f"It has more than one wild joker: {' and '.join(names)}."


def _too_many_copies(seats: Sequence[Seat]) -> str | None:
    shown = [seat for seat in seats if seat.cards]
    if not shown:
        return None
    pack = _pack(*max(seat[-3:] for seat in shown)).at_table(len(seats))
    cards = [BY_PLACE[place] for seat in shown for place in seat.cards]
    over = [message for _, message in surplus(cards, pack)]
    return f"Its hands do not fit in one pack: {' '.join(over[:3])}" if over else None


@cache
def _pack(decks: int, jokers: int, one_deck_up_to: int) -> Rules:
    return Rules(decks=decks, printed_jokers_per_deck=jokers, one_deck_up_to=one_deck_up_to)
