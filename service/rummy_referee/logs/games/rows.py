"""The typed rows of whole games. None always means that the log does not say."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import Any, Literal, NamedTuple

from rummy_referee.hands.rules import Rules
from rummy_referee.logs.rows import Origin

Level = Literal["game", "entrant", "wallet", "tie"]
"""What a bad row spoils. A bad tie is a row of a deal, and is counted there."""
_EMPTY: Mapping[str, str] = {}


class GameRow(NamedTuple):
    """What a row states of its game or, once they are merged, what all of a game's rows do."""

    origin: Origin
    game: str
    rules: Rules | None = None
    point_value: Decimal | None = None
    fee_percent: Decimal | None = None
    status: str | None = None
    winner: str | None = None
    fee: Decimal | None = None
    buy_in: Decimal | None = None
    deal_count: int | None = None
    labels: Mapping[str, str] = _EMPTY


class EntrantRow(NamedTuple):
    """What is stated of one player in a whole game."""

    origin: Origin
    game: str
    player: str
    entries: int | None = None
    out_after: int | None = None
    prize: Decimal | None = None
    amount: Decimal | None = None


class WalletRow(NamedTuple):
    """One movement of money. With no game, it is of the deal that its origin names."""

    origin: Origin
    game: str
    player: str
    transaction: str
    amount: Decimal
    clock: float | None = None
    """Its place among all such rows: its time, or else the count in its id, or else its row."""


class BadGameRow(NamedTuple):
    origin: Origin
    game: str
    level: Level
    why: str
    player: str = ""


AnyGameRow = GameRow | EntrantRow | WalletRow | BadGameRow
GAME_FACTS = tuple(name for name in GameRow._fields if name not in ("origin", "game", "labels"))
ENTRANT_FACTS = tuple(
    name for name in EntrantRow._fields if name not in ("origin", "game", "player")
)


@dataclass(slots=True)
class Ties:
    """What the rows of some deals show of their place in a game."""

    games: dict[str, set[str]] = field(default_factory=dict)
    """By deal, each game that is named with it. A blank says that it is of no game."""
    times: dict[str, datetime] = field(default_factory=dict)
    """By deal, its earliest time. They are kept only where deals have no number."""

    def tie(self, deal: str, game: str) -> None:
        self.games.setdefault(deal, set()).add(game)

    def add_time(self, deal: str, time: datetime) -> None:
        self.times[deal] = min(time, self.times.get(deal, time))

    def merge(self, other: "Ties") -> None:
        for deal, games in other.games.items():
            self.games.setdefault(deal, set()).update(games)
        for deal, time in other.times.items():
            self.add_time(deal, time)

    def game_of(self, deal: str) -> str:
        """It is blank for a deal of no game. Of several, the last in order stands for all."""
        return max(self.games.get(deal, ()), default="")


@dataclass(slots=True)
class GameRows:
    """All that some rows state of games."""

    rows: list[AnyGameRow] = field(default_factory=list)
    ties: Ties = field(default_factory=Ties)

    def __reduce__(self) -> tuple[Any, ...]:
        """Plain tuples are pickled several times as quickly as named ones."""
        plain = [(type(row), tuple(row.origin), row[1:]) for row in self.rows]
        return _unpickled, (plain, self.ties)

    def merge(self, other: "GameRows") -> None:
        self.rows += other.rows
        self.ties.merge(other.ties)


def _unpickled(plain: list[tuple[Any, ...]], ties: Ties) -> GameRows:
    rows = [kind._make((Origin._make(origin), *rest)) for kind, origin, rest in plain]
    return GameRows(rows, ties)
