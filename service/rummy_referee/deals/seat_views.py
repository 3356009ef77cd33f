"""What each player at a live table may be sent."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Any, TypedDict

from rummy_referee.deals.live_table import LiveTable
from rummy_referee.deals.moves import LiveMoveName, Move
from rummy_referee.deals.scoring import DealScore, Outcome, PlayerScore
from rummy_referee.deals.shuffling import Shuffle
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
from rummy_referee.hands.cards import Card, Cards, in_deck_order
from rummy_referee.hands.choices import Pile
from rummy_referee.hands.penalties import cost_of, drop_after
from rummy_referee.hands.reasons import Reason
from rummy_referee.hands.rules import OptionValue

_Kind = Annotated[LiveMoveName, "The kind of move."]
_Pile = Annotated[Pile | None, "The pile, for a draw; else null."]

AllowedLiveMove = TypedDict("AllowedLiveMove", {"move": _Kind, "from": _Pile})
AllowedLiveMove.__doc__ = "A kind of move that a player may send to `play` now."

SeenMove = TypedDict(
    "SeenMove",
    {
        "move": _Kind,
        "player": Annotated[str, "Who made it."],
        "from": _Pile,
        "card": Annotated[
            Card | None, "The card drawn or thrown; null for another player's draw from the stock."
        ],
    },
)
SeenMove.__doc__ = "A move, as one player saw it."


@dataclass(frozen=True)
class PlayerStatus:
    """What everyone at the table knows of a player."""

    id: Annotated[str, "The player's id."]
    out: Annotated[Outcome | None, "How the player went out; null for all the others."]
    turns_played: Annotated[int, "Turns finished, missed ones and a drop on turn too."]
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
    jokers: Annotated[Cards, "The cards that are jokers in this deal."] = field(
        default=(), kw_only=True
    )
    toss: Annotated[dict[str, Card], "The toss; empty when there is none."] = field(
        default_factory=dict, kw_only=True
    )
    rules: Annotated[
        dict[str, OptionValue], "The preset and every option, with this table's `decks`."
    ] = field(default_factory=dict, kw_only=True)


@dataclass(frozen=True)
class SeatView(TableInSight):
    """All that one player may know. It is safe to send to their device as it is."""

    cards: Annotated[Cards, "The player's hand."]
    allowed: Annotated[tuple[AllowedLiveMove, ...], "What the player may do now."]
    reasons: Annotated[tuple[Reason, ...], "Why the player's own show was wrong, if it was."]
    advise: Annotated[View | None, "A request for `advise`; null under rules with no advice."]
    last_move: Annotated[SeenMove | None, "The last legal move of any player, or null."] = field(
        default=None, kw_only=True
    )
    drop_cost: Annotated[
        int | None, "What a drop costs, now or at the player's next chance; null if they have none."
    ] = field(default=None, kw_only=True)
    result: Annotated[
        DealScore | None,
        "Once the deal is finished, its score. Of the others' hands, it has those that were shown.",
    ] = field(default=None, kw_only=True)


def seat_views(table: LiveTable, deal: Shuffle, result: DealScore | None) -> dict[str, SeatView]:
    """Each is made of what everyone can see and of that one seat, so it can hold nothing else."""
    sight, has_advice = in_sight(table), not why_no_advice(table.rules)
    shared = TableInSight(
        wild_joker=deal.wild_joker,
        phase=phase_of(table),
        turn=None if table.winner else table.playing[0].id,
        winner=table.winner.id if table.winner else None,
        open_pile=sight.open_pile,
        stock_left=table.stock.left,
        players=tuple(
            PlayerStatus(seat.id, how_out(seat, table), seat.turns, seat.misses)
            for seat in table.seats.values()
        ),
        jokers=in_deck_order(table.melding.jokers),
        toss=deal.toss,
        rules=sight.options.copy(),
    )
    return {
        seat.id: SeatView(
            **vars(shared),
            cards=tuple(seat.cards),
            allowed=_allowed(table, seat),
            reasons=reasons_of(seat, table),
            advise=view_of(sight, seat) if has_advice else None,
            last_move=_as_seen_by(seat, table.last_move) if table.last_move else None,
            drop_cost=_drop_cost(table, seat),
            result=_result_for(seat, result, table) if result else None,
        )
        for seat in table.seats.values()
    }


def _as_seen_by(seat: Seat, move: Move) -> SeenMove:
    is_face_down = move.pile == "stock" and move.player != seat.id
    kind: Any = move.move
    card = None if is_face_down else move.card
    return {"move": kind, "player": move.player, "from": move.pile, "card": card}


def _drop_cost(table: Table, seat: Seat) -> int | None:
    if table.winner or seat.ending or not table.rules.drops_allowed:
        return None
    has_drawn = table.drawn is not None and seat is table.playing[0]
    return cost_of(drop_after(seat.turns + 1 if has_drawn else seat.turns), table.rules)


def _result_for(seat: Seat, result: DealScore, table: Table) -> DealScore:
    """A loser who made no show is scored on cards that the others never saw."""

    def as_seen(score: PlayerScore) -> PlayerScore:
        if score.id == seat.id or table.seats[score.id].groups:
            return score
        return replace(score, hand=None)

    return replace(result, players=tuple(map(as_seen, result.players)))


def _allowed(table: LiveTable, seat: Seat) -> tuple[AllowedLiveMove, ...]:
    moves: list[Any]
    if table.winner or seat is not table.playing[0]:
        moves = [{"move": name, "from": None} for name in _out_of_turn(table, seat)]
    else:
        moves = [move for move in allowed_moves(table) if _is_for_a_player(move, table)]
    return tuple(move for move in moves if table.has_room_for(move["move"], seat))


def _is_for_a_player(move: AllowedMove, table: Table) -> bool:
    """The referee reshuffles, and never deals the cut card."""
    if move["from"] == "stock":
        return table.stock.left > 0
    return move["move"] != "reshuffle"


def _out_of_turn(table: Table, seat: Seat) -> list[LiveMoveName]:
    if table.owes_a_show(seat):
        return ["show", "timeout", "leave"]
    if table.winner or seat.ending:
        return []
    if table.rules.drop_out_of_turn and table.rules.drops_allowed:
        return ["drop", "leave"]
    return ["leave"]
