"""The table of columns. Maps, the readers of rows, `map` and the manual all go by it.

A new column is a line here, and a field of the typed row that its owner names, in `rows.py` or
`games/rows.py`.
"""

from collections.abc import Callable
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from rummy_referee.logs.cells import CellReader

Owner = Literal["row", "deal", "player", "move", "game", "entrant"]
"""Whose fact a column is. Those of the row say what it speaks of, and when.

An entrant is a player in a whole game. A game may also state some facts of a deal, for them all.
"""
Heading = Literal["plain", "loose", "mapped"]
"""When a heading with our name counts: always; where its cells fit; or only if a map names it."""


class Column(NamedTuple):
    name: str
    owner: Owner
    heading: Heading
    read: Callable[[CellReader, Any], Any]
    help: str

    @property
    def holds_cards(self) -> bool:
        return self.read in (CellReader.card, CellReader.hand, CellReader.stock, CellReader.groups)

    @property
    def often_repeats(self) -> bool:
        """Whether its texts come again so often that their readings are worth remembering."""
        return self.read not in _READ_UNIQUE_TEXTS


_READ_UNIQUE_TEXTS = (
    CellReader.own_label,
    CellReader.deal,
    CellReader.reference,
    CellReader.hand,
    CellReader.stock,
    CellReader.groups,
    CellReader.time,
)

# fmt: off
_TABLE = (
    Column("id", "row", "plain", CellReader.own_label,
           "Your own label for the row"),
    Column("deal", "row", "plain", CellReader.deal,
           "The deal's id"),
    Column("player", "row", "plain", CellReader.player,
           "The player's id"),
    Column("wild_joker", "deal", "plain", CellReader.wild_joker,
           "The cut card, its rank, or `none`. A blank or `NULL` does not mean `none`: "
           "a hand with no wild joker given is unreadable."),
    Column("groups", "player", "plain", CellReader.groups,
           "The last hand, as it was grouped"),
    Column("cards", "player", "plain", CellReader.hand,
           "The last hand ungrouped, to be judged on its best arrangement"),
    Column("outcome", "player", "plain", CellReader.outcome,
           "As in [`score_deal`](deals.md#scoring-a-table), or `won` or `dropped`"),
    Column("valid", "player", "plain", CellReader.flag,
           "The platform's verdict. A row with this and no outcome is a declaration."),
    Column("points", "player", "plain", CellReader.points,
           "What the platform charged"),
    Column("rules", "deal", "plain", CellReader.rules,
           "A preset's name, or options as JSON"),
    Column("had_turn", "player", "plain", CellReader.flag,
           "Whether a loser had a turn"),
    Column("winner", "deal", "loose", CellReader.reference,
           "The winner's id. Others with no outcome lost."),
    Column("turns_played", "player", "loose", CellReader.count,
           "The player's earlier turns. Without this or the moves, either drop's price agrees."),
    Column("time", "row", "loose", CellReader.time,
           "ISO 8601, or seconds or milliseconds since 1970. With no zone it is UTC."),
    Column("point_value", "deal", "loose", CellReader.price,
           "What a point costs"),
    Column("seat", "player", "loose", CellReader.count,
           "The player's place at the table"),
    Column("auto", "move", "loose", CellReader.flag,
           "Whether the server made the move for an absent player"),
    Column("open_card", "deal", "mapped", CellReader.card,
           "The first open card"),
    Column("stock", "deal", "mapped", CellReader.stock,
           "The stock, from its top"),
    Column("fee", "deal", "mapped", CellReader.price,
           "What the house kept"),
    Column("fee_percent", "deal", "mapped", CellReader.percent,
           "The house's stated cut, such as 10"),
    Column("status", "deal", "mapped", CellReader.status,
           "`played` or `void`, in the words of `[statuses]`"),
    Column("total", "player", "mapped", CellReader.total,
           "In a pool, the running total after this deal, before any rejoin"),
    Column("dealt", "player", "mapped", CellReader.hand,
           "The hand as dealt"),
    Column("amount", "player", "mapped", CellReader.gain,
           "The player's gain, below zero for a loss"),
    Column("move", "move", "mapped", CellReader.move,
           "A move, as in [`replay`](deals.md#replaying), or `sit` or `turn`"),
    Column("order", "row", "mapped", CellReader.order,
           "A number or time that sorts the moves. Without it, rows go in order, files by name."),
    Column("card", "move", "mapped", CellReader.card,
           "The card drawn or thrown"),
    Column("from", "move", "mapped", CellReader.pile,
           "The pile drawn from"),
    Column("drawn", "move", "mapped", CellReader.card,
           "The card drawn, where one row is a whole turn: a `turn`, or a discard or declaration "
           "with `from`"),
    Column("game", "row", "mapped", CellReader.reference,
           "The id of a [whole game](whole-games.md). A row with this and `deal` ties them."),
    Column("number", "deal", "mapped", CellReader.count,
           "The deal's place in its game, void deals included"),
    Column("buy_in", "game", "mapped", CellReader.price,
           "The price of one entry to a pool or deals game"),
    Column("deal_count", "game", "mapped", CellReader.count,
           "How many deals a deals game has, a tie-break aside"),
    Column("entries", "entrant", "mapped", CellReader.count,
           "How many entries the player paid for in the game"),
    Column("out_after", "entrant", "mapped", CellReader.count,
           "The `number` of the deal after which the platform put the player out"),
    Column("prize", "entrant", "mapped", CellReader.price,
           "What the player was awarded in the game"),
    Column("transaction", "row", "mapped", CellReader.reference,
           "The id of one movement of money in the wallet"),
)
# fmt: on

COLUMNS = {column.name: column for column in _TABLE}
MAPPED_ONLY = frozenset(column.name for column in _TABLE if column.heading == "mapped")
LOOSE = frozenset(column.name for column in _TABLE if column.heading == "loose")
OF_THE_DEAL = tuple(sorted(column.name for column in _TABLE if column.owner == "deal"))
OF_A_PLAYER = tuple(sorted(column.name for column in _TABLE if column.owner == "player"))
facts_of_the_deal, facts_of_a_player = attrgetter(*OF_THE_DEAL), attrgetter(*OF_A_PLAYER)
"""Each gives the values of those columns in a typed row."""

Needs = tuple[tuple[str, ...], ...]
"""A row is a whole record for a check if it has one column of each of these choices."""
AUDIT_NEEDS: Needs = (
    ("wild_joker",),
    ("groups", "cards"),
    ("outcome", "valid", "winner"),
    ("valid", "points"),
)
FAIRNESS_NEEDS: Needs = (("deal",), ("player",), ("wild_joker",), ("cards", "dealt"))
CONDUCT_NEEDS: Needs = (("player",), ("groups", "cards", "dealt"))


def unmet(needs: Needs, columns: set[str]) -> list[tuple[str, ...]]:
    return [choice for choice in needs if columns.isdisjoint(choice)]
