"""Finding a table's header, and naming the cells of its rows."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from rummy_referee.files.lines import Broken
from rummy_referee.files.text import BadFile
from rummy_referee.logs.delimited import SplitRow
from rummy_referee.logs.documents import Shaper
from rummy_referee.logs.maps import Map, extra, normalised
from rummy_referee.logs.rows import Needs, Row, Several, map_advice
from rummy_referee.refusals import quote

HEADER_WITHIN = 50
UNCALCULATED = "\0a formula with no value"

_RECALCULATE = Broken("A formula has no stored value. Recalculate the workbook and save it again.")


class Header(NamedTuple):
    line: int
    headings: list[str]
    names: list[str | None]
    lacks: list[str]
    is_whole: bool = True
    is_nested: bool = False
    """Whether the map's paths reach into its cells."""

    @property
    def likeness(self) -> tuple[int, ...]:
        """A whole header is the first such row; else the fullest may be meant as one."""
        known, filled = len(set(self.names) - {None}), sum(map(bool, self.headings))
        if self.is_whole:
            return 1, -self.line, len(self.names)
        return 0, -len(self.lacks), known, filled

    def require_whole(self, source: str, file: str, map: Map) -> None:
        place = f"{source}, line {self.line}"
        if self.lacks:
            seen = ", ".join(quote(heading) for heading in self.headings[:12])
            raise BadFile(
                f"{place}: no column is headed {', nor '.join(self.lacks)}. "
                f"The headings are {seen}. {map_advice(file)}"
            )
        for name in filter(None, self.names):
            if self.names.count(name) > 1 and not (name == "groups" and name in map.mapped):
                raise BadFile(f"{place}: two columns are both {name}. Rename or remove one.")


class Table(NamedTuple):
    name: str
    header: Header
    rows: Iterable[SplitRow]

    def below_header(self) -> Iterator[SplitRow]:
        """Each as wide as the header, less blank rows and repeats of it."""
        width = len(self.header.names)
        for line, cells in self.rows:
            if line <= self.header.line or cells == self.header.headings:
                continue
            if isinstance(cells, Broken):
                yield line, cells
            elif len(cells) > width and "".join(cells[width:]).strip():
                why = f"The row has {len(cells)} cells, and the header {width}. Is a quote missing?"
                yield line, Broken(why)
            elif any(map(str.strip, cells)):
                yield line, cells + [""] * (width - len(cells))

    def as_document(self, cells: list[str]) -> dict[str, str]:
        return dict(zip(map(str.strip, self.header.headings), map(str.strip, cells), strict=False))

    def named_rows(self, map: Map) -> Iterator[Row]:
        columns = _columns(self.header, map)
        groups = [index for index, name in columns if name == "groups"]
        shaper = Shaper(map)
        for line, cells in self.below_header():
            if isinstance(cells, Broken):
                yield Row(self.name, line, cells)
                continue
            size = len("".join(cells))
            if UNCALCULATED in cells and any(cells[index] == UNCALCULATED for index, _ in columns):
                yield Row(self.name, line, _RECALCULATE)
            elif self.header.is_nested:
                yield from (
                    Row(self.name, line, r, size) for r in shaper.rows(self.as_document(cells))
                )
            else:
                named: dict[str, Any] = {name: cells[index].strip() for index, name in columns}
                if groups[1:]:
                    named["groups"] = Several(cells[index].strip() for index in groups)
                yield Row(self.name, line, named, size)


def _columns(header: Header, map: Map) -> list[tuple[int, str]]:
    words = [normalised(heading) for heading in header.headings]
    extras = [(words.index(normalised(n)), extra(n)) for n in map.extras if normalised(n) in words]
    return [(index, name) for index, name in enumerate(header.names) if name] + extras


def find_header(rows: Iterable[SplitRow], needs: Needs, map: Map) -> Header | None:
    """The first row that has every column needed, else the one that comes nearest."""
    headers = []
    for line, cells in rows:
        if not isinstance(cells, Broken) and any(cell.strip() for cell in cells):
            names, nested = map.name_columns(cells), _is_nested(cells, map)
            lacks = ["/".join(choice) for choice in needs if set(choice).isdisjoint(names)]
            headers.append(
                Header(
                    line,
                    cells,
                    names,
                    [] if nested else lacks,
                    nested or bool(needs and not lacks),
                    nested,
                )
            )
    return max(headers, key=lambda header: header.likeness, default=None)


def _is_nested(headings: list[str], map: Map) -> bool:
    words = {normalised(heading) for heading in headings}
    paths = [path for path in map.columns if "." in path and normalised(path) not in words]
    roots = [normalised(path.partition(".")[0]) for path in (*paths, map.each) if path]
    return any(root in words for root in roots)
