"""One logged deal, from rows that each state some of it. Any fact may be unknown."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby, pairwise
from operator import attrgetter
from typing import Any, NamedTuple

from rummy_referee.contract import OPERATIONS, run
from rummy_referee.contract.records import with_rules
from rummy_referee.contract.requests.deals import LoggedMove
from rummy_referee.contract.wire import brief
from rummy_referee.deals.moves import Move
from rummy_referee.deals.replaying import require_movers_seated
from rummy_referee.deals.shuffling import stock_of_seed
from rummy_referee.hands.cards import Cards, WildJoker
from rummy_referee.hands.rules import Rules
from rummy_referee.logs.facts import ABOUT_A_ROW, Facts, Reading
from rummy_referee.logs.maps import NO_MOVE, SKIP
from rummy_referee.refusals import RefereeError, quote

MOST_ROWS = 20_000
_OF_THE_DEAL = frozenset(
    {"wild_joker", "rules", "point_value", "winner", "open_card", "stock", "fee"}
)
_OF_A_HAND = frozenset({"groups", "cards"})
_OF_A_PLAYER = _OF_A_HAND | {"seat", "outcome", "valid", "points", "dealt", "amount"}
_OF_A_PLAYER |= {"had_turn", "turns_played"}
_OF_A_MOVE = frozenset({"card", "from", "drawn"})
_OF_A_PLAIN_MOVE = {
    *ABOUT_A_ROW,
    "id",
    "deal",
    "player",
    "time",
    "move",
    "order",
    "card",
    "pile",
    "drawn",
}
_DRAWS = {"draw": None, "draw_stock": "stock", "draw_open": "open"}
_THROWS, _SHOWS = ("discard", "declare"), ("declare", "show")
_WITH_A_CARD = (*_THROWS, "timeout")
_ALIKE = [{"won", "declared"}, {"won", "last_standing"}, {"declared", "invalid_declaration"}]
_ALIKE += [{"dropped", "first_drop"}, {"dropped", "middle_drop"}]
_MOVE_KEYS = frozenset(LoggedMove().by_key) - {"time"}
OF_A_DEAL = ("replay", "play", "review")
"""The operations whose records hold a whole deal."""


class BadRow(NamedTuple):
    row: Facts
    why: str


class LoggedRecord(NamedTuple):
    """A request to an operation, with what was claimed of its answer."""

    facts: Facts
    value: dict[str, Any]
    size: int


@dataclass(slots=True)
class LoggedDeal:
    facts: Facts
    seats: list[Facts]
    """In the order of their first rows."""
    rows: int = 1
    has_moves: bool = False
    moves: list[Move] = field(default_factory=list)
    move_rows: list[Facts] = field(default_factory=list)
    unreadable: list[BadRow] = field(default_factory=list)
    conflicts: list[BadRow] = field(default_factory=list)
    repeats: int = 0
    times: list[datetime] = field(default_factory=list)
    log: int = 0
    """Its log's number in the run."""
    lacks_start: bool = False
    first_gap: int | None = None
    """In a log that lost rows: the first move before which one of them may belong."""

    @property
    def names_piles(self) -> bool:
        return all(move.pile for move in self.moves if move.move == "draw")


class LogShape(NamedTuple):
    """What only the whole log can tell of each of its deals."""

    number: int
    mapped: frozenset[str]
    usual_start: float | None = None
    """Where `order` is counted afresh in each deal."""
    has_lost_rows: bool = False


def deal_of_row(row: Facts, has_moves: bool) -> LoggedDeal:
    """A row that has no deal id is a deal of one seat."""
    if row.broken or has_moves:
        why = (
            row.broken.why
            if row.broken
            else (row.faults or {}).get("deal", "In deal: It is blank.")
        )
        return LoggedDeal(row, [], unreadable=[BadRow(row, why)])
    return LoggedDeal(row, [row], times=[row.time] if row.time else [])


