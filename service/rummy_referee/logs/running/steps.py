"""The three steps that jobs run. Each changes only the tally that it is handed."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from rummy_referee.contract.requests.cards import in_dialect
from rummy_referee.files.text import Broken
from rummy_referee.logs.assembling import assemble, lone_deals
from rummy_referee.logs.counting import RowCounts
from rummy_referee.logs.deal import Form, LoggedDeal
from rummy_referee.logs.formats.values import id_or_blank
from rummy_referee.logs.headings import NamedRow, RawRecord, RowNamer
from rummy_referee.logs.known_moves import KnownMoves
from rummy_referee.logs.maps import Map
from rummy_referee.logs.records import LoggedRecord, deal_of_record
from rummy_referee.logs.repeats import each_deal_once
from rummy_referee.logs.row_reader import RowReader
from rummy_referee.logs.rows import Rows
from rummy_referee.logs.running.partitions import (
    DealsRows,
    PackedParcel,
    Parcel,
    outlines_in,
    pack,
    parcels_in,
    small_enough,
)
from rummy_referee.logs.settings import LogSettings
from rummy_referee.logs.tables import Batch
from rummy_referee.logs.tally import Tally
from rummy_referee.logs.vouching import LogShape, Overview, flaws_of

_BATCHES_PACKED_AT_ONCE = 10


class Split(NamedTuple):
    tally: Tally
    """It has what could be judged at once."""
    parcels: list[PackedParcel]
    counts: RowCounts


def split_by_deal(
    settings: LogSettings, log: int, partitions: int, tally: Tally, batches: Iterable[Batch]
) -> Split:
    """Reads raw rows. What needs no other row is judged, and the rest is packed to wait."""
    counts, waiting, parcels = RowCounts(), Parcel(log), []
    with in_dialect(settings.map.dialect):
        for number, batch in enumerate(batches, start=1):
            _BatchSplitter(batch, settings, counts).split(tally, waiting)
            if number % _BATCHES_PACKED_AT_ONCE == 0:
                parcels += pack(waiting, partitions)
                waiting = Parcel(log)
    parcels += pack(waiting, partitions)
    counts.some_wait = bool(parcels)
    return Split(tally, parcels, counts)


class _BatchSplitter:
    """It takes all of a batch through one stage before the next, which is quicker."""

    def __init__(self, batch: Batch, settings: LogSettings, counts: RowCounts) -> None:
        self._batch, self._settings, self._counts = batch, settings, counts
        self._namer = RowNamer(batch.layout, settings.map.for_table(batch.layout.patterns))
        self._reader = RowReader(batch.layout, settings, counts)
        # A record is in our own terms, so the map says nothing of its fields.
        unmapped = replace(settings, map=Map(settings.map.dialect))
        layout = batch.layout._replace(patterns=(), is_whole_record=True)
        self._record_reader = RowReader(layout, unmapped, counts)
        self._rows = Rows()
        self._records: list[LoggedRecord] = []

    def split(self, tally: Tally, waiting: Parcel) -> None:
        rows_before = self._counts.rows
        self._read()
        self._counts.in_copies += (self._counts.rows - rows_before) * self._batch.layout.copies
        settings, others = self._settings, self._rows.others
        waiting.rows.moves += self._rows.moves
        waiting.rows.others += [row for row in others if row.origin.deal]
        for deal in lone_deals([row for row in others if not row.origin.deal]):
            tally.add_deal(deal, settings)
        for record in self._records:
            if tally.wants_each_deal_once and record.holds_a_deal:
                waiting.replays.append(deal_of_record(record, settings))
            else:
                tally.add_record(record, settings)

    def _read(self) -> None:
        batch, known, rows = self._batch, self._known_moves(), self._rows
        for position, (line, raw) in zip(batch.positions, batch.rows, strict=False):
            if not known:
                self._read_in_full(raw, line, position)
            elif move := known.recall(raw, line, position):
                rows.moves.append(move)
            else:
                moves_before, others_before = len(rows.moves), len(rows.others)
                self._read_in_full(raw, line, position)
                if len(rows.moves) > moves_before and len(rows.others) == others_before:
                    known.remember(raw, rows.moves[-1])

    def _known_moves(self) -> KnownMoves | None:
        cells = self._namer.cells_read
        if cells and KnownMoves.can_serve(cells) and not self._settings.only_deal:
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
        counts, sought = self._counts, self._settings.only_deal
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


def check_partition(
    settings: LogSettings,
    shapes: list[LogShape],
    tally: Tally,
    partition: Path,
    between_deals: Callable[[], None] = lambda: None,
) -> Tally:
    """Puts each deal together, vouches for it, and gives it to the tally."""
    for part in small_enough(partition):
        deals = _deals_in(part, shapes, settings)
        if not tally.wants_each_deal_once:
            for deal in deals:
                between_deals()
                tally.coverage.deals += 1
                tally.add_deal(deal, settings)
            continue
        for fullest, repeats in each_deal_once(deals, settings):
            between_deals()
            tally.coverage.deals += 1
            tally.add_deal(fullest, settings)
            for repeat in repeats:
                tally.coverage.unreadable += len(repeat.unreadable)
                tally.coverage.set_aside += repeat.row_count - len(repeat.unreadable)
                tally.add_repeat(repeat, settings)
    return tally


def _deals_in(
    partition: Path, shapes: list[LogShape], settings: LogSettings
) -> Iterator[LoggedDeal]:
    by_log: defaultdict[int, DealsRows] = defaultdict(DealsRows)
    for parcel in parcels_in(partition):
        yield from parcel.replays
        if shapes[parcel.log].has_deal_ids:
            by_log[parcel.log].add(parcel.rows)
        else:
            yield from lone_deals(parcel.rows.others)
    form = Form.MOVES if settings.map.has_moves else Form.HANDS
    for log, deals in by_log.items():
        for rows in deals:
            if deal := assemble(rows, form, log):
                if form is Form.MOVES:
                    deal.flaws = flaws_of(deal, rows, shapes[log], settings.map.mapped)
                yield deal
