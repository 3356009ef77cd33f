"""The one way through a log: rows become facts, facts become deals, and deals go to a tally."""

import shlex
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from itertools import chain, starmap
from pathlib import Path
from pickle import dumps, loads
from typing import Any, Generic, NamedTuple, Self, TypeVar

from rummy_referee.contract.requests.cards import in_dialect
from rummy_referee.contract.wire import brief
from rummy_referee.logs.deal import (
    LoggedDeal,
    LoggedRecord,
    LogShape,
    deal_of_row,
    deal_of_rows,
)
from rummy_referee.logs.facts import FactReader, Facts, Reading
from rummy_referee.logs.formats.opening import Opener
from rummy_referee.logs.formats.sources import Log, Source
from rummy_referee.logs.maps import NO_MAP, SKIP
from rummy_referee.logs.rows import (
    BROKEN,
    LEFT_OUT,
    RECORD,
    Cells,
    Needs,
)
from rummy_referee.logs.running.partitions import Gatherer, KeyedRow, Overview
from rummy_referee.logs.running.pool import Runner
from rummy_referee.logs.tables import (
    Batch,
    TableChooser,
    id_in,
    in_batches,
    positioned,
    source_number,
)
from rummy_referee.printing import counted

Progress = Callable[[str, int, int], None]
"""Called with what is being done, how much of it is done, and how much there is."""

_TASK_BYTES = 2_000_000


@dataclass
class Period:
    """The time that a log covers."""

    first: datetime
    last: datetime

    def __str__(self) -> str:
        return f"{self.first:%Y-%m-%d %H:%M} to {self.last:%Y-%m-%d %H:%M} UTC"


@dataclass
class Tally:
    """What some rows come to. Tallies merge in any order, and can be pickled."""

    times: list[datetime] = field(default_factory=list)
    left_out_by_map: Counter[str] = field(default_factory=Counter)
    passed_over: dict[tuple[str, str], tuple[int, int, str]] = field(default_factory=dict)

    def blank(self) -> Self:
        """An empty one, for a job to fill."""
        return type(self)()

    def add_deal(self, deal: LoggedDeal, reading: Reading) -> None:
        raise NotImplementedError

    def add_record(self, record: LoggedRecord, reading: Reading) -> None:
        raise NotImplementedError

    def key_of(self, record: dict[str, Any]) -> str | None:
        """For records that are to be gathered, and then given to `add_records` together."""
        return None

    def add_records(self, records: list[LoggedRecord], reading: Reading) -> None:
        raise NotImplementedError

    def merge(self, other: Self) -> None:
        self.add_times(other.times)
        self.left_out_by_map += other.left_out_by_map
        self.add_passed_over(other.passed_over)

    def add_times(self, times: list[datetime]) -> None:
        if times:
            self.times = [min(self.times + times), max(self.times + times)]

    def add_passed_over(self, more: dict[tuple[str, str], tuple[int, int, str]]) -> None:
        for key, first in more.items():
            self.passed_over[key] = min(first, self.passed_over.get(key, first))

    @property
    def period(self) -> Period | None:
        return Period(*(time.replace(microsecond=0) for time in self.times)) if self.times else None

    @property
    def notes(self) -> list[str]:
        return [
            f"{file}: the map's only left out {counted(count, 'row')}."
            for file, count in sorted(self.left_out_by_map.items())
        ] + [
            f"{file}: a column headed {column} was passed over where it holds something else, "
            f"first on line {line}. {why}"
            for (file, column), (_, line, why) in sorted(self.passed_over.items())
        ]


_Tally = TypeVar("_Tally", bound=Tally)


class Sorted(NamedTuple, Generic[_Tally]):
    """Of a batch: what could be checked at once, and the rows that wait for their deal."""

    tally: _Tally
    waiting: list[KeyedRow]
    rows: int
    has_lost_rows: bool


