"""A deal move by move, with each choice beside the best one that its player could see."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, get_args

from rummy_referee.deals.mistakes import (
    Assessed,
    Mistake,
    ReviewedMove,
    as_reviewed,
    assess_declaration,
    assess_discard,
    assess_draw,
)
from rummy_referee.deals.moves import Move
from rummy_referee.deals.replaying import Replay, replay_of, table_for
from rummy_referee.deals.shuffling import DealtHand
from rummy_referee.deals.state import in_sight, reasons_of
from rummy_referee.deals.table import Seat, Step, Table
from rummy_referee.hands.advice import Advice, advise, why_no_advice
from rummy_referee.hands.cards import FACE_DOWN, Card, Cards, Groups, WildJoker, in_deck_order
from rummy_referee.hands.rules import Rules
from rummy_referee.pausing import pause

_Plan = Annotated[Groups, "The cards in their planned groups, with any spare ones last."]
_Distance = Annotated[int | None, "As in `advise`; null under rules with no advice."]


@dataclass(frozen=True)
class ReviewStep:
    """One legal move, and how things stood after it."""

    player: Annotated[str | None, "Who moved; null for a reshuffle."]
    move: Annotated[ReviewedMove, "What they did."]
    cards: Annotated[Cards, "Their hand after it."]
    groups: _Plan
    open_card: Annotated[Card | None, "The top of the open pile after it."]
    stock_left: Annotated[int, "Cards in the stock after it, not counting the cut card."]
    is_out: Annotated[bool, "Whether the player is out of the deal after it."]
    distance: _Distance
    outs: Annotated[int | None, "As in `advise`, by what the player could see."]
    best: Annotated[ReviewedMove | None, "By `advise`; null for a move that it does not judge."]
    mistake: Annotated[Mistake | None, "The first that fits, or null."]
    explanation: Annotated[str | None, "The mistake, for a learner. The wording may change."]


@dataclass(frozen=True)
class Luck:
    """How kind the stock was. Play has no part in it."""

    draws: Annotated[int, "Draws from the stock, while the hand still needed a card."]
    helpful: Annotated[int, "Those that helped."]
    expected: Annotated[float, "How many should have, given the cards that were in the stock."]


@dataclass(frozen=True)
class PlayerReview:
    """One player's hand as dealt, their play and their luck."""

    id: Annotated[str, "The player's id."]
    groups: _Plan
    distance: _Distance
    decisions: Annotated[int, "Draws, discards and declarations that were judged."]
    mistakes: Annotated[dict[Mistake, int], "How many of each kind that they made."]
    luck: Annotated[Luck | None, "Null under rules with no advice."]


@dataclass(frozen=True)
class Review(Replay):
    """The answer of `review`: that of `replay`, and more."""

    wild_joker: Annotated[str | None, "The cut card, or its rank."]
    jokers: Annotated[Cards, "The cards that are jokers in this deal."]
    open_card: Annotated[Card, "The first card of the open pile."]
    steps: Annotated[tuple[ReviewStep, ...], "One for each legal move."]
    players: Annotated[tuple[PlayerReview, ...], "In turn order."]


@dataclass
class _Account:
    """One player's deal so far."""

    dealt_groups: Groups
    dealt_distance: int | None
    advice: Advice | None
    """It is for the hand as it stands now."""
    decisions: int = 0
    mistakes: Counter[Mistake] = field(default_factory=Counter)
    chances: list[float] = field(default_factory=list)
    """The chance that each draw from the stock had to help."""
    helped: int = 0


def review(
    players: Sequence[DealtHand],
    wild_joker: WildJoker,
    open_card: Card,
    moves: Sequence[Move],
    rules: Rules,
    stock: Cards | None = None,
    view: str | None = None,
    seed: str | None = None,
) -> Review:
    table = table_for(players, wild_joker, open_card, moves, rules, stock, view, seed)
    reviewed = Reviewer(table).of(table.walk(enumerate(moves)))
    return Review(**vars(replay_of(table, view)), **reviewed)


