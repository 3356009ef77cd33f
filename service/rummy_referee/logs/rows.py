"""What every format comes down to: rows, with their values under our names for the columns."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from rummy_referee.files.text import Broken
from rummy_referee.logs.formats.documents import Paths, decode, items_of
from rummy_referee.logs.maps import OWN_COLUMNS, Map, extra, normalised
from rummy_referee.printing import counted
from rummy_referee.refusals import RefereeError, quote

HEADER_WITHIN = 50
UNCALCULATED = "\0a formula with no value"
KEY = "{key}"

Cells = dict[str, Any]
"""A row's values by our name for their column, or by one of these."""
BROKEN, RECORD, LEFT_OUT, MAY_BE_CUT = "broken", "record", "left_out", "may_be_cut"

SplitRow = tuple[int, list[str] | Broken]
RawRow = tuple[int, list[str] | str | Broken]
"""Its line, and a table's cells or a document's JSON."""
Needs = tuple[tuple[str, ...], ...]
"""A table that stands alone needs one column of each of these choices."""
AUDIT_NEEDS: Needs = (
    ("wild_joker",),
    ("groups", "cards"),
    ("outcome", "valid", "winner"),
    ("valid", "points"),
)
FAIRNESS_NEEDS: Needs = (("deal",), ("player",), ("wild_joker",), ("cards", "dealt"))

_RECALCULATE = "A formula was never calculated. Recalculate the workbook, and save it again."
_ASKED = ("request", "claimed")
_TOTALS = re.compile(r"(?i)\b(totals?|sum|count|rows)\b")


class Place(NamedTuple):
    file: str
    line: int
    unit: str = "line"

    def __str__(self) -> str:
        return f"{self.file}, {self.unit} {self.line}"


class Several(tuple[Any, ...]):
    """The groups of a hand that has a column for each."""


class Unended(list[str]):
    """The cells of a last line that has no line end."""


class Layout(NamedTuple):
    """All that a job needs to know of a table."""

    file: str
    unit: str
    patterns: tuple[str, ...]
    """The map's `[tables]` that apply."""
    headings: list[str] | None = None
    """None for lines of JSON."""
    stands_alone: bool = True
    """Whether each row has all that is needed to judge it, so that a blank is a fault."""
    has_winner: bool = True


def reaches_into_cells(headings: list[str], map: Map) -> bool:
    words = {normalised(heading) for heading in headings}
    paths = [p for p in (*map.columns, *map.only) if "." in p and normalised(p) not in words]
    return any(normalised(path.partition(".")[0]) in words for path in (*paths, *map.lists))


def named_rows(layout: Layout, map: Map, rows: Iterable[RawRow]) -> Iterator[tuple[int, Cells]]:
    """`map` is the table's own."""
    namer = _Namer(layout, map)
    for line, raw in rows:
        if isinstance(raw, str):
            found = namer.of_json(raw)
        else:
            found = namer.of_broken(raw) if isinstance(raw, Broken) else namer.of_cells(raw)
        for cells in found:
            if not layout.has_winner:
                cells.pop("winner", None)
            if map.only and not _is_kept(cells, map):
                cells[LEFT_OUT] = True
            yield line, cells


def _is_kept(cells: Cells, map: Map) -> bool:
    """A row is kept if its table has no such column."""
    values = [(cells.pop(_only(column), ...), kept) for column, kept in map.only.items()]
    return BROKEN in cells or all(v is ... or normalised(str(v)) in kept for v, kept in values)


def _only(column: str) -> str:
    return f"only {column}"


def wrong_width(row: list[str], width: int) -> Broken:
    why = f"The row has {counted(len(row), 'cell')}, and the header {width}."
    return Broken(f"{why} Is a quote missing?" if len(row) > width else why, cells=row)


def is_record(document: Any) -> bool:
    return type(document) is dict and "op" in document and not document.keys().isdisjoint(_ASKED)


