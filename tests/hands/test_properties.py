from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rummy_referee import ImpossibleHand, arrange, score
from rummy_referee.conformance.hands import STYLES
from tests.support.samples import hand_under_any_options

randoms = st.randoms(use_true_random=True)
styles = st.sampled_from(STYLES)


def gist(answer):
    kinds = Counter(group.kind for group in answer.groups)
    return answer.points, answer.deadwood, kinds, Counter(r.code for r in answer.reasons)


@given(randoms, styles)
def test_the_order_of_cards_and_groups_changes_nothing(random, style):
    hand, options = hand_under_any_options(random, style)
    how = {"wild_joker": hand.wild_joker, "rules": options}
    mixed = [random.sample(group, len(group)) for group in hand.groups]
    random.shuffle(mixed)
    assert gist(score(mixed, **how)) == gist(score(hand.groups, **how))
    assert arrange(random.sample(hand.cards, len(hand.cards)), **how) == arrange(hand.cards, **how)


@given(randoms, styles, st.permutations("SHDC"))
def test_renaming_suits_changes_nothing(random, style, suits):
    hand, options = hand_under_any_options(random, style)
    how = {"wild_joker": hand.wild_joker, "rules": options | {"neighbour_jokers": False}}
    text = " | ".join(map(" ".join, hand.groups))
    renamed = text.translate(str.maketrans("SHDC", "".join(suits)))
    assert gist(score(renamed, **how)) == gist(score(text, **how))
    one, other = (arrange(cards.replace("|", ""), **how) for cards in (text, renamed))
    assert (one.points, one.valid, one.deadwood) == (other.points, other.valid, other.deadwood)


@given(randoms, styles, st.booleans())
def test_an_arrangement_scores_what_it_says_with_exactly_its_cards(random, style, extra):
    hand, options = hand_under_any_options(random, style, extra)
    how = {"wild_joker": hand.wild_joker, "rules": options}
    best = arrange(hand.cards, **how)
    groups = [group.cards for group in best.groups]
    assert vars(score(groups, **how)) | {"discard": best.discard, "given_discard": None} == vars(
        best
    )
    assert sorted(sum(groups, (best.discard,) if extra else ())) == sorted(hand.cards)


def test_a_hand_with_no_pure_sequence_still_shows_its_sets():
    best = arrange("KS KH KD 2S 4H 6D 8C 10S QH 3C 5S 7H 9D", wild_joker=None)
    assert (best.groups[0].cards, best.points, best.deadwood) == (("KS", "KH", "KD"), 80, 94)


def test_only_13_or_14_cards_can_be_arranged():
    with pytest.raises(ImpossibleHand):
        arrange("AS 2S 3S", wild_joker=None)
