"""Judging a hand as it was grouped."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, NamedTuple, TypeVar

from rummy_referee.hands.cards import Card, Cards, Groups, SentCard, WildJoker, cards_of
from rummy_referee.hands.frozen import frozen
from rummy_referee.hands.melding import LONG_SEQUENCE, Melding, melding_of
from rummy_referee.hands.melds import kind_of, reading_of
from rummy_referee.hands.pack import require_possible
from rummy_referee.hands.penalties import cost_of
from rummy_referee.hands.points import (
    BOTH_LIVES,
    FIRST_LIFE,
    NO_LIFE,
    Kind,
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
        reasons, groups, deadwood, _, win = self
        fields = {
            "valid": not reasons,
            "possible": possible,
            "reasons": reasons,
            "groups": groups,
            "deadwood": deadwood,
            "wild_rank": melding.wild_rank,
            "rules": melding.rules.used,
            "special_win": win,
            **own,
        }
        return frozen(kind, fields)


@dataclass(slots=True)
class Weight:
    valid: bool
    deadwood: int
    lives: int


def weigh(groups: Groups, melding: Melding) -> Weight:
    """It is `judge` without the reasons, for a hand that is known to be possible."""
    if melding.special_wins and special_win(groups, melding):
        return Weight(True, 0, BOTH_LIVES)
    kinds, lives, _ = _kinds_and_lives(groups, melding)
    excused, deadwood = melding.excused[lives], 0
    for index, kind in enumerate(kinds):
        if kind not in excused:
            deadwood += sum(map(melding.value_of, groups[index]))
    return Weight(lives == BOTH_LIVES and "invalid" not in kinds, deadwood, lives)


def judge(groups: Groups, melding: Melding, impossible: Sequence[Reason] = ()) -> Judgement:
    """`impossible` is why the cards cannot exist, which the grouping alone does not show."""
    kinds, lives, reasons = _kinds_and_lives(groups, melding)
    win = special_win(groups, melding) if melding.special_wins and not impossible else None
    excused = kinds if win else melding.excused[lives]
    judged, total = [], 0
    for index, kind in enumerate(kinds):
        cards, reads_as = groups[index], None
        deadwood = 0 if kind in excused else sum(map(melding.value_of, cards))
        total += deadwood
        if kind == "invalid":
            reasons += why_invalid(index, cards, melding)
        else:
            reads_as = reading_of(cards, kind, melding)
        fields = {
            "cards": cards,
            "kind": kind,
            "reads_as": reads_as,
            "deadwood": deadwood,
            "given": None,
        }
        judged.append(frozen(JudgedGroup, fields))
    if win:
        return Judgement((), tuple(judged), 0, BOTH_LIVES, win)
    return Judgement((*impossible, *reasons), tuple(judged), total, lives, None)


def _kinds_and_lives(groups: Groups, melding: Melding) -> tuple[list[Kind], int, list[Reason]]:
    """Each group's kind, the lives that they give, and a reason for each sequence that lacks."""
    kinds: list[Kind] = []
    pure = sequences = longest = 0
    for cards in groups:
        kinds.append(kind := kind_of(cards, melding))
        if kind == "pure_sequence" or kind == "impure_sequence":
            pure += kind == "pure_sequence"
            sequences += 1
            longest = len(cards) if len(cards) > longest else longest
    if missing := missing_lives(pure, sequences, longest >= LONG_SEQUENCE, melding):
        return kinds, NO_LIFE if pure < melding.pure_sequences else FIRST_LIFE, missing
    return kinds, BOTH_LIVES, missing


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
