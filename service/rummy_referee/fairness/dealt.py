"""The tally of the fairness tests: every hand as dealt, in about 100 bytes, and every draw."""

import zlib
from array import array
from collections import Counter, deque
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple, Self

from rummy_referee.contract.records import RECORD
from rummy_referee.deals.moves import Move
from rummy_referee.deals.table import Step, Table
from rummy_referee.evidence.results import LeftOut
from rummy_referee.hands.advice import why_no_advice
from rummy_referee.hands.cards import FACE_DOWN, PRINTED_JOKER, Cards, WildJoker, in_deck_order
from rummy_referee.hands.melding import Melding, melding_of
from rummy_referee.hands.pack import new_pack, surplus, wrong_count
from rummy_referee.hands.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules
from rummy_referee.hands.search.arranging import Arranger
from rummy_referee.hands.search.nearing import Nearest
from rummy_referee.logs.deal import OF_A_DEAL, LoggedDeal, LoggedRecord, deal_of_replay
from rummy_referee.logs.facts import Facts, Reading, in_words
from rummy_referee.logs.following import Follower, wild_joker_of
from rummy_referee.logs.running.driver import Tally
from rummy_referee.refusals import InvalidRequest, RefereeError, quote

WIDTH, NO_CARD = 21, FACE_DOWN.place
MOST_LISTED = 1000
MEASURES = ("jokers", "pure_sequences", "distance", "deadwood")
DRAW = (
    *("hand", "distance", "helped", "helpful_faces", "joker_helps"),
    *("helpful_out", "out", "cut_may_help", "cut_may_not"),
)
"""The bytes of a draw. Counts of what is out of the stock give the chance under any pack."""
OF_ROWS, OF_MOVES, REPLAY, REBUILT = range(4)
"""Where a deal's hands come from: a log with no moves or with them, a record, or undoing."""
_OF_A_DEAL = ("position", "size", "kind", "log", "line", "name", "file", "wild_joker", "table")
_OF_A_HAND = ("player", "seat", "groups", "cards", "measures")
_ANY_PACK = {"decks": 3, "printed_jokers_per_deck": 2, "one_deck_up_to": 0}
_LARGEST_PACK = Rules().changed(**_ANY_PACK)


class Labels:
    """A column of values that often repeat, each kept once."""

    def __init__(self) -> None:
        self.numbers: dict[Any, int] = {}
        self.codes = array("i")

    def append(self, value: Hashable) -> None:
        self.codes.append(self.numbers.setdefault(value, len(self.numbers)))

    def extend(self, other: "Labels") -> None:
        ours = [self.numbers.setdefault(value, len(self.numbers)) for value in other.numbers]
        self.codes.extend(map(ours.__getitem__, other.codes))


class Dealing(NamedTuple):
    """A deal whose hands as dealt are known, all or some."""

    deal: LoggedDeal
    rules: Rules
    is_stated: bool
    wild_joker: WildJoker
    seats: list[Facts]
    """Each with its `dealt` and its `seat`."""
    kind: int
    follower: Follower | None

    def table(self) -> Table | None:
        """To walk the moves on, if every hand is known."""
        if self.follower and FEWEST_PLAYERS <= len(self.seats) == len(self.follower.seats):
            with suppress(RefereeError):
                return self.follower.table({seat.player: seat.dealt for seat in self.seats})
        return None


