"""The weights that fit some rows of `learning` best."""

import numpy as np
from scipy.optimize import lsq_linear

from rummy_referee.hands.terms import TABLE_TERMS, Forecaster, Model, Stage, Terms

# The size of a win depends on the others' hands, and so on how soon it comes, but on little else.
WIN_TERMS = (*TABLE_TERMS, "distance", "not_ready", "over_one_away")
ANY_SIGN, FAULTS_LOWER_IT, FAULTS_RAISE_IT = (-np.inf, np.inf), (-np.inf, 0), (0, np.inf)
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
        declaring=_size(declared, TABLE_TERMS, declared.gained, declared.chance, FAULTS_LOWER_IT),
        caught=_log_odds(Rows(rows_by_part["caught"]), TABLE_TERMS),
    )


def _forecaster(rows):
    return Forecaster(
        log_odds=_log_odds(rows, Terms._fields),
        win=_size(rows, WIN_TERMS, rows.gained, rows.chance, FAULTS_LOWER_IT),
        loss=_size(rows, Terms._fields, rows.lost, 1 - rows.chance, FAULTS_RAISE_IT),
    )


def _log_odds(rows, names):
    """This is a logistic regression, by Newton's method."""
    columns, bounds = rows.columns(names), _bounds(names, FAULTS_LOWER_IT)
    weights = np.zeros(columns.shape[1])
    for _ in range(NEWTON_STEPS):
        log_odds = columns @ weights
        chance = 1 / (1 + np.exp(-log_odds))
        spread = chance * (1 - chance)
        weights = _least_squares(columns, spread, spread * log_odds + rows.chance - chance, bounds)
    return _named(names, weights)


def _size(rows, names, expected_points, chance, for_faults):
    """A row counts by the chance of the win or the loss whose size is sought."""
    bounds = _bounds(names, for_faults)
    return _named(names, _least_squares(rows.columns(names), chance, expected_points, bounds))


def _bounds(names, for_faults):
    """They are the lowest weight of each column, and the highest."""
    by_term = [ANY_SIGN if name in TABLE_TERMS else for_faults for name in names]
    return tuple(np.repeat(by_term, len(Stage._fields), axis=0).T)


def _least_squares(columns, row_weights, weighted_targets, bounds):
    """The rows are first reduced to a small square system that has the same solution."""
    squares = (columns * row_weights[:, None]).T @ columns + RIDGE * np.eye(columns.shape[1])
    root = np.linalg.cholesky(squares)
    targets = np.linalg.solve(root, columns.T @ weighted_targets)
    return lsq_linear(root.T, targets, bounds, method="bvls").x


def _named(names, weights):
    by_term = (weights.round(DECIMALS) + 0.0).reshape(len(names), -1).tolist()
    return {name: tuple(parts) for name, parts in zip(names, by_term, strict=True) if any(parts)}
