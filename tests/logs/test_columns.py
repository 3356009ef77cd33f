"""The table of columns, against the typed rows and the manual that must follow it."""

import re

from rummy_referee.logs.columns import COLUMNS, MAPPED_ONLY, OF_A_PLAYER, OF_THE_DEAL
from rummy_referee.logs.games.rows import ENTRANT_FACTS, GAME_FACTS
from rummy_referee.logs.rows import DealRow, SeatRow
from tests.support.samples import ROOT


def fields_from(row, first, count):
    start = row._fields.index(first)
    return sorted(row._fields[start : start + count])


def test_each_column_has_its_field_and_they_stand_together():
    assert fields_from(DealRow, "wild_joker", len(OF_THE_DEAL)) == list(OF_THE_DEAL)
    assert fields_from(SeatRow, "seat", len(OF_A_PLAYER)) == list(OF_A_PLAYER)


def test_each_column_of_a_game_has_its_field():
    for owner, facts in (("game", GAME_FACTS), ("entrant", ENTRANT_FACTS)):
        assert {name for name, column in COLUMNS.items() if column.owner == owner} < set(facts)


def test_the_manual_lists_each_column_with_its_help():
    page = (ROOT / "docs/audit.md").read_text()
    unmapped, mapped = (
        dict(re.findall(r"(?m)^\| `(\w+)` \| (.*) \|$", table))
        for table in re.findall(r"(?s)\| Column \| Holds \|.*?\n\n", page)
    )
    assert unmapped | mapped == {name: column.help for name, column in COLUMNS.items()}
    assert mapped.keys() == MAPPED_ONLY
