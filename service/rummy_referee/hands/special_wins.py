"""The wins of 21-card rummy that need no lives."""

from collections import Counter
from typing import Literal

from rummy_referee.hands.cards import Cards, Groups
from rummy_referee.hands.melding import SMALLEST_MELD, Melding
from rummy_referee.hands.melds import is_tunnela

SpecialWin = Literal["three_tunnelas", "eight_dublees", "eight_jokers"]

_TUNNELAS, _DUBLEES, _JOKERS = 3, 8, 8


def special_win(groups: Groups, melding: Melding) -> SpecialWin | None:
    if sum(is_tunnela(cards, melding) for cards in groups) >= _TUNNELAS:
        return "three_tunnelas"
    if sum(len(cards) == 2 and cards[0] == cards[1] for cards in groups) >= _DUBLEES:
        return "eight_dublees"
    if any(len(cards) >= _JOKERS and melding.jokers.issuperset(cards) for cards in groups):
        return "eight_jokers"
    return None


def groups_for_a_special_win(cards: Cards, melding: Melding) -> Groups | None:
    """Only the groups that make it. They never take more than a hand's cards."""
    counts = Counter(cards)

    def alike(size: int) -> list[Cards]:
        return [(card,) * size for card, count in counts.items() for _ in range(count // size)]

    tunnelas = [group for group in alike(SMALLEST_MELD) if is_tunnela(group, melding)]
    jokers = tuple(card for card in cards if card in melding.jokers)
    for groups in (tuple(tunnelas[:_TUNNELAS]), tuple(alike(2)[:_DUBLEES]), (jokers[:_JOKERS],)):
        if special_win(groups, melding) and sum(map(len, groups)) <= melding.rules.hand_size:
            return groups
    return None
