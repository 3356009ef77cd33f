"""Hands and rules that several tests use."""

from pathlib import Path

from rummy_referee.conformance.hands import deal_hand
from rummy_referee.hands.rules import OPTIONS, Rules
from tests.support.naive import LADDER, POINTS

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


def any_options(random, **fixed):
    """Drawn from the product's own list, so that a new option is tested without being named."""
    while True:
        options = {
            option.name: any_value(random, option) for option in OPTIONS if random.random() < 0.4
        }
        options |= fixed
        if can_be_met(options):
            return options


def any_value(random, option):
    if option.minimum is None:
        return random.choice(option.choices or (True, True, False))
    ends = (option.minimum, option.minimum + 1, option.maximum)
    return random.choice([*ends, random.randint(option.minimum, option.maximum)])


def can_be_met(options):
    rules = POINTS | options
    sequences = rules["pure_sequences"] + rules["second_sequence"]
    return 3 * sequences + rules["four_card_sequence"] <= rules["hand_size"]


def hand_under_any_options(random, style, extra=0, **fixed):
    options = any_options(random, **fixed)
    return deal_hand(random, style, Rules(**options), extra), options


def crowded_hand(random, extra=0, **fixed):
    """Ten cards that lie near the cut card, so that twins and wild cards in their place abound."""
    fixed = {"hand_size": 10, "decks": 3, "printed_jokers_per_deck": 2, **fixed}
    place = random.choice([0, 1, 6, 12])
    near = [LADDER[(place + step) % 13] + "H" for step in random.sample(range(-5, 6), 4)]
    near += [
        LADDER[(place + step) % 13] + suit
        for step, suit in ((0, "H"), (0, "S"), (1, "H"), (-1, "H"), (3, "D"))
    ]
    cards = random.sample(sorted({*near, "JK"}) * 3 + ["JK"] * 3, fixed["hand_size"] + extra)
    return cards, LADDER[place] + "H", any_options(random, **fixed)


# The slowest request to `advise` that is known.
SLOW_ADVICE = {
    "op": "advise",
    "request": {
        "cards": "10H 6C 6H 6H 7D 7H 7S 8H 9H JH JK JK KH QH",
        "wild_joker": "7H",
        "rules": {
            "decks": 3,
            "printed_jokers_per_deck": 1,
            "max_set_size": 6,
            "joker_only_group": "invalid",
            "loose_jokers": False,
            "tunnela": True,
            "deadwood": "first_life",
            "full_count": "never",
            "pure_sequences": 3,
            "second_sequence": False,
            "four_card_sequence": True,
            "max_jokers_in_sequence": 3,
            "neighbour_jokers": True,
        },
    },
}
