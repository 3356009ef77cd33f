"""Putting a raw row's cells under our names for the columns, as its table's map says."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from rummy_referee.files.text import Broken
from rummy_referee.logs.cells import Several
from rummy_referee.logs.formats.documents import decode, items_of
from rummy_referee.logs.formats.folder_columns import in_its_folder
from rummy_referee.logs.formats.raw import (
    TOTALS,
    UNCALCULATED,
    RawTable,
    Unended,
    holds_totals,
    is_blank,
    is_no_row,
    is_totals,
    wrong_width,
)
from rummy_referee.logs.formats.values import normalised
from rummy_referee.logs.maps import OWN_COLUMNS, Map
from rummy_referee.logs.paths import Found, Paths
from rummy_referee.refusals import RefereeError, quote

_KEY = "{key}"
_RECALCULATE = "A formula was never calculated. Recalculate the workbook, and save it again."
_LONGEST_REMEMBERED = 100


@dataclass(slots=True)
class NamedRow:
    cells: dict[str, Any]
    """By our name for their column, or by `label_column` for one of `--by`."""
    broken: Broken | None = None
    may_be_cut: bool = False
    """Whether the file may have been cut off in this row."""
    is_left_out: bool = False
    """Whether the map's `only` leaves it out."""


class RawRecord(NamedTuple):
    """A line of JSON that is a request to an operation, and needs no names."""

    document: dict[str, Any]
    size: int


class Layout(NamedTuple):
    """All that a job needs to know of a table."""

    file: str
    unit: str
    patterns: tuple[str, ...]
    """Those of the map's `[tables]` that apply to it."""
    headings: list[str] | None
    is_whole_record: bool = False
    """Whether each row has all that is needed to judge it, so that a blank is a fault."""
    has_winner: bool = True
    """False if the column headed `winner` holds something else."""
    columns: frozenset[str] = frozenset()
    """Those of ours that its first rows have."""
    has_lists: bool = False
    """Whether its rows are the items of lists that its cells hold."""
    copies: int = 0
    """How many more files of the run have the same bytes as its own."""
    folder_columns: tuple[tuple[str, str], ...] = ()
    """Where the rows are JSON, the columns that its folders add to each."""


class CellsRead(NamedTuple):
    """Which cells of a table with headings are read, and as what."""

    width: int
    indexes: set[int]
    plain: dict[str, int]
    """The index of each column that has a heading of its own, by our name."""
    nested: set[str]
    """The columns that are sought in JSON that a cell holds."""

    @property
    def names(self) -> set[str]:
        return self.nested | self.plain.keys()


def label_column(name: str) -> str:
    return f"label {name}"


def _filter_column(name: str) -> str:
    return f"only {name}"


def reaches_into_cells(headings: list[str], map: Map) -> bool:
    """Whether the map looks for anything in JSON that a cell holds."""
    words = {normalised(heading) for heading in headings}
    paths = [*map.columns, *map.only]
    dotted = [path for path in paths if "." in path and normalised(path) not in words]
    return any(normalised(_first_step(path)) in words for path in (*dotted, *map.lists))


class RowNamer:
    def __init__(self, layout: Layout, map: Map) -> None:
        """`map` is the table's own."""
        self._layout, self._map = layout, map
        self._folder_columns = dict(layout.folder_columns)
        wanted = _Wanted(map)
        self._documents = _DocumentNamer(wanted, map, layout.is_whole_record)
        self._cells = _CellNamer(wanted, map, layout.headings or [], self._documents)
        self.cells_read = None if map.lists else self._cells.cells_read()

    def rows_of(self, raw: list[str] | str | Broken) -> Sequence[NamedRow | RawRecord]:
        """None for a blank row, and several for one that holds a list of the map's `each`."""
        if isinstance(raw, str):
            try:
                document = in_its_folder(decode(raw), self._folder_columns)
            except RefereeError as error:
                return [self._documents.of_bad_json(raw, error.detail)]
            if _is_a_record(document):
                return [RawRecord(document, len(raw))]
            rows = self._documents.rows_of(document)
        elif isinstance(raw, Broken):
            rows = [self._cells.of_broken(raw)]
        else:
            rows = self._cells.rows_of(raw)
        for row in rows:
            if not self._layout.has_winner:
                row.cells.pop("winner", None)
            if self._map.only:
                row.is_left_out = not self._passes_the_filters(row) and not row.broken
        return rows

    def _passes_the_filters(self, row: NamedRow) -> bool:
        """It takes those cells out of the row. A table with no such column is not filtered."""
        passes = True
        for column, kept in self._map.only.items():
            if (key := _filter_column(column)) in row.cells:
                passes = normalised(str(row.cells.pop(key))) in kept and passes
        return passes


