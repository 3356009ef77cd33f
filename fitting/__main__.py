"""Plays rounds of deals, each with the model that was fitted to the one before."""

import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

import numpy as np

from fitting.dealing import play_deal
from fitting.learning import Learner, samples_of
from fitting.regression import fit_model
from rummy_referee.hands.terms import FITTED_RULES, Forecaster, Model, Stage
from rummy_referee.hands.valuation import StagedModel

DEALS_BY_ROUND = (3_000, 4_000, 6_000, 10_000, 20_000, 70_000)
DEALS_A_TASK = 250
TABLE_SIZES = (2, 6, 2, 3, 2, 6, 4, 5)
EXPLORE_EVERY = 3
SHARE_OF_RESULT = 0.75


def first_forecaster(base):
    """The first round's play only has to finish its deals: it nears a win, and never drops."""
    log_odds = {
        "base": base,
        "distance": -1,
        "few_outs_one_away": -1,
        "few_outs_two_away": -0.2,
        "few_outs_further": -0.2,
        "points": -0.5,
        "gave_a_joker": -0.2,
    }
    stages = len(Stage._fields)
    return Forecaster({name: (each,) * stages for name, each in log_odds.items()}, win={}, loss={})


FIRST_MODEL = Model(first_forecaster(3.4), first_forecaster(3.0), declaring={}, caught={})

HEADER = '''"""The valuation's weights. `make fit` writes this file, so do not edit it."""

from rummy_referee.hands.terms import Forecaster, Model

'''


def play_some(model, round_number, share_of_result, numbers):
    """Returns the rows of those deals, by the part of the model that they are for."""
    model_for, rows = cache(partial(StagedModel, model)), defaultdict(list)
    for number in numbers:
        seed, seats = f"fit {round_number} {number}", TABLE_SIZES[number % len(TABLE_SIZES)]
        players, noted = [Learner(model_for) for _ in range(seats)], range(seats)
        if number % EXPLORE_EVERY == 0:
            # The others at this table meet a weak player, so only the explorer's turns are kept.
            noted = [number // len(TABLE_SIZES) // EXPLORE_EVERY % seats]
            players[noted[0]] = Learner(model_for, explorer_seed=seed)
        gains = play_deal(seed, players, FITTED_RULES)
        for seat in noted:
            turns, has_dropped = players[seat].turns, players[seat].has_dropped
            for part, row in samples_of(turns, has_dropped, gains[seat], share_of_result):
                rows[part].append(row)
    return {part: np.array(each) for part, each in rows.items()}


def fit(deals_by_round, map_tasks=map):
    model = FIRST_MODEL
    for round_number, deals in enumerate(deals_by_round):
        numbers = range(deals)
        tasks = [numbers[first : first + DEALS_A_TASK] for first in numbers[::DEALS_A_TASK]]
        share = SHARE_OF_RESULT if round_number else 1.0  # The first model cannot forecast.
        played = list(map_tasks(partial(play_some, model, round_number, share), tasks))
        rows = {part: np.concatenate([each[part] for each in played]) for part in Model._fields}
        model = fit_model(rows)
        print(f"Round {round_number + 1}: {deals:,} deals, {len(rows['waiting']):,} discards")
    return model


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        fitted = fit(DEALS_BY_ROUND, pool.map)
    Path(sys.argv[1]).write_text(f"{HEADER}FITTED = {fitted!r}\n")