@dataclass
class DealtTally(Tally):
    """Finds each deal's hands as dealt, and counts what gives none. `conduct` shares this."""

    rows: int = 0
    """Those that should have given evidence. A deal of moves is one."""
    counts: Counter[str] = field(default_factory=Counter)
    left_out: list[tuple[int, LeftOut]] = field(default_factory=list)
    cut_short: set[str] = field(default_factory=set)
    only_stayers: Counter[int] = field(default_factory=Counter)
    """By log: deals that lack the last cards of someone who went out."""

    def add_dealing(self, dealing: Dealing, reading: Reading) -> None:
        raise NotImplementedError

    def add_record(self, record: LoggedRecord, reading: Reading) -> None:
        try:
            read = RECORD.read_request({key: record.value.get(key) for key in ("op", "request")})
            if read["op"] in OF_A_DEAL:
                self.add_deal(deal_of_replay(record, reading), reading)
            else:
                self.counts["other_records"] += 1
        except RefereeError as error:
            self.rows += 1
            self.leave_out(record.facts, in_words(error))

    def add_deal(self, deal: LoggedDeal, reading: Reading) -> None:
        rows = 1 if deal.has_moves else len(deal.seats) + len(deal.unreadable)
        self.rows += rows
        self.counts["repeats"] += deal.repeats if not deal.has_moves else 0
        for bad in deal.unreadable[: 1 if deal.has_moves else None]:
            self.leave_out(*bad)
        if deal.conflicts or len(deal.seats) > MOST_PLAYERS:
            row, why = (
                deal.conflicts[0] if deal.conflicts else (deal.facts, "It has too many hands.")
            )
            advice = f"Deal {quote(deal.facts.deal)}: {why} Has each deal its own id?"
            self.leave_out(row, advice, 1 if deal.has_moves else len(deal.seats))
        elif not deal.has_moves:
            self._add_hands(deal, reading)
        elif not deal.unreadable:
            try:
                self._add_moves(deal, reading)
            except RefereeError as error:
                self.leave_out(deal.facts, in_words(error))

    def merge(self, other: Self) -> None:
        super().merge(other)
        self.rows += other.rows
        self.counts += other.counts
        self.left_out = sorted(self.left_out + other.left_out, key=itemgetter(0))[:MOST_LISTED]
        self.cut_short |= other.cut_short
        self.only_stayers += other.only_stayers

    def leave_out(self, row: Facts, why: str, rows: int = 1) -> None:
        self.counts["unreadable"] += rows
        self.left_out.append((row.position, LeftOut(row.file, row.line, why)))
        if row.may_be_cut or (row.broken and row.broken.is_final):
            self.cut_short.add(row.file)

    def _add_hands(self, deal: LoggedDeal, reading: Reading) -> None:
        about, seats = deal.facts, []
        rules = reading.rules_for(about.rules)
        wild_joker = wild_joker_of(deal, rules)
        column = "dealt" if "dealt" in reading.map.mapped else "cards"
        for number, seat in enumerate(deal.seats, start=1):
            try:
                _require_a_hand(seat, column, wild_joker, rules)
            except RefereeError as error:
                self.leave_out(seat, in_words(error))
                continue
            seat.dealt, seat.seat = (
                getattr(seat, column),
                number if seat.seat is None else seat.seat,
            )
            seats.append(seat)
        if seats and wild_joker:
            is_stated = about.rules is not None or reading.rules is not None
            self.add_dealing(
                Dealing(deal, rules, is_stated, wild_joker, seats, OF_ROWS, None), reading
            )

    def _add_moves(self, deal: LoggedDeal, reading: Reading) -> None:
        about, rules = deal.facts, reading.rules_for(deal.facts.rules)
        is_stated = about.rules is not None or reading.rules is not None
        follower = Follower(
            deal, rules if is_stated or _outlasts_the_stock(deal, rules) else _with_any_pack(rules)
        )
        hands = {seat.player: seat.dealt for seat in deal.seats}
        kind = REPLAY if about.is_a_replay else OF_MOVES if any(hands.values()) else REBUILT
        if (
            deal.lacks_start
            or len(hands) < FEWEST_PLAYERS
            or not (hands := self._rebuilt(deal, follower) if kind == REBUILT else hands)
        ):
            self.rows, self.counts["cut_off"] = self.rows - 1, self.counts["cut_off"] + 1
            return
        wild_joker, seats = wild_joker_of(deal, rules), []
        for number, seat in enumerate(follower.seats.values(), start=1):
            seats.append(
                seat.changed(
                    dealt=hands[seat.player], seat=number if seat.seat is None else seat.seat
                )
            )
            _require_a_hand(seats[-1], "dealt", wild_joker, rules)
        assert wild_joker
        self.add_dealing(
            Dealing(deal, rules, is_stated, wild_joker, seats, kind, follower), reading
        )

    def _rebuilt(self, deal: LoggedDeal, follower: Follower) -> dict[str, Cards | None]:
        """Empty for a deal that the log does not see to its end."""
        course = follower.course()
        if course.violation or course.conflicts:
            why = course.violation.message if course.violation else course.conflicts[0].why
            raise InvalidRequest(
                f"The hands of deal {quote(deal.facts.deal)} cannot be rebuilt. {why}"
            )
        if not course.finished:
            return {}
        if not all(seat.groups or seat.cards for seat in course.seats):
            self.only_stayers[deal.log] += 1
            raise InvalidRequest(
                f"Deal {quote(deal.facts.deal)} lacks some hands, dealt and last alike."
            )
        hands = follower.undone(course)
        if not all(hands.values()):
            raise InvalidRequest(
                f"Deal {quote(deal.facts.deal)} lacks a card that was drawn or thrown."
            )
        return {player: in_deck_order(cards or ()) for player, cards in hands.items()}


