"""Putting a game together from its own rows. Its deals are added once they are vouched for."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any, TypeVar

from rummy_referee.logs.assembling import is_same, stated_otherwise
from rummy_referee.logs.flaws import Flaw
from rummy_referee.logs.games import flaws
from rummy_referee.logs.games.game import LoggedGame
from rummy_referee.logs.games.rows import (
    ENTRANT_FACTS,
    GAME_FACTS,
    AnyGameRow,
    BadGameRow,
    EntrantRow,
    GameRow,
    WalletRow,
)
from rummy_referee.logs.rows import Origin
from rummy_referee.refusals import quote

_Merged = TypeVar("_Merged", GameRow, EntrantRow)
_CONTENT = {GameRow: attrgetter(*GAME_FACTS), EntrantRow: attrgetter("player", *ENTRANT_FACTS)}
_TERMS = ("rules", "point_value", "fee_percent", "status")


def assemble_game(
    id: str, rows: Sequence[AnyGameRow], first: Origin, of_its_deals: set[int]
) -> LoggedGame:
    """The rows are in the log's order. Those at the positions `of_its_deals` are counted there."""
    assembler = _Assembler(LoggedGame(GameRow(first, id)))
    for row in rows:
        assembler.add(row)
    return assembler.finished(of_its_deals)


class _Assembler:
    def __init__(self, game: LoggedGame) -> None:
        self._game = game
        self._payments: dict[tuple[str, str], WalletRow] = {}
        """By transaction and player, since one id may cover each side of a settlement."""
        self._contents: set[tuple[Any, ...]] = set()
        self._of_facts, self._of_payments, self._repeated = set[int](), set[int](), set[int]()
        """The positions of rows."""

    def add(self, row: AnyGameRow) -> None:
        if isinstance(row, WalletRow):
            self._add_payment(row)
        elif isinstance(row, BadGameRow):
            self._add_unreadable(row)
        elif self._is_a_repeat(row):
            self._repeated.add(row.origin.position)
        else:
            self._of_facts.add(row.origin.position)
            self._add_facts(row)

    def finished(self, of_its_deals: set[int]) -> LoggedGame:
        game, wallet = self._game, self._game.wallet
        game.row_count = len(self._of_facts - of_its_deals)
        wallet.row_count = len(self._of_payments - of_its_deals)
        game.repeated_rows = len(self._repeated - self._of_facts - of_its_deals)
        wallet.rows = list(self._payments.values()) or [
            WalletRow(row.origin, row.game, row.player, "", row.amount)
            for row in game.entrants.values()
            if row.amount is not None
        ]
        return game

    def _is_a_repeat(self, row: GameRow | EntrantRow) -> bool:
        content = row.origin.table.kind, _CONTENT[type(row)](row)
        is_a_repeat = content in self._contents
        self._contents.add(content)
        return is_a_repeat

    def _add_facts(self, row: GameRow | EntrantRow) -> None:
        game = self._game
        if isinstance(row, EntrantRow):
            known = game.entrants.get(row.player)
            game.entrants[row.player] = self._merged(known, row, ENTRANT_FACTS) if known else row
        elif game.has_a_row:
            labels = {**row.labels, **game.facts.labels}
            game.facts = self._merged(game.facts, row, GAME_FACTS)._replace(labels=labels)
        else:
            game.facts, game.has_a_row = row, True

    def _merged(self, known: _Merged, row: _Merged, columns: tuple[str, ...]) -> _Merged:
        added: dict[str, Any] = {}
        for column in columns:
            stated, earlier = getattr(row, column), getattr(known, column)
            if earlier is None:
                added[column] = stated
            elif stated is not None and not is_same(earlier, stated):
                player = row.player if isinstance(row, EntrantRow) else ""
                what = stated_otherwise(column, player, stated, earlier, known.origin)
                self._set_flaw(Flaw(flaws.CONFLICT, detail=f"{row.origin.place}: the {what}"))
                self._game.has_sure_terms &= column not in _TERMS
        return known._replace(**added)

    def _add_payment(self, row: WalletRow) -> None:
        known = self._payments.setdefault((row.transaction, row.player), row)
        if known is not row and known.amount == row.amount:
            self._repeated.add(row.origin.position)
            return
        self._of_payments.add(row.origin.position)
        if known is not row:
            amounts = f"{known.amount:,f} and {row.amount:,f}"
            detail = f"transaction {quote(row.transaction)} is {amounts}"
            self._game.wallet.flaw = Flaw(flaws.WALLET_CONFLICT, detail=detail)

    def _add_unreadable(self, row: BadGameRow) -> None:
        game = self._game
        game.unreadable.append(row)
        if row.level == "wallet":
            game.wallet.flaw = Flaw(flaws.WALLET_UNREADABLE)
            return
        self._set_flaw(Flaw(flaws.UNREADABLE_ROW))
        if row.level != "entrant":
            game.has_sure_terms = False

    def _set_flaw(self, flaw: Flaw) -> None:
        self._game.flaw = self._game.flaw or flaw
