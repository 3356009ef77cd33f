"""Turning named cells into typed rows. This is the only stage that reads a cell."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, NamedTuple

from marshmallow import ValidationError

from rummy_referee.contract.problems import in_words
from rummy_referee.contract.requests.fields import faults_of
from rummy_referee.logs.cells import NO_MOVE, SKIP, CellReader, read_label
from rummy_referee.logs.columns import COLUMNS, OF_A_PLAYER, OF_THE_DEAL
from rummy_referee.logs.counting import RowCounts, StrayCell
from rummy_referee.logs.headings import Layout, NamedRow, RawRecord, label_column
from rummy_referee.logs.records import LoggedRecord
from rummy_referee.logs.rows import (
    DRAWS,
    IN_MID_PLAY,
    PARTS_WITH_A_CARD,
    SHOWS,
    BadRow,
    DealRow,
    MoveRow,
    Origin,
    Row,
    SeatRow,
    SkippedRow,
    TableInfo,
)
from rummy_referee.logs.settings import LogSettings
from rummy_referee.refusals import InvalidRequest, RefereeError

Values = dict[str, Any]
"""What the cells of a row state, by column. A blank cell states nothing."""
Faults = dict[str, str]
"""Why each bad cell of a row could not be read, by column."""

_OF_THE_DEAL, _OF_A_PLAYER = frozenset(OF_THE_DEAL), frozenset(OF_A_PLAYER)
_OF_A_MOVE_ALONE = frozenset(COLUMNS) - _OF_THE_DEAL - _OF_A_PLAYER
_OF_A_RECORD = ("id", "player", "time")


class _Readers(NamedTuple):
    """A column's reader, and the same with a memory of the texts that it has read."""

    of_anything: Callable[[Any], Any]
    of_text: Callable[[str], Any]


