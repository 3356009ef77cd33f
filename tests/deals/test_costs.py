"""What `review` says that choices cost, and what luck was worth."""

import json

import pytest

from bot import choose_move
from play_a_pool import play_deal
from rummy_referee.deals.luck import LuckTally
from rummy_referee.deals.mistakes import assess_discard
from rummy_referee.hands.cards import CARDS, wild_joker_of
from rummy_referee.hands.choices import Throw
from rummy_referee.hands.melding import melding_of
from rummy_referee.hands.prospects import Prospect, Unseen
from rummy_referee.hands.rules import Rules
from rummy_referee.hands.terms import Situation
from rummy_referee.hands.valuation import Forecast
from tests.support import playing, scripting, storing
from tests.support.calls import call, cli
from tests.support.samples import ROOT, WINNING

SHARED = ROOT.parent / "shared/inputs/choices"
# Queens are wild.
ONE_AWAY = scripting.HANDS["a"]
HOPELESS = "AS 6S 10S KS 3H 9H JH JH 2D 7D KD 4C 5D"
DROP = {"move": "drop"}


def review(hand, open_card, *moves, others="b", **more):
    players = [{"id": "a", "cards": hand}]
    players += [{"id": name, "cards": scripting.HANDS[name]} for name in others]
    moves = [{"player": "a"} | move for move in moves]
    deal = {"wild_joker": "QD", "players": players, "open_card": open_card, "moves": moves}
    return call("review", deal | more)


def last_step(*deal, **more):
    return review(*deal, **more)["steps"][-1]


def draw(card):
    return {"move": "draw", "from": "stock", "card": card}


def discard(card):
    return {"move": "discard", "card": card}


def passes(player, card):
    return [draw(card) | {"player": player}, discard(card) | {"player": player}]


def advice(cards, **more):
    asked = {"cards": cards, "wild_joker": "QD", "seen": "QD", "aim": "points"}
    return call("advise", asked | more)


A_WINS = (
    {"move": "draw", "from": "open", "card": "4D"},
    {"move": "declare", "card": "8S", "groups": WINNING},
)


def show(groups, **more):
    return {"move": "show", "player": "b", "groups": groups, **more}


@pytest.mark.parametrize(
    ("hand", "drawn", "thrown", "mistake", "words"),
    [
        (ONE_AWAY, "9C", "9C", None, ""),
        (ONE_AWAY, "9C", "JK", "threw_joker", "JK is a joker"),
        (ONE_AWAY, "9C", "QH", "threw_joker", "QH is a joker"),
        (ONE_AWAY, "9C", "5C", "lost_ground", "left you 2 cards from a win"),
        # The wild queen makes the only pure sequence, and without it all the other cards count.
        ("JC QC KC KS KD KH 3D 6D 3H 5H 8H 9S JK", "AD", "JC", "kept_points", "if another player"),
        # With three melds made, 6H 7H waits on 5H and 8H, where 9D JD waits on 10D alone.
        ("AC 2C 3C 4C 7S 8S 9S KS KH KD 6H 7H 9D", "JD", "JD", None, ""),
        ("AC 2C 3C 4C 7S 8S 9S KS KH KD 6H 7H 9D", "JD", "6H", "fewer_outs", "could help you"),
    ],
)
def test_what_is_wrong_with_a_discard(hand, drawn, thrown, mistake, words):
    step = last_step(hand, "AH", draw(drawn), discard(thrown))
    assert (step["mistake"], step["cost"] >= 2) == (mistake, bool(mistake))
    assert words in (step["explanation"] or "")


def throw(card, loss=30, **changes):
    hand = Prospect(2, helpful=0b111, points=40, unmelded=20, lives=1, jokers=1, run_makers=0b11)
    return Throw(CARDS[card], hand._replace(**changes), Forecast(0.5, 30, loss), value=0)


