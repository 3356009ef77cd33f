"""Comparing what someone claims with what the referee answers."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from typing import Annotated, Any, NamedTuple

from marshmallow import ValidationError

from rummy_referee.contract import limits
from rummy_referee.contract.requests.cards import WildJokerField, in_dialect, read_card, read_cards
from rummy_referee.contract.requests.fields import Amount, PlayerId
from rummy_referee.contract.wire import brief
from rummy_referee.hands.cards import CARDS, Card
from rummy_referee.hands.dialect import OURS
from rummy_referee.refusals import InvalidRequest, Path, pointer_to

_BY_PLAYER = ("points", "toss")
_NEVER_PROMISED = (
    "message",
    "detail",
    "reads_as",
    "preset",
    "plan",
    "spare",
    "given",
    "given_spare",
    "given_discard",
)
# Another release may value a position otherwise, so these say nothing of who is right.
_OPINIONS_OF_A_REVIEW = (
    "best",
    "cost",
    "decisions",
    "explanation",
    "luck",
    "mistake",
    "mistakes",
    "would_help",
)
_OPINIONS_OF_ADVICE = ("draw", "drop", "value")
_CHOSEN_BY_ARRANGING = ("groups", "reasons", "discard", "special_win")
_FLAGS = {"true": True, "false": False}
_LISTS = (list, tuple)
_WILD_JOKER = WildJokerField()


@dataclass(frozen=True)
class Difference:
    """One place where a claim and the answer differ."""

    pointer: Annotated[str, "The place, as a JSON Pointer."]
    claimed: Annotated[Any, "What the record claimed there."]
    actual: Annotated[Any, "What the referee says there; null too where it has no such field."]


class Claim(NamedTuple):
    """Part of an answer to a request. What two right answers may differ in is passed over."""

    op: str
    request: Any
    claimed: Any
    takes_text: bool = False
    """Whether "20" may stand for 20, as in a log that keeps every value as text."""

    def says_anything(self) -> bool:
        return self._says_anything(self.claimed, ())

    def require_something(self) -> None:
        if not self.says_anything():
            raise InvalidRequest("It claims nothing that can be compared.")

    def differences(self, answer: Any) -> list[Difference]:
        """`answer` is the referee's own result, or another engine's JSON."""
        if self._aims_at_points:
            claimed, answer = _with_the_claims_choice(self.claimed, answer)
            return list(islice(self._differences(claimed, answer, ()), limits.DIFFERENCES))
        found = list(islice(self._differences(self.claimed, answer, ()), limits.DIFFERENCES))
        if found and self.op == "advise" and (tied := _with_the_tied_joker(answer)):
            claimed = _without(self.claimed, "helpful")
            return found if any(self._differences(claimed, tied, ())) else []
        return found

    @property
    def _aims_at_points(self) -> bool:
        is_advice = self.op == "advise" and isinstance(self.request, dict)
        return is_advice and self.request.get("aim") == "points"

    def _says_anything(self, claimed: Any, path: Path) -> bool:
        for key, value in claimed.items():
            if self._is_promised(key, path) and (
                not isinstance(value, dict) or self._says_anything(value, (*path, key))
            ):
                return True
        return False

    def _differences(self, claimed: Any, actual: Any, path: Path) -> Iterator[Difference]:
        if isinstance(claimed, dict) and (fields := _fields_of(actual)) is not None:
            for key, value in claimed.items():
                if not self._is_promised(key, path):
                    continue
                if key not in fields:
                    yield Difference(pointer_to((*path, key)), value, None)
                elif value is not fields[key]:
                    yield from self._differences(value, fields[key], (*path, key))
            return
        ours, theirs = _meaning(claimed, path), _in_our_dialect(actual, path)
        ours = _typed_like(ours, theirs) if self.takes_text else ours
        if isinstance(ours, _LISTS) and isinstance(theirs, _LISTS):
            if len(ours) == len(theirs):
                for index, pair in enumerate(zip(ours, theirs, strict=True)):
                    yield from self._differences(*pair, (*path, index))
                return
        elif ours == theirs and isinstance(ours, bool) == isinstance(theirs, bool):
            return
        yield Difference(pointer_to(path), claimed, actual)

    def _is_promised(self, key: str, path: Path) -> bool:
        if key in _NEVER_PROMISED:
            return bool(path) and path[-1] in _BY_PLAYER
        if key in _OPINIONS_OF_A_REVIEW and self._is_of_the_reviewer(path):
            return False
        if key in _OPINIONS_OF_ADVICE and self._aims_at_points:
            return False
        return key not in _CHOSEN_BY_ARRANGING or not self._was_arranged(path)

    def _is_of_the_reviewer(self, path: Path) -> bool:
        """Whether `path` is in a part that `review` adds to `replay`."""
        return self.op == "review" and path[:1] in (("steps",), ("players",))

    def _was_arranged(self, path: Path) -> bool:
        """Whether the referee, not a player, grouped the hand at `path`."""
        if self._is_of_the_reviewer(path):
            return True
        if self.op == "arrange":
            return not path
        if path[-1:] != ("hand",):
            return False
        try:
            player = self.request["players"][path[-2]]
            if self.op == "play":  # Its players are in the order of the toss, not the request's.
                return True
            if self.op == "score_deal":
                return player.get("cards") is not None
            moves = self.request["moves"]
            return not any(m.get("groups") and str(m["player"]) == str(player["id"]) for m in moves)
        except (LookupError, TypeError, AttributeError):
            return False


def _with_the_claims_choice(claimed: dict[str, Any], advice: Any) -> tuple[dict[str, Any], Any]:
    """Both, made fit to compare, where they may rank the discards of advice in different orders.

    The order is an opinion. What each discard leaves is a fact, and so are the fields that speak
    of the hand without the first.
    """
    fields = dict(_fields_of(advice) or {})
    rows = _discards_in(fields)
    if not rows:
        return claimed, advice
    order = [_card_of(row) for row in _discards_in(claimed)[: len(rows)]]
    fields["discards"] = sorted(rows, key=lambda row: _place_in(order, _card_of(row)))
    kept = _row_chosen(claimed, rows)
    if kept is rows[0]:
        return claimed, fields
    fields |= {key: kept.get(key) for key in ("distance", "outs")} | {"discard": kept.get("card")}
    return _without(claimed, "helpful"), fields  # An answer lists those of its own choice only.


def _row_chosen(claimed: dict[str, Any], rows: list[Mapping[str, Any]]) -> Mapping[str, Any]:
    """A claim that names no discard may have meant any that leaves what it says."""
    card = _meaning(claimed.get("discard"), ("discard",))
    said = {key: claimed[key] for key in ("distance", "outs") if key in claimed}
    for row in rows:
        if card is None and all(row.get(key) == value for key, value in said.items()):
            return row
        if card is not None and _card_of(row) == card:
            return row
    return rows[0]


def _discards_in(advice: Mapping[str, Any]) -> list[Mapping[str, Any]]:
    listed = advice.get("discards")
    return [_fields_of(row) or {} for row in listed] if isinstance(listed, _LISTS) else []


def _card_of(row: Mapping[str, Any]) -> Any:
    return _meaning(row.get("card"), ("card",))


def _place_in(order: list[Any], card: Any) -> int:
    return order.index(card) if card in order else len(order)


def _without(claimed: dict[str, Any], name: str) -> dict[str, Any]:
    return {key: part for key, part in claimed.items() if key != name}


def _with_the_tied_joker(advice: Any) -> dict[str, Any] | None:
    """Advice in plain deck order, where a natural came first only by winning a tie with a joker."""
    try:
        fields = dict(_fields_of(advice) or {})
        best, joker, *rest = (dict(_fields_of(each) or {}) for each in fields["discards"])
        ties = [each for each in (best, joker, *rest) if {**each, "card": 0} == {**best, "card": 0}]
        in_order = sorted(ties, key=lambda each: CARDS[each["card"]].place)
    except (KeyError, TypeError, ValueError):
        return None
    discards = in_order + [best, joker, *rest][len(ties) :]
    return (
        None if in_order[0] is best else fields | {"discard": joker["card"], "discards": discards}
    )


def _fields_of(actual: Any) -> Mapping[str, Any] | None:
    if isinstance(actual, dict):
        return actual
    return vars(actual) if hasattr(actual, "__dataclass_fields__") else None


def _amount(value: Any) -> Any:
    amount = Amount.value_of(value)
    return value if amount is None else amount


def _typed_like(claimed: Any, actual: Any) -> Any:
    if type(claimed) is not str or not isinstance(actual, int):
        return claimed
    return _FLAGS.get(claimed.lower(), claimed) if type(actual) is bool else number_in(claimed)


def number_in(value: Any) -> Decimal | None:
    """Of a number, or of a text that holds one."""
    if isinstance(value, str) and value.strip().startswith("-"):
        size = Amount.value_of(value.strip()[1:])
        return None if size is None else -size
    return Amount.value_of(value.strip() if isinstance(value, str) else value)


def _card_list(value: Any) -> Any:
    return read_cards(value, limits.STOCK_CARDS)


def _player_list(value: Any) -> Any:
    return list(map(PlayerId.as_text, value)) if isinstance(value, list) else value


_READERS: dict[str | int, Callable[[Any], Any]] = {
    **dict.fromkeys(("prize", "fee", "pays"), _amount),
    **dict.fromkeys(("cards", "stock", "seen"), _card_list),
    **dict.fromkeys(("card", "discard", "open_card", "wild_joker"), read_card),
    **dict.fromkeys(("id", "winner", "turn"), PlayerId.as_text),
    **dict.fromkeys(("winners", "tie_break", "leavers"), _player_list),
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


def _in_our_dialect(actual: Any, path: Path) -> Any:
    """An answer is in our spelling, which a map may give another meaning."""
    if isinstance(actual, Card) or (type(actual) is int and path[-1] not in _READERS):
        return actual
    with in_dialect(OURS):
        return _meaning(actual, path)


def describe(difference: Difference, sides: tuple[str, str] = ("claimed", "referee")) -> str:
    claimed, actual = brief(difference.claimed), brief(difference.actual)
    return f"{difference.pointer[1:]}: {sides[0]} {claimed}, {sides[1]} {actual}"
