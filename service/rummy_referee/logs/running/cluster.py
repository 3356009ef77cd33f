"""Running the steps on a cluster: its workers read the files, and Dask moves the parcels.

Dask does a task again when its worker is lost, so no task changes what it is given. Tallies and
parcels travel as bytes, which also tells Dask their size.
"""

import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from math import ceil
from operator import attrgetter
from pathlib import Path
from pickle import dumps, loads
from typing import Any, NamedTuple, TypeVar

from dask import bag
from distributed import Future, futures_of

from rummy_referee.files.text import MIB, start_of
from rummy_referee.logs.counting import RowCounts
from rummy_referee.logs.formats.parquet import PARQUET, parquet_length
from rummy_referee.logs.formats.sources import Query, Source
from rummy_referee.logs.running.partitions import PackedParcel, store
from rummy_referee.logs.running.runner import (
    TASKS_A_WORKER,
    CheckStep,
    Read,
    RegroupStep,
    SplitStep,
)
from rummy_referee.logs.running.scheduler import Scheduler, stop_if_cancelled, workers_folder
from rummy_referee.logs.tables import Batch, TableChoice, TableChooser, TablesFound
from rummy_referee.logs.tally import Tally

_T = TypeVar("_T")
_FEWEST_ROWS_A_PIECE, _MOST_ROWS_A_PIECE = 2000, 500_000
_BYTES_A_PARTITION, _MOST_PARTITIONS = 8 * MIB, 4096

_Shuffled = list[tuple[int, list[PackedParcel]]]
"""Compressed parcels by their partition's number, as Dask groups them for one task."""


class _Piece(NamedTuple):
    """A file, or some rows of a Parquet file."""

    source: Source
    part: range
    size: int


class _Outline(NamedTuple):
    """All that the command is told of a piece."""

    counts: RowCounts
    tables: TablesFound


class _PieceSplit(NamedTuple):
    tally: bytes
    parcels: list[PackedParcel]
    outline: _Outline