@pytest.mark.parametrize(
    ("thrown", "mistake", "words"),
    [
        (throw("2H", distance=3, points=80, lives=0), "lost_ground", "3 cards from a win"),
        (throw("2H", helpful=0b1, points=80, lives=0), "kept_points", "you with 80 points"),
        (throw("2H", helpful=0b1, points=45), "fewer_outs", "2 unseen cards that could help"),
        (throw("2H", run_makers=0b1), "fewer_outs", "2 unseen cards that would make a pure"),
        (throw("2H", run_makers=0b1, points=45), "kept_points", "you with 45 points"),
        (throw("2H", loss=35), "kept_points", "more to lose"),
        (throw("2H", loss=25), "fewer_outs", "harder to finish"),
    ],
)
@pytest.mark.parametrize("cards", [("2H", "KS"), ("JK", "QH")])
def test_the_reason_given_is_true_of_the_two_discards(cards, thrown, mistake, words):
    """Where the best discard is a joker too, throwing one was not what went wrong."""
    rules = Rules()
    at = Situation(melding_of(rules, wild_joker_of(CARDS["QD"])), Unseen([], rules), 2, 0, 0)
    thrown = thrown._replace(card=CARDS[cards[0]])
    assessed = assess_discard(thrown.card, -5, [throw(cards[1]), thrown], at)
    assert (assessed.mistake, assessed.cost) == (mistake, 5)
    assert words in assessed.explanation


def test_a_card_that_may_not_go_back_is_not_the_best_discard():
    moves = {"move": "draw", "from": "open", "card": "KC"}, discard("8S")
    hand = "2S 3S 4S 5H 6H 7H 9D 9C 9S AD 2D 3D 8S"
    assert last_step(hand, "KC", *moves)["best"]["card"] == "KC"
    assert last_step(hand, "KC", *moves, rules={"throw_back": False})["cost"] == 0


def logged_steps(tmp_path, *rows):
    log, map = scripting.write(tmp_path, rows)
    shown = cli("review", log, "--map", map, "--deal", "1", "--json").stdout
    return json.loads(shown)["review"]["steps"]


def test_an_open_card_that_the_log_lacks_is_not_held_against_a_draw(tmp_path):
    rows = scripting.about(open=""), scripting.seat("a"), scripting.seat("b")
    (step,) = logged_steps(tmp_path, *rows, scripting.move("a", "draw_stock", "9C"))
    assert (step["cost"], step["best"]["from"]) == (0, "stock")


def test_a_declaration_that_the_log_says_was_rejected_is_a_wrong_show(tmp_path):
    seats = scripting.seat("a"), scripting.seat("b", outcome="won")
    moves = scripting.move("a", "draw_stock", "9C"), scripting.move("a", "declare", "8S")
    step = logged_steps(tmp_path, scripting.about(), *seats, *moves)[1]
    assert (step["mistake"], step["explanation"]) == ("wrong_show", "This show was not valid.")


def test_a_discard_costs_what_advice_says_that_it_loses():
    values = {d["card"]: d["value"] for d in advice(f"{ONE_AWAY} 9C", seen="QD AH")["discards"]}
    step = last_step(ONE_AWAY, "AH", draw("9C"), discard("5C"))
    assert step["cost"] == pytest.approx(max(values.values()) - values["5C"], abs=0.011)


def test_a_drop_costs_its_penalty_and_what_the_hand_was_worth():
    step = last_step(ONE_AWAY, "4D", DROP)
    assert (step["mistake"], step["best"]["from"]) == ("wrong_drop", "open")
    assert step["cost"] == pytest.approx(20 + advice(ONE_AWAY, open_card="4D")["value"], abs=0.011)
    assert step["explanation"].startswith("The drop cost 20 points. Playing on would gain about")


def test_a_later_drop_is_priced_by_its_turn_and_by_who_is_left():
    moves = draw("9C"), discard("9C"), DROP | {"player": "b"}, *passes("c", "AH"), DROP
    step = last_step(ONE_AWAY, "8D", *moves, others="bc")
    standing = {"players": 2, "turns_played": 1, "forfeited": 20}
    worth = advice(ONE_AWAY, seen="QD 8D 9C", open_card="AH", **standing)["value"]
    assert step["cost"] == pytest.approx(40 + worth, abs=0.011)


