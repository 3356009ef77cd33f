"""Telling which rows speak of a whole game or of the wallet, and turning those into typed rows."""

import re
from datetime import datetime
from typing import Any, NamedTuple

from rummy_referee.logs.cells import NO_MOVES
from rummy_referee.logs.columns import COLUMNS
from rummy_referee.logs.counting import RowCounts
from rummy_referee.logs.formats.raw import TOTALS
from rummy_referee.logs.games.rows import (
    ENTRANT_FACTS,
    GAME_FACTS,
    BadGameRow,
    EntrantRow,
    GameRow,
    GameRows,
    Level,
    WalletRow,
)
from rummy_referee.logs.headings import Layout, NamedRow
from rummy_referee.logs.maps import Map
from rummy_referee.logs.rows import BadRow, Origin, Rows, row_number

_OF_A_GAME_ALONE = tuple(name for name, column in COLUMNS.items() if column.owner == "game")
_OF_AN_ENTRANT_ALONE = tuple(name for name, column in COLUMNS.items() if column.owner == "entrant")
_OF_A_PAYMENT = ("game", "deal", "player", "transaction", "amount")
_HANDS = frozenset({"dealt", "groups", "cards"})
_OF_PLAY = _HANDS | {"points", "outcome", "wild_joker", "total", "number"}
_COUNT = re.compile(r"\D{0,8}(\d{1,15})")
_HAND_WITH_NO_DEAL = "In deal: It is blank. If each game is one deal, map the game's id to deal."


class ReadRow(NamedTuple):
    """A row whose cells have been read."""

    named: NamedRow
    origin: Origin
    values: dict[str, Any]
    faults: dict[str, str]
    labels: dict[str, str]


