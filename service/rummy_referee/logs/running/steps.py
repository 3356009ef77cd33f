"""The three steps that jobs run. Each changes only the tally that it is handed."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from rummy_referee.contract.requests.cards import in_dialect
from rummy_referee.logs.assembling import assemble, lone_deals
from rummy_referee.logs.counting import RowCounts
from rummy_referee.logs.deal import Form, LoggedDeal
from rummy_referee.logs.formats.values import id_or_blank
from rummy_referee.logs.headings import NamedRow, RawRecord, RowNamer
from rummy_referee.logs.maps import Map
from rummy_referee.logs.records import LoggedRecord, deal_of_record
from rummy_referee.logs.repeats import each_deal_once
from rummy_referee.logs.row_reader import RowReader
from rummy_referee.logs.rows import Row
from rummy_referee.logs.running.partitions import (
    Gathered,
    PackedParcel,
    Parcel,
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
            _BatchSplitter(batch, settings, counts, waiting).split(tally)
            if number % _BATCHES_PACKED_AT_ONCE == 0:
                parcels += pack(waiting, partitions)
                waiting = Parcel(log)
    return Split(tally, parcels + pack(waiting, partitions), counts)


class _BatchSplitter:
    """It takes all of a batch through one stage before the next, which is quicker."""

    def __init__(
        self, batch: Batch, settings: LogSettings, counts: RowCounts, waiting: Parcel
    ) -> None:
        self._batch, self._settings, self._counts, self._waiting = batch, settings, counts, waiting
        self._reader = RowReader(batch.layout, settings, counts)
        # A record is in our own terms, so the map says nothing of its fields.
        unmapped = replace(settings, map=Map(settings.map.dialect))
        layout = batch.layout._replace(patterns=(), is_whole_record=True)
        self._record_reader = RowReader(layout, unmapped, counts)
        self._lone_rows: list[Row] = []
        self._records: list[LoggedRecord] = []

    def split(self, tally: Tally) -> None:
        batch, settings = self._batch, self._settings
        namer = RowNamer(batch.layout, settings.map.for_table(batch.layout.patterns))
        for index, (line, raw) in enumerate(batch.rows):
            for item, row in enumerate(namer.rows_of(raw)):
                self._read(row, line, batch.position_of(index, item))
        for deal in lone_deals(self._lone_rows):
            tally.add_deal(deal, settings)
        for record in self._records:
            if tally.wants_each_deal_once and record.holds_a_deal:
                self._waiting.replays.append(deal_of_record(record, settings))
                self._counts.waiting += 1
            else:
                tally.add_record(record, settings)

    def _read(self, row: NamedRow | RawRecord, line: int, position: int) -> None:
        counts, wanted = self._counts, self._settings.only_deal
        if isinstance(row, RawRecord):
            counts.rows += 1
            self._records.append(self._record_reader.record(row, line, position))
            return
        if wanted and id_or_blank(row.cells.get("deal")) not in (wanted, ""):
            return
        counts.rows += 1
        if row.broken:
            counts.broken += 1
        if row.is_left_out:
            counts.left_out[self._batch.layout.file] += 1
            if not self._settings.map.has_moves:
                return
        rows = self._reader.typed_rows(row, line, position)
        if rows[0].origin.deal:
            self._waiting.rows += rows
            counts.waiting += 1
        else:
            self._lone_rows += rows


def overview_of(of_orders: bool, logs_of_seats: set[int], partition: Path) -> dict[int, Overview]:
    """What the deals of one partition show of each of their logs."""
    overviews: defaultdict[int, Overview] = defaultdict(Overview)
    for part in small_enough(partition):
        gathered = Gathered()
        for parcel in parcels_in(part):
            gathered.add(parcel)
        for log, rows in gathered.deals():
            if of_orders:
                overviews[log].add_orders(rows)
            if log in logs_of_seats:
                overviews[log].add_seats(rows)
    return dict(overviews)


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
                tally.add_deal(deal, settings)
            continue
        for fullest, repeats in each_deal_once(deals, settings):
            between_deals()
            tally.add_deal(fullest, settings)
            for repeat in repeats:
                tally.add_repeat(repeat, settings)
    return tally


def _deals_in(
    partition: Path, shapes: list[LogShape], settings: LogSettings
) -> Iterator[LoggedDeal]:
    gathered = Gathered()
    for parcel in parcels_in(partition):
        if shapes[parcel.log].has_deal_ids:
            gathered.add(parcel)
        else:
            yield from lone_deals(parcel.rows)
    yield from gathered.replays
    form = Form.MOVES if settings.map.has_moves else Form.HANDS
    for log, rows in gathered.deals():
        if deal := assemble(rows, form, log):
            if deal.has_moves:
                deal.flaws = flaws_of(deal, rows, shapes[log], settings.map.mapped)
            yield deal
