import json
import re
from collections import Counter
from random import Random

import pytest

from bot import choose_move
from play_a_pool import play_pool
from rummy_referee.contract import wire
from rummy_referee.contract.records import decide, for_the_record
from rummy_referee.deals import live_table
from rummy_referee.hands.rules import BUILT_IN_PRESETS
from tests.support import manual_shuffle
from tests.support.calls import call, cli_json, refusal
from tests.support.samples import any_options
from tests.support.server import serving

PLAYERS = ["a", "b", "c"]
DEAL = {"players": PLAYERS, "seed": "a secret seed", "toss": False}
DEALT = manual_shuffle.deal(PLAYERS, DEAL["seed"], toss=False)
HANDS = {player["id"]: player["cards"] for player in DEALT["players"]}
CARD = re.compile(r"\b(?:(?:10|[2-9AJQK])[SHDC]|JK)\b")


def play(*moves, **more):
    return call("play", DEAL | more | {"moves": list(moves)})


def move(name, player, **more):
    return {"move": name, "player": player, **more}


def draw(player, pile="stock"):
    return move("draw", player) | {"from": pile}


def wrong_show(player):
    return [draw(player), move("declare", player, card=DEALT["stock"][0], groups=[HANDS[player]])]


def test_a_draw_names_only_its_pile():
    table = play(draw("a") | {"time": "2026-01-01T10:00:00Z"})
    assert table["seats"]["a"]["cards"] == [*HANDS["a"], DEALT["stock"][0]]
    assert (table["waiting_for"], table["finished"], table["result"]) == (["a"], False, None)
    assert table["seats"]["b"]["stock_left"] == 108 - 39 - 3
    assert refusal("play", DEAL | {"moves": [draw("a") | {"card": "AS"}]})[1] == "/moves/0/card"
    assert refusal("play", {"players": PLAYERS})[1] == "/seed"


def test_only_the_player_learns_why_their_show_was_wrong():
    table = play(*wrong_show("a"))
    assert [bool(seat["reasons"]) for seat in table["seats"].values()] == [True, False, False]
    assert table["seats"]["b"]["players"][0]["out"] == "invalid_declaration"
    assert table["waiting_for"] == ["b"]
    assert call("replay", table["replay"])["state"]["players"][0]["reasons"]


@pytest.mark.parametrize("code", ["card_not_held", "cards_differ"])
def test_a_foul_about_a_hand_names_none_of_its_cards(code):
    """Everyone at the table may be shown the message."""
    drawn = DEALT["stock"][0]
    other = next(card for card in DEALT["stock"] if card not in [*HANDS["a"], drawn])
    fouls = {
        "card_not_held": move("discard", "a", card=other),
        "cards_differ": move("declare", "a", card=drawn, groups=[[other, *HANDS["a"][1:]]]),
    }
    violation = play(draw("a"), fouls[code])["violation"]
    assert (violation["code"], CARD.findall(violation["message"])) == (code, [])
    assert "'a'" in violation["message"]


def any_move(random, table):
    """Often illegal, and seldom the end of the deal."""
    player = random.choice(table["waiting_for"] * 9 + list(table["seats"]))
    seat = table["seats"][player]
    allowed = seat["allowed"] or [{"move": "drop", "from": None}]
    weights = [30 if each["move"] in ("draw", "discard") else 1 for each in allowed]
    (chosen,), (card, *rest) = random.choices(allowed, weights), seat["cards"]
    card = card if random.random() < 0.9 else "AS"
    more = {"draw": {"from": chosen["from"]}, "discard": {"card": card}, "show": {"groups": [rest]}}
    more |= {"declare": {"card": card, "groups": [rest]}, "timeout": {"card": card}}
    return move(chosen["move"], player, **more.get(chosen["move"], {}))


def known_to(player, replay):
    """By the rules: their own cards, the cut card, and whatever has lain face up."""
    own = next(each["cards"] for each in replay["players"] if each["id"] == player)
    seen = [m for m in replay["moves"] if m["move"] != "draw" or m["player"] == player]
    return {*own, replay["wild_joker"], replay["open_card"], *(m.get("card") for m in seen)}


