"""Following each player's hand where a log gives it after every turn, and not the cards moved."""

from collections import Counter

from rummy_referee.deals.moves import Move, Violation
from rummy_referee.hands.cards import Cards, cards_of, in_deck_order
from rummy_referee.logs.deal import LoggedDeal
from rummy_referee.printing import counted
from rummy_referee.refusals import quote


class TurnHands:
    """A hand may gain one card for each draw since it was last seen."""

    def __init__(self, deal: LoggedDeal, hand_size: int) -> None:
        self._hand_size = hand_size
        self._last_seen = {seat.player: seat.dealt for seat in deal.seats if seat.dealt}
        self._draws_since: Counter[str] = Counter()
        self.violation: Violation | None = None
        if deal.hands_after_turns:
            for index, move in enumerate(deal.moves):
                self._follow(index, move, deal.hands_after_turns.get(index))

    def last_hand_of(self, player: str) -> Cards | None:
        """None if they have drawn since it was last seen."""
        is_known = player in self._draws_since and not self._draws_since[player]
        return self._last_seen.get(player) if is_known else None

    def _follow(self, index: int, move: Move, hand_after: Cards | None) -> None:
        if move.move == "draw":
            self._draws_since[move.player] += 1
        if hand_after:
            self._see(index, move.player, hand_after)
        if move.groups:
            if move.move == "declare":  # It may have been logged as a turn of its own as well.
                self._draws_since[move.player] = max(self._draws_since[move.player], 1)
            self._see(index, move.player, tuple(cards_of(move.groups)))

    def _see(self, index: int, player: str, hand: Cards) -> None:
        last, draws = self._last_seen.get(player), self._draws_since[player]
        new = in_deck_order((Counter(hand) - Counter(last or hand)).elements())
        if len(new) > draws and not self.violation:
            gained = f"{quote(player)} has gained {' '.join(new)}"
            self.violation = Violation(
                index, "cards_differ", f"{gained} in {counted(draws, 'turn')}."
            )
        if len(hand) == self._hand_size:
            self._last_seen[player], self._draws_since[player] = hand, 0