class Cluster:
    """A Runner."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler, self._tasks = scheduler, TASKS_A_WORKER * scheduler.threads
        self._tallies: list[Future] = []
        self._parcels: list[Future] = []
        self._partitions: list[Future] = []

    def run(self, work: Callable[..., _T], tasks: Iterable[tuple[Any, ...]]) -> Iterator[_T]:
        return self._scheduler.each(partial(_with_arguments, work), tasks)

    def partitions_for(self, size: int) -> int:
        return min(max(self._tasks, size // _BYTES_A_PARTITION), _MOST_PARTITIONS)

    def split(
        self,
        step: SplitStep,
        total: Tally,
        sources: list[Source],
        choice: TableChoice,
        found: TablesFound,
    ) -> Iterator[Read]:
        scheduler, bytes_so_far = self._scheduler, 0
        by_source = scheduler.each(partial(_pieces_of, self._tasks), sources)
        pieces = [piece for some in by_source for piece in some]
        outlines = self._keep(
            scheduler.submit(partial(_split_piece, step, choice, dumps(total.blank())), pieces)
        )
        for piece, outline in zip(pieces, scheduler.results(outlines), strict=True):
            if piece.part.start == 0:
                found.merge(outline.tables)
            else:  # The later parts of a file find the same table.
                found.merge_rows(outline.tables)
            bytes_so_far += piece.size
            yield Read(outline.counts, bytes_so_far)

    def shuffle(self, partitions: int) -> None:
        spread = bag.from_delayed(self._parcels).repartition(npartitions=partitions)
        grouped = spread.groupby(attrgetter("partition"), shuffle="tasks")
        self._partitions = list(futures_of(self._scheduler.client.persist(grouped)))
        self._parcels = []  # So that Dask can let them go.

    def regroup(self, step: RegroupStep, partitions: int) -> None:
        self._parcels = self._scheduler.submit(partial(_regroup, step), self._partitions)
        # This waits for each, so that a refusal is told as it would be from any other step.
        list(self._scheduler.each(len, self._parcels))
        self.shuffle(partitions)

    def look(self, step: Callable[[Path], _T]) -> Iterator[_T]:
        return self._scheduler.each(partial(_look, step), self._partitions)

    def check(self, step: CheckStep, total: Tally) -> Iterator[float]:
        scheduler = self._scheduler
        tallies = scheduler.submit(partial(_check, step, dumps(total.blank())), self._partitions)
        self._tallies += tallies
        # Asking for a tally's size waits for it, and leaves it where it is.
        for done, _ in enumerate(scheduler.each(len, tallies), start=1):
            yield done / len(tallies)

    def merge(self, total: Tally) -> None:
        """They come one at a time, since the total may spill to disk where a message cannot."""
        tallies, self._tallies, self._partitions = self._tallies, [], []
        for tally in self._scheduler.results(tallies):
            total.merge(loads(tally))

    def _keep(self, splits: list[Future]) -> list[Future]:
        """Keeps the tallies and parcels on the workers, and gives the outlines."""
        self._tallies += self._scheduler.submit(attrgetter("tally"), splits)
        self._parcels += self._scheduler.submit(attrgetter("parcels"), splits)
        return self._scheduler.submit(attrgetter("outline"), splits)


# The rest runs on the workers.


def _with_arguments(work: Callable[..., _T], task: tuple[Any, ...]) -> _T:
    return work(*task)


def _pieces_of(tasks: int, source: Source) -> list[_Piece]:
    length = _rows_to_share(source)
    if not length:
        return [_Piece(source, range(0), source.size)]
    step = min(max(_FEWEST_ROWS_A_PIECE, ceil(length / tasks)), _MOST_ROWS_A_PIECE)
    parts = [range(start, min(start + step, length)) for start in range(0, length, step)]
    return [_Piece(source, part, source.size // len(parts)) for part in parts]


def _rows_to_share(source: Source) -> int:
    """Only a Parquet file on disk can be read in parts. It is 0 for any other."""
    if source.member or source.unpacked_from or isinstance(source, Query):
        return 0
    with source.open() as stored, workers_folder() as scratch:
        if not start_of(stored).startswith(PARQUET):
            return 0
        return parquet_length(source, scratch)


def _split_piece(step: SplitStep, choice: TableChoice, blank: bytes, piece: _Piece) -> _PieceSplit:
    found = TablesFound()
    with workers_folder() as scratch:
        source = replace(piece.source.copied_again(scratch))  # Opening it changes it.
        batches = TableChooser(choice, scratch, found).batches_of(source, piece.part)
        done = step(loads(blank), _until_cancelled(batches))
    return _PieceSplit(dumps(done.tally), _compressed(done.parcels), _Outline(done.counts, found))


def _compressed(parcels: list[PackedParcel]) -> list[PackedParcel]:
    return [parcel._replace(content=zlib.compress(parcel.content, 1)) for parcel in parcels]


def _until_cancelled(batches: Iterable[Batch]) -> Iterator[Batch]:
    for batch in batches:
        stop_if_cancelled()
        yield batch


@contextmanager
def _as_one_file(shuffled: _Shuffled) -> Iterator[Path]:
    with workers_folder() as scratch:
        folder = scratch / "partitions"
        folder.mkdir()
        partition = folder / "0"
        partition.touch()
        for _, parcels in shuffled:
            store((PackedParcel(0, zlib.decompress(each.content)) for each in parcels), folder)
        yield partition


def _look(step: Callable[[Path], _T], shuffled: _Shuffled) -> _T:
    with _as_one_file(shuffled) as partition:
        return step(partition)


def _regroup(step: RegroupStep, shuffled: _Shuffled) -> list[PackedParcel]:
    return _compressed(_look(step, shuffled))


def _check(step: CheckStep, blank: bytes, shuffled: _Shuffled) -> bytes:
    with _as_one_file(shuffled) as partition:
        return dumps(step(loads(blank), partition, stop_if_cancelled))
