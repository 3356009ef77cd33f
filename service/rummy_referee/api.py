"""All that is public in Python: a typed wrapper for each operation, and their answers."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any, TypeVar

from rummy_referee.audit.auditing import audit_logs
from rummy_referee.audit.results import Audit, AuditCoverage, MoneyCoverage, PlayerTotal
from rummy_referee.conduct.checking import check_conduct
from rummy_referee.conduct.results import Conduct, Suspicion
from rummy_referee.contract import run
from rummy_referee.contract.presets import load_presets
from rummy_referee.contract.requests.cards import in_dialect
from rummy_referee.deals.luck import Luck
from rummy_referee.deals.moves import Violation
from rummy_referee.deals.playing import LastMove, Play
from rummy_referee.deals.replaying import Replay
from rummy_referee.deals.reviewing import IllegalStep, PlayerReview, Review, ReviewStep
from rummy_referee.deals.scoring import DealScore, PlayerScore, ShownHand
from rummy_referee.deals.seat_views import PlayerStatus, SeatView
from rummy_referee.deals.shuffling import DealtHand, Shuffle
from rummy_referee.deals.state import DealState, PlayerState
from rummy_referee.fairness.checking import check_fairness
from rummy_referee.fairness.results import Fairness
from rummy_referee.files.text import BadFile
from rummy_referee.games.classic import ClassicPlayer, ClassicSettlement
from rummy_referee.games.deals import DealsPlayer, DealsSettlement
from rummy_referee.games.points import PointsPlayer, PointsSettlement
from rummy_referee.games.pool import PoolPlayer, PoolSettlement, Split
from rummy_referee.games.warnings import GameWarning
from rummy_referee.hands.advice import (
    Advice,
    Aim,
    Discard,
    HelpfulCard,
    PlannedMeld,
    PointsAdvice,
    ValuedDiscard,
)
from rummy_referee.hands.arrangement import Arrangement
from rummy_referee.hands.declarations import JudgedGroup, Score, Validation
from rummy_referee.hands.penalties import Event, Penalty
from rummy_referee.hands.reasons import Reason
from rummy_referee.hands.rules import BUILT_IN_PRESETS, Presets, Rules, RulesUsed
from rummy_referee.logs.coverage import Coverage, NotChecked, RowCoverage
from rummy_referee.logs.map_files import load_map
from rummy_referee.logs.maps import Map
from rummy_referee.refusals import (
    Fault,
    ImpossibleHand,
    InvalidRequest,
    NotAllowed,
    RefereeError,
)
from rummy_referee.version import __version__

__all__ = [
    "Advice",
    "Arrangement",
    "Audit",
    "AuditCoverage",
    "BadFile",
    "ClassicPlayer",
    "ClassicSettlement",
    "Conduct",
    "Coverage",
    "DealScore",
    "DealState",
    "DealsPlayer",
    "DealsSettlement",
    "DealtHand",
    "Discard",
    "Fairness",
    "Fault",
    "GameWarning",
    "HelpfulCard",
    "IllegalStep",
    "ImpossibleHand",
    "InvalidRequest",
    "JudgedGroup",
    "LastMove",
    "Luck",
    "Map",
    "MoneyCoverage",
    "NotAllowed",
    "NotChecked",
    "Penalty",
    "PlannedMeld",
    "Play",
    "PlayerReview",
    "PlayerScore",
    "PlayerState",
    "PlayerStatus",
    "PlayerTotal",
    "PointsAdvice",
    "PointsPlayer",
    "PointsSettlement",
    "PoolPlayer",
    "PoolSettlement",
    "Presets",
    "Reason",
    "RefereeError",
    "Replay",
    "Review",
    "ReviewStep",
    "RowCoverage",
    "RulesUsed",
    "Score",
    "SeatView",
    "ShownHand",
    "Shuffle",
    "Suspicion",
    "Validation",
    "ValuedDiscard",
    "Violation",
    "__version__",
    "advise",
    "arrange",
    "audit_logs",
    "check_conduct",
    "check_fairness",
    "load_map",
    "load_presets",
    "penalty",
    "play",
    "replay",
    "review",
    "score",
    "score_deal",
    "settle_classic",
    "settle_deals",
    "settle_points",
    "settle_pool",
    "shuffle",
    "validate",
]

_Answer = TypeVar("_Answer")
_Object = Mapping[str, Any]
_Id = str | int
_Card = str | int | _Object
_Cards = str | Sequence[_Card]
_Groups = str | Sequence[_Cards | _Object]
_Rules = str | _Object | RulesUsed
_Amount = str | int | Decimal
_Deal = _Object | DealScore


def _ask(op: str, _: type[_Answer], arguments: dict[str, Any]) -> _Answer:
    """`arguments` are the caller's locals: the request's fields, the presets and the map."""
    request = arguments.copy()
    presets = request.pop("presets") or BUILT_IN_PRESETS
    if presets is not BUILT_IN_PRESETS and not _are_presets(presets):
        raise InvalidRequest("presets takes what load_presets(path) returns.", ("presets",))
    answer: _Answer
    if (map := request.pop("map")) is None:
        answer = run(op, request, presets)
        return answer
    if not isinstance(map, Map):
        raise InvalidRequest("map takes what load_map(path) returns.", ("map",))
    with in_dialect(map.dialect):
        answer = run(op, request, presets)
    return answer


def _are_presets(value: object) -> bool:
    return isinstance(value, Mapping) and all(isinstance(each, Rules) for each in value.values())


def validate(
    groups: _Groups,
    *,
    wild_joker: _Card | None,
    discard: _Card | None = None,
    rules: _Rules | None = None,
    presets: Presets | None = None,
    map: Map | None = None,
) -> Validation:
    """Judge a declaration. An invalid one is an answer, not an exception."""
    return _ask("validate", Validation, locals())


def score(
    groups: _Groups,
    *,
    wild_joker: _Card | None,
    had_turn: bool | None = None,
    rules: _Rules | None = None,
    presets: Presets | None = None,
    map: Map | None = None,
) -> Score:
    """Score a losing hand as it was grouped."""
    return _ask("score", Score, locals())


def arrange(
    cards: _Cards,
    *,
    wild_joker: _Card | None,
    had_turn: bool | None = None,
    rules: _Rules | None = None,
    presets: Presets | None = None,
    map: Map | None = None,
) -> Arrangement:
    """Find the best arrangement of a hand; given one card more, the discard too."""
    return _ask("arrange", Arrangement, locals())


def advise(
    cards: _Cards,
    *,
    wild_joker: _Card | None,
    seen: _Cards | None = None,
    open_card: _Card | None = None,
    taken: _Card | None = None,
    aim: Aim | None = None,
    players: int | None = None,
    turns_played: int | None = None,
    forfeited: int | None = None,
    rules: _Rules | None = None,
    presets: Presets | None = None,
    map: Map | None = None,
) -> Advice:
    """Say what to draw or throw. With aim="points", the answer is a PointsAdvice."""
    return _ask("advise", Advice, locals())


def penalty(
    event: Event,
    *,
    turns_played: int | None = None,
    has_drawn: bool | None = None,
    missed_turns: int | None = None,
    rules: _Rules | None = None,
    presets: Presets | None = None,
    map: Map | None = None,
) -> Penalty:
    """Price a drop, an absence or a wrong show."""
    return _ask("penalty", Penalty, locals())


def score_deal(
    players: Sequence[_Object],
    *,
    wild_joker: _Card | None,
    rules: _Rules | None = None,
    presets: Presets | None = None,
    map: Map | None = None,
) -> DealScore:
    """Find a deal's winner and everyone's points."""
    return _ask("score_deal", DealScore, locals())


def shuffle(
    players: Sequence[_Id],
    *,
    seed: str | None = None,
    toss: bool | None = None,
    rules: _Rules | None = None,
    presets: Presets | None = None,
    map: Map | None = None,
) -> Shuffle:
    """Deal from a seed, or from a new secure one."""
    return _ask("shuffle", Shuffle, locals())


def replay(
    players: Sequence[_Object | DealtHand],
    *,
    wild_joker: _Card | None,
    open_card: _Card,
    moves: Sequence[_Object],
    stock: _Cards | None = None,
    view: _Id | None = None,
    seed: str | None = None,
    toss: _Object | None = None,
    wild_rank: str | None = None,
    rules: _Rules | None = None,
    presets: Presets | None = None,
    map: Map | None = None,
) -> Replay:
    """Check a deal's moves, and score it if it ended."""
    return _ask("replay", Replay, locals())


