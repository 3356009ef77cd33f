"""The `--players` table, and the groups that it and `--by` put players in."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from rummy_referee.files.text import BadFile, Broken
from rummy_referee.logs.deal import BadRow
from rummy_referee.logs.facts import Facts, in_words, read_id, read_label
from rummy_referee.logs.formats.documents import find
from rummy_referee.logs.formats.opening import Opener
from rummy_referee.logs.formats.sources import open_logs
from rummy_referee.logs.map_drafts import documents_of
from rummy_referee.logs.running.driver import Scan
from rummy_referee.logs.running.options import FilePath
from rummy_referee.refusals import InvalidRequest, RefereeError, quote


@dataclass
class Roster:
    values: dict[str, dict[str, str]] = field(default_factory=dict)
    """By column, then by player."""
    unreadable: list[BadRow] = field(default_factory=list)

    def groups(
        self, columns: Sequence[str], members: Sequence[tuple[str, tuple[str, ...]]]
    ) -> Iterator[list[str]]:
        """For each column, the group of each player, whose own values in the log come first."""
        for place, column in enumerate(dict.fromkeys([*columns, *self.values])):
            listed, is_asked = self.values.get(column, {}), place < len(columns)
            values = [
                (is_asked and own[place]) or listed.get(player, "") for player, own in members
            ]
            if members and is_asked and not any(values):
                why = f"--by: no hand has a value of {quote(column)}, in the log or in --players."
                raise InvalidRequest(why)
            yield [value and f"{column}={value}" for value in values]

    def add(self, row: Any, scan: Scan) -> None:
        if not isinstance(row, dict):
            raise InvalidRequest(row.why if isinstance(row, Broken) else "A row is a JSON object.")
        map = scan.reading.map
        heading = dict(zip(map.name_columns(list(row)), row, strict=True)).get("player")
        if heading is None or not (player := read_id(row[heading])):
            raise InvalidRequest("It names no player.")
        for column in map.extras or [other for other in row if other and other != heading]:
            text = read_label(find(row, column))
            if text and self.values.setdefault(column, {}).setdefault(player, text) != text:
                raise BadFile(f"{quote(player)} has two values of {quote(column)}.")


def read_roster(path: FilePath | None, scan: Scan) -> Roster:
    """Those of its columns that are asked for, or else all."""
    roster, reading, rows = Roster(), scan.reading, 0
    with open_logs([os.fspath(path)] if path else [], scan.notes) as (logs, scratch):
        opener = Opener(reading.map, (("player",),), reading.encoding, scratch, scan.notes)
        scan.other_sources += (sources := [source for log in logs for source in log.sources])
        for table in (table for source in sources for table in opener.tables(source)):
            for line, row in documents_of(table, needs_every_cell=True):
                rows, where = rows + 1, Facts().changed(file=table.layout.file, line=line)
                try:
                    roster.add(row, scan)
                except BadFile as error:
                    raise BadFile(f"{where.place}: {error.detail}") from None
                except RefereeError as error:
                    roster.unreadable.append(BadRow(where, in_words(error)))
    if rows and rows == len(roster.unreadable):
        raise BadFile(f"{roster.unreadable[0].row.place}: {roster.unreadable[0].why}")
    return roster
