"""Who is compared with the rest: each player, each seat, and each group."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

import numpy as np

from rummy_referee.fairness.dealt import DealtLog, Numbering
from rummy_referee.fairness.sample import Array
from rummy_referee.files.text import BadFile
from rummy_referee.logs.cells import Cells
from rummy_referee.logs.documents import ABSENT, find
from rummy_referee.logs.maps import Map
from rummy_referee.logs.sources import Source
from rummy_referee.logs.survey import documents_in
from rummy_referee.refusals import InvalidRequest, quote

Roster = dict[str, dict[str, str]]
"""By column, then by player."""


class Subjects(NamedTuple):
    """One way to share out a log's hands. A blank name is nobody's, and is not tested."""

    of_hand: Array
    names: list[str]


def read_roster(source: Source, map: Map, columns: Iterable[str]) -> Roster:
    """The `--players` table: those of its columns that are asked for, or else all."""
    roster: Roster = {}
    for row in chain.from_iterable(
        documents_in(part) for part in source.parts((("player",),), map)
    ):
        names = (
            dict(zip(map.name_columns(list(row)), row, strict=True))
            if isinstance(row, dict)
            else {}
        )
        if "player" not in names:
            raise BadFile(f"{source.name}: a row has no player.")
        player = str(row[names["player"]])
        for column in columns or [heading for heading in row if heading != names["player"]]:
            if (value := find([row], column)) is not ABSENT:
                text = Cells({"value": value}, map).text("value") or ""
                if roster.setdefault(column, {}).setdefault(player, text) != text:
                    raise BadFile(
                        f"{source.name}: {quote(player)} has two values of {quote(column)}."
                    )
    return roster


def by_player(log: DealtLog) -> list[Subjects]:
    return [Subjects(np.asarray(log.player), list(log.players))]


def by_seat(log: DealtLog) -> list[Subjects]:
    seats, of_hand = np.unique(np.asarray(log.seat), return_inverse=True)
    return [Subjects(of_hand, [f"seat {seat}" for seat in seats])]


def by_group(log: DealtLog, columns: tuple[str, ...], roster: Roster) -> list[Subjects]:
    """A value in the log itself comes before the player's in the roster."""
    groups = []
    for column in dict.fromkeys([*columns, *roster]):
        own = columns.index(column) if column in columns else None
        values = Numbering[str]({"": 0} if own is None else log.values[own])
        listed = np.array(
            [values[roster.get(column, {}).get(p, "")] for p in log.players], np.int32
        )
        of_hand = listed[np.asarray(log.player)]
        if own is not None:
            of_hand = np.where(np.asarray(log.groups[own]), np.asarray(log.groups[own]), of_hand)
        if len(of_hand) and not of_hand.any() and own is not None:
            raise InvalidRequest(
                f"--by: no hand has a value of {quote(column)}, in the log or in --players."
            )
        groups.append(Subjects(of_hand, [value and f"{column}={value}" for value in values]))
    return groups
