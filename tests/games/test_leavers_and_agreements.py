import pytest

from tests.support.calls import call, refusal

STAKES = {"players": ["a", "b", "c"], "buy_in": "10", "fee_percent": "0"}
AHEAD = {"winner": "a", "points": {"b": 80, "c": 80}}


def test_a_leaver_scores_the_most_unnamed_and_cannot_win():
    deals = [AHEAD, AHEAD, AHEAD | {"left": ["a"]}, {"winner": "b", "points": {"c": 1}}]
    match = call("settle_deals", {**STAKES, "deal_count": 4, "starting_chips": 0, "deals": deals})
    assert ([p["chips"] for p in match["players"]], match["winners"]) == ([400, -159, -241], ["b"])
    classic = call(
        "settle_classic", {"players": STAKES["players"], "deals": deals, "time_up": True}
    )
    assert ([p["total"] for p in classic["players"]], classic["winners"]) == (
        [350, -109, -241],
        ["b"],
    )


def test_a_leaver_is_in_no_tie_break_and_wins_no_later_deal():
    game = {**STAKES, "deal_count": 1, "deals": [AHEAD | {"left": ["a"]}]}
    assert call("settle_deals", game)["tie_break"] == ["b", "c"]
    game |= {"deal_count": 2, "deals": [*game["deals"], AHEAD]}
    assert refusal("settle_deals", game) == ("not_allowed", "/deals/1/winner")


@pytest.mark.parametrize(
    ("op", "more"), [("settle_deals", {**STAKES, "deal_count": 5}), ("settle_classic", {})]
)
@pytest.mark.parametrize("left", [["a", "b"], ["a", "b", "c"]])
def test_the_last_one_left_wins(op, more, left):
    game = {"players": STAKES["players"], **more, "deals": [AHEAD | {"left": left}]}
    assert call(op, game)["winners"] == ["c"]
    assert refusal(op, {**game, "deals": game["deals"] * 2}) == ("not_allowed", "/deals/1")


POOL = {**STAKES, "rules": "pool-101", "deals": [], "split": "agreed"}


def test_an_agreed_split():
    pool = call("settle_pool", {**POOL, "shares": {"c": "4.50", "a": 20, "b": "5.5"}})
    assert [player["prize"] for player in pool["players"]] == ["20.00", "5.50", "4.50"]
    assert call("settle_pool", {**POOL, "split": None})["splits_allowed"] == ["equal"]


@pytest.mark.parametrize(
    ("change", "refused"),
    [
        ({"shares": {"a": 10, "b": 10, "c": "9.99"}}, ("not_allowed", "/shares")),
        ({"shares": {"a": 15, "b": 15}}, ("not_allowed", "/shares")),
        ({"shares": {"a": 10, "b": 10, "z": 10}}, ("invalid_request", "/shares/z")),
        ({"shares": {"a": "0.001"}}, ("invalid_request", "/shares/a")),
        ({}, ("invalid_request", "/shares")),
        ({"split": "equal", "rules": {"split_min_players": 4}}, ("not_allowed", "/split")),
    ],
)
def test_splits_that_are_refused(change, refused):
    assert refusal("settle_pool", POOL | change) == refused


def test_warnings():
    endings = {"a": "last_standing", "b": "left", "c": "first_drop"}
    players = [{"id": player, "outcome": outcome} for player, outcome in endings.items()]
    deal = call("score_deal", {"wild_joker": None, "players": players})
    assert deal["leavers"] == ["b"]

    def warnings(rules, **more):
        pool = call("settle_pool", {**STAKES, "rules": rules, "deals": [deal | more]})
        return [(warning["code"], warning["deal"]) for warning in pool["warnings"]]

    assert warnings("pool-201") == [("other_rules", 0), ("leaver_still_in", 0)]
    assert warnings("pool-101", left=["b"]) == []
