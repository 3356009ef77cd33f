"""Checking a deal's log, move by move."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from rummy_referee.deals.moves import Foul, Move, Violation
from rummy_referee.deals.scoring import DealScore, score_deal
from rummy_referee.deals.shuffling import DealtHand, pack_for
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


def replay(
    players: Sequence[DealtHand],
    wild_joker: WildJoker,
    open_card: Card,
    moves: Sequence[Move],
    rules: Rules,
    stock: Cards | None = None,
) -> Replay:
    melding = melding_of(rules, wild_joker)
    _check_movers(players, moves)
    pile = Stock(_undealt(players, open_card, rules), wild_joker.cut_cards)
    if stock is not None and (wrong := pile.list_as(stock)):
        raise ImpossibleHand(f"The cards do not make up the pack: the stock {wrong}.", ("stock",))
    table = Table(players, open_card, pile, melding)
    violation = _first_violation(table, moves)
    scored = table.finished and not violation
    result = score_deal(table.finishers(), wild_joker, rules) if scored else None
    return Replay(not violation, violation, table.finished, result, wild_joker.rank, rules.used)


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
