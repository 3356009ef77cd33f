"""The table of operations. Routes, batches, commands and the OpenAPI document all come from it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, get_type_hints

from rummy_referee.contract.requests import deals, games, hands
from rummy_referee.contract.requests.fields import Schema
from rummy_referee.contract.requests.rules import RulesChoice, RulesField
from rummy_referee.deals.playing import play
from rummy_referee.deals.replaying import replay
from rummy_referee.deals.reviewing import review
from rummy_referee.deals.scoring import score_deal
from rummy_referee.deals.shuffling import shuffle
from rummy_referee.games.classic import settle_classic
from rummy_referee.games.deals import settle_deals
from rummy_referee.games.points import settle_points
from rummy_referee.games.pool import settle_pool
from rummy_referee.hands.advice import advise
from rummy_referee.hands.arrangement import arrange
from rummy_referee.hands.declarations import score, validate
from rummy_referee.hands.penalties import penalty
from rummy_referee.hands.rules import BUILT_IN_PRESETS, Presets

_NO_CHOICE = RulesChoice()


@dataclass(frozen=True)
class Operation:
    """The function's name is the op's, and its return type is the answer's schema."""

    function: Callable[..., Any]
    route: str
    request: Schema
    question: str
    verdict: str | None = None
    """The answer's field that is false when the caller is at fault."""
    is_slow: bool = False
    """Whether even a small request takes long, and so waits for its turn in the service."""

    @cached_property
    def name(self) -> str:
        return self.function.__name__

    @cached_property
    def answer(self) -> Any:
        return get_type_hints(self.function)["return"]

    @cached_property
    def default_preset(self) -> str:
        rules = self.request.by_key["rules"]
        assert isinstance(rules, RulesField)
        return rules.default_preset

    def read(self, request: object, presets: Presets) -> dict[str, Any]:
        """The request as the function's arguments."""
        arguments: dict[str, Any] = self.request.read_request(request)
        choice = arguments.get("rules", _NO_CHOICE)
        arguments["rules"] = choice.resolve(presets, self.default_preset)
        return arguments


_TABLE = (
    Operation(
        validate,
        "/v1/declarations/validate",
        hands.ValidateRequest(),
        "Is this declaration valid, why not, and what does it cost?",
        verdict="valid",
    ),
    Operation(
        score,
        "/v1/hands/score",
        hands.ScoreRequest(),
        "What does this losing hand cost, as grouped?",
    ),
    Operation(
        arrange,
        "/v1/hands/arrange",
        hands.ArrangeRequest(),
        "What is the best way to group these cards?",
    ),
    Operation(
        advise,
        "/v1/hands/advise",
        hands.AdviseRequest(),
        "How far is this hand from a win, what is it worth, and what is its best move?",
    ),
    Operation(
        penalty,
        "/v1/penalties",
        hands.PenaltyRequest(),
        "What does this drop, absence or wrong show cost?",
    ),
    Operation(
        score_deal,
        "/v1/deals/score",
        deals.ScoreDealRequest(),
        "Who won this deal, and what does everyone score?",
    ),
    Operation(
        shuffle,
        "/v1/deals/shuffle",
        deals.ShuffleRequest(),
        "What deal does this seed give?",
    ),
    Operation(
        replay,
        "/v1/deals/replay",
        deals.ReplayRequest(),
        "Was every move legal, and how did the deal end?",
        verdict="legal",
    ),
    Operation(
        play,
        "/v1/deals/play",
        deals.PlayRequest(),
        "How does this seed's deal stand after these moves, and what may each player see?",
        verdict="legal",
    ),
    Operation(
        review,
        "/v1/deals/review",
        deals.ReviewRequest(),
        "Where did each player go wrong in this deal, and how lucky were they?",
        verdict="legal",
        is_slow=True,
    ),
    Operation(
        settle_points,
        "/v1/games/points",
        games.SettlePointsRequest(),
        "Who pays what in this points game?",
    ),
    Operation(
        settle_pool,
        "/v1/games/pool",
        games.SettlePoolRequest(),
        "How does this pool stand, and who is paid what?",
    ),
    Operation(
        settle_deals,
        "/v1/games/deals",
        games.SettleDealsRequest(),
        "How does this deals game stand, and who is paid what?",
    ),
    Operation(
        settle_classic,
        "/v1/games/classic",
        games.SettleClassicRequest(),
        "How does this classic game stand?",
    ),
)
OPERATIONS: Mapping[str, Operation] = {operation.name: operation for operation in _TABLE}


def run(op: str, request: object, presets: Presets = BUILT_IN_PRESETS) -> Any:
    """Answer a request with a frozen dataclass, or raise a RefereeError."""
    operation = OPERATIONS[op]
    return operation.function(**operation.read(request, presets))
