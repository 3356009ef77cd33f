"""The stock, as far as a log reveals it."""

from collections import Counter, deque
from collections.abc import Sequence

from rummy_referee.deals.moves import Foul
from rummy_referee.hands.cards import Card, Cards, in_deck_order


class Stock:
    """Its cards are always known, as what is left of the pack; their order only if logged.

    Platforms differ on whether the cut card stays in the stock, so it may be left out of any
    listing, and may be drawn for as long as it could be there.
    """

    def __init__(self, cards: Counter[Card], cut_cards: frozenset[Card]) -> None:
        self._cards = cards
        self._cut_cards = cut_cards
        self._order: deque[Card] | None = None

    @property
    def left(self) -> int:
        """The cut card aside."""
        return self._cards.total() - (not self._cut_cards.isdisjoint(self._cards))

    @property
    def is_empty(self) -> bool:
        return not self._cards

    @property
    def may_be_reshuffled(self) -> bool:
        return self.left <= 1

    def list_as(self, order: Cards) -> str | None:
        """Take `order` as the stock from now on, or say how it differs from what must be there."""
        listed = Counter(order)
        missing = self._cards - listed
        if missing.total() == 1 and missing.keys() <= self._cut_cards:
            self._cards, self._cut_cards = self._cards - missing, frozenset()
        self._order = deque(order)
        return difference(listed, self._cards)

    def draw(self, card: Card) -> None:
        if not self._cards:
            raise Foul("pile_empty", "The stock is empty.")
        if self._order and (top := self._order.popleft()) is not card:
            raise Foul("wrong_card", f"The top card of the stock is {top}, not {card}.")
        if card not in self._cards:
            raise Foul("wrong_card", f"No {card} can be in the stock.")
        self._cards[card] -= 1
        if not self._cards[card]:
            del self._cards[card]

    def reshuffle(self, open_cards: Sequence[Card], order: Cards | None) -> None:
        self._cut_cards = self._cut_cards.intersection(self._cards)
        if not self.may_be_reshuffled:
            raise Foul("early_reshuffle", f"The stock still has {self.left} cards.")
        self._cards.update(open_cards)
        self._order = None
        if order is not None and (wrong := self.list_as(order)):
            raise Foul("cards_differ", f"The new stock {wrong}.")


def difference(given: Counter[Card], due: Counter[Card]) -> str | None:
    parts = [
        f"{verb} {_some(cards)}"
        for verb, cards in (("lacks", due - given), ("should not have", given - due))
        if cards
    ]
    return " and ".join(parts) or None


def _some(cards: Counter[Card], most: int = 8) -> str:
    listed = in_deck_order(cards.elements())
    return " ".join(listed[:most]) + (f" (and {len(listed) - most} more)" if listed[most:] else "")
