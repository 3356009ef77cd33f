"""A whole deal from a seed and the players' moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from rummy_referee.deals.live_table import LiveTable
from rummy_referee.deals.moves import Foul, Move, Violation
from rummy_referee.deals.replaying import require_movers_seated
from rummy_referee.deals.scoring import DealScore
from rummy_referee.deals.seat_views import SeatView, seat_views
from rummy_referee.deals.shuffling import Shuffle, shuffle
from rummy_referee.deals.state import (
    how_out,
    reasons_of,
)
from rummy_referee.deals.table import Table
from rummy_referee.hands.penalties import Applied
from rummy_referee.hands.reasons import ReasonCode
from rummy_referee.hands.rules import Rules, RulesUsed


@dataclass(frozen=True)
class LastMove:
    """What the last move brought about. Metrics count this, so that they count each thing once."""

    valid: Annotated[bool | None, "Whether it was a valid declaration; null if it was none."]
    reasons: Annotated[tuple[ReasonCode, ...], "The codes of a wrong show's reasons."]
    applied: Annotated[Applied, "The penalty that it brought."]


@dataclass(frozen=True)
class Play:
    """The answer of `play`. Only `seats` is for the players, and each only their own."""

    legal: Annotated[bool, "Whether every move was legal."]
    violation: Annotated[Violation | None, "The first illegal move, or null."]
    waiting_for: Annotated[
        tuple[str, ...], "The player on turn or, after a win, the losers who have not shown."
    ]
    finished: Annotated[bool, "Whether nobody is waited for."]
    result: Annotated[DealScore | None, "The score of a legal, finished deal; else null."]
    last_move: Annotated[LastMove | None, "Null with no moves, or with an illegal one."]
    seats: Annotated[dict[str, SeatView], "By player id."]
    replay: Annotated[object, "The legal moves so far, as a `replay` request. It shows every card."]
    wild_rank: Annotated[str | None, "The rank that is wild, or null."]
    rules: RulesUsed


def play(
    players: Sequence[str], seed: str, rules: Rules, moves: Sequence[Move] = (), toss: bool = True
) -> Play:
    require_movers_seated(moves, players)
    deal = shuffle(players, rules, seed, toss)
    table = LiveTable(deal, rules)
    violation, mover_was_in = None, False
    for index, move in enumerate(moves):
        mover_was_in = not (table.winner or table.seats[move.player].ending)
        try:
            table.play(move)
        except Foul as foul:
            violation = Violation(index, foul.code, str(foul))
            break
    waiting = table.waiting_for
    is_scored = not (waiting or violation)
    return Play(
        legal=not violation,
        violation=violation,
        waiting_for=tuple(seat.id for seat in waiting),
        finished=not waiting,
        result=table.score() if is_scored else None,
        last_move=_last_move(moves[-1], mover_was_in, table) if moves and not violation else None,
        seats=seat_views(table, deal.wild_joker),
        replay=_as_replay(deal, table.log),
        wild_rank=deal.wild_rank,
        rules=rules.used,
    )


def _last_move(move: Move, mover_was_in: bool, table: Table) -> LastMove:
    seat = table.seats[move.player]
    applied: Any = how_out(seat, table) if mover_was_in else None
    if move.move != "declare":
        return LastMove(None, (), applied or "none")
    codes = tuple(reason.code for reason in reasons_of(seat, table))
    return LastMove(seat is table.winner, codes, applied or "none")


def _as_replay(deal: Shuffle, moves: list[Move]) -> dict[str, Any]:
    return {
        "seed": deal.seed,
        "toss": deal.toss,
        "players": [vars(hand) for hand in deal.players],
        "wild_joker": deal.wild_joker,
        "open_card": deal.open_card,
        "stock": deal.stock,
        "rules": vars(deal.rules),
        "moves": [move.as_sent() for move in moves],
    }
