"""One deal that is small enough to score by hand, written as the rows of a platform's log.

Queens are wild, and the open card is the 4D. With it, a wins at once by throwing the 8S.
"""

from tests.support.samples import WINNING
from tests.support.storing import as_csv

HANDS = {
    "a": "4C 5C 6C 7C KS QS JK 2D 3D 8S 10H 10D QH",
    "b": "AS 2S 3S 8H 9H 5S 6D 6S 6H KC 9D 7S 10H",
    "c": "AH 2H 3H 4H 5D 7D 9C JC KD 8C 9S JS 4S",
}
B_GROUPED = "AS 2S 3S | 8H 9H 10H | 5S 6S 7S | 6D 6H KC 9D"
POINTS = {"a": 0, "b": 6 + 6 + 10 + 9, "c": 5 + 7 + 9 + 10 + 10 + 8 + 9 + 10 + 4}
MAP = """
[columns]
n = "order"
kind = "move"
card = "card"
from = "from"
drawn = "drawn"
dealt = "dealt"
open = "open_card"
stock = "stock"
net = "amount"
fee = "fee"

[moves]
facts = "facts"
ping = "skip"
"""


def about(**facts):
    return {"kind": "facts", "wild_joker": "QD", "open": "4D", **facts}


def seat(player, **facts):
    return {"kind": "facts", "player": player, "dealt": HANDS[player], **facts}


def move(player, kind, card="", **more):
    return {"kind": kind, "player": player, "card": card, **more}


def turn(player, card):
    """A card from the stock that is thrown at once, so that the hand stays as it was dealt."""
    return [move(player, "draw_stock", card), move(player, "discard", card)]


def a_wins(pile="open"):
    return [move("a", f"draw_{pile}", "4D"), move("a", "declare", "8S", groups=WINNING)]


def numbered(rows, deal="1"):
    return [{"deal": deal, "n": number, **row} for number, row in enumerate(rows, start=1)]


def write(folder, rows, toml=MAP):
    """The log of those rows, and its map. The first row is on line 2."""
    (folder / "log.csv").write_text(as_csv(rows if "deal" in rows[0] else numbered(rows)))
    (folder / "map.toml").write_text(toml)
    return folder / "log.csv", folder / "map.toml"
