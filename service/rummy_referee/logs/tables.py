"""Choosing the tables of a log that can be read, and cutting them into batches for the jobs."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from rummy_referee.files.text import BadFile
from rummy_referee.logs.columns import MAPPED_ONLY, Needs, unmet
from rummy_referee.logs.formats.opening import Opener
from rummy_referee.logs.formats.raw import HeaderFit, RawRow, RawTable, is_no_row
from rummy_referee.logs.formats.sources import Query, Source
from rummy_referee.logs.formats.values import FLAGS, id_or_blank
from rummy_referee.logs.headings import Layout, NamedRow, RowNamer, reaches_into_cells
from rummy_referee.logs.maps import Map
from rummy_referee.logs.queries import QueryRun, table_of
from rummy_referee.logs.rows import POSITIONS_A_ROW, first_position
from rummy_referee.logs.settings import LogSettings
from rummy_referee.refusals import quote

_ROWS_SAMPLED = 1000
_BATCH_ROWS, _BATCH_CHARACTERS = 20_000, 500_000
_HEADINGS_NAMED = 12
_ONLY_PLACE_A_ROW = frozenset({"id", "deal", "player", "time"})
_ANY_FACT = "points or any other fact"


class Batch(NamedTuple):
    layout: Layout
    first_position: int
    rows: list[RawRow]

    @property
    def positions(self) -> Iterator[int]:
        """That of each raw row. The items of its lists take the positions that follow it."""
        return count(self.first_position, POSITIONS_A_ROW)


class PassedOver(NamedTuple):
    """A table that cannot be read."""

    file: str
    why: str
    """It follows the table's name."""
    refusal: str
    """What to say if no other table can be read either."""
    columns_lacking: int = 0
    may_hold_moves: bool = False

    @property
    def was_opened(self) -> bool:
        """If it was not, nothing is known of its columns or its rows."""
        return self.columns_lacking > 0


class _SetAside(NamedTuple):
    """A table that the map skips, or replaces with a query."""

    query: str | None = None


@dataclass
class TablesFound:
    """What came of a log's tables."""

    layouts: list[Layout] = field(default_factory=list)
    passed_over: list[PassedOver] = field(default_factory=list)
    skipped: list[Layout] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    queries: list[QueryRun] = field(default_factory=list)
    rows_passed_over: Counter[str] = field(default_factory=Counter)
    """By table."""
    rows_replaced: Counter[str] = field(default_factory=Counter)
    """By the query that stands in for them."""
    rows_set_aside: int = 0

    def merge(self, other: "TablesFound") -> None:
        self.layouts += other.layouts
        self.passed_over += other.passed_over
        self.skipped += other.skipped
        self.notes += other.notes
        self.queries += other.queries
        self.merge_rows(other)

    def merge_rows(self, other: "TablesFound") -> None:
        self.rows_passed_over += other.rows_passed_over
        self.rows_replaced += other.rows_replaced
        self.rows_set_aside += other.rows_set_aside

    def settle_queries(self) -> None:
        """What a query read was not passed over, and what it leaves out is set aside."""
        for run in self.queries:
            self.rows_set_aside += max(self.rows_replaced[run.table] - run.rows_given, 0)
            for file in run.files_read:
                self.rows_set_aside += self.rows_passed_over.pop(file, 0)
            self.passed_over = [t for t in self.passed_over if t.file not in run.files_read]

    def nearest_if_none_is_read(self) -> PassedOver | None:
        if self.layouts or not self.passed_over:
            return None
        return min(
            self.passed_over, key=lambda table: (not table.was_opened, table.columns_lacking)
        )


def opener_for(settings: LogSettings, needs: Needs, scratch: Path, notes: list[str]) -> Opener:
    """`needs` helps to tell a header from the titles above it."""
    judge, wants_view = partial(_header_fit, settings.map, needs), settings.map.names_table
    return Opener(judge, settings.encoding, scratch, notes, wants_view)


def tables_in(
    source: Source, opener: Opener, runs: list[QueryRun], parts: Sequence[range] = ()
) -> Iterator[RawTable]:
    """A query adds what it does to `runs`."""
    if not isinstance(source, Query):
        return opener.tables(source, parts)
    runs.append(run := QueryRun(source.table, source.name))
    return table_of(source, opener, run)


def _header_fit(map: Map, needs: Needs, names: tuple[str, ...], cells: list[str]) -> HeaderFit:
    own_map = map.for_table(map.patterns_for(names))
    columns = {name for name in own_map.name_columns(cells) if name}
    lacking = len(unmet(needs, columns))
    is_whole = reaches_into_cells(cells, own_map) or (bool(needs) and not lacking)
    return HeaderFit(is_whole, lacking, len(columns))


