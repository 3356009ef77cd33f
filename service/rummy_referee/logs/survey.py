"""Drafting a map from a sample of a log. It lists what is there, and guesses nothing."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from marshmallow import ValidationError

from rummy_referee.contract import wire
from rummy_referee.contract.requests.cards import WildJokerField, in_dialect, read_card
from rummy_referee.hands.notation import Unreadable
from rummy_referee.logs import documents
from rummy_referee.logs.cells import Cells
from rummy_referee.logs.formats import JsonLines
from rummy_referee.logs.maps import OUTCOMES, OWN_COLUMNS, Map
from rummy_referee.logs.rows import Needs
from rummy_referee.logs.sources import Source
from rummy_referee.logs.tables import Table
from rummy_referee.printing import printable
from rummy_referee.refusals import RefereeError

SAMPLE = 1000
_VALUES_SHOWN = 4
_WORDS_SHOWN = 120
_PATHS_SHOWN = 300


class Survey:
    def __init__(self, source: Source, map: Map, needs: dict[str, Needs]) -> None:
        self._map, self._needs = map, needs
        self._values: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self._lists: dict[str, None] = {}
        self._columns: set[str] = set()
        self._outcomes: dict[str, None] = {}
        self._cards: dict[str, None] = {}
        self.size = 0
        shaper = documents.Shaper(map)
        found = chain.from_iterable(documents_in(part) for part in source.parts((), map))
        with in_dialect(map.dialect):
            for document in islice(found, SAMPLE):
                self.size += 1
                self._walk(document, "")
                for row in shaper.rows(document):
                    if isinstance(row, dict):
                        self._try_to_read(row)

    def draft(self) -> str:
        lines = [
            f"# A map to fill in, from the first {self.size:,} rows. Uncomment what you fill.",
            *self._still_needed(),
            *self._rows(),
            "\n[columns]",
            f"# Ours are: {', '.join(OWN_COLUMNS.values())}.",
            *(self._column(path) for path in islice(self._values, _PATHS_SHOWN)),
            "\n[outcomes]",
            f"# Ours are: {', '.join(OUTCOMES)}.",
            *self._unknown(self._outcomes, "outcome" in self._columns, "outcome"),
            "\n[cards]",
            "# A pattern under [notation], with [ranks] and [suits], can cover a whole pack.",
            *self._unknown(self._cards, bool(self._columns & {"groups", "cards"}), "cards"),
        ]
        return "\n".join(lines)

    def _walk(self, value: Any, path: str, in_item: bool = False) -> None:
        """A path into a list of objects is given from the item, as `each` would have it."""
        value = documents.opened(value)
        items = [item for _, item in documents.items_of(value)]
        holds_rows = path and items and not in_item and all(isinstance(i, dict) for i in items)
        if path:
            seen = self._values[path]
            if value not in (None, "", []) and len(seen) < _VALUES_SHOWN:
                seen[wire.brief(value, 60)] = None
        if holds_rows and (isinstance(value, list) or items[1:]):
            self._lists[path] = None
            for item in items:
                self._walk(item, "", in_item=True)
        if isinstance(value, dict):
            for key, item in islice(value.items(), _PATHS_SHOWN):
                self._walk(item, f"{path}.{key}" if path else key, in_item)

    def _try_to_read(self, row: dict[str, Any]) -> None:
        self._columns |= row.keys()
        cells = Cells(row, self._map)
        try:
            cells.outcome()
        except RefereeError:
            self._outcomes[cells.name("outcome")] = None
        with suppress(RefereeError):
            self._try_card(cells.wild_joker(), WildJokerField().read)
        for column in ("groups", "cards"):
            with suppress(RefereeError):
                for written in self._cards_in(cells.cards(column)):
                    self._try_card(written, read_card)

    def _cards_in(self, value: Any) -> Iterator[Any]:
        dialect = self._map.dialect
        with suppress(Unreadable):
            if isinstance(value, dict):
                value = dialect.cards_in(value)
            elif isinstance(value, str):
                yield from dialect.split(value.replace("|", ","))
                return
        if isinstance(value, list):
            yield from chain.from_iterable(map(self._cards_in, value))
        elif value is not None:
            yield value

    def _try_card(self, written: Any, read: Callable[[Any], object]) -> None:
        try:
            read(written)
        except ValidationError:
            self._cards[written if isinstance(written, str) else wire.brief(written, 100)] = None

    def _still_needed(self) -> Iterator[str]:
        for command, needs in self._needs.items():
            lacks = [" or ".join(choice) for choice in needs if self._columns.isdisjoint(choice)]
            yield f"# Still needed for {command}: {'; '.join(lacks) or 'no column'}."

    def _rows(self) -> Iterator[str]:
        yield "\n[rows]"
        for path in islice(self._lists, _PATHS_SHOWN):
            yield f"{'' if path == self._map.each else '# '}each = {_quoted(path)}"
        yield f"{'' if self._map.negative_points else '# '}negative_points = true"

    def _column(self, path: str) -> str:
        ours = self._map.name_columns([path])[0]
        entry = f"{_quoted(path)} = {_quoted(ours or '')}"
        values = printable(", ".join(self._values[path])) or "always blank"
        return f"{'' if path in self._map.columns else '# '}{entry}  # {values}"

    def _unknown(self, words: dict[str, None], is_named: bool, column: str) -> Iterator[str]:
        if not (words or is_named):
            yield f"# Once the column for {column} is named, run again with --map to list these."
        yield from (f'# {_quoted(word)} = ""' for word in sorted(words)[:_WORDS_SHOWN])
        if len(words) > _WORDS_SHOWN:
            yield f"# And {len(words) - _WORDS_SHOWN:,} more."


def documents_in(part: Table | JsonLines) -> Iterator[Any]:
    if isinstance(part, Table):
        yield from (part.as_document(c) for _, c in part.below_header() if isinstance(c, list))
        return
    for _, text in part.lines:
        with suppress(RefereeError):
            if isinstance(text, str):
                yield documents.decode(text)


def _quoted(text: str) -> str:
    """As a TOML string that cannot drive a terminal."""
    quoted = json.dumps(text, ensure_ascii=False)
    return "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in quoted)
