"""A deal move by move, with each choice priced against the best that its player could see."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, NamedTuple, Self, get_args

from rummy_referee.deals.assessing import Assessor
from rummy_referee.deals.luck import Luck
from rummy_referee.deals.mistakes import Assessed, Mistake, ReviewedMove, as_reviewed
from rummy_referee.deals.moves import Move
from rummy_referee.deals.replaying import Replay, replay_of, table_for
from rummy_referee.deals.shuffling import DealtHand
from rummy_referee.deals.table import Seat, Step, Table
from rummy_referee.hands.advice import discards_for_a_win, why_no_advice
from rummy_referee.hands.cards import Card, Cards, Groups, WildJoker, in_deck_order
from rummy_referee.hands.choices import in_hundredths
from rummy_referee.hands.rules import Rules

_Plan = Annotated[Groups, "The cards in their planned groups, with any spare ones last."]
_Distance = Annotated[int | None, "As in `advise` for a win; null under rules with no advice."]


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
    outs: Annotated[int | None, "As in `advise` for a win, by what the player could see."]
    best: Annotated[
        ReviewedMove | None, "The choice of most value; null for a move that is not judged."
    ]
    mistake: Annotated[Mistake | None, "What went wrong, if `cost` is 2 or more; else null."]
    explanation: Annotated[str | None, "The mistake, for a learner. The wording may change."]
    cost: Annotated[
        float | None, "The points that it loses against `best`; null if it is not judged."
    ] = field(default=None, kw_only=True)
    would_help: Annotated[
        Cards, "With a mistake, the unseen cards that help the hand that `best` keeps or draws to."
    ] = field(default=(), kw_only=True)


@dataclass(frozen=True)
class IllegalStep:
    """The move that `violation` speaks of. It follows the last of `steps`."""

    player: Annotated[str | None, "Who moved; null for a reshuffle."]
    move: Annotated[ReviewedMove, "What they did."]

    @classmethod
    def of(cls, move: Move) -> Self:
        return cls(move.player or None, as_reviewed(move.move, move.pile, move.card))


@dataclass(frozen=True)
class PlayerReview:
    """One player's hand as dealt, their play and their luck."""

    id: Annotated[str, "The player's id."]
    groups: _Plan
    distance: _Distance
    decisions: Annotated[int, "How many of their moves were judged."]
    mistakes: Annotated[dict[Mistake, int], "How many of each kind that they made."]
    luck: Annotated[Luck | None, "Null under rules with no advice."]
    cost: Annotated[float, "The points that their mistakes cost."] = field(
        default=0.0, kw_only=True
    )


@dataclass(frozen=True)
class Review(Replay):
    """The answer of `review`: that of `replay`, and more."""

    wild_joker: Annotated[str | None, "The cut card, or its rank."]
    jokers: Annotated[Cards, "The cards that are jokers in this deal."]
    open_card: Annotated[Card, "The first card of the open pile."]
    steps: Annotated[tuple[ReviewStep, ...], "One for each legal move."]
    players: Annotated[tuple[PlayerReview, ...], "In turn order."]
    illegal_step: Annotated[IllegalStep | None, "Null if every move was legal."] = field(
        default=None, kw_only=True
    )


class _Shown(NamedTuple):
    """A hand as a review shows it."""

    groups: Groups
    distance: int | None = None
    outs: int | None = None


@dataclass
class _Account:
    """One player's deal so far."""

    assessor: Assessor
    dealt: _Shown
    decisions: int = 0
    mistakes: Counter[Mistake] = field(default_factory=Counter)
    cost: float = 0.0

    def enter(self, assessed: Assessed) -> None:
        if assessed.cost is None:
            return
        self.decisions += 1
        if assessed.mistake:
            self.mistakes[assessed.mistake] += 1
            self.cost += assessed.cost


def review(
    players: Sequence[DealtHand],
    wild_joker: WildJoker,
    open_card: Card,
    moves: Sequence[Move],
    rules: Rules,
    stock: Cards | None = None,
    view: str | None = None,
    seed: str | None = None,
    toss: Mapping[str, Card] | None = None,
) -> Review:
    table = table_for(players, wild_joker, open_card, moves, rules, stock, view, seed, toss)
    reviewed = Reviewer(table).of(table.walk(enumerate(moves)))
    return Review(**vars(replay_of(table, view)), **reviewed)


class Reviewer:
    def __init__(self, table: Table, knows_the_jokers: bool = True) -> None:
        self._table = table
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
            "illegal_step": IllegalStep.of(table.illegal_move) if table.illegal_move else None,
        }

    def _new_account(self, seat: Seat) -> _Account:
        assessor = Assessor(self._table, seat, self._has_advice)
        return _Account(assessor, _shown(seat, assessor))

    def _summed_up(self, player: str) -> PlayerReview:
        table, account = self._table, self._accounts[player]
        mistakes, luck = account.mistakes, account.assessor.luck
        return PlayerReview(
            id=player,
            groups=account.dealt.groups,
            distance=account.dealt.distance,
            decisions=account.decisions,
            mistakes={kind: mistakes[kind] for kind in get_args(Mistake) if kind in mistakes},
            luck=luck.summed_up(len(table.seats), table.rules) if self._has_advice else None,
            cost=in_hundredths(account.cost),
        )

    def _reviewed(self, step: Step) -> ReviewStep:
        table, move = self._table, step.move
        if move.move == "reshuffle":
            seat, assessed, shown = Seat("", []), Assessed(), _Shown(())
        else:
            seat, account = table.seats[move.player], self._accounts[move.player]
            assessed = account.assessor.assess(step)
            account.enter(assessed)
            shown = _shown(seat, account.assessor)
        return ReviewStep(
            player=move.player or None,
            move=as_reviewed(move.move, move.pile, move.card),
            cards=tuple(seat.cards),
            open_card=table.open_pile[-1] if table.open_pile else None,
            stock_left=table.stock.left,
            is_out=bool(seat.ending) and seat is not table.winner,
            **shown._asdict(),
            **assessed._asdict(),
        )


def _shown(seat: Seat, assessor: Assessor) -> _Shown:
    """The groups are those that the player laid down or, until they do, those of a nearest win."""
    if not assessor.view:
        return _Shown(_not_empty(seat.groups or [in_deck_order(seat.cards)]))
    hand, situation, taken = assessor.view
    discard = discards_for_a_win(hand, situation.unseen, taken)[0].card if hand.has_drawn else None
    distance, helpful = hand.nearness(discard)
    plan = hand.plan(discard)
    spare = (*plan.spare, discard) if discard else plan.spare
    groups = seat.groups or [*(cards for cards, _ in plan.melds), spare]
    return _Shown(_not_empty(groups), distance, situation.unseen.count(helpful))


def _not_empty(groups: Iterable[Cards]) -> Groups:
    return tuple(group for group in groups if group)
