"""The product against a judge and a solver that are too simple to be wrong in the same way."""

import os
from collections import Counter
from itertools import combinations_with_replacement
from random import Random

import pytest

from rummy_referee import arrange, score, validate
from rummy_referee.conformance.hands import STYLES
from rummy_referee.hands.cards import CARDS
from tests.support.naive import Naive
from tests.support.samples import hand_under_any_options

DEPTH = int(os.environ.get("TEST_DEPTH", "1"))
TRIPLES = list(combinations_with_replacement(CARDS, 3))
UNUSUAL = {"tunnela": True, "joker_only_group": "sequence", "loose_jokers": True}


def kinds_and_faults(groups, wild, options):
    """Ten groups a call."""
    for start in range(0, len(groups), 10):
        answer = validate(groups[start : start + 10], wild_joker=wild, rules=options)
        for index, group in enumerate(answer.groups):
            yield group.kind, [reason.code for reason in answer.reasons if reason.group == index]


@pytest.mark.parametrize("options", [{}, UNUSUAL], ids=["usual", "unusual"])
@pytest.mark.parametrize("wild", [None, "JK", "2D", "7S", "QH", "KC"])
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
        fine = min(options["invalid_declaration"], options["max_points"]) * (not answer.valid)
        assert validate(hand.groups, wild_joker=hand.wild_joker, rules=options).penalty == fine


@pytest.mark.parametrize("style", STYLES)
def test_a_reading_is_a_meld_in_which_naturals_are_themselves(style):
    random, plain = Random(style), Naive(None, {"tunnela": True})
    for _ in range(500):
        hand, options = hand_under_any_options(random, style)
        for group in validate(hand.groups, wild_joker=hand.wild_joker, rules=options).groups:
            if group.reads_as:
                assert plain.kind(group.reads_as) == group.kind.removeprefix("im")
                pairs = zip(group.cards, group.reads_as, strict=True)
                moved = [card for card, place in pairs if card != place]
                assert not Naive(hand.wild_joker).naturals(moved)


def assert_best(cards, wild, options):
    naive = Naive(wild, options)
    answer = arrange(cards, wild_joker=wild, rules=options)
    groups = [group.cards for group in answer.groups]
    rank = naive.judge(groups)["rank"]
    assert rank == naive.best(cards), (cards, wild, options)
    assert rank[:3] == (answer.points, not answer.valid, answer.deadwood)
    assert "invalid" not in [group.kind for group in answer.groups[:-1]]
    discard = [answer.discard] if answer.discard else []
    assert Counter(sum(map(list, groups), discard)) == Counter(cards)


@pytest.mark.parametrize(("size", "count"), [(13, 200), (14, 40)])
@pytest.mark.parametrize("style", STYLES)
def test_best_arrangements(style, size, count):
    random = Random(f"{style}{size}")
    for _ in range(count * DEPTH):
        hand, options = hand_under_any_options(random, style, size)
        assert_best(hand.cards, hand.wild_joker, options)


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
