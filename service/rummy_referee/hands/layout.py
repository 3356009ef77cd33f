"""Turning the search's melds into groups of real cards, with a home for each joker."""

from collections.abc import Iterable

from rummy_referee.hands.cards import Card, Cards, Groups, WildJoker
from rummy_referee.hands.melds import PURE_RUNS, SMALLEST_MELD, read_group
from rummy_referee.hands.rules import Rules
from rummy_referee.hands.search import Meld


def lay_out(
    opening: Groups, melds: Iterable[Meld], rest: list[Card], wild_joker: WildJoker, rules: Rules
) -> Groups:
    """The opening, then sequences, then sets, then what is left of `rest` as one group."""
    jokers = [card for card in rest if card in wild_joker.jokers]
    loose = [card for card in rest if card not in wild_joker.jokers]
    sequences: list[list[Card]] = []
    sets: list[list[Card]] = []
    for meld in melds:
        for card in meld.naturals:
            loose.remove(card)
        group = [*meld.naturals, *(jokers.pop() for _ in range(meld.jokers))]
        (sequences if meld.is_sequence else sets).append(group)
    loose += _house(jokers, sequences, sets, rules)
    in_order = [_as_it_reads(tuple(cards), wild_joker, rules) for cards in sequences]
    return (*opening, *in_order, *map(tuple, sets), *([tuple(loose)] if loose else []))


def _house(
    jokers: list[Card], sequences: list[list[Card]], sets: list[list[Card]], rules: Rules
) -> list[Card]:
    """Put spare jokers where they spoil nothing, and return those that fit nowhere."""
    if sequences:
        sequences[-1] += jokers
        return []
    if len(jokers) >= SMALLEST_MELD and rules.joker_only_group == "sequence":
        sequences.append(jokers)
        return []
    while len(jokers) >= SMALLEST_MELD:
        sets.append([jokers.pop() for _ in range(SMALLEST_MELD)])
    for cards in sets:
        while jokers and len(cards) < rules.max_set_size:
            cards.append(jokers.pop())
    return jokers


def _as_it_reads(cards: Cards, wild_joker: WildJoker, rules: Rules) -> Cards:
    """A sequence from low to high, with each joker in the place that it fills."""
    if wild_joker.jokers.isdisjoint(cards):
        return cards
    reads_as = read_group(cards, wild_joker, rules)[1]
    if reads_as is None:
        return cards
    return tuple(cards[reads_as.index(place)] for place in PURE_RUNS[frozenset(reads_as)])
