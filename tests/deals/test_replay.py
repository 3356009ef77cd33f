from collections import Counter
from typing import get_args

import pytest

from rummy_referee.deals.moves import ViolationCode
from tests.support.calls import call, refusal
from tests.support.manual_shuffle import shuffled
from tests.support.samples import WINNING

HANDS = {
    "a": "4C 5C 6C 7C KS QS JK 2D 3D 8S 10H 10D QH",  # Wins with the open 4D.
    "b": "AS 2S 3S 8H 9H 5S 6D 6S 6H KC 9D 7S 10H",
    "c": "2H 3H 4H 7S 8S 9S JC JD JH 6D 9C KH AD",  # At best, 35.
}
DEALT = Counter([*" ".join(HANDS.values()).split(), "4D", "QD"])
# The cut card, QD, is last.
STOCK = [*(Counter(shuffled("any", "order", 2, 2)) - DEALT).elements(), "QD"]


def move(text):
    """'a draw open 4D', 'a discard 8S', 'a declare 8S GROUPS', 'b show GROUPS' or 'a drop'."""
    player, name, *rest = text.split()
    keys = {"draw": ["from", "card"], "discard": ["card"], "declare": ["card"]}.get(name, [])
    groups = {"groups": " ".join(rest[len(keys) :])} if name in ("declare", "show") else {}
    return {"move": name, "player": player, **dict(zip(keys, rest, strict=False)), **groups}


def log(*moves, **changes):
    return {
        "wild_joker": "QD",
        "players": [{"id": player, "cards": cards} for player, cards in HANDS.items()],
        "open_card": "4D",
        "moves": [move(each) if isinstance(each, str) else each for each in moves],
        **changes,
    }


def turns(count):
    """Each player in turn draws the stock's top card and throws it away."""
    return [
        f"{'abc'[turn % 3]} {action} {card}"
        for turn, card in enumerate(STOCK[:count])
        for action in ("draw stock", "discard")
    ]


WIN = ["a draw open 4D", f"a declare 8S {WINNING}"]
RESHUFFLE = {"move": "reshuffle"}
NO_JOKERS = {"rules": {"pick_discarded_joker": False}}
ALL = len(STOCK)

FOULS = [
    ("deal_over", log(*WIN, "b miss")),
    ("deal_over", log(*WIN, RESHUFFLE)),
    ("deal_over", log("a drop", "b drop", f"c show {HANDS['c']}")),
    ("early_show", log(f"b show {HANDS['b']}")),
    ("out_of_turn", log("b discard AS")),
    ("out_of_turn", log("a drop", "b miss", "c miss", "a miss")),
    ("out_of_turn", log(*WIN, f"a show {WINNING}")),
    ("out_of_turn", log(*WIN, f"b show {HANDS['b']}", f"b show {HANDS['b']}")),
    ("must_draw_first", log("a discard AH")),
    ("must_draw_first", log(f"a declare 8S {WINNING}")),
    ("drop_not_allowed", log("a draw open 4D", "a drop")),
    ("drop_not_allowed", log("a drop", rules={"drops_allowed": False})),
    ("already_drew", log("a draw open 4D", "a draw open 4D")),
    ("already_drew", log("a draw open 4D", "a miss")),
    ("card_not_held", log("a draw open 4D", "a declare AH 2S")),
    ("pile_empty", log("a draw open 4D", "a leave", "b draw open 4D")),
    ("pile_empty", log(*turns(ALL), f"{'abc'[ALL % 3]} draw stock AS")),
    ("wrong_card", log("a draw open 5D")),
    ("wrong_card", log("a draw stock 10H")),
    ("wrong_card", log(f"a draw stock {STOCK[5]}", stock=STOCK)),
    ("thrown_back", log("a draw open 4D", "a discard 4D", rules={"throw_back": False})),
    ("joker_not_pickable", log("a draw open 4D", "a discard QS", "b draw open QS", **NO_JOKERS)),
    ("joker_not_pickable", log("a miss", "b draw open JK", open_card="JK", **NO_JOKERS)),
    ("early_reshuffle", log(*turns(ALL - 3), RESHUFFLE)),
    ("early_reshuffle", log(*turns(ALL - 3), RESHUFFLE, stock=STOCK[:-1])),
    ("early_reshuffle", log(*turns(ALL - 2), RESHUFFLE, wild_joker=None)),
    ("cards_differ", log("a draw open 4D", f"a declare 4D {WINNING}")),
    ("cards_differ", log(*WIN, f"b show {HANDS['c']}")),
    ("cards_differ", log(*turns(ALL - 2), {**RESHUFFLE, "stock": STOCK})),
]