class _Readers:
    """A reader for each table that a job meets."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._readers: dict[tuple[Any, ...], FactReader] = {}

    def of(self, patterns: tuple[str, ...] | None, stands_alone: bool) -> FactReader:
        if not (reader := self._readers.get((patterns, stands_alone))):
            map = NO_MAP if patterns is None else self._reading.map.for_table(patterns)
            reader = FactReader(self._reading, map, stands_alone)
            self._readers[patterns, stands_alone] = reader
        return reader

    def facts(self, pickled: bytes) -> Any:
        row = loads(pickled)
        if RECORD in row[2]:
            return self.record(*row[2:])
        return (self._readers.get(row[:2]) or self.of(*row[:2])).read(*row[2:])

    def record(self, cells: Cells, *place: Any) -> LoggedRecord:
        labels = {key: cells[RECORD][0].get(key) for key in ("id", "player", "time")}
        return LoggedRecord(self.of(None, True).read(labels, *place), *cells[RECORD])

    def report_to(self, tally: Tally) -> None:
        for reader in self._readers.values():
            tally.add_passed_over(reader.passed_over)


def sort_out(reading: Reading, task: tuple[_Tally, Batch]) -> Sorted[_Tally]:
    """This and `check_deals` are what the jobs run. Each takes all its rows through one stage
    before the next, which is a fifth quicker than a row at a time."""
    (tally, batch), readers, has_moves = task, _Readers(reading), "move" in reading.map.mapped
    file, unit, patterns, _, stands_alone, _ = batch.layout
    rows, alone, waiting = list(positioned(batch, reading)), [], list[KeyedRow]()
    if wanted := reading.only_deal:
        rows = [row for row in rows if id_in(row[2].get("deal")) in (wanted, "")]
    with in_dialect(reading.map.dialect):
        for line, position, cells in rows:
            if RECORD in cells:
                if key := tally.key_of(cells[RECORD][0]):
                    waiting.append(
                        (
                            key,
                            "",
                            position,
                            None,
                            dumps((None, True, cells, file, unit, line, position)),
                        )
                    )
                else:
                    _add_record(tally, readers.record(cells, file, unit, line, position), reading)
                continue
            if is_left_out := cells.pop(LEFT_OUT, False):
                tally.left_out_by_map[file] += 1
            # A row of moves that is left out still shows that its deal's order has no gap.
            if (
                "deal" in cells
                and (has_moves or not is_left_out)
                and (deal := id_in(cells["deal"]))
            ):
                row = (patterns, stands_alone, cells, file, unit, line, position, is_left_out)
                player = id_in(cells.get("player")) if stands_alone else ""
                waiting.append((deal, player, position, _count_in(cells.get("order")), dumps(row)))
            elif not is_left_out:
                alone.append((cells, file, unit, line, position))
        _add_alone(tally, list(starmap(readers.of(patterns, stands_alone).read, alone)), reading)
    readers.report_to(tally)
    return Sorted(tally, waiting, len(rows), any(BROKEN in cells for _, _, cells in rows))


def _count_in(order: Any) -> float | None:
    """Only to tell whether each deal counts its own, so a time need not be read."""
    text = str(order).removesuffix(".0")
    return float(text) if text.isdecimal() and len(text) < 16 else None


def _add_record(tally: Tally, record: LoggedRecord, reading: Reading) -> None:
    tally.add_times([record.facts.time] if record.facts.time else [])
    tally.add_record(record, reading)


def _add_alone(tally: Tally, rows: list[Facts], reading: Reading) -> None:
    has_moves = "move" in reading.map.mapped
    _add(tally, [deal_of_row(row, has_moves) for row in rows if row.move != SKIP], reading)


def _add(tally: Tally, deals: list[LoggedDeal], reading: Reading) -> None:
    tally.add_times([time for deal in deals for time in deal.times])
    for deal in deals:
        tally.add_deal(deal, reading)


def check_deals(
    reading: Reading, shape: LogShape | None, task: tuple[_Tally, list[list[bytes]]]
) -> _Tally:
    """With no shape, the rows' ids are no deal ids, and each is a deal of its own."""
    (tally, pickled), readers = task, _Readers(reading)
    with in_dialect(reading.map.dialect):
        deals = [list(map(readers.facts, rows)) for rows in pickled]
        for records in (rows for rows in deals if type(rows[0]) is LoggedRecord):
            tally.add_times([record.facts.time for record in records if record.facts.time])
            tally.add_records(records, reading)
        deals = [rows for rows in deals if type(rows[0]) is Facts]
        if shape is None:
            _add_alone(tally, list(chain.from_iterable(deals)), reading)
        else:
            _add(tally, [deal for rows in deals if (deal := deal_of_rows(rows, shape))], reading)
    readers.report_to(tally)
    return tally


