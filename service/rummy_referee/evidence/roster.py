"""The `--players` table, and the groups that it and `--by` put players in."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rummy_referee.contract.problems import in_words
from rummy_referee.files.text import BadFile, Broken
from rummy_referee.logs.cells import read_label
from rummy_referee.logs.formats.raw import RawTable
from rummy_referee.logs.formats.sources import open_logs
from rummy_referee.logs.formats.values import read_id
from rummy_referee.logs.headings import documents_of
from rummy_referee.logs.maps import Map
from rummy_referee.logs.paths import value_at
from rummy_referee.logs.rows import BadRow, DealRow, Origin, SeatRow, TableInfo
from rummy_referee.logs.running.driver import Scan
from rummy_referee.logs.running.options import FilePath
from rummy_referee.logs.tables import opener_for
from rummy_referee.refusals import InvalidRequest, RefereeError, quote


class Member(NamedTuple):
    """A player as the log labels them. One player may be labelled otherwise in another deal."""

    player: str
    labels: tuple[str, ...]
    """Their value in each column of `--by`."""


def member_of(seat: SeatRow, deal: DealRow, columns: tuple[str, ...]) -> Member:
    labels = [seat.labels.get(column) or deal.labels.get(column, "") for column in columns]
    return Member(seat.player, tuple(labels))


@dataclass
class Roster:
    columns: tuple[str, ...] = ()
    """The columns of `--by`. If there are none, every column of the table is read."""
    values: dict[str, dict[str, str]] = field(default_factory=dict)
    """By column, and then by player."""
    rows: int = 0
    unreadable: list[BadRow] = field(default_factory=list)

    def groups(self, members: Sequence[Member]) -> Iterator[list[str]]:
        """For each column, the group of each member. It is blank for one who is in none."""
        for column in self.columns or self.values:
            values = [self._value_of(member, column) for member in members]
            if members and self.columns and not any(values):
                why = f"--by: no hand has a value of {quote(column)}, in the log or in --players."
                raise InvalidRequest(why)
            yield [f"{column}={value}" if value else "" for value in values]

    def add_table(self, table: RawTable, map: Map) -> None:
        for line, row in documents_of(table, needs_every_cell=True):
            self.rows += 1
            origin = Origin(TableInfo(table.file), line)
            try:
                self._add_row(row, map)
            except BadFile as error:
                raise BadFile(f"{origin.place}: {error.detail}") from None
            except RefereeError as error:
                self.unreadable.append(BadRow(origin, in_words(error)))

    def _value_of(self, member: Member, column: str) -> str:
        """A value in the log comes before one in the table."""
        own = member.labels[self.columns.index(column)] if self.columns else ""
        return own or self.values.get(column, {}).get(member.player, "")

    def _add_row(self, row: Any, map: Map) -> None:
        if not isinstance(row, dict):
            raise InvalidRequest(row.why if isinstance(row, Broken) else "A row is a JSON object.")
        heading = dict(zip(map.name_columns(list(row)), row, strict=True)).get("player")
        if heading is None or not (player := read_id(row[heading])):
            raise InvalidRequest("It names no player.")
        for column in self.columns or [other for other in row if other and other != heading]:
            if value := read_label(value_at(row, column)):
                self._add_value(player, column, value)

    def _add_value(self, player: str, column: str, value: str) -> None:
        if self.values.setdefault(column, {}).setdefault(player, value) != value:
            raise BadFile(f"{quote(player)} has two values of {quote(column)}.")


def read_roster(path: FilePath | None, scan: Scan) -> Roster:
    roster = Roster(scan.settings.map.extras)
    if not path:
        return roster
    with open_logs([os.fspath(path)], scan.notes, {}) as ((log,), scratch):
        scan.other_sources += log.sources
        opener = opener_for(scan.settings, (("player",),), scratch, scan.notes)
        for source in log.sources:
            for table in opener.tables(source):
                roster.add_table(table, scan.settings.map)
    if roster.rows and roster.rows == len(roster.unreadable):
        first = roster.unreadable[0]
        raise BadFile(f"{first.origin.place}: {first.why}")
    return roster
