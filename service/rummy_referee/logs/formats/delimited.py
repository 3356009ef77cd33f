"""Splitting CSV and its kin into cells, so that one bad quote spoils one row only.

CSV libraries lose every row up to the next stray quote, and do not say so.
"""

import csv
import re
from collections import deque
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

from rummy_referee.files.text import LONGEST_LINE, Broken, Line
from rummy_referee.logs.formats.raw import SplitRow, Unended

_MOST_LINES_IN_A_ROW = 200


def split_rows(lines: Iterator[Line], delimiter: str, width: int) -> Iterator[SplitRow]:
    """`width` is the header's, or 0 while that is not known."""
    csv.field_size_limit(max(csv.field_size_limit(), 2 * LONGEST_LINE))
    ahead: deque[Line] = deque()
    while line := ahead.popleft() if ahead else next(lines, None):
        number, text = line
        if isinstance(text, Broken):
            yield number, text
            continue
        if '"' not in text:
            cells = text.rstrip("\r\n\x1a").split(delimiter)
        else:
            cells = _cells(text, delimiter, strict=text.count('"') % 2 == 1)
            cells = cells or _continued(text, ahead, lines, delimiter, width)
        is_unended = text[-1:] not in "\r\n"
        if not cells:
            why = "A quote opens a cell and does not close it."
            yield number, Broken(why, is_unended, text.replace('"', "").split(delimiter))
        else:
            yield number, Unended(cells) if is_unended else cells


def _continued(
    text: str, ahead: deque[Line], lines: Iterator[Line], delimiter: str, width: int
) -> list[str]:
    """The cells of a row that goes on over the next lines; none, if a quote is only astray."""
    taken, quotes = [text], text.count('"')
    while quotes % 2 and len(taken) <= _MOST_LINES_IN_A_ROW and sum(map(len, taken)) < LONGEST_LINE:
        if len(taken) > len(ahead):
            ahead.extend(islice(lines, 1))
        if len(taken) > len(ahead):
            return []
        _, more = ahead[len(taken) - 1]
        if isinstance(more, Broken):
            return []
        taken.append(more)
        quotes += more.count('"')
    cells = _cells("".join(taken), delimiter, strict=True)
    if not cells or _are_rows(taken, cells, delimiter, width):
        return []
    for _ in taken[1:]:
        ahead.popleft()
    return cells


def _are_rows(lines: list[str], cells: list[str], delimiter: str, width: int) -> bool:
    """Whether lines that two stray quotes seem to join are each as wide as a row of their own."""
    if any("\n" in cell and cell.lstrip().startswith(("[", "{")) for cell in cells):
        return False
    widths = {len(re.sub(r'"[^"]*"', "", line).split(delimiter)) for line in lines}
    return width > 1 and (widths == {width} or (len(cells) != width and max(widths) >= width))


def _cells(text: str, delimiter: str, strict: bool) -> list[str]:
    try:
        return next(csv.reader([text], _dialect(delimiter, strict)))
    except csv.Error:
        return []


@cache
def _dialect(delimiter: str, strict: bool) -> Any:
    return csv.reader([], delimiter=delimiter, skipinitialspace=True, strict=strict).dialect
