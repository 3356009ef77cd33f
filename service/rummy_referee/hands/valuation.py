"""The value of a position: the points that a player can expect to gain from the deal.

It is the chance of a win times its size, less the chance of a loss times its size. Each of the
three is a weighted sum of the position's terms, with weights that were fitted to self-play.
"""

from functools import lru_cache
from math import exp
from operator import mul
from random import Random
from statistics import fmean
from typing import NamedTuple

from rummy_referee.hands.cards import NO_WILD_JOKER, wild_joker_of
from rummy_referee.hands.melding import melding_of
from rummy_referee.hands.pack import new_pack
from rummy_referee.hands.penalties import cost_of
from rummy_referee.hands.prospects import Prospect, SearchedHand, Unseen
from rummy_referee.hands.rules import FEWEST_PLAYERS, Rules
from rummy_referee.hands.terms import (
    FITTED_RULES,
    Forecaster,
    Model,
    Situation,
    Stage,
    Terms,
    Weights,
    full_count,
    stage_of,
    terms_of,
    terms_of_table,
)
from rummy_referee.hands.weights import FITTED
from rummy_referee.pausing import pause

_SAMPLE_HANDS = 200
# Past this turn the weights have all but stopped changing, so there are few stages to keep.
_LAST_TURN = 30
_LEAST_WIN = 2.0


class Forecast(NamedTuple):
    chance: float
    """The chance of winning the deal."""
    win: float
    """The points that a win would bring."""
    loss: float
    """The points that a loss would cost."""

    @property
    def value(self) -> float:
        return self.chance * self.win - (1 - self.chance) * self.loss


class _StagedForecaster:
    """A forecaster with one weight for each term, which holds for one stage of a deal."""

    def __init__(self, forecaster: Forecaster, stage: Stage) -> None:
        self.log_odds = _at_stage(forecaster.log_odds, stage)
        self.win = _at_stage(forecaster.win, stage)
        self.loss = _at_stage(forecaster.loss, stage)


class StagedModel:
    """A model as it holds for one number of players, on one turn."""

    def __init__(self, model: Model, players: int, turns_played: int) -> None:
        stage = stage_of(players, turns_played)
        self.drawing = _StagedForecaster(model.drawing, stage)
        self.waiting = _StagedForecaster(model.waiting, stage)
        self.declaring = _at_stage(model.declaring, stage)
        self.caught = _at_stage(model.caught, stage)


class Valuation:
    """It values any hand in one situation. Only the fit gives it a model of its own."""

    def __init__(self, situation: Situation, model: StagedModel | None = None) -> None:
        melding, turn = situation.melding, min(situation.turns_played, _LAST_TURN)
        rules = melding.rules
        self.situation, self._table = situation, terms_of_table(situation)
        self._model = model or _fitted_for(situation.players, turn)
        self._scale = _scale_for(rules, melding.wild_rank is not None)
        self._loss_scale, self._most_points = _loss_scale(rules), rules.max_points
        self._least_win = self._whole_win(_LEAST_WIN)
        most_win = rules.max_points * (situation.players - 1) + situation.forfeited
        win_now = self._whole_win(_weighed(self._table, self._model.declaring))
        self._win_now = _between(self._least_win, win_now, most_win)
        self._chance_caught = _chance(_weighed(self._table, self._model.caught))
        self._next_drop = cost_of("middle_drop", rules) if rules.drops_allowed else None

    def declaring(self) -> Forecast:
        return Forecast(1.0, self._win_now, 0.0)

    def waiting(self, hand: Prospect, gave_a_joker: bool = False) -> Forecast:
        """The hand is as a discard left it, and the others are to play."""
        playing_on = self._forecast(self._model.waiting, self.terms(hand, gave_a_joker))
        return self._or_dropping(playing_on, hand)

    def drawing(self, hand: Prospect) -> Forecast:
        """The player is about to draw from the stock."""
        if hand.distance == 0:
            return self.declaring()
        later = self._or_dropping(self._forecast(self._model.drawing, self.terms(hand)), hand)
        unseen = self.situation.unseen
        at_once = unseen.count(hand.helpful) / unseen.total if hand.distance == 1 else 0.0
        if not at_once:
            return later
        afterwards = (1 - at_once) * later.chance
        chance = at_once + afterwards
        win = (at_once * self._win_now + afterwards * later.win) / chance
        return Forecast(chance, win, later.loss)

    def terms(self, hand: Prospect, gave_a_joker: bool = False) -> Terms:
        return terms_of(hand, self.situation, self._table, gave_a_joker)

    def _forecast(self, weights: _StagedForecaster, terms: Terms) -> Forecast:
        win = self._whole_win(_weighed(terms, weights.win))
        loss = _weighed(terms, weights.loss) * self._loss_scale
        return Forecast(
            _chance(_weighed(terms, weights.log_odds) + self._scale.log_odds),
            # The others only shed points as they play on, so no later win is larger than one now.
            _between(self._least_win, win, self._win_now),
            _between(0.0, loss, self._most_points),
        )

    def _or_dropping(self, playing_on: Forecast, hand: Prospect) -> Forecast:
        """A hopeless hand is dropped on its next turn, unless another player has won by then."""
        if self._next_drop is None:
            return playing_on
        loss = self._chance_caught * hand.points + (1 - self._chance_caught) * self._next_drop
        return Forecast(0.0, 0.0, loss) if -loss > playing_on.value else playing_on

    def _whole_win(self, from_each: float) -> float:
        return from_each * self._scale.win * (self.situation.players - 1) + self.situation.forfeited