class Reviewer:
    """A hand with a card face down gets no advice, and is not judged."""

    def __init__(self, table: Table, knows_the_jokers: bool = True) -> None:
        self._table, self._rules = table, table.rules.at_table(len(table.seats))
        self._has_advice = knows_the_jokers and not why_no_advice(table.rules)
        self._accounts = {seat.id: self._new_account(seat) for seat in table.seats.values()}

    def of(self, steps: Iterable[Step]) -> dict[str, Any]:
        """The fields that a Review adds. The table is walked as `steps` is read."""
        table, first_open_card = self._table, self._table.open_pile[0]
        reviewed = tuple(map(self._reviewed, steps))
        return {
            "wild_joker": table.wild_joker.name,
            "jokers": in_deck_order(table.melding.jokers),
            "open_card": first_open_card,
            "steps": reviewed,
            "players": tuple(map(self._summed_up, table.seats)),
        }

    def _new_account(self, seat: Seat) -> _Account:
        advice = self._advice(seat)
        return _Account(_groups(seat, advice), advice.distance if advice else None, advice)

    def _summed_up(self, player: str) -> PlayerReview:
        account, mistakes = self._accounts[player], self._accounts[player].mistakes
        luck = Luck(len(account.chances), account.helped, round(sum(account.chances, 0.0), 4))
        return PlayerReview(
            id=player,
            groups=account.dealt_groups,
            distance=account.dealt_distance,
            decisions=account.decisions,
            mistakes={kind: mistakes[kind] for kind in get_args(Mistake) if kind in mistakes},
            luck=luck if self._has_advice else None,
        )

    def _advice(self, seat: Seat) -> Advice | None:
        if not self._has_advice or FACE_DOWN in seat.cards:
            return None
        pause()
        sight = in_sight(self._table)
        in_view = (*sight.seen_by(seat), *sight.open_pile[-1:])
        return advise(
            cards=tuple(seat.cards),
            wild_joker=sight.wild_joker,
            rules=self._rules,
            seen=tuple(card for card in in_view if card is not FACE_DOWN),
            taken=sight.taken_by(seat),
        )

    def _reviewed(self, step: Step) -> ReviewStep:
        table, move = self._table, step.move
        if move.move == "reshuffle":
            seat, assessed, advice = Seat("", []), Assessed(), None
        else:
            seat, assessed = table.seats[move.player], self._entered(step)
            advice = self._accounts[move.player].advice
        return ReviewStep(
            player=move.player or None,
            move=as_reviewed(move.move, move.pile, move.card),
            cards=tuple(seat.cards),
            groups=_groups(seat, advice),
            open_card=table.open_pile[-1] if table.open_pile else None,
            stock_left=table.stock.left,
            is_out=bool(seat.ending) and seat is not table.winner,
            distance=advice.distance if advice else None,
            outs=advice.outs if advice else None,
            **assessed._asdict(),
        )

    def _entered(self, step: Step) -> Assessed:
        """Enters a move in its player's account, and says what was made of it."""
        move, account = step.move, self._accounts[step.move.player]
        before, after = account.advice, self._advice(self._table.seats[move.player])
        account.advice = after
        if not (before and after and move.move in ("draw", "discard", "declare")):
            return Assessed()
        if move.pile == "stock" and move.card:
            self._enter_luck(move.card, before, account)
        if move.auto:
            return Assessed()
        assessed = self._assessed(step, before, after)
        account.decisions += 1
        if assessed.mistake:
            account.mistakes[assessed.mistake] += 1
        return assessed

    def _assessed(self, step: Step, before: Advice, after: Advice) -> Assessed:
        table, move = self._table, step.move
        if move.move == "draw":
            return assess_draw(step, before, table.melding)
        if move.move == "declare":
            return assess_declaration(before, reasons_of(table.seats[move.player], table))
        return assess_discard(move, before, after)

    def _enter_luck(self, drawn: Card, before: Advice, account: _Account) -> None:
        helpful = {each.card for each in before.helpful}
        if not helpful:  # The hand needed no card.
            return
        stock_before = [drawn, *self._table.stock.without_the_cut_card()]
        helping = [card for card in stock_before if card in helpful]
        account.chances.append(len(helping) / len(stock_before))
        if drawn in helpful:
            account.helped += 1


def _groups(seat: Seat, advice: Advice | None) -> Groups:
    """The hand as its player laid it down or, until they do, as the advice would group it."""
    if seat.groups:
        groups = list(seat.groups)
    elif advice:
        spare = (*advice.spare, advice.discard) if advice.discard else advice.spare
        groups = [*(meld.cards for meld in advice.plan), spare]
    else:
        groups = [in_deck_order(seat.cards)]
    return tuple(group for group in groups if group)
