"""What the valuation weighs in a position, and the shape of the weights that it is given."""

from math import exp, log
from typing import NamedTuple

from rummy_referee.hands.melding import Melding
from rummy_referee.hands.points import FIRST_LIFE, NO_LIFE
from rummy_referee.hands.prospects import Prospect, Unseen
from rummy_referee.hands.rules import MOST_PLAYERS, Rules

FITTED_RULES = Rules()
_TURNS_OF_THE_OPENING = 4
# The fit seldom meets more jokers or a better chance than these, so it cannot weigh them.
_MOST_JOKERS, _HIGHEST_CHANCE = 4, 0.4
# A hand with no outs is not dead, since it can change its plan.
_CHANCE_BY_CHANGING = 0.025


class Situation(NamedTuple):
    """What a player knows of the deal, besides their own cards."""

    melding: Melding
    unseen: Unseen
    players: int
    """How many are still in."""
    turns_played: int
    forfeited: int
    """The points of those who are out, which the winner will collect."""

    @property
    def others_out(self) -> float:
        """About how many they are, if each made a first drop."""
        return min(self.forfeited / self.melding.rules.first_drop, MOST_PLAYERS - self.players)


class Stage(NamedTuple):
    """Each term's weight has four parts, which are multiplied by these and added."""

    always: float
    early: float
    """It is 1 on the first turn, and falls towards 0."""
    crowd: float
    """It is 0 against one player, and grows with more."""
    early_crowd: float


class Terms(NamedTuple):
    """A term that names a fact is 1 if that is so. Points are shares of a full count.

    Outs are shares of the unseen cards. Each further one adds less, so most are logarithms.
    """

    base: float
    early: float
    crowd: float
    first_turn: float
    others_out: float
    """Where some have dropped, those who stayed have better hands than most."""
    distance: float
    ready: float
    one_away: float
    two_away: float
    outs_one_away: float
    outs_two_away: float
    outs_further: float
    no_pure_sequence: float
    no_second_sequence: float
    outs_for_a_first_run: float
    outs_for_a_second_run: float
    wild_run_makers: float
    """They count among the outs for a run, though they would help as jokers in any case."""
    jokers: float
    jokers_squared: float
    jokers_with_no_pure_sequence: float
    points: float
    unmelded: float
    all_or_nothing: float
    """The points of a hand that is one card from a win, and has no pure sequence."""
    gave_a_joker: float


Weights = dict[str, tuple[float, ...]]
"""They go by a term's name, with a part for each field of `Stage`. A term left out has none."""


class Forecaster(NamedTuple):
    """The weights for one moment of a turn."""

    log_odds: Weights
    """They give the log of the odds of winning."""
    win: Weights
    """They give what a win brings from each other player who is still in."""
    loss: Weights


class Model(NamedTuple):
    drawing: Forecaster
    """It is for a draw from the stock that does not win at once."""
    waiting: Forecaster
    """It is for a hand after its discard."""
    declaring: Weights
    """They give what a win brings from each other player, if it is declared now. Having no hand
    to weigh, they have only `base`, `early` and `others_out`."""


def stage_of(players: int, turns_played: int) -> Stage:
    early, crowd = exp(-turns_played / _TURNS_OF_THE_OPENING), log(players - 1)
    return Stage(1.0, early, crowd, early * crowd)


def full_count(rules: Rules) -> int:
    """A higher cap than that of the fit is seldom reached, so it does not stretch the scale."""
    return min(rules.max_points, FITTED_RULES.max_points)


def terms_of(hand: Prospect, situation: Situation, stage: Stage, gave_a_joker: bool) -> Terms:
    distance, unseen, melding = hand.distance, situation.unseen, situation.melding
    outs = unseen.count(hand.helpful) / unseen.total
    run_outs = log(unseen.count(hand.run_makers) / unseen.total + _CHANCE_BY_CHANGING)
    wild_makers = hand.run_makers & melding.joker_set
    full = full_count(melding.rules)
    points = hand.points / full
    # Where several pure sequences leave few places for jokers, prizing them leads to hoarding, and
    # to deals that never end. They then count only through the distance.
    prizes_jokers = melding.pure_sequences == 1
    jokers = min(hand.jokers, _MOST_JOKERS) if prizes_jokers else 0
    lacks_first, lacks_second = hand.lives == NO_LIFE, hand.lives == FIRST_LIFE
    return Terms(
        base=1.0,
        early=stage.early,
        crowd=stage.crowd,
        first_turn=1.0 if situation.turns_played == 0 else 0.0,
        others_out=situation.others_out,
        distance=distance,
        ready=1.0 if distance == 0 else 0.0,
        one_away=1.0 if distance == 1 else 0.0,
        two_away=1.0 if distance == 2 else 0.0,
        outs_one_away=min(outs, _HIGHEST_CHANCE) if distance == 1 else 0.0,
        outs_two_away=log(outs + _CHANCE_BY_CHANGING) if distance == 2 else 0.0,
        outs_further=log(outs + _CHANCE_BY_CHANGING) if distance > 2 else 0.0,
        no_pure_sequence=1.0 if lacks_first else 0.0,
        no_second_sequence=1.0 if lacks_second else 0.0,
        outs_for_a_first_run=run_outs if lacks_first else 0.0,
        outs_for_a_second_run=run_outs if lacks_second else 0.0,
        wild_run_makers=points * unseen.count(wild_makers) if wild_makers else 0.0,
        jokers=jokers,
        jokers_squared=jokers * jokers,
        jokers_with_no_pure_sequence=jokers if lacks_first else 0.0,
        points=points,
        unmelded=min(hand.unmelded / full, points),
        all_or_nothing=points if lacks_first and distance == 1 else 0.0,
        gave_a_joker=1.0 if gave_a_joker and prizes_jokers else 0.0,
    )
