"""Tables that are meant to meet, and do not. No deal of such a log can be trusted."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from rummy_referee.files.text import BadFile
from rummy_referee.logs.deal import LoggedDeal
from rummy_referee.logs.overview import LogShape
from rummy_referee.logs.rows import Rows, SeatRow, TableInfo, origin_of
from rummy_referee.refusals import quote

ONE_FOLDER = "If they are tables of one log, put them in one folder or zip, and name that."

_MOST_COMPARED = 10
"""Ids that look alike are compared in pairs, so only so many of them are."""


class RowsOfAnId(NamedTuple):
    log: int
    id: str
    rows: Rows


def loosely(id: str) -> str:
    """An id, whatever its leading zeros, case and spaces."""
    return id.replace(" ", "").lower().lstrip("0")


def require_deals_meet(deals: Iterable[RowsOfAnId], shapes: Sequence[LogShape]) -> None:
    alike: defaultdict[str, list[RowsOfAnId]] = defaultdict(list)
    for deal in deals:
        alike[loosely(deal.id)].append(deal)
    for some in alike.values():
        for one, other in combinations(some[:_MOST_COMPARED], 2):
            if (
                one.log == other.log
                or shapes[one.log].is_only_a_part
                or shapes[other.log].is_only_a_part
            ):
                _require_one_deal(one, other)


def _require_one_deal(one: RowsOfAnId, other: RowsOfAnId) -> None:
    tables, others = ([origin.table for origin in each.rows.origins()] for each in (one, other))
    if not _complete_each_other(tables, others):
        return
    if one.log == other.log:
        raise _spelt_otherwise("deal", one.id, tables[0], other.id, others[0])
    raise BadFile(
        f"{tables[0].file} and {others[0].file} were given as separate logs, but each has a part "
        f"of deal {quote(one.id)}. {ONE_FOLDER}"
    )


def require_players_meet(deal: LoggedDeal, rows: Rows) -> None:
    players, winner = [seat.player for seat in deal.seats if seat.player], deal.facts.winner
    if winner and winner not in players:
        players.append(winner)
    if len(set(map(loosely, players))) == len(players):
        return
    firsts: dict[str, str] = {}
    for player in players:
        if (first := firsts.setdefault(loosely(player), player)) != player:
            tables, others = (_tables_naming(each, deal, rows) for each in (first, player))
            if _complete_each_other(tables, others):
                raise _spelt_otherwise("player", first, tables[0], player, others[0])


def _tables_naming(player: str, deal: LoggedDeal, rows: Rows) -> list[TableInfo]:
    seats = [row for row in rows.others if isinstance(row, SeatRow) and row.player == player]
    tables = [row.origin.table for row in seats]
    tables += [row.table for row in rows.moves if row.player == player]
    return tables or [origin_of(deal.facts, "winner").table]


def _complete_each_other(tables: list[TableInfo], others: list[TableInfo]) -> bool:
    """Two ids that merely look alike would each stand in tables of the same kinds."""
    if all(table.is_whole_record for table in (*tables, *others)):
        return False
    return {table.kind for table in tables}.isdisjoint(table.kind for table in others)


def _spelt_otherwise(what: str, id: str, table: TableInfo, other: str, its: TableInfo) -> BadFile:
    return BadFile(
        f"{table.file} has the {what} {quote(id)}, and {its.file} has {quote(other)}. They differ "
        "only in leading zeros, case or spaces, so the tables do not meet. Export the ids alike, "
        "or make them alike with a query in the map."
    )
