"""Why a declaration is invalid, in words that can be shown to the player."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Literal

from rummy_referee.hands.cards import RANKS, Card, Cards, in_deck_order
from rummy_referee.hands.frozen import frozen
from rummy_referee.hands.melding import LONGEST_SEQUENCE, SMALLEST_MELD, Melding
from rummy_referee.hands.melds import FELLOWS, repeated, run_for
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
    "missing_long_sequence",
    "too_many_jokers",
    "only_jokers",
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


_NO_PURE_SEQUENCE = Reason(
    "missing_pure_sequence",
    "The hand needs a pure sequence: three or more cards in a row, in one suit, "
    "with no joker standing in.",
)
_NO_SECOND_SEQUENCE = Reason(
    "missing_second_sequence", "The hand needs a second sequence, with or without jokers."
)
_NO_LONG_SEQUENCE = Reason(
    "missing_long_sequence", "The hand needs a sequence of four cards or more."
)
_NO_FURTHER_SEQUENCE = Reason(
    "missing_second_sequence",
    "The hand needs one more sequence besides its pure ones, with or without jokers.",
)


def missing_lives(pure: int, sequences: int, has_long: bool, melding: Melding) -> list[Reason]:
    needed, missing = melding.pure_sequences, []
    if pure < needed:
        several = (
            f"The hand needs {needed} pure sequences, and has {pure or 'none'}."
            if needed > 1
            else ""
        )
        missing.append(Reason("missing_pure_sequence", several) if several else _NO_PURE_SEQUENCE)
    if melding.second_sequence and sequences == min(pure, needed):
        missing.append(_NO_FURTHER_SEQUENCE if needed > 1 else _NO_SECOND_SEQUENCE)
    if melding.long_sequence and not has_long:
        missing.append(_NO_LONG_SEQUENCE)
    return missing


def why_impossible(cards: list[Card], discard: Card | None, rules: Rules) -> list[Reason]:
    reasons = []
    if len(cards) != rules.hand_size:
        message = wrong_count(len(cards), rules)
        if len(cards) == rules.hand_size + 1:
            extra = "fourteenth" if len(cards) == 14 else "extra"
            message += f" The {extra} card is the discard, and belongs in no group."
        reasons.append(_reason("wrong_card_count", message, None, ()))
    for card, message in surplus([*cards, discard] if discard else cards, rules):
        reasons.append(_reason("too_many_copies", message, None, (card,)))
    return reasons


def why_invalid(index: int, cards: Cards, melding: Melding) -> list[Reason]:
    """The reasons of a group that is known to be invalid."""
    if len(cards) < SMALLEST_MELD:
        message = f"{' '.join(cards)} is too short: a group needs at least {SMALLEST_MELD} cards."
        return [_reason("too_few_cards", message, index, cards)]
    naturals = frozenset(cards) - melding.jokers
    of_its_suit, of_its_rank = FELLOWS[next(iter(naturals))] if naturals else (naturals, naturals)
    if not (naturals <= of_its_suit or naturals <= of_its_rank):
        message = f"{' '.join(cards)} is neither a sequence in one suit nor a set of one rank."
        return [_reason("not_a_meld", message, index, cards)]
    if not naturals and melding.jokers_alone == "invalid":
        message = f"{' '.join(cards)} is only jokers, and a meld needs a card that is no joker."
        return [_reason("only_jokers", message, index, cards)]
    twins = in_deck_order(repeated(cards, naturals))
    may_be_a_run = naturals <= of_its_suit if naturals else melding.jokers_alone == "sequence"
    if may_be_a_run and not twins and melding.stand_ins < len(cards) and run_for(cards, naturals):
        message = f"{' '.join(cards)} has more jokers standing in than {melding.stand_ins}."
        return [_reason("too_many_jokers", message, index, cards)]
    if naturals <= of_its_rank:
        return list(_why_no_set(index, cards, twins, melding))
    return [_why_no_sequence(index, cards, naturals, twins)]


def _why_no_set(index: int, cards: Cards, twins: Cards, melding: Melding) -> Iterator[Reason]:
    if twins:
        message = f"{_appear(twins, cards)}, and a set needs different suits."
        yield _reason("duplicate_in_set", message, index, twins)
    if len(cards) > melding.largest_set:
        most = melding.largest_set
        message = f"{' '.join(cards)} has {len(cards)} cards, and a set has at most {most}."
        yield _reason("set_too_large", message, index, cards)


def _why_no_sequence(index: int, cards: Cards, naturals: frozenset[Card], twins: Cards) -> Reason:
    if twins:
        message = f"{_appear(twins, cards)}, and a sequence has each card once."
        return _reason("duplicate_in_sequence", message, index, twins)
    if len(cards) > LONGEST_SEQUENCE:
        message = f"A sequence has at most {LONGEST_SEQUENCE} cards, and this has {len(cards)}."
        return _reason("sequence_gap", message, index, cards)
    if _fits_round_the_corner(naturals, len(cards)):
        message = f"{' '.join(cards)} goes round the corner: an ace is high or low, never both."
        return _reason("sequence_wraps", message, index, cards)
    message = f"{' '.join(cards)} has a gap, and too few jokers to fill it."
    return _reason("sequence_gap", message, index, cards)


def _fits_round_the_corner(naturals: frozenset[Card], size: int) -> bool:
    ranks = sorted(card.rank for card in naturals)
    widest_step = max(high - low for low, high in pairwise(ranks))
    return len(RANKS) - widest_step < size


def _appear(twins: Cards, cards: Cards) -> str:
    return ", ".join(f"{card} appears {times(cards.count(card))}" for card in twins)


def _reason(code: ReasonCode, message: str, group: int | None, cards: Cards) -> Reason:
    return frozen(Reason, {"code": code, "message": message, "group": group, "cards": cards})
