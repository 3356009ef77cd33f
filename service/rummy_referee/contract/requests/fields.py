"""Strict marshmallow fields and schemas. Each reads one kind of value, and states its JSON Schema.

marshmallow's own fields are too forgiving for a referee: they take "3" for 3 and 1 for true, and
check a list's length only after reading every item.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import is_dataclass
from decimal import Context, Decimal, Inexact
from itertools import islice
from typing import Any, ClassVar, TypeVar, get_args

import marshmallow
from marshmallow import ValidationError, missing

from rummy_referee.contract import limits
from rummy_referee.contract.answers import schema_of
from rummy_referee.contract.components import Components, JsonSchema, or_null
from rummy_referee.contract.requests.samples import Ask, Examples
from rummy_referee.pausing import pause
from rummy_referee.refusals import Fault, InvalidRequest, Path, quote, suggest

_T = TypeVar("_T")
_MOST_SUGGESTIONS = 3  # Each is slow to find.


class Field(marshmallow.fields.Field[Any]):
    takes_null: ClassVar[bool] = False

    def __init__(self, about: str = "", *, optional: bool = False) -> None:
        super().__init__(required=not optional)
        self.about = about

    def deserialize(self, value: Any, attr: Any = None, data: Any = None, **_: Any) -> Any:
        if value is missing or (value is None and not self.takes_null):
            if self.required:
                raise ValidationError(f"{attr} is required. {self.about}")
            return missing
        return self.read(value)

    def read(self, value: Any) -> Any:
        raise NotImplementedError

    def spell(self, value: Any) -> Any:
        """A value that can be read, with any cards in it spelt as answers spell them."""
        return value

    def json_schema(self, components: Components) -> JsonSchema:
        raise NotImplementedError


def expected(what: str, value: object) -> ValidationError:
    if isinstance(value, str):
        got = f"the text {quote(value)}"
    elif value is None or isinstance(value, bool):
        got = {None: "null", True: "true", False: "false"}[value]
    elif isinstance(value, int | float | Decimal):
        got = f"the number {Decimal(value):.12g}"
    else:
        got = "an object" if isinstance(value, Mapping) else f"a {type(value).__name__}"
    return ValidationError(f"Send {what}, not {got}.")


class Boolean(Field):
    def read(self, value: Any) -> bool:
        if not isinstance(value, bool):
            raise expected("true or false", value)
        return value

    def json_schema(self, components: Components) -> JsonSchema:
        return {"type": "boolean"}


class Integer(Field):
    def __init__(self, about: str, least: int = 0, most: int = limits.COUNT, **how: Any) -> None:
        super().__init__(about, **how)
        self.least, self.most = least, most

    def read(self, value: Any) -> int:
        is_number = type(value) is int or _is_finite(value)
        # As in JSON Schema, 20.0 is an integer.
        if not (is_number and self.least <= value <= self.most and value == int(value)):
            raise expected(f"a whole number from {self.least} to {self.most}", value)
        return int(value)

    def json_schema(self, components: Components) -> JsonSchema:
        return {"type": "integer", "minimum": self.least, "maximum": self.most}


def _is_finite(value: object) -> bool:
    return isinstance(value, float | Decimal) and Decimal(value).is_finite()


class Amount(Field):
    TEXT = re.compile(r"[0-9]+(\.[0-9]+)?")
    _EXACT = Context(prec=40, traps=[Inexact])
    _FINEST = Decimal(f"1E-{limits.AMOUNT_PLACES}")

    def read(self, value: Any) -> Decimal:
        amount = self.value_of(value)
        if amount is None or not 0 <= amount <= limits.AMOUNT:
            raise expected("an amount from 0 to 10^12, such as '0.05'", value)
        try:
            return amount.quantize(self._FINEST, context=self._EXACT).normalize(self._EXACT)
        except Inexact:
            raise expected(f"at most {limits.AMOUNT_PLACES} decimal places", value) from None

    @classmethod
    def value_of(cls, value: object) -> Decimal | None:
        if type(value) is int:
            return Decimal(value)
        if _is_finite(value) or (isinstance(value, str) and cls.TEXT.fullmatch(value)):
            return Decimal(str(value))
        return None

    def json_schema(self, components: Components) -> JsonSchema:
        places = f"[0-9]{{1,{limits.AMOUNT_PLACES}}}0*"
        text = {"type": "string", "pattern": rf"^0*([0-9]{{1,12}}(\.{places})?|10{{12}}(\.0+)?)$"}
        number = {"type": "number", "minimum": 0, "maximum": limits.AMOUNT}
        about = (
            f"An exact decimal, of up to {limits.AMOUNT_PLACES} places. It is best sent as text."
        )
        return components.named("Amount", about, {"anyOf": [text, number]})


class Text(Field):
    _SURROGATE = re.compile("[\ud800-\udfff]")

    def __init__(self, about: str, longest: int | None = None, **how: Any) -> None:
        super().__init__(about, **how)
        self.longest = longest

    def read(self, value: Any) -> str:
        if not isinstance(value, str) or (not value.isascii() and self._SURROGATE.search(value)):
            raise expected("a text", value)
        if self.longest and not 0 < len(value) <= self.longest:
            raise ValidationError(f"Send 1 to {self.longest} characters, not {len(value)}.")
        return str(value)

    def json_schema(self, components: Components) -> JsonSchema:
        lengths = {"minLength": 1, "maxLength": self.longest} if self.longest else {}
        return {"type": "string", **lengths}


class Time(Text):
    """The caller's own, which the referee only hands back."""

    def __init__(self) -> None:
        super().__init__("When it was made, in any form.", limits.PLAYER_ID, optional=True)

    def read(self, value: Any) -> Any:
        is_number = (type(value) is int or _is_finite(value)) and abs(value) < 2**63
        return value if is_number else super().read(value)

    def json_schema(self, components: Components) -> JsonSchema:
        return {**super().json_schema(components), "type": ["string", "number"]}