def play(
    players: Sequence[_Id],
    *,
    seed: str,
    moves: Sequence[_Object] | None = None,
    again: bool | None = None,
    toss: bool | None = None,
    rules: _Rules | None = None,
    presets: Presets | None = None,
    map: Map | None = None,
) -> Play:
    """Say how a seed's deal stands after some moves, and what each player may see."""
    return _ask("play", Play, locals())


def review(
    players: Sequence[_Object | DealtHand],
    *,
    wild_joker: _Card | None,
    open_card: _Card,
    moves: Sequence[_Object],
    stock: _Cards | None = None,
    view: _Id | None = None,
    seed: str | None = None,
    toss: _Object | None = None,
    wild_rank: str | None = None,
    rules: _Rules | None = None,
    presets: Presets | None = None,
    map: Map | None = None,
) -> Review:
    """Replay a deal, and set each choice beside the best one."""
    return _ask("review", Review, locals())


def settle_points(
    players: Sequence[_Id],
    *,
    deal: _Deal,
    point_value: _Amount,
    multiplier: _Amount | None = None,
    fee_percent: _Amount | None = None,
    decimals: int | None = None,
    rules: _Rules | None = None,
    presets: Presets | None = None,
    map: Map | None = None,
) -> PointsSettlement:
    """Settle a points game."""
    return _ask("settle_points", PointsSettlement, locals())


