"""How kind the cards were to one player."""

from dataclasses import dataclass, field
from math import sqrt
from typing import Annotated, Literal

from rummy_referee.hands.cards import Card
from rummy_referee.hands.choices import in_hundredths
from rummy_referee.hands.prospects import CardSet, is_in
from rummy_referee.hands.rules import Rules
from rummy_referee.hands.terms import full_count

LuckWord = Literal["very unlucky", "unlucky", "average", "lucky", "very lucky"]

# These are shares of a full count, against one player: 10 and 30 points of 80.
_SOME_LUCK, _MUCH_LUCK = 1 / 8, 3 / 8


@dataclass(frozen=True)
class Luck:
    """How kind the deal and the stock were. The player's choices have no part in it."""

    draws: Annotated[int, "Draws from the stock, while the hand still needed a card."]
    helpful: Annotated[int, "Those that helped."]
    expected: Annotated[float, "How many should have, given the cards that were in the stock."]
    points: Annotated[
        float, "The value of the first turn, and what each stock card added beyond the expected."
    ] = field(default=0.0, kw_only=True)
    word: Annotated[LuckWord, "`points` in a word."] = field(default="average", kw_only=True)


@dataclass
class LuckTally:
    draws: int = 0
    helpful: int = 0
    expected: float = 0.0
    points: float = 0.0

    def add_draw(self, drawn: Card, rest_of_stock: list[Card], helpful: CardSet) -> None:
        if not helpful:  # The hand needed no card.
            return
        stock = [drawn, *rest_of_stock]
        self.draws += 1
        self.expected += len([card for card in stock if is_in(card, helpful)]) / len(stock)
        if is_in(drawn, helpful):
            self.helpful += 1

    def summed_up(self, players: int, rules: Rules) -> Luck:
        points = in_hundredths(self.points)
        # More players make for a larger win, and so for wider swings.
        word = _in_a_word(points / full_count(rules) / sqrt(players - 1))
        return Luck(self.draws, self.helpful, round(self.expected, 4), points=points, word=word)


def _in_a_word(share: float) -> LuckWord:
    if abs(share) < _SOME_LUCK:
        return "average"
    if share > 0:
        return "lucky" if share < _MUCH_LUCK else "very lucky"
    return "unlucky" if -share < _MUCH_LUCK else "very unlucky"