class PlayerId(Text):
    def __init__(self, about: str = "The player's id.", optional: bool = False) -> None:
        super().__init__(about, limits.PLAYER_ID, optional=optional)

    def read(self, value: Any) -> str:
        """To JSON Schema, 1.0 is an integer. From 2^53 up, it may have lost digits."""
        if type(value) is not str:
            is_whole = _is_finite(value) and abs(value) < 2**53 and value % 1 == 0
            value = self.as_text(int(value) if is_whole else value)
        return super().read(value)

    @staticmethod
    def as_text(value: Any) -> Any:
        """An integer as its digits; anything else as it is. A very long one comes as a Decimal."""
        is_integer = type(value) is int or (
            isinstance(value, Decimal) and value.as_tuple().exponent == 0
        )
        return str(Decimal(value)) if is_integer else value

    def json_schema(self, components: Components) -> JsonSchema:
        return {**super().json_schema(components), "type": ["string", "integer"]}


class Choice(Field):
    def __init__(self, about: str, name: str, choices: Any, **how: Any) -> None:
        """`choices` is a Literal or a tuple of texts; `name` is the type's name in clients."""
        super().__init__(about, **how)
        self.type_name = name
        self.choices: tuple[str, ...] = get_args(choices) or choices

    def read(self, value: Any) -> str:
        if not isinstance(value, str):
            raise expected(f"one of {', '.join(self.choices)}", value)
        if value not in self.choices:
            raise ValidationError(f"{quote(value)} is not known. {suggest(value, self.choices)}")
        return value

    def json_schema(self, components: Components) -> JsonSchema:
        return components.choice(self.type_name, self.about, self.choices)


class FreeObject(Field):
    def read(self, value: Any) -> Mapping[str, Any]:
        if not isinstance(value, dict):
            raise expected("an object", value)
        return value

    def json_schema(self, components: Components) -> JsonSchema:
        return components.free_object()