def settle_pool(
    players: Sequence[_Id],
    *,
    deals: Sequence[_Deal],
    rules: _Rules,
    buy_in: _Amount | None = None,
    multiplier: _Amount | None = None,
    fee_percent: _Amount | None = None,
    decimals: int | None = None,
    split: Split | None = None,
    drop_value: _Amount | None = None,
    shares: Mapping[Any, _Amount] | None = None,
    start: Mapping[str, _Object] | None = None,
    presets: Presets | None = None,
    map: Map | None = None,
) -> PoolSettlement:
    """Say how a pool stands, and who is paid what."""
    return _ask("settle_pool", PoolSettlement, locals())


def settle_deals(
    players: Sequence[_Id],
    *,
    deals: Sequence[_Deal],
    deal_count: int,
    buy_in: _Amount | None = None,
    multiplier: _Amount | None = None,
    fee_percent: _Amount | None = None,
    decimals: int | None = None,
    starting_chips: int | None = None,
    rules: _Rules | None = None,
    presets: Presets | None = None,
    map: Map | None = None,
) -> DealsSettlement:
    """Say how a deals game stands, and who is paid what."""
    return _ask("settle_deals", DealsSettlement, locals())


def settle_classic(
    players: Sequence[_Id],
    *,
    deals: Sequence[_Deal],
    target: int | None = None,
    deal_count: int | None = None,
    time_up: bool | None = None,
    rules: _Rules | None = None,
    presets: Presets | None = None,
    map: Map | None = None,
) -> ClassicSettlement:
    """Say how a classic game stands."""
    return _ask("settle_classic", ClassicSettlement, locals())
