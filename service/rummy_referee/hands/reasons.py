"""Why a declaration is invalid, in words that can be shown to the player."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Literal

from rummy_referee.hands.cards import HAND_SIZE, RANKS, Card, Cards, WildJoker, in_deck_order
from rummy_referee.hands.melds import (
    LONGEST_SEQUENCE,
    SMALLEST_MELD,
    naturals_of,
    one_rank,
    one_suit,
)
from rummy_referee.hands.pack import surplus, times, wrong_count
from rummy_referee.hands.rules import Rules

ReasonCode = Literal[
    "wrong_card_count",
    "too_many_copies",
    "missing_pure_sequence",
    "missing_second_sequence",
    "too_few_cards",
    "duplicate_in_set",
    "set_too_large",
    "duplicate_in_sequence",
    "sequence_wraps",
    "sequence_gap",
    "not_a_meld",
]


@dataclass(frozen=True)
class Reason:
    """One fault of a declaration. `group` counts from 0, and is None for the whole hand."""

    code: Annotated[ReasonCode, "A stable name for the fault."]
    message: Annotated[
        str, "The fault in words that a player can be shown. The wording may change."
    ]
    group: Annotated[int | None, "The group at fault, counted from 0; null for the whole hand."] = (
        None
    )
    cards: Annotated[Cards, "The repeated cards, else the group's, else none."] = ()


NO_PURE_SEQUENCE = Reason(
    "missing_pure_sequence",
    "The hand needs a pure sequence: three or more cards in a row, in one suit, "
    "with no joker standing in.",
)
NO_SECOND_SEQUENCE = Reason(
    "missing_second_sequence", "The hand needs a second sequence, with or without jokers."
)


def why_impossible(cards: list[Card], discard: Card | None, rules: Rules) -> list[Reason]:
    reasons = []
    if len(cards) != HAND_SIZE:
        message = wrong_count(len(cards))
        if len(cards) == HAND_SIZE + 1:
            message += " The fourteenth card is the discard, and belongs in no group."
        reasons.append(Reason("wrong_card_count", message))
    for card, message in surplus([*cards, discard] if discard else cards, rules):
        reasons.append(Reason("too_many_copies", message, None, (card,)))
    return reasons


def why_invalid(index: int, cards: Cards, wild_joker: WildJoker, rules: Rules) -> list[Reason]:
    """The reasons of a group that is known to be invalid."""
    if len(cards) < SMALLEST_MELD:
        message = f"{' '.join(cards)} is too short: a group needs at least {SMALLEST_MELD} cards."
        return [Reason("too_few_cards", message, index, cards)]
    naturals = naturals_of(cards, wild_joker)
    if one_rank(naturals):
        return list(_why_no_set(index, cards, naturals, rules))
    if one_suit(naturals):
        return [_why_no_sequence(index, cards, naturals)]
    message = f"{' '.join(cards)} is neither a sequence in one suit nor a set of one rank."
    return [Reason("not_a_meld", message, index, cards)]


def _why_no_set(index: int, cards: Cards, naturals: Cards, rules: Rules) -> Iterator[Reason]:
    if repeated := _repeated(naturals):
        message = f"{_appear(repeated, cards)}, and a set needs different suits."
        yield Reason("duplicate_in_set", message, index, repeated)
    if len(cards) > rules.max_set_size:
        message = (
            f"{' '.join(cards)} has {len(cards)} cards, and a set has at most {rules.max_set_size}."
        )
        yield Reason("set_too_large", message, index, cards)


def _why_no_sequence(index: int, cards: Cards, naturals: Cards) -> Reason:
    if repeated := _repeated(naturals):
        message = f"{_appear(repeated, cards)}, and a sequence has each card once."
        return Reason("duplicate_in_sequence", message, index, repeated)
    if len(cards) > LONGEST_SEQUENCE:
        message = f"A sequence has at most {LONGEST_SEQUENCE} cards, and this has {len(cards)}."
        return Reason("sequence_gap", message, index, cards)
    if _fits_round_the_corner(naturals, len(cards)):
        message = f"{' '.join(cards)} goes round the corner: an ace is high or low, never both."
        return Reason("sequence_wraps", message, index, cards)
    message = f"{' '.join(cards)} has a gap, and too few jokers to fill it."
    return Reason("sequence_gap", message, index, cards)


def _fits_round_the_corner(naturals: Cards, size: int) -> bool:
    ranks = sorted(card.rank for card in naturals)
    widest_step = max(high - low for low, high in pairwise(ranks))
    return len(RANKS) - widest_step < size


def _repeated(cards: Sequence[Card]) -> Cards:
    distinct = set(cards)
    if len(distinct) == len(cards):
        return ()
    return in_deck_order(card for card in distinct if cards.count(card) > 1)


def _appear(repeated: Cards, cards: Cards) -> str:
    return ", ".join(f"{card} appears {times(cards.count(card))}" for card in repeated)
