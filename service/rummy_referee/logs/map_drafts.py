"""Drafting a map from a sample of a log. It lists what is there, and suggests only in comments."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from marshmallow import ValidationError

from rummy_referee.contract import wire
from rummy_referee.contract.requests.cards import read_card
from rummy_referee.files.text import Broken
from rummy_referee.hands.notation import Unreadable
from rummy_referee.logs.cells import (
    MOVES,
    NO_MOVE,
    OUTCOMES,
    PILES,
    SKIP,
    SOUNDS_LIKE_A_TURN,
    STATUSES,
)
from rummy_referee.logs.columns import AUDIT_NEEDS, COLUMNS, FAIRNESS_NEEDS, Needs, unmet
from rummy_referee.logs.counting import RowCounts
from rummy_referee.logs.formats import documents
from rummy_referee.logs.formats.raw import RawTable
from rummy_referee.logs.formats.sources import Query
from rummy_referee.logs.formats.values import BLANKS, normalised, structured
from rummy_referee.logs.headings import Layout, NamedRow, RowNamer, documents_of
from rummy_referee.logs.idle_entries import notes_on_idle_entries
from rummy_referee.logs.maps import Map
from rummy_referee.logs.row_reader import RowReader
from rummy_referee.logs.running.driver import Scan
from rummy_referee.logs.tables import layout_of, opener_for, tables_in
from rummy_referee.printing import counted, printable
from rummy_referee.refusals import RefereeError

_ROWS_SURVEYED = 1000
_VALUES_SHOWN, _WORDS_SHOWN, _PATHS_SHOWN = 4, 120, 300
_MOST_KINDS_OF_MOVE = 40
_SOUNDS_LIKE_A_MOVE = re.compile(rf"{SOUNDS_LIKE_A_TURN.pattern}|declar|finish|drop|turn")
_USUAL_HEADINGS = {
    "player": "user user_id uid player_id user_name player_name account_id",
    "deal": "deal_id game_id round_id hand_id",
    "points": "score",
    "order": "seq sequence move_no move_number",
    "wild_joker": "joker wild wild_card joker_card cut_card",
    "groups": "melds",
    "seat": "seat_no seat_number chair",
    "time": "created_at timestamp",
}
_SUGGESTIONS = {
    normalised(theirs): ours for ours, usual in _USUAL_HEADINGS.items() for theirs in usual.split()
}
_OF_MOVES: Needs = (("deal",), ("player",), ("move",))
_FOR_CARDS: Needs = (("wild_joker",), ("dealt", "cards"), ("card",))


class _TableSurvey:
    """What is in the tables of one name, such as a day's file each."""

    def __init__(self, map: Map) -> None:
        self.map, self.rows = map, 0
        self.values: defaultdict[str, dict[str, None]] = defaultdict(dict)
        """The first few different values at each path, as JSON."""
        self.lists: dict[str, None] = {}
        """The paths that hold lists of objects."""
        self.layouts: list[Layout] = []

    @property
    def columns(self) -> set[str]:
        return {column for layout in self.layouts for column in layout.columns}

    @property
    def stands_alone(self) -> bool:
        """Whether each of its rows can be checked with no other."""
        return not self.map.has_moves and not unmet(AUDIT_NEEDS, self.columns)

    def add(self, value: Any, path: str = "", in_item: bool = False) -> None:
        """A path into a list of objects is given from the item, as `each` would have it."""
        opened = documents.opened(value)
        if not isinstance(opened, Broken):
            value = opened
        if path:
            self._add_value(value, path)
        if path and not in_item and (rows := _rows_in(value)):
            self.lists[path] = None
            for row in rows:
                self.add(row, "", in_item=True)
        if isinstance(value, dict):
            for key, item in islice(value.items(), _PATHS_SHOWN):
                self.add(item, f"{path}.{key}" if path else key, in_item)

    def words_like_moves(self) -> dict[str, list[str]]:
        """By path, where it holds only a few words, and some of them sound like moves."""
        found = {}
        for path, values in self.values.items():
            words = [json.loads(value) for value in values if re.fullmatch(r'"[\w -]+"', value)]
            like_moves = [word for word in words if _SOUNDS_LIKE_A_MOVE.search(word)]
            if len(words) == len(values) <= _MOST_KINDS_OF_MOVE and len(like_moves) > 1:
                found[path] = words
        return found

    def draft(self, prefix: str) -> Iterator[str]:
        map = self.map
        yield f"\n[{prefix}rows]"
        yield from self._choices_of_each()
        if map.only:
            kept = [f"{_in_toml(column)} = {_in_toml(words)}" for column, words in map.only.items()]
            yield f"only = {{ {', '.join(kept)} }}"
        yield _entry("negative_points = true", is_set=map.negative_points)
        yield _entry("winner_points = false", is_set=not map.winner_points)
        if prefix:
            yield _entry("skip = true", is_set=map.skip)
        yield f"\n[{prefix}columns]"
        yield from (self._column(path) for path in islice(self.values, _PATHS_SHOWN))

    def _add_value(self, value: Any, path: str) -> None:
        seen = self.values[path]
        if value not in (None, "", []) and len(seen) <= _MOST_KINDS_OF_MOVE:
            seen[wire.brief(value, 60)] = None

    def _choices_of_each(self) -> Iterator[str]:
        if self.map.lists:
            yield f"each = {_in_toml(self.map.each)}"
        unused = [path for path in islice(self.lists, _PATHS_SHOWN) if path not in self.map.lists]
        yield from (f"# each = {_in_toml(path)}" for path in unused)
        if len(self.lists) > 1 and unused:
            yield f"# each = {_in_toml(list(self.lists)[:_VALUES_SHOWN])}"

    def _column(self, path: str) -> str:
        (ours,) = self.map.name_columns([path])
        if not ours and _SUGGESTIONS.get(normalised(path)) not in self.columns:
            ours = _SUGGESTIONS.get(normalised(path))
        values = printable(", ".join(islice(self.values[path], _VALUES_SHOWN))) or "always blank"
        entry = f"{_in_toml(path)} = {_in_toml(ours or '')}  # {values}"
        return _entry(entry, is_set=path in self.map.columns)