def check_gathered(
    gatherer: Gatherer, total: Tally, reading: Reading, shape: LogShape | None, jobs: Runner
) -> Iterator[int]:
    """Merges every deal into `total`, and yields how many rows have been handed out so far."""
    handed_out = 0

    def tasks() -> Iterator[tuple[Tally, list[list[bytes]]]]:
        nonlocal handed_out
        deals = gatherer.deals(each_row_alone=shape is None)
        for some in in_batches(deals, lambda rows: sum(map(len, rows)), _TASK_BYTES):
            handed_out += sum(map(len, some))
            yield total.blank(), some

    for part in jobs.run(partial(check_deals, reading, shape), tasks()):
        total.merge(part)
        yield handed_out


@dataclass
class Scan:
    """One run over some logs, on this machine."""

    logs: list[Log]
    reading: Reading
    scratch: Path
    jobs: Runner
    notes: list[str]
    progress: Progress
    other_sources: list[Source] = field(default_factory=list)
    """Inputs that are no logs."""

    @property
    def sources(self) -> list[Source]:
        return [source for log in self.logs for source in log.sources]

    def review_command(self, position: int, deal: str) -> str:
        """That shows the deal to which a row belongs."""
        number, reading = source_number(position), self.reading
        log = next(log for log in self.logs if any(s.number == number for s in log.sources))
        rules = (
            reading.rules if isinstance(reading.rules, str | None) else brief(reading.rules, 9999)
        )
        flags = {
            "deal": deal,
            "map": reading.map.path,
            "rules": rules,
            "encoding": reading.encoding,
        }
        flags |= {"rules-file": reading.rules_file, "report": "deal.html"}
        words = [f"--{flag} {shlex.quote(value)}" for flag, value in flags.items() if value]
        return " ".join(["rummy-referee review", shlex.quote(log.path), *words])

    def read_into(self, total: Tally, needs: Needs, ids_may_repeat: bool = False) -> None:
        opener = Opener(self.reading.map, needs, self.reading.encoding, self.scratch, self.notes)
        used: set[str] = set()
        for log in self.logs:
            chooser = TableChooser(log, opener, self.reading)
            self._read_log(total, chooser, ids_may_repeat)
            used.update(pattern for layout in chooser.layouts for pattern in layout.patterns)
        self.notes += total.notes + [
            f"The map's [tables.{name}] fits no table that was read."
            for name in self.reading.map.tables
            if name not in used
        ]

    def _read_log(self, total: Tally, chooser: TableChooser, ids_may_repeat: bool) -> None:
        rows, lost = 0, False
        tasks = ((total.blank(), batch) for batch in chooser.batches())
        with closing(Gatherer(self.scratch)) as gatherer:
            for done in self.jobs.run(partial(sort_out, self.reading), tasks):
                gatherer.add(done.waiting)
                total.merge(done.tally)
                rows, lost = rows + done.rows, lost or done.has_lost_rows
                self._show_rows_read(rows, chooser)
            if gatherer.rows:
                overview = gatherer.overview(*self._to_overview(chooser, ids_may_repeat))
                shape = self._shape(chooser.log, overview, lost)
                for rows in check_gathered(gatherer, total, self.reading, shape, self.jobs):
                    self._show_rows_checked(rows, gatherer.rows)

    def _to_overview(self, chooser: TableChooser, ids_may_repeat: bool) -> tuple[bool, bool]:
        return "move" in self.reading.map.mapped, ids_may_repeat and chooser.is_one_table

    def _shape(self, log: Log, overview: Overview, has_lost_rows: bool) -> LogShape | None:
        if why := overview.why_no_deal_ids:
            self.notes.append(f"{log.name}: deals were not checked as wholes, since {why}.")
            return None
        mapped = self.reading.map.mapped
        return LogShape(self.logs.index(log), mapped, overview.usual_start, has_lost_rows)

    def _show_rows_read(self, rows: int, chooser: TableChooser) -> None:
        size = sum(source.size for source in self.sources)
        self.progress(f"{rows:,} rows", chooser.opener.bytes_read, size)

    def _show_rows_checked(self, rows: int, of_all: int) -> None:
        self.progress(f"{rows:,} rows checked by deal", rows, of_all)