def deal_of_rows(rows: list[Facts], shape: LogShape) -> LoggedDeal | None:
    """None if every row is to be skipped."""
    stated = [row for row in rows if row.move != SKIP]
    if not stated:
        return None
    first = stated[0]
    about = Facts()
    about.file, about.unit, about.line = first.file, first.unit, first.line
    about.deal, about.position, about.stated_in = first.deal, first.position, {}
    deal = LoggedDeal(about, [], len(stated), has_moves="move" in shape.mapped, log=shape.number)
    if len(rows) > MOST_ROWS:
        why = f"Deal {quote(first.deal)} has over {MOST_ROWS:,} rows. Has each deal its own id?"
        deal.unreadable.append(BadRow(first, why))
        return deal
    builder = _Builder(deal)
    for row in stated:
        builder.add(row)
    if deal.has_moves:
        builder.add_moves()
        deal.lacks_start = _lacks_start(deal, rows, shape)
        deal.first_gap = _first_gap(deal, rows) if shape.has_lost_rows else None
    return deal


class _Builder:
    def __init__(self, deal: LoggedDeal) -> None:
        self._deal = deal
        self._seats: dict[str, Facts] = {}
        self._moves: list[Facts] = []
        self._snapshots: dict[str, list[Facts]] = {}

    def add(self, row: Facts) -> None:
        deal, stated = self._deal, vars(row)
        is_move = row.move is not None and row.move != NO_MOVE
        if is_move and _OF_A_PLAIN_MOVE.issuperset(stated) and row.player in self._seats:
            self._moves.append(row)  # Most rows say no more than that.
            if "time" in stated:
                deal.times.append(stated["time"])
            return
        if why := _why_unreadable(row, is_move, deal.has_moves):
            deal.unreadable.append(BadRow(row, why))
            return
        if row.time:
            deal.times.append(row.time)
        if not _OF_THE_DEAL.isdisjoint(stated):
            self._merge(deal.facts, row, _OF_THE_DEAL.intersection(stated))
        if is_move:
            self._moves.append(row)
        if row.player or (not deal.has_moves and _is_a_seat(row)):
            self._add_to_seat(row, is_move)
        elif row.labels:
            deal.facts.labels = row.labels | (deal.facts.labels or {})

    def _add_to_seat(self, row: Facts, is_move: bool) -> None:
        columns = _OF_A_PLAYER.intersection(vars(row))
        seat = self._seats.get(row.player) if row.player else None
        if seat is None:
            seat = row
            if not row.stands_alone:
                unmerged = dict.fromkeys((*columns, "faults"))
                seat = row.changed(**unmerged, stated_in={})
            self._seats[row.player] = seat
            self._deal.seats.append(seat)
        elif not is_move and all(_is_same(getattr(seat, c), getattr(row, c)) for c in columns):
            self._deal.repeats += 1
        if is_move and columns:
            columns = self._of_the_player(row, columns)
        if seat is not row:
            self._merge(seat, row, columns)
            seat.labels = (row.labels or {}) | (seat.labels or {})

    def _of_the_player(self, row: Facts, columns: frozenset[str]) -> frozenset[str]:
        """In mid-play, points and a zero amount are placeholders, and a hand may be a snapshot."""
        if row.move not in _DRAWS and row.move != "discard":
            return columns - {"groups"} if row.move in _SHOWS else columns
        if not _OF_A_HAND.isdisjoint(columns):
            self._snapshots.setdefault(row.player, []).append(row)
        return columns - _OF_A_HAND - {"points", "" if row.amount else "amount"}

    def _merge(self, into: Facts, row: Facts, columns: frozenset[str]) -> None:
        sources = into.stated_in = into.stated_in or {}
        for column in sorted(columns):
            old, new = getattr(into, column), getattr(row, column)
            if column == "wild_joker" and not (new.rank or row.groups or row.cards or not old):
                continue  # A row that needs no cards may leave it out in any way.
            if old is None or (column == "wild_joker" and _says_less(sources[column], new)):
                setattr(into, column, new)
                sources[column] = row
            elif old != new and not _is_same(old, new):
                self._conflict(into, row, column)

    def _conflict(self, into: Facts, row: Facts, column: str) -> None:
        whose = f" of {quote(into.player)}" if into.player else ""
        old, new = (_in_words(getattr(facts, column)) for facts in (into, row))
        why = f"The {column}{whose} is {new} here, and {old} in {into.place_of(column)}."
        self._deal.conflicts.append(BadRow(row, why))

    def add_moves(self) -> None:
        deal = self._deal
        for player, rows in self._snapshots.items():
            seat, hands = self._seats[player], {(row.groups, row.cards) for row in rows}
            if len(hands) == 1 and len(rows) > 1 and not (seat.groups or seat.cards):
                self._merge(seat, rows[0], _OF_A_HAND.intersection(vars(rows[0])))
        for row in _in_order(self._moves):
            for move in _moves_of(row):
                if not (move.move in _SHOWS and _completes(deal.moves, move)):
                    deal.moves.append(move)
                    deal.move_rows.append(row)


