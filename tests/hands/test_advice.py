import os
from collections import Counter
from itertools import product
from random import Random

import pytest

from rummy_referee import ImpossibleHand, advise, arrange, validate
from rummy_referee.conformance.hands import STYLES
from rummy_referee.hands.cards import CARDS
from rummy_referee.hands.melding import melding_of
from rummy_referee.hands.notation import read_wild_joker
from rummy_referee.hands.rules import Rules
from tests.support.calls import call, cli, refusal
from tests.support.naive import Naive, without
from tests.support.naive_distance import NaiveDistance
from tests.support.samples import WINNING, crowded_hand, hand_under_any_options

DEPTH = int(os.environ.get("TEST_DEPTH", "1"))
ONE_AWAY = "2S 3S 4S 5H 6H 7H 9D 9C 9S JC QC KC 2D"
ANY_PACK = {"decks": 3, "printed_jokers_per_deck": 2}

each_style = pytest.mark.parametrize("style", [*STYLES, "crowded"])


def counts(quick, thorough):
    return pytest.mark.parametrize("count", [quick, pytest.param(thorough, marks=pytest.mark.slow)])


def hands(style, count, extra=0, sizes=(10, 11, 12, 13, 13)):
    random = Random(f"{style}{count}{extra}")
    for _ in range(count * DEPTH):
        if style == "crowded":
            yield crowded_hand(random, extra, special_wins=False)
            continue
        fixed = {"hand_size": random.choice(sizes), "special_wins": False}
        hand, options = hand_under_any_options(random, style, extra, **fixed)
        yield hand.cards, hand.wild_joker, options


@each_style
@counts(4, 25)
def test_the_distance_is_the_naive_searchs(style, count):
    for cards, wild, options in hands(style, count, sizes=(10, 11, 13) if count > 4 else (10,)):
        distance = advise(cards, wild_joker=wild, rules=options).distance
        assert distance == NaiveDistance(wild, options).distance(cards), (cards, wild, options)
        assert (distance == 0) == arrange(cards, wild_joker=wild, rules=options).valid


@each_style
@counts(3, 20)
def test_a_card_is_helpful_just_when_drawing_it_lowers_the_distance(style, count):
    for cards, wild, options in hands(style, count):
        how = {"wild_joker": wild, "rules": options | ANY_PACK}
        advice = advise(cards, **how)
        drawable = [card for card in CARDS if cards.count(card) < (6 if card == "JK" else 3)]
        lowering = [c for c in drawable if advise([*cards, c], **how).distance < advice.distance]
        assert [h.card for h in advice.helpful if h.left] == lowering, (cards, wild, options)


@each_style
@counts(8, 60)
def test_each_discard_speaks_of_the_hand_without_it(style, count):
    for cards, wild, options in hands(style, count, extra=1):
        how = {"wild_joker": wild, "rules": options}
        advice, ranks = advise(cards, **how), []
        for card in set(cards):
            rest = without(cards, [card])
            after = advise(rest, seen=[card], **how)
            points = arrange(rest, **how).points
            ranks.append((after.distance, -after.outs, points, list(CARDS).index(card), card))
            assert card != advice.discard or after.helpful == advice.helpful
        expected = [(card, far, -outs, points) for far, outs, points, _, card in sorted(ranks)]
        tied = [each for each in expected if each[1:] == expected[0][1:]]
        naturals = [each for each in tied if Naive(wild, options).naturals([each[0]])]
        expected.insert(0, expected.pop(expected.index((naturals or tied)[0])))
        assert [tuple(vars(each).values()) for each in advice.discards] == expected, (
            cards,
            wild,
            options,
        )
        assert (advice.discard, advice.distance, advice.outs) == expected[0][:3]


