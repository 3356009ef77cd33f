"""Reading hands as they were dealt, for the fairness tests."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple

from rummy_referee.contract import OPERATIONS
from rummy_referee.contract.problems import problem_of
from rummy_referee.contract.records import RECORD, with_rules
from rummy_referee.contract.requests.cards import CardsField, WildJokerField, speaking
from rummy_referee.contract.requests.rules import rules_of
from rummy_referee.contract.requests.shapes import Shape
from rummy_referee.files.lines import Broken
from rummy_referee.hands.cards import Cards, WildJoker, in_deck_order
from rummy_referee.hands.pack import wrong_count
from rummy_referee.hands.rules import MOST_PLAYERS, Rules
from rummy_referee.logs.cells import Cells
from rummy_referee.logs.reading import Reading, parse_record
from rummy_referee.logs.rows import FAIRNESS_NEEDS, Row
from rummy_referee.logs.sources import Source
from rummy_referee.refusals import InvalidRequest, RefereeError, quote


class Skipped(NamedTuple):
    source: str
    line: int
    why: str


class Hand(NamedTuple):
    player: str
    seat: int
    cards: Cards


@dataclass(slots=True)
class Deal:
    source: str
    line: int
    wild_joker: WildJoker
    rules: Rules
    hands: list[Hand] = field(default_factory=list)


class _DealtRow(Shape):
    wild_joker = WildJokerField()
    cards = CardsField("The cards as dealt.")


_DEALT_ROW = _DealtRow()


class DealtLog:
    def __init__(self, reading: Reading) -> None:
        self.unreadable: list[Skipped] = []
        self.other_records = 0
        self.repeats = 0
        self._reading = reading
        self._rules = rules_of(reading.rules, reading.presets)
        self._deals: dict[tuple[str, str | int], Deal] = {}
        self._seats: dict[tuple[str, str], int] = {}

    def read(self, sources: Iterable[Source], on_progress: Callable[[int], None]) -> list[Deal]:
        """Each deal once: a deal that is logged twice would count as twice the evidence."""
        deals: dict[object, Deal] = {}
        numbers = count(1)
        for source in sources:
            for row in source.rows(FAIRNESS_NEEDS, self._reading.map):
                on_progress(next(numbers))
                try:
                    with speaking(self._reading.map.dialect):
                        self._add(row)
                except RefereeError as error:
                    self.unreadable.append(Skipped(row.source, row.line, str(problem_of(error))))
            for (_, name), deal in self._deals.items():
                # The same cards under another deal id, or for other players, are evidence.
                hands = frozenset((hand.player, in_deck_order(hand.cards)) for hand in deal.hands)
                key = name if isinstance(name, str) else None, hands
                self.repeats += deals.setdefault(key, deal) is not deal
            self._deals, self._seats = {}, {}
        return list(deals.values())

    def _add(self, row: Row) -> None:
        if isinstance(row.content, Broken):
            raise InvalidRequest(row.content.why)
        if isinstance(row.content, str):
            self._add_record(row, parse_record(row.content))
        else:
            self._add_cells(row, row.content)

    def _add_record(self, row: Row, record: dict[str, Any]) -> None:
        read = RECORD.read_request({key: record.get(key) for key in ("op", "request")})
        if read["op"] != "replay":
            self.other_records += 1
            return
        request = with_rules(read["request"], self._reading.rules) | {"moves": [], "stock": None}
        dealt = OPERATIONS["replay"].read(request, self._reading.presets)
        seated = enumerate(dealt["players"], start=1)
        hands = [Hand(hand.id, seat, _thirteen(hand.cards)) for seat, hand in seated]
        deal = Deal(row.source, row.line, dealt["wild_joker"], dealt["rules"], hands)
        self._deals[row.source, row.line] = deal

    def _add_cells(self, row: Row, values: dict[str, Any]) -> None:
        cells = Cells(values, self._reading.map)
        named = {column: cells.name(column) for column in ("deal", "player")}
        key, player = (row.source, named["deal"]), named["player"]
        if not named["deal"]:
            raise InvalidRequest("It is blank.", ("deal",))
        # Even an unreadable row takes its seat, so that those after it keep theirs.
        self._seats[key] = seat = self._seats.get(key, 0) + 1
        if not player:
            raise InvalidRequest("It is blank.", ("player",))
        dealt = _DEALT_ROW.read_request(
            {"wild_joker": cells.wild_joker(), "cards": cells.cards("cards")}
        )
        hand = Hand(player, seat, _thirteen(dealt["cards"]))
        own = cells.rules()
        rules = self._rules if own is None else rules_of(own, self._reading.presets)
        deal = self._deals.setdefault(key, Deal(row.source, row.line, dealt["wild_joker"], rules))
        if why := _why_not_in(deal, hand, dealt["wild_joker"]):
            raise InvalidRequest(f"Deal {quote(key[1])} {why}. Does each deal have its own id?")
        deal.hands.append(hand)


def _why_not_in(deal: Deal, hand: Hand, wild_joker: WildJoker) -> str | None:
    if any(other.player == hand.player for other in deal.hands):
        return f"already has a hand for {quote(hand.player)}"
    if wild_joker.rank != deal.wild_joker.rank:
        return f"has another wild joker on line {deal.line}"
    if len(deal.hands) == MOST_PLAYERS:
        return f"has over {MOST_PLAYERS} hands"
    return None


def _thirteen(cards: Cards) -> Cards:
    if len(cards) != 13:
        raise InvalidRequest(wrong_count(len(cards)), ("cards",))
    return cards
