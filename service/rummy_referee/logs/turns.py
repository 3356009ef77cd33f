"""Turning a deal's rows of moves into the moves of `replay`, in the order of play."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import cast

from rummy_referee.deals.moves import Move, MoveName
from rummy_referee.logs.deal import LoggedDeal
from rummy_referee.logs.rows import DRAWS, PARTS_WITH_A_CARD, SHOWS, THROWS, MoveRow

_ORDER = attrgetter("origin.order")


def add_moves(deal: LoggedDeal, rows: list[MoveRow]) -> None:
    moves = deal.moves
    for row in _in_order(rows):
        for move in _moves_of(row):
            if move.move in SHOWS and moves and _completes(move, moves[-1]):
                groups = move.groups or moves[-1].groups
                moves[-1] = moves[-1]._replace(move="declare", groups=groups)
            else:
                moves.append(move)
                deal.move_origins.append(row.origin)


def _in_order(rows: list[MoveRow]) -> list[MoveRow]:
    """The rows by their `order`, and then those that have none."""
    ordered = sorted([row for row in rows if row.origin.order is not None], key=_ORDER)
    if len(set(map(_ORDER, ordered))) < len(ordered):
        ordered = list(_untied(ordered))
    return ordered + [row for row in rows if row.origin.order is None]


def _untied(rows: list[MoveRow]) -> Iterator[MoveRow]:
    """Moves that share an `order` count once each, and go as a turn would have them."""
    has_drawn = None
    for _, same_order in groupby(rows, _ORDER):
        tied = list({_what_was_done(row): row for row in same_order}.values())
        while tied:
            row = next((row for row in tied if _may_come_next(row, has_drawn)), tied[0])
            tied.remove(row)
            has_drawn = row.player if row.move in DRAWS else None
            yield row


def _what_was_done(row: MoveRow) -> tuple[str | None, ...]:
    return row.move, row.player, row.card, row.pile, row.drawn


def _may_come_next(row: MoveRow, has_drawn: str | None) -> bool:
    """`has_drawn` is the player who is in mid-turn, if one is."""
    if has_drawn is not None:
        return row.player == has_drawn and row.move not in DRAWS
    if row.move in THROWS:
        return _is_a_whole_turn(row)
    return row.move != "show"


def _is_a_whole_turn(row: MoveRow) -> bool:
    return row.move in THROWS and bool(row.pile or row.drawn)


def _moves_of(row: MoveRow) -> list[Move]:
    if row.move in DRAWS:
        return [Move("draw", row.player, DRAWS[row.move] or row.pile, row.card or row.drawn)]
    if row.move == "reshuffle":
        return [Move("reshuffle")]
    card = row.card if row.move in PARTS_WITH_A_CARD else None
    groups = row.groups if row.groups and row.move in SHOWS else ()
    move = Move(cast(MoveName, row.move), row.player, None, card, groups)
    if _is_a_whole_turn(row):
        return [Move("draw", row.player, row.pile, row.drawn), move]
    return [move]


def _completes(show: Move, last: Move) -> bool:
    """Many servers log a declaration in steps: the discard, the call, and then the groups."""
    if last.player != show.player or show.card not in (None, last.card):
        return False
    return last.move == "declare" or (last.move == "discard" and show.move == "declare")
