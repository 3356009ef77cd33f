"""Turning named cells into typed rows. This is the only stage that reads a cell."""

import zlib
from collections.abc import Callable, Iterator
from functools import lru_cache
from types import MethodType
from typing import Any

from marshmallow import ValidationError

from rummy_referee.contract.problems import in_words
from rummy_referee.contract.requests.fields import faults_of
from rummy_referee.logs.cells import NO_MOVE, NO_MOVES, SKIP, CellReader, read_label
from rummy_referee.logs.columns import COLUMNS, OF_A_PLAYER, OF_THE_DEAL
from rummy_referee.logs.counting import RowCounts, StrayCell
from rummy_referee.logs.formats.raw import TOTALS
from rummy_referee.logs.formats.values import BLANKS
from rummy_referee.logs.games.reading import GameReader, ReadRow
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
    OtherRow,
    Rows,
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
_FIELDS_OF_THE_DEAL = [name for name in DealRow._fields if name in _OF_THE_DEAL]
_FIELDS_OF_A_PLAYER = [name for name in SeatRow._fields if name in _OF_A_PLAYER]
_SELDOM_REPEATED = frozenset(name for name, column in COLUMNS.items() if not column.often_repeats)
_OF_NO_SUM = frozenset({"id", "deal", "player", "outcome", "valid", "groups", "cards"})
_OF_A_RECORD = ("id", "player", "time")


class RowReader:
    """Reads the rows of one table, in the dialect that is in force, and adds to `counts`."""

    def __init__(
        self,
        layout: Layout,
        settings: LogSettings,
        counts: RowCounts,
        games: GameReader | None = None,
    ) -> None:
        self.games = games
        self._map = map = settings.map.for_table(layout.patterns)
        # One document may hold several lists, of which only some have an order.
        self._orders_every_move = "order" in layout.columns and not layout.has_lists
        self._has_moves, self._counts = settings.map.has_moves, counts
        self.table = TableInfo(
            file=layout.file,
            unit=layout.unit,
            is_whole_record=layout.is_whole_record,
            winner_points=map.winner_points,
            winner_is_mapped="winner" in map.mapped,
            kind=zlib.crc32(" ".join(sorted(layout.columns)).encode()),
        )
        cells = CellReader(
            map.words,
            map.dialect,
            settings.presets,
            map.negative_points,
            layout.is_whole_record,
            keeps_names=layout.is_whole_record and not games,
        )
        self._labels = {name: label_column(name) for name in map.extras}
        self._readers: dict[str, Callable[[Any], Any]] = {
            **{name: MethodType(column.read, cells) for name, column in COLUMNS.items()},
            **dict.fromkeys(self._labels.values(), read_label),
        }
        self.text_readers = {
            name: read if name in _SELDOM_REPEATED else lru_cache(maxsize=1024)(read)
            for name, read in self._readers.items()
        }
        """Most remember the texts that they have read."""

    def read(self, row: NamedRow, line: int, position: int, into: Rows) -> None:
        """Adds the typed rows that it becomes."""
        values, faults = self.read_cells(row.cells, line, position)
        if self.games and values.get("deal", "?").lower() in BLANKS:
            del values["deal"]  # A row of a whole game may well have a NULL there.
        move = values.get("move", NO_MOVE)
        origin = self._origin(row, values, line, position)
        if row.is_left_out or move == SKIP:
            if not row.is_left_out:
                self._counts.skipped += 1
            into.others.append(SkippedRow(origin))
            return
        if self.games and self.games.takes(
            ReadRow(row, origin, values, faults, self._labels_in(values)), into
        ):
            return
        if why := self._why_unreadable(row, values, faults):
            into.others.append(BadRow(origin, why, values.get("player", "")))
            if _may_be_of_any_deal(row, values):
                self._counts.lost += 1
            return
        if "time" in values:
            self._counts.add_time(values["time"])
        if move in NO_MOVES or not _OF_A_MOVE_ALONE.issuperset(values):
            into.others += self._facts(origin, values, faults)
        if move not in NO_MOVES:
            into.moves.append(self._move_row(values, line, position))

    def record(self, raw: RawRecord, line: int, position: int) -> LoggedRecord:
        """A record's own fields are read as those of a row would be."""
        cells = {key: raw.document[key] for key in _OF_A_RECORD if key in raw.document}
        values, _ = self.read_cells(cells, line, position)
        if "time" in values:
            self._counts.add_time(values["time"])
        origin = Origin(self.table, line, position, id=values.get("id", ""))
        return LoggedRecord(origin, values.get("player", ""), raw.document, raw.size)

    def read_cells(self, cells: dict[str, Any], line: int, position: int) -> tuple[Values, Faults]:
        values: Values = {}
        faults: Faults = {}
        for column, cell in cells.items():
            readers = self.text_readers if type(cell) is str else self._readers
            try:
                value = readers[column](cell)
            except (ValidationError, RefereeError) as error:
                why = _fault_in(column, error)
                # Outside a pool, a total may be of anything, such as money.
                if self._map.is_loose(column) or column == "total":
                    self._counts.add_stray(self.table.file, column, StrayCell(position, line, why))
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
        return Origin(self.table, line, position, deal, own_id, order, may_be_cut)

    def _why_unreadable(self, row: NamedRow, values: Values, faults: Faults) -> str | None:
        if row.broken:
            return row.broken.why
        if "deal" not in values and self._has_moves:
            return faults.get("deal", "In deal: It is blank.")
        if not self.table.is_whole_record and _OF_NO_SUM.isdisjoint([*values, *faults]):
            return "It names no deal, player or outcome. Is it a row of totals?"
        if "deal" not in values or self.table.is_whole_record:
            return None  # It is a record of its own, and a check finds it unreadable as one.
        move = values.get("move")
        for column in faults:
            if _is_needed(column, move):
                return faults[column]
        has_an_order = self._orders_every_move or "order" in row.cells
        if move not in (None, *NO_MOVES) and has_an_order and "order" not in values:
            return "In order: It is blank."
        return _why_no_move(values) if self._has_moves else None

    def _facts(self, origin: Origin, values: Values, faults: Faults) -> list[OtherRow]:
        """What a row states of its deal and of its player, apart from any move."""
        has_a_hand, labels = "groups" in values or "cards" in values, self._labels_in(values)
        of_the_deal: Iterator[Any] = map(values.get, _FIELDS_OF_THE_DEAL)
        deal = DealRow(origin, has_a_hand, *of_the_deal)
        if not self._is_of_a_player(values):
            return [deal._replace(labels=labels) if labels else deal]
        own = _the_players_own(values) if "move" in values else values
        of_the_player: Iterator[Any] = map(own.get, _FIELDS_OF_A_PLAYER)
        seat = SeatRow(origin, values.get("player", ""), deal, labels, faults, *of_the_player)
        return [seat] if _OF_THE_DEAL.isdisjoint(values) else [deal, seat]

    def _labels_in(self, values: Values) -> dict[str, str]:
        if not self._labels:
            return {}
        return {name: values[key] for name, key in self._labels.items() if key in values}

    def _move_row(self, values: Values, line: int, position: int) -> MoveRow:
        return MoveRow(
            self.table,
            line,
            position,
            values["deal"],
            values.get("order"),
            values.get("player", ""),
            values["move"],
            values.get("card"),
            values.get("from"),
            values.get("drawn"),
            values.get("groups"),
            values.get("cards"),
            values.get("auto", False),
        )

    def _is_of_a_player(self, values: Values) -> bool:
        """Only among finished hands may a player go unnamed."""
        if "player" in values:
            return True
        if self._has_moves:
            return False
        is_a_record = self.table.is_whole_record or "deal" not in values
        return is_a_record or not _OF_A_PLAYER.isdisjoint(values)


