"""Sending each deal's rows on to the partition of its game.

Most rows of a deal do not name its game, so they must first meet the row that does.
"""

from pathlib import Path

from rummy_referee.logs.games.rows import BadGameRow, GameRows
from rummy_referee.logs.mismatches import RowsOfAnId, require_deals_meet
from rummy_referee.logs.running.partitions import (
    DealsRows,
    PackedParcel,
    Parcel,
    Stage,
    pack,
    parcels_in,
    placed_parcels_in,
    small_enough,
)
from rummy_referee.refusals import quote


def regroup_by_game(
    are_only_parts: list[bool], has_money: bool, partitions: int, partition: Path
) -> list[PackedParcel]:
    """`are_only_parts` says of each log whether it lacks tables that every deal needs."""
    packed = list(placed_parcels_in(partition))
    for part in small_enough(partition, Stage.BEFORE_GAMES):
        logs = range(len(are_only_parts))
        parcels = [Parcel(log, has_money, Stage.BY_GAME) for log in logs]
        by_log = [DealsRows(log) for log in logs]
        for given in parcels_in(part, Stage.BEFORE_GAMES):
            parcel = parcels[given.log]
            by_log[given.log].add(given.rows)
            parcel.rows.others += [row for row in given.rows.others if not row.origin.deal]
            parcel.whole += given.whole
            parcel.games.merge(given.games)
        deals = [deal for rows in by_log for deal in rows.in_any_order()]
        require_deals_meet(deals, are_only_parts)
        for deal in deals:
            _add_deal(deal, parcels[deal.log])
        for parcel in parcels:
            _give_payments_their_game(parcel.games)
            packed += pack(parcel, partitions)
    return packed


def _add_deal(deal: RowsOfAnId, parcel: Parcel) -> None:
    parcel.rows.moves += deal.rows.moves
    parcel.rows.others += deal.rows.others
    games = sorted(parcel.games.ties.games.get(deal.id, set()) - {""})
    if len(games) > 1:
        why = (
            f"Deal {quote(deal.id)} is in games {quote(games[0])} and {quote(games[1])}. If each "
            "game counts its own deals, join the two ids with a query in the map."
        )
        deal.rows.sort()
        origin = deal.rows.first_origin()
        parcel.games.rows += [BadGameRow(origin, game, "tie", why) for game in games]
        parcel.games.ties.games[deal.id] = {games[-1]}


def _give_payments_their_game(games: GameRows) -> None:
    """A wallet row may name only its deal."""
    for index, row in enumerate(games.rows):
        if not row.game and (game := games.ties.game_of(row.origin.deal)):
            games.rows[index] = row._replace(game=game)
