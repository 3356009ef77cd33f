"""A scan spread over a cluster: workers read, Dask brings each deal's rows together, tallies merge.

Dask does a task again when its worker is lost, so no task changes what it is given. Tallies and
rows travel as bytes, which also tells Dask their size.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from operator import itemgetter
from pickle import dumps, loads
from typing import NamedTuple

from dask import bag
from distributed import Future, futures_of

from rummy_referee.files.text import start_of
from rummy_referee.logs.deal import LogShape
from rummy_referee.logs.facts import Reading
from rummy_referee.logs.formats.databases import parquet_length
from rummy_referee.logs.formats.opening import PARQUET, Opener
from rummy_referee.logs.formats.sources import Log, Source
from rummy_referee.logs.rows import Layout
from rummy_referee.logs.running.driver import Scan, Tally, check_gathered, sort_out
from rummy_referee.logs.running.partitions import Gatherer, KeyedRow, Overview
from rummy_referee.logs.running.pool import Jobs
from rummy_referee.logs.running.scheduler import Cluster, stop_if_cancelled, workers_folder
from rummy_referee.logs.tables import TableChooser

_TASKS_A_THREAD = 4
_FEWEST_ROWS_A_PIECE, _MOST_ROWS_A_PIECE = 2000, 500_000
_BYTES_A_PARTITION, _MOST_PARTITIONS = 8_000_000, 4096
_ROWS_UNPACKED = 100_000
_MERGED_AT_ONCE = 8

_Parcel = tuple[int, bytes]
"""A partition's number, and some of its rows, packed."""
_Partition = list[tuple[int, list[_Parcel]]]


class _Piece(NamedTuple):
    """A file, or some rows of a Parquet file."""

    source: Source
    part: range
    size: int


class _Outline(NamedTuple):
    """What the command must know of a piece that has been read."""

    rows: int
    waiting: int
    has_lost_rows: bool
    layouts: list[Layout]
    refusals: list[str]
    notes: list[str]


