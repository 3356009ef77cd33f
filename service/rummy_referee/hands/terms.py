"""What the valuation weighs in a position, and the shape of the weights that it is given."""

from math import exp, log
from typing import NamedTuple

from rummy_referee.hands.melding import Melding
from rummy_referee.hands.points import FIRST_LIFE, NO_LIFE
from rummy_referee.hands.prospects import Prospect, Unseen
from rummy_referee.hands.rules import MOST_PLAYERS, Rules

FITTED_RULES = Rules()
_TURNS_OF_THE_OPENING = 4
# The fit seldom meets more jokers or a better chance of a wanted card, so it cannot weigh them.
_MOST_JOKERS, _PLENTY = 4, 0.4
# With jokers to spare, nearly any card brings a win nearer, and the pure sequence no nearer.
_MOST_OUTS_WITH_NO_LIFE = 1 / 3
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


class Stage(NamedTuple):
    """How far a situation is like each of four extremes. The shares add up to 1.

    A term has a weight for each extreme, and they are blended by these shares.
    """

    early_at_two: float
    late_at_two: float
    early_at_six: float
    late_at_six: float


class Terms(NamedTuple):
    """Five terms describe the table. Each of the rest is a fault of the hand, and 0 at best.

    No fault may raise the chance of a win, or lower a loss. So a hand that is worse in some way,
    and better in none, is never valued higher. Points are shares of a full count.
    """

    base: float
    early: float
    crowd: float
    first_turn: float
    others_out: float
    """Where some have dropped, those who stayed have better hands than most."""
    distance: float = 0.0
    not_ready: float = 0.0
    over_one_away: float = 0.0
    over_two_away: float = 0.0
    few_outs_one_away: float = 0.0
    few_outs_two_away: float = 0.0
    few_outs_further: float = 0.0
    no_pure_sequence: float = 0.0
    few_outs_for_a_first_run: float = 0.0
    few_outs_for_a_second_run: float = 0.0
    few_jokers: float = 0.0
    few_jokers_squared: float = 0.0
    points: float = 0.0
    points_on_few_outs: float = 0.0
    """A hand one card away keeps its points while it waits, where others shed theirs."""
    unmelded: float = 0.0
    gave_a_joker: float = 0.0


TABLE_TERMS = ("base", "early", "crowd", "first_turn", "others_out")

Weights = dict[str, tuple[float, ...]]
"""They go by a term's name, with one for each field of `Stage`. A term left out has none."""


class Forecaster(NamedTuple):
    """The weights for one moment of a turn, for a player who will play their next turn too."""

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
    """They give what a win brings from each other player, if it is declared now."""
    caught: Weights
    """They give the log of the odds that another player wins before this one's next turn."""


def stage_of(players: int, turns_played: int) -> Stage:
    early, crowd = _earliness(turns_played), _crowding(players)
    late, quiet = 1 - early, 1 - crowd
    return Stage(early * quiet, late * quiet, early * crowd, late * crowd)


def full_count(rules: Rules) -> int:
    """A higher cap than that of the fit is seldom reached, so it does not stretch the scale."""
    return min(rules.max_points, FITTED_RULES.max_points)


def terms_of_table(situation: Situation) -> Terms:
    # The number who are out is reckoned as if each had made a first drop.
    others_out = situation.forfeited / situation.melding.rules.first_drop
    return Terms(
        base=1.0,
        early=_earliness(situation.turns_played),
        crowd=_crowding(situation.players),
        first_turn=1.0 if situation.turns_played == 0 else 0.0,
        others_out=min(others_out, MOST_PLAYERS - situation.players),
    )


def terms_of(hand: Prospect, situation: Situation, table: Terms, gave_a_joker: bool) -> Terms:
    distance, unseen, melding = hand.distance, situation.unseen, situation.melding
    outs = unseen.count(hand.helpful) / unseen.total
    if hand.lives == NO_LIFE:
        outs = min(outs, _MOST_OUTS_WITH_NO_LIFE)
    few_last_outs = max(_PLENTY - outs, 0.0) if distance == 1 else 0.0
    # A wild card is welcome as a joker in any case, so it is not counted again for a run.
    run_outs = unseen.count(hand.run_makers & ~melding.joker_set) / unseen.total
    few_run_outs = _scarcity(run_outs, _PLENTY)
    full = full_count(melding.rules)
    # Where several pure sequences leave few places for jokers, prizing them leads to hoarding, and
    # to deals that never end. They then count only through the distance.
    prizes_jokers = melding.pure_sequences == 1
    few_jokers = max(_MOST_JOKERS - hand.jokers, 0) if prizes_jokers else 0
    return Terms(
        base=table.base,
        early=table.early,
        crowd=table.crowd,
        first_turn=table.first_turn,
        others_out=table.others_out,
        distance=distance,
        not_ready=1.0 if distance > 0 else 0.0,
        over_one_away=1.0 if distance > 1 else 0.0,
        over_two_away=1.0 if distance > 2 else 0.0,
        few_outs_one_away=few_last_outs,
        few_outs_two_away=_scarcity(outs, 1.0) if distance == 2 else 0.0,
        few_outs_further=_scarcity(outs, 1.0) if distance > 2 else 0.0,
        no_pure_sequence=1.0 if hand.lives == NO_LIFE else 0.0,
        few_outs_for_a_first_run=few_run_outs if hand.lives == NO_LIFE else 0.0,
        few_outs_for_a_second_run=few_run_outs if hand.lives == FIRST_LIFE else 0.0,
        few_jokers=few_jokers,
        few_jokers_squared=few_jokers * few_jokers,
        points=hand.points / full,
        points_on_few_outs=few_last_outs * hand.points / full,
        unmelded=min(hand.unmelded, hand.points) / full,
        gave_a_joker=1.0 if gave_a_joker and prizes_jokers else 0.0,
    )


def _earliness(turns_played: int) -> float:
    """It is 1 on the first turn, and falls towards 0."""
    return exp(-turns_played / _TURNS_OF_THE_OPENING)


def _crowding(players: int) -> float:
    """It is 0 for two players, and 1 for six."""
    return log(players - 1, MOST_PLAYERS - 1)


def _scarcity(chance: float, plenty: float) -> float:
    """Each further out adds less than the last, so this is a logarithm."""
    if chance >= plenty:
        return 0.0
    return log((plenty + _CHANCE_BY_CHANGING) / (chance + _CHANCE_BY_CHANGING))
