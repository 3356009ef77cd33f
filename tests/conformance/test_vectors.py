import json
from itertools import combinations
from typing import get_args

import pytest

from rummy_referee.conformance.runner import run_vectors
from rummy_referee.conformance.vectors import curated, select
from rummy_referee.contract import OPERATIONS
from rummy_referee.deals.moves import ViolationCode
from rummy_referee.hands.reasons import ReasonCode
from rummy_referee.hands.rules import BUILT_IN_PRESETS, OPTIONS
from tests.support.calls import cli, cli_json
from tests.support.naive import Naive, runs

VECTORS = curated()


def test_the_referee_passes_every_vector():
    log = cli("vectors", "--count", 300).stdout
    assert cli_json("audit", "-", stdin=log)["agreed"] == len(VECTORS) + 300


def test_they_cover_every_op_code_and_option_under_unique_ids():
    text = json.dumps(VECTORS)
    codes = (*get_args(ReasonCode), *get_args(ViolationCode))
    assert [code for code in codes if f'"code": "{code}"' not in text] == []
    assert [option.name for option in OPTIONS if f'"{option.name}":' not in text] == []
    assert {vector["op"] for vector in VECTORS} == set(OPERATIONS)
    assert len({vector["id"] for vector in VECTORS}) == len(VECTORS)


def test_seeded_hands_depend_on_the_seed_and_lean_to_the_edges():
    def seeded(seed):
        lines = cli("vectors", "--op", "validate", "--count", 600, "--seed", seed).stdout
        return [json.loads(line) for line in lines.splitlines()[-600:]]

    vectors = seeded("a")
    assert vectors == seeded("a") != seeded("b")
    codes = {reason["code"] for vector in vectors for reason in vector["claimed"]["reasons"]}
    assert codes == set(get_args(ReasonCode)) - {"wrong_card_count", "too_many_copies"}
    assert sum(vector["claimed"]["valid"] for vector in vectors) > 30


class Engine:
    """A test engine round a judge. It answers the fields that every engine has."""

    def __init__(self, judge):
        self.judge = judge

    def ask(self, vector):
        request = vector["request"]
        judge = self.judge(request["wild_joker"])
        judge.cut_card = request["wild_joker"]
        if vector["op"] == "arrange":
            points, invalid, *_ = judge.best(request["cards"])
            return {"points": points, "valid": not invalid}
        hand = judge.judge(request["groups"])
        return {"points": hand["points"], "valid": not hand["reasons"]}


class AceNeverHigh(Naive):
    def kind(self, cards):
        kind = super().kind(cards)
        return "invalid" if "sequence" in kind and {"Q", "A"} <= {c[:-1] for c in cards} else kind


class RoundTheCorner(Naive):
    def kind(self, cards):
        wraps = set(cards) in runs(len(cards), cards[0][-1], True)
        return "pure_sequence" if wraps else super().kind(cards)


class WildInItsOwnPlaceIsImpure(Naive):
    def kind(self, cards):
        kind = super().kind(cards)
        has_wild = len(self.naturals(cards)) < len(cards)
        return "impure_sequence" if kind == "pure_sequence" and has_wild else kind


class OnlyTheCutCardIsWild(Naive):
    def naturals(self, cards):
        return [card for card in cards if card not in ("JK", self.cut_card)]


class CutJokerLeavesAcesPlain(Naive):
    def __init__(self, cut_card):
        super().__init__(None if cut_card == "JK" else cut_card)


class FiveCardSets(Naive):
    def __init__(self, cut_card):
        super().__init__(cut_card, {"max_set_size": 5})


class TwinsInASet(Naive):
    def kind(self, cards):
        twins = len(cards) in (3, 4) and self.faults(cards) == ["duplicate_in_set"]
        return "set" if twins else super().kind(cards)


class NoSecondSequenceNeeded(Naive):
    def judge(self, groups):
        hand = super().judge(groups)
        return hand | {"reasons": [r for r in hand["reasons"] if r != "missing_second_sequence"]}


class SecondPureSequenceNotCounted(Naive):
    def judge(self, groups):
        hand = super().judge(groups)
        return hand if "impure_sequence" in hand["kinds"] else hand | {"reasons": ["no second"]}


class SetsExcusedTooEarly(Naive):
    def __init__(self, cut_card):
        super().__init__(cut_card, {"deadwood": "first_life"})


class NoCap(Naive):
    def __init__(self, cut_card):
        super().__init__(cut_card, {"max_points": 130})


class Greedy(Naive):
    def best(self, cards):
        groups, rest = [], list(cards)
        for kind in ("pure_sequence", "impure_sequence", "set"):
            for size in (5, 4, 3):
                while meld := next(
                    (g for g in combinations(rest, size) if self.kind(g) == kind), ()
                ):
                    groups.append(meld)
                    for card in meld:
                        rest.remove(card)
        return self.judge([*groups, rest])["rank"]


def failures(judge, op):
    chosen = select(VECTORS, op, "points", BUILT_IN_PRESETS, ("valid", "points"))
    usable = [vector for vector in chosen if "discard" not in vector["request"]]
    thirteen = [vector for vector in usable if len(vector["request"].get("cards", ())) < 14]
    return {result.vector["id"] for result in run_vectors(thirteen, Engine(judge)) if result.faults}


@pytest.mark.parametrize("op", ["validate", "score", "arrange"])
def test_an_independent_engine_passes(op):
    assert failures(Naive, op) == set()


@pytest.mark.parametrize(
    ("judge", "caught_by"),
    [
        (AceNeverHigh, "validate/ace-high"),
        (RoundTheCorner, "validate/king-ace-two"),
        (WildInItsOwnPlaceIsImpure, "validate/wild-in-its-own-place"),
        (OnlyTheCutCardIsWild, "validate/every-suit-of-the-wild-rank"),
        (CutJokerLeavesAcesPlain, "validate/cut-printed-joker-makes-aces-wild"),
        (FiveCardSets, "validate/five-card-set"),
        (TwinsInASet, "validate/worked-twins-in-a-set"),
        (NoSecondSequenceNeeded, "validate/one-sequence-and-sets"),
        (SecondPureSequenceNotCounted, "validate/two-pure-sequences"),
        (SetsExcusedTooEarly, "score/one-life-excuses-only-itself"),
        (NoCap, "score/cap"),
        (Greedy, "arrange/lend-a-card-to-a-set"),
    ],
)
def test_the_vectors_catch_each_known_fault(judge, caught_by):
    assert caught_by in failures(judge, caught_by.partition("/")[0])
