"""Reading and measuring hands as they were dealt. This is what each job runs."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from rummy_referee.contract import OPERATIONS
from rummy_referee.contract.records import RECORD, with_rules
from rummy_referee.contract.requests.cards import CardsField, WildJokerField, in_dialect
from rummy_referee.contract.requests.fields import Schema
from rummy_referee.contract.requests.rules import rules_of
from rummy_referee.fairness.measures import MEASURES, measure
from rummy_referee.fairness.play import LARGEST_PACK, Play, follow
from rummy_referee.files.lines import Broken
from rummy_referee.hands.cards import Cards
from rummy_referee.hands.melding import Melding, melding_of
from rummy_referee.hands.pack import surplus, wrong_count
from rummy_referee.hands.rules import Rules
from rummy_referee.logs.cells import Cells
from rummy_referee.logs.maps import NO_MAP, extra
from rummy_referee.logs.reading import Reading, in_words, parse_record
from rummy_referee.logs.rows import Content
from rummy_referee.refusals import InvalidRequest, RefereeError

_MOST_COPIES = 3


class Hand(NamedTuple):
    player: str
    seat: int | None
    places: bytes
    measures: bytes
    groups: tuple[str, ...] = ()


class Dealt(NamedTuple):
    """A table's row, which has one hand, or a replay, which has them all."""

    deal: str
    wild_joker: str
    rules: Rules
    is_stated: bool
    time: datetime | None
    hands: tuple[Hand, ...]
    play: Play | None = None
    passed_over: tuple[str, ...] = ()


class Unreadable(NamedTuple):
    why: str
    deal: str = ""


class _DealtRow(Schema):
    wild_joker = WildJokerField()
    cards = CardsField("The cards as dealt.")


_DEALT_ROW = _DealtRow()


def read_all(reading: Reading, contents: Sequence[Content]) -> list[Dealt | Unreadable | None]:
    """None for a record of another operation."""
    usual = rules_of(reading.rules, reading.presets)
    with in_dialect(reading.map.dialect):
        return [_read(content, reading, usual) for content in contents]


def _read(content: Content, reading: Reading, usual: Rules) -> Dealt | Unreadable | None:
    if isinstance(content, Broken):
        return Unreadable(content.why)
    try:
        if isinstance(content, str):
            return _read_record(parse_record(content), reading)
        return _read_cells(Cells(content, reading.map), reading, usual)
    except RefereeError as error:
        deal = Cells(content, NO_MAP).name("deal") if isinstance(content, dict) else ""
        return Unreadable(in_words(error), deal)


def _read_record(record: dict[str, Any], reading: Reading) -> Dealt | None:
    read = RECORD.read_request({key: record.get(key) for key in ("op", "request")})
    if read["op"] != "replay":
        return None
    request = with_rules(read["request"], reading.rules)
    request = {**request, "moves": request.get("moves") or [], "stock": None}
    deal = OPERATIONS["replay"].read(request, reading.presets)
    melding, is_stated = (
        melding_of(deal["rules"], deal["wild_joker"]),
        request.get("rules") is not None,
    )
    cells = Cells({key: record.get(key) for key in ("id", "time")}, NO_MAP)
    return Dealt(
        deal=cells.name("id"),
        wild_joker=str(deal["wild_joker"].name or "none"),
        rules=deal["rules"],
        is_stated=is_stated,
        time=cells.time(),
        hands=tuple(_hand(each.id, None, each.cards, melding) for each in deal["players"]),
        play=follow(deal, is_stated),
    )


def _read_cells(cells: Cells, reading: Reading, usual: Rules) -> Dealt:
    for column in ("deal", "player"):
        if not cells.name(column):
            raise InvalidRequest("It is blank.", (column,))
    dealt = _DEALT_ROW.read_request(
        {"wild_joker": cells.wild_joker(), "cards": cells.cards("cards")}
    )
    own = cells.rules()
    rules = usual if own is None else rules_of(own, reading.presets)
    melding = melding_of(rules, dealt["wild_joker"])
    groups = tuple(_group(cells, extra(column)) for column in reading.map.extras)
    hand = _hand(cells.name("player"), cells.whole_number("seat"), dealt["cards"], melding, groups)
    is_stated = own is not None or reading.rules is not None
    wild_joker = str(dealt["wild_joker"].name or "none")
    return Dealt(
        cells.name("deal"),
        wild_joker,
        rules,
        is_stated,
        cells.time(),
        (hand,),
        None,
        cells.passed_over,
    )


def _group(cells: Cells, column: str) -> str:
    try:
        return cells.text(column) or ""
    except RefereeError:
        return ""


def _hand(
    player: str, seat: int | None, cards: Cards, melding: Melding, groups: tuple[str, ...] = ()
) -> Hand:
    if len(cards) != melding.rules.hand_size:
        raise InvalidRequest(wrong_count(len(cards), melding.rules), ("cards",))
    places = [card.place for card in cards]
    # The searches take only what some pack can hold. Any other hand is left out later.
    fits = len(set(cards)) > len(cards) - _MOST_COPIES or not surplus(cards, LARGEST_PACK)
    return Hand(
        player,
        seat,
        bytes(places),
        measure(places, melding) if fits else bytes(len(MEASURES)),
        groups,
    )
