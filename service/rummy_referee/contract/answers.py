"""The JSON Schemas of answers, derived from the very types that the encoder writes."""

from decimal import Decimal
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from rummy_referee.contract.components import Components, JsonSchema, or_null
from rummy_referee.deals.moves import ViolationCode
from rummy_referee.deals.scoring import Outcome
from rummy_referee.games.pool import Split
from rummy_referee.hands.cards import Card
from rummy_referee.hands.melds import Kind
from rummy_referee.hands.penalties import Applied
from rummy_referee.hands.reasons import ReasonCode
from rummy_referee.hands.rules import OptionType, OptionValue

_PLAIN: dict[Any, JsonSchema] = {
    bool: {"type": "boolean"},
    int: {"type": "integer"},
    str: {"type": "string"},
    OptionValue: {"type": ["integer", "boolean", "string"]},
    Any: {},
}
_NAMED_TEXTS = {
    Card: ("Card", "A card: its rank and suit, or `JK`.", "^(([2-9AJQK]|10)[SHDC]|JK)$"),
    Decimal: ("Money", "An exact amount, with `decimals` places.", r"^[0-9]+(\.[0-9]+)?$"),
}
_CHOICES: dict[Any, tuple[str, str]] = {
    Kind: ("GroupKind", "What a group is."),
    ReasonCode: ("ReasonCode", "Why a declaration is invalid."),
    Applied: ("AppliedPenalty", "Which penalty applies."),
    Outcome: ("Outcome", "What became of a player in a deal."),
    ViolationCode: ("ViolationCode", "Why a move is illegal."),
    Split: ("Split", "A way to share a pool's prize."),
    OptionType: ("OptionType", "The JSON type of an option's value."),
}
_MAPS: dict[Any, tuple[str, str]] = {
    int: ("DealPoints", "Points by player id."),
    Card: ("Toss", "Each player's tossed card, by id."),
    OptionValue: ("PresetOptions", "Every option's value, by name."),
    dict[str, OptionValue]: ("Presets", "Each preset's options, by the preset's name."),
}

# By `Type.field`, or by `field` alone where it means the same in every answer.
_ABOUT = {
    "valid": "Whether this is a valid declaration: true exactly when there are no reasons.",
    "possible": "False if the cards cannot exist. Check it before fining anyone.",
    "reasons": "Every reason why the declaration is invalid.",
    "groups": "The groups, each judged.",
    "deadwood": "The value of the cards that are not excused, with no cap.",
    "wild_rank": "The rank that is wild, or null.",
    "rules": "The rules that were applied.",
    "penalty": "The points that it costs.",
    "points": "The points scored.",
    "discard": "The card to discard from 14; null for 13.",
    "code": "A stable name for the fault.",
    "message": "The fault in words that a player can be shown. The wording may change.",
    "group": "The group at fault, counted from 0; null for the whole hand.",
    "Reason.cards": "The repeated cards, else the group's, else none.",
    "cards": "The cards.",
    "kind": "The first kind that fits the group.",
    "reads_as": "What each card stands for, in one legal reading; null where there is none.",
    "preset": "The preset that the rules started from.",
    "fingerprint": "The same for the same options, whatever their preset is called.",
    "applied": "The penalty that applies.",
    "winner": "Who won.",
    "DealScore.points": "Everyone's points, the winner's too.",
    "players": "The players, in the request's order.",
    "Shuffle.players": "The hands, in turn order.",
    "id": "The player's id.",
    "outcome": "What became of the player.",
    "hand": "The player's judged hand, or null if no cards were needed.",
    "seed": "The seed that gives this deal.",
    "toss": "The toss; empty when there is none.",
    "wild_joker": "The cut card, or null where the rules cut none.",
    "open_card": "The first card of the open pile.",
    "stock": "The stock, top first. Its last card is the cut card.",
    "legal": "Whether every move was legal.",
    "violation": "The first illegal move, or null.",
    "move": "The move's index, counted from 0.",
    "Replay.finished": "Whether the legal moves ended the deal.",
    "result": "The score of a legal, finished deal; else null.",
    "finished": "Whether the game is over.",
    "winners": "Who won; empty until the game is over.",
    "prize": "The prize on offer.",
    "PointsPlayer.prize": "What the player takes.",
    "PoolPlayer.prize": "What the player takes; zero until the game is over.",
    "DealsPlayer.prize": "What the player takes; zero until the game is over.",
    "fee": "What was paid in, less the prize.",
    "pays": "What the player pays.",
    "splits_allowed": "The splits that the rules allow now; empty once finished.",
    "total": "The player's total.",
    "out": "Whether the player is out of the pool.",
    "entries": "Buy-ins paid, rejoins included.",
    "drops_left": "First drops that the player can make without going out.",
    "can_rejoin": "Whether the player may be added to the last deal's `rejoin`.",
    "tie_break": "Who must play one more deal; else empty.",
    "chips": "The player's chips, which may be below zero.",
    "presets": "The presets that this service knows.",
    "options": "The options that a request may change.",
    "name": "The option's name.",
    "type": "The type of its value.",
    "minimum": "The least value of an integer option; else null.",
    "maximum": "The greatest value of an integer option; else null.",
    "choices": "The values of a text option; else null.",
    "description": "What the option means.",
    "title": "The HTTP status in words.",
    "status": "The HTTP status.",
    "detail": "What is wrong, and what to send. The wording may change.",
    "errors": "Each place at fault; at most 20.",
    "pointer": "The place, as a JSON Pointer.",
    "claimed": "What the record claimed there.",
    "actual": "What the referee says there; null too where it has no such field.",
    "results": "One result for each record, in order.",
    "RecordResult.id": "The record's id, or null.",
    "response": "The operation's answer, when the status is 200.",
    "problem": "The refusal, when it is not.",
    "agrees": "Whether the claim holds. Only for a record with `claimed`.",
    "differences": "Where the claim fails. Only for a record with `claimed`.",
    "Health.status": "Always `ok`.",
    "version": "The referee's version.",
}


def schema_of(kind: Any, components: Components) -> JsonSchema:
    if kind in _PLAIN:
        return dict(_PLAIN[kind])
    if kind in _NAMED_TEXTS:
        name, about, pattern = _NAMED_TEXTS[kind]
        return components.named(name, about, {"type": "string", "pattern": pattern})
    if kind is object:
        return components.free_object()
    if get_origin(kind):
        return _generic(kind, components)
    return _record(kind, components)


def _generic(kind: Any, components: Components) -> JsonSchema:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Literal:
        return components.choice(*_CHOICES[kind], arguments)
    if origin in (Union, UnionType) and arguments[1:] == (NoneType,):
        return or_null(schema_of(arguments[0], components))
    if origin is dict:
        values = schema_of(arguments[1], components)
        schema = {"type": "object", "additionalProperties": values}
        return components.named(*_MAPS[arguments[1]], schema)
    return {"type": "array", "items": schema_of(arguments[0], components)}


def _record(kind: type, components: Components) -> JsonSchema:
    properties = {
        name: {
            "description": _ABOUT.get(f"{kind.__name__}.{name}") or _ABOUT[name],
            **schema_of(hint, components),
        }
        for name, hint in get_type_hints(kind).items()
    }
    optional = getattr(kind, "__optional_keys__", ())
    return components.record(kind, properties, [key for key in properties if key not in optional])
