import pytest

from rummy_referee import NotAllowed, settle_pool
from tests.support.calls import call, refusal


def pool(totals, *deals, **changes):
    start = {player: {"total": total} for player, total in zip("abcdef", totals, strict=False)}
    stakes = {"buy_in": 25, "fee_percent": 0, "rules": "pool-101"}
    return {"players": list(start), "start": start, "deals": list(deals), **stakes, **changes}


def won_by_a(*points, **after):
    return {"winner": "a", "points": dict(zip("bcdef", points, strict=False)), **after}


def column(request, field):
    return [player[field] for player in call("settle_pool", request)["players"]]


def test_six_players_at_10_with_multiplier_5_1_play_for_51():
    answer = call("settle_pool", pool([0] * 6, buy_in=10, multiplier="5.1", fee_percent=None))
    assert (answer["prize"], answer["fee"], answer["winners"]) == ("51.00", "9.00", [])
    assert {player["prize"] for player in answer["players"]} == {"0.00"}


def test_a_player_on_exactly_101_is_out():
    assert column(pool([0, 60, 60], won_by_a(41, 40)), "out") == [False, True, False]


def test_the_last_one_left_takes_the_prize():
    request = pool([0, 90], won_by_a(20))
    assert column(request, "prize") == ["50.00", "0.00"]
    assert call("settle_pool", request)["splits_allowed"] == []


@pytest.mark.parametrize(("leader", "may"), [(79, True), (80, False), (81, False)])
def test_rejoining_hangs_on_the_highest_total(leader, may):
    assert column(pool([leader, 90, 0], won_by_a(20, 5)), "can_rejoin") == [False, may, False]


def test_nobody_rejoins_onto_the_limit():
    rules = {"rejoin_limit": 500}
    assert column(pool([99, 90, 0], won_by_a(20, 5), rules=rules), "can_rejoin")[1]
    assert not column(pool([100, 90, 0], won_by_a(20, 5), rules=rules), "can_rejoin")[1]


def test_all_who_rejoin_come_back_on_the_same_total_and_pay_again():
    deal = won_by_a(20, 20, 5, rejoin=["b", "c"])
    request = pool([79, 90, 95, 0], deal, multiplier=3, fee_percent=None)
    assert column(request, "total") == [79, 80, 80, 5]
    assert column(request, "entries") == [1, 2, 2, 1]
    assert call("settle_pool", request)["prize"] == "112.50"  # 25 x 3 x 6 / 4


def test_leavers_go_before_rejoins():
    deal = won_by_a(20, 5, 5, left=["a"], rejoin=["b"])
    assert column(pool([85, 90, 10, 0], deal), "total") == [85, 16, 15, 5]


def test_if_all_leave_the_last_listed_stays():
    request = pool([0, 0, 0], won_by_a(5, 5, left=["c", "a", "b"]))
    assert call("settle_pool", request)["winners"] == ["b"]


def test_a_winner_who_leaves_after_the_game_is_over_keeps_the_prize():
    assert call("settle_pool", pool([0, 90], won_by_a(20, left=["a"])))["winners"] == ["a"]


def test_drops_left():
    assert column(pool([0, 80, 81, 101]), "drops_left") == [5, 1, 0, 0]
    assert column(pool([0, 0], rules={"max_points": 10}), "drops_left") == [10, 10]
    assert column(pool([0, 0], rules={"drops_allowed": False}), "drops_left") == [0, 0]


