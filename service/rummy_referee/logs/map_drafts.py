"""Drafting a map from a sample of a log. It lists what is there, and guesses nothing."""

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
from rummy_referee.logs.cells import BLANKS, structured
from rummy_referee.logs.facts import SOUNDS_LIKE_A_TURN, FactReader
from rummy_referee.logs.formats import documents
from rummy_referee.logs.formats.opening import Opener, RawTable
from rummy_referee.logs.maps import COLUMNS, MOVES, NO_MOVE, OUTCOMES, PILES, SKIP, Map
from rummy_referee.logs.rows import (
    AUDIT_NEEDS,
    FAIRNESS_NEEDS,
    LEFT_OUT,
    RECORD,
    Cells,
    Needs,
    named_rows,
    wrong_width,
)
from rummy_referee.logs.running.driver import Scan
from rummy_referee.printing import counted, printable
from rummy_referee.refusals import RefereeError

_ROWS_SURVEYED = 1000
_VALUES_SHOWN, _WORDS_SHOWN, _PATHS_SHOWN = 4, 120, 300
_MOST_KINDS_OF_MOVE = 40
_SOUNDS_LIKE_A_MOVE = re.compile(rf"{SOUNDS_LIKE_A_TURN.pattern}|declar|finish|drop|turn")
_OF_MOVES: Needs = (("deal",), ("player",), ("move",))
_FOR_CARDS: Needs = (("wild_joker",), ("dealt", "cards"), ("card",))


class _TableSurvey:
    """The tables of one name, such as a day's file each."""

    def __init__(self, map: Map) -> None:
        self.map, self.rows = map, 0
        self.values: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self.lists: dict[str, None] = {}

    def add(self, value: Any, path: str = "", in_item: bool = False) -> None:
        """A path into a list of objects is given from the item, as `each` would have it."""
        value = value if type(opened := documents.opened(value)) is Broken else opened
        items = [item for _, item in documents.items_of(value)]
        holds_rows = path and items and not in_item and all(isinstance(i, dict) for i in items)
        if path:
            seen = self.values[path]
            if value not in (None, "", []) and len(seen) <= _MOST_KINDS_OF_MOVE:
                seen[wire.brief(value, 60)] = None
        if holds_rows and (isinstance(value, list) or items[1:]):
            self.lists[path] = None
            for item in items:
                self.add(item, "", in_item=True)
        if isinstance(value, dict):
            for key, item in islice(value.items(), _PATHS_SHOWN):
                self.add(item, f"{path}.{key}" if path else key, in_item)

    def words_like_moves(self) -> Iterator[tuple[str, list[str]]]:
        for path, values in self.values.items():
            words = [json.loads(value) for value in values if re.fullmatch(r'"[\w -]+"', value)]
            is_few = len(values) <= _MOST_KINDS_OF_MOVE and len(words) == len(values)
            if is_few and sum(bool(_SOUNDS_LIKE_A_MOVE.search(word)) for word in words) > 1:
                yield path, words

    def draft(self, prefix: str) -> Iterator[str]:
        map = self.map
        yield f"\n[{prefix}rows]"
        if map.lists:
            yield f"each = {_in_toml(map.each)}"
        unused = [path for path in islice(self.lists, _PATHS_SHOWN) if path not in map.lists]
        yield from (f"# each = {_in_toml(path)}" for path in unused)
        if len(self.lists) > 1 and unused:
            yield f"# each = {_in_toml(list(self.lists)[:_VALUES_SHOWN])}"
        if map.only:
            kept = (f"{_in_toml(column)} = {_in_toml(v)}" for column, v in map.only.items())
            yield f"only = {{ {', '.join(kept)} }}"
        yield f"{'' if map.negative_points else '# '}negative_points = true"
        yield f"{'# ' if map.winner_points else ''}winner_points = false"
        yield f"\n[{prefix}columns]"
        yield from (self._column(path) for path in islice(self.values, _PATHS_SHOWN))

    def _column(self, path: str) -> str:
        ours = self.map.name_columns([path])[0]
        values = printable(", ".join(islice(self.values[path], _VALUES_SHOWN))) or "always blank"
        entry = f"{_in_toml(path)} = {_in_toml(ours or '')}"
        return f"{'' if path in self.map.columns else '# '}{entry}  # {values}"


