"""What a vector tests, as tags by which it can be skipped and its failure explained."""

from collections.abc import Callable
from typing import NamedTuple

from rummy_referee.contract.records import Decision, jokers_in
from rummy_referee.hands.arrangement import Arrangement
from rummy_referee.hands.cards import Card
from rummy_referee.hands.declarations import JudgedGroup, Verdict
from rummy_referee.hands.rules import Presets


class _Hand(NamedTuple):
    verdict: Verdict
    jokers: frozenset[Card]

    def has(self, *codes: str) -> bool:
        return any(reason.code in codes for reason in self.verdict.reasons)

    def sequences(self) -> list[JudgedGroup]:
        return [group for group in self.verdict.groups if group.kind.endswith("sequence")]

    def runs_through(self, *ranks: int) -> bool:
        return any({c.rank for c in g.reads_as or ()} >= set(ranks) for g in self.sequences())

    def naturals(self, group: JudgedGroup) -> int:
        return sum(card not in self.jokers for card in group.cards)


_OF_A_HAND: dict[str, Callable[[_Hand], bool]] = {
    "ace_high": lambda hand: hand.runs_through(13, 1),
    "ace_low": lambda hand: hand.runs_through(1, 2),
    "round_the_corner": lambda hand: hand.has("sequence_wraps"),
    "wild_in_place": lambda hand: any(
        group.kind == "pure_sequence" and hand.naturals(group) < len(group.cards)
        for group in hand.sequences()
    ),
    "jokers_only": lambda hand: any(g.cards and not hand.naturals(g) for g in hand.verdict.groups),
    "one_natural": lambda hand: any(hand.naturals(group) == 1 for group in hand.sequences()),
    "twins": lambda hand: hand.has("duplicate_in_set", "duplicate_in_sequence"),
    "large_set": lambda hand: hand.has("set_too_large"),
    "long_sequence": lambda hand: any(len(group.cards) > 5 for group in hand.sequences()),
    "empty_group": lambda hand: any(not group.cards for group in hand.verdict.groups),
}
TAGS = ("impossible", "refusal", "house_rules", "no_wild", "cut_joker", "discard", *_OF_A_HAND)


def tags_of(decision: Decision, presets: Presets) -> list[str]:
    request, answer = decision.request, decision.answer
    is_hand = isinstance(answer, Verdict)
    found = {
        "impossible": answer.code == "impossible_hand"
        if decision.refused
        else is_hand and not answer.possible,
        "refusal": decision.refused,
        "house_rules": isinstance(request.get("rules"), dict),
        "no_wild": is_hand and answer.wild_rank is None,
        "cut_joker": request.get("wild_joker") == "JK",
        "discard": bool(
            request.get("discard") or (isinstance(answer, Arrangement) and answer.discard)
        ),
    }
    if is_hand:
        hand = _Hand(answer, jokers_in(decision, presets))
        found |= {tag: applies(hand) for tag, applies in _OF_A_HAND.items()}
    return [tag for tag, applies in found.items() if applies]
