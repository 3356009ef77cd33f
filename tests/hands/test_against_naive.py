"""The product against a judge and a solver that are too simple to be wrong in the same way."""

import os
from collections import Counter
from itertools import combinations_with_replacement
from random import Random

import pytest

from rummy_referee import arrange, score, validate
from rummy_referee.conformance.hands import STYLES
from rummy_referee.hands.cards import CARDS
from rummy_referee.hands.rules import BUILT_IN_PRESETS
from rummy_referee.hands.search import KIND
from tests.support.naive import POINTS, Naive
from tests.support.samples import crowded_hand, hand_under_any_options

DEPTH = int(os.environ.get("TEST_DEPTH", "1"))
TRIPLES = list(combinations_with_replacement(CARDS, 3))
UNUSUAL = {"tunnela": True, "joker_only_group": "sequence", "loose_jokers": True}
STRICT = {"max_jokers_in_sequence": 1, "joker_only_group": "invalid", "neighbour_jokers": True}
slow = pytest.mark.slow


def kinds_and_faults(groups, wild, options):
    """Ten groups a call."""
    for start in range(0, len(groups), 10):
        answer = validate(groups[start : start + 10], wild_joker=wild, rules=options)
        for index, group in enumerate(answer.groups):
            yield group.kind, [reason.code for reason in answer.reasons if reason.group == index]


@pytest.mark.parametrize("options", [{}, UNUSUAL, STRICT], ids=["usual", "unusual", "strict"])
@pytest.mark.parametrize(
    "wild", ["2D", *(pytest.param(wild, marks=slow) for wild in (None, "JK", "7S", "QH", "KC"))]
)
def test_every_three_card_group(wild, options):
    naive = Naive(wild, options)
    for group, found in zip(TRIPLES, kinds_and_faults(TRIPLES, wild, options), strict=True):
        kind = naive.kind(group)
        assert found == (kind, naive.faults(group) if kind == "invalid" else []), group


def test_how_many_three_card_melds_there_are():
    counts = Counter(kind for kind, _ in kinds_and_faults(TRIPLES, None, {}))
    assert counts["pure_sequence"] == 4 * 12
    # Neighbours and one-gap pairs with a joker, and any card with two.
    assert counts["impure_sequence"] == 4 * (13 + 12) + 52
    # Three suits, two suits with a joker, and three jokers.
    assert counts["set"] == 13 * (4 + 6) + 1


@pytest.mark.parametrize("style", STYLES)
def test_grouped_hands(style):
    random = Random(style)
    for _ in range(1500 * DEPTH):
        hand, options = hand_under_any_options(random, style)
        had_turn = random.random() < 0.5
        expected = Naive(hand.wild_joker, options).judge(hand.groups, had_turn)
        answer = score(hand.groups, wild_joker=hand.wild_joker, had_turn=had_turn, rules=options)
        assert [group.kind for group in answer.groups] == expected["kinds"], hand
        assert [reason.code for reason in answer.reasons] == expected["reasons"], hand
        assert (answer.deadwood, answer.points) == (expected["deadwood"], expected["points"]), hand
        assert answer.special_win == expected["special_win"], hand
        rules = POINTS | options
        fine = min(rules["invalid_declaration"], rules["max_points"]) * (not answer.valid)
        assert validate(hand.groups, wild_joker=hand.wild_joker, rules=options).penalty == fine


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.slow
def test_a_reading_is_a_meld_in_which_naturals_are_themselves(style):
    random, plain = Random(style), Naive(None, {"tunnela": True})
    for _ in range(500):
        hand, options = hand_under_any_options(random, style)
        for group in validate(hand.groups, wild_joker=hand.wild_joker, rules=options).groups:
            if group.reads_as:
                assert plain.kind(group.reads_as) == group.kind.removeprefix("im")
                pairs = zip(group.cards, group.reads_as, strict=True)
                moved = [card for card, place in pairs if card != place]
                assert not Naive(hand.wild_joker, options).naturals(moved)


def assert_best(cards, wild, options):
    naive = Naive(wild, options)
    answer = arrange(cards, wild_joker=wild, rules=options)
    groups = [group.cards for group in answer.groups]
    rank = naive.judge(groups)["rank"]
    assert rank == naive.best(cards), (cards, wild, options)
    assert rank[:3] == (answer.points, not answer.valid, answer.deadwood)
    assert answer.special_win or "invalid" not in [group.kind for group in answer.groups[:-1]]
    discard = [answer.discard] if answer.discard else []
    assert Counter(sum(map(list, groups), discard)) == Counter(cards)


def test_the_search_is_the_one_that_this_run_is_meant_to_check():
    assert os.environ.get("SEARCH", KIND) == KIND


@pytest.mark.parametrize(
    ("sizes", "extra", "count"),
    [
        ((10, 11, 13), 0, 40),
        ((10, 11), 1, 15),
        pytest.param((12, 13, 13), 0, 200, marks=slow),
        pytest.param((13,), 1, 40, marks=slow),
    ],
)
@pytest.mark.parametrize("style", STYLES)
def test_best_arrangements(style, sizes, extra, count):
    random = Random(f"{style}{sizes}{extra}")
    for _ in range(count * DEPTH):
        hand, options = hand_under_any_options(random, style, extra, hand_size=random.choice(sizes))
        assert_best(hand.cards, hand.wild_joker, options)


@slow
@pytest.mark.parametrize("style", ["random", "nearly_winning"])
def test_best_arrangements_of_large_hands(style):
    random, checked = Random(style), 0
    while checked < 6 * DEPTH:
        fixed = random.choice([BUILT_IN_PRESETS["twenty-one-card"].options(), {"hand_size": 17}])
        hand, options = hand_under_any_options(random, style, **fixed)
        # The naive solver takes minutes over more jokers than this.
        if len(Naive(hand.wild_joker, options).naturals(hand.cards)) + 2 >= len(hand.cards):
            assert_best(hand.cards, hand.wild_joker, options)
            checked += 1


@pytest.mark.parametrize("count", [60, pytest.param(400, marks=slow)])
def test_best_arrangements_round_the_cut_card(count):
    random = Random(count)
    for _ in range(count * DEPTH):
        assert_best(*crowded_hand(random, random.randrange(2)))


@pytest.mark.parametrize("loose_jokers", [False, True])
@pytest.mark.parametrize("joker_only_group", ["set", "sequence"])
@pytest.mark.parametrize("tunnela", [False, True])
@pytest.mark.parametrize(
    "cards",
    [
        "2S 2S 2S 5H 5H 5H 9D 9D 9D KC KC KC JK",
        "2S 2S 2S 5H 5H 5H 9D 9D 9D 7C 7C 7C JK",
        "2S 2S 2S 5H 5H 5H JK JK JK JK JK 7S 7H",
        "2S 3S 4S JK JK JK JK JK JK 7S 7S 7H 7D",
        "2S 3S 4S JK JK JK JK JK JK 7S 7S 7S 7D",
        "JK JK JK JK JK 7S 7S 7S 7H 7H 7H 7D 7C",
        "JK JK JK JK JK JK 7S 7S 7S 7H 7H 7D 7C",
        "6S 7S 8S 6S 7S 8S 6S 7S 8S JK JK 6H 8D",
    ],
)
def test_spare_jokers_need_a_home(cards, tunnela, joker_only_group, loose_jokers):
    options = {"tunnela": tunnela, "joker_only_group": joker_only_group, "decks": 3}
    assert_best(cards.split(), "7D", options | {"loose_jokers": loose_jokers})