class RowReader:
    """Reads the rows of one table, in the dialect that is in force, and adds to `counts`."""

    def __init__(self, layout: Layout, settings: LogSettings, counts: RowCounts) -> None:
        self._map = map = settings.map.for_table(layout.patterns)
        self._has_moves, self._counts = settings.map.has_moves, counts
        self._table = TableInfo(
            file=layout.file,
            unit=layout.unit,
            is_whole_record=layout.is_whole_record,
            winner_points=map.winner_points,
            winner_is_mapped="winner" in map.mapped,
        )
        cells = CellReader(
            map.words, map.dialect, settings.presets, map.negative_points, layout.is_whole_record
        )
        self._readers = {
            name: _readers_of(partial(column.read, cells), column.often_repeats)
            for name, column in COLUMNS.items()
        }
        self._labels = {name: label_column(name) for name in map.extras}
        for column in self._labels.values():
            self._readers[column] = _readers_of(read_label, often_repeats=True)

    def typed_rows(self, row: NamedRow, line: int, position: int) -> list[Row]:
        values, faults = self.read_cells(row.cells, line, position)
        origin = self._origin(row, values, line, position)
        if row.is_left_out or values.get("move") == SKIP:
            return [SkippedRow(origin)]
        if why := self._why_unreadable(row, values, faults):
            return [BadRow(origin, why, values.get("player", ""))]
        if "time" in values:
            self._counts.add_time(values["time"])
        if values.get("move", NO_MOVE) == NO_MOVE:
            return self._facts(origin, values, faults)
        if _OF_A_MOVE_ALONE.issuperset(values):
            return [_move_row(origin, values)]
        return [*self._facts(origin, values, faults), _move_row(origin, values)]

    def record(self, raw: RawRecord, line: int, position: int) -> LoggedRecord:
        """A record's own fields are read as those of a row would be."""
        cells = {key: raw.document[key] for key in _OF_A_RECORD if key in raw.document}
        values, _ = self.read_cells(cells, line, position)
        if "time" in values:
            self._counts.add_time(values["time"])
        origin = Origin(self._table, line, position, id=values.get("id", ""))
        return LoggedRecord(origin, values.get("player", ""), raw.document, raw.size)

    def read_cells(self, cells: dict[str, Any], line: int, position: int) -> tuple[Values, Faults]:
        values: Values = {}
        faults: Faults = {}
        for column, cell in cells.items():
            of_anything, of_text = self._readers[column]
            try:
                value = of_text(cell) if type(cell) is str else of_anything(cell)
            except (ValidationError, RefereeError) as error:
                why = _fault_in(column, error)
                if self._map.is_loose(column):
                    self._counts.add_stray(self._table.file, column, StrayCell(position, line, why))
                else:
                    faults[column] = why
                continue
            if value is not None:
                values[column] = value
        return values, faults

    def _origin(self, row: NamedRow, values: Values, line: int, position: int) -> Origin:
        own_id = "" if "move" in values else values.get("id", "")  # A move goes by its deal's id.
        may_be_cut = row.may_be_cut or (row.broken is not None and row.broken.is_final)
        deal, order = values.get("deal", ""), values.get("order")
        return Origin(self._table, line, position, deal, own_id, order, may_be_cut)

    def _why_unreadable(self, row: NamedRow, values: Values, faults: Faults) -> str | None:
        if row.broken:
            return row.broken.why
        if "deal" not in values and self._has_moves:
            return faults.get("deal", "In deal: It is blank.")
        if "deal" not in values or self._table.is_whole_record:
            return None  # It is a record of its own, and a check finds it unreadable as one.
        move = values.get("move")
        for column, why in faults.items():
            if _is_needed(column, move):
                return why
        if move is None:
            return "In move: It is blank." if self._has_moves and _lacks_its_move(values) else None
        if "player" not in values and move not in (NO_MOVE, "reshuffle"):
            return "The move names no player."
        return None

    def _facts(self, origin: Origin, values: Values, faults: Faults) -> list[Row]:
        """What a row states of its deal and of its player, apart from any move."""
        of_the_deal = {name: value for name, value in values.items() if name in _OF_THE_DEAL}
        of_a_player = {name: value for name, value in values.items() if name in _OF_A_PLAYER}
        has_a_hand = "groups" in values or "cards" in values
        labels = {name: values[key] for name, key in self._labels.items() if key in values}
        if not self._is_of_a_player(values):
            return [DealRow(origin, labels=labels, has_a_hand=has_a_hand, **of_the_deal)]
        for column in _not_the_players_own(values):
            of_a_player.pop(column, None)
        deal = DealRow(origin, has_a_hand=has_a_hand, **of_the_deal)
        player = values.get("player", "")
        seat = SeatRow(origin, player, deal, labels=labels, faults=faults, **of_a_player)
        return [deal, seat] if of_the_deal else [seat]

    def _is_of_a_player(self, values: Values) -> bool:
        """Only among finished hands may a player go unnamed."""
        if "player" in values:
            return True
        if self._has_moves:
            return False
        is_a_record = self._table.is_whole_record or "deal" not in values
        return is_a_record or not _OF_A_PLAYER.isdisjoint(values)


def _readers_of(read: Callable[[Any], Any], often_repeats: bool) -> _Readers:
    return _Readers(read, lru_cache(maxsize=1024)(read) if often_repeats else read)


def _fault_in(column: str, error: ValidationError | RefereeError) -> str:
    if isinstance(error, ValidationError):
        return in_words(InvalidRequest("", errors=faults_of(error, (column,))))
    return f"In {column}: {in_words(error)}"


def _is_needed(column: str, move: str | None) -> bool:
    if column == "points":
        return move not in IN_MID_PLAY
    if COLUMNS[column].owner == "move" and column != "move":
        return move in DRAWS or move in PARTS_WITH_A_CARD
    return True


def _lacks_its_move(values: Values) -> bool:
    """Whether a player's row has a move's card or pile, or nothing but a place in the order."""
    if "player" not in values:
        return False
    if "card" in values or "drawn" in values or "from" in values:
        return True
    return "order" in values and _OF_A_PLAYER.isdisjoint(values) and _OF_THE_DEAL.isdisjoint(values)


def _not_the_players_own(values: Values) -> tuple[str, ...]:
    """In mid-play, points and a zero amount are placeholders, and a hand is not the last one."""
    move = values.get("move")
    if move in SHOWS:
        return ("groups",)
    if move not in IN_MID_PLAY:
        return ()
    if values.get("amount"):
        return "groups", "cards", "points"
    return "groups", "cards", "points", "amount"


def _move_row(origin: Origin, values: Values) -> MoveRow:
    return MoveRow(
        origin,
        values.get("player", ""),
        values["move"],
        values.get("card"),
        values.get("from"),
        values.get("drawn"),
        values.get("groups"),
        values.get("cards"),
    )