class ClusterScan(Scan):
    jobs: Cluster

    def _read_log(self, total: Tally, chooser: TableChooser, ids_may_repeat: bool) -> None:
        cluster, blank, log = self.jobs, dumps(total.blank()), chooser.log
        tasks = _TASKS_A_THREAD * cluster.threads
        pieces = [p for some in cluster.run(partial(_pieces, tasks), log.sources) for p in some]
        size = sum(piece.size for piece in pieces)
        count = min(max(tasks, size // _BYTES_A_PARTITION), _MOST_PARTITIONS)
        work = partial(_read, self.reading, replace(log, sources=[]), chooser.opener, blank, count)
        tallies, parcels, outlines = self._apart(cluster.submit(work, pieces), 3)
        waiting, lost = self._take_in(pieces, outlines, chooser)
        if waiting:
            partitions = self._shuffled(parcels, count)
            del parcels  # So that Dask can let them go.
            look = partial(_overview, *self._to_overview(chooser, ids_may_repeat))
            shape = self._shape(log, sum(cluster.run(look, partitions), Overview()), lost)
            checked = cluster.submit(partial(_check, self.reading, shape, blank), partitions)
            (more, counts), done = self._apart(checked, 2), 0
            tallies += more
            for rows in cluster.results(counts):
                self._show_rows_checked(done := done + rows, waiting)
        while len(tallies) > 1:
            starts = range(0, len(tallies), _MERGED_AT_ONCE)
            tallies = cluster.submit(_merged, [tallies[n : n + _MERGED_AT_ONCE] for n in starts])
        for merged in cluster.results(tallies):
            total.merge(loads(merged))

    def _apart(self, futures: list[Future], width: int) -> list[list[Future]]:
        return [self.jobs.submit(itemgetter(place), futures) for place in range(width)]

    def _take_in(
        self, pieces: list[_Piece], outlines: list[Future], chooser: TableChooser
    ) -> tuple[int, bool]:
        """How many rows wait for their deal, and whether any were lost."""
        rows, waiting, lost = 0, 0, False
        for piece, outline in zip(pieces, self.jobs.results(outlines), strict=True):
            if not piece.part.start:
                chooser.layouts += outline.layouts
                chooser.refusals += outline.refusals
                self.notes += outline.notes
            rows, waiting = rows + outline.rows, waiting + outline.waiting
            lost = lost or outline.has_lost_rows
            chooser.opener.bytes_read += piece.size
            self._show_rows_read(rows, chooser)
        chooser.require_a_table()
        return waiting, lost

    def _shuffled(self, parcels: list[Future], count: int) -> list[Future]:
        spread = bag.from_delayed(parcels).repartition(npartitions=count)
        grouped = spread.groupby(itemgetter(0), shuffle="tasks")
        return list(futures_of(self.jobs.client.persist(grouped)))


# The rest runs on the workers.


def _pieces(tasks: int, source: Source) -> list[_Piece]:
    length = 0
    if not source.member and not source.unpacked_from:
        with source.open() as stored, workers_folder() as scratch:
            if start_of(stored).startswith(PARQUET):
                length = parquet_length(source.path, source.name, scratch)
    step = min(max(_FEWEST_ROWS_A_PIECE, -(-length // tasks)), _MOST_ROWS_A_PIECE)
    parts = [range(length)[start : start + step] for start in range(0, length, step)] or [range(0)]
    return [_Piece(source, part, source.size // len(parts)) for part in parts]


def _read(
    reading: Reading, log: Log, opener: Opener, blank: bytes, partitions: int, piece: _Piece
) -> tuple[bytes, list[_Parcel], _Outline]:
    total, parcels, held = loads(blank), list[_Parcel](), list[KeyedRow]()
    rows, waiting, lost = 0, 0, False
    with workers_folder() as scratch:
        chooser = TableChooser(log, replace(opener, scratch=scratch, notes=[]), reading)
        for batch in chooser.batches_of(replace(piece.source.copied_again(scratch)), piece.part):
            stop_if_cancelled()
            done = sort_out(reading, (total.blank(), batch))
            total.merge(done.tally)
            rows, waiting = rows + done.rows, waiting + len(done.waiting)
            lost = lost or done.has_lost_rows
            held += done.waiting
            if len(held) > _ROWS_UNPACKED:
                parcels, held = parcels + _packed(held, partitions), []
    outline = _Outline(rows, waiting, lost, chooser.layouts, chooser.refusals, chooser.opener.notes)
    return dumps(total), parcels + _packed(held, partitions), outline


def _packed(rows: list[KeyedRow], partitions: int) -> list[_Parcel]:
    apart = defaultdict(list)
    for row in rows:
        apart[zlib.crc32(row[0].encode()) % partitions].append(row)
    return [(number, zlib.compress(dumps(some), 1)) for number, some in apart.items()]


@contextmanager
def _gathered(partition: _Partition, with_cells: bool) -> Iterator[Gatherer]:
    with workers_folder() as scratch, closing(Gatherer(scratch)) as gatherer:
        for _, packed in (parcel for _, parcels in partition for parcel in parcels):
            stop_if_cancelled()
            rows = loads(zlib.decompress(packed))
            gatherer.add(rows if with_cells else [(a, b, c, d, b"") for a, b, c, d, _ in rows])
        yield gatherer


def _overview(of_order: bool, of_seats: bool, partition: _Partition) -> Overview:
    with _gathered(partition if of_order or of_seats else [], with_cells=False) as gatherer:
        return gatherer.overview(of_order, of_seats)


def _check(
    reading: Reading, shape: LogShape | None, blank: bytes, partition: _Partition
) -> tuple[bytes, int]:
    total = loads(blank)
    with _gathered(partition, with_cells=True) as gatherer:
        for _ in check_gathered(gatherer, total, reading, shape, Jobs(1)) if gatherer.rows else ():
            stop_if_cancelled()
        return dumps(total), gatherer.rows


def _merged(tallies: list[bytes]) -> bytes:
    total = loads(tallies[0])
    for other in tallies[1:]:
        total.merge(loads(other))
    return dumps(total)