def _rows_in(value: Any) -> list[dict[str, Any]]:
    """The items of a list of objects, or of an object that holds several objects and no more."""
    items = [item for _, item in documents.items_of(value)]
    is_a_list = isinstance(value, list) or len(items) > 1
    return items if is_a_list and all(isinstance(item, dict) for item in items) else []


def _entry(line: str, is_set: bool) -> str:
    return line if is_set else f"# {line}"


class Survey:
    def __init__(self, scan: Scan) -> None:
        self._settings, self._map = scan.settings, scan.settings.map
        self._tables: dict[str, _TableSurvey] = {}
        self._unknown: defaultdict[str, dict[str, None]] = defaultdict(dict)
        """The words that are not understood, by column. All cards go under `cards`."""
        opener = opener_for(scan.settings, (), scan.scratch, scan.notes)
        for source in (source for log in scan.logs for source in log.sources_and_queries):
            for table in tables_in(source, opener, []):
                is_replaced = self._map.query_among(self._map.patterns_for(table.names))
                if table.why_unread:
                    scan.notes.append(f"{table.file} {table.why_unread}.")
                elif isinstance(source, Query) or not is_replaced:
                    self._add(table)
        read = [layout for table in self._tables.values() for layout in table.layouts]
        scan.notes += notes_on_idle_entries(self._map, read, [])

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self._tables.values())

    @property
    def _columns(self) -> set[str]:
        return {column for table in self._tables.values() for column in table.columns}

    def draft(self) -> str:
        tables = {name: table for name, table in self._tables.items() if table.rows}
        lines = [
            f"# A map to fill in, from the first {counted(self.rows, 'row')}. "
            "Uncomment what you fill.",
            *self._still_needed(),
            f"# Our columns are: {', '.join(COLUMNS)}.",
        ]
        for name, table in tables.items():
            if sql := self._map.queries.get(name):
                lines.append(f"\n[tables.{_in_toml(name)}]\nquery = {_in_toml(sql)}")
            lines += table.draft(f"tables.{_in_toml(name)}." if len(tables) > 1 or sql else "")
        patterns = "A pattern under [notation], with [ranks] and [suits], can cover a whole pack."
        moves = f"Ours are: {', '.join(MOVES)}; {NO_MOVE} for a row that is no move; {SKIP}."
        lines += self._section("outcomes", "outcome", f"Ours are: {', '.join(OUTCOMES)}.")
        lines += [*self._section("moves", "move", moves), *self._likely_moves()]
        lines += self._section("piles", "from", f"Ours are: {', '.join(PILES)}.")
        if "status" in self._columns:
            lines += self._section("statuses", "status", f"Ours are: {', '.join(STATUSES)}.")
        return "\n".join([*lines, *self._section("cards", "cards", patterns)])

    def _add(self, table: RawTable) -> None:
        layout = layout_of(table, self._map)
        map, rows = self._map.for_table(layout.patterns), list(islice(table.rows, _ROWS_SURVEYED))
        name = layout.patterns[-1] if layout.patterns else re.sub(r"\d+", "*", table.short_names[0])
        survey = self._tables.setdefault(name, _TableSurvey(map))
        for _, document in documents_of(table._replace(rows=iter(rows))):
            if not isinstance(document, Broken):
                survey.rows += 1
                survey.add(document)
        namer, reader = RowNamer(layout, map), RowReader(layout, self._settings, RowCounts())
        columns: set[str] = set()
        for _, raw in rows:
            for row in namer.rows_of(raw):
                if isinstance(row, NamedRow) and not (row.is_left_out or map.skip):
                    columns |= row.cells.keys()
                    self._try_to_read(row.cells, reader)
        survey.layouts.append(
            layout._replace(columns=frozenset(columns), has_lists=bool(map.lists))
        )

    def _out_of_reach(self) -> dict[str, _TableSurvey]:
        """The tables whose rows nothing ties to a deal. A table on its own needs no tie."""
        tables = {name: t for name, t in self._tables.items() if t.rows and not t.map.skip}
        if len(tables) < 2:
            return {}
        return {
            name: table
            for name, table in tables.items()
            if not (self._is_tied(table) or table.stands_alone or self._is_queried(name))
        }

    def _is_tied(self, table: _TableSurvey) -> bool:
        """A table of games is reached through one that has both ids."""
        has_a_tie = any({"game", "deal"} <= each.columns for each in self._tables.values())
        return "deal" in table.columns or ("game" in table.columns and has_a_tie)

    def _is_queried(self, table: str) -> bool:
        word = re.compile(rf"\b{re.escape(table)}\b", re.IGNORECASE)
        return any(map(word.search, self._map.queries.values()))

    def _try_to_read(self, cells: dict[str, Any], reader: RowReader) -> None:
        values, faults = reader.read_cells(cells, line=0, position=0)
        if values.get("move") == SKIP:
            return
        for column in faults:
            if column in self._map.words:
                self._unknown[column][_word(cells[column])] = None
            elif column == "wild_joker":
                self._unknown["cards"][_word(cells[column])] = None
            elif COLUMNS[column].holds_cards:
                with suppress(RefereeError):
                    self._try_cards(structured(cells[column]), is_a_group=column == "groups")

    def _try_cards(self, value: Any, is_a_group: bool) -> None:
        dialect = self._map.dialect
        if isinstance(value, dict) and is_a_group:
            with suppress(Unreadable):
                value = dialect.cards_in(value)
        if isinstance(value, list | tuple):
            for item in value:
                self._try_cards(structured(item), is_a_group)
        elif isinstance(value, str):
            for written in dialect.split(value.replace("|", ",")):
                self._try_card(written)
        elif value is not None:
            self._try_card(value)

    def _try_card(self, written: Any) -> None:
        try:
            read_card(written)
        except ValidationError:
            if str(written).lower() not in BLANKS:
                self._unknown["cards"][_word(written)] = None

    def _still_needed(self) -> Iterator[str]:
        has_moves = "move" in self._columns or any(self._likely_moves())
        needs = {"audit": AUDIT_NEEDS, "fairness": FAIRNESS_NEEDS}
        if has_moves:
            needs = {
                "audit": (*_OF_MOVES, ("points", "amount")),
                "fairness": _OF_MOVES + _FOR_CARDS,
            }
        out_of_reach = self._out_of_reach()
        within = [table for name, table in self._tables.items() if name not in out_of_reach]
        columns = {column for table in within for column in table.columns}
        for command, choices in needs.items():
            lacks = [" or ".join(choice) for choice in unmet(choices, columns)]
            if out_of_reach:
                lacks.append("a way to reach the tables below")
            yield f"# Still needed for {command}: {'; '.join(lacks) or 'no column'}."
        for name, table in out_of_reach.items():
            lost = (
                f", so its {', '.join(sorted(table.columns))} would be lost"
                if table.columns
                else ""
            )
            yield f"# The table {_in_toml(name)} cannot be reached: no column of it is deal{lost}."
        if out_of_reach:
            yield "# Name that column or game, join the table to another in a query, or skip it."
        counts = [f"{len(words):,} in {column}" for column, words in self._unknown.items() if words]
        if counts:
            yield f"# Words that are still not understood, listed below: {', '.join(counts)}."

    def _likely_moves(self) -> Iterator[str]:
        if "move" in self._columns:
            return
        found: dict[str, list[str]] = {}
        for table in self._tables.values():
            found |= table.words_like_moves()
        for path, words in found.items():
            yield f"# These, in {_in_toml(path)}, look like moves. If so, map it to move."
            yield from (f'# {_in_toml(word)} = ""' for word in sorted(words))

    def _section(self, name: str, column: str, about: str) -> Iterator[str]:
        yield f"\n[{name}]\n# {about}"
        words = self._unknown[column]
        sources = ("groups", "cards", "card") if name == "cards" else (column,)
        if not words and self._columns.isdisjoint(sources):
            yield f"# Once the column for {column} is named, run again with --map to list these."
        yield from (f'# {_in_toml(word)} = ""' for word in sorted(words)[:_WORDS_SHOWN])
        if len(words) > _WORDS_SHOWN:
            yield f"# And {len(words) - _WORDS_SHOWN:,} more."


def _word(value: Any) -> str:
    return value if isinstance(value, str) else wire.brief(value, 100)


def _in_toml(value: Any) -> str:
    """A text or a list of them, written so that it cannot drive a terminal."""
    quoted = json.dumps(value, ensure_ascii=False)
    return "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in quoted)