def _is_a_record(document: Any) -> bool:
    if type(document) is not dict or "op" not in document:
        return False
    return "request" in document or "claimed" in document


class _Entry(NamedTuple):
    path: str
    name: str


class _Wanted:
    """The headings and paths that a map asks for, and the name that each goes under."""

    def __init__(self, map: Map) -> None:
        self.others = [_Entry(path, label_column(path)) for path in map.extras]
        self.others += [_Entry(path, _filter_column(path)) for path in map.only]
        self.entries = [_Entry(path, name) for path, name in map.columns.items()] + self.others
        self.paths = [entry.path for entry in self.entries]
        self.has_several_groups = list(map.columns.values()).count("groups") > 1

    def fill(self, row: NamedRow, values: dict[str, Any]) -> None:
        """Adds the values that were found at some of the paths."""
        cells = row.cells
        for path, name in self.entries:
            if path not in values:
                continue
            value = values[path]
            if type(value) is Broken:
                row.broken = Broken(f"In {_first_step(path)}: {value.why}")
            elif name == "groups" and self.has_several_groups:
                cells[name] = Several((*cells.get(name, ()), value))
            elif cells.get(name) in (None, ""):
                cells[name] = value
            elif value not in (None, "", cells[name]):
                row.broken = _two_fields(name)


class _JsonColumn:
    """A column whose cells hold JSON, with the paths that go into it."""

    def __init__(self, index: int, paths: dict[str, str]) -> None:
        self.index, self.paths, self._finder = index, paths, Paths(paths)
        # A move's details are often the same few words.
        self._remembered = lru_cache(maxsize=1024)(self._values_in)

    def values_in(self, cells: list[str]) -> dict[str, Any]:
        text = cells[self.index]
        return self._values_in(text) if len(text) > _LONGEST_REMEMBERED else self._remembered(text)

    def _values_in(self, text: str) -> dict[str, Any]:
        return self._finder.found_in(text.strip()).values()


