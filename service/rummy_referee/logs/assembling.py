"""Putting a deal together from its typed rows, each of which states some of it."""

from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Any, TypeVar

from rummy_referee.contract.wire import brief
from rummy_referee.hands.cards import WildJoker
from rummy_referee.hands.rules import Rules
from rummy_referee.logs.columns import OF_A_PLAYER, OF_THE_DEAL
from rummy_referee.logs.deal import Form, LoggedDeal
from rummy_referee.logs.outcomes import winner_by_rows
from rummy_referee.logs.rows import (
    IN_MID_PLAY,
    BadRow,
    DealRow,
    MoveRow,
    Origin,
    OtherRow,
    Rows,
    SeatRow,
    SkippedRow,
    origin_of,
)
from rummy_referee.refusals import quote

MOST_ROWS = 20_000
_POSITION = attrgetter("origin.position")
_Merged = TypeVar("_Merged", DealRow, SeatRow)
_OUTCOMES_THAT_AGREE = (
    {"won", "declared"},
    {"won", "last_standing"},
    {"declared", "invalid_declaration"},
    {"dropped", "first_drop"},
    {"dropped", "middle_drop"},
)


def lone_deals(rows: Iterable[OtherRow], log: int) -> Iterator[LoggedDeal]:
    """Where rows have no deal id, each is a deal of its own, with one seat."""
    for row in rows:
        if isinstance(row, SeatRow):
            yield LoggedDeal(Form.LONE_ROW, row.of_the_deal, [row], log=log)
        elif isinstance(row, BadRow):
            yield LoggedDeal(Form.LONE_ROW, DealRow(row.origin), unreadable=[row], log=log)


def assemble(rows: Rows, form: Form, log: int) -> LoggedDeal | None:
    """The rows have one deal id, and are in the log's order. None if all are to be skipped.

    The deal has no moves yet, since it is for vouching to find their order.
    """
    stated = [row for row in rows.others if not isinstance(row, SkippedRow)]
    if not (stated or rows.moves):
        return None
    first = Rows(rows.moves, list(stated)).first_origin()
    facts = DealRow(Origin(first.table, first.line, first.position, first.deal))
    deal = LoggedDeal(form, facts, row_count=count_rows(rows.moves, stated), log=log)
    if len(rows) > MOST_ROWS and count_rows(rows.moves, rows.others) > MOST_ROWS:
        why = f"Deal {quote(deal.id)} has over {MOST_ROWS:,} rows. Has each deal its own id?"
        deal.unreadable.append(BadRow(first, why))
    else:
        _Assembler(deal).add_all(stated, rows.moves)
    return deal


def count_rows(moves: list[MoveRow], others: Sequence[OtherRow]) -> int:
    """How many rows of a table they came from."""
    return len({row.position for row in moves} | {row.origin.position for row in others})


def _seats_of_movers(moves: list[MoveRow], others: Sequence[OtherRow]) -> list[SeatRow]:
    """A player takes their seat with their first row, and these are those that are a bare move."""
    first_moves = {row.player: row for row in reversed(moves)}
    first_moves.pop("", None)
    for row in others:
        move = first_moves.get(row.player) if isinstance(row, SeatRow) else None
        if move and row.origin.position <= move.position:
            del first_moves[move.player]
    origins = {player: row.origin for player, row in first_moves.items()}
    return [SeatRow(origin, player, DealRow(origin)) for player, origin in origins.items()]


