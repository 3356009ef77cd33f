"""Which melds are excused, and what a loser scores."""

from typing import Literal

from rummy_referee.hands.rules import Rules

Kind = Literal["pure_sequence", "impure_sequence", "set", "ignored", "invalid"]

# The first life is the pure sequences that a hand needs. Both lives is all that it needs.
NO_LIFE, FIRST_LIFE, BOTH_LIVES = 0, 1, 2

_NOTHING: frozenset[Kind] = frozenset()
_PURE: frozenset[Kind] = frozenset({"pure_sequence"})
_MELDS: frozenset[Kind] = frozenset({"pure_sequence", "impure_sequence", "set"})
_EXCUSED_BY_LIVES = {
    "life_by_life": (_PURE, _PURE, _MELDS),
    "both_lives": (_NOTHING, _NOTHING, _MELDS),
    "first_life": (_NOTHING, _MELDS, _MELDS),
    "unmatched": (_MELDS, _MELDS, _MELDS),
}
_LIVES_TO_ESCAPE_FULL_COUNT = {
    "never": NO_LIFE,
    "no_pure_sequence": FIRST_LIFE,
    "missing_life": BOTH_LIVES,
}


def excused_kinds(lives: int, rules: Rules) -> frozenset[Kind]:
    return _EXCUSED_BY_LIVES[rules.deadwood][lives]


def loser_points(deadwood: int, lives: int, had_turn: bool, rules: Rules) -> int:
    cap = rules.max_points
    is_full = deadwood > cap or lives < _LIVES_TO_ESCAPE_FULL_COUNT[rules.full_count]
    points = cap if is_full else deadwood
    if rules.deal_show_half and not had_turn:
        points //= 2
    return points if points >= rules.min_loser_points else min(rules.min_loser_points, cap)