class _CellNamer:
    """For the rows of a table with headings."""

    def __init__(
        self, wanted: _Wanted, map: Map, headings: list[str], documents: "_DocumentNamer"
    ) -> None:
        self._wanted, self._map, self._headings, self._documents = wanted, map, headings, documents
        self._columns = _plain_columns(wanted, map, headings)
        self._json_columns = _json_columns(wanted, headings)

    def cells_read(self) -> CellsRead:
        nested = {path for column in self._json_columns for path in column.paths}
        return CellsRead(
            width=len(self._headings),
            indexes={at for _, at in self._columns} | {each.index for each in self._json_columns},
            plain=dict(self._columns),
            nested={entry.name for entry in self._wanted.entries if entry.path in nested},
        )

    def rows_of(self, raw: list[str]) -> list[NamedRow]:
        if is_no_row(raw) or raw == self._headings:
            return []
        if is_totals(raw):
            return [NamedRow({}, TOTALS)]
        width = len(self._headings)
        cells = raw if len(raw) >= width else raw + [""] * (width - len(raw))
        if broken := self._why_broken(raw, cells):
            return [self.of_broken(broken)]
        if self._map.lists:
            return self._documents.rows_of(_as_document(self._headings, cells))
        row = self._named(cells)
        if type(raw) is Unended:
            row.may_be_cut = len(raw) < width or bool(row.cells.get("cards"))
        return [row]

    def _why_broken(self, raw: list[str], cells: list[str]) -> Broken | None:
        width = len(self._headings)
        if len(raw) > width and not is_blank(raw[width:]):
            return wrong_width(raw, width)
        if UNCALCULATED in raw and any(cells[at] == UNCALCULATED for _, at in self._columns):
            return Broken(_RECALCULATE, cells=raw)
        return None

    def of_broken(self, broken: Broken) -> NamedRow:
        """It keeps the id of its deal or game if that can be made out, and so spoils no other."""
        cells = broken.cells or []
        row = NamedRow({}, broken._replace(cells=None))
        for name, at in self._columns:
            if name in ("deal", "game") and at < len(cells):
                row.cells[name] = cells[at].strip()
        return row

    def _named(self, cells: list[str]) -> NamedRow:
        row = NamedRow({name: cells[at].strip() for name, at in self._columns})
        if self._wanted.has_several_groups:
            groups = (cells[at].strip() for name, at in self._columns if name == "groups")
            row.cells["groups"] = Several(groups)
        for column in self._json_columns:
            if values := column.values_in(cells):
                self._wanted.fill(row, values)
        return row


def _plain_columns(wanted: _Wanted, map: Map, headings: list[str]) -> list[tuple[str, int]]:
    """The name and the index of each column that is read as it stands."""
    words = [normalised(heading) for heading in headings]
    columns = [(name, at) for at, name in enumerate(map.name_columns(headings)) if name]
    for path, name in wanted.others:
        if normalised(path) in words:
            columns.append((name, words.index(normalised(path))))
    return columns


def _json_columns(wanted: _Wanted, headings: list[str]) -> list[_JsonColumn]:
    words = [normalised(heading) for heading in headings]
    inner_paths = [path for path in wanted.paths if normalised(path) not in words]
    below = [_paths_below(word, inner_paths) for word in words]
    return [_JsonColumn(at, paths) for at, paths in enumerate(below) if paths]


def _as_document(headings: list[str], cells: list[str]) -> dict[str, Any]:
    return {heading.strip(): cell.strip() for heading, cell in zip(headings, cells, strict=False)}


def documents_of(table: RawTable, needs_every_cell: bool = False) -> Iterator[tuple[int, Any]]:
    """Each row's line, with the row under the table's own names, or Broken."""
    headings = table.headings or []
    for line, raw in table.rows:
        if isinstance(raw, str):
            yield line, in_its_folder(_decoded_or_broken(raw), table.folder_columns)
        elif isinstance(raw, Broken):
            yield line, raw
        elif is_no_row(raw) or raw == headings:
            continue
        elif is_totals(raw):
            yield line, TOTALS
        elif not is_blank(raw[len(headings) :]) or (needs_every_cell and len(raw) < len(headings)):
            yield line, wrong_width(raw, len(headings))
        else:
            yield line, _as_document(headings, raw)


def _decoded_or_broken(text: str) -> Any:
    try:
        document = decode(text)
    except RefereeError as error:
        return Broken(error.detail)
    return TOTALS if isinstance(document, dict) and holds_totals(document) else document


class _Scope(NamedTuple):
    """What one object holds: a whole document, or an item of one of its lists."""

    own: dict[str, Any]
    """The values whose keys are our own names for columns."""
    found: Found
    broken: Broken | None

    def with_item(self, item: "_Scope") -> "_Scope":
        return _Scope(self.own | item.own, self.found | item.found, item.broken or self.broken)


