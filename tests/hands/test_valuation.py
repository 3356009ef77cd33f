"""Advice that aims at points. The weights may change, so these hold it to what any must give."""

import json
from functools import cache
from itertools import combinations
from operator import le
from random import Random
from statistics import mean

import pytest

from rummy_referee import advise, shuffle
from rummy_referee.hands.cards import CARDS, DECK, wild_joker_of
from rummy_referee.hands.choices import throws_by_value
from rummy_referee.hands.melding import melding_of
from rummy_referee.hands.prospects import SearchedHand, Unseen, places_in
from rummy_referee.hands.rules import BUILT_IN_PRESETS, Rules
from rummy_referee.hands.search.run_making import run_makers
from rummy_referee.hands.terms import Situation
from rummy_referee.hands.valuation import Valuation
from tests.support.calls import call, cli, refusal
from tests.support.samples import hand_under_any_options

# Eights are wild in all three.
READY = "2S 3S 4S 5H 6H 7H 9D 9C 9S JC QC KC JK"
ONE_AWAY = "2S 3S 4S 5H 6H 7H 9D 9C 9S JC QC KC 2D"
HOPELESS = "AS 6S 10S KS 3H 9H QH QH 2D 7D JD 4C 5D"


def for_points(cards, **more):
    return call("advise", {"cards": cards, "wild_joker": "8D", "aim": "points", **more})


def values_by_card(advice):
    return {discard["card"]: discard["value"] for discard in advice["discards"]}


@pytest.mark.parametrize("cards", [ONE_AWAY, f"{HOPELESS} KH"])
def test_aiming_at_a_win_gives_no_opinion_and_reads_no_standing(cards):
    plain = call("advise", {"cards": cards, "wild_joker": "8D"})
    assert for_points(cards, aim="win", players=6, turns_played=9, forfeited=80) == plain
    assert not {"value", "drop"} & plain.keys()
    assert all("value" not in discard for discard in plain["discards"])


def test_a_card_that_makes_the_only_pure_sequence_is_taken():
    """The jokers already stand in for the queen, but without her every card counts."""
    hand = "JC KC 6D KD AH 4H 6H 10H QH JK 9S JS KS"
    asked = {"wild_joker": "6C", "open_card": "QC"}
    assert for_points(hand, **asked)["draw"] == "open"


def test_of_two_useless_cards_the_higher_goes():
    values = values_by_card(for_points("AC 2C 3C 4C 6S 7S JK 9H 9D 9C 5H 6H 2D KS", turns_played=6))
    assert values["KS"] > values["2D"]


@pytest.mark.parametrize(("pure_sequences", "is_wanted"), [(1, True), (3, False)])
@pytest.mark.slow
def test_a_thrown_joker_costs_more_where_the_next_player_may_take_it_and_wants_it(
    pure_sequences, is_wanted
):
    def values(may_be_picked):
        rules = {"pick_discarded_joker": may_be_picked, "pure_sequences": pure_sequences}
        hand = "2S 3S 4S 5H 6H 7H 9D 9C JC QC 2D 5D KH JK"
        return values_by_card(for_points(hand, rules=rules, turns_played=4))

    gift, no_gift = values(True), values(False)
    assert (gift.pop("JK") < no_gift.pop("JK")) == is_wanted
    assert gift == no_gift


@pytest.mark.parametrize(
    ("cards", "more", "drop"),
    [
        (HOPELESS, {}, True),
        (HOPELESS, {"players": 6}, True),
        (HOPELESS, {"rules": {"first_drop": 80}}, False),
        (HOPELESS, {"rules": {"first_drop": 80, "middle_drop": 1}, "turns_played": 1}, True),
        (HOPELESS, {"rules": {"drops_allowed": False}}, False),
        (ONE_AWAY, {"players": 6}, False),
        (READY, {"rules": {"first_drop": 1}}, False),
        (f"{HOPELESS} KH", {}, None),
    ],
)
def test_when_to_drop(cards, more, drop):
    assert for_points(cards, **more)["drop"] is drop


def test_a_sure_win_is_worth_more_from_more_players_and_less_once_they_have_played():
    def value(**standing):
        return for_points(READY, **standing)["value"]

    assert 0 < value(turns_played=8) < value() < value(players=3) < value(players=6) <= 5 * 80


