"""The parts of a map that do nothing, since a slip in a map must not pass for a clean log."""

from collections.abc import Iterator

from rummy_referee.logs.formats.values import normalised
from rummy_referee.logs.headings import Layout
from rummy_referee.logs.maps import Map
from rummy_referee.refusals import quote


def notes_on_idle_entries(map: Map, read: list[Layout], skipped: list[Layout]) -> list[str]:
    met = {pattern for layout in (*read, *skipped) for pattern in layout.patterns}
    notes = [
        f"The map's [tables.{pattern}] fits no table that was read."
        for pattern in map.tables
        if pattern not in met
    ]
    with_rows = [layout for layout in read if layout.columns]
    notes += _idle_sections(map, with_rows)
    if with_rows:
        notes += [*_idle_columns(map, with_rows), *_idle_filters(map, with_rows)]
    return notes


def _idle_sections(map: Map, layouts: list[Layout]) -> Iterator[str]:
    dialect, columns = map.dialect, {column for layout in layouts for column in layout.columns}
    for name, entries in {"ranks": dialect.ranks, "suits": dialect.suits}.items():
        if entries and not (dialect.card or dialect.jokers):
            yield (
                f"The map's [{name}] does nothing for cards that are texts, since its [notation] "
                "has no pattern under card."
            )
    words = {"moves": "move", "piles": "from", "outcomes": "outcome", "statuses": "status"}
    for name, column in words.items():
        if getattr(map, name) and column not in columns:
            yield f"The map's [{name}] does nothing, since no column is {column}."


def _idle_columns(map: Map, layouts: list[Layout]) -> Iterator[str]:
    for theirs, ours in map.columns.items():
        if not any(_has(layout, theirs, ours) for layout in layouts):
            yield f"No table that was read has {quote(theirs)}, which the map gives as {ours}."
    lacking: dict[tuple[str, str], list[str]] = {}
    for layout in layouts:
        for theirs, ours in map.own_columns(layout.patterns).items():
            if ours not in layout.columns:
                lacking.setdefault((theirs, ours), []).append(layout.file)
    for (theirs, ours), (file, *others) in lacking.items():
        nor = f", nor have {len(others):,} more" if others else ""
        yield f"{file} has no {quote(theirs)}, which the map gives as {ours}{nor}."


def _idle_filters(map: Map, layouts: list[Layout]) -> Iterator[str]:
    filtered: dict[str, list[Layout]] = {}
    for layout in layouts:
        for column in map.for_table(layout.patterns).only:
            filtered.setdefault(column, []).append(layout)
    for column, own in filtered.items():
        if not any(_may_have_heading(layout, column) for layout in own):
            yield f"The map's only does nothing, since no table that it is for has {quote(column)}."


def _has(layout: Layout, theirs: str, ours: str) -> bool:
    return ours in layout.columns and _may_have_heading(layout, theirs)


def _may_have_heading(layout: Layout, path: str) -> bool:
    """Rows of JSON have no headings, and so may have any. So may the items of a list."""
    if layout.headings is None or layout.has_lists:
        return True
    return not {normalised(path), normalised(path.partition(".")[0])}.isdisjoint(
        map(normalised, layout.headings)
    )
