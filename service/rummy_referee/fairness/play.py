"""Following a replay's moves, and noting what the stock could have given at each draw."""

import zlib
from array import array
from typing import Any, NamedTuple

from rummy_referee.deals.moves import Foul, Move
from rummy_referee.deals.replaying import set_table
from rummy_referee.deals.table import Table
from rummy_referee.hands.advice import why_no_advice
from rummy_referee.hands.cards import PRINTED_JOKER, Card
from rummy_referee.hands.rules import Rules
from rummy_referee.hands.search.nearing import Nearest
from rummy_referee.refusals import RefereeError

_LARGEST = {"decks": 3, "printed_jokers_per_deck": 2, "one_deck_up_to": 0}
LARGEST_PACK = Rules().changed(**_LARGEST)
DRAW = (
    "hand",
    "helped",
    "helpful_faces",
    "joker_helps",
    "helpful_out",
    "out",
    "cut_may_help",
    "cut_may_not",
)
"""The bytes of a draw. Counts of what is out of the stock give the chance under any pack."""


class Play(NamedTuple):
    moves: bytes
    """Two bytes for each legal move, to tell whether one log begins another."""
    draws: bytes


def follow(deal: dict[str, Any], is_stated: bool) -> Play:
    """As far as the moves are legal. A listed stock is not checked, since a cheat may ignore it."""
    rules = deal["rules"] if is_stated else deal["rules"].changed(**_LARGEST)
    moves, draws = array("H"), bytearray()
    try:
        table = set_table(
            deal["players"], deal["wild_joker"], deal["open_card"], deal["moves"], rules
        )
        for move in deal["moves"]:
            noted = _draw(table, move, deal["wild_joker"].cut_cards)
            table.play(move._replace(stock=None))
            moves.append(zlib.crc32(repr(move[:4]).encode()) & 0xFFFF)
            draws += noted
    except (Foul, RefereeError):
        pass
    return Play(moves.tobytes(), bytes(draws))


def _draw(table: Table, move: Move, cut_cards: frozenset[Card]) -> bytes:
    if (
        move.move != "draw"
        or move.pile != "stock"
        or not move.card
        or table.drawn
        or why_no_advice(table.rules)
    ):
        return b""
    hand = [card.place for card in table.seats[move.player].cards]
    distance, helpful = Nearest(table.melding.shapes, hand).search()[-1]
    out = table.open_pile + [card for seat in table.seats.values() for card in seat.cards]
    joker_helps = helpful >> PRINTED_JOKER.place & 1
    noted = (
        list(table.seats).index(move.player),
        helpful >> move.card.place & 1,
        helpful.bit_count() - joker_helps,
        joker_helps,
        sum(helpful >> card.place & 1 for card in out),
        len(out),
        any(helpful >> card.place & 1 for card in cut_cards),
        not all(helpful >> card.place & 1 for card in cut_cards),
    )
    return bytes(noted) if distance else b""