def _may_be_of_any_deal(row: NamedRow, values: Values) -> bool:
    """The id in a row that could not be split into cells may have been misread."""
    if row.broken:
        return row.broken != TOTALS
    return "deal" not in values and "move" in values


def _fault_in(column: str, error: ValidationError | RefereeError) -> str:
    if isinstance(error, ValidationError):
        return in_words(InvalidRequest("", errors=faults_of(error, (column,))))
    return f"In {column}: {in_words(error)}"


def _is_needed(column: str, move: str | None) -> bool:
    if column == "points":
        return move not in IN_MID_PLAY
    if column == "amount":
        return move != "sit"
    if COLUMNS[column].owner == "move" and column not in ("move", "auto"):
        return move in DRAWS or move in PARTS_WITH_A_CARD
    return True


def _why_no_move(values: Values) -> str | None:
    """What a row in a log of moves lacks, to be the move that it seems to be."""
    if "move" not in values:
        return "In move: It is blank." if _lacks_its_move(values) else None
    if "player" not in values and values["move"] not in (NO_MOVE, "reshuffle"):
        return "The move names no player."
    return None


def _lacks_its_move(values: Values) -> bool:
    """Whether a player's row has a move's card or pile, or nothing but a place in the order."""
    if "player" not in values:
        return False
    if "card" in values or "drawn" in values or "from" in values:
        return True
    return "order" in values and _OF_A_PLAYER.isdisjoint(values) and _OF_THE_DEAL.isdisjoint(values)


def _the_players_own(values: Values) -> Values:
    """In mid-play, points and a zero amount are placeholders, and a hand is not the last one."""
    if values["move"] in SHOWS:
        return values | {"groups": None}
    if values["move"] in IN_MID_PLAY:
        amount = None if values["move"] == "sit" else values.get("amount") or None
        return values | dict.fromkeys(("groups", "cards", "points", "total")) | {"amount": amount}
    return values
