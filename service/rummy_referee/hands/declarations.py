"""Judging a hand as it was grouped."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, NamedTuple, TypeVar

from rummy_referee.hands.cards import Card, Cards, Groups, SentCard, WildJoker, cards_of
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

Given = tuple[SentCard, ...] | None


@dataclass(frozen=True)
class JudgedGroup:
    """One group: its kind, what each card stands for, and what it adds to the deadwood."""

    cards: Annotated[Cards, "The group's cards."]
    kind: Annotated[Kind, "The first kind that fits the group."]
    reads_as: Annotated[
        Cards | None, "What each card stands for, in one legal reading; null where there is none."
    ]
    deadwood: Annotated[int, "What the group adds to the deadwood."]
    given: Annotated[
        Given,
        "In `arrange`, where cards were sent as objects, with copy numbers or through a map: "
        "`cards` just as they were sent. Else null.",
    ] = field(default=None, kw_only=True)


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
    """What the grouping alone shows, whether or not the cards can exist."""

    reasons: tuple[Reason, ...]
    groups: tuple[JudgedGroup, ...]
    deadwood: int
    lives: int

    @property
    def valid(self) -> bool:
        return not self.reasons

    def answer(
        self,
        kind: type[_Answer],
        wild_joker: WildJoker,
        rules: Rules,
        impossible: Sequence[Reason] = (),
        **own: Any,
    ) -> _Answer:
        reasons = (*impossible, *self.reasons)
        return kind(
            valid=not reasons,
            possible=not impossible,
            reasons=reasons,
            groups=self.groups,
            deadwood=self.deadwood,
            wild_rank=wild_joker.rank,
            rules=rules.used,
            **own,
        )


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
    return hand.answer(Validation, wild_joker, rules, impossible, penalty=fine)


def score(groups: Groups, wild_joker: WildJoker, rules: Rules, had_turn: bool = True) -> Score:
    require_possible(cards_of(groups), rules, ("groups",))
    hand = judge(groups, wild_joker, rules)
    points = loser_points(hand.deadwood, hand.lives, had_turn, rules)
    return hand.answer(Score, wild_joker, rules, points=points)
