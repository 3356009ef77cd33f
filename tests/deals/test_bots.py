"""Properties over seeded games between bots."""

import subprocess
import sys
from collections import Counter
from decimal import Decimal
from functools import cache
from typing import get_args

import pytest

from play_a_pool import play_pool
from rummy_referee.deals.moves import ViolationCode
from tests.support.calls import call
from tests.support.samples import ROOT
from tests.support.whimsical import Deal

BOTS = [f"bot-{number}" for number in range(1, 7)]


@cache
def honest_deals():
    deals = [Deal(call, BOTS[: 2 + seed % 5], f"seed-{seed}", "points") for seed in range(60)]
    # A small pack runs out, and is reshuffled.
    deals += [Deal(call, BOTS[:3], f"seed-{seed}", {"decks": 1}) for seed in range(15)]
    return [(deal, deal.play()) for deal in deals]


def ending(deal, player):
    """The player's entry for score_deal, from the bots' own books."""
    own = [move for move in deal.moves if move.get("player") == player]
    last = own[-1] if own else {"move": None}
    if last["move"] in ("declare", "show"):
        outcome = "declared" if last["move"] == "declare" else "lost"
        return {"outcome": outcome, "groups": last["groups"]}
    if last["move"] == "drop":
        return {"outcome": "middle_drop" if own[1:] else "first_drop"}
    if last["move"] == "leave":
        return {"outcome": "left"}
    if deal.playing == [player]:
        return {"outcome": "last_standing"}
    return {"outcome": "lost", "cards": deal.hands[player]}


@pytest.mark.slow
def test_every_honest_log_is_legal_and_gives_score_deals_result():
    for deal, log in honest_deals():
        players = [{"id": player, **ending(deal, player)} for player in deal.hands]
        expected = call("score_deal", {**deal.table, "players": players})
        assert call("replay", log)["result"] == expected
        assert call("replay", {**log, "stock": None})["result"] == expected
    made = Counter(move["move"] for _, log in honest_deals() for move in log["moves"])
    assert len(made) == 8, made


def test_the_state_is_that_of_the_bots_own_books():
    for deal, log in honest_deals():
        state = call("replay", log)["state"]
        assert {player["id"]: player["cards"] for player in state["players"]} == deal.hands
        assert state["open_card"] == (deal.open_pile or [None])[-1]
        assert state["stock_left"] == len(deal.stock) - 1


def test_a_move_is_allowed_just_when_it_is_legal_and_every_view_can_be_advised_on():
    for _, log in honest_deals()[55:65]:
        for cut in range(0, len(log["moves"]), 7):
            so_far = {**log, "moves": log["moves"][:cut], "stock": None}
            if not (state := call("replay", so_far)["state"])["turn"]:
                continue
            view = call("replay", {**so_far, "view": state["turn"]})["view"]
            assert (call("advise", view)["discard"] is None) == (state["phase"] == "draw")
            tries = [
                {"move": kind, "player": state["turn"]}
                for kind in ("drop", "miss", "timeout", "leave")
            ]
            tries += [
                {"move": "reshuffle"},
                {**tries[0], "move": "discard", "card": view["cards"][0]},
            ]
            for move in tries:
                legal = call("replay", {**so_far, "moves": [*so_far["moves"], move]})["legal"]
                assert legal == ({"move": move["move"], "from": None} in state["allowed"])


def planted(log):
    """For each code that this log has a place for: honest moves, then a foul."""
    moves, players = log["moves"], [player["id"] for player in log["players"]]
    yield "deal_over", [*moves, {"move": "miss", "player": players[0]}]
    yield "early_reshuffle", [{"move": "reshuffle"}]
    draws = [at for at, move in enumerate(moves) if move["move"] == "draw"]
    if not draws:
        return
    at = draws[-1]
    before, draw, end = moves[:at], moves[at], moves[at + 1]
    who = {"player": draw["player"]}
    other = next(player for player in players if player != draw["player"])
    yield "early_show", [*before, {"move": "show", **who, "groups": "AS"}]
    yield "out_of_turn", [*before, {**draw, "player": other}]
    yield "must_draw_first", [*before, end]
    yield "wrong_card", [*before, {**draw, "card": "AS" if draw["card"] != "AS" else "2S"}]
    yield "drop_not_allowed", [*before, draw, {"move": "drop", **who}]
    yield "already_drew", [*before, draw, draw]
    if end["move"] == "declare":
        held = {end["card"], *(card for group in end["groups"] for card in group)}
        yield "card_not_held", [*before, draw, {**end, "card": min(set(log["stock"]) - held)}]
        yield "cards_differ", [*before, draw, {**end, "groups": end["groups"][1:]}]


def planted_at_the_start(log):
    first, second, *others = ({"player": player["id"]} for player in log["players"])
    take = {"move": "draw", "from": "open", "card": log["open_card"]}
    if log["open_card"] not in log["players"][0]["cards"]:
        yield "thrown_back", [take | first, {"move": "discard", "card": log["open_card"], **first}]
    if others:
        yield "pile_empty", [take | first, {"move": "leave", **first}, take | second]
    if "JK" in log["players"][0]["cards"]:
        throw = {"move": "discard", "card": "JK", **first}
        yield "joker_not_pickable", [take | first, throw, take | second | {"card": "JK"}]


def test_a_planted_foul_of_each_code_is_reported_at_its_move():
    seen = set()
    for _, log in honest_deals()[:60]:
        strict = {**log, "rules": {"pick_discarded_joker": False, "throw_back": False}}
        for request, fouls in ((log, planted(log)), (strict, planted_at_the_start(log))):
            for code, moves in fouls:
                violation = call("replay", {**request, "moves": moves})["violation"]
                assert (violation["move"], violation["code"]) == (len(moves) - 1, code)
                seen.add(code)
    assert seen == set(get_args(ViolationCode))


def test_chips_and_classic_totals_are_conserved():
    results = [call("replay", log)["result"] for _, log in honest_deals()[2:60:5]]
    game = {"players": BOTS[:4], "deals": results}
    match = call("settle_deals", {**game, "deal_count": 12, "buy_in": 5, "fee_percent": 0})
    assert sum(player["chips"] for player in match["players"]) == 4 * 12 * 80
    assert sum(player["total"] for player in call("settle_classic", game)["players"]) == 0


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 8))]
)
def test_a_pools_money_adds_up(seed):
    settled = play_pool(call, BOTS[: 3 + seed % 4], str(seed), say=len)
    paid = 25 * sum(player["entries"] for player in settled["players"])
    assert Decimal(settled["prize"]) + Decimal(settled["fee"]) == paid
    assert sum(Decimal(p["prize"]) for p in settled["players"]) == Decimal(settled["prize"])
    assert Decimal(settled["fee"]) == Decimal(paid) / 10


@pytest.mark.slow
def test_the_example_plays_against_a_real_server(server):
    command = [sys.executable, ROOT / "examples/play_a_pool.py", server.url, "1"]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "of the prize of" in output.splitlines()[-1]