@lru_cache(maxsize=64)
def _with_any_pack(rules: Rules) -> Rules:
    return rules.changed(**_ANY_PACK)


def _outlasts_the_stock(deal: LoggedDeal, rules: Rules) -> bool:
    """Legally, and so with a reshuffle for which a larger pack would not be due."""
    seats = len(deal.seats)
    stock = len(new_pack(rules.at_table(seats))) - rules.hand_size * seats - 3
    if len(deal.moves) < stock or sum(move.pile == "stock" for move in deal.moves) < stock:
        return False
    course = Follower(deal, rules).course()
    return not (course.violation or course.conflicts)


def _require_a_hand(seat: Facts, column: str, wild_joker: WildJoker | None, rules: Rules) -> None:
    seat.require_read("deal", "player", "wild_joker", column, "rules", "seat", "time")
    cards = getattr(seat, column)
    has_deal = seat.deal or seat.is_a_replay
    facts = {"deal": has_deal, "player": seat.player, "wild_joker": wild_joker, column: cards}
    for name, fact in facts.items():
        if not fact:
            raise InvalidRequest("It is blank.", (name,))
    if len(cards) != rules.hand_size:
        raise InvalidRequest(wrong_count(len(cards), rules), (column,))


@dataclass
class FairnessTally(DealtTally):
    # An entry for each deal.
    position: Any = field(default_factory=lambda: array("q"))
    size: Any = field(default_factory=bytearray)
    kind: Any = field(default_factory=bytearray)
    log: Any = field(default_factory=lambda: array("i"))
    line: Any = field(default_factory=lambda: array("i"))
    name: list[str] = field(default_factory=list)
    file: Labels = field(default_factory=Labels)
    wild_joker: Labels = field(default_factory=Labels)
    table: Labels = field(default_factory=Labels)
    # An entry for each hand.
    player: Labels = field(default_factory=Labels)
    seat: Labels = field(default_factory=Labels)
    groups: Labels = field(default_factory=Labels)
    cards: bytearray = field(default_factory=bytearray)
    measures: bytearray = field(default_factory=bytearray)
    # By a deal's position.
    draws: dict[int, bytes] = field(default_factory=dict)
    moves: dict[int, bytes] = field(default_factory=dict)
    """Of a replay, two bytes for each legal move, to tell whether one begins another."""
    stocks: dict[int, str] = field(default_factory=dict)
    """Of each deal that lists its stock: how the draws depart from it, if they do."""

    def merge(self, other: Self) -> None:
        super().merge(other)
        for column in (*_OF_A_DEAL, *_OF_A_HAND):
            getattr(self, column).extend(getattr(other, column))
        self.draws |= other.draws
        self.moves |= other.moves
        self.stocks |= other.stocks

    def add_dealing(self, dealing: Dealing, reading: Reading) -> None:
        about, seats = dealing.deal.facts, sorted(dealing.seats, key=lambda seat: seat.seat or 0)
        self.position.append(about.position)
        self.size.append(len(seats))
        self.kind.append(dealing.kind)
        self.log.append(dealing.deal.log)
        self.line.append(about.line)
        self.name.append(about.deal)
        self.file.append(about.file)
        self.wild_joker.append(str(dealing.wild_joker.name or "none"))
        self.table.append((dealing.rules, dealing.is_stated))
        melding = melding_of(dealing.rules, dealing.wild_joker)
        for seat in seats:
            self.player.append(seat.player)
            self.seat.append(seat.seat)
            self.groups.append(groups_of(seat, about, reading))
            self._add_cards(seat.dealt or (), melding)
        if dealing.follower and (table := dealing.table()):
            self._add_draws(dealing, table, [seat.player for seat in seats])

    def _add_cards(self, cards: Cards, melding: Melding) -> None:
        places = [card.place for card in cards]
        self.cards += bytes(places).ljust(WIDTH, bytes([NO_CARD]))
        # The searches take only what some pack can hold. Any other hand is left out later.
        fits = not surplus(cards, _LARGEST_PACK)
        self.measures += measure(places, melding) if fits else bytes(len(MEASURES))

    def _add_draws(self, dealing: Dealing, table: Table, players: list[str]) -> None:
        assert dealing.follower
        about, draws, moves = dealing.deal.facts, bytearray(), []
        has_advice = not why_no_advice(table.rules) and dealing.deal.names_piles
        for step in dealing.follower.walk(table, checks_stock=False):
            moves.append(step.move)
            if has_advice and step.move.pile == "stock":
                draws += _draw(step, table, players.index(step.move.player))
        self.draws[about.position] = bytes(draws)
        if dealing.kind == REPLAY:
            marks = (
                zlib.crc32(" ".join(filter(None, move[:4])).encode()) & 0xFFFF for move in moves
            )
            self.moves[about.position] = array("H", marks).tobytes()
        if about.stock:
            legal = table.violation.move if table.violation else None
            self.stocks[about.position] = next(
                _departures(about.stock, dealing.deal.moves[:legal]), ""
            )


