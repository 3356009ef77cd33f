"""Finding a table's header, and naming the cells of its rows."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rummy_referee.files.lines import Broken
from rummy_referee.files.text import BadFile
from rummy_referee.logs.delimited import SplitRow
from rummy_referee.logs.vocabulary import Vocabulary
from rummy_referee.refusals import quote

HEADER_WITHIN = 50

Needs = tuple[tuple[str, ...], ...]
"""A table needs one column of each of these choices."""


class Header(NamedTuple):
    line: int
    headings: list[str]
    names: list[str | None]
    lacks: list[str]

    @property
    def likeness(self) -> tuple[int, int]:
        known = len(set(self.names) - {None})
        return -len(self.lacks), known if self.lacks else -self.line

    def require_whole(self, source: str) -> None:
        place = f"{source}, line {self.line}"
        if self.lacks:
            seen = ", ".join(quote(heading) for heading in self.headings[:12])
            raise BadFile(
                f"{place}: no column is headed {', nor '.join(self.lacks)}. "
                f"The headings are {seen}. Rename yours, or translate them with --map."
            )
        for name in filter(None, self.names):
            if self.names.count(name) > 1:
                raise BadFile(f"{place}: two columns are both {name}. Rename or remove one.")


def find_header(rows: Iterable[SplitRow], needs: Needs, vocabulary: Vocabulary) -> Header | None:
    """The first row that has every column needed, else the one that comes nearest."""
    headers = []
    for line, cells in rows:
        if not isinstance(cells, Broken) and any(map(str.strip, cells)):
            names = vocabulary.name_columns(cells)
            lacks = ["/".join(choice) for choice in needs if set(choice).isdisjoint(names)]
            headers.append(Header(line, cells, names, lacks))
    return max(headers, key=lambda header: (header.likeness, len(header.names)), default=None)


def name_cells(
    rows: Iterable[SplitRow], header: Header
) -> Iterator[tuple[int, dict[str, str] | Broken]]:
    """The rows below the header, less blank ones and repeats of it."""
    columns = [(index, name) for index, name in enumerate(header.names) if name]
    width = len(header.names)
    for line, cells in rows:
        if line <= header.line or cells == header.headings:
            continue
        if isinstance(cells, Broken):
            yield line, cells
        elif len(cells) > width and any(map(str.strip, cells[width:])):
            why = f"The row has {len(cells)} cells, and the header {width}. Is a quote missing?"
            yield line, Broken(why)
        elif any(map(str.strip, cells)):
            cells += [""] * (width - len(cells))
            yield line, {name: cells[index].strip() for index, name in columns}