def laid_down(replay):
    return set(CARD.findall(json.dumps([each.get("groups") for each in replay["moves"]])))


def cards_named_in(seat):
    """The jokers follow from the cut card, the toss has its own pack, and words name any card."""
    if seat["result"]:
        hands = [each["hand"] for each in seat["result"]["players"] if each["hand"]]
        seat = seat | {"result": [group["cards"] for hand in hands for group in hand["groups"]]}
    return set(CARD.findall(json.dumps(seat | {"reasons": [], "jokers": [], "toss": {}})))


def assert_nothing_is_hidden_in(table):
    for player, seat in table["seats"].items():
        known = known_to(player, table["replay"]) | {*seat["open_pile"], *seat["cards"]}
        if table["finished"]:
            known |= laid_down(table["replay"])
        assert cards_named_in(seat) <= known
        assert "secret" not in json.dumps(seat)


@pytest.mark.parametrize("seed", range(12))
def test_no_seat_or_message_holds_a_hidden_card_or_the_seed(seed):
    random = Random(seed)
    deal = DEAL | {"seed": f"secret {seed}", "rules": any_options(random, decks=3), "toss": True}
    moves, table = [], call("play", deal)
    while not table["finished"] and len(moves) < 80:
        tried = call("play", deal | {"moves": [*moves, made := any_move(random, table)]})
        if tried["legal"]:
            moves, table = [*moves, made], tried
        else:
            named = set(CARD.findall(tried["violation"]["message"]))
            assert named <= {made.get("card"), *table["seats"]["a"]["open_pile"]}
        assert_nothing_is_hidden_in(tried)
    replayed = call("replay", table["replay"])
    assert (replayed["legal"], replayed["unverified_reshuffles"]) == (True, 0)
    assert replayed["result"] == table["result"] or not table["finished"]


