"""Bringing each deal's rows together, in memory that stays flat.

Rows go to a partition by a hash of their deal's id. A partition is a file of pickled parcels, small
enough for one job to hold.
"""

import pickle
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from hashlib import blake2b
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from rummy_referee.logs.assembling import MOST_ROWS
from rummy_referee.logs.deal import LoggedDeal
from rummy_referee.logs.formats.sources import MIB, or_no_space, temporary_folder
from rummy_referee.logs.repeats import identity_of
from rummy_referee.logs.rows import Row

_MOST_BYTES_HELD = 16 * MIB
_MOST_ROWS_KEPT = 3 * (MOST_ROWS + 1)
"""A row of a table becomes three typed rows at most, so this shows that a deal has too many."""
_POSITION = attrgetter("origin.position")


@dataclass(slots=True)
class Parcel:
    """Some of what waits for the rest of its deal, all from one log."""

    log: int
    rows: list[Row] = field(default_factory=list)
    replays: list[LoggedDeal] = field(default_factory=list)
    """These are whole, but wait to meet any other record of the same deal."""


class PackedParcel(NamedTuple):
    partition: int
    content: bytes


class DealRows(NamedTuple):
    """The rows that have one id in one log, in that log's order."""

    log: int
    rows: list[Row]


def pack(parcel: Parcel, partitions: int, again: bool = False) -> list[PackedParcel]:
    """Shares a parcel out. To split a partition `again` takes a hash unlike the first."""
    hash_of = _second_hash if again else zlib.crc32
    shares: defaultdict[int, Parcel] = defaultdict(lambda: Parcel(parcel.log))
    for row in parcel.rows:
        shares[hash_of(row.origin.deal.encode()) % partitions].rows.append(row)
    for replay in parcel.replays:
        shares[hash_of(repr(identity_of(replay)).encode()) % partitions].replays.append(replay)
    return [PackedParcel(number, pickle.dumps(share)) for number, share in shares.items()]


def _second_hash(key: bytes) -> int:
    return int.from_bytes(blake2b(key, digest_size=4).digest())


def store(parcels: Iterable[PackedParcel], folder: Path) -> None:
    """Adds each parcel to its partition's file."""
    with or_no_space():
        for parcel in parcels:
            with (folder / str(parcel.partition)).open("ab") as file:
                file.write(parcel.content)


def partitions_in(folder: Path) -> list[Path]:
    return sorted(folder.iterdir())


def parcels_in(partition: Path) -> Iterator[Parcel]:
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


class Gathered:
    """The parcels of one partition, sorted by deal."""

    def __init__(self) -> None:
        self._rows: defaultdict[int, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
        self.replays: list[LoggedDeal] = []

    def add(self, parcel: Parcel) -> None:
        self.replays += parcel.replays
        by_deal = self._rows[parcel.log]
        for row in parcel.rows:
            rows = by_deal[row.origin.deal]
            rows.append(row)
            if len(rows) == 2 * _MOST_ROWS_KEPT:  # Parcels may come in any order.
                rows.sort(key=_POSITION)
                del rows[_MOST_ROWS_KEPT:]

    def deals(self) -> Iterator[DealRows]:
        for log, by_deal in self._rows.items():
            for rows in by_deal.values():
                yield DealRows(log, sorted(rows, key=_POSITION))