class Survey:
    def __init__(self, scan: Scan) -> None:
        self._reading, self._map = scan.reading, scan.reading.map
        self._tables: dict[str, _TableSurvey] = {}
        self._columns: set[str] = set()
        self._unknown: defaultdict[str, dict[str, None]] = defaultdict(dict)
        opener = Opener(self._map, (), scan.reading.encoding, scan.scratch, scan.notes)
        for source in scan.sources:
            for table in opener.tables(source):
                self._add(table)

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self._tables.values())

    def draft(self) -> str:
        tables = {name: table for name, table in self._tables.items() if table.rows}
        lines = [
            f"# A map to fill in, from the first {counted(self.rows, 'row')}. "
            "Uncomment what you fill.",
            *self._still_needed(),
            f"# Our columns are: {', '.join(COLUMNS)}.",
        ]
        for name, table in tables.items():
            lines += table.draft(f"tables.{_in_toml(name)}." if len(tables) > 1 else "")
        patterns = "A pattern under [notation], with [ranks] and [suits], can cover a whole pack."
        moves = f"Ours are: {', '.join(MOVES)}; {NO_MOVE} for a row that is no move; {SKIP}."
        lines += self._section("outcomes", "outcome", f"Ours are: {', '.join(OUTCOMES)}.")
        lines += [*self._section("moves", "move", moves), *self._likely_moves()]
        lines += self._section("piles", "from", f"Ours are: {', '.join(PILES)}.")
        return "\n".join([*lines, *self._section("cards", "cards", patterns)])

    def _add(self, table: RawTable) -> None:
        layout = table.layout._replace(stands_alone=False)
        map, rows = self._map.for_table(layout.patterns), list(islice(table.rows, _ROWS_SURVEYED))
        name = layout.patterns[-1] if layout.patterns else re.sub(r"\d+", "*", table.name)
        survey = self._tables.setdefault(name, _TableSurvey(map))
        for _, document in documents_of(table._replace(rows=iter(rows))):
            if not isinstance(document, Broken):
                survey.rows += 1
                survey.add(document)
        reader = FactReader(self._reading, map, stands_alone=False)
        for _, cells in named_rows(layout, map, rows):
            if RECORD not in cells and not cells.pop(LEFT_OUT, False):
                self._try_to_read(cells, reader)

    def _try_to_read(self, cells: Cells, reader: FactReader) -> None:
        self._columns |= cells.keys()
        facts = reader.read(cells, "", "", 0, 0)
        for column in facts.faults or () if facts.move != SKIP else ():
            if column in self._map.words or column == "wild_joker":
                self._unknown["cards" if column == "wild_joker" else column][
                    _word(cells[column])
                ] = None
            elif column in ("groups", "cards", "dealt", "stock", "card", "drawn", "open_card"):
                with suppress(RefereeError):
                    self._try_cards(structured(cells[column]), is_a_group=column == "groups")

    def _try_cards(self, value: Any, is_a_group: bool) -> None:
        dialect = self._map.dialect
        with suppress(Unreadable):
            value = dialect.cards_in(value) if isinstance(value, dict) and is_a_group else value
        if isinstance(value, list | tuple):
            for item in value:
                self._try_cards(structured(item), is_a_group)
            return
        for written in (
            dialect.split(value.replace("|", ",")) if isinstance(value, str) else [value]
        ):
            try:
                read_card(written)
            except ValidationError:
                if written is not None and str(written).lower() not in BLANKS:
                    self._unknown["cards"][_word(written)] = None

    def _still_needed(self) -> Iterator[str]:
        has_moves = "move" in self._columns or any(self._likely_moves())
        needs = {"audit": AUDIT_NEEDS, "fairness": FAIRNESS_NEEDS}
        if has_moves:
            needs = {
                "audit": (*_OF_MOVES, ("points", "amount")),
                "fairness": _OF_MOVES + _FOR_CARDS,
            }
        for command, choices in needs.items():
            lacks = [" or ".join(choice) for choice in choices if self._columns.isdisjoint(choice)]
            yield f"# Still needed for {command}: {'; '.join(lacks) or 'no column'}."
        counts = [f"{len(words):,} in {column}" for column, words in self._unknown.items() if words]
        if counts:
            yield f"# Words that are still not understood, listed below: {', '.join(counts)}."

    def _likely_moves(self) -> Iterator[str]:
        tables = () if "move" in self._columns else self._tables.values()
        found = [each for table in tables for each in table.words_like_moves()]
        for path, words in dict(found).items():
            yield f"# These, in {_in_toml(path)}, look like moves. If so, map it to move."
            yield from (f'# {_in_toml(word)} = ""' for word in sorted(words))

    def _section(self, name: str, column: str, about: str) -> Iterator[str]:
        yield f"\n[{name}]\n# {about}"
        words = self._unknown[column]
        if not words and self._columns.isdisjoint(
            ("groups", "cards", "card") if name == "cards" else [column]
        ):
            yield f"# Once the column for {column} is named, run again with --map to list these."
        yield from (f'# {_in_toml(word)} = ""' for word in sorted(words)[:_WORDS_SHOWN])
        if len(words) > _WORDS_SHOWN:
            yield f"# And {len(words) - _WORDS_SHOWN:,} more."


def documents_of(table: RawTable, needs_every_cell: bool = False) -> Iterator[tuple[int, Any]]:
    """Each row under the table's own names, or Broken."""
    headings = [heading.strip() for heading in table.layout.headings or ()]
    for line, raw in table.rows:
        if isinstance(raw, str):
            try:
                yield line, documents.decode(raw)
            except RefereeError as error:
                yield line, Broken(error.detail)
        elif isinstance(raw, Broken):
            yield line, raw
        elif "".join(raw[len(headings) :]).strip() or (
            needs_every_cell and any(raw) and len(raw) < len(headings)
        ):
            yield line, wrong_width(raw, len(headings))
        elif "".join(raw).strip() and raw != table.layout.headings:
            yield line, dict(zip(headings, map(str.strip, raw), strict=False))


def _word(value: Any) -> str:
    return value if isinstance(value, str) else wire.brief(value, 100)


def _in_toml(value: Any) -> str:
    """A text or a list of them, written so that it cannot drive a terminal."""
    quoted = json.dumps(value, ensure_ascii=False)
    return "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in quoted)