def test_a_hopeless_hand_is_best_dropped_where_that_is_allowed():
    dropped, played = (last_step(HOPELESS, "8C", move) for move in (DROP, draw("QC")))
    assert (dropped["mistake"], dropped["cost"], dropped["best"]["move"]) == (None, 0, "drop")
    assert (played["mistake"], played["best"]["move"]) == ("missed_drop", "drop")
    assert played["explanation"].endswith("A drop costs 20.")
    assert not last_step(HOPELESS, "10S", draw("QC"), rules={"drops_allowed": False})["mistake"]


def test_a_wrong_show_costs_its_penalty_and_the_win():
    wrong = A_WINS[1] | {"groups": WINNING.replace("|", "")}
    step = last_step(ONE_AWAY, "4D", A_WINS[0], wrong, rules={"invalid_declaration": 70})
    assert step["cost"] == pytest.approx(70 + advice(f"{ONE_AWAY} 4D")["value"], abs=0.011)
    assert last_step(ONE_AWAY, "4D", *A_WINS)["cost"] == 0


@pytest.mark.parametrize(("thrown", "how"), [("8S", "."), ("5C", ", by finishing with 8S.")])
def test_a_missed_win_names_the_discard_only_if_it_was_another(thrown, how):
    step = last_step(ONE_AWAY, "4D", A_WINS[0], discard(thrown))
    assert step["explanation"] == f"You could have declared and won{how}"


@pytest.mark.parametrize(
    ("groups", "rules", "cost"),
    [
        (scripting.B_GROUPED, {}, 0),
        # Apart, 5S 6S 7S count 18. In one heap, the hand is a full count, where 31 was possible.
        ("AS 2S 3S | 8H 9H 10H | 5S 6S | 7S 6D 6H KC 9D", {}, 18),
        (scripting.HANDS["b"], {}, 80 - 31),
        (scripting.HANDS["b"], {"deal_show_half": True}, 40 - 15),
        (scripting.HANDS["b"], {"max_points": 32}, 1),
        (scripting.HANDS["b"], {"max_points": 33}, 2),
    ],
)
def test_a_losers_show_costs_what_it_adds_to_their_best(groups, rules, cost):
    answer = review(ONE_AWAY, "4D", *A_WINS, show(groups), rules=rules)
    step, loser = answer["steps"][-1], answer["players"][1]
    assert (step["cost"], step["mistake"]) == (cost, "poor_show" if cost >= 2 else None)
    assert (loser["decisions"], loser["cost"]) == (1, cost if cost >= 2 else 0)


@pytest.mark.parametrize(
    "moves",
    [
        [DROP | {"auto": True}],
        [{"move": "timeout"}],
        [{"move": "miss"}],
        [{"move": "leave"}],
        [draw("AD") | {"auto": True}, {"move": "timeout"}],
        [draw("AD") | {"auto": True}, discard("JK") | {"auto": True}],
        [*(move | {"auto": True} for move in A_WINS), show(scripting.HANDS["b"], auto=True)],
    ],
)
def test_what_was_no_choice_has_no_cost(moves):
    answer = review(ONE_AWAY, "4D", *moves)
    assert {(step["cost"], step["best"]) for step in answer["steps"]} == {(None, None)}
    assert {(player["decisions"], player["cost"]) for player in answer["players"]} == {(0, 0)}


def test_a_players_own_discard_after_an_automatic_draw_is_judged():
    step = last_step(ONE_AWAY, "AH", draw("AD") | {"auto": True}, discard("8S"))
    assert step["mistake"] == "missed_win"


def luck(*deal):
    return review(*deal)["players"][0]["luck"]


def test_luck_is_the_first_turns_value_and_what_the_stock_adds():
    dealt = advice(ONE_AWAY, open_card="AH")["value"]
    assert luck(ONE_AWAY, "AH", DROP)["points"] == pytest.approx(dealt, abs=0.011)
    for card in ("AD", "9C"):
        drawn = advice(f"{ONE_AWAY} {card}", seen="QD AH")["value"]
        assert luck(ONE_AWAY, "AH", draw(card))["points"] == pytest.approx(drawn, abs=0.011)
    dropped = luck(HOPELESS, "8C", DROP)
    assert (dropped["points"], dropped["word"]) == (-20, "unlucky")