class _Assembler:
    def __init__(self, deal: LoggedDeal) -> None:
        self._deal = deal
        self._seat_numbers: dict[str, int] = {}
        """Where each named player is in the deal's seats."""
        self._wild_joker_has_a_hand = False
        self._conflicts_of_gains: list[BadRow] = []
        """Points that differ in tables where a winner's may be their gain."""

    def add_all(self, others: Sequence[OtherRow], moves: list[MoveRow]) -> None:
        if moves:
            others = sorted([*others, *_seats_of_movers(moves, others)], key=_POSITION)
        for row in others:
            if isinstance(row, SeatRow):
                self._add_to_seat(row)
            elif isinstance(row, DealRow):
                self._add_to_facts(row)
            elif isinstance(row, BadRow):
                self._deal.unreadable.append(row)
        if moves:
            self._add_unchanging_hands(moves)
        if self._conflicts_of_gains:
            winner = self._winner(moves)
            self._deal.conflicts += [
                bad for bad in self._conflicts_of_gains if bad.player != winner
            ]
        if len(self._deal.seats) > 1:
            self._deal.conflicts += _in_taken_seats(self._deal.seats)

    def _winner(self, moves: list[MoveRow]) -> str | None:
        declarers = [row.player for row in moves if row.move == "declare"]
        declarers += [seat.player for seat in self._deal.seats if seat.valid]
        named = winner_by_rows(self._deal.seats, self._deal.facts.winner)
        return named or (declarers[-1] if declarers else None)

    def _add_to_facts(self, row: DealRow) -> None:
        facts = self._deal.facts
        if row.wild_joker and self._is_a_better_wild_joker(row.wild_joker, row.has_a_hand):
            facts = facts._replace(wild_joker=None)
            self._wild_joker_has_a_hand = row.has_a_hand
        elif row.wild_joker and not (row.wild_joker.rank or row.has_a_hand):
            row = row._replace(wild_joker=None)  # A row with no cards may leave it out in any way.
        self._deal.facts = self._merged(facts, row, OF_THE_DEAL)

    def _is_a_better_wild_joker(self, stated: WildJoker, has_a_hand: bool) -> bool:
        """A whole card says more than its rank, and `none` says nothing in a row with no cards."""
        known = self._deal.facts.wild_joker
        if known is None:
            return True
        if not known.rank:
            return not self._wild_joker_has_a_hand and (bool(stated.rank) or has_a_hand)
        return bool(stated.rank) and stated.cut_cards < known.cut_cards

    def _add_to_seat(self, row: SeatRow) -> None:
        seats = self._deal.seats
        if row.player in self._seat_numbers:
            number = self._seat_numbers[row.player]
            if not self._deal.has_moves:
                seats[number] = seats[number]._replace(rows=seats[number].rows + 1)
            seats[number] = self._merged(seats[number], row, OF_A_PLAYER, row.player)
            return
        if row.player:
            self._seat_numbers[row.player] = len(seats)
        if row.faults and not row.origin.table.is_whole_record:
            row = row._replace(faults={})  # It was readable, so none of those cells is needed.
        seats.append(row)

    def _add_unchanging_hands(self, moves: list[MoveRow]) -> None:
        """A hand that stands unchanged beside all of a player's moves is their last hand."""
        by_player: dict[str, list[MoveRow]] = {}
        for row in moves:
            if (row.groups or row.cards) and row.move in IN_MID_PLAY and row.move != "turn":
                by_player.setdefault(row.player, []).append(row)
        for player, rows in by_player.items():
            seat, first = self._deal.seats[self._seat_numbers[player]], rows[0]
            hands = {(row.groups, row.cards) for row in rows}
            if len(rows) > 1 and len(hands) == 1 and not seat.last_hand:
                hand = SeatRow(first.origin, player, seat.of_the_deal)
                self._add_to_seat(hand._replace(groups=first.groups, cards=first.cards))

    def _merged(
        self, known: _Merged, row: _Merged, columns: tuple[str, ...], player: str = ""
    ) -> _Merged:
        """The first row to state a fact stands, and one that differs from it is a conflict."""
        added: dict[str, Any] = {}
        for column in columns:
            stated = getattr(row, column)
            if stated is None:
                continue
            if getattr(known, column) is None:
                added[column] = stated
            elif not is_same(getattr(known, column), stated):
                tables = origin_of(known, column).table, row.origin.table
                may_be_a_gain = column == "points" and not all(t.winner_points for t in tables)
                conflicts = self._conflicts_of_gains if may_be_a_gain else self._deal.conflicts
                conflicts.append(_conflict(known, row, column, player))
        if not (added or row.labels):
            return known
        stated_in = {**known.stated_in, **dict.fromkeys(added, row.origin)}
        return known._replace(**added, labels={**row.labels, **known.labels}, stated_in=stated_in)


def _conflict(known: _Merged, row: _Merged, column: str, player: str) -> BadRow:
    here, there, earlier = getattr(row, column), getattr(known, column), origin_of(known, column)
    return BadRow(
        row.origin, f"The {stated_otherwise(column, player, here, there, earlier)}.", player
    )


def stated_otherwise(column: str, player: str, here: Any, there: Any, earlier: Origin) -> str:
    whose = f" of {quote(player)}" if player else ""
    return f"{column}{whose} is {_in_words(here)} here, and {_in_words(there)} in {earlier.place}"


def _in_taken_seats(seats: list[SeatRow]) -> Iterator[BadRow]:
    sitters: dict[int, SeatRow] = {}
    for row in seats:
        if row.seat is not None and (first := sitters.setdefault(row.seat, row)) is not row:
            both = f"{quote(first.player)} and {quote(row.player)}"
            yield BadRow(origin_of(row, "seat"), f"{both} are both in seat {row.seat}.")


def is_same(known: Any, stated: Any) -> bool:
    """Whether two values of one column can be the same fact."""
    if known == stated:
        return True
    if isinstance(known, WildJoker):
        return not known.cut_cards.isdisjoint(stated.cut_cards)
    if isinstance(known, Rules):
        return bool(known.used.fingerprint == stated.used.fingerprint)
    if isinstance(known, tuple):
        return _in_any_order(known) == _in_any_order(stated)
    return {known, stated} in _OUTCOMES_THAT_AGREE


def _in_any_order(cards_or_groups: tuple[Any, ...]) -> list[Any]:
    return sorted(each if isinstance(each, str) else sorted(each) for each in cards_or_groups)


def _in_words(fact: Any) -> str:
    if isinstance(fact, WildJoker):
        return fact.name or "none"
    if isinstance(fact, Rules):
        return f"{fact.preset} ({fact.used.fingerprint})"
    return brief(fact)
