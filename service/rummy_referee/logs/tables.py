"""Choosing the tables of a log that can be read, and cutting them into batches for the jobs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from rummy_referee.files.text import BadFile
from rummy_referee.logs.cells import FLAGS
from rummy_referee.logs.facts import Reading, read_id
from rummy_referee.logs.formats.opening import Opener, RawTable
from rummy_referee.logs.formats.sources import Log, Source
from rummy_referee.logs.maps import MAPPED_ONLY, map_advice
from rummy_referee.logs.rows import (
    BROKEN,
    RECORD,
    Cells,
    Layout,
    RawRow,
    named_rows,
    reaches_into_cells,
)
from rummy_referee.refusals import RefereeError, quote

_FIRST_ROWS = 1000
_BATCH_ROWS, _BATCH_CHARACTERS = 2500, 1_000_000
_LEAST_SIZE = _BATCH_CHARACTERS // _BATCH_ROWS
# A position packs a file's number, a raw row's within it, and an item's within that.
_FILE_SHIFT, _ROW_SHIFT = 44, 14
_LAST_ITEM = (1 << _ROW_SHIFT) - 1


class Batch(NamedTuple):
    layout: Layout
    position: int
    rows: list[RawRow]


def positioned(batch: Batch, reading: Reading) -> Iterator[tuple[int, int, Cells]]:
    numbered = enumerate(raw for _, raw in batch.rows)
    last = item = -1
    for index, cells in named_rows(
        batch.layout, reading.map.for_table(batch.layout.patterns), numbered
    ):
        last, item = index, min(item + 1, _LAST_ITEM) if index == last else 0
        yield batch.rows[index][0], batch.position + (index << _ROW_SHIFT) + item, cells


def source_number(position: int) -> int:
    return position >> _FILE_SHIFT


def id_in(value: Any) -> str:
    try:
        return read_id(value) or ""
    except RefereeError:
        return ""


def in_batches(
    items: Iterable[Any], size_of: Callable[[Any], int], most: int
) -> Iterator[list[Any]]:
    batch, size = [], 0
    for item in items:
        batch.append(item)
        if (size := size + size_of(item)) >= most:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


class TableChooser:
    """Which of a log's tables are read, and whether their rows stand alone."""

    def __init__(self, log: Log, opener: Opener, reading: Reading) -> None:
        self.log, self.opener, self._reading = log, opener, reading
        mapped = reading.map.mapped
        self._has_moves = "move" in mapped
        self._may_be_partial = bool(reading.map.tables) or not mapped.isdisjoint(MAPPED_ONLY)
        self.layouts: list[Layout] = []
        self.refusals: list[str] = []

    @property
    def is_one_table(self) -> bool:
        is_one = self.log.is_one_file or len(self.layouts) == 1
        return is_one and all(layout.stands_alone for layout in self.layouts)

    def batches(self) -> Iterator[Batch]:
        for source in self.log.sources:
            yield from self.batches_of(source)
        self.require_a_table()

    def require_a_table(self) -> None:
        if self.refusals and not self.layouts:
            raise BadFile(f"{min(self.refusals, key=_lacking)} {map_advice(self.log.name)}")

    def batches_of(self, source: Source, part: range = range(0)) -> Iterator[Batch]:
        """With a `part` of a Parquet file, its first rows are read too, for the layout."""
        position, has_rows = (source.number << _FILE_SHIFT) + (part.start << _ROW_SHIFT), False
        head = range(min(part.start, _FIRST_ROWS))
        for table in self.opener.tables(source, (head, part)):
            first = next(in_batches(table.rows, _size, _BATCH_CHARACTERS), [])
            layout = self._layout(table, first[:_FIRST_ROWS], source)
            has_rows = has_rows or bool(first) or not layout
            rest = in_batches(table.rows, _size, _BATCH_CHARACTERS)
            for rows in chain([first], rest) if layout and first else ():
                assert layout
                rows = [row for row in rows if row[0] > part.start] if head else rows
                yield Batch(layout, position, rows)
                position += len(rows) << _ROW_SHIFT
        if not has_rows:
            self.opener.notes.append(f"{source.name} has no rows.")

    def _layout(self, table: RawTable, first: list[RawRow], source: Source) -> Layout | None:
        layout, needs = table.layout, self.opener.needs
        map = self._reading.map.for_table(layout.patterns)
        headings = layout.headings
        rows = [cells for _, cells in named_rows(layout._replace(stands_alone=False), map, first)]
        is_flat = headings is not None and not reaches_into_cells(headings, map)
        names = map.name_columns(headings) if headings and is_flat else list(set().union(*rows))
        lacks = ["/".join(choice) for choice in needs if set(choice).isdisjoint(names)]
        is_plain = self.log.is_one_file and not self._may_be_partial
        has_tables = layout.file != source.name and layout.unit == "row"
        if is_plain and not has_tables:
            is_read = not lacks if is_flat else len(lacks) < len(needs)
            stands_alone = True
        else:
            has_a_whole_row = is_flat or any(all(row.keys() & c for c in needs) for row in rows)
            stands_alone = has_a_whole_row and not (lacks or self._has_moves)
            is_read = stands_alone or "deal" in names or ("amount" in names and not self._has_moves)
            lacks = ["deal"]
        is_damaged = not headings and all(BROKEN in row for row in rows)
        if not (is_read or RECORD in names or (is_damaged and (self.log.is_one_file or not rows))):
            self._pass_over(table, lacks, is_flat)
            return None
        if is_flat:
            _require_single(names, f"{layout.file}, line {table.header_line}", map.mapped)
        if table.header_line > 1:
            self.opener.notes.append(
                f"{layout.file} was read from its header, on line {table.header_line}."
            )
        has_winner = not (map.is_loose("winner") and _winner_is_no_id(rows))
        if not has_winner:
            why = "a column headed winner was passed over where it holds something else"
            self.opener.notes.append(f"{layout.file}: {why}.")
        self.layouts.append(layout._replace(stands_alone=stands_alone, has_winner=has_winner))
        return self.layouts[-1]

    def _pass_over(self, table: RawTable, lacks: list[str], is_flat: bool) -> None:
        file, headings = table.layout.file, table.layout.headings or []
        self.opener.notes.append(f"{file} was passed over: it has no {lacks[0]} column.")
        seen = ", ".join(quote(heading) for heading in headings[:12])
        place = f"{file}, line {table.header_line}" if table.header_line else file
        self.refusals.append(
            f"{place}: no column is headed {', nor '.join(lacks)}. The headings are {seen}."
            if is_flat
            else f"{file}: its rows have none of {', '.join(lacks)}."
        )


def _lacking(refusal: str) -> int:
    return refusal.count(", nor ")


def _size(row: RawRow) -> int:
    """In characters, but never so few that a batch is over `_BATCH_ROWS`."""
    raw = row[1]
    size = len(raw) if type(raw) is not list else len("".join(raw))
    return size if size > _LEAST_SIZE else _LEAST_SIZE


def _require_single(names: Sequence[str | None], place: str, mapped: frozenset[str]) -> None:
    for name in filter(None, names):
        if names.count(name) > 1 and not (name == "groups" and name in mapped):
            raise BadFile(f"{place}: two columns are both {name}. Rename or remove one.")


def _winner_is_no_id(rows: list[Cells]) -> bool:
    """Whether a column headed `winner` holds something else, such as yes and no."""
    winners = {id_in(row.get("winner")) for row in rows} - {"", "NULL", "null", "-"}
    flags = {FLAGS.get(winner.lower()) for winner in winners}
    players = {id_in(row.get("player")) for row in rows} - {""}
    names_nobody = winners.isdisjoint(players)
    if not any(row.get("outcome") or row.get("valid") not in (None, "") for row in rows):
        return names_nobody and bool(winners) and None not in flags
    return bool(winners) and (names_nobody or (None not in flags and False in flags))
