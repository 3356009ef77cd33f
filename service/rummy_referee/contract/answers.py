"""The JSON Schemas of answers, derived from the very types that the encoder writes."""

from collections.abc import Container
from dataclasses import fields, is_dataclass
from decimal import Decimal
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NotRequired, Union, get_args, get_origin, get_type_hints

from rummy_referee.contract.components import PREFIX, Components, JsonSchema, or_null
from rummy_referee.deals.luck import LuckWord
from rummy_referee.deals.mistakes import Mistake
from rummy_referee.deals.moves import LiveMoveName, MoveName, ViolationCode
from rummy_referee.deals.playing import ReplayToSend
from rummy_referee.deals.scoring import Outcome
from rummy_referee.deals.seat_views import SeatView
from rummy_referee.deals.state import Phase
from rummy_referee.games.pool import Split
from rummy_referee.games.warnings import WarningCode
from rummy_referee.hands.advice import Advice, Discard, PointsAdvice, ValuedDiscard
from rummy_referee.hands.cards import Card, SentCard
from rummy_referee.hands.choices import Pile
from rummy_referee.hands.penalties import Applied
from rummy_referee.hands.points import Kind
from rummy_referee.hands.reasons import ReasonCode
from rummy_referee.hands.rules import OptionType, OptionValue
from rummy_referee.hands.special_wins import SpecialWin

_PLAIN: dict[Any, JsonSchema] = {
    bool: {"type": "boolean"},
    int: {"type": "integer"},
    float: {"type": "number"},
    str: {"type": "string"},
    OptionValue: {"type": ["integer", "boolean", "string"]},
    Any: {},
}
_NAMED_TEXTS = {
    Card: ("Card", "A card: its rank and suit, or `JK`.", "^(([2-9AJQK]|10)[SHDC]|JK)$"),
    Decimal: ("Money", "An exact amount, with `decimals` places.", r"^[0-9]+(\.[0-9]+)?$"),
}
_CHOICES: dict[Any, tuple[str, str]] = {
    SpecialWin: ("SpecialWin", "A win that needs no lives."),
    Mistake: ("Mistake", "A way in which a choice was worse than the best."),
    LuckWord: ("LuckWord", "How kind the cards were."),
    Pile: ("Pile", "A pile to draw from."),
    Phase: ("Phase", "What the player on turn is to do."),
    MoveName: ("MoveName", "A kind of move."),
    LiveMoveName: ("LiveMoveName", "A kind of move that a player makes."),
    WarningCode: ("WarningCode", "What looks wrong in a game."),
    Kind: ("GroupKind", "What a group is."),
    ReasonCode: ("ReasonCode", "Why a declaration is invalid."),
    Applied: ("AppliedPenalty", "Which penalty applies."),
    Outcome: ("Outcome", "What became of a player in a deal."),
    ViolationCode: ("ViolationCode", "Why a move is illegal."),
    Split: ("Split", "A way to share a pool's prize."),
    OptionType: ("OptionType", "The JSON type of an option's value."),
}
_MAPS: dict[Any, tuple[str, str]] = {
    Mistake: ("MistakeCounts", "How many of each kind of mistake."),
    int: ("DealPoints", "Points by player id."),
    SeatView: ("Seats", "What each player may know, by id."),
    Card: ("Toss", "Each player's tossed card, by id."),
    OptionValue: ("PresetOptions", "Every option's value, by name."),
    dict[str, OptionValue]: ("Presets", "Each preset's options, by the preset's name."),
}
# One schema serves both aims of `advise`, with the fields that only one has as optional.
_EXTENDED_BY: dict[type, type] = {Advice: PointsAdvice, Discard: ValuedDiscard}


def schema_of(kind: Any, components: Components) -> JsonSchema:
    if kind in _PLAIN:
        return dict(_PLAIN[kind])
    if kind in _NAMED_TEXTS:
        name, about, pattern = _NAMED_TEXTS[kind]
        return components.named(name, about, {"type": "string", "pattern": pattern})
    if kind in (SentCard, SentCard | None):
        sent = components.sent_card()
        return sent if kind == SentCard else or_null(sent)
    if kind is ReplayToSend:
        return {"$ref": PREFIX + "ReplayRequest"}
    if kind is object:
        return components.free_object()
    if get_origin(kind):
        return _generic(kind, components)
    return _record(kind, components)


def _generic(kind: Any, components: Components) -> JsonSchema:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Literal:
        if kind not in _CHOICES:
            return {"type": "string", "enum": list(arguments)}
        return components.choice(*_CHOICES[kind], arguments)
    if origin in (Union, UnionType) and arguments[1:] == (NoneType,):
        return or_null(schema_of(arguments[0], components))
    if origin is dict:
        values = schema_of(arguments[1], components)
        schema = {"type": "object", "additionalProperties": values}
        return components.named(
            *_MAPS[Mistake if arguments[0] == Mistake else arguments[1]], schema
        )
    return {"type": "array", "items": schema_of(arguments[0], components)}


def _record(kind: type, components: Components) -> JsonSchema:
    properties = _properties(kind, components)
    # Fields added since 1.0.0 are keyword-only. An answer stored before then can be sent back.
    added = [field.name for field in fields(kind) if field.kw_only] if is_dataclass(kind) else []
    optional = [*getattr(kind, "__optional_keys__", added)]
    if extended := _EXTENDED_BY.get(kind):
        more = _properties(extended, components, but=properties)
        properties, optional = properties | more, [*optional, *more]
    return components.record(kind, properties, [key for key in properties if key not in optional])


def _properties(kind: type, components: Components, but: Container[str] = ()) -> JsonSchema:
    described = get_type_hints(kind, include_extras=True)
    return {
        name: {"description": _about(described[name]), **schema_of(hint, components)}
        for name, hint in get_type_hints(kind).items()
        if name not in but
    }


def _about(hint: Any) -> str:
    """A field's description stands in its `Annotated`; with none, its type's docstring serves."""
    if get_origin(hint) is NotRequired:
        return _about(get_args(hint)[0])
    return str(hint.__metadata__[0] if get_origin(hint) is Annotated else hint.__doc__)