class ListOf(Field):
    def __init__(self, about: str, item: Field, most: int, least: int = 0, **how: Any) -> None:
        super().__init__(about, **how)
        self.item, self.least, self.most = item, least, most

    def read(self, value: Any) -> list[Any]:
        self.check_length(value)
        return read_each(enumerate(value), self._read_item)

    def _read_item(self, item: Any) -> Any:
        pause()
        return self.item.read(item)

    def spell(self, value: Any) -> list[Any]:
        spelt = []
        for item in value:
            pause()
            spelt.append(self.item.spell(item))
        return spelt

    def check_length(self, value: Any) -> None:
        if not isinstance(value, list | tuple):
            raise expected("a list", value)
        if not self.least <= len(value) <= self.most:
            raise ValidationError(f"Send {self.least} to {self.most} items, not {len(value)}.")

    def json_schema(self, components: Components) -> JsonSchema:
        items = self.item.json_schema(components)
        return {"type": "array", "items": items, "minItems": self.least, "maxItems": self.most}


class MapOf(Field):
    def __init__(
        self, about: str, name: str, keys: Text, values: Field, most: int, **how: Any
    ) -> None:
        super().__init__(about, **how)
        self.type_name, self.keys, self.values, self.most = name, keys, values, most

    def read(self, value: Any) -> dict[str, Any]:
        if not isinstance(value, Mapping):
            raise expected("an object", value)
        if len(value) > self.most:
            raise ValidationError(f"Send at most {self.most} keys, not {len(value)}.")
        keys = read_each(((key, key) for key in value), self.keys.read)
        if len(set(keys)) < len(keys):
            raise ValidationError("A player is named twice: as a number, and as text.")
        return dict(zip(keys, read_each(value.items(), self.values.read), strict=True))

    def json_schema(self, components: Components) -> JsonSchema:
        values = self.values.json_schema(components)
        schema = {"type": "object", "additionalProperties": values, "maxProperties": self.most}
        return components.named(self.type_name, self.about, schema)


def read_each(items: Iterable[tuple[Any, Any]], read: Callable[[Any], _T]) -> list[_T]:
    values = []
    faults: dict[Any, Any] = {}
    for place, item in items:
        try:
            values.append(read(item))
        except ValidationError as error:
            faults[place] = error.messages
            if len(faults) == limits.ERRORS:
                break
    if faults:
        raise ValidationError(faults)
    return values


class Schema(marshmallow.Schema):
    """An object of known fields. Its name and docstring are its type's in the contract."""

    noun: ClassVar[str] = "field"

    class Meta:
        unknown = marshmallow.EXCLUDE  # `read` reports them, with the nearest known name.
        register = False

    def __init__(self) -> None:
        super().__init__()
        self.by_key: dict[str, Field] = {
            name: field for name, field in self.fields.items() if isinstance(field, Field)
        }
        self._required = {name for name, field in self.by_key.items() if field.required}

    def read(self, value: Any) -> Any:
        if type(value) is not dict:
            value = as_dict(value)
        faults = {} if value.keys() <= self.by_key.keys() else self._unknown(value)
        try:
            # Told that nothing is missing, marshmallow passes quickly over absent fields.
            loaded = self.load(value, partial=self._required <= value.keys())
        except ValidationError as error:
            faults |= error.messages_dict
        if faults:
            raise ValidationError(faults)
        return self.build(loaded)

    def build(self, loaded: dict[str, Any]) -> Any:
        """Check the fields against each other, and make the value that the rules take."""
        return loaded

    def spell(self, value: Mapping[str, Any]) -> dict[str, Any]:
        fields = self.by_key
        return {key: None if v is None else fields[key].spell(v) for key, v in value.items()}

    def examples(self, ask: Ask) -> Examples:
        """What the contract shows of a whole request. Together they should use every field."""
        return {}

    def read_request(self, value: Any) -> Any:
        try:
            return self.read(value)
        except ValidationError as error:
            faults = faults_of(error, ())
        more = " More is wrong: see errors." if faults[1:] else ""
        raise InvalidRequest(faults[0].detail + more, errors=faults)

    def json_schema(self, components: Components) -> JsonSchema:
        properties = {}
        for key, field in self.by_key.items():
            schema = field.json_schema(components)
            schema = schema if field.required else or_null(schema)
            properties[key] = {"description": field.about, **schema}
        required = [key for key, field in self.by_key.items() if field.required]
        return components.record(type(self), properties, required, closed=True)

    def _unknown(self, value: dict[Any, Any]) -> dict[Any, Any]:
        keys = list(islice((str(key) for key in value if key not in self.by_key), limits.ERRORS))
        hints = {key: f" {suggest(key, self.by_key)}" for key in keys[:_MOST_SUGGESTIONS]}
        return {
            key: [f"{quote(key)} is not a known {self.noun}.{hints.get(key, '')}"] for key in keys
        }


