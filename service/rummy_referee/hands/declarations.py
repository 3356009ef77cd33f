"""Judging a hand as it was grouped."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rummy_referee.hands.cards import Card, Cards, Groups, WildJoker, cards_of
from rummy_referee.hands.melds import Kind, read_group
from rummy_referee.hands.pack import require_possible
from rummy_referee.hands.penalties import cost_of
from rummy_referee.hands.points import BOTH_LIVES, NO_LIFE, excused_kinds, loser_points
from rummy_referee.hands.reasons import (
    NO_PURE_SEQUENCE,
    NO_SECOND_SEQUENCE,
    Reason,
    why_impossible,
    why_invalid,
)
from rummy_referee.hands.rules import Rules, RulesUsed


@dataclass(frozen=True)
class JudgedGroup:
    """One group: its kind, what each card stands for, and what it adds to the deadwood."""

    cards: Cards
    kind: Kind
    reads_as: Cards | None
    deadwood: int


@dataclass(frozen=True)
class _Verdict:
    valid: bool
    possible: bool
    reasons: tuple[Reason, ...]
    groups: tuple[JudgedGroup, ...]
    deadwood: int
    wild_rank: str | None
    rules: RulesUsed


@dataclass(frozen=True)
class Validation(_Verdict):
    """The answer of `validate`."""

    penalty: int


@dataclass(frozen=True)
class Score(_Verdict):
    """The answer of `score`."""

    points: int


_VerdictFields = tuple[
    bool, bool, tuple[Reason, ...], tuple[JudgedGroup, ...], int, str | None, RulesUsed
]


class Judgement(NamedTuple):
    """What the grouping alone shows, whether or not the cards can exist."""

    reasons: tuple[Reason, ...]
    groups: tuple[JudgedGroup, ...]
    deadwood: int
    lives: int

    @property
    def valid(self) -> bool:
        return not self.reasons

    def verdict(
        self, wild_joker: WildJoker, rules: Rules, impossible: Sequence[Reason] = ()
    ) -> _VerdictFields:
        """The fields that every answer about one hand starts with."""
        reasons = (*impossible, *self.reasons)
        flags = not reasons, not impossible
        return *flags, reasons, self.groups, self.deadwood, wild_joker.rank, rules.used


def judge(groups: Groups, wild_joker: WildJoker, rules: Rules) -> Judgement:
    readings = [read_group(cards, wild_joker, rules) for cards in groups]
    lives, reasons = _lives([kind for kind, _ in readings])
    excused = excused_kinds(lives, rules)
    judged, total = [], 0
    for index, (kind, reads_as) in enumerate(readings):
        cards = groups[index]
        deadwood = 0 if kind in excused else wild_joker.value_of(cards)
        total += deadwood
        judged.append(JudgedGroup(cards, kind, reads_as, deadwood))
        if kind == "invalid":
            reasons += why_invalid(index, cards, wild_joker, rules)
    return Judgement(tuple(reasons), tuple(judged), total, lives)


def _lives(kinds: list[Kind]) -> tuple[int, list[Reason]]:
    pure = kinds.count("pure_sequence")
    sequences = pure + kinds.count("impure_sequence")
    missing = [] if pure else [NO_PURE_SEQUENCE]
    if sequences == min(pure, 1):
        missing.append(NO_SECOND_SEQUENCE)
    return min(sequences, BOTH_LIVES) if pure else NO_LIFE, missing


def validate(
    groups: Groups, wild_joker: WildJoker, rules: Rules, discard: Card | None = None
) -> Validation:
    impossible = why_impossible(cards_of(groups), discard, rules)
    hand = judge(groups, wild_joker, rules)
    fine = cost_of("invalid_declaration", rules) if impossible or hand.reasons else 0
    return Validation(*hand.verdict(wild_joker, rules, impossible), fine)


def score(groups: Groups, wild_joker: WildJoker, rules: Rules, had_turn: bool = True) -> Score:
    require_possible(cards_of(groups), rules, ("groups",))
    hand = judge(groups, wild_joker, rules)
    points = loser_points(hand.deadwood, hand.lives, had_turn, rules)
    return Score(*hand.verdict(wild_joker, rules), points)
