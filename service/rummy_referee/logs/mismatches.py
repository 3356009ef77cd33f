"""Tables that are meant to meet, and do not. No deal of such a log can be trusted."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from operator import attrgetter
from typing import NamedTuple

from rummy_referee.files.text import BadFile
from rummy_referee.logs.deal import LoggedDeal
from rummy_referee.logs.games.game import LoggedGame
from rummy_referee.logs.games.rows import EntrantRow, WalletRow
from rummy_referee.logs.rows import Rows, SeatRow, TableInfo, origin_of
from rummy_referee.refusals import quote

ONE_FOLDER = "If they are tables of one log, put them in one folder or zip, and name that."

_POSITION = attrgetter("position")
_MOST_COMPARED = 10
"""Ids that look alike are compared in pairs, so only so many of them are."""


class RowsOfAnId(NamedTuple):
    log: int
    id: str
    rows: Rows


class TablesOfAnId(NamedTuple):
    log: int
    id: str
    tables: list[TableInfo]


def loosely(id: str) -> str:
    """An id, whatever its leading zeros, case and spaces."""
    return id.replace(" ", "").lower().lstrip("0")


def require_deals_meet(deals: Sequence[RowsOfAnId], are_only_parts: Sequence[bool]) -> None:
    """`are_only_parts` says of each log whether it lacks tables that every deal needs."""
    times = Counter(loosely(deal.id) for deal in deals)
    alike = [
        TablesOfAnId(log, id, [origin.table for origin in sorted(rows.origins(), key=_POSITION)])
        for log, id, rows in deals
        if times[loosely(id)] > 1
    ]
    require_ids_meet("deal", alike, are_only_parts)


def require_ids_meet(
    what: str, ids: Iterable[TablesOfAnId], are_only_parts: Sequence[bool]
) -> None:
    alike: defaultdict[str, list[TablesOfAnId]] = defaultdict(list)
    for each in ids:
        alike[loosely(each.id)].append(each)
    for some in alike.values():
        for one, other in combinations(some[:_MOST_COMPARED], 2):
            if one.log == other.log or are_only_parts[one.log] or are_only_parts[other.log]:
                _require_one(what, one, other)


def _require_one(what: str, one: TablesOfAnId, other: TablesOfAnId) -> None:
    if not _complete_each_other(one.tables, other.tables):
        return
    table, its = one.tables[0], other.tables[0]
    if one.log == other.log:
        raise _spelt_otherwise(what, one.id, table, other.id, its)
    raise BadFile(
        f"{table.file} and {its.file} were given as separate logs, but each has a part "
        f"of {what} {quote(one.id)}. {ONE_FOLDER}"
    )


def require_entrants_meet(game: LoggedGame) -> None:
    """Its players must be spelt alike in its deals, its own rows and the wallet."""
    seats = [seat for deal in game.deals for seat in deal.seats]
    rows: list[SeatRow | EntrantRow | WalletRow] = [*game.entrants.values(), *game.wallet.rows]
    if {seat.player for seat in seats}.issuperset([row.player for row in rows]):
        return
    tables: defaultdict[str, list[TableInfo]] = defaultdict(list)
    for row in [*seats, *rows]:
        tables[row.player].append(row.origin.table)
    named = [TablesOfAnId(log=0, id=player, tables=own) for player, own in tables.items() if player]
    require_ids_meet("player", named, are_only_parts=[False])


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