def layout_of(table: RawTable, map: Map) -> Layout:
    patterns, columns = map.patterns_for(table.names), tuple(table.folder_columns.items())
    return Layout(table.file, table.unit, patterns, table.headings, folder_columns=columns)


class _Sample:
    """The first rows of a table, from which it is told what the table holds."""

    def __init__(self, layout: Layout, map: Map, raw_rows: list[RawRow]) -> None:
        namer, headings = RowNamer(layout, map), layout.headings
        named = [row for _, raw in raw_rows for row in namer.rows_of(raw)]
        self.rows = [row for row in named if isinstance(row, NamedRow)]
        self.has_records = len(self.rows) < len(named)
        self.is_flat = headings is not None and not reaches_into_cells(headings, map)
        """Whether its headings alone say which columns it has."""
        self.is_damaged = not headings and all(row.broken for row in self.rows)
        self.names = self._column_names(headings or [], map)
        self._has_only_known_headings = self.is_flat and len(self.names) == len(headings or [])

    def _column_names(self, headings: list[str], map: Map) -> list[str]:
        if self.is_flat:
            return [name for name in map.name_columns(headings) if name]
        return list({name for row in self.rows for name in row.cells})

    def has_whole_records(self, needs: Needs) -> bool:
        if self.is_flat:
            return not unmet(needs, set(self.names))
        return any(not unmet(needs, set(row.cells)) for row in self.rows)

    def states_nothing(self) -> bool:
        """Whether all that its rows say of their deals is in columns that are not known."""
        read = {name for row in self.rows for name in row.cells} | set(self.names)
        return read <= _ONLY_PLACE_A_ROW and not self._has_only_known_headings

    def winner_is_no_id(self) -> bool:
        """Whether a column headed `winner` holds something else, such as yes and no."""
        winners = self._ids_in("winner") - {"NULL", "null", "-"}
        if not winners:
            return False
        flags = {FLAGS.get(winner.lower()) for winner in winners}
        are_all_flags, name_nobody = None not in flags, winners.isdisjoint(self._ids_in("player"))
        if not any(map(_has_a_verdict, self.rows)):
            return name_nobody and are_all_flags
        return name_nobody or (are_all_flags and False in flags)

    def _ids_in(self, column: str) -> set[str]:
        return {id_or_blank(row.cells.get(column)) for row in self.rows} - {""}


def _has_a_verdict(row: NamedRow) -> bool:
    return bool(row.cells.get("outcome")) or row.cells.get("valid") not in (None, "")


class TableChoice(NamedTuple):
    """All that decides which of a log's tables are read."""

    settings: LogSettings
    needs: Needs
    log_is_one_file: bool