class _Namer:
    def __init__(self, layout: Layout, map: Map) -> None:
        self._map, self._headings = map, layout.headings or []
        self._stands_alone = layout.stands_alone
        others = [(n, extra(n)) for n in map.extras] + [(n, _only(n)) for n in map.only]
        self._wanted = [*map.columns.items(), *others]
        self._paths_by_key = lru_cache(maxsize=256)(self._paths)
        self._has_keys = any(KEY in path for path, _ in self._wanted)
        self._own_keys = lru_cache(maxsize=256)(self._own_among)
        self._has_several = list(map.columns.values()).count("groups") > 1
        words = [normalised(heading) for heading in self._headings]
        self._columns = [(n, at) for at, n in enumerate(map.name_columns(self._headings)) if n]
        self._columns += [(n, words.index(w)) for p, n in others if (w := normalised(p)) in words]
        self._inside = [
            (at, Paths(paths))
            for at, word in enumerate(words)
            if (
                paths := _paths_below(
                    word, [p for p, _ in self._wanted if normalised(p) not in words]
                )
            )
        ]

    def of_cells(self, row: list[str]) -> Iterable[Cells]:
        width, is_unended = len(self._headings), type(row) is Unended
        if not "".join(row).strip() or row == self._headings:
            return ()
        if len(row) > width and "".join(row[width:]).strip():
            return self.of_broken(wrong_width(row, width))
        padded = row if len(row) >= width else row + [""] * (width - len(row))
        if UNCALCULATED in row and any(padded[at] == UNCALCULATED for _, at in self._columns):
            return self.of_broken(Broken(_RECALCULATE, cells=row))
        if self._map.lists:
            pairs = zip(self._headings, padded, strict=False)
            return self._of_document({heading.strip(): cell.strip() for heading, cell in pairs})
        cells: Cells = {name: padded[at].strip() for name, at in self._columns}
        if self._has_several:
            cells["groups"] = Several(
                padded[at].strip() for n, at in self._columns if n == "groups"
            )
        for at, paths in self._inside:
            found: Cells = {}
            paths.find(padded[at].strip(), found, found)
            self._add(found, cells)
        if is_unended and not _TOTALS.search(" ".join(row)):
            cells[MAY_BE_CUT] = len(row) < width or bool(cells.get("cards"))
        return (cells,)

    def of_broken(self, broken: Broken) -> Iterable[Cells]:
        row = broken.cells or []
        ids = {n: row[at].strip() for n, at in self._columns if n == "deal" and at < len(row)}
        return ({BROKEN: broken._replace(cells=None), **ids},)

    def of_json(self, text: str) -> Iterable[Cells]:
        try:
            document = decode(text)
        except RefereeError as error:
            is_cut = not text.rstrip(" ").endswith(("\n", "\r", "}"))
            return ({BROKEN: Broken(error.detail, is_cut), "deal": self._deal_in(text)},)
        if is_record(document):
            return ({RECORD: (document, len(text))},)
        if not isinstance(document, dict):
            return ({BROKEN: Broken("A row is a JSON object.")},)
        return self._of_document(document)

    def _deal_in(self, text: str) -> str:
        paths = [path for path, name in self._wanted if name == "deal"] or ["deal"]
        keys = "|".join(re.escape(path.rpartition(".")[2]) for path in paths)
        found = re.search(rf'"(?:{keys})\\?"\s*:\s*\\?"?([^\\"{{}},\s]{{1,200}})[\\",}}]', text)
        return found[1] if found else ""

    def _of_document(self, document: dict[str, Any]) -> Iterable[Cells]:
        outer = self._found_in(document, "", "")
        if not self._map.lists:
            return (self._cells(*outer),)
        rows = []
        for path in self._map.lists:
            held = outer[1].get(path, outer[2].get(path))
            for key, item in items_of(held):
                own, exact, alike = self._found_in(document, key, "") if self._has_keys else outer
                its = self._found_in(item, key, path)
                rows.append(self._cells(own | its[0], exact | its[1], alike | its[2]))
        if rows or not self._stands_alone:
            return rows or (self._cells(*outer),)
        return ({BROKEN: Broken(f"It has no rows under {quote(' or '.join(self._map.lists))}.")},)

    def _found_in(self, scope: Any, key: str, list_path: str) -> tuple[Cells, Cells, Cells]:
        """Our own columns by name; and by path, those spelt just so and those that look alike."""
        own: Cells = {}
        exact: Cells = {KEY: key} if list_path else {}
        alike: Cells = {}
        self._paths_by_key(key if self._has_keys else "", list_path).find(scope, exact, alike)
        if type(scope) is Broken:
            own[BROKEN] = scope
        for theirs, name in self._own_keys(tuple(scope)) if type(scope) is dict else ():
            if own.setdefault(name, scope[theirs]) != scope[theirs]:
                own[BROKEN] = _two_fields(name)
        return own, exact, alike

    def _paths(self, key: str, list_path: str) -> Paths:
        """Within an item, a path may start with the name of its list."""
        paths = [path for path, _ in self._wanted] + [*(() if list_path else self._map.lists)]
        inside = f"{list_path}." if list_path else ""
        return Paths({p: p.removeprefix(inside).replace(KEY, key) for p in paths if p != KEY})

    def _own_among(self, keys: tuple[str, ...]) -> list[tuple[str, str]]:
        taken = {normalised(path) for path in self._map.columns}
        names = [(key, OWN_COLUMNS.get(normalised(key))) for key in keys]
        return [
            (key, name)
            for key, name in names
            if name and name not in self._map.mapped and normalised(key) not in taken
            if key == name or name not in keys
        ]

    def _cells(self, own: Cells, exact: Cells, alike: Cells) -> Cells:
        self._add(alike | exact if alike else exact, cells := Cells())
        return own | cells if own else cells

    def _add(self, found: Cells, cells: Cells) -> None:
        for path, name in self._wanted if found else ():
            if path not in found:
                continue
            if type(value := found[path]) is Broken:
                cells[BROKEN] = Broken(f"In {path.partition('.')[0]}: {value.why}")
            elif name == "groups" and self._has_several:
                cells[name] = Several((*cells.get(name, ()), value))
            elif name not in cells or cells[name] in (None, ""):
                cells[name] = value
            elif value not in (None, "", cells[name]):
                cells[BROKEN] = _two_fields(name)


def _paths_below(heading: str, paths: list[str]) -> dict[str, str]:
    steps = {path: path.partition(".") for path in paths}
    return {
        path: rest
        for path, (root, _, rest) in steps.items()
        if rest and normalised(root) == heading
    }


def _two_fields(name: str) -> Broken:
    return Broken(f"Two of its fields are both {name}, and they differ.")
