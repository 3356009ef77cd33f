"""Turning a deal's rows of moves into the moves of `replay`."""

from typing import cast

from rummy_referee.deals.moves import Move, MoveName
from rummy_referee.hands.cards import cards_of
from rummy_referee.logs.deal import LoggedDeal
from rummy_referee.logs.outcomes import SILENT_EXITS
from rummy_referee.logs.rows import DRAWS, PARTS_WITH_A_CARD, SHOWS, THROWS, MoveRow

_WAYS_OUT = ("drop", "leave", "declare")
_MISSES = ("miss", "timeout")


def set_moves(deal: LoggedDeal, rows: list[MoveRow]) -> None:
    """The rows are in the order of play."""
    moves: list[Move] = []
    deal.moves, deal.move_rows, deal.hands_after_turns = moves, [], {}
    for row in _with_the_winners_show_declared(rows, deal):
        if row.move == "turn" or (row.move in THROWS and _is_a_whole_turn(row)):
            moves.append(Move("draw", row.player, row.pile, row.drawn, auto=row.auto))
            deal.move_rows.append(row)
        if row.move == "turn" and (row.groups or row.cards):
            deal.hands_after_turns[len(moves)] = row.cards or tuple(cards_of(row.groups or ()))
        move = _move_of(row)._replace(auto=True) if row.auto else _move_of(row)
        if row.move in SHOWS and moves and _completes(move, last := moves[-1]):
            card, groups = last.card or move.card, move.groups or last.groups
            moves[-1] = last._replace(move="declare", card=card, groups=groups)
        else:
            moves.append(move)
            deal.move_rows.append(row)


def _with_the_winners_show_declared(rows: list[MoveRow], deal: LoggedDeal) -> list[MoveRow]:
    """Some logs have one word for the winner's show and the losers', and those in any order."""
    winner = deal.facts.winner or next((s.player for s in deal.seats if s.outcome == "won"), None)
    own = [row for row in rows if row.player == winner and row.move in SHOWS] if winner else []
    if not own or any(row.move == "declare" for row in own) or _is_last_one_in(own[0], rows, deal):
        return rows
    at = first_show = rows.index(own[0])
    while first_show and rows[first_show - 1].move == "show":
        first_show -= 1
    before, declaration = rows[:first_show], [own[0]._replace(move="declare")]
    has_had_the_turn = bool(before) and before[-1].player == winner
    if not (has_had_the_turn or _is_a_whole_turn(own[0]) or any(row.move in DRAWS for row in rows)):
        declaration.insert(0, own[0]._replace(move="draw", card=None))  # No draw has a row here.
    return before + declaration + rows[first_show:at] + rows[at + 1 :]


def _is_last_one_in(show: MoveRow, rows: list[MoveRow], deal: LoggedDeal) -> bool:
    """One who wins so may lay their cards down, and that is no declaration."""
    before = rows[: rows.index(show)]
    last_moves = {row.player: row.move for row in before if row.move != "show"}
    # Whether a miss put its player out is not known here. A winner who plays on had a rival.
    ways_out = _WAYS_OUT if before and before[-1].player == show.player else _WAYS_OUT + _MISSES
    others = [seat for seat in deal.seats if seat.player != show.player]
    return all(s.outcome in SILENT_EXITS or last_moves.get(s.player) in ways_out for s in others)


def _is_a_whole_turn(throw: MoveRow) -> bool:
    """Whether the row of a discard or a declaration gives the draw as well."""
    return throw.pile is not None or throw.drawn is not None


def _move_of(row: MoveRow) -> Move:
    name, player = row.move, row.player
    if name in DRAWS:
        return Move("draw", player, DRAWS[name] or row.pile, row.card or row.drawn)
    if name in ("discard", "turn"):
        return Move("discard", player, None, row.card)
    if name == "reshuffle":
        return Move("reshuffle")
    card = row.card if name in PARTS_WITH_A_CARD else None
    groups = row.groups if row.groups and name in SHOWS else ()
    return Move(cast(MoveName, name), player, None, card, groups)


def _completes(show: Move, last: Move) -> bool:
    """Many servers log a declaration in steps: the discard, the call, and then the groups."""
    if last.player != show.player or (show.card and last.card and show.card is not last.card):
        return False
    return last.move == "declare" or (last.move == "discard" and show.move == "declare")