@pytest.mark.parametrize(
    ("split", "shares"),
    [
        ("drops", ["91.67", "41.67", "16.66"]),
        ("equal", ["50.00", "50.00", "50.00"]),
        # 61 : 31 : 11 of 150 is 88.8349, 45.1456 and 16.0194.
        ("points", ["88.83", "45.15", "16.02"]),
    ],
)
def test_splits(split, shares):
    request = pool([40, 70, 90, 101, 101, 101], split=split)
    assert column(request, "prize") == [*shares, "0.00", "0.00", "0.00"]
    assert call("settle_pool", request)["winners"] == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("totals", "allowed"),
    [
        ([0, 0, 0, 0], []),
        ([0, 0, 0], ["equal"]),
        ([40, 80, 101], ["equal", "points", "drops"]),  # 75 - 2 x 25 leaves one drop value.
        ([20, 80, 101], ["equal", "points"]),
    ],
)
def test_which_splits_are_allowed(totals, allowed):
    assert call("settle_pool", pool(totals))["splits_allowed"] == allowed
    for split in {"equal", "points", "drops"} - set(allowed):
        assert refusal("settle_pool", pool(totals, split=split)) == ("not_allowed", "/split")


def test_a_refusal_names_the_deal_and_the_player():
    with pytest.raises(NotAllowed, match=r"Deal 2: 'c' has 95 points"):
        settle_pool(**pool([0, 0, 0], won_by_a(5, 5), won_by_a(5, 95)))


@pytest.mark.parametrize(
    ("request_", "code", "pointer"),
    [
        (pool([81, 90, 0], won_by_a(20, 5, rejoin=["b"])), "not_allowed", "/deals/0/rejoin/0"),
        (pool([0, 90], won_by_a(20, rejoin=["b"])), "not_allowed", "/deals/0/rejoin/0"),
        (pool([0, 0, 0], won_by_a(20, 5, rejoin=["b"])), "not_allowed", "/deals/0/rejoin/0"),
        (
            pool([0, 90, 0], won_by_a(20, 5, left=["b"], rejoin=["b"])),
            "not_allowed",
            "/deals/0/rejoin/0",
        ),
        (pool([0, 0, 101], won_by_a(5, 5)), "not_allowed", "/deals/0/points/c"),
        (pool([0, 90], won_by_a(20), won_by_a(20)), "not_allowed", "/deals/1"),
        (pool([0, 90], won_by_a(20), split="equal"), "not_allowed", "/split"),
        (pool([101, 101]), "not_allowed", "/start"),
        (pool([0, 0], multiplier="2.1", fee_percent=None), "not_allowed", "/multiplier"),
        (pool([0, 0], buy_in="0.005"), "invalid_request", "/buy_in"),
        (pool([0, 0], rules=None), "invalid_request", "/rules"),
    ],
)
def test_refusals(request_, code, pointer):
    assert refusal("settle_pool", request_) == (code, pointer)


@pytest.mark.parametrize(("price", "prize"), [("50", "112.50"), ("12.50", "78.75"), ("0", "67.50")])
def test_a_rejoin_may_have_its_own_price(price, prize):
    deal = won_by_a(20, 5, rejoin=["b"], rejoin_paid={"b": price})
    request = pool([0, 90, 0], deal, fee_percent=10)
    assert call("settle_pool", request)["prize"] == prize  # 90% of three at 25, and that price.
    assert column(request, "entries") == [1, 2, 1]


def test_each_rejoin_has_a_price_of_its_own_and_by_default_the_buy_in():
    first = won_by_a(20, 20, 5, rejoin=["b", "c"], rejoin_paid={"b": "50"})
    second = won_by_a(80, 0, 0, rejoin=["b"], rejoin_paid={"b": "100"})
    answer = call("settle_pool", pool([30, 90, 90, 0], first, second))
    assert answer["prize"] == "275.00"  # 4 x 25, and then 50, 25 and 100.


@pytest.mark.parametrize(
    ("paid", "changes", "pointer"),
    [
        ({"c": "50"}, {}, "/deals/0/rejoin_paid/c"),
        ({"b": "0.005"}, {}, "/deals/0/rejoin_paid/b"),
        ({"b": "50"}, {"buy_in": None, "fee_percent": None}, "/multiplier"),
    ],
)
def test_a_rejoins_price_that_cannot_be_is_refused(paid, changes, pointer):
    request = pool([0, 90, 0], won_by_a(20, 5, rejoin=["b"], rejoin_paid=paid), **changes)
    assert refusal("settle_pool", request) == ("invalid_request", pointer)