def groups_of(seat: Facts, deal: Facts, reading: Reading) -> tuple[str, ...]:
    """The player's value in each `--by` column."""
    own, shared = seat.labels or {}, deal.labels or {}
    return tuple([own.get(column) or shared.get(column, "") for column in reading.map.extras])


def measure(places: list[int], melding: Melding) -> bytes:
    """Each of MEASURES. The distance is 0 where the rules allow no advice."""
    jokers, has_pure_sequence, deadwood = Arranger(melding.shapes, places).worth()
    distance = 0 if why_no_advice(melding.rules) else Nearest(melding.shapes, places).distance()
    return bytes((jokers, has_pure_sequence, distance, deadwood))


def _draw(step: Step, table: Table, hand: int) -> bytes:
    """What the stock could have given, and whether what it gave helped."""
    card, cut_cards = step.move.card, table.wild_joker.cut_cards
    out = [each.place for seat in table.seats.values() for each in seat.cards]
    if not card or NO_CARD in out:
        return b""
    out.remove(card.place)
    out += [each.place for each in table.open_pile if each is not FACE_DOWN]
    distance, helpful = _outlook(step.held, table.melding)
    joker_helps = helpful >> PRINTED_JOKER.place & 1
    cut_helps = [helpful >> cut.place & 1 for cut in cut_cards]
    noted = (
        *(
            hand,
            distance,
            helpful >> card.place & 1,
            helpful.bit_count() - joker_helps,
            joker_helps,
        ),
        *(
            sum([helpful >> place & 1 for place in out]),
            len(out),
            any(cut_helps),
            not all(cut_helps),
        ),
    )
    return bytes(noted) if distance else b""


@lru_cache(maxsize=MOST_PLAYERS * 2)  # A player often throws the card that they drew.
def _outlook(cards: Cards, melding: Melding) -> tuple[int, int]:
    return Nearest(melding.shapes, [card.place for card in cards]).search()[-1]


def _departures(listed: Cards, moves: list[Move]) -> Iterator[str]:
    """The last two cards are let be, since platforms differ on when they reshuffle."""
    stock = deque(listed)
    for move in moves:
        if move.move == "reshuffle":
            stock = deque(move.stock or ())
        elif move.move == "draw" and move.pile is None:
            return
        elif (
            move.pile == "stock"
            and len(stock) > 2
            and move.card not in (None, top := stock.popleft())
        ):
            yield f"{quote(move.player)} drew {move.card}, and the listed stock had {top} on top."
