"""The weights that fit some rows of `learning` best."""

import numpy as np

from rummy_referee.hands.terms import Forecaster, Model, Stage, Terms

# The size of a win depends on the others' hands, and so on how soon it comes, but on little else.
DECLARING_TERMS = ("base", "early", "others_out")
WIN_TERMS = (*DECLARING_TERMS, "crowd", "distance", "ready", "one_away", "jokers", "gave_a_joker")
# A small pull towards 0 settles the weights of terms that repeat one another.
RIDGE = 0.3
NEWTON_STEPS = 8
DECIMALS = 3


class Rows:
    def __init__(self, rows):
        ends = np.cumsum([len(Terms._fields), len(Stage._fields)])
        self._terms, self._stages, outcomes = np.split(rows, ends, axis=1)
        self.chance, self.gained, self.lost = outcomes.T

    def columns(self, names):
        """There is one for each of the terms, times each part of the stage."""
        terms = self._terms[:, [Terms._fields.index(name) for name in names]]
        return (terms[:, :, None] * self._stages[:, None, :]).reshape(len(terms), -1)


def fit_model(rows_by_part):
    declared = Rows(rows_by_part["declaring"])
    return Model(
        drawing=_forecaster(Rows(rows_by_part["drawing"])),
        waiting=_forecaster(Rows(rows_by_part["waiting"])),
        declaring=_size(declared, DECLARING_TERMS, declared.gained, declared.chance),
    )


def _forecaster(rows):
    return Forecaster(
        log_odds=_log_odds(rows, Terms._fields),
        win=_size(rows, WIN_TERMS, rows.gained, rows.chance),
        loss=_size(rows, Terms._fields, rows.lost, 1 - rows.chance),
    )


def _log_odds(rows, names):
    """This is a logistic regression, by Newton's method."""
    columns = rows.columns(names)
    weights = np.zeros(columns.shape[1])
    for _ in range(NEWTON_STEPS):
        chance = 1 / (1 + np.exp(-columns @ weights))
        slope = columns.T @ (rows.chance - chance) - RIDGE * weights
        weights += _solve(columns, chance * (1 - chance), slope)
    return _named(names, weights)


def _size(rows, names, expected_points, chance):
    """This is least squares, in which a row counts by the chance of the win or the loss."""
    columns = rows.columns(names)
    return _named(names, _solve(columns, chance, columns.T @ expected_points))


def _solve(columns, row_weights, right_side):
    squares = (columns * row_weights[:, None]).T @ columns
    return np.linalg.solve(squares + RIDGE * np.eye(len(squares)), right_side)


def _named(names, weights):
    by_term = (weights.round(DECIMALS) + 0.0).reshape(len(names), -1).tolist()
    return {name: tuple(parts) for name, parts in zip(names, by_term, strict=True) if any(parts)}