class _DocumentNamer:
    """For rows that are objects of JSON."""

    def __init__(self, wanted: _Wanted, map: Map, is_whole_record: bool) -> None:
        self._wanted, self._map, self._is_whole_record = wanted, map, is_whole_record
        self._uses_keys = any(_KEY in path for path in wanted.paths)
        self._paths = lru_cache(maxsize=256)(self._make_paths)
        self._own_among = lru_cache(maxsize=256)(self._find_own)

    def rows_of(self, document: Any) -> list[NamedRow]:
        if not isinstance(document, dict):
            return [NamedRow({}, Broken("A row is a JSON object."))]
        if holds_totals(document):
            return [NamedRow({}, TOTALS)]
        outer, rows = self._scope(document), []
        for path in self._map.lists:
            for key, item in items_of(outer.found.values().get(path)):
                around = self._scope(document, key) if self._uses_keys else outer
                rows.append(self._row(around.with_item(self._scope(item, key, path))))
        if rows:
            return rows
        if self._map.lists and self._is_whole_record:
            lists = quote(" or ".join(self._map.lists))
            return [NamedRow({}, Broken(f"It has no rows under {lists}."))]
        return [self._row(outer)]

    def of_bad_json(self, text: str, why: str) -> NamedRow:
        """It keeps the deal's id where that can be made out, so that it spoils no other deal."""
        paths = [path for path, name in self._wanted.entries if name == "deal"] or ["deal"]
        keys = "|".join(re.escape(path.rpartition(".")[2]) for path in paths)
        deal = re.search(rf'"(?:{keys})\\?"\s*:\s*\\?"?([^\\"{{}},\s]{{1,200}})[\\",}}]', text)
        is_cut = not text.rstrip(" ").endswith(("\n", "\r", "}"))
        return NamedRow({"deal": deal[1] if deal else ""}, Broken(why, is_final=is_cut))

    def _row(self, scope: _Scope) -> NamedRow:
        mapped = NamedRow({}, scope.broken)
        self._wanted.fill(mapped, scope.found.values())
        return NamedRow(scope.own | mapped.cells, mapped.broken)

    def _scope(self, value: Any, key: str = "", list_path: str = "") -> _Scope:
        """`key` is that of an item, and `list_path` is given if `value` is that item."""
        found = self._paths(key if self._uses_keys else "", list_path).found_in(value)
        if list_path:
            found.exact[_KEY] = key
        if type(value) is not dict:
            return _Scope({}, found, value if type(value) is Broken else None)
        own: dict[str, Any] = {}
        broken = None
        for theirs, name in self._own_among(tuple(value)):
            if own.setdefault(name, value[theirs]) != value[theirs]:
                broken = _two_fields(name)
        return _Scope(own, found, broken)

    def _make_paths(self, key: str, list_path: str) -> Paths:
        """Within an item, a path may start with the name of its list."""
        paths = [path for path in self._wanted.paths if path != _KEY]
        if list_path:
            left = {path: path.removeprefix(f"{list_path}.") for path in paths}
        else:
            left = {path: path for path in (*paths, *self._map.lists)}
        return Paths({path: rest.replace(_KEY, key) for path, rest in left.items()})

    def _find_own(self, keys: tuple[str, ...]) -> list[_Entry]:
        """The keys that are our own names. One that is spelt just so displaces a look-alike."""
        taken = {normalised(path) for path in self._map.columns}
        own = []
        for key in keys:
            name = OWN_COLUMNS.get(normalised(key))
            is_free = name not in self._map.mapped and normalised(key) not in taken
            if name and is_free and (key == name or name not in keys):
                own.append(_Entry(key, name))
        return own


def _first_step(path: str) -> str:
    return path.partition(".")[0]


def _paths_below(heading: str, paths: list[str]) -> dict[str, str]:
    """Each path that goes into the cells under a heading, with what is left of it there."""
    below = {}
    for path in paths:
        first, _, rest = path.partition(".")
        if rest and normalised(first) == heading:
            below[path] = rest
    return below


def _two_fields(name: str) -> Broken:
    return Broken(f"Two of its fields are both {name}, and they differ.")
