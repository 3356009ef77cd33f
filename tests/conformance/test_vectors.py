import json
from itertools import combinations
from typing import get_args

import pytest

from rummy_referee.conformance.causes import causes_of
from rummy_referee.conformance.runner import run_vectors
from rummy_referee.conformance.vectors import curated, seeded, select
from rummy_referee.contract import OPERATIONS
from rummy_referee.contract.records import decide, with_option
from rummy_referee.deals.moves import ViolationCode
from rummy_referee.hands.reasons import ReasonCode
from rummy_referee.hands.rules import BUILT_IN_PRESETS, OPTIONS
from tests.support.calls import cli, cli_json
from tests.support.naive import Naive, runs

VECTORS = curated()


def test_the_referee_passes_every_vector():
    log = cli("vectors", "--count", 300).stdout
    assert cli_json("audit", "-", stdin=log)["agreed"] == len(VECTORS) + 300


def test_they_cover_every_op_and_code_under_unique_ids():
    text = json.dumps(VECTORS)
    codes = (*get_args(ReasonCode), *get_args(ViolationCode))
    assert [code for code in codes if f'"code": "{code}"' not in text] == []
    assert {vector["op"] for vector in VECTORS} == set(OPERATIONS)
    assert len({vector["id"] for vector in VECTORS}) == len(VECTORS)


@pytest.mark.parametrize("option", OPTIONS, ids=lambda option: option.name)
@pytest.mark.slow
def test_an_option_is_covered_by_a_vector_that_fails_without_it(option):
    usual = getattr(BUILT_IN_PRESETS["points"], option.name)

    def fails_without_it(vector):
        decision = decide(
            vector["op"], with_option(vector["request"], option.name, usual), BUILT_IN_PRESETS
        )
        claimed = {key: part for key, part in vector["claimed"].items() if key != "rules"}
        return decision.differences(claimed) and "code" not in claimed and not decision.refused

    assert any(map(fails_without_it, VECTORS))


def test_seeded_hands_depend_on_the_seed_and_lean_to_the_edges():
    def hands(seed):
        lines = cli("vectors", "--op", "validate", "--count", 600, "--seed", seed).stdout
        return [json.loads(line) for line in lines.splitlines()[-600:]]

    vectors = hands("a")
    assert vectors == hands("a") != hands("b")
    by_house_rule = {"missing_long_sequence", "too_many_jokers", "only_jokers"}
    codes = {reason["code"] for vector in vectors for reason in vector["claimed"]["reasons"]}
    assert (
        codes == set(get_args(ReasonCode)) - {"wrong_card_count", "too_many_copies"} - by_house_rule
    )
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
    chosen = select(VECTORS, [op], "points", BUILT_IN_PRESETS, ("valid", "points"))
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


def causes(judge, op="validate", count=600):
    vectors = [*VECTORS, *seeded(count, "causes", [op], None, BUILT_IN_PRESETS)]
    chosen = select(vectors, [op], "points", BUILT_IN_PRESETS, ("valid", "points"), ["discard"])
    return causes_of(list(run_vectors(chosen, Engine(judge))), BUILT_IN_PRESETS)


def test_failures_that_an_option_explains_are_one_cause():
    (cause,) = causes(FiveCardSets)
    assert cause.cause == f"these {len(cause.failures)} pass with max_set_size = 5"


def test_other_failures_are_put_down_to_what_their_hands_share():
    (cause,) = causes(AceNeverHigh)
    assert cause.cause == "a valid hand is rejected, with ace_high"
    assert cause.plainest.vector["tags"].count("ace_high") == 1 < len(cause.failures)


def test_a_failed_arrangement_shows_the_referees_grouping():
    (vector,) = (v for v in VECTORS if v["id"] == "arrange/lend-a-card-to-a-set")
    (result,) = run_vectors([vector], Engine(Greedy))
    groups = [group.split() for group in result.grouping.split("|")]
    assert (
        Naive(vector["request"]["wild_joker"]).judge(groups)["points"]
        == vector["claimed"]["points"]
    )


def printed(*flags):
    return {v["id"]: v for v in map(json.loads, cli("vectors", *flags).stdout.splitlines())}


def test_vectors_are_skipped_by_tag_or_id():
    every = printed()
    assert "ace_high" in every["validate/ace-high"]["tags"]
    assert "wild_in_place" in every["validate/wild-in-its-own-place"]["tags"]
    assert "jokers_only" in every["validate/valid-with-a-set-of-jokers"]["tags"]
    left = printed("--skip", "impossible", "--skip", "validate/pair")
    assert "validate/pair" not in left
    assert {v["claimed"].get("possible", True) for v in left.values()} == {True}
    assert "Did you mean 'impossible'" in cli("vectors", "--skip", "imposible").stderr


def test_hand_vectors_follow_the_rules_asked_for(tmp_path):
    assert printed("--op", "validate", "--rules", "pool-101").keys() >= {"validate/ace-high"}
    (tmp_path / "rules.toml").write_text("[club]\nmax_set_size = 5\ninvalid_declaration = 50")
    club = printed("--rules", "club", "--rules-file", tmp_path / "rules.toml")
    assert club["validate/five-card-set"]["claimed"]["valid"] is True
    assert club["validate/pair"]["claimed"]["penalty"] == 50


@pytest.mark.parametrize("count", [0, 600, 2000])
@pytest.mark.slow
def test_an_option_that_explains_little_is_not_blamed(count):
    found = causes(WildInItsOwnPlaceIsImpure, count=count)
    assert "wild card in its own place" in found[0].cause
    assert [cause.cause for cause in found if cause.change] == []