@pytest.mark.parametrize(("code", "request_"), FOULS)
def test_a_foul_is_reported_at_its_move(code, request_):
    at = len(request_["moves"]) - 1
    answer = call("replay", {**request_, "moves": [*request_["moves"], move("a discard AH")]})
    assert (answer["violation"]["move"], answer["violation"]["code"]) == (at, code)
    assert (answer["legal"], answer["result"]) == (False, None)


def test_every_code_has_a_foul():
    assert {code for code, _ in FOULS} == set(get_args(ViolationCode))


def outcomes(*moves, **changes):
    answer = call("replay", log(*moves, **changes))
    assert answer["violation"] is None
    return [(player["outcome"], player["points"]) for player in answer["result"]["players"]]


def test_one_who_shows_is_scored_as_shown_and_one_who_does_not_at_best():
    shown = "AS 2S 3S | 8H 9H 5S 6D 6S 6H KC 9D 7S 10H"
    assert outcomes(*WIN, f"b show {shown}") == [("won", 0), ("lost", 76), ("lost", 35)]


def test_a_missed_turn_is_a_turn():
    assert outcomes("a miss", "b drop", "c miss", "a drop") == [
        ("middle_drop", 40),
        ("first_drop", 20),
        ("won", 0),
    ]


def test_a_loser_who_had_no_turn_scores_half():
    assert outcomes(*WIN, rules={"deal_show_half": True})[2] == ("lost", 17)


def test_drawing_ends_a_streak_of_missed_turns():
    moves = ["a miss", "b leave", "c miss", "a draw open 4D", "a discard 4D", "c miss"]
    assert outcomes(*moves, rules={"missed_turn_limit": 2}) == [
        ("won", 0),
        ("left", 80),
        ("missed_turns", 40),
    ]
    again = [*moves[:-1], "c draw open 4D", "c discard 4D", "a miss", "c miss"]
    assert not call("replay", log(*again, rules={"missed_turn_limit": 2}))["finished"]


def test_play_goes_on_after_a_wrong_show_from_its_discard():
    wrong = f"a declare 4D {HANDS['a']}"
    assert outcomes("a draw open 4D", wrong, "b draw open 4D", "b discard 4D", "c drop") == [
        ("invalid_declaration", 80),
        ("won", 0),
        ("first_drop", 20),
    ]


def test_leaving_when_out_or_after_the_end_changes_no_score():
    assert outcomes("a drop", "a leave", "b drop", "c leave")[::2] == [
        ("first_drop", 20),
        ("won", 0),
    ]
    assert outcomes(*WIN, "c leave")[2] == ("lost", 35)


def test_the_first_open_card_may_be_a_joker_in_the_first_turn():
    assert call("replay", log("a draw open JK", open_card="JK", **NO_JOKERS))["legal"]


@pytest.mark.parametrize("stock", [None, STOCK, STOCK[:-1]])
@pytest.mark.parametrize("wild_joker", ["QD", "Q"])
@pytest.mark.parametrize("listed", [False, True])
def test_a_reshuffle_with_one_card_left_besides_the_cut_card(stock, wild_joker, listed):
    new_stock = ["4D", *STOCK[: ALL - 3], STOCK[-2]]
    reshuffle = {**RESHUFFLE, "stock": new_stock if listed else None}
    draw = f"{'abc'[(ALL - 2) % 3]} draw stock 4D"
    request = log(*turns(ALL - 2), reshuffle, draw, stock=stock, wild_joker=wild_joker)
    answer = call("replay", request)
    assert (answer["violation"], answer["finished"], answer["result"]) == (None, False, None)


@pytest.mark.parametrize(
    ("request_", "code", "pointer"),
    [
        (log(stock=STOCK[1:]), "impossible_hand", "/stock"),
        (log(stock=[*STOCK, "AS"]), "impossible_hand", "/stock"),
        (log(open_card="10H"), "impossible_hand", "/open_card"),
        (log("z drop"), "invalid_request", "/moves/0/player"),
        (log("a draw open"), "invalid_request", "/moves/0/card"),
        (log(*["a miss"] * 7513), "invalid_request", "/moves"),
    ],
)
def test_refusals(request_, code, pointer):
    assert refusal("replay", request_) == (code, pointer)