def through_the_stock(rounds):
    """Each player throws the card just drawn, by the manual's own shuffles."""
    stock, pile, moves = DEALT["stock"][:-1], [DEALT["open_card"]], []
    for number in range(1, rounds + 1):
        for card in stock[:-1]:  # A reshuffle is due with one card left.
            player = PLAYERS[len(moves) // 2 % 3]
            moves += [draw(player), move("discard", player, card=card)]
        *under, top = pile + stock[:-1]
        stock, pile = manual_shuffle.reshuffled(under + stock[-1:], number, DEAL["seed"]), [top]
    return moves


def test_reshuffles_follow_the_manual_and_any_other_is_unverified():
    table = play(*through_the_stock(3))
    assert table["legal"], table["violation"]
    replay = table["replay"]
    assert Counter(each["move"] for each in replay["moves"])["reshuffle"] == 3
    replay["moves"][-1]["stock"].reverse()
    stacked = call("replay", replay)
    assert (stacked["legal"], stacked["unverified_reshuffles"]) == (True, 1)
    record = {"op": "replay", "request": replay, "claimed": {"legal": True}}
    gaps = cli_json("audit", "-", stdin=json.dumps(record))["not_checked"]
    assert {gap["what"]: gap["count"] for gap in gaps}["reshuffles"] == 1


def test_a_reshuffle_that_is_skipped_late_or_early_is_unverified_once():
    replay = play(*through_the_stock(1))["replay"]
    *moves, last_discard, reshuffle = replay["moves"]
    player = PLAYERS[(len(moves) + 1) // 2 % 3]

    def unverified(*more):
        answer = call("replay", replay | {"moves": [*moves, *more]})
        assert answer["legal"], answer["violation"]
        return answer["unverified_reshuffles"]

    def seeds_reshuffle_of(cards):
        return {"move": "reshuffle", "stock": manual_shuffle.reshuffled(cards, 1, DEAL["seed"])}

    last_card, top = DEALT["stock"][-2], last_discard["card"]
    turn = draw(player) | {"card": last_card}, move("discard", player, card=last_card)
    late = seeds_reshuffle_of([DEALT["open_card"], *DEALT["stock"][:-2]])
    early = seeds_reshuffle_of([DEALT["open_card"], *DEALT["stock"][:-4], last_card])
    assert (unverified(last_discard), unverified(last_discard, reshuffle)) == (0, 0)
    assert unverified(last_discard, *turn) == 1
    assert unverified(last_discard, draw(player, "open") | {"card": top}) == 1
    assert unverified(last_discard, *turn, late) == 1
    assert unverified(early) == 1
    replay["seed"] = None  # Then nothing says when one is due.
    assert unverified(last_discard, *turn) == 0


def test_a_logged_toss_is_in_our_own_spelling():
    replay = play(toss=True)["replay"]
    spelt = {player: card.lower() for player, card in replay["toss"].items()}
    decision = decide("replay", replay | {"toss": spelt}, BUILT_IN_PRESETS)
    assert for_the_record(decision, BUILT_IN_PRESETS)["request"]["toss"] == replay["toss"]


@pytest.mark.parametrize("op", ["replay", "review"])
def test_the_turn_order_must_be_the_seeds_toss(op):
    replay = play(toss=True)["replay"]
    assert call(op, replay)["legal"]
    first, second, third = replay["players"]
    swapped = [first, second | {"id": third["id"]}, third | {"id": second["id"]}]
    assert refusal(op, replay | {"players": swapped}) == ("not_allowed", "/players/1/id")
    invented = {first["id"]: "AS", second["id"]: "AS", third["id"]: "2C"}
    assert refusal(op, replay | {"toss": invented}) == ("not_allowed", "/toss")
    assert refusal(op, replay | {"toss": {"a": "eleven"}}) == ("invalid_request", "/toss/a")
    assert call(op, replay | {"players": swapped, "seed": None, "toss": "b won it"})["legal"]


def test_a_table_with_no_stock_is_refused():
    """Four hands, the open card and the cut card take all 54 cards."""
    table = {"players": list("abcd"), "seed": "x", "rules": {"one_deck_up_to": 4}}
    assert refusal("play", table) == ("not_allowed", "/players")
    assert call("play", table | {"rules": "classic"})["seats"]["a"]["stock_left"] == 1


@pytest.mark.slow
def test_at_the_limit_players_can_still_go_out_and_the_replay_is_taken():
    """With one card in the stock, a reshuffle follows every turn."""
    deal = {"players": list("abcd"), "seed": "x", "rules": "classic", "toss": False}
    moves = [draw(player) for player in "abcd" * 625]
    moves = [each for drawn in moves for each in (drawn, move("timeout", drawn["player"]))]
    seats = call("play", deal | {"moves": moves})["seats"]
    assert [seat["allowed"] for seat in seats.values()] == [[{"move": "leave", "from": None}]] * 4
    leaves = [move("leave", player) for player in "abcd"]
    for more in (draw("b"), move("timeout", "b"), leaves[0]):
        refused = refusal("play", deal | {"moves": [*moves, leaves[0], more]})
        assert refused == ("invalid_request", "/moves/5001")
    table = call("play", deal | {"moves": moves + leaves})
    assert (table["result"]["winner"], len(table["replay"]["moves"])) == ("d", 5000 + 2500 + 4)
    sent = wire.read_body(json.dumps(table["replay"]).encode())
    assert call("replay", sent)["result"] == table["result"]


def test_at_the_limit_a_deal_can_be_won_and_shown(monkeypatch):
    moves, table = won()
    monkeypatch.setattr(live_table, "MOST_MOVES", len(moves) - 1)
    first, second = table["waiting_for"]
    show = move("show", first, groups=[table["seats"][first]["cards"]])
    assert play(*moves, show, move("timeout", second))["finished"]


def won():
    moves = []
    while not (table := play(*moves))["seats"]["a"]["winner"]:
        player = table["waiting_for"][0]
        moves.append(choose_move(call, table["seats"][player]) | {"player": player})
    return moves, table


def test_a_won_deal_waits_for_the_losers():
    moves, table = won()
    first, second = table["waiting_for"]
    assert (table["finished"], table["result"]) == (False, None)
    hands = {player: table["seats"][player]["cards"] for player in (first, second)}
    moves += [move("show", first, groups=[[card] for card in hands[first]])]
    assert play(*moves)["waiting_for"] == [second]
    too_late = move("timeout", second), move("show", second, groups=[hands[second]])
    assert play(*moves, *too_late)["violation"]["code"] == "out_of_turn"
    points = play(*moves, move("timeout", second))["result"]["points"]
    wild = {"wild_joker": DEALT["wild_joker"]}
    assert points[second] == call("arrange", wild | {"cards": hands[second]})["points"]
    assert points[first] == call("score", wild | {"groups": [hands[first]]})["points"]


def test_a_seats_result_has_the_hands_that_were_shown_and_its_own():
    moves, table = won()
    shows, dozes = table["waiting_for"]
    moves.append(move("show", shows, groups=[table["seats"][shows]["cards"]]))
    assert play(*moves)["seats"][shows]["result"] is None
    table = play(*moves, move("timeout", dozes, card=table["seats"][dozes]["cards"][0]))
    assert_nothing_is_hidden_in(table)
    assert table["seats"][dozes]["result"] == table["result"]
    seen = table["seats"][shows]["result"]
    assert [each["id"] for each in seen["players"] if not each["hand"]] == [dozes]
    assert seen["points"] == table["result"]["points"]


def test_a_seat_sees_the_last_move_but_not_anothers_card_from_the_stock():
    def seen_by_a_and_b(*moves):
        seats = play(*moves)["seats"]
        return [seats[player]["last_move"]["card"] for player in "ab"]

    top, held = DEALT["stock"][0], HANDS["a"][0]
    assert play()["seats"]["b"]["last_move"] is None
    assert play(draw("a"), draw("b"))["seats"]["c"]["last_move"] == draw("a") | {"card": None}
    assert seen_by_a_and_b(draw("a")) == [top, None]
    assert seen_by_a_and_b(draw("a", "open")) == [DEALT["open_card"]] * 2
    assert seen_by_a_and_b(draw("a"), move("timeout", "a")) == [top, top]
    assert seen_by_a_and_b(move("timeout", "a", card=held)) == [None, None]
    assert play(*through_the_stock(1))["seats"]["a"]["last_move"]["move"] == "discard"


def test_a_seat_has_the_jokers_the_toss_and_the_rules():
    deal = {
        "players": ["a", "b"],
        "seed": "rummy",
        "rules": {"preset": "pool-201", "tunnela": True},
    }
    seat = call("play", deal)["seats"]["a"]
    assert seat["toss"] == {"a": "10H", "b": "QC"}
    assert seat["jokers"] == ["9S", "9H", "9D", "9C", "JK"]
    assert {"preset": "pool-201", "tunnela": True, "first_drop": 25}.items() <= seat[
        "rules"
    ].items()


def test_a_seat_says_what_a_drop_costs():
    def costs(*moves, rules="pool-201"):
        return [seat["drop_cost"] for seat in play(*moves, rules=rules)["seats"].values()]

    assert costs() == [25, 25, 25]
    assert costs(draw("a")) == costs(move("miss", "a")) == [50, 25, 25]
    assert costs(move("drop", "a")) == [None, 25, 25]
    assert costs(move("drop", "a"), move("drop", "b")) == costs(rules="classic") == [None] * 3


def test_a_losers_timeout_is_in_the_replay_with_its_time():
    moves, table = won()
    first, second = table["waiting_for"]
    late = move("timeout", first, time="18:30:04")
    table = play(*moves, late | {"card": table["seats"][first]["cards"][0]}, move("leave", second))
    assert table["replay"]["moves"][-2:] == [late, move("leave", second)]
    assert call("review", table["replay"])["result"] == table["result"]
    for too_late, code in ((late, "deal_over"), (move("show", first, groups="AS"), "out_of_turn")):
        longer = table["replay"] | {"moves": [*table["replay"]["moves"], too_late]}
        assert call("replay", longer)["violation"]["code"] == code


def test_one_who_leaves_during_the_shows_is_scored_as_after_a_timeout():
    moves, table = won()
    first, second = table["waiting_for"]
    timed_out = play(*moves, move("timeout", first), move("timeout", second))["result"]
    left = play(*moves, move("leave", second), move("leave", first))["result"]
    assert left == timed_out | {"leavers": [second, first]}
    show = move("show", first, groups=[table["seats"][first]["cards"]])
    assert play(*moves, move("leave", first), show)["violation"]["code"] == "out_of_turn"


@pytest.mark.parametrize("leave_costs", ["drop", "max_points"])
def test_a_pool_warns_of_a_leaver_however_it_was_scored(leave_costs):
    rules = {"preset": "pool-101", "leave_costs": leave_costs}
    result = play(move("leave", "a"), move("leave", "a"), move("drop", "b"), rules=rules)["result"]
    assert result["leavers"] == ["a"]

    def settled(deal):
        pool = call("settle_pool", {"players": PLAYERS, "rules": rules, "deals": [deal]})
        return pool["players"][0]["out"], [warning["code"] for warning in pool["warnings"]]

    assert settled(result) == (False, ["leaver_still_in"])
    assert settled(result | {"left": result["leavers"]}) == (True, [])
    points = {"players": PLAYERS, "rules": rules, "deal": result, "point_value": 0}
    assert call("settle_points", points)["warnings"] == []


def test_one_who_leaves_after_a_drop_is_a_leaver_too():
    result = play(move("drop", "a"), move("leave", "a"), move("drop", "b"))["result"]
    assert (result["points"]["a"], result["leavers"]) == (20, ["a"])


def test_a_live_deal_is_counted_and_logged_once(tmp_path):
    moves = [*wrong_show("a"), draw("b", "open"), move("discard", "b", card=HANDS["b"][0])]
    moves.append(move("drop", "c"))
    with serving(tmp_path, "--decision-log", "log.jsonl") as server:
        for count in range(len(moves) + 1):
            server.call("play", DEAL | {"moves": moves[:count]})
        server.call("play", DEAL | {"moves": [*moves[:2], draw("c")]})
        assert server.metric("declarations_total") == 1
        assert server.metric("penalties_total") == 2
        assert server.metric("illegal_moves_total") == 1
    logged = [
        json.loads(line)["claimed"] for line in (tmp_path / "log.jsonl").read_text().splitlines()
    ]
    assert [(each["legal"], each["finished"]) for each in logged] == [(True, True), (False, False)]
    assert cli_json("audit", tmp_path / "log.jsonl")["agreed"] == 2


@pytest.mark.slow
def test_finished_deals_timeouts_and_reshuffles_are_counted_but_not_again(tmp_path):
    moves = through_the_stock(1)
    first, second, third = (PLAYERS[(len(moves) // 2 + later) % 3] for later in range(3))
    moves += [move("timeout", first), move("miss", second), move("drop", third)]
    moves += [move("leave", first), move("leave", third)]
    with serving(tmp_path, "--decision-log", "log.jsonl") as server:
        for count in range(len(moves) - 6, len(moves) + 1):
            request = DEAL | {"moves": moves[:count]}
            assert server.call("play", request | {"again": True}) == server.call("play", request)
        again = {"op": "play", "request": request | {"again": True}, "claimed": {"legal": False}}
        server.post("/v1/batch", {"records": [again]})
        names = "deals_finished", "timeouts", "reshuffles", "penalties", "decisions", "claims"
        assert [server.metric(f"{name}_total") for name in names] == [1, 2, 1, 2, 7, 0]
    assert len((tmp_path / "log.jsonl").read_text().splitlines()) == 2


@pytest.mark.slow
def test_the_pool_example_plays_under_house_rules():
    rules = {"preset": "pool-61", "throw_back": False, "pick_discarded_joker": False}
    assert play_pool(call, PLAYERS, "house", lambda _: None, rules)["finished"]


def test_shuffles_answer_is_replayed_under_its_house_rules():
    dealt = call("shuffle", DEAL | {"rules": {"first_drop": 25}})
    drops = [move("drop", "a"), move("drop", "b")]
    assert call("replay", dealt | {"moves": drops})["result"]["points"] == {
        "a": 25,
        "b": 25,
        "c": 0,
    }


def test_advice_never_throws_back_the_card_just_taken():
    cards = "AD 10H 6D KD 5C 4S AS 4C JK 4H 2S 2C KS 9S"
    request = {"cards": cards, "wild_joker": "2H", "rules": {"throw_back": False}}
    assert call("advise", request)["discard"] == "9S"
    assert call("advise", request | {"taken": "9S"})["discard"] != "9S"
    view = play(draw("a", "open"), rules={"throw_back": False})["seats"]["a"]["advise"]
    assert view["taken"] == DEALT["open_card"]


def test_a_natural_card_wins_a_tie_and_a_stored_claim_of_the_joker_agrees():
    request = {"cards": "KC JC KC KH JK 5H 7C 9C 8S 4H KD KS 5C JK", "wild_joker": "8D"}
    assert call("advise", request)["discard"][0] == "K"
    record = {"op": "advise", "request": request, "claimed": {"discard": "8S"}}
    assert cli_json("audit", "-", stdin=json.dumps(record))["agreed"] == 1


def test_a_free_game_needs_no_buy_in():
    game = {"players": ["a", "b"], "deals": [{"winner": "a", "points": {"b": 60}}] * 2}
    pool = call("settle_pool", game | {"rules": "pool-61"})
    assert (pool["winners"], float(pool["prize"])) == (["a"], 0)


def test_only_a_free_points_game_needs_no_fee():
    game = {"players": ["a", "b"], "deal": {"winner": "a", "points": {"b": 20}}}
    assert call("settle_points", game | {"point_value": "0.00"})["prize"] == "0.00"
    assert refusal("settle_points", game | {"point_value": "0.01"})[1] == "/multiplier"


def test_the_last_move_says_what_it_brought_about_once():
    shown = play(*wrong_show("a"))["last_move"]
    assert (shown["valid"], shown["applied"]) == (False, "invalid_declaration")
    assert play(move("drop", "a"))["last_move"]["applied"] == "first_drop"
    assert play(move("drop", "a"), move("leave", "a"))["last_move"]["applied"] == "none"


@pytest.mark.parametrize(
    ("rules", "due"),
    [
        ({}, ["leave"]),
        ({"drop_out_of_turn": True}, ["drop", "leave"]),
        ({"drop_out_of_turn": True, "drops_allowed": False}, ["leave"]),
    ],
)
def test_what_a_player_may_do_out_of_turn(rules, due):
    seats = play(move("leave", "a"), rules=rules)["seats"]
    assert [allowed["move"] for allowed in seats["c"]["allowed"]] == due
    assert seats["a"]["allowed"] == []


def test_every_seat_sees_whose_turn_it_is_and_how_many_each_has_had():
    seat = play(move("miss", "a"), draw("b"))["seats"]["c"]
    assert (seat["turn"], seat["phase"]) == ("b", "discard")
    assert seat["wild_joker"] == DEALT["wild_joker"]
    turns = [(each["id"], each["turns_played"], each["missed_turns"]) for each in seat["players"]]
    assert turns == [("a", 1, 1), ("b", 0, 0), ("c", 0, 0)]
    assert play(move("drop", "a"), move("drop", "b"))["seats"]["c"]["turn"] is None


def test_a_player_may_draw_from_either_pile_and_never_reshuffle():
    allowed = play()["seats"]["a"]["allowed"]
    assert {each["from"] for each in allowed if each["move"] == "draw"} == {"stock", "open"}
    assert "reshuffle" not in {each["move"] for each in allowed}


def test_the_last_move_has_the_codes_of_a_wrong_show():
    table = play(*wrong_show("a"))
    codes = [reason["code"] for reason in table["seats"]["a"]["reasons"]]
    assert (table["last_move"]["reasons"], "missing_pure_sequence" in codes) == (codes, True)
