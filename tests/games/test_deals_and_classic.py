from tests.support.calls import call, refusal


def won(winner, **points):
    return {"winner": winner, "points": points}


def match(players, deal_count, *deals):
    stakes = {"buy_in": 5, "fee_percent": 0}
    return {"players": list(players), "deal_count": deal_count, "deals": list(deals), **stakes}


def test_six_at_5_with_multiplier_5_1_play_for_25_50():
    answer = call("settle_deals", match("abcdef", 2) | {"multiplier": 5.1, "fee_percent": None})
    assert (answer["prize"], answer["finished"], answer["tie_break"]) == ("25.50", False, [])
    assert answer["rules"]["preset"] == "deals"


def test_winning_twice_by_10_and_losing_once_by_80_loses_the_match():
    answer = call("settle_deals", match("ab", 3, won("a", b=10), won("a", b=10), won("b", a=80)))
    assert [(p["chips"], p["prize"]) for p in answer["players"]] == [(180, "0.00"), (300, "10.00")]


def test_chips_may_go_below_zero():
    answer = call("settle_deals", match("ab", 1, won("a", b=10)) | {"starting_chips": 0})
    assert [player["chips"] for player in answer["players"]] == [10, -10]


def test_the_tied_alone_play_one_more_deal_which_moves_no_chips():
    deals = [won("a", b=10, c=20), won("b", a=10, c=20)]
    tied = call("settle_deals", match("abc", 2, *deals))
    assert (tied["finished"], tied["tie_break"]) == (False, ["a", "b"])
    broken = call("settle_deals", match("abc", 2, *deals, won("b", a=50)))
    assert (broken["winners"], broken["tie_break"]) == (["b"], [])
    assert [player["chips"] for player in broken["players"]] == [180, 180, 120]
    intruder = match("abc", 2, *deals, won("b", a=5, c=5))
    assert refusal("settle_deals", intruder) == ("not_allowed", "/deals/2/points/c")


def test_no_deal_follows_the_end_of_a_match():
    request = match("ab", 1, won("a", b=10), won("a", b=10))
    assert refusal("settle_deals", request) == ("not_allowed", "/deals/1")


CLASSIC = {"players": list("abc"), "deals": [won("a", b=100, c=20), won("b", a=100, c=20)]}


def test_classic_totals():
    answer = call("settle_classic", CLASSIC)
    assert [player["total"] for player in answer["players"]] == [20, 20, -40]
    assert (answer["finished"], answer["winners"]) == (False, [])


def test_classic_ends_on_a_count_or_on_time_and_shares_a_tie():
    for end in ({"deal_count": 2}, {"time_up": True}):
        assert call("settle_classic", CLASSIC | end)["winners"] == ["a", "b"]


def test_classic_ends_when_a_total_reaches_the_target():
    assert not call("settle_classic", CLASSIC | {"target": 121})["finished"]
    assert refusal("settle_classic", CLASSIC | {"target": 120}) == ("not_allowed", "/deals/1")
