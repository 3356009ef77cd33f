"""The stock, as far as a log reveals it."""

from collections import Counter, deque
from collections.abc import Iterable, Sequence

from rummy_referee.deals.moves import Foul
from rummy_referee.hands.cards import FACE_DOWN, Card, Cards, in_deck_order


class Stock:
    """Its cards are what is left of the pack, and their order is known only if it was logged.

    Where a log leaves some cards face down, in hands or on the open pile, `unseen` has those too.
    Platforms differ on whether the cut card stays in the stock, so it may be left out of any
    listing, and may be drawn for as long as it could be there.
    """

    def __init__(self, unseen: Counter[Card], cut_cards: frozenset[Card], size: int) -> None:
        self.unseen = unseen
        self.size = size
        self._cut_cards = cut_cards
        self._order: deque[Card] = deque()

    @property
    def left(self) -> int:
        """How many cards it has, not counting the cut card."""
        if self._cut_cards.isdisjoint(self.unseen):
            return self.size
        return max(self.size - 1, 0)

    @property
    def may_be_reshuffled(self) -> bool:
        return self.size <= 2 and self.left <= 1

    @property
    def _some_unseen_are_elsewhere(self) -> bool:
        """Whether some cards lie face down, in a hand or on the open pile."""
        return self.size < self.unseen.total()

    def must_have_been_reshuffled(self, drawn: Card | None) -> bool:
        if not self.may_be_reshuffled:
            return False
        if drawn is None:
            return not self.left
        if self._some_unseen_are_elsewhere:
            return not self.left or drawn not in self.unseen
        return drawn is not self._order[0] if self._order else drawn not in self.unseen

    def list_as(self, order: Cards) -> str | None:
        """Take `order` as the stock from now on, or say how it differs from what must be there."""
        listed, unseen = Counter(order), self.unseen
        missing = unseen - listed
        lacks_only_the_cut_card = missing.total() == 1 and missing.keys() <= self._cut_cards
        if self._some_unseen_are_elsewhere or lacks_only_the_cut_card:
            unseen = unseen - missing
        if wrong := difference(listed, unseen):
            return wrong
        if self.size == self.unseen.total() > len(order):
            self.unseen, self._cut_cards, self.size = unseen, frozenset(), len(order)
        self._order = deque(order)
        return None

    def draw(self, card: Card | None) -> Card:
        """With no card named it gives the top one, which is face down if the order is not known."""
        if not self.size:
            raise Foul("pile_empty", "The stock is empty.")
        top = self._order[0] if self._order else card or FACE_DOWN
        if card and card is not top:
            raise Foul("wrong_card", f"The top card of the stock is {top}, not {card}.")
        if top is not FACE_DOWN and top not in self.unseen:
            raise Foul("wrong_card", f"No {top} can be in the stock.")
        if self._order:
            self._order.popleft()
        self.size -= 1
        self.turn_up(top)
        return top

    def without_the_cut_card(self) -> list[Card]:
        """Its cards, less the last that could be the cut card."""
        cards = list(self._order or self.unseen.elements())
        if may_be_cut := [at for at, card in enumerate(cards) if card in self._cut_cards]:
            del cards[may_be_cut[-1]]
        return cards

    def turn_up(self, *cards: Card) -> None:
        unseen = self.unseen
        for card in cards:
            copies = unseen.get(card, 0)
            if copies > 1:
                unseen[card] = copies - 1
            else:
                unseen.pop(card, None)

    def turn_down(self, cards: Iterable[Card]) -> None:
        self.unseen.update(card for card in cards if card is not FACE_DOWN)

    def reshuffled(self, open_cards: Sequence[Card], order: Cards | None) -> "Stock":
        if not self.may_be_reshuffled:
            raise Foul("early_reshuffle", f"The stock still has {self.left} cards.")
        cut_cards = self._cut_cards.intersection(self.unseen)
        stock = Stock(self.unseen.copy(), cut_cards, self.size + len(open_cards))
        stock.turn_down(open_cards)
        if order is not None and (wrong := stock.list_as(order)):
            raise Foul("cards_differ", f"The new stock {wrong}.")
        return stock


def difference(given: Counter[Card], due: Counter[Card]) -> str | None:
    parts = [
        f"{verb} {_some(cards)}"
        for verb, cards in (("lacks", due - given), ("should not have", given - due))
        if cards
    ]
    return " and ".join(parts) or None


def _some(cards: Counter[Card], most: int = 8) -> str:
    listed = [card for card in in_deck_order(cards.elements()) if card is not FACE_DOWN]
    more = f" (and {len(listed) - most} more)" if len(listed) > most else ""
    named, unknown = " ".join(listed[:most]) + more, cards[FACE_DOWN]
    if not unknown:
        return named
    unnamed = "one unknown card" if unknown == 1 else f"{unknown} unknown cards"
    return f"{named} and {unnamed}" if named else unnamed