@each_style
@pytest.mark.parametrize("extra", [0, 1])
@pytest.mark.slow
def test_the_plan_can_be_filled_to_a_valid_declaration(style, extra):
    for cards, wild, options in hands(style, 20, extra):
        advice = advise(cards, wild_joker=wild, rules=options)
        assert sum(meld.missing for meld in advice.plan) == len(advice.spare) == advice.distance
        used = [card for meld in advice.plan for card in meld.cards]
        assert Counter([*used, *advice.spare, *[advice.discard] * extra]) == Counter(cards)
        naive = NaiveDistance(wild, options)
        ways = [
            [
                whole
                for (_, size), whole in naive.completions(meld.cards).items()
                if size == len(meld.cards) + meld.missing
            ]
            for meld in advice.plan
        ]
        faults = (
            validate(groups, wild_joker=wild, rules=options).reasons for groups in product(*ways)
        )
        assert any({r.code for r in reasons} <= {"too_many_copies"} for reasons in faults), (
            cards,
            wild,
            options,
        )


def test_one_card_from_a_win():
    advice = call(
        "advise", {"wild_joker": None, "cards": ONE_AWAY, "seen": "9H 9H JK", "open_card": "AS"}
    )
    left = {"AS": 1, "5S": 2, "4H": 2, "8H": 2, "9H": 0, "AC": 2, "10C": 2, "JK": 3}
    assert [(h["card"], h["left"]) for h in advice["helpful"]] == list(left.items())
    assert (advice["distance"], advice["outs"], advice["spare"], advice["draw"]) == (
        1,
        14,
        ["2D"],
        "open",
    )


@pytest.mark.parametrize(
    ("open_card", "rules", "draw"),
    [
        ("JK", {}, "open"),
        ("JK", {"pick_discarded_joker": False}, "stock"),
        ("KD", {}, "stock"),
        (None, {}, None),
    ],
)
def test_where_to_draw(open_card, rules, draw):
    assert advise(ONE_AWAY, wild_joker=None, open_card=open_card, rules=rules).draw == draw


def test_a_winning_hand_needs_nothing():
    advice = advise(WINNING.replace("|", ""), wild_joker="Q", open_card="8C")
    assert (advice.distance, advice.helpful, advice.spare, advice.draw) == (0, (), (), "stock")


def test_cards_come_back_as_they_were_sent():
    advice = advise([f"{card}_1" for card in f"{ONE_AWAY} KD".split()], wild_joker=None)
    assert all(meld.given == tuple(f"{card}_1" for card in meld.cards) for meld in advice.plan)
    assert (advice.given_discard, advice.given_spare) == ("KD_1", ("2D_1",))


@pytest.mark.parametrize(
    ("change", "refused"),
    [
        ({"rules": {"hand_size": 14}}, ("not_allowed", "/rules")),
        ({"rules": {"special_wins": True}}, ("not_allowed", "/rules")),
        ({"cards": "AS"}, ("impossible_hand", "/cards")),
        ({"seen": "2S 2S"}, ("impossible_hand", "/seen")),
        ({"seen": "2S", "open_card": "2S"}, ("impossible_hand", "/open_card")),
    ],
)
def test_what_is_refused(change, refused):
    assert refusal("advise", {"wild_joker": None, "cards": ONE_AWAY, **change}) == refused


def test_the_command():
    shown = cli("advise", ONE_AWAY, "--wild", "none", "--seen", "9H 9H JK", "--open", "AS").stdout
    assert ("1 card from a win, with 14 outs" in shown, "Take the open card" in shown) == (
        True,
        True,
    )


def test_the_filler_packs_no_negative_count_into_a_key():
    """Compiled, that would shift a negative number, which C leaves undefined."""
    for cards, wild, options in hands("crowded", 12, extra=1):
        options |= {"loose_jokers": True}
        advise(cards, wild_joker=wild, rules=options)
        shapes = melding_of(Rules().changed(**options), read_wild_joker(wild)).shapes
        assert min(getattr(shapes, "fills", [0]), default=0) >= 0


@pytest.mark.parametrize(
    ("more", "blamed"),
    [({"seen": "2S 2S"}, "cards seen"), ({"seen": "2S", "open_card": "2S"}, "open card")],
)
def test_a_copy_too_many_is_not_blamed_on_a_good_hand(more, blamed):
    cards = "2S 3S 4S 5H 6H 7H 9D 9C 9S JC QC KC 2D"
    with pytest.raises(ImpossibleHand, match=f"With the {blamed}, 2S appears 3 times"):
        advise(cards, wild_joker=None, **more)