def test_a_hopeless_hand_loses_no_more_than_a_drop_on_its_next_turn_is_likely_to():
    """At worst another player wins first, which on the first turn is rare."""
    advice = for_points(f"{HOPELESS} JK", players=6)
    assert -50 < advice["value"] <= -20
    assert advice["discard"] != "JK"
    assert for_points(f"{HOPELESS} JK", players=6, rules={"middle_drop": 5})["value"] > -15


def test_a_discard_that_is_no_better_in_any_way_is_never_valued_higher():
    random = Random("dominated")
    for number in range(25):
        dealt = shuffle(["a", "b"], seed=str(number))
        cards = (*dealt.players[0].cards, dealt.open_card)
        melding = melding_of(Rules(), wild_joker_of(dealt.wild_joker))
        unseen = Unseen(cards, Rules())
        situation = Situation(melding, unseen, random.randint(2, 6), random.randint(0, 8), 0)
        throws = throws_by_value(SearchedHand(cards, melding), Valuation(situation), None)
        for higher, lower in combinations(throws, 2):
            first, second = (merits(throw.hand, unseen, melding) for throw in (higher, lower))
            alike = (higher.hand.distance, higher.hand.lives) == (
                lower.hand.distance,
                lower.hand.lives,
            )
            if alike and all(map(le, first, second)):
                assert higher.value == pytest.approx(lower.value), (cards, higher.card, lower.card)


def merits(hand, unseen, melding):
    run_outs = unseen.count(hand.run_makers & ~melding.joker_set)
    return unseen.count(hand.helpful), run_outs, hand.jokers, -hand.points, -hand.unmelded


def test_a_lower_cap_shrinks_a_loss_with_it():
    full, half = (
        for_points(HOPELESS, rules={"max_points": cap, "drops_allowed": False})["value"]
        for cap in (80, 40)
    )
    assert half == pytest.approx(full / 2, abs=3)


def test_the_winner_collects_what_was_forfeited():
    """Both tables have had four or more go out, so only the points differ."""
    less, more = (for_points(READY, forfeited=points)["value"] for points in (80, 200))
    assert more - less == pytest.approx(120, abs=0.011)


def test_the_value_of_an_open_card_is_that_of_the_best_discard_after_it():
    before, after = for_points(ONE_AWAY, open_card="AS"), for_points(f"{ONE_AWAY} AS")
    assert (before["draw"], after["discard"], after["distance"]) == ("open", "2D", 0)
    assert before["value"] == after["value"] > for_points(ONE_AWAY, seen="AS")["value"]
    assert for_points(ONE_AWAY)["draw"] is None


def test_a_joker_that_may_not_be_picked_is_not_advised():
    rules = {"pick_discarded_joker": False}
    assert for_points(ONE_AWAY, open_card="JK")["draw"] == "open"
    assert for_points(ONE_AWAY, open_card="JK", rules=rules)["draw"] == "stock"


def test_the_card_just_taken_stays_where_the_rules_say_so():
    advice = for_points(f"{ONE_AWAY} KH", taken="KH", rules={"throw_back": False})
    assert "KH" not in values_by_card(advice)


def test_outs_that_have_gone_by_lower_the_value():
    gone = for_points(ONE_AWAY, seen="AS AS 5S 5S 4H 4H 9H 9H JK JK")
    assert gone["value"] < for_points(ONE_AWAY)["value"]


@pytest.mark.parametrize("count", [4, pytest.param(60, marks=pytest.mark.slow)])
def test_under_any_rules_the_facts_are_those_for_a_win_and_the_values_are_possible(count):
    random = Random(count)
    for number in range(count):
        style, size = random.choice(["random", "nearly_winning"]), random.choice([10, 13])
        hand, options = hand_under_any_options(random, style, 1, hand_size=size, special_wins=False)
        asked = {"wild_joker": hand.wild_joker, "rules": options}
        players, cap = 2 + number % 5, Rules(**options).max_points
        standing = {"players": players, "turns_played": random.choice([0, 1, 5, 900])}
        advice = advise(hand.cards, **asked, aim="points", **standing)
        for_a_win = advise(hand.cards, **asked)
        facts = {(d.card, d.distance, d.outs, d.points) for d in advice.discards}
        assert facts == {(d.card, d.distance, d.outs, d.points) for d in for_a_win.discards}
        values = [discard.value for discard in advice.discards]
        assert values == sorted(values, reverse=True)
        assert -cap <= values[-1] <= values[0] == advice.value <= cap * (players - 1)
        assert (advice.distance == 0) == (for_a_win.distance == 0)


