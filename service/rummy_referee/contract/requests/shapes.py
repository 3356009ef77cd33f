"""Objects made of fields, and turning their faults into a refusal that names each place."""

from collections.abc import Iterator, Mapping
from dataclasses import is_dataclass
from itertools import islice
from typing import Any, ClassVar

import marshmallow
from marshmallow import ValidationError

from rummy_referee.contract import limits
from rummy_referee.contract.answers import schema_of
from rummy_referee.contract.components import Components, JsonSchema, or_null
from rummy_referee.contract.requests.fields import Field, expected
from rummy_referee.contract.requests.samples import Ask, Examples
from rummy_referee.refusals import Fault, InvalidRequest, Path, quote, suggest


class Shape(marshmallow.Schema):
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
        self._required = {key for key, field in self.by_key.items() if field.required}

    def read(self, value: Any) -> Any:
        if type(value) is not dict:
            value = _as_dict(value)
        return self.build(self._load_if_sound(value) or self._load_or_explain(value))

    def _load_if_sound(self, value: dict[Any, Any]) -> dict[str, Any] | None:
        """What `load` gives for a faultless object, without the cost of its bookkeeping.

        This is the whole fast path. Both ways read each value with the same `Field.read`.
        """
        loaded = {}
        try:
            for key, item in value.items():
                field = self.by_key[key]
                if item is not None or field.takes_null:
                    loaded[key] = field.read(item)
        except (KeyError, ValidationError):
            return None
        return loaded if loaded.keys() >= self._required else None

    def _load_or_explain(self, value: dict[Any, Any]) -> dict[str, Any]:
        faults = self._unknown(value)
        try:
            loaded: dict[str, Any] = self.load(value)
        except ValidationError as error:
            faults |= error.messages_dict
        if faults:
            raise ValidationError(faults)
        return loaded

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
            faults = list(islice(_faults(error.messages, ()), limits.ERRORS))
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
        keys = islice((str(key) for key in value if key not in self.by_key), limits.ERRORS)
        return {
            key: [f"{quote(key)} is not a known {self.noun}. {suggest(key, self.by_key)}"]
            for key in keys
        }


class Nested(Field):
    def __init__(self, about: str, shape: Shape, **how: Any) -> None:
        super().__init__(about, **how)
        self.shape = shape

    def read(self, value: Any) -> Any:
        return self.shape.read(value)

    def spell(self, value: Any) -> Any:
        return self.shape.spell(value)

    def json_schema(self, components: Components) -> JsonSchema:
        return self.shape.json_schema(components)


def field_of(value: Any, name: str) -> Any:
    """Of part of an answer, as JSON or as Python; None if it is anything else."""
    return _as_dict(value).get(name) if isinstance(value, Mapping) or is_dataclass(value) else None


def _as_dict(value: Any) -> dict[Any, Any]:
    """In Python, part of one answer may be passed straight into the next request."""
    if isinstance(value, Mapping):
        return dict(value)
    if is_dataclass(value) and not isinstance(value, type):
        return vars(value)
    raise expected("an object", value)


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