def _is_a_seat(row: Facts) -> bool:
    return row.stands_alone or not _OF_A_PLAYER.isdisjoint(vars(row))


def _why_unreadable(row: Facts, is_move: bool, has_moves: bool) -> str | None:
    if row.broken:
        return row.broken.why
    if row.stands_alone:  # It is a record of its own, and is found unreadable as one.
        return None
    for column, why in row.faults.items() if row.faults else ():
        if _is_needed(column, row):
            return why
    if is_move:
        return None if row.player or row.move == "reshuffle" else "The move names no player."
    has_a_card = row.card or row.drawn or row.pile
    if has_moves and row.move is None and row.player and (has_a_card or _states_nothing(row)):
        return "In move: It is blank."
    return None


def _states_nothing(row: Facts) -> bool:
    return row.order is not None and (_OF_A_PLAYER | _OF_THE_DEAL).isdisjoint(vars(row))


def _is_needed(column: str, row: Facts) -> bool:
    if column in _OF_A_MOVE:
        return row.move in _DRAWS or row.move in _WITH_A_CARD
    return column != "points" or not (row.move in _DRAWS or row.move == "discard")


def _says_less(row: Facts, wild_joker: WildJoker) -> bool:
    assert row.wild_joker is not None
    if not row.wild_joker.rank:
        return not (row.groups or row.cards)
    return bool(wild_joker.rank) and wild_joker.cut_cards < row.wild_joker.cut_cards


def _is_same(one: Any, other: Any) -> bool:
    if isinstance(one, WildJoker):
        return one == other or not one.cut_cards.isdisjoint(other.cut_cards)
    if isinstance(one, Rules):
        return bool(one.used.fingerprint == other.used.fingerprint)
    if isinstance(one, tuple):
        return _sorted(one) == _sorted(other)
    both = {one, other}
    return len(both) == 1 or any(both == pair for pair in _ALIKE)


def _sorted(cards: Any) -> list[Any]:
    """Cards, or groups of them."""
    return sorted(each if isinstance(each, str) else sorted(each) for each in cards or ())


def _in_words(fact: Any) -> str:
    if isinstance(fact, WildJoker):
        return fact.name or "none"
    return f"{fact.preset} ({fact.used.fingerprint})" if isinstance(fact, Rules) else brief(fact)


def _in_order(rows: list[Facts]) -> Iterator[Facts]:
    """By `order`, each row once. Moves that share one go as a turn would have them."""
    drawer = None
    ordered = sorted([row for row in rows if row.order is not None], key=attrgetter("order"))
    if len({row.order for row in ordered}) == len(ordered):
        yield from ordered
        ordered = []
    for _, same in groupby(ordered, attrgetter("order")):
        tied = list({(r.move, r.player, r.card, r.pile, r.drawn): r for r in same}.values())
        while tied:
            tied.remove(row := min(tied, key=lambda row: _misfit(row, drawer)))
            drawer = row.player if row.move in _DRAWS else None
            yield row
    yield from (row for row in rows if row.order is None)


def _misfit(row: Facts, drawer: str | None) -> bool:
    if drawer is not None:
        return row.player != drawer or row.move in _DRAWS
    return row.move == "show" or (row.move in _THROWS and not (row.pile or row.drawn))


