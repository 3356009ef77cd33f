"""Checking a deal's log, move by move."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

from rummy_referee.deals.moves import Foul, Move, Violation
from rummy_referee.deals.scoring import DealScore, score_deal
from rummy_referee.deals.shuffling import DealtHand, pack_for, stock_of_seed
from rummy_referee.deals.state import DealState, View, state_of, view_of
from rummy_referee.deals.stock import Stock
from rummy_referee.deals.table import Table
from rummy_referee.hands.cards import Card, Cards, WildJoker
from rummy_referee.hands.melding import melding_of
from rummy_referee.hands.pack import require_in_pack, require_possible
from rummy_referee.hands.rules import Rules, RulesUsed
from rummy_referee.refusals import ImpossibleHand, require_seated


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


def replay(
    players: Sequence[DealtHand],
    wild_joker: WildJoker,
    open_card: Card,
    moves: Sequence[Move],
    rules: Rules,
    stock: Cards | None = None,
    view: str | None = None,
    seed: str | None = None,
) -> Replay:
    if view is not None:
        require_seated(view, [player.id for player in players], ("view",))
    if seed is not None:
        stock = stock_of_seed(seed, players, wild_joker, open_card, stock, rules)
    table = set_table(players, wild_joker, open_card, moves, rules, stock)
    if violation := _first_violation(table, moves):  # An illegal move may have been half made.
        table = set_table(players, wild_joker, open_card, (), rules, stock)
        _first_violation(table, moves[: violation.move])
    scored = table.finished and not violation
    return Replay(
        legal=not violation,
        violation=violation,
        finished=table.finished,
        result=score_deal(table.finishers(), wild_joker, rules) if scored else None,
        wild_rank=wild_joker.rank,
        rules=rules.used,
        state=state_of(table),
        view=None if view is None else view_of(table, view, wild_joker),
    )


def set_table(
    players: Sequence[DealtHand],
    wild_joker: WildJoker,
    open_card: Card,
    moves: Sequence[Move],
    rules: Rules,
    stock: Cards | None = None,
) -> Table:
    """A table on which `moves` can be tried."""
    melding = melding_of(rules, wild_joker)
    _check_movers(players, moves)
    pile = Stock(_undealt(players, open_card, rules), wild_joker.cut_cards)
    if stock is not None and (wrong := pile.list_as(stock)):
        raise ImpossibleHand(f"The cards do not make up the pack: the stock {wrong}.", ("stock",))
    return Table(players, open_card, pile, melding)


def _check_movers(players: Sequence[DealtHand], moves: Sequence[Move]) -> None:
    seated = {player.id for player in players}
    for index, move in enumerate(moves):
        if move.move != "reshuffle":
            require_seated(move.player, seated, ("moves", index, "player"))


def _undealt(players: Sequence[DealtHand], open_card: Card, rules: Rules) -> Counter[Card]:
    table_rules = rules.at_table(len(players))
    for seat, player in enumerate(players):
        require_possible(player.cards, table_rules, ("players", seat, "cards"))
    dealt = [card for player in players for card in player.cards]
    require_in_pack(dealt, table_rules, ("players",))
    require_in_pack([*dealt, open_card], table_rules, ("open_card",))
    return Counter(pack_for(len(players), rules)) - Counter([*dealt, open_card])


def _first_violation(table: Table, moves: Sequence[Move]) -> Violation | None:
    for index, move in enumerate(moves):
        try:
            table.play(move)
        except Foul as foul:
            return Violation(index, foul.code, str(foul))
    return None
