"""A referee for 13-card Indian rummy. Only what this module exports is public."""

from rummy_referee.api import (
    arrange,
    penalty,
    replay,
    score,
    score_deal,
    settle_classic,
    settle_deals,
    settle_points,
    settle_pool,
    shuffle,
    validate,
)
from rummy_referee.contract.presets import load_presets
from rummy_referee.deals.moves import Violation
from rummy_referee.deals.replaying import Replay
from rummy_referee.deals.scoring import DealScore, PlayerScore, ShownHand
from rummy_referee.deals.shuffling import DealtHand, Shuffle
from rummy_referee.files.text import BadFile
from rummy_referee.games.classic import ClassicPlayer, ClassicSettlement
from rummy_referee.games.deals import DealsPlayer, DealsSettlement
from rummy_referee.games.points import PointsPlayer, PointsSettlement
from rummy_referee.games.pool import PoolPlayer, PoolSettlement
from rummy_referee.hands.arrangement import Arrangement
from rummy_referee.hands.declarations import JudgedGroup, Score, Validation
from rummy_referee.hands.penalties import Penalty
from rummy_referee.hands.reasons import Reason
from rummy_referee.hands.rules import Presets, RulesUsed
from rummy_referee.refusals import (
    Fault,
    ImpossibleHand,
    InvalidRequest,
    NotAllowed,
    RefereeError,
)
from rummy_referee.version import __version__

__all__ = [
    "Arrangement",
    "BadFile",
    "ClassicPlayer",
    "ClassicSettlement",
    "DealScore",
    "DealsPlayer",
    "DealsSettlement",
    "DealtHand",
    "Fault",
    "ImpossibleHand",
    "InvalidRequest",
    "JudgedGroup",
    "NotAllowed",
    "Penalty",
    "PlayerScore",
    "PointsPlayer",
    "PointsSettlement",
    "PoolPlayer",
    "PoolSettlement",
    "Presets",
    "Reason",
    "RefereeError",
    "Replay",
    "RulesUsed",
    "Score",
    "ShownHand",
    "Shuffle",
    "Validation",
    "Violation",
    "__version__",
    "arrange",
    "load_presets",
    "penalty",
    "replay",
    "score",
    "score_deal",
    "settle_classic",
    "settle_deals",
    "settle_points",
    "settle_pool",
    "shuffle",
    "validate",
]
