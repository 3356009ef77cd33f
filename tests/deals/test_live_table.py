"""Where a deal stands, time-outs, table rules, and answers that go back in."""

import json

import pytest

import rummy_referee
from tests.support.calls import call, cli_json, refusal

HANDS = {
    "a": "2S 3S 4S 5H 6H 7H 9D 9C 9S JC QC JK 8D",
    "b": "2H 3H 4H 5S 6S 7S 10D 10C 10S JD QD KD 4D",
    "c": "2C 3C 4C 5D 6D 7D AD AC AS JH QH KH 8C",
}


def draw(player, card, pile="open"):
    return {"move": "draw", "player": player, "from": pile, "card": card}


def move(kind, player, card=None):
    return {"move": kind, "player": player, "card": card}


def replay(*moves, open_card="KS", view=None, **rules):
    players = [{"id": name, "cards": cards} for name, cards in HANDS.items()]
    table = {"wild_joker": "8H", "players": players, "open_card": open_card, "rules": rules}
    return call("replay", {**table, "moves": moves, "view": view})


def outs(answer):
    return [player["out"] for player in answer["state"]["players"]]


def test_the_state_at_the_start():
    state = replay()["state"]
    assert (state["phase"], state["turn"], state["open_card"]) == ("draw", "a", "KS")
    assert state["stock_left"] == 108 - 3 * 13 - 2
    assert [tuple(each.values()) for each in state["allowed"]] == [
        ("draw", "stock"),
        ("draw", "open"),
        ("drop", None),
        ("miss", None),
        ("timeout", None),
        ("leave", None),
    ]


@pytest.mark.parametrize(
    "illegal",
    [{**move("declare", "a", "KS"), "groups": "AS"}, move("discard", "a", "KS"), draw("a", "2S")],
)
def test_an_illegal_move_leaves_no_trace(illegal):
    after = replay(draw("a", "KS"), illegal, throw_back=False)
    assert (after["legal"], after["state"]) == (False, replay(draw("a", "KS"))["state"])


def test_once_it_is_over_nobody_is_on_turn():
    wrong = {**move("declare", "b", "KS"), "groups": HANDS["b"]}
    answer = replay(move("drop", "a"), draw("b", "KS"), wrong)
    assert outs(answer) == ["first_drop", "invalid_declaration", None]
    assert [answer["state"][key] for key in ("phase", "turn", "allowed")] == ["over", None, []]


def test_a_timeout_is_a_miss_or_a_discard():
    state = replay(
        move("timeout", "a"),
        draw("b", "KS"),
        move("timeout", "b"),
        draw("c", "9H", "stock"),
        move("timeout", "c", "8C"),
        throw_back=False,
    )["state"]
    assert [(p["turns_played"], p["missed_turns"]) for p in state["players"]] == [
        (1, 1),
        (1, 0),
        (1, 0),
    ]
    assert (state["players"][1]["cards"], state["open_card"]) == (HANDS["b"].split(), "8C")


def stalls(player):
    return [draw(player, "KS"), move("timeout", player)]


def plays(player):
    return [draw(player, "KS"), move("discard", player, "KS")]


def test_one_who_draws_and_stalls_is_put_out_only_if_that_is_a_miss():
    others = [*plays("b"), *plays("c")]
    moves = [move("miss", "a"), *others, *stalls("a"), *others, *stalls("a")]
    assert outs(replay(*moves)) == [None, None, None]
    answer = replay(*moves, timeout_is_a_miss=True)
    assert outs(answer) == ["missed_turns", None, None]
    assert (answer["state"]["turn"], answer["state"]["open_card"]) == ("b", "KS")


@pytest.mark.parametrize(("in_all", "missed"), [(False, 1), (True, 2)])
def test_a_turn_that_is_played_out_ends_a_streak_of_stalling(in_all, missed):
    others = [*plays("b"), *plays("c")]
    moves = [*stalls("a"), *others, *plays("a"), *others, *stalls("a")]
    state = replay(*moves, timeout_is_a_miss=True, missed_turns_in_all=in_all)["state"]
    assert [player["missed_turns"] for player in state["players"]] == [missed, 0, 0]


def test_a_card_may_go_back_if_its_twin_is_held():
    assert replay(draw("a", "2S"), move("discard", "a", "2S"), open_card="2S", throw_back=False)[
        "legal"
    ]


def test_leaving_may_cost_a_drop():
    early = move("leave", "c"), draw("a", "KS"), move("leave", "a")
    assert replay(*early, leave_costs="drop")["result"]["points"] == {"a": 40, "b": 0, "c": 20}
    assert outs(replay(*early, leave_costs="drop")) == ["middle_drop", None, "first_drop"]
    assert outs(replay(*early, leave_costs="drop", drops_allowed=False)) == ["left", None, "left"]


