"""Checking a deal's log, move by move."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated

from rummy_referee.deals.moves import Move, Violation
from rummy_referee.deals.scoring import DealScore
from rummy_referee.deals.shuffling import DealtHand, require_toss_of_seed, stock_of_seed
from rummy_referee.deals.state import DealState, View, in_sight, state_of, view_of
from rummy_referee.deals.table import Table
from rummy_referee.hands.cards import Card, Cards, WildJoker
from rummy_referee.hands.rules import Rules, RulesUsed
from rummy_referee.refusals import require_seated


@dataclass(frozen=True)
class Replay:
    """The answer of `replay`."""

    legal: Annotated[bool, "Whether every move was legal."]
    violation: Annotated[Violation | None, "The first illegal move, or null."]
    finished: Annotated[bool, "Whether the legal moves ended the deal."]
    result: Annotated[DealScore | None, "The score of a legal, finished deal; else null."]
    wild_rank: Annotated[str | None, "The rank that is wild, or null."]
    rules: RulesUsed
    state: Annotated[DealState | None, "Where the deal stands. It is always given."] = field(
        default=None, kw_only=True
    )
    view: Annotated[View | None, "What the player named in `view` can know; else null."] = field(
        default=None, kw_only=True
    )
    unverified_reshuffles: Annotated[
        int, "How many reshuffles were not the ones that `seed` gives, or were skipped when due."
    ] = field(default=0, kw_only=True)


def replay(
    players: Sequence[DealtHand],
    wild_joker: WildJoker,
    open_card: Card,
    moves: Sequence[Move],
    rules: Rules,
    stock: Cards | None = None,
    view: str | None = None,
    seed: str | None = None,
    toss: Mapping[str, Card] | None = None,
) -> Replay:
    table = table_for(players, wild_joker, open_card, moves, rules, stock, view, seed, toss)
    for _ in table.walk(enumerate(moves)):
        pass
    return replay_of(table, view)


def table_for(
    players: Sequence[DealtHand],
    wild_joker: WildJoker,
    open_card: Card,
    moves: Sequence[Move],
    rules: Rules,
    stock: Cards | None,
    view: str | None,
    seed: str | None,
    toss: Mapping[str, Card] | None,
) -> Table:
    seated = [player.id for player in players]
    if view is not None:
        require_seated(view, seated, ("view",))
    if seed is not None:
        stock = stock_of_seed(seed, players, wild_joker, open_card, stock, rules)
        if toss:
            require_toss_of_seed(seed, toss, seated, rules)
    require_movers_seated(moves, seated)
    return Table(players, wild_joker, open_card, rules, stock, seed)


def replay_of(table: Table, view: str | None) -> Replay:
    """The table's moves must have been walked."""
    is_scored = table.finished and not table.violation
    return Replay(
        legal=not table.violation,
        violation=table.violation,
        finished=table.finished,
        result=table.score() if is_scored else None,
        wild_rank=table.wild_joker.rank,
        rules=table.rules.used,
        unverified_reshuffles=table.unverified_reshuffles,
        state=state_of(table),
        view=None if view is None else view_of(in_sight(table), table.seats[view]),
    )


def require_movers_seated(moves: Sequence[Move], players: Sequence[str]) -> None:
    for index, move in enumerate(moves):
        if move.player not in players and move.move != "reshuffle":
            require_seated(move.player, players, ("moves", index, "player"))
