"""The steps that jobs run. Each changes only the tally that it is handed."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from math import inf
from pathlib import Path
from typing import NamedTuple

from rummy_referee.contract.requests.cards import in_dialect
from rummy_referee.files.text import Broken
from rummy_referee.logs.assembling import lone_deals
from rummy_referee.logs.beginnings import Beginning, Opening
from rummy_referee.logs.counting import RowCounts
from rummy_referee.logs.deal import LoggedDeal
from rummy_referee.logs.formats.values import id_or_blank
from rummy_referee.logs.games.reading import GameReader
from rummy_referee.logs.games.rows import GameRows
from rummy_referee.logs.headings import NamedRow, RawRecord, RowNamer
from rummy_referee.logs.known_moves import KnownMoves
from rummy_referee.logs.maps import Map
from rummy_referee.logs.overview import LogShape, Overview
from rummy_referee.logs.records import LoggedRecord, deal_of_record
from rummy_referee.logs.repeats import Copies
from rummy_referee.logs.row_reader import RowReader
from rummy_referee.logs.rows import Rows
from rummy_referee.logs.running.partitions import (
    PackedParcel,
    Parcel,
    Stage,
    outlines_in,
    pack,
    small_enough,
)
from rummy_referee.logs.running.unpacking import Unpacked, WholeGame
from rummy_referee.logs.settings import LogSettings
from rummy_referee.logs.tables import Batch
from rummy_referee.logs.tally import Tally
from rummy_referee.logs.vouching import opening_clock

_BATCHES_PACKED_AT_ONCE = 10


class Split(NamedTuple):
    tally: Tally
    """It has what could be judged at once."""
    parcels: list[PackedParcel]
    counts: RowCounts


class SplitPlan(NamedTuple):
    log: int
    partitions: int
    has_several_files: bool
    """Whether the run has, so that a row or record with an id may be repeated in another."""


def split_by_deal(
    settings: LogSettings, plan: SplitPlan, tally: Tally, batches: Iterable[Batch]
) -> Split:
    """Reads raw rows. What needs no other row is judged, and the rest is packed to wait."""
    counts, parcels = RowCounts(), []
    stage = Stage.BEFORE_GAMES if settings.map.has_games else Stage.BY_DEAL
    waiting = Parcel(plan.log, settings.map.has_money, stage)
    with in_dialect(settings.map.dialect):
        for number, batch in enumerate(batches, start=1):
            _BatchSplitter(batch, settings, counts).split(tally, waiting, plan.has_several_files)
            if number % _BATCHES_PACKED_AT_ONCE == 0:
                parcels += _packed(waiting, plan.partitions)
                waiting = waiting.blank()
    parcels += _packed(waiting, plan.partitions)
    counts.some_wait = bool(parcels)
    return Split(tally, parcels, counts)


def _packed(waiting: Parcel, partitions: int) -> list[PackedParcel]:
    placed = waiting.split_off_placed()
    return pack(placed, partitions) + pack(waiting, partitions)


class _BatchSplitter:
    """It takes all of a batch through one stage before the next, which is quicker."""

    def __init__(self, batch: Batch, settings: LogSettings, counts: RowCounts) -> None:
        self._batch, self._settings, self._counts = batch, settings, counts
        self._namer = RowNamer(batch.layout, settings.map.for_table(batch.layout.patterns))
        self._games, game_reader = GameRows(), None
        if settings.map.has_games:
            game_reader = GameReader(batch.layout, settings.map, counts, self._games)
        self._reader = RowReader(batch.layout, settings, counts, game_reader)
        # A record is in our own terms, so the map says nothing of its fields.
        unmapped = replace(settings, map=Map(settings.map.dialect))
        layout = batch.layout._replace(patterns=(), is_whole_record=True)
        self._record_reader = RowReader(layout, unmapped, counts)
        self._rows = Rows()
        self._records: list[LoggedRecord] = []
        needs_every_row = settings.map.has_moves or settings.map.has_games
        self._sought = None if needs_every_row else settings.only_deal
        """Vouching for moves or a game takes the whole log, even where one deal is sought."""

    def split(self, tally: Tally, waiting: Parcel, ids_may_repeat: bool) -> None:
        rows_before = self._counts.rows
        self._read()
        self._counts.in_copies += (self._counts.rows - rows_before) * self._batch.layout.copies
        waiting.rows.moves += self._rows.moves
        waiting.games.merge(self._games)
        alone = []
        for row in self._rows.others:
            # The scale of an amount is known only once the whole log has been seen.
            if row.origin.deal or waiting.has_money or (ids_may_repeat and row.origin.id):
                waiting.rows.others.append(row)
            else:
                alone.append(row)
        for deal in lone_deals(alone, waiting.log):
            tally.add_deal(deal, self._settings)
        for record in self._records:
            if tally.goes_by_cards and record.holds_a_deal:
                waiting.whole.append(deal_of_record(record, self._settings))
            elif ids_may_repeat and record.origin.id:
                waiting.whole.append(record)
            else:
                tally.add_record(record, self._settings)

    def _read(self) -> None:
        batch, known, rows = self._batch, self._known_moves(), self._rows
        for position, (line, raw) in zip(batch.positions, batch.rows, strict=False):
            if not known:
                self._read_in_full(raw, line, position)
            elif move := known.recall(raw, line, position):
                rows.moves.append(move)
            else:
                moves_before, others_before = len(rows.moves), self._count_other_rows()
                self._read_in_full(raw, line, position)
                if len(rows.moves) > moves_before and self._count_other_rows() == others_before:
                    known.remember(raw, rows.moves[-1])

    def _count_other_rows(self) -> int:
        return len(self._rows.others) + len(self._games.rows)

    def _known_moves(self) -> KnownMoves | None:
        cells = self._namer.cells_read
        if cells and KnownMoves.can_serve(cells):
            return KnownMoves(cells, self._reader, self._counts)
        return None

    def _read_in_full(self, raw: list[str] | str | Broken, line: int, position: int) -> None:
        for row in self._namer.rows_of(raw):
            if isinstance(row, RawRecord):
                self._records.append(self._record_reader.record(row, line, position))
                self._counts.rows += 1
            elif self._is_wanted(row):
                self._reader.read(row, line, position, self._rows)
            position += 1

    def _is_wanted(self, row: NamedRow) -> bool:
        """It counts the row too, unless one deal is sought and the row is of another."""
        counts, sought = self._counts, self._sought
        if sought and id_or_blank(row.cells.get("deal")) not in (sought, ""):
            return False
        counts.rows += 1
        if row.is_left_out:
            counts.left_out[self._batch.layout.file] += 1
            return self._settings.map.has_moves  # There it may fill a gap in the order.
        return True


def overviews_of(logs: list[int], partition: Path) -> dict[int, Overview]:
    """What the deals of one partition show of each of those logs."""
    overviews = {log: Overview() for log in logs}
    for part in small_enough(partition):
        for log in logs:
            overviews[log].merge(Overview.of(outlines_in(part, log)))
    return overviews


def tried_openings(
    settings: LogSettings, shapes: list[LogShape], log: int, partition: Path
) -> list[Opening]:
    """Follows each deal of one log as if it might have been under way when the log began."""
    doubting = [shape._replace(beginning=Beginning(doubtful_until=inf)) for shape in shapes]
    openings = []
    with in_dialect(settings.map.dialect):
        for part in small_enough(partition):
            for deal in Unpacked(part, doubting, replace(settings, only_deal=None)).every_deal():
                if deal.log == log and deal.move_rows:
                    seems_cut = deal.flaw is not None and deal.flaw.is_at_the_start
                    openings.append(Opening(opening_clock(deal), seems_whole=not seems_cut))
    return openings


def check_partition(
    settings: LogSettings,
    shapes: list[LogShape],
    tally: Tally,
    partition: Path,
    between_deals: Callable[[], None] = lambda: None,
) -> Tally:
    """Puts each deal and game together, vouches for it, and gives it to the tally once."""
    with in_dialect(settings.map.dialect):
        for part in small_enough(partition):
            for whole in Unpacked(part, shapes, settings).each_once(tally.goes_by_cards):
                between_deals()
                if isinstance(whole, WholeGame):
                    _add_game(whole, tally, settings)
                else:
                    _add_once(whole, tally, settings)
    return tally


def _add_once(copies: Copies, tally: Tally, settings: LogSettings) -> None:
    _count_copies(copies, tally)
    if isinstance(copies.fullest, LoggedRecord):
        tally.add_record(copies.fullest, settings)
    else:
        tally.add_deal(copies.fullest, settings)


def _add_game(whole: WholeGame, tally: Tally, settings: LogSettings) -> None:
    for copies in whole.copies:
        _count_copies(copies, tally)
    tally.coverage.games += 1
    tally.coverage.add_rows_counted_once(whole.game.repeated_rows, resent=0)
    tally.add_game(whole.game, settings)


def _count_copies(copies: Copies, tally: Tally) -> None:
    for logged in (copies.fullest, *copies.repeats):
        if isinstance(logged, LoggedDeal):
            tally.coverage.add_rows_counted_once(logged.repeated_rows, logged.resent_moves)
    if isinstance(copies.fullest, LoggedDeal):
        tally.coverage.deals += 1
    for repeat in copies.repeats:
        tally.add_repeat(repeat)