@pytest.mark.parametrize(
    ("turns", "drawn", "cost"), [(0, False, 20), (0, True, 40), (1, False, 40)]
)
def test_the_penalty_for_leaving(turns, drawn, cost):
    left = {"event": "left", "turns_played": turns, "has_drawn": drawn}
    assert call("penalty", left)["penalty"] == 80
    assert call("penalty", {**left, "rules": {"leave_costs": "drop"}})["penalty"] == cost


def test_a_bare_left_cannot_be_priced_as_a_drop():
    rules = {"leave_costs": "drop"}
    assert refusal("penalty", {"event": "left", "rules": rules}) == (
        "invalid_request",
        "/turns_played",
    )
    log = "wild_joker,cards,outcome,points,turns_played\n,,left,80,\n,,left,40,3"
    assert cli_json("audit", "-", "--rules", json.dumps(rules), stdin=log)["agreed"] == 2


def test_a_drop_out_of_turn_costs_what_the_next_turn_would():
    moves = move("miss", "a"), draw("b", "KS"), move("drop", "a"), move("drop", "c")
    assert replay(*moves)["violation"]["code"] == "out_of_turn"
    assert outs(replay(*moves, drop_out_of_turn=True)) == ["middle_drop", None, "first_drop"]
    assert not replay(*moves[:3], move("drop", "a"), drop_out_of_turn=True)["legal"]


@pytest.mark.parametrize(("card", "legal"), [("8D", True), ("JK", False)])
def test_a_wild_card_may_be_picked_where_a_printed_joker_may_not(card, legal):
    moves = draw("a", "KS"), move("discard", "a", card), draw("b", card)
    assert replay(*moves, pick_discarded_joker=False, pick_discarded_wild=True)["legal"] == legal


def test_a_view_holds_only_what_the_player_could_know():
    moves = (
        draw("a", "KS"),
        move("discard", "a", "QC"),
        draw("b", "9H", "stock"),
        move("discard", "b", "4D"),
    )
    view = replay(*moves, view="c")["view"]
    assert (view["cards"], view["seen"], view["open_card"]) == (
        HANDS["c"].split(),
        ["KS", "8H", "QC"],
        "4D",
    )
    assert replay(*moves, view="a")["view"]["seen"] == ["8H", "QC"]
    assert replay(*moves)["view"] is None


def test_a_view_says_who_is_in_the_players_turns_and_what_the_others_forfeited():
    players = [{"id": name, "cards": HANDS[name]} for name in "abc"]
    moves = [{"move": kind, "player": name} for kind, name in (("miss", "a"), ("drop", "b"))]
    table = {"wild_joker": "QD", "players": players, "open_card": "4D", "rules": "pool-201"}

    def standing(player, moves):
        view = call("replay", table | {"moves": moves, "view": player})["view"]
        return view["players"], view["turns_played"], view["forfeited"]

    assert standing("a", []) == (3, 0, 0)
    assert (standing("a", moves), standing("c", moves)) == ((2, 1, 25), (2, 0, 25))
    assert standing("a", [*moves, {"move": "leave", "player": "c"}]) == (2, 1, 25 + 80)


def test_a_view_has_the_tables_decks_and_no_more_copies_than_there_are():
    players = [{"id": name, "cards": HANDS[name]} for name in "ab"]
    table = {"wild_joker": "8D", "players": players, "open_card": "KS", "moves": []}
    view = call("replay", {**table, "view": "a", "rules": {"one_deck_up_to": 2}})["view"]
    assert (view["rules"]["decks"], view["seen"], call("advise", view)["distance"]) == (1, [], 0)
    assert refusal("replay", {**table, "view": "z"}) == ("invalid_request", "/view")


def test_a_fingerprint_pins_the_rules():
    used = call("penalty", {"event": "left", "rules": {"preset": "pool-61", "decks": 3}})["rules"]
    assert refusal("penalty", {"event": "left", "rules": used}) == (
        "not_allowed",
        "/rules/fingerprint",
    )
    assert call("penalty", {"event": "left", "rules": {**used, "decks": 3}})["rules"] == used


def test_a_shuffle_with_moves_is_a_replay_that_proves_the_deal():
    deal = {**call("shuffle", {"players": ["a", "b"], "seed": "s"}), "moves": []}
    assert call("replay", deal)["legal"]
    assert call("replay", {**deal, "stock": deal["stock"][:-1]})["legal"]
    for change, place in (
        ({"seed": "t"}, "/players/0/cards"),
        ({"stock": deal["stock"][::-1]}, "/stock"),
        ({"wild_joker": None}, "/wild_joker"),
    ):
        assert refusal("replay", deal | change) == ("not_allowed", place)
    second = [
        draw(
            deal["players"][0]["id"],
            next(c for c in deal["stock"] if c != deal["stock"][0]),
            "stock",
        )
    ]
    assert (
        call("replay", {**deal, "stock": None, "moves": second})["violation"]["code"]
        == "wrong_card"
    )
    assert rummy_referee.replay(**vars(rummy_referee.shuffle(["a", "b"])), moves=[]).legal
