"""Reading at once a row that only repeats a move which another row of its table has made.

Most rows of a table of moves differ from an earlier one only in their deal, player, order and time.
The earlier one was read in full, so nothing here needs to know what a cell means.
"""

from operator import attrgetter, itemgetter
from typing import Any

from marshmallow import ValidationError

from rummy_referee.logs.counting import RowCounts
from rummy_referee.logs.formats.raw import UNCALCULATED
from rummy_referee.logs.headings import CellsRead
from rummy_referee.logs.row_reader import RowReader
from rummy_referee.logs.rows import MoveRow
from rummy_referee.refusals import RefereeError

_VARYING = ("deal", "player", "order", "time", "id", "game")
_WHAT_WAS_DONE = attrgetter("move", "card", "pile", "drawn", "groups", "cards", "auto")


class KnownMoves:
    """The moves of one batch, from a table with a column of its own for the deal and the player."""

    def __init__(self, cells: CellsRead, reader: RowReader, counts: RowCounts) -> None:
        self._width, self._table, self._counts = cells.width, reader.table, counts
        self._deal_at, self._player_at = cells.plain["deal"], cells.plain["player"]
        self._order_at, self._time_at = cells.plain.get("order"), cells.plain.get("time")
        self._game_at, self._games = cells.plain.get("game"), reader.games
        self._read = reader.text_readers
        varying = {cells.plain.get(name) for name in _VARYING}
        self._other_cells = itemgetter(*cells.indexes - varying)
        self._known: dict[Any, tuple[Any, ...]] = {}

    @staticmethod
    def can_serve(cells: CellsRead) -> bool:
        is_placed_plainly = "deal" in cells.plain and "player" in cells.plain
        return is_placed_plainly and cells.nested.isdisjoint(_VARYING) and "move" in cells.names

    def remember(self, raw: Any, move: MoveRow) -> None:
        """The row must have become that move, and nothing else."""
        if self._is_regular(raw):
            self._known[self._other_cells(raw)] = _WHAT_WAS_DONE(move)

    def recall(self, raw: Any, line: int, position: int) -> MoveRow | None:
        """None for a row that must be read in full."""
        done = self._is_regular(raw) and self._known.get(self._other_cells(raw))
        if not done:
            return None
        read, order, time, game = self._read, None, None, None
        try:
            deal = read["deal"](raw[self._deal_at].strip())
            player = read["player"](raw[self._player_at].strip())
            if self._order_at is not None:
                order = read["order"](raw[self._order_at].strip())
            if self._time_at is not None:
                time = read["time"](raw[self._time_at].strip())
            if self._game_at is not None:
                game = read["game"](raw[self._game_at].strip())
        except (ValidationError, RefereeError):
            return None
        if not (deal and player) or (order is None and self._order_at is not None):
            return None
        if time:
            self._counts.add_time(time)
        if self._games:
            self._games.tie(deal, game, time)
        self._counts.rows += 1
        return MoveRow._make((self._table, line, position, deal, order, player, *done))

    def _is_regular(self, raw: Any) -> bool:
        return type(raw) is list and len(raw) == self._width and UNCALCULATED not in raw
