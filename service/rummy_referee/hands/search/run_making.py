"""The cards that would make a new pure sequence with two that a hand holds."""

from rummy_referee.hands.search.bits import OF_ONE_RANK, SUITED

ACES, KINGS = OF_ONE_RANK, OF_ONE_RANK << 12


def run_makers(places: list[int], discard: int, has_a_life: bool, jokers: int) -> int:
    """Once a hand has its first life, the cards in its runs and its jokers are spoken for.

    Until then all count. Otherwise, under rules that need several runs, making the first of them
    would seem to be a step back.
    """
    held, twice, card = 0, 0, 1
    for place in places:
        if place == discard:
            discard = -1
        else:
            twice |= held & card << place
            held |= card << place
    free = held & SUITED
    if has_a_life:
        free = (_outside_runs(free) | twice) & ~jokers
    # An ace is never in the middle of a run, since K A 2 is none.
    over_one, under_one = _above(free) & ~ACES, _below(free) & ~ACES
    return over_one & under_one | _above(free & over_one) | _below(free & under_one)


def _outside_runs(cards: int) -> int:
    middles = cards & _above(cards) & _below(cards) & ~ACES
    return cards & ~(middles | _above(middles) | _below(middles))


def _above(cards: int) -> int:
    """The next card up from each, in its suit. The ace is above the king."""
    return (cards & ~KINGS) << 1 | (cards & KINGS) >> 12


def _below(cards: int) -> int:
    return (cards & ~ACES) >> 1 | (cards & ACES) << 12
