"""What each player at a live table may be sent."""

from dataclasses import dataclass
from typing import Annotated

from rummy_referee.deals.live_table import LiveTable
from rummy_referee.deals.moves import MoveName
from rummy_referee.deals.scoring import Outcome
from rummy_referee.deals.state import (
    AllowedMove,
    Phase,
    View,
    allowed_moves,
    how_out,
    in_sight,
    phase_of,
    reasons_of,
    view_of,
)
from rummy_referee.deals.table import Seat, Table
from rummy_referee.hands.advice import why_no_advice
from rummy_referee.hands.cards import Card, Cards
from rummy_referee.hands.reasons import Reason


@dataclass(frozen=True)
class PlayerStatus:
    """What everyone at the table knows of a player."""

    id: Annotated[str, "The player's id."]
    out: Annotated[Outcome | None, "How the player went out; null for all the others."]
    turns_played: Annotated[int, "Turns finished, missed ones too."]
    missed_turns: Annotated[int, "Missed turns that count towards the limit."]


@dataclass(frozen=True)
class TableInSight:
    """What everyone at the table can see."""

    wild_joker: Annotated[Card | None, "The cut card, or null where the rules cut none."]
    phase: Annotated[Phase, "What the player on turn is to do."]
    turn: Annotated[str | None, "The player on turn; null once someone has won."]
    winner: Annotated[str | None, "Who has won, or null."]
    open_pile: Annotated[Cards, "In the order thrown, so the last card is the top."]
    stock_left: Annotated[int, "Cards in the stock, not counting the cut card."]
    players: Annotated[tuple[PlayerStatus, ...], "Everyone, in turn order."]


@dataclass(frozen=True)
class SeatView(TableInSight):
    """All that one player may know. It is safe to send to their device as it is."""

    cards: Annotated[Cards, "The player's hand."]
    allowed: Annotated[tuple[AllowedMove, ...], "What the player may do now."]
    reasons: Annotated[tuple[Reason, ...], "Why the player's own show was wrong, if it was."]
    advise: Annotated[View | None, "A request for `advise`; null under rules with no advice."]


def seat_views(table: LiveTable, cut_card: Card | None) -> dict[str, SeatView]:
    """Each is made of what everyone can see and of that one seat, so it can hold nothing else."""
    shared = TableInSight(
        wild_joker=cut_card,
        phase=phase_of(table),
        turn=None if table.winner else table.playing[0].id,
        winner=table.winner.id if table.winner else None,
        open_pile=tuple(table.open_pile),
        stock_left=table.stock.left,
        players=tuple(
            PlayerStatus(seat.id, how_out(seat, table), seat.turns, seat.misses)
            for seat in table.seats.values()
        ),
    )
    has_advice, sight, waiting = not why_no_advice(table.rules), in_sight(table), table.waiting_for
    return {
        seat.id: SeatView(
            **vars(shared),
            cards=tuple(seat.cards),
            allowed=_allowed(table, seat, seat in waiting),
            reasons=reasons_of(seat, table),
            advise=view_of(sight, seat) if has_advice else None,
        )
        for seat in table.seats.values()
    }


def _allowed(table: LiveTable, seat: Seat, is_waited_for: bool) -> tuple[AllowedMove, ...]:
    moves: list[AllowedMove]
    if is_waited_for and not table.winner:
        moves = [move for move in allowed_moves(table) if _is_for_a_player(move, table)]
    else:
        moves = [{"move": name, "from": None} for name in _out_of_turn(table, seat, is_waited_for)]
    return tuple(move for move in moves if table.has_room_for(move["move"], seat))


def _is_for_a_player(move: AllowedMove, table: Table) -> bool:
    """The referee reshuffles, and never deals the cut card."""
    if move["from"] == "stock":
        return table.stock.left > 0
    return move["move"] != "reshuffle"


def _out_of_turn(table: Table, seat: Seat, is_waited_for: bool) -> list[MoveName]:
    if is_waited_for:
        return ["show", "timeout", "leave"]
    if table.winner or seat.ending:
        return []
    if table.rules.drop_out_of_turn and table.rules.drops_allowed:
        return ["drop", "leave"]
    return ["leave"]
