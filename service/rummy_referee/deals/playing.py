"""A whole deal from a seed and the players' moves."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, NamedTuple, NewType

from rummy_referee.deals.live_table import LiveTable
from rummy_referee.deals.moves import Foul, Move, Violation
from rummy_referee.deals.replaying import require_movers_seated
from rummy_referee.deals.scoring import DealScore
from rummy_referee.deals.seat_views import SeatView, seat_views
from rummy_referee.deals.shuffling import Shuffle, shuffle
from rummy_referee.deals.state import how_out, reasons_of
from rummy_referee.hands.penalties import Applied
from rummy_referee.hands.reasons import ReasonCode
from rummy_referee.hands.rules import Rules, RulesUsed

ReplayToSend = NewType("ReplayToSend", dict[str, Any])
"""The contract gives it the type of a request to `replay`."""


@dataclass(frozen=True)
class LastMove:
    """What the last move brought about. Metrics count this, so that they count each thing once."""

    valid: Annotated[bool | None, "Whether it was a valid declaration; null if it was none."]
    reasons: Annotated[tuple[ReasonCode, ...], "The codes of a wrong show's reasons."]
    applied: Annotated[Applied, "The penalty that it brought."]
    timed_out: Annotated[bool, "Whether it was a `timeout` or a `miss`."] = field(
        default=False, kw_only=True
    )
    reshuffled: Annotated[bool, "Whether a reshuffle followed it."] = field(
        default=False, kw_only=True
    )
    finished: Annotated[bool, "Whether it finished the deal."] = field(default=False, kw_only=True)


@dataclass(frozen=True)
class Play:
    """The answer of `play`. Only `seats` is for the players, and each only their own."""

    legal: Annotated[bool, "Whether every move was legal."]
    violation: Annotated[Violation | None, "The first illegal move, or null."]
    waiting_for: Annotated[
        tuple[str, ...], "The player on turn or, after a win, the losers who have not shown."
    ]
    finished: Annotated[bool, "Whether nobody is waited for."]
    result: Annotated[
        DealScore | None,
        "The score of a legal, finished deal; else null. It has hands that were not shown.",
    ]
    last_move: Annotated[LastMove | None, "Null with no moves, or with an illegal one."]
    seats: Annotated[dict[str, SeatView], "By player id."]
    replay: Annotated[
        ReplayToSend, "The legal moves so far, as a `replay` request. It shows every card."
    ]
    wild_rank: Annotated[str | None, "The rank that is wild, or null."]
    rules: RulesUsed


class _Before(NamedTuple):
    """How things stood just before a move."""

    mover_was_in: bool
    was_finished: bool


def play(
    players: Sequence[str], seed: str, rules: Rules, moves: Sequence[Move] = (), toss: bool = True
) -> Play:
    require_movers_seated(moves, players)
    deal = shuffle(players, rules, seed, toss)
    table = LiveTable(deal, rules)
    violation, before = None, None
    for index, move in enumerate(moves):
        mover_is_in = not (table.winner or table.seats[move.player].ending)
        before = _Before(mover_is_in, was_finished=not table.waiting_for)
        try:
            table.play(move)
        except Foul as foul:
            violation = Violation(index, foul.code, str(foul))
            break
    waiting = table.waiting_for
    result = None if waiting else table.score()
    return Play(
        legal=not violation,
        violation=violation,
        waiting_for=tuple(seat.id for seat in waiting),
        finished=not waiting,
        result=None if violation else result,
        last_move=_last_move(moves[-1], before, table) if before and not violation else None,
        seats=seat_views(table, deal, result),
        replay=_as_replay(deal, table.log),
        wild_rank=deal.wild_rank,
        rules=rules.used,
    )


def _last_move(move: Move, before: _Before, table: LiveTable) -> LastMove:
    seat = table.seats[move.player]
    applied: Any = how_out(seat, table) if before.mover_was_in else None
    is_a_declaration = move.move == "declare"
    reasons = reasons_of(seat, table) if is_a_declaration else ()
    return LastMove(
        valid=(seat is table.winner) if is_a_declaration else None,
        reasons=tuple(reason.code for reason in reasons),
        applied=applied or "none",
        timed_out=move.move in ("timeout", "miss"),
        reshuffled=table.log[-1].move == "reshuffle",
        finished=not (table.waiting_for or before.was_finished),
    )


def _as_replay(deal: Shuffle, moves: list[Move]) -> ReplayToSend:
    request = {
        "seed": deal.seed,
        "toss": deal.toss,
        "players": [vars(hand) for hand in deal.players],
        "wild_joker": deal.wild_joker,
        "open_card": deal.open_card,
        "stock": deal.stock,
        "rules": vars(deal.rules),
        "moves": [move.as_sent() for move in moves],
    }
    return ReplayToSend(request)
