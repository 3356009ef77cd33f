"""Bringing each deal's rows together, in memory that stays flat.

Rows go to a partition by a hash of their deal's id. A partition is a file of pickled parcels, small
enough for one job to hold.
"""

import pickle
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from rummy_referee.files.scratch import or_no_space, temporary_folder
from rummy_referee.files.text import MIB
from rummy_referee.logs.assembling import MOST_ROWS
from rummy_referee.logs.mismatches import RowsOfAnId, loosely
from rummy_referee.logs.overview import Outline
from rummy_referee.logs.repeats import Logged, key_of
from rummy_referee.logs.rows import Rows

_MOST_BYTES_HELD = 16 * MIB
_MOST_ROWS_KEPT = 2 * (MOST_ROWS + 1)
"""So many of a deal's moves, or of its other typed rows, show that it has too many."""


@dataclass(slots=True)
class Parcel:
    """Some of what must wait to be judged, all from one log."""

    log: int
    has_money: bool
    rows: Rows = field(default_factory=Rows)
    whole: list[Logged] = field(default_factory=list)
    """These are records, which wait only to meet any copy of themselves."""


class PackedParcel(NamedTuple):
    partition: int
    content: bytes


class _Wrapping(NamedTuple):
    """The outline of a parcel's rows can be read while the parcel itself stays pickled."""

    log: int
    outline: bytes
    parcel: bytes


def pack(parcel: Parcel, partitions: int, again: bool = False) -> list[PackedParcel]:
    """Shares a parcel out. To split a partition `again` takes a hash unlike the first."""
    hash_of = _second_hash if again else _first_hash
    shares: defaultdict[int, Parcel] = defaultdict(lambda: Parcel(parcel.log, parcel.has_money))
    for move in parcel.rows.moves:
        shares[hash_of(move.deal) % partitions].rows.moves.append(move)
    for row in parcel.rows.others:
        key = row.origin.deal or row.origin.id or str(row.origin.position)
        shares[hash_of(key) % partitions].rows.others.append(row)
    for logged in parcel.whole:
        shares[hash_of(key_of(logged)) % partitions].whole.append(logged)
    return [PackedParcel(number, _wrapped(share)) for number, share in shares.items()]


def _wrapped(parcel: Parcel) -> bytes:
    outline = pickle.dumps(Outline.of(parcel.rows, parcel.has_money))
    return pickle.dumps(_Wrapping(parcel.log, outline, pickle.dumps(parcel)))


@lru_cache(maxsize=50_000)
def _first_hash(key: str) -> int:
    """Ids that look alike go together, so that it shows if they were meant to meet."""
    return zlib.crc32(loosely(key).encode())


def _second_hash(key: str) -> int:
    return int.from_bytes(blake2b(loosely(key).encode(), digest_size=4).digest())


def store(parcels: Iterable[PackedParcel], folder: Path) -> None:
    """Adds each parcel to its partition's file."""
    with or_no_space():
        for parcel in parcels:
            with (folder / str(parcel.partition)).open("ab") as file:
                file.write(parcel.content)


def partitions_in(folder: Path) -> list[Path]:
    return sorted(folder.iterdir())


def parcels_in(partition: Path) -> Iterator[Parcel]:
    return (pickle.loads(wrapping.parcel) for wrapping in _wrappings_in(partition))


def outlines_in(partition: Path, log: int) -> Iterator[Outline]:
    for wrapping in _wrappings_in(partition):
        if wrapping.log == log:
            yield pickle.loads(wrapping.outline)


def _wrappings_in(partition: Path) -> Iterator[_Wrapping]:
    with partition.open("rb") as file:
        while file.peek(1):
            yield pickle.load(file)


def small_enough(partition: Path) -> Iterator[Path]:
    """The partition itself or, if a packed log swelled beyond its size, the parts of it."""
    parts = 1 + partition.stat().st_size // _MOST_BYTES_HELD
    if parts == 1:
        yield partition
        return
    with temporary_folder(str(partition.parent.parent)) as folder:
        for parcel in parcels_in(partition):
            store(pack(parcel, parts, again=True), folder)
        yield from partitions_in(folder)


class DealsRows:
    """The rows of one log, sorted by their deal's id."""

    def __init__(self, log: int) -> None:
        self._log = log
        self._by_deal: defaultdict[str, Rows] = defaultdict(Rows)
        self._count_since_trimming = 0

    def __iter__(self) -> Iterator[RowsOfAnId]:
        for deal, rows in self._by_deal.items():
            rows.sort()
            yield RowsOfAnId(self._log, deal, rows)

    def add(self, rows: Rows) -> None:
        by_deal = self._by_deal
        for move in rows.moves:
            by_deal[move.deal].moves.append(move)
        for row in rows.others:
            if row.origin.deal:
                by_deal[row.origin.deal].others.append(row)
        self._count_since_trimming += len(rows)
        if self._count_since_trimming > _MOST_ROWS_KEPT:
            self._trim()

    def _trim(self) -> None:
        """A log that gives every row the same id must not fill the memory."""
        self._count_since_trimming = 0
        for rows in self._by_deal.values():
            if len(rows) > _MOST_ROWS_KEPT:
                rows.sort()
                del rows.moves[_MOST_ROWS_KEPT:], rows.others[_MOST_ROWS_KEPT:]
