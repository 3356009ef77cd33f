"""Each test's name, and the rigging that it looks for in plain words."""

KINDS = {
    "cards_uniform": "Some card comes up too often or too seldom",
    "jokers_overall": "Jokers are withheld or added",
    "impossible_deals": "Cards are dealt that the pack does not have",
    "stated_pack": "The pack is not the one that the rules state",
    "repeated_deals": "The same cards are dealt again",
    "cut_card": "The cut card is chosen",
    "card_positions": "The shuffle favours certain places for certain cards",
    "hand_quality_overall": "All hands are made better or worse",
    "hand_spread": "The hands of a deal are evened out, or set apart",
    "hand_quality_by_player": "A player gets better or worse hands",
    "jokers_by_player": "A player gets more jokers",
    "pure_sequences_by_player": "A player gets more pure sequences",
    "draws_by_player": "The stock favours or starves a player, or they can see it",
    "hand_quality_by_seat": "A seat gets better or worse hands",
    "jokers_by_seat": "A seat gets more jokers",
    "pure_sequences_by_seat": "A seat gets more pure sequences",
    "hand_quality_by_group": "A group of players gets better or worse hands",
    "jokers_by_group": "A group gets more jokers",
    "draws_by_group": "The stock favours or starves a group, or they can see it",
}
