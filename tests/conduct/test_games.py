"""What `fairness` and `conduct` take from a deal's game."""

import pytest

from rummy_referee import check_fairness
from rummy_referee.conduct.tally import ConductTally
from rummy_referee.logs.running.options import open_scan, settings_of
from tests.support import game_logs, hosting
from tests.support.game_logs import points_game, pool, together
from tests.support.samples import WINNING
from tests.support.scripting import HANDS


def losses_in(tmp_path, tables):
    """The points and the money that b lost to a."""
    for row in tables["players"]:
        row["groups"] = WINNING if row["user"] == "a" else ""
    log, map = game_logs.write(tmp_path, tables)
    with open_scan(log, settings_of({"map": map}), {}) as (scan, _):
        scan.read_into(tally := ConductTally())
    losses = [hand.loss for hand in tally.noted.of(["b"]) if hand.loss]
    assert {loss.winner for loss in losses} == {"a"}
    return sum(loss.points for loss in losses), sum(loss.amount or 0 for loss in losses)


def test_conduct_counts_no_money_in_a_void_deal_a_void_game_or_a_pool(tmp_path):
    void_deal = points_game(id="v")
    void_deal["rounds"][0]["state"] = "OFF"
    in_a_pool = pool({"a": 0, "b": 7}, id="p", stake=1)
    tables = together(points_game(), void_deal, points_game(id="w", state="OFF"), in_a_pool)
    assert losses_in(tmp_path, tables) == (40 + 40 + 7, 40)


@pytest.mark.parametrize(("rules", "hands"), [("ten-card", 2), ("points", 0)])
def test_fairness_takes_the_size_of_a_hand_from_the_game(tmp_path, rules, hands):
    deal = {p: {"score": n, "opening": " ".join(HANDS[p].split()[:10])} for n, p in enumerate("bc")}
    tables = game_logs.game(deal, {"b": {}, "c": {}}, variant=rules, wallet={"b": [1], "c": [-1]})
    tables["rounds"][0]["cut"] = "QD"
    log, map = game_logs.write(tmp_path, tables, hosting.MAP)
    result = check_fairness(log, map=map)
    assert (result.hands, result.complete) == (hands, hands > 0)
    assert result.coverage.rows.set_aside == 5  # They are the void deal's three, and the wallet's.
