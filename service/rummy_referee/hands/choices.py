"""The choices of a turn, each with its value. Advice and review both go by these."""

from typing import Literal, NamedTuple

from rummy_referee.hands.cards import Card
from rummy_referee.hands.penalties import cost_of, drop_after
from rummy_referee.hands.prospects import Prospect, SearchedHand
from rummy_referee.hands.valuation import Forecast, Valuation

Pile = Literal["stock", "open"]


class Throw(NamedTuple):
    """A discard. If the hand that it leaves is a win, its forecast is that of declaring."""

    card: Card
    hand: Prospect
    forecast: Forecast
    value: float


class DrawChoices(NamedTuple):
    """The values of what a player may do before drawing; None for what they may not."""

    stock: float
    open: float | None
    drop: float | None

    @property
    def pile(self) -> Pile:
        return "open" if self.open is not None and self.open > self.stock else "stock"

    @property
    def playing_on(self) -> float:
        return self.stock if self.open is None else max(self.stock, self.open)

    @property
    def should_drop(self) -> bool:
        return self.drop is not None and self.drop > self.playing_on

    @property
    def best(self) -> float:
        return self.playing_on if self.drop is None else max(self.playing_on, self.drop)


def throws_by_value(hand: SearchedHand, valuation: Valuation, taken: Card | None) -> list[Throw]:
    """The best comes first. `taken` is the card just drawn, if it came from the open pile."""
    throws = []
    for card in hand.discards(taken):
        kept = hand.prospect(card)
        if kept.distance == 0:
            forecast = valuation.declaring()
        else:
            forecast = valuation.waiting(kept, is_a_gift(card, valuation))
        throws.append(Throw(card, kept, forecast, forecast.value))
    return sorted(throws, key=_rank)


def _rank(throw: Throw) -> tuple[float, ...]:
    """Values tie where the hand will be dropped. The best hand is then kept, in case."""
    kept = throw.hand
    return -throw.value, -kept.jokers, kept.distance, kept.unmelded, throw.card.place


def is_a_gift(card: Card, valuation: Valuation) -> bool:
    """Whether the card is a joker that the next player may pick up."""
    melding = valuation.situation.melding
    return card in melding.jokers and card not in melding.unpickable


def draw_choices(hand: Prospect, after_open: Throw | None, valuation: Valuation) -> DrawChoices:
    """`after_open` is the best throw once the open card is taken, if it may be."""
    # A stock card can always be thrown again. Without this floor, an error of the fit could
    # have a player take the open card and throw it back, turn after turn.
    stock = max(valuation.drawing(hand).value, valuation.waiting(hand).value)
    rules, drop = valuation.situation.melding.rules, None
    if rules.drops_allowed:
        drop = -cost_of(drop_after(valuation.situation.turns_played), rules)
    return DrawChoices(stock, after_open.value if after_open else None, drop)


def in_hundredths(points: float) -> float:
    return round(points, 2) + 0.0  # The sum turns -0.0 into 0.0.