def test_a_card_from_the_open_pile_adds_no_luck():
    first_turn = draw("9C"), discard("9C")
    taken = *passes("b", "AD"), {"move": "draw", "from": "open", "card": "AD"}
    assert luck(ONE_AWAY, "AH", *first_turn, *taken) == luck(ONE_AWAY, "AH", *first_turn)


def test_a_poor_discard_is_no_bad_luck():
    well, badly = (luck(ONE_AWAY, "AH", draw("9C"), discard(card)) for card in ("9C", "JK"))
    assert well == badly


@pytest.mark.parametrize(
    ("points", "players", "cap", "word"),
    [
        (-9.9, 2, 80, "average"),
        (10, 2, 80, "lucky"),
        (-29, 2, 80, "unlucky"),
        (30, 2, 80, "very lucky"),
        (-30, 2, 80, "very unlucky"),
        (19, 5, 80, "average"),
        (15, 2, 40, "very lucky"),
    ],
)
def test_luck_in_a_word(points, players, cap, word):
    assert LuckTally(points=points).summed_up(players, Rules(max_points=cap)).word == word


@pytest.mark.parametrize(
    ("seats", "rules"),
    [
        (3, {}),
        pytest.param(6, {}, marks=pytest.mark.slow),
        pytest.param(
            4, {"throw_back": False, "pick_discarded_joker": False}, marks=pytest.mark.slow
        ),
        pytest.param(2, "classic", marks=pytest.mark.slow),
    ],
)
def test_a_bot_that_follows_advice_loses_nothing_by_any_choice(seats, rules):
    players, made = list("abcdef"[:seats]), set()
    for seed in range(4):
        deal = {"players": players, "seed": str(seed), "rules": rules}
        table = play_deal(call, deal, dict.fromkeys(players, choose_move))
        steps = call("review", table["replay"])["steps"]
        steps = [step for step in steps if step["move"]["move"] not in ("reshuffle", "timeout")]
        assert {step["cost"] for step in steps} == {0}
        made |= {step["move"]["move"] for step in steps}
    assert ("drop" in made) == (rules != "classic")


@pytest.mark.slow
def test_in_any_play_a_mistake_is_just_a_choice_that_costs_two_points():
    for deal in playing.honest_deals("costs", 25):
        answer = call("review", storing.as_record(deal)["request"])
        for player in answer["players"]:
            own = [s for s in answer["steps"] if s["player"] == player["id"] and s["best"]]
            assert all(s["cost"] >= 0 and (s["cost"] >= 2) == bool(s["mistake"]) for s in own)
            assert player["cost"] == pytest.approx(sum(s["cost"] for s in own if s["mistake"]))
            assert player["decisions"] == len(own)


def test_the_command_prints_costs_and_luck():
    players = [{"id": name, "cards": scripting.HANDS[name]} for name in "ab"]
    moves = [{"player": "a"} | move for move in (*A_WINS, show(scripting.HANDS["b"]))]
    deal = {"wild_joker": "QD", "players": players, "open_card": "4D", "moves": moves}
    record = json.dumps({"id": "7", "op": "replay", "request": deal})
    said = cli("review", "-", "--deal", "7", stdin=record).stdout
    assert "poor_show, costing 49: This show scores 80 points." in said
    assert "a: 0 mistakes in 2 decisions. The cards were very lucky, at +" in said
    assert "b: 1 mistake in 1 decision, costing 49 points." in said


@pytest.mark.skipif(not SHARED.exists(), reason="needs the shared inputs")
@pytest.mark.parametrize(
    ("name", "mistake"),
    [
        *((name, None) for name in ("takes-pure", "keeps-pure", "high-card", "joker-pick")),
        ("breaks-pure", "kept_points"),
        ("bad-show", "poor_show"),
        ("drops-winner", "wrong_drop"),
        ("throws-joker", "threw_joker"),
    ],
)
def test_the_shared_choices(name, mistake):
    step = call("review", json.loads((SHARED / f"{name}.json").read_bytes()))["steps"][-1]
    assert step["mistake"] == mistake
