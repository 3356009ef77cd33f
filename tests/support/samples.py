"""Hands and rules that several tests use."""

from pathlib import Path

from rummy_referee.conformance.hands import deal_hand
from rummy_referee.hands.rules import Rules

ROOT = Path(__file__).parents[2]

WINNING = "4C 5C 6C 7C | KS QS JK | 2D 3D 4D | 10H 10D QH"  # Queens wild.

# Wild joker, groups, reasons, deadwood.
WORKED = [
    (
        None,
        "A♦ 3♦ 4♦ | Q♠ J♠ 🃏 | 3♥ 3♦ 3♠ | 4♣ 4♣ 6♣ 7♣",
        ["missing_pure_sequence", "sequence_gap", "duplicate_in_sequence"],
        67,
    ),
    ("Q♥", "A♦ 2♦ 3♦ 4♦ | Q♠ Q♣ 🃏 | 3♥ 3♦ 3♠ | 5♣ Q♥ 5♦", ["missing_second_sequence"], 19),
    (None, "4♣ 5♣ 6♣ 7♣ | 6♠ 7♠ 🃏 | 2♦ 3♦ 4♦ | 3♥ 3♥ 3♠", ["duplicate_in_set"], 9),
    (
        "Q♥",
        "4♣ 5♣ 6♣ | K♠ Q♠ 🃏 | 2♦ 3♦ 4♦ | 10♥ 10♦ 10♠ 10♣ Q♥",
        ["wrong_card_count", "set_too_large"],
        40,
    ),
    ("Q♥", "4♣ 5♣ 6♣ 7♣ | K♠ Q♠ 🃏 | 2♦ 3♦ 4♦ | 10♥ 10♦ Q♥", [], 0),
]

HAND_OPTIONS = {
    "decks": [1, 2, 3, 3],
    "printed_jokers_per_deck": [0, 1, 2],
    "max_set_size": [4, 4, 5, 13],
    "joker_only_group": ["set", "sequence"],
    "loose_jokers": [False, True],
    "tunnela": [False, True],
    "deadwood": ["life_by_life", "life_by_life", "both_lives", "first_life", "unmatched"],
    "full_count": ["never", "never", "no_pure_sequence", "missing_life"],
    "max_points": [20, 60, 80, 130],
    "min_loser_points": [0, 0, 2, 30],
    "deal_show_half": [False, True],
    "invalid_declaration": [0, 40, 80, 130],
}


def hand_under_any_options(random, style, size=13):
    options = {name: random.choice(values) for name, values in HAND_OPTIONS.items()}
    return deal_hand(random, style, Rules(**options), size), options
