"""Adding to a table the columns that its folders state. A column of its own comes first."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rummy_referee.files.text import Broken
from rummy_referee.logs.formats.raw import RawRow, RawTable, holds_totals, is_no_row, is_totals
from rummy_referee.logs.formats.values import normalised


def lacking_from(headings: Iterable[str], columns: Mapping[str, str]) -> dict[str, str]:
    own = set(map(normalised, headings))
    return {key: value for key, value in columns.items() if normalised(key) not in own}


def with_folder_columns(table: RawTable, columns: Mapping[str, str]) -> RawTable:
    """They stand before the table's own, since a row may end early."""
    if table.headings is None:
        return table._replace(folder_columns=columns)
    if not (columns and table.headings):
        return table
    added = lacking_from(table.headings, columns)
    rows = _with_cells(table.rows, table.headings, added)
    return table._replace(headings=[*added, *table.headings], rows=rows)


def _with_cells(
    rows: Iterable[RawRow], headings: list[str], added: Mapping[str, str]
) -> Iterator[RawRow]:
    values = list(added.values())
    for line, raw in rows:
        if raw == headings:
            raw = [*added, *headings]
        elif isinstance(raw, Broken) and raw.cells:
            raw = raw._replace(cells=values + raw.cells)
        elif isinstance(raw, list) and not (is_no_row(raw) or is_totals(raw)):
            raw = type(raw)(values + raw)
        yield line, raw


def in_its_folder(document: Any, columns: Mapping[str, str]) -> Any:
    """A row of JSON, with those columns."""
    if not (columns and isinstance(document, dict)) or holds_totals(document):
        return document
    return document | lacking_from(document, columns)
