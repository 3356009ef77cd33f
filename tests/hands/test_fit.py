import numpy as np
import pytest

from fitting.__main__ import fit
from fitting.learning import Outcome, Turn, samples_of
from fitting.regression import fit_model
from rummy_referee.hands.terms import Model, Situation, Stage, Terms

BLANK = Terms(*[0.0] * len(Terms._fields))


def test_the_regression_finds_weights_that_were_planted():
    """The odds of a win halve with each card of distance, a win is 30, and a loss is the points."""
    random, rows = np.random.default_rng(1), []
    for distance, points in zip(random.integers(1, 6, 9000), random.random(9000), strict=True):
        terms = BLANK._replace(base=1, distance=distance, points=points)
        chance = 1 / (1 + 2.0**distance)
        rows.append((*terms, *Stage(1, 0, 0, 0), chance, 30 * chance, 80 * points * (1 - chance)))
    model = fit_model(dict.fromkeys(Model._fields, np.array(rows)))
    assert model.waiting.log_odds["distance"][0] == pytest.approx(-np.log(2), abs=0.01)
    assert model.waiting.loss["points"][0] == pytest.approx(80, abs=0.2)
    assert model.declaring["base"][0] == pytest.approx(30, abs=0.1)


def test_no_fault_is_weighed_as_a_merit_though_the_rows_say_so():
    rows = [
        (*BLANK._replace(base=1, points=points), *Stage(1, 0, 0, 0), chance, 30 * chance, lost)
        for points, chance, lost in [(0, 0.2, 60), (1, 0.8, 2)] * 500
    ]
    model = fit_model(dict.fromkeys(Model._fields, np.array(rows)))
    assert "points" not in model.waiting.log_odds | model.waiting.loss


def turn(forecast, forfeited=0, **changes):
    situation = Situation(None, None, players=3, turns_played=1, forfeited=forfeited)
    return Turn(situation, None, BLANK, False, False, Outcome(*forecast), True, None)._replace(
        **changes
    )


def targets(turns, gain, has_dropped=False, parts=("drawing", "waiting", "declaring")):
    samples = samples_of(turns, has_dropped, gain, share_of_result=0.5)
    return [(part, row[-3:]) for part, row in samples if part in parts]


@pytest.mark.parametrize(("has_dropped", "caught"), [(False, 1), (True, 0)])
def test_only_a_losers_last_turn_was_caught_and_a_hopeless_hand_is_left_out(has_dropped, caught):
    turns = [turn((0, 0, 45), is_hopeless=True)] * 2
    found = targets(turns, -40, has_dropped, Model._fields)
    assert found == [("caught", (caught, 0, 0)), ("caught", (0, 0, 0))]


def test_a_target_blends_the_result_with_later_forecasts_and_leaves_out_what_was_forfeited():
    won = turn((1, 60, 0), forfeited=20, has_declared=True)
    assert targets([turn((0.2, 8, 30), before_stock=BLANK), won], 100) == [
        ("declaring", (1, (100 - 20) / 2, 0)),
        ("waiting", (1, 80 / 2, 0)),
        ("drawing", (0.6, 44 / 2, 15)),
    ]


def test_what_follows_a_slip_or_a_refused_drop_is_not_learnt_from():
    first = turn((0.5, 10, 10))
    slipped = turn((0.25, 6, 12), threw_the_best=False)
    assert targets([first, slipped], -70) == [("waiting", (0, 0, 70)), ("waiting", (0.25, 3, 12))]
    refused = turn((0.25, 6, 12), drop_refused=Outcome(0, 0, 40))
    assert targets([first, refused], 50)[1] == ("waiting", (0, 0, 40))


@pytest.mark.slow
def test_the_fit_gives_the_same_weights_each_time():
    model = fit([10])
    assert model == fit([10])
    assert model.waiting.log_odds