class SmallSchema(Schema):
    """An object so small and so common that marshmallow's own work on it would count.

    One that has no fault is read field by field. Any other goes to marshmallow, to list them all.
    """

    def read(self, value: Any) -> Any:
        if type(value) is not dict or not self._required <= value.keys() <= self.by_key.keys():
            return super().read(value)
        loaded = {}
        try:
            for key, given in value.items():
                read = self.by_key[key].deserialize(given, key)
                if read is not missing:
                    loaded[key] = read
        except ValidationError:
            return super().read(value)
        return self.build(loaded)


class Nested(Field):
    def __init__(self, about: str, schema: Schema, **how: Any) -> None:
        super().__init__(about, **how)
        self.schema = schema

    def read(self, value: Any) -> Any:
        return self.schema.read(value)

    def spell(self, value: Any) -> Any:
        return self.schema.spell(value)

    def json_schema(self, components: Components) -> JsonSchema:
        return self.schema.json_schema(components)


def field_of(value: Any, name: str) -> Any:
    """Of part of an answer, as JSON or as Python; None if it is anything else."""
    return as_dict(value).get(name) if isinstance(value, Mapping) or is_dataclass(value) else None


def as_dict(value: Any) -> dict[Any, Any]:
    """In Python, part of one answer may be passed straight into the next request."""
    if isinstance(value, Mapping):
        return dict(value)
    if is_dataclass(value) and not isinstance(value, type):
        return vars(value)
    raise expected("an object", value)


def faults_of(error: ValidationError, path: Path) -> list[Fault]:
    return list(islice(_faults(error.messages, path), limits.ERRORS))


def _faults(messages: Any, path: Path) -> Iterator[Fault]:
    if isinstance(messages, dict):
        for place, inner in messages.items():
            yield from _faults(inner, (*path, place))
    else:
        for message in messages:
            yield Fault(path, message)


class Variants:
    """Which fields go with each value of a field such as `move`. A `?` marks an optional one."""

    def __init__(self, key: str, fields: Mapping[str, str]) -> None:
        self._key = key
        self._listed = fields
        self._needed = {
            v: [n for n in names.split() if n[-1] != "?"] for v, names in fields.items()
        }
        self._allowed = {v: set(names.replace("?", "").split()) for v, names in fields.items()}
        self._varying = sorted(set().union(*self._allowed.values()))

    def check(self, loaded: Mapping[str, Any]) -> None:
        variant = loaded[self._key]
        for name in self._needed.get(variant, ()):
            if name not in loaded:
                raise ValidationError({name: [f"{name} is required with {variant!r}."]})
        allowed = self._allowed.get(variant, ())
        for name in self._varying:
            if name in loaded and name not in allowed:
                raise ValidationError({name: [f"{name} does not go with {variant!r}. Remove it."]})

    def __str__(self) -> str:
        return " ".join(
            f"`{variant}` takes {', '.join(f'`{name}`' for name in names.split())}."
            for variant, names in self._listed.items()
        )


class Echoed(Field):
    """A field of an answer, taken as it comes so that the whole answer can be sent on."""

    def __init__(self, about: str, kind: Any) -> None:
        super().__init__(about, optional=True)
        self.kind = kind

    def read(self, value: Any) -> Any:
        return value

    def json_schema(self, components: Components) -> JsonSchema:
        return schema_of(self.kind, components)