def _chance(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


def _weighed(terms: Terms, weights: list[float]) -> float:
    total: float = sum(map(mul, terms, weights))
    return total


def _between(least: float, number: float, most: float) -> float:
    if number > most:
        return most
    return number if number > least else least


def _at_stage(weights: Weights, stage: Stage) -> list[float]:
    return [sum(map(mul, weights.get(name, ()), stage)) for name in Terms._fields]


@lru_cache(maxsize=256)
def _fitted_for(players: int, turns_played: int) -> StagedModel:
    return StagedModel(FITTED, players, turns_played)


def _loss_scale(rules: Rules) -> float:
    return full_count(rules) / FITTED_RULES.max_points


class _Scale(NamedTuple):
    """It makes an average hand as likely to win, and to break even, as under the fitted rules."""

    log_odds: float
    """It is added."""
    win: float
    """It is a factor."""


class _AverageHand(NamedTuple):
    log_odds: float
    loss: float


@lru_cache(maxsize=256)
def _scale_for(rules: Rules, has_wild_joker: bool) -> _Scale:
    if rules == FITTED_RULES and has_wild_joker:
        return _Scale(log_odds=0.0, win=1.0)
    fitted, here = _average_hand(FITTED_RULES, True), _average_hand(rules, has_wild_joker)
    return _Scale(log_odds=fitted.log_odds - here.log_odds, win=here.loss / fitted.loss)


@lru_cache(maxsize=2)
def _average_hand(rules: Rules, has_wild_joker: bool) -> _AverageHand:
    """The seed is fixed, so that rules with the same pack are compared on the same hands."""
    random, pack, model = Random(0), new_pack(rules), _fitted_for(FEWEST_PLAYERS, 0)
    log_odds, losses = [], []
    for _ in range(_SAMPLE_HANDS):
        pause()
        cut_card, *cards = random.sample(pack, 1 + rules.hand_size)
        melding = melding_of(rules, wild_joker_of(cut_card) if has_wild_joker else NO_WILD_JOKER)
        situation = Situation(melding, Unseen(cards, rules), FEWEST_PLAYERS, 0, 0)
        hand = SearchedHand(tuple(cards), melding).prospect()
        terms = terms_of(hand, situation, terms_of_table(situation), gave_a_joker=False)
        log_odds.append(_weighed(terms, model.drawing.log_odds))
        loss = _weighed(terms, model.drawing.loss) * _loss_scale(rules)
        losses.append(_between(0.0, loss, rules.max_points))
    return _AverageHand(fmean(log_odds), fmean(losses))