class GameReader:
    """For one table of a log whose map names `game` or `transaction`."""

    def __init__(self, layout: Layout, map: Map, counts: RowCounts, into: GameRows) -> None:
        columns = layout.columns
        self._counts, self._into = counts, into
        self._has_games, self._has_deals = "game" in columns, "deal" in columns
        self._is_a_wallet = "transaction" in columns and columns.isdisjoint({*_OF_PLAY, "move"})
        self._has_players, self._keeps_times = "player" in columns, "number" not in map.mapped

    def takes(self, row: ReadRow, others: Rows) -> bool:
        """Reads what the row says of a game. False if it is of a deal, and so must be read on."""
        values = row.values
        if "deal" in values and not row.named.broken:
            self._tie_its_deal(values)
        if self._is_a_wallet or (self._is_a_payment(row) and not self._is_of_play(row)):
            self._read_payment(row, others)
        elif "deal" in values:
            self._read_beside_a_deal(row)
            return False
        elif self._is_of_a_game(row):
            self._read_game(row, others)
        elif "game" in values and not (row.named.broken or self._is_a_move(row)):
            others.others.append(BadRow(row.origin, _HAND_WITH_NO_DEAL, values.get("player", "")))
        else:
            return False
        if "time" in values:
            self._counts.add_time(values["time"])
        return True

    def tie(self, deal: str, game: str | None, time: datetime | None) -> None:
        if game:
            self._into.ties.tie(deal, game)
        if time and self._keeps_times:
            self._into.ties.add_time(deal, time)

    def _tie_its_deal(self, values: dict[str, Any]) -> None:
        is_a_payment = "transaction" in values  # It may be made long before or after the play.
        self.tie(values["deal"], values.get("game"), None if is_a_payment else values.get("time"))
        if self._has_games and "game" not in values and not is_a_payment:
            self._into.ties.tie(values["deal"], "")

    def _is_a_payment(self, row: ReadRow) -> bool:
        return "transaction" in row.values or "transaction" in row.faults

    def _is_a_move(self, row: ReadRow) -> bool:
        return "move" in row.faults or row.values.get("move", NO_MOVES[0]) not in NO_MOVES

    def _is_of_play(self, row: ReadRow) -> bool:
        return self._is_a_move(row) or not _OF_PLAY.isdisjoint(row.values)

    def _is_of_a_game(self, row: ReadRow) -> bool:
        """A table with no deals may hold a player's points in the whole game."""
        if self._has_deals:
            return "game" in row.values and not (row.named.broken or self._is_of_play(row))
        return self._has_games and not self._is_a_move(row) and _HANDS.isdisjoint(row.values)

    def _read_payment(self, row: ReadRow, others: Rows) -> None:
        values, why = row.values, _why_unreadable(row, _OF_A_PAYMENT)
        is_placed = "game" in values or "deal" in values
        if not (is_placed or row.named.broken or row.named.may_be_cut or "game" in row.faults):
            self._counts.of_no_game += 1
            return
        for column in ("transaction", "amount"):
            if not why and column not in values:
                why = f"In {column}: It is blank."
        if not why:
            self._into.rows.append(_payment(row))
            return
        if row.named.broken != TOTALS and (row.named.broken or not is_placed):
            self._counts.lost_payments += 1
        self._add_bad(row, "wallet", why, others)

    def _read_game(self, row: ReadRow, others: Rows) -> None:
        values = row.values
        is_of_a_player = "player" in values or (self._has_players and bool(row.named.broken))
        if why := _why_unreadable(row, ("game", *GAME_FACTS)):
            is_only_theirs = is_of_a_player and row.faults.keys().isdisjoint(GAME_FACTS)
            self._add_bad(row, "entrant" if is_only_theirs else "game", why, others)
        elif "game" not in values:
            self._add_bad(row, "game", "In game: It is blank.", others)
        elif why := _why_no_entrant(row):
            self._add_bad(row, "entrant", why, others)
        else:
            self._add_facts(row, GAME_FACTS, ENTRANT_FACTS)

    def _read_beside_a_deal(self, row: ReadRow) -> None:
        """One wide table may give a game's facts, or a payment, in the rows of its deals."""
        values = row.values
        if "transaction" in values and "amount" in values:
            self._into.rows.append(_payment(row))
        if "game" not in values or row.named.broken:
            return
        if not values.keys().isdisjoint(_OF_A_GAME_ALONE + _OF_AN_ENTRANT_ALONE):
            self._add_facts(row._replace(labels={}), _OF_A_GAME_ALONE, _OF_AN_ENTRANT_ALONE)

    def _add_facts(
        self, row: ReadRow, of_the_game: tuple[str, ...], of_the_player: tuple[str, ...]
    ) -> None:
        values, rows = row.values, self._into.rows
        facts = {name: values[name] for name in of_the_game if name in values}
        if "player" not in values:
            rows.append(GameRow(row.origin, values["game"], **facts, labels=row.labels))
            return
        if facts:
            rows.append(GameRow(row.origin, values["game"], **facts))
        own = {name: values[name] for name in of_the_player if name in values}
        rows.append(EntrantRow(row.origin, values["game"], values["player"], **own))

    def _add_bad(self, row: ReadRow, level: Level, why: str, others: Rows) -> None:
        game, player = row.values.get("game", ""), row.values.get("player", "")
        if game or row.origin.deal:
            self._into.rows.append(BadGameRow(row.origin, game, level, why, player))
        else:
            others.others.append(BadRow(row.origin, why, player))


def _why_unreadable(row: ReadRow, needed: tuple[str, ...]) -> str | None:
    if row.named.broken:
        return row.named.broken.why
    if row.named.may_be_cut:
        return "The file ends in the middle of this row."
    if not row.faults:
        return None
    return next((row.faults[column] for column in needed if column in row.faults), None)


def _why_no_entrant(row: ReadRow) -> str | None:
    if why := _why_unreadable(row, ("player", *ENTRANT_FACTS)):
        return why
    if "player" not in row.values and not row.values.keys().isdisjoint(("entries", "out_after")):
        return "In player: It is blank."
    return None


def _payment(row: ReadRow) -> WalletRow:
    values, id = row.values, row.values["transaction"]
    if "time" in values:
        clock = values["time"].timestamp()
    elif count := _COUNT.fullmatch(id):
        clock = int(count[1])
    else:
        clock = row_number(row.origin.position)
    game, player = values.get("game", ""), values.get("player", "")
    return WalletRow(row.origin, game, player, id, values["amount"], clock)