class TableChooser:
    def __init__(self, choice: TableChoice, scratch: Path, found: TablesFound) -> None:
        self._map, self._needs = choice.settings.map, choice.needs
        self._log_is_one_file, self._found = choice.log_is_one_file, found
        self.opener = opener_for(choice.settings, choice.needs, scratch, found.notes)

    def batches_of(self, source: Source, part: range = range(0)) -> Iterator[Batch]:
        """With a `part` of a Parquet file, its first rows are read too, for the layout."""
        position = first_position(source.number, part.start)
        head, is_empty = range(min(part.start, _ROWS_SAMPLED)), True
        for table in tables_in(source, self.opener, self._found.queries, (head, part)):
            batches = _in_batches(() if table.why_unread else table.rows)
            first = next(batches, [])
            chosen = self._choose(table, first[:_ROWS_SAMPLED], source)
            if first or not isinstance(chosen, Layout):
                is_empty = False
            for rows in chain([first], batches):
                if head:
                    rows = [(line, raw) for line, raw in rows if line > part.start]
                if not isinstance(chosen, Layout):
                    self._count_unread(rows, chosen, source)
                elif rows:
                    yield Batch(chosen, position, rows)
                    position += len(rows) * POSITIONS_A_ROW
        if is_empty and not isinstance(source, Query):
            self._found.notes.append(f"{source.name} has no rows.")

    def _count_unread(
        self, rows: list[RawRow], table: PassedOver | _SetAside, source: Source
    ) -> None:
        count = sum(1 for _, raw in rows if not (isinstance(raw, list) and is_no_row(raw)))
        self._found.rows_set_aside += count * source.copies
        if isinstance(table, PassedOver):
            self._found.rows_passed_over[table.file] += count
        elif table.query:
            self._found.rows_replaced[table.query] += count
        else:
            self._found.rows_set_aside += count

    def _choose(
        self, table: RawTable, first: list[RawRow], source: Source
    ) -> Layout | PassedOver | _SetAside:
        layout = layout_of(table, self._map)
        map = self._map.for_table(layout.patterns)
        if not isinstance(source, Query) and (query := map.query_among(layout.patterns)):
            return _SetAside(query)
        if map.skip:
            self._found.skipped.append(layout)
            self._found.notes.append(f"{table.file} was set aside, as the map says.")
            return _SetAside()
        if table.why_unread:
            refusal = f"{table.file} {table.why_unread}."
            return self._passed_over(PassedOver(table.file, table.why_unread, refusal), layout)
        sample = _Sample(layout, map, first)
        if self._is_the_whole_log(table, source):
            is_whole_record, lacking = True, self._lacking_on_its_own(sample)
        else:
            is_whole_record = sample.has_whole_records(self._needs) and not self._map.has_moves
            lacking = [] if is_whole_record else self._lacking_as_a_part(sample, layout)
        if lacking and not self._is_read_anyway(sample):
            return self._pass_over(table, lacking, sample, layout)
        if sample.is_flat:
            _require_single(sample.names, f"{table.file}, line {table.header_line}", map)
        layout = layout._replace(
            is_whole_record=is_whole_record,
            has_winner=not (map.is_loose("winner") and sample.winner_is_no_id()),
            columns=frozenset(sample.names),
            has_lists=bool(map.lists),
            copies=source.copies,
        )
        self._take(table, layout)
        return layout

    def _is_the_whole_log(self, table: RawTable, source: Source) -> bool:
        """Whether nothing suggests that other tables could hold the rest of its deals."""
        is_of_a_database = table.file != source.name and table.unit == "row"
        map_expects_parts = bool(self._map.tables) or not self._map.mapped.isdisjoint(MAPPED_ONLY)
        return self._log_is_one_file and not is_of_a_database and not map_expects_parts

    def _lacking_on_its_own(self, sample: _Sample) -> list[str]:
        """JSON may leave out a key in any row, so it is read if it meets any need at all."""
        lacking = ["/".join(choice) for choice in unmet(self._needs, set(sample.names))]
        return lacking if sample.is_flat or len(lacking) == len(self._needs) else []

    def _lacking_as_a_part(self, sample: _Sample, layout: Layout) -> list[str]:
        if "game" in sample.names:
            return []
        if "deal" not in sample.names:
            stands_alone = not (self._map.has_moves or self._map.has_games)
            return [] if "amount" in sample.names and stands_alone else ["deal"]
        if not sample.states_nothing():
            return []
        # A table of deals and players alone still says who sat down, if the map means it to.
        wanted = self._map.own_columns(layout.patterns).values()
        return [] if wanted and set(wanted) <= set(sample.names) else [_ANY_FACT]

    def _is_read_anyway(self, sample: _Sample) -> bool:
        """Records need no columns, and the rows of a damaged file are listed as unreadable."""
        if sample.has_records:
            return True
        return sample.is_damaged and (self._log_is_one_file or not sample.rows)

    def _take(self, table: RawTable, layout: Layout) -> None:
        notes = self._found.notes
        if table.header_line > 1:
            notes.append(f"{table.file} was read from its header, on line {table.header_line}.")
        if not layout.has_winner:
            why = "a column headed winner was passed over where it holds something else"
            notes.append(f"{table.file}: {why}.")
        self._found.layouts.append(layout)

    def _pass_over(
        self, table: RawTable, lacking: list[str], sample: _Sample, layout: Layout
    ) -> PassedOver:
        if sample.is_flat:
            place = f"{table.file}, line {table.header_line}" if table.header_line else table.file
            seen = ", ".join(map(quote, (table.headings or [])[:_HEADINGS_NAMED]))
            none = ", nor ".join(lacking)
            refusal = f"{place}: no column is headed {none}. The headings are {seen}."
        else:
            refusal = f"{table.file}: its rows have none of {', '.join(lacking)}."
        why = f"has no {lacking[0]} column"
        if lacking == [_ANY_FACT]:
            why = "has no column that is known, besides those that name its deal and player"
        return self._passed_over(PassedOver(table.file, why, refusal, len(lacking)), layout)

    def _passed_over(self, table: PassedOver, layout: Layout) -> PassedOver:
        map = self._map.for_table(layout.patterns)
        columns = self._map.own_columns(layout.patterns) if table.was_opened else map.columns
        table = table._replace(may_hold_moves="move" in columns.values())
        self._found.passed_over.append(table)
        return table


def _in_batches(rows: Iterable[RawRow]) -> Iterator[list[RawRow]]:
    batch, characters = [], 0
    for row in rows:
        batch.append(row)
        _, raw = row
        characters += len("".join(raw)) if isinstance(raw, list) else len(raw)
        if characters >= _BATCH_CHARACTERS or len(batch) == _BATCH_ROWS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def _require_single(names: Sequence[str], place: str, map: Map) -> None:
    """Only groups may have several columns, and only where the map says so."""
    for name in names:
        if names.count(name) > 1 and not (name == "groups" and name in map.mapped):
            raise BadFile(f"{place}: two columns are both {name}. Rename or remove one.")
