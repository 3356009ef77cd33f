"""Bringing each deal's rows together, in memory that stays flat.

Rows go to a partition by a hash of their deal's id and then, in a log with games, of their game's.
A partition is a file of pickled parcels, small enough for one job to hold.
"""

import pickle
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum
from functools import cache, lru_cache
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from rummy_referee.files.scratch import or_no_space, temporary_folder
from rummy_referee.files.text import MIB
from rummy_referee.logs.assembling import MOST_ROWS
from rummy_referee.logs.games.overview import GamesOutline
from rummy_referee.logs.games.rows import GameRows
from rummy_referee.logs.mismatches import RowsOfAnId, loosely
from rummy_referee.logs.overview import Outline
from rummy_referee.logs.repeats import Logged, key_of
from rummy_referee.logs.rows import Rows

_MOST_BYTES_HELD = 16 * MIB
_MOST_ROWS_KEPT = 2 * (MOST_ROWS + 1)
"""So many of a deal's moves, or of its other typed rows, show that it has too many."""


class Stage(Enum):
    BY_DEAL = "the log has no games"
    BEFORE_GAMES = "its rows go by deal, to learn their game"
    BY_GAME = "they go by game"


@dataclass(slots=True)
class Parcel:
    """Some of what must wait to be judged, all from one log."""

    log: int
    has_money: bool
    stage: Stage
    rows: Rows = field(default_factory=Rows)
    whole: list[Logged] = field(default_factory=list)
    """These are records, which wait only to meet any copy of themselves."""
    games: GameRows = field(default_factory=GameRows)

    def blank(self) -> "Parcel":
        return Parcel(self.log, self.has_money, self.stage)

    def split_off_placed(self) -> "Parcel":
        """Takes out the rows that name their game, and so can go straight to its partition."""
        placed = Parcel(self.log, self.has_money, Stage.BY_GAME)
        placed.games.rows = [row for row in self.games.rows if row.game]
        self.games.rows = [row for row in self.games.rows if not row.game]
        return placed


class PackedParcel(NamedTuple):
    partition: int
    content: bytes


class _Wrapping(NamedTuple):
    """The outline of a parcel's rows can be read while the parcel itself stays pickled."""

    log: int
    stage: Stage
    partition: int
    outline: bytes
    parcel: bytes


def pack(parcel: Parcel, partitions: int, again: bool = False) -> list[PackedParcel]:
    """Shares a parcel out. To split a partition `again` takes a hash unlike the first."""
    hash_of = _second_hash if again else _first_hash
    shares: defaultdict[int, Parcel] = defaultdict(parcel.blank)
    ties = parcel.games.ties

    def share_for(key: str) -> Parcel:
        return shares[hash_of(key) % partitions]

    @cache
    def share_of(deal: str) -> Parcel:
        return share_for((parcel.stage is Stage.BY_GAME and ties.game_of(deal)) or deal)

    for move in parcel.rows.moves:
        share_of(move.deal).rows.moves.append(move)
    for row in parcel.rows.others:
        at = row.origin
        share = share_of(at.deal) if at.deal else share_for(at.id or str(at.position))
        share.rows.others.append(row)
    for logged in parcel.whole:
        share_for(key_of(logged)).whole.append(logged)
    for of_a_game in parcel.games.rows:
        share_for(of_a_game.game or of_a_game.origin.deal).games.rows.append(of_a_game)
    for deal, games in ties.games.items():
        share_of(deal).games.ties.games[deal] = games
    for deal, time in ties.times.items():
        share_of(deal).games.ties.times[deal] = time
    return [PackedParcel(number, _wrapped(share, number)) for number, share in shares.items()]


def _wrapped(parcel: Parcel, partition: int) -> bytes:
    outline = (
        None if parcel.stage is Stage.BEFORE_GAMES else Outline.of(parcel.rows, parcel.has_money)
    )
    if outline and parcel.stage is Stage.BY_GAME:
        outline.games = GamesOutline.of(parcel.rows, parcel.games)
    pickled = pickle.dumps(outline), pickle.dumps(parcel)
    return pickle.dumps(_Wrapping(parcel.log, parcel.stage, partition, *pickled))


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


def parcels_in(partition: Path, stage: Stage | None = None) -> Iterator[Parcel]:
    """With a `stage`, it gives only those at that stage."""
    for wrapping in _wrappings_in(partition):
        if stage in (None, wrapping.stage):
            yield pickle.loads(wrapping.parcel)


def placed_parcels_in(partition: Path) -> Iterator[PackedParcel]:
    """Those that already go by game, and so need not be opened to be sent on."""
    for wrapping in _wrappings_in(partition):
        if wrapping.stage is Stage.BY_GAME:
            yield PackedParcel(wrapping.partition, pickle.dumps(wrapping))


def outlines_in(partition: Path, log: int) -> Iterator[Outline]:
    for wrapping in _wrappings_in(partition):
        if wrapping.log == log:
            yield pickle.loads(wrapping.outline)


def _wrappings_in(partition: Path) -> Iterator[_Wrapping]:
    with partition.open("rb") as file:
        while file.peek(1):
            yield pickle.load(file)


def small_enough(partition: Path, stage: Stage | None = None) -> Iterator[Path]:
    """The partition itself or, if a packed log swelled beyond its size, the parts of it."""
    parts = 1 + partition.stat().st_size // _MOST_BYTES_HELD
    if parts == 1:
        yield partition
        return
    with temporary_folder(str(partition.parent.parent)) as folder:
        for parcel in parcels_in(partition, stage):
            store(pack(parcel, parts, again=True), folder)
        yield from partitions_in(folder)


class DealsRows:
    """The rows of one log, sorted by their deal's id."""

    def __init__(self, log: int) -> None:
        self._log = log
        self._by_deal: defaultdict[str, Rows] = defaultdict(Rows)
        self._count_since_trimming = 0

    def __iter__(self) -> Iterator[RowsOfAnId]:
        for deal in self.in_any_order():
            deal.rows.sort()
            yield deal

    def in_any_order(self) -> list[RowsOfAnId]:
        return [RowsOfAnId(self._log, deal, rows) for deal, rows in self._by_deal.items()]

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
