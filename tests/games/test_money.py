from decimal import Decimal, localcontext

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rummy_referee import settle_points
from tests.support.calls import call, refusal


def game(*points, **changes):
    losers = dict(zip("bcdef", points, strict=False))
    deal = {"winner": "a", "points": losers}
    return {"players": ["a", *losers], "deal": deal, "point_value": "0.05", **changes}


def test_the_worked_points_game():
    answer = call("settle_points", game(31, 19, 63, 80, 7, multiplier="0.85"))
    assert (answer["prize"], answer["fee"]) == ("8.50", "1.50")
    assert [p["pays"] for p in answer["players"]] == [
        "0.00",
        "1.55",
        "0.95",
        "3.15",
        "4.00",
        "0.35",
    ]
    assert [p["prize"] for p in answer["players"]] == ["8.50"] + ["0.00"] * 5


def test_each_payment_and_then_the_prize_is_rounded_half_up():
    answer = call("settle_points", game(1, 5, 1, point_value="0.005", fee_percent=50))
    assert [p["pays"] for p in answer["players"][1:]] == ["0.01", "0.03", "0.01"]
    assert (answer["prize"], answer["fee"]) == ("0.03", "0.02")


@pytest.mark.parametrize(
    ("decimals", "prize", "fee"), [(0, "4", "0"), (8, "4.00000000", "0.00000000")]
)
def test_answers_have_exactly_the_places_asked_for(decimals, prize, fee):
    answer = call("settle_points", game(80, multiplier=1, decimals=decimals))
    assert (answer["prize"], answer["fee"]) == (prize, fee)


def test_the_callers_decimal_context_changes_nothing():
    with localcontext(prec=3):
        answer = settle_points(**game(79, point_value="999999999999.99", multiplier="1"))
    assert answer.prize == Decimal("78999999999999.21")


@given(
    st.lists(st.integers(0, 80), min_size=1, max_size=5),
    st.decimals(0, 1000, places=8),
    st.decimals(0, 100, places=8),
    st.integers(0, 8),
)
def test_prize_and_fee_add_up_to_what_was_paid(points, point_value, fee_percent, decimals):
    stakes = {"point_value": point_value, "fee_percent": fee_percent, "decimals": decimals}
    answer = settle_points(**game(*points, **stakes))
    assert answer.prize + answer.fee == sum(player.pays for player in answer.players)
    assert answer.fee >= 0


@pytest.mark.parametrize(
    "amount",
    [
        "-1",
        "1e3",
        "1,5",
        " 1",
        "NaN",
        "\u0661",
        True,
        "0.000000001",
        10**12 + 1,
        Decimal("1e-999999"),
    ],
)
def test_a_doubtful_amount_is_refused(amount):
    request = game(5, point_value=amount, multiplier=1)
    assert refusal("settle_points", request) == ("invalid_request", "/point_value")


@pytest.mark.parametrize(
    ("request_", "code", "pointer"),
    [
        (game(95, multiplier=1), "not_allowed", "/deal/points/b"),
        (game(5, multiplier=0), "not_allowed", "/multiplier"),
        (game(5, multiplier="1.01"), "not_allowed", "/multiplier"),
        (game(5, fee_percent=101), "not_allowed", "/fee_percent"),
        (game(5), "invalid_request", "/multiplier"),
        (game(5, multiplier=1, fee_percent=0), "invalid_request", "/multiplier"),
        (game(5, multiplier=1, players=["a", "b", "c"]), "not_allowed", "/deal/points"),
        (game(5, multiplier=1, players=["a", "c"]), "invalid_request", "/deal/points/b"),
        (
            game(5, multiplier=1, deal={"winner": "a", "points": {"a": 1, "b": 5}}),
            "not_allowed",
            "/deal/points/a",
        ),
    ],
)
def test_refusals(request_, code, pointer):
    assert refusal("settle_points", request_) == (code, pointer)