def _moves_of(row: Facts) -> tuple[Move, ...]:
    kind: Any = row.move
    if kind in _DRAWS:
        pile: Any = _DRAWS[kind] or row.pile
        return (Move("draw", row.player, pile, row.card or row.drawn),)
    card = row.card if kind in _WITH_A_CARD else None
    groups = row.groups or () if kind in _SHOWS else ()
    move = Move(kind, "" if kind == "reshuffle" else row.player, None, card, groups)
    if kind in _THROWS and (row.pile or row.drawn):
        return Move("draw", row.player, row.pile, row.drawn), move
    return (move,)


def _completes(moves: list[Move], move: Move) -> bool:
    """Many servers log a declaration in steps: the discard, the call, and then the groups."""
    last = moves[-1] if moves else None
    if not last or last.player != move.player or move.card not in (None, last.card):
        return False
    if (last.move, move.move) == ("discard", "declare") or last.move == "declare":
        moves[-1] = last._replace(move="declare", groups=move.groups or last.groups)
        return True
    return False


def _lacks_start(deal: LoggedDeal, rows: list[Facts], shape: LogShape) -> bool:
    """Whether the log began after the deal did."""
    first = min((row.order for row in rows if row.order is not None), default=None)
    if shape.usual_start is not None and first is not None:
        return first > shape.usual_start
    if first is not None and first <= 1:
        return False
    known = {"wild_joker": deal.facts.wild_joker, "open_card": deal.facts.open_card}
    opening = [fact is not None for column, fact in known.items() if column in shape.mapped]
    opening = opening or [s.dealt is not None for s in deal.seats if "dealt" in shape.mapped]
    starts_in_mid_turn = bool(deal.moves) and deal.moves[0].move in (*_THROWS, "show")
    return not any(opening) if opening else starts_in_mid_turn


def _first_gap(deal: LoggedDeal, rows: list[Facts]) -> int | None:
    orders = sorted({row.order for row in rows if row.order is not None})
    gaps = [later for earlier, later in pairwise(orders) if later - earlier != 1]
    if not orders or 2 * len(gaps) > len(orders):  # It is no count, so a row may belong anywhere.
        return 0
    return sum((row.order or 0) < gaps[0] for row in deal.move_rows) if gaps else None


def request_of(record: LoggedRecord, reading: Reading) -> Any:
    """A platform's own fields in a move are let be, as extra columns are."""
    request = with_rules(record.value.get("request"), reading.rules)
    moves = request.get("moves") if isinstance(request, dict) else None
    for move in moves if isinstance(moves, list) else ():
        for key in move.keys() - _MOVE_KEYS if isinstance(move, dict) else ():
            del move[key]
    return request


def _stock_of(asked: dict[str, Any]) -> Cards | None:
    """As it is listed, or else as the seed gives it."""
    with suppress(RefereeError):
        if "seed" in asked and "stock" not in asked:
            start = (asked[key] for key in ("seed", "players", "wild_joker", "open_card"))
            return stock_of_seed(*start, None, asked["rules"])  # type: ignore[call-arg]
    return asked.get("stock")


def deal_of_replay(record: LoggedRecord, reading: Reading) -> LoggedDeal:
    """Raises a RefereeError if its request cannot be read."""
    request = request_of(record, reading)
    if record.value["op"] == "play":
        request = run("play", request, reading.presets).replay
    row = record.facts.changed(stands_alone=False, is_a_replay=True)
    asked = OPERATIONS["replay"].read(
        {**request, "moves": request.get("moves") or []}, reading.presets
    )
    require_movers_seated(asked["moves"], [player.id for player in asked["players"]])
    about = row.changed(
        deal=row.id,
        player="",
        wild_joker=asked["wild_joker"],
        open_card=asked["open_card"],
        stock=_stock_of(asked),
        rules=None if request.get("rules") is None else asked["rules"],
    )
    seats = [
        row.changed(player=hand.id, dealt=tuple(hand.cards), seat=seat)
        for seat, hand in enumerate(asked["players"], start=1)
    ]
    moves, times = asked["moves"], [row.time] if row.time else []
    return LoggedDeal(about, seats, 1, True, moves, [row] * len(moves), times=times)
