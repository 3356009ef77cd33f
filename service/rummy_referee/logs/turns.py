"""Turning a deal's rows of moves into the moves of `replay`, in the order of play."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import cast

from rummy_referee.deals.moves import Move, MoveName
from rummy_referee.logs.deal import LoggedDeal
from rummy_referee.logs.rows import DRAWS, PARTS_WITH_A_CARD, SHOWS, THROWS, MoveRow

_ORDER = attrgetter("order")


def add_moves(deal: LoggedDeal, rows: list[MoveRow]) -> None:
    moves = deal.moves
    for row in _in_order(rows):
        if row.move in THROWS and _is_a_whole_turn(row):
            moves.append(Move("draw", row.player, row.pile, row.drawn))
            deal.move_rows.append(row)
        move = _move_of(row)
        if row.move in SHOWS and moves and _completes(move, moves[-1]):
            moves[-1] = moves[-1]._replace(move="declare", groups=move.groups or moves[-1].groups)
        else:
            moves.append(move)
            deal.move_rows.append(row)


def _in_order(rows: list[MoveRow]) -> list[MoveRow]:
    """The rows by their `order`, and then those that have none."""
    ordered = sorted([row for row in rows if row.order is not None], key=_ORDER)
    unordered = [row for row in rows if row.order is None] if len(ordered) < len(rows) else []
    if len(set(map(_ORDER, ordered))) < len(ordered):
        return [*_untied(ordered), *unordered]
    return ordered + unordered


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


def _is_a_whole_turn(throw: MoveRow) -> bool:
    """Whether the row of a discard or a declaration gives the draw as well."""
    return throw.pile is not None or throw.drawn is not None


def _move_of(row: MoveRow) -> Move:
    name = row.move
    if name in DRAWS:
        return Move("draw", row.player, DRAWS[name] or row.pile, row.card or row.drawn)
    if name == "discard":
        return Move("discard", row.player, None, row.card)
    if name == "reshuffle":
        return Move("reshuffle")
    card = row.card if name in PARTS_WITH_A_CARD else None
    groups = row.groups if row.groups and name in SHOWS else ()
    return Move(cast(MoveName, name), row.player, None, card, groups)


def _completes(show: Move, last: Move) -> bool:
    """Many servers log a declaration in steps: the discard, the call, and then the groups."""
    if last.player != show.player or show.card not in (None, last.card):
        return False
    return last.move == "declare" or (last.move == "discard" and show.move == "declare")
