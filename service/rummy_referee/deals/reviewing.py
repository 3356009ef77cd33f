"""A deal move by move, with each choice beside the best one that its player could see."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, TypedDict, get_args

from rummy_referee.deals.moves import Move, MoveName
from rummy_referee.deals.replaying import Replay, replay_of, table_for
from rummy_referee.deals.shuffling import DealtHand
from rummy_referee.deals.state import in_sight, reasons_of
from rummy_referee.deals.table import Seat, Step, Table
from rummy_referee.hands.advice import Advice, Pile, advise, why_no_advice
from rummy_referee.hands.cards import FACE_DOWN, Card, Cards, Groups, WildJoker, in_deck_order
from rummy_referee.hands.rules import Rules
from rummy_referee.pausing import pause
from rummy_referee.printing import counted

Mistake = Literal[
    "wrong_show",
    "missed_win",
    "lost_ground",
    "passed_helpful_card",
    "took_useless_card",
    "fewer_outs",
]
ReviewedMove = TypedDict(
    "ReviewedMove",
    {
        "move": Annotated[MoveName, "The kind of move."],
        "from": Annotated[Pile | None, "The pile, for a draw; else null."],
        "card": Annotated[Card | None, "The card drawn or thrown, if there is one to name."],
    },
)
ReviewedMove.__doc__ = "A move that was made, or the best that could have been."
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
    advice: Advice | None
    """On the hand as it stands."""
    decisions: int = 0
    mistakes: Counter[Mistake] = field(default_factory=Counter)
    chances: list[float] = field(default_factory=list)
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
        self._accounts = {seat.id: _Account(self._advice(seat)) for seat in table.seats.values()}

    def of(self, steps: Iterable[Step]) -> dict[str, Any]:
        """The fields that a Review adds. The table is walked as `steps` is read."""
        table, accounts = self._table, self._accounts
        open_card = table.open_pile[0]
        dealt = [
            (s.id, _groups(s, accounts[s.id].advice), accounts[s.id].advice)
            for s in table.seats.values()
        ]
        return {
            "wild_joker": table.wild_joker.name,
            "jokers": in_deck_order(table.melding.jokers),
            "open_card": open_card,
            "steps": tuple(map(self._step, steps)),
            "players": tuple(self._summed_up(*each) for each in dealt),
        }

    def _summed_up(self, player: str, groups: Groups, dealt: Advice | None) -> PlayerReview:
        account = self._accounts[player]
        luck = Luck(len(account.chances), account.helped, round(sum(account.chances, 0.0), 4))
        return PlayerReview(
            id=player,
            groups=groups,
            distance=dealt.distance if dealt else None,
            decisions=account.decisions,
            mistakes={
                kind: account.mistakes[kind]
                for kind in get_args(Mistake)
                if kind in account.mistakes
            },
            luck=luck if self._has_advice else None,
        )

    def _advice(self, seat: Seat) -> Advice | None:
        if not self._has_advice or FACE_DOWN in seat.cards:
            return None
        pause()
        sight = in_sight(self._table)
        seen = [
            card for card in (*sight.seen_by(seat), *sight.open_pile[-1:]) if card is not FACE_DOWN
        ]
        return advise(
            tuple(seat.cards),
            sight.wild_joker,
            self._rules,
            tuple(seen),
            None,
            sight.taken_by(seat),
        )

    def _step(self, step: Step) -> ReviewStep:
        table, move = self._table, step.move
        seat = table.seats.get(move.player) or Seat("", [])
        advice = best = mistake = explanation = None
        if account := self._accounts.get(move.player):
            before, advice = account.advice, self._advice(seat)
            account.advice = advice
            if before and advice and move.move in ("draw", "discard", "declare"):
                judge = self._judge_draw if move.move == "draw" else self._judge_throw
                best, mistake, explanation = judge(step, before, advice, account)
                account.decisions += 1
                account.mistakes.update([mistake] if mistake else ())
        return ReviewStep(
            player=move.player or None,
            move=_as_reviewed(move.move, move.pile, move.card),
            cards=tuple(seat.cards),
            groups=_groups(seat, advice),
            open_card=table.open_pile[-1] if table.open_pile else None,
            stock_left=table.stock.left,
            is_out=bool(seat.ending) and seat is not table.winner,
            distance=advice.distance if advice else None,
            outs=advice.outs if advice else None,
            best=best,
            mistake=mistake,
            explanation=explanation,
        )

    def _judge_draw(self, step: Step, before: Advice, _: Advice, account: _Account) -> "_Judged":
        helpful, card, top = {each.card for each in before.helpful}, step.move.card, step.open_card
        is_worth_taking = top in helpful and top not in self._table.melding.unpickable
        best = (
            _as_reviewed("draw", "open", top) if is_worth_taking else _as_reviewed("draw", "stock")
        )
        if step.move.pile == "stock" and helpful and card:
            account.chances.append(self._chance(helpful, card))
            account.helped += card in helpful
        if step.move.pile == "stock" and is_worth_taking:
            why = f"The open {top} would have brought you a card nearer to a win, for certain."
            return best, "passed_helpful_card", why
        if step.move.pile == "open" and helpful and card not in helpful:
            why = f"The open {card} brings you no nearer to a win. A stock card might have."
            return best, "took_useless_card", why
        return best, None, None

    def _chance(self, helpful: set[Card], drawn: Card) -> float:
        """That a card of the stock, as it was before the draw, would help."""
        stock = self._table.stock
        cards = [drawn, *stock.without_the_cut_card()]
        return sum(card in helpful for card in cards) / len(cards)

    def _judge_throw(self, step: Step, before: Advice, after: Advice, _: _Account) -> "_Judged":
        move, first, seat = step.move, before.discards[0], self._table.seats[step.move.player]
        best = _as_reviewed("discard" if first.distance else "declare", None, first.card)
        if move.move == "declare":
            if not (reasons := reasons_of(seat, self._table)):
                return best, None, None
            could = "" if first.distance else " Grouped another way, your cards would have won."
            return best, "wrong_show", f"This show was not valid. {reasons[0].message}{could}"
        if not first.distance:
            return best, "missed_win", f"You could have declared and won, by throwing {first.card}."
        if after.distance > first.distance:
            why = f"Throwing {move.card} left you {counted(after.distance, 'card')} from a win."
            return best, "lost_ground", f"{why} Throwing {first.card} leaves {first.distance}."
        if after.outs < first.outs:
            outs = f"{counted(after.outs, 'unseen card')} that could help you"
            why = f"Throwing {move.card} left {outs}. Throwing {first.card} leaves {first.outs}."
            return best, "fewer_outs", why
        return best, None, None


_Judged = tuple[ReviewedMove, Mistake | None, str | None]


def _as_reviewed(move: MoveName, pile: Pile | None, card: Card | None = None) -> ReviewedMove:
    return {"move": move, "from": pile, "card": card}


def _groups(seat: Seat, advice: Advice | None) -> Groups:
    """As the player laid them down, if they have."""
    if seat.groups or not advice:
        return tuple(filter(None, seat.groups or [in_deck_order(seat.cards)]))
    spare = (*advice.spare, advice.discard) if advice.discard else advice.spare
    return tuple(filter(None, (*(meld.cards for meld in advice.plan), spare)))
