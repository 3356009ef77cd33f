import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import manual_shuffle
from tests.support.calls import call, refusal


@given(
    st.text(min_size=1, max_size=20),
    st.integers(2, 6),
    st.booleans(),
    st.integers(2, 3),
    st.integers(0, 2),
)
def test_the_manuals_method_gives_the_same_deal(seed, count, toss, decks, jokers):
    players = list("abcdef"[:count])
    rules = {"decks": decks, "printed_jokers_per_deck": jokers}
    answer = call("shuffle", {"players": players, "seed": seed, "toss": toss, "rules": rules})
    assert manual_shuffle.deal(players, seed, toss, decks, jokers).items() <= answer.items()


def test_with_no_seed_it_makes_a_new_one_that_repeats_the_deal():
    first, second = (call("shuffle", {"players": ["a", "b"]}) for _ in range(2))
    assert re.fullmatch("[0-9a-f]{64}", first["seed"])
    assert first["seed"] != second["seed"]
    assert call("shuffle", {"players": ["a", "b"], "seed": first["seed"]}) == first


@pytest.mark.parametrize(("count", "stock"), [(2, 54 - 27), (4, 54 - 53), (5, 108 - 66)])
def test_classic_uses_one_deck_up_to_four_players_and_cuts_no_joker(count, stock):
    answer = call("shuffle", {"players": list("abcde"[:count]), "rules": "classic"})
    assert (len(answer["stock"]), answer["wild_joker"]) == (stock, None)


def test_a_pack_must_leave_a_stock():
    request = {"players": list("abcd"), "rules": {"decks": 1, "printed_jokers_per_deck": 1}}
    assert refusal("shuffle", request) == ("not_allowed", "/players")


def test_a_table_that_cuts_again_follows_the_manual_and_changes_no_other_deal():
    changed = 0
    for seed in map(str, range(150)):
        request = {"players": ["a", "b"], "seed": seed}
        usual, again = (
            call("shuffle", request | {"rules": {"cut_again": on}}) for on in (False, True)
        )
        assert manual_shuffle.deal(["a", "b"], seed, cut_again=True).items() <= again.items()
        assert (again["stock"] != usual["stock"]) == (usual["wild_joker"] == "JK")
        changed += usual["wild_joker"] == "JK"
    assert changed
