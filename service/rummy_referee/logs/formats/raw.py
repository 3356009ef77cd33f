"""What every format comes down to: tables of raw rows."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import dropwhile
from types import MappingProxyType
from typing import Any, NamedTuple

from rummy_referee.files.text import BadFile, Broken
from rummy_referee.logs.formats.folders import short_name
from rummy_referee.printing import counted

DELIMITERS = ",;\t|"
HEADER_WITHIN = 50
"""A header is looked for in this many rows, since titles may stand above it."""
UNCALCULATED = "\0a formula with no value"

TOTALS = Broken("It is a row of totals, and no deal or player. Leave it out of the export.")

_MARKDOWN = re.compile(r"\s*+(```\w*|~~~\w*|:?-{3,}:?)?\s*")
_LABEL_OF_TOTALS = re.compile(
    r"""(?isx) [\s*]*+ (
        ((grand|sub)[ -]?)? (totals?|sum) (\s(of|for)\s.* | \s?\(.*)?
        | \(?[\d,]++\srows?\b.*
    ) [\s*:]*"""
)
_SUM = re.compile(r"(?i)(rs\.?)?[\d\s.,+\-()*%\u2212₹$€£]*")

SplitRow = tuple[int, list[str] | Broken]
"""A row's line, and its cells."""
RawRow = tuple[int, list[str] | str | Broken]
"""A row's line, and its cells or its JSON."""


class Unended(list[str]):
    """The cells of a last line that has no line end."""


class RawTable(NamedTuple):
    file: str
    """As a message names it, with any sheet or table in brackets."""
    unit: str
    """What its rows are counted in: `line` or `row`."""
    names: tuple[str, ...]
    """The names by which a map may know it. The first that fits is used."""
    rows: Iterator[RawRow]
    headings: list[str] | None = None
    """None where the rows are JSON."""
    header_line: int = 0
    why_unread: str = ""
    """If it cannot be read at all, this follows its name."""
    folder_columns: Mapping[str, str] = MappingProxyType({})
    """Where the rows are JSON, the columns that its folders add to each."""

    @property
    def short_names(self) -> list[str]:
        """The names by which a query may know it. The first is as a drafted map would have it."""
        if inner := re.search(r"\[(.*)\]$", self.file):
            return [inner[1]]
        return [short_name(part) for name in self.names for part in name.split("/")]


def unread_table(file: str, names: tuple[str, ...], why: str) -> RawTable:
    """Asking for its rows is refused, so that it can never pass for an empty one."""

    def refuse() -> RawRow:
        raise BadFile(f"{file} {why}.")

    return RawTable(file, "row", names, iter(refuse, None), headings=[], why_unread=why)


class HeaderFit(NamedTuple):
    """How well a row would serve as its table's header."""

    is_whole: bool
    """Whether it has every column that is needed."""
    columns_lacking: int
    columns_known: int


HeaderJudge = Callable[[tuple[str, ...], list[str]], HeaderFit]
"""It is given a table's names, and the cells of one row."""


class Header(NamedTuple):
    line: int
    headings: list[str]
    fit: HeaderFit

    @property
    def width(self) -> int:
        return sum(1 for heading in self.headings if heading.strip())

    @property
    def is_split_cleanly(self) -> bool:
        """A row that was split at the wrong delimiter still holds the right one."""
        return self.width > 1 and set(DELIMITERS).isdisjoint("".join(self.headings))

    @property
    def could_be_data(self) -> bool:
        """A cell of data may hold a column's name, as a variant called points does."""
        if self.fit.is_whole:
            return False
        has_a_number = any(heading.strip().isdigit() for heading in self.headings)
        return has_a_number or self.fit.columns_known <= 1

    @property
    def merit(self) -> tuple[int, ...]:
        """The first row that has every column is best, and then the one that comes nearest."""
        if self.fit.is_whole:
            return 1, -self.line, len(self.headings)
        return (
            0,
            -self.fit.columns_lacking,
            self.fit.columns_known,
            self.is_split_cleanly,
            self.width,
        )

    def table(self, file: str, names: tuple[str, ...], rows: Iterable[SplitRow]) -> RawTable:
        """The table of the rows below this header."""
        below = dropwhile(self._is_not_below, rows)
        return RawTable(file, "line", names, below, list(self.headings), self.line)

    def _is_not_below(self, row: SplitRow) -> bool:
        line, _ = row
        return line <= self.line


def best_header(
    rows: Iterable[SplitRow], names: tuple[str, ...], judge: HeaderJudge
) -> Header | None:
    """None if every row is blank or broken."""
    headers, widest_above = [], 0
    for line, cells in rows:
        if isinstance(cells, Broken) or is_blank(cells):
            continue
        header = Header(line, cells, judge(names, cells))
        # A header is wider than the titles above it, and data is no wider than its header.
        if header.width > widest_above or not header.could_be_data:
            headers.append(header)
        widest_above = max(widest_above, header.width)
    return max(headers, key=lambda header: header.merit, default=None)


def is_blank(cells: list[str]) -> bool:
    return not "".join(cells).strip()


def is_no_row(cells: list[str]) -> bool:
    """Whether it is blank, or is a fence or a rule from a table that was pasted as Markdown."""
    return all(map(_MARKDOWN.fullmatch, cells))


def is_totals(cells: Iterable[str]) -> bool:
    """Whether it has a label such as `Total`, and after that only sums."""
    filled = filter(str.strip, cells)
    return bool(_LABEL_OF_TOTALS.fullmatch(next(filled, ""))) and all(map(_SUM.fullmatch, filled))


def holds_totals(document: dict[str, Any]) -> bool:
    return is_totals(str(value) for value in document.values() if value is not None)


def wrong_width(cells: list[str], width: int) -> Broken:
    why = f"The row has {counted(len(cells), 'cell')}, and the header {width}."
    if len(cells) > width:
        why += " Is a quote missing?"
    return Broken(why, cells=cells)
