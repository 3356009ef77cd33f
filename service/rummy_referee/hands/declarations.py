"""Judging a hand as it was grouped."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, NamedTuple, TypeVar

from rummy_referee.hands.cards import Card, Cards, Groups, SentCard, WildJoker, cards_of
from rummy_referee.hands.frozen import frozen
from rummy_referee.hands.melding import LONG_SEQUENCE, Melding, melding_of
from rummy_referee.hands.melds import read_group
from rummy_referee.hands.pack import require_possible
from rummy_referee.hands.penalties import cost_of
from rummy_referee.hands.points import (
    BOTH_LIVES,
    FIRST_LIFE,
    NO_LIFE,
    Kind,
    excused_kinds,
    loser_points,
)
from rummy_referee.hands.reasons import Reason, missing_lives, why_impossible, why_invalid
from rummy_referee.hands.rules import Rules, RulesUsed
from rummy_referee.hands.special_wins import SpecialWin, special_win

AnySpecialWin = Annotated[SpecialWin | None, "Under `special_wins`, the one that the hand has."]
Given = Annotated[
    tuple[SentCard, ...] | None,
    "Where a request to `arrange` or `advise` has card objects, copy numbers or mapped cards: "
    "these cards just as they were sent. Else null.",
]


@dataclass(frozen=True)
class JudgedGroup:
    """One group: its kind, what each card stands for, and what it adds to the deadwood."""

    cards: Annotated[Cards, "The group's cards."]
    kind: Annotated[Kind, "The first kind that fits the group."]
    reads_as: Annotated[
        Cards | None, "What each card stands for, in one legal reading; null where there is none."
    ]
    deadwood: Annotated[int, "What the group adds to the deadwood."]
    given: Given = field(default=None, kw_only=True)


@dataclass(frozen=True)
class Verdict:
    valid: Annotated[
        bool, "Whether this is a valid declaration: true exactly when there are no reasons."
    ]
    possible: Annotated[bool, "False if the cards cannot exist. Check it before fining anyone."]
    reasons: Annotated[tuple[Reason, ...], "Every reason why the declaration is invalid."]
    groups: Annotated[tuple[JudgedGroup, ...], "The groups, each judged."]
    deadwood: Annotated[int, "The value of the cards that are not excused, with no cap."]
    wild_rank: Annotated[str | None, "The rank that is wild, or null."]
    rules: RulesUsed
    special_win: AnySpecialWin = field(default=None, kw_only=True)


@dataclass(frozen=True)
class Validation(Verdict):
    """The answer of `validate`."""

    penalty: Annotated[int, "What the declaration costs."]


@dataclass(frozen=True)
class Score(Verdict):
    """The answer of `score`."""

    points: Annotated[int, "The loser's points."]


_Answer = TypeVar("_Answer", bound=Verdict)


class Judgement(NamedTuple):
    reasons: tuple[Reason, ...]
    groups: tuple[JudgedGroup, ...]
    deadwood: int
    lives: int
    special_win: SpecialWin | None

    @property
    def valid(self) -> bool:
        return not self.reasons

    def answer(self, kind: type[_Answer], melding: Melding, possible: bool, **own: Any) -> _Answer:
        fields = {
            "valid": not self.reasons,
            "possible": possible,
            "reasons": self.reasons,
            "groups": self.groups,
            "deadwood": self.deadwood,
            "wild_rank": melding.wild_rank,
            "rules": melding.rules.used,
            "special_win": self.special_win,
        }
        fields |= own
        return frozen(kind, fields)


def judge(groups: Groups, melding: Melding, impossible: Sequence[Reason] = ()) -> Judgement:
    """`impossible` is why the cards cannot exist, which the grouping alone does not show."""
    readings = [read_group(cards, melding) for cards in groups]
    if melding.special_wins and not impossible and (win := special_win(groups, melding)):
        excused_all = (
            JudgedGroup(g, *reading, 0) for g, reading in zip(groups, readings, strict=True)
        )
        return Judgement((), tuple(excused_all), 0, BOTH_LIVES, win)
    lives, reasons = _lives([kind for kind, _ in readings], groups, melding)
    excused = excused_kinds(lives, melding.rules)
    judged, total = [], 0
    for index, (kind, reads_as) in enumerate(readings):
        cards = groups[index]
        deadwood = 0 if kind in excused else melding.value_of(cards)
        total += deadwood
        fields = {
            "cards": cards,
            "kind": kind,
            "reads_as": reads_as,
            "deadwood": deadwood,
            "given": None,
        }
        judged.append(frozen(JudgedGroup, fields))
        if kind == "invalid":
            reasons += why_invalid(index, cards, melding)
    return Judgement((*impossible, *reasons), tuple(judged), total, lives, None)


def _lives(kinds: list[Kind], groups: Groups, melding: Melding) -> tuple[int, list[Reason]]:
    pure = kinds.count("pure_sequence")
    has_long = melding.long_sequence and any(
        kind.endswith("sequence") and len(cards) >= LONG_SEQUENCE
        for kind, cards in zip(kinds, groups, strict=True)
    )
    missing = missing_lives(pure, pure + kinds.count("impure_sequence"), has_long, melding)
    if not missing:
        return BOTH_LIVES, missing
    return NO_LIFE if pure < melding.pure_sequences else FIRST_LIFE, missing


def validate(
    groups: Groups, wild_joker: WildJoker, rules: Rules, discard: Card | None = None
) -> Validation:
    melding = melding_of(rules, wild_joker)
    impossible = why_impossible(cards_of(groups), discard, rules)
    hand = judge(groups, melding, impossible)
    fine = cost_of("invalid_declaration", rules) if hand.reasons else 0
    return hand.answer(Validation, melding, not impossible, penalty=fine)


def score(groups: Groups, wild_joker: WildJoker, rules: Rules, had_turn: bool = True) -> Score:
    melding = melding_of(rules, wild_joker)
    require_possible(cards_of(groups), rules, ("groups",))
    hand = judge(groups, melding)
    return hand.answer(
        Score, melding, True, points=loser_points(hand.deadwood, hand.lives, had_turn, rules)
    )
