"""The pack, and whether given cards can have come from it."""

from collections import Counter
from collections.abc import Sequence
from operator import ne

from rummy_referee.hands.cards import DECK, PRINTED_JOKER, Card, in_deck_order
from rummy_referee.hands.rules import Rules
from rummy_referee.refusals import ImpossibleHand, Path


def new_pack(rules: Rules) -> list[Card]:
    return [*DECK, *[PRINTED_JOKER] * rules.printed_jokers_per_deck] * rules.decks


def copies_in_pack(card: Card, rules: Rules) -> int:
    return rules.decks * (rules.printed_jokers_per_deck if card is PRINTED_JOKER else 1)


def surplus(cards: Sequence[Card], rules: Rules) -> list[tuple[Card, str]]:
    """Each card that is there more often than in the pack, with a sentence that says so."""
    if rules.printed_jokers_per_deck:
        if len(cards) - len(set(cards)) < rules.decks:
            return []
        places = sorted([card.place for card in cards])
        # Sorted, a card with more copies than there are decks meets itself `decks` further on.
        if all(map(ne, places, places[rules.decks :])):
            return []
    return [
        (card, f"{card} appears {times(count)}, and the pack has {in_pack or 'none'}.")
        for card, count in Counter(in_deck_order(cards)).items()
        if count > (in_pack := copies_in_pack(card, rules))
    ]


def require_in_pack(cards: Sequence[Card], rules: Rules, path: Path, opening: str = "") -> None:
    for _, message in surplus(cards, rules):
        raise ImpossibleHand(opening + message, path)


def require_possible(cards: Sequence[Card], rules: Rules, path: Path) -> None:
    if len(cards) != rules.hand_size:
        raise ImpossibleHand(wrong_count(len(cards), rules), path)
    require_in_pack(cards, rules, path)


def wrong_count(count: int, rules: Rules) -> str:
    return f"The hand has {count} card{'' if count == 1 else 's'}, and must have {rules.hand_size}."


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
