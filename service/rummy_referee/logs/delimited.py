"""Splitting lines of CSV or TSV into cells, so that one bad quote spoils one row only."""

import csv
from collections import deque
from collections.abc import Iterator
from itertools import islice

from rummy_referee.files.lines import LONGEST_LINE, Broken, Line

DELIMITERS = ",;\t|"

SplitRow = tuple[int, list[str] | Broken]

_MOST_LINES_IN_A_ROW = 200
_UNCLOSED = Broken("A quote opens a cell and does not close it.")


def split_rows(lines: Iterator[Line], delimiter: str, width: int) -> Iterator[SplitRow]:
    """`width` is the header's; it tells a cell of several lines from rows caught in a quote."""
    csv.field_size_limit(max(csv.field_size_limit(), 2 * LONGEST_LINE))
    ahead: deque[Line] = deque()
    while line := ahead.popleft() if ahead else next(lines, None):
        number, text = line
        if isinstance(text, Broken):
            yield number, text
        elif '"' not in text:
            yield number, text.rstrip("\r\n").split(delimiter)
        elif cells := _split(text, delimiter, strict=text.count('"') % 2 == 1):
            yield number, cells
        else:
            yield number, _continued(text, ahead, lines, delimiter, width)


def _continued(
    text: str, ahead: deque[Line], lines: Iterator[Line], delimiter: str, width: int
) -> list[str] | Broken:
    quotes = text.count('"')
    for taken in range(_MOST_LINES_IN_A_ROW):
        if taken == len(ahead):
            ahead.extend(islice(lines, 1))
        more = ahead[taken][1] if taken < len(ahead) else None
        if not isinstance(more, str) or len(text) > LONGEST_LINE:
            break
        text, quotes = text + more, quotes + more.count('"')
        if quotes % 2 == 0:
            cells = _split(text, delimiter, strict=True)
            if not cells or any(_holds_a_row(cell, delimiter, width) for cell in cells):
                break
            for _ in range(taken + 1):
                ahead.popleft()
            return cells
    return _UNCLOSED


def _holds_a_row(cell: str, delimiter: str, width: int) -> bool:
    lines = cell.splitlines()
    is_json = cell.lstrip().startswith(("[", "{"))
    return not is_json and any(line.count(delimiter) >= width - 1 > 0 for line in lines[1:])


def _split(text: str, delimiter: str, strict: bool) -> list[str] | None:
    try:
        return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True, strict=strict))
    except csv.Error:
        return None