@pytest.mark.parametrize(
    "rules",
    ["pool-61", "classic", "ten-card", '{"cut_wild_joker": false}', '{"pure_sequences": 2}'],
)
@pytest.mark.slow
def test_an_average_hand_is_worth_as_little_under_other_rules(rules):
    """What one player wins the other loses. Unscaled, a harder game would look lost for both."""
    assert average_dealt_value(rules) == pytest.approx(average_dealt_value("points"), abs=4)


@cache
def average_dealt_value(rules):
    rules = rules if rules in BUILT_IN_PRESETS else json.loads(rules)
    deals = [shuffle(["a", "b"], seed=str(seed), rules=rules) for seed in range(300)]
    values = [
        advise(hand.cards, wild_joker=deal.wild_joker, rules=rules, aim="points").value
        for deal in deals
        for hand in deal.players
    ]
    return mean(values)


@pytest.mark.parametrize(
    ("field", "value"),
    [("aim", "point"), ("players", 1), ("players", 7), ("turns_played", -1), ("forfeited", "20")],
)
def test_a_standing_that_cannot_be_is_refused(field, value):
    request = {"cards": READY, "wild_joker": "8D", "aim": "points", field: value}
    assert refusal("advise", request) == ("invalid_request", f"/{field}")


def test_the_command_aims_at_points():
    asked = "advise", HOPELESS, "--wild", "8D", "--open", "KC"
    said = cli(*asked, "--aim", "points", "--players", 6).stdout
    assert "Playing on is worth -" in said
    assert "Drop: that costs less than playing on.\nIf you play on, " in said
    assert "worth" not in cli(*asked).stdout
    later = "--aim", "points", "--turns-played", 1, "--rules", '{"middle_drop": 80}'
    assert "Drop" not in cli(*asked, *later).stdout


def is_a_run(cards):
    ranks = sorted(card.rank for card in cards)
    in_a_row = ranks in ([ranks[0], ranks[0] + 1, ranks[0] + 2], [1, 12, 13])
    return in_a_row and len({card.suit for card in cards}) == 1


def makers(text, discard=None, has_a_life=True, jokers="JK"):
    places = [CARDS[name].place for name in text.split()]
    joker_set = sum(1 << CARDS[name].place for name in jokers.split())
    found = run_makers(places, CARDS[discard].place if discard else -1, has_a_life, joker_set)
    return {DECK[place] for place in places_in(found)}


def test_the_run_makers_of_any_two_cards():
    spades_and_hearts = DECK[:26]
    for pair in combinations(spades_and_hearts, 2):
        due = {card for card in spades_and_hearts if is_a_run([*pair, card])}
        assert makers(" ".join(pair)) == due, pair


def test_a_run_uses_up_its_cards_but_not_their_copies():
    assert makers("4S 5S 6S JK") == set()
    assert makers("4S 5S 6S 5S 6S") == {"4S", "7S"}
    assert makers("4S 5S 6S", discard="5S") == {"5S"}
    assert makers("4S 4S 5S", discard="4S") == {"3S", "6S"}
    assert makers("4S 5S 9H 10H", jokers="9H JK") == {"3S", "6S"}
    assert makers("9H 10H JK JK", has_a_life=False, jokers="9H JK") == {"8H", "JH"}


@pytest.mark.parametrize(("third", "has_a_life"), [("4S", True), ("KD", False)])
def test_a_wild_card_counts_for_a_run_until_the_hand_has_one(third, has_a_life):
    cards = tuple(CARDS[name] for name in f"2S 3S {third} 8H 9H AC 5C 9C QS 2D 6D 10D KH".split())
    hand = SearchedHand(cards, melding_of(Rules(), wild_joker_of(CARDS["8D"]))).prospect()
    assert (CARDS["10H"].place in places_in(hand.run_makers)) != has_a_life


def test_the_first_of_two_pure_sequences_is_worth_making():
    asked = {"wild_joker": "KH", "rules": {"pure_sequences": 2}, "turns_played": 5}
    hand = "2C 2C 2D 3C 9S 9H 9D JK JK JK KD KH KS"
    assert for_points(hand, open_card="4C", **asked)["draw"] == "open"
