import pytest

from rummy_referee import ImpossibleHand, score, validate
from tests.support.samples import WINNING

THIRTEEN = "AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS"


def codes(answer):
    return [reason.code for reason in answer.reasons]


@pytest.mark.parametrize(
    ("group", "wild", "options", "kind"),
    [
        (THIRTEEN, None, {}, "pure_sequence"),
        ("9H JK JK", None, {}, "impure_sequence"),
        ("KH AH 2H", "2", {}, "impure_sequence"),
        ("5H 6H AS", "JK", {}, "impure_sequence"),
        ("QS QC JK", "Q", {}, "set"),
        ("QS QC JK", "Q", {"joker_only_group": "sequence"}, "impure_sequence"),
        ("5S 5S 5S", None, {"tunnela": True}, "pure_sequence"),
        ("5S 5S 5S", "5", {"tunnela": True}, "pure_sequence"),
        ("JK JK JK", None, {"tunnela": True}, "set"),
        ("5S 5S JK", None, {"tunnela": True}, "invalid"),
        ("5S 5H 5D 5C JK", None, {"max_set_size": 5}, "set"),
        ("JK", None, {"loose_jokers": True}, "ignored"),
        ("JK JK 5S 5H 5D", "5", {"loose_jokers": True}, "ignored"),
        ("JK 4S", None, {"loose_jokers": True}, "invalid"),
        ([], None, {}, "ignored"),
    ],
)
def test_a_group_gets_the_first_kind_that_fits(group, wild, options, kind):
    assert validate([group], wild_joker=wild, rules=options).groups[0].kind == kind


@pytest.mark.parametrize(
    ("group", "expected"),
    [
        ("JK QS", [("too_few_cards", "JK QS")]),
        ("5S 5S 5H 5H JK", [("duplicate_in_set", "5S 5H"), ("set_too_large", "5S 5S 5H 5H JK")]),
        ("JK JK QS QH QD", [("set_too_large", "JK JK QS QH QD")]),
        ("4S 5S 5S 6S", [("duplicate_in_sequence", "5S")]),
        ("KS JK 2S", [("sequence_wraps", "KS JK 2S")]),
        ("KS JK 3S", [("sequence_gap", "KS JK 3S")]),
        (THIRTEEN + " JK", [("sequence_gap", THIRTEEN + " JK")]),
        ("4S 5S 6H", [("not_a_meld", "4S 5S 6H")]),
    ],
)
def test_why_a_group_is_invalid(group, expected):
    reasons = validate(["AH 2H 3H", group], wild_joker="Q").reasons
    assert [(r.code, " ".join(r.cards)) for r in reasons if r.group == 1] == expected


def test_one_run_of_six_is_one_sequence():
    sets = " | 9S 9H 9D | KS KH KD KC"
    assert codes(validate("AS 2S 3S 4S 5S 6S" + sets, wild_joker=None)) == [
        "missing_second_sequence"
    ]
    assert validate("AS 2S 3S | 4S 5S 6S" + sets, wild_joker=None).valid


def test_the_discard_counts_only_towards_copies():
    groups = "AS 2S 3S | AS 2S 3S | 9S 9H 9D | KS KH KD KC"
    assert validate(groups, wild_joker=None, discard="4S").valid
    answer = validate(groups, wild_joker=None, discard="AS")
    assert (codes(answer), answer.possible, answer.penalty) == (["too_many_copies"], False, 80)


def test_the_cut_card_is_not_counted_against_the_copies():
    assert validate("AS 2S 3S | AS 2S 3S | 9S 9H 9D | KS KH KD KC", wild_joker="2S").valid


def test_fourteen_cards_point_to_the_discard():
    assert "discard" in validate(WINNING + " | 9S", wild_joker="Q").reasons[0].message


def test_an_impossible_hand_cannot_be_scored():
    with pytest.raises(ImpossibleHand, match="JK appears once, and the pack has none"):
        score(WINNING, wild_joker="Q", rules={"printed_jokers_per_deck": 0})


@pytest.mark.parametrize(
    ("group", "wild", "reading"),
    [
        ("6S 7S JK", None, "6S 7S 8S"),
        ("KS JK AS", None, "KS QS AS"),
        ("6S 7S JK", "6", "6S 7S 8S"),
        ("5S JK 6S 8S", "6", "5S 7S 6S 8S"),
        ("4H JK 4S 4D", None, "4H 4C 4S 4D"),
        ("JK JK JK", None, None),
        ("4H 4S 4D JK JK", None, None),
    ],
)
def test_what_jokers_stand_for(group, wild, reading):
    reads_as = validate(group, wild_joker=wild, rules={"max_set_size": 5}).groups[0].reads_as
    assert (reads_as and " ".join(reads_as)) == reading


NO_LIFE = "2S JK 4S | 5H 5D 5C | 6H 6D 6C | 2D 3C 7H 9S"  # 6 + 15 + 18 + 21
ONE_LIFE = "2S 3S 4S | 5H 5D 5C | 6H 6D 6C | 2D 3C 7H 9S"  # 9 + 15 + 18 + 21
BOTH_LIVES = "2S 3S 4S | 5H 6H JK | 6S 6D 6C | 2D 3C 7H 9S"  # 9 + 11 + 18 + 21


@pytest.mark.parametrize(
    ("options", "points"),
    [
        ({}, (60, 54, 21)),
        ({"deadwood": "both_lives"}, (60, 63, 21)),
        ({"deadwood": "first_life"}, (60, 21, 21)),
        ({"deadwood": "unmatched"}, (21, 21, 21)),
        ({"full_count": "no_pure_sequence"}, (80, 54, 21)),
        ({"full_count": "missing_life"}, (80, 80, 21)),
        ({"max_points": 55}, (55, 54, 21)),
        ({"max_points": 55, "deal_show_half": True}, (27, 27, 10)),
        ({"min_loser_points": 28, "deal_show_half": True}, (30, 28, 28)),
        ({"min_loser_points": 100, "max_points": 70}, (70, 70, 70)),
    ],
)
def test_a_losers_points(options, points):
    hands = (NO_LIFE, ONE_LIFE, BOTH_LIVES)
    scores = [score(groups, wild_joker=None, had_turn=False, rules=options) for groups in hands]
    assert tuple(answer.points for answer in scores) == points
