"""Comparing what someone claims with what the referee answers."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, is_dataclass
from typing import Any

from marshmallow import ValidationError

from rummy_referee.contract import limits
from rummy_referee.contract.card_fields import WildJokerField, read_card, read_cards
from rummy_referee.contract.fields import Amount
from rummy_referee.contract.wire import encode
from rummy_referee.hands.refusals import Path, pointer_to

_BY_PLAYER = ("points", "toss")
_NEVER_PROMISED = ("message", "detail", "reads_as", "preset")
_CHOSEN_BY_ARRANGING = ("groups", "reasons", "discard")
_WILD_JOKER = WildJokerField()


@dataclass(frozen=True)
class Difference:
    """One place where a claim and the answer differ."""

    pointer: str
    claimed: Any
    actual: Any


def promised(op: str, request: Any, claimed: Any, path: Path = ()) -> Any:
    """The claim without the parts that two right answers may differ in."""
    if isinstance(claimed, list):
        return [promised(op, request, item, (*path, index)) for index, item in enumerate(claimed)]
    if not isinstance(claimed, dict) or (path and path[-1] in _BY_PLAYER):
        return claimed
    return {
        key: promised(op, request, value, (*path, key))
        for key, value in claimed.items()
        if key not in _NEVER_PROMISED
        and not (key in _CHOSEN_BY_ARRANGING and _was_arranged(op, request, path))
    }


def claims_anything(claimed: Any) -> bool:
    return not isinstance(claimed, dict) or any(map(claims_anything, claimed.values()))


def _was_arranged(op: str, request: Any, path: Path) -> bool:
    """Whether the referee, not a player, grouped the hand at `path`."""
    if op == "arrange":
        return not path
    if path[-1:] != ("hand",):
        return False
    try:
        player = request["players"][path[-2]]
        if op == "score_deal":
            return player.get("cards") is not None
        return not any(m.get("groups") and m["player"] == player["id"] for m in request["moves"])
    except (LookupError, TypeError, AttributeError):
        return False


def differences(claimed: Any, actual: Any, path: Path = ()) -> Iterator[Difference]:
    """`actual` is the referee's own result, or another engine's JSON."""
    if isinstance(claimed, dict) and (fields := _fields_of(actual)) is not None:
        for key, value in claimed.items():
            if key in fields:
                yield from differences(value, fields[key], (*path, key))
            else:
                yield Difference(pointer_to((*path, key)), value, None)
        return
    ours, theirs = _meaning(claimed, path), _meaning(actual, path)
    if isinstance(ours, list | tuple) and isinstance(theirs, list | tuple):
        if len(ours) == len(theirs):
            for index, pair in enumerate(zip(ours, theirs, strict=True)):
                yield from differences(*pair, (*path, index))
            return
    elif ours == theirs and isinstance(ours, bool) == isinstance(theirs, bool):
        return
    yield Difference(pointer_to(path), claimed, actual)


def _fields_of(actual: Any) -> Mapping[str, Any] | None:
    if isinstance(actual, dict):
        return actual
    return vars(actual) if is_dataclass(actual) else None


def _amount(value: Any) -> Any:
    amount = Amount.value_of(value)
    return value if amount is None else amount


def _card_list(value: Any) -> Any:
    return read_cards(value, limits.STOCK_CARDS)


_READERS: dict[str | int, Callable[[Any], Any]] = {
    **dict.fromkeys(("prize", "fee", "pays"), _amount),
    **dict.fromkeys(("cards", "stock"), _card_list),
    **dict.fromkeys(("discard", "open_card", "wild_joker"), read_card),
    "wild_rank": lambda value: _WILD_JOKER.read(value).rank,
}


def _meaning(value: Any, path: Path) -> Any:
    """Amounts by value and cards whatever their notation; anything else as it stands."""
    read = _READERS.get(path[-1]) if path else None
    if len(path) > 1 and path[-2] in _BY_PLAYER:
        read = read_card if path[-2] == "toss" else None
    try:
        return read(value) if read else value
    except ValidationError:
        return value


def describe(difference: Difference, sides: tuple[str, str] = ("claimed", "referee")) -> str:
    claimed, actual = _short(difference.claimed), _short(difference.actual)
    return f"{difference.pointer[1:]}: {sides[0]} {claimed}, {sides[1]} {actual}"


def _short(value: Any, most: int = 200) -> str:
    text = encode(value).decode()
    return text if len(text) <= most else text[:most] + "..."
