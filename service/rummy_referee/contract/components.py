"""The named JSON Schemas of the contract, gathered as fields and answers ask for them."""

from collections.abc import Iterable
from inspect import cleandoc
from typing import Any

JsonSchema = dict[str, Any]

PREFIX = "#/components/schemas/"
_TYPES = {
    dict: "object",
    list: "array",
    str: "string",
    bool: "boolean",
    int: "integer",
    float: "number",
}


class Components:
    def __init__(self) -> None:
        self.schemas: dict[str, JsonSchema] = {}

    def named(self, name: str, about: str, schema: JsonSchema) -> JsonSchema:
        self.schemas.setdefault(name, {"description": about, **schema})
        return {"$ref": PREFIX + name}

    def choice(self, name: str, about: str, choices: Iterable[str]) -> JsonSchema:
        return self.named(name, about, {"type": "string", "enum": list(choices)})

    def free_object(self) -> JsonSchema:
        about = "An object whose fields depend on the record's `op`."
        return self.named("RecordValue", about, {"type": "object", "additionalProperties": True})

    def open_object(self, name: str, about: str, properties: JsonSchema) -> JsonSchema:
        """One of the caller's own objects, in which other keys are passed over."""
        schema = {"type": "object", "properties": properties, "additionalProperties": True}
        return self.named(name, about, schema)

    def sent_card(self) -> JsonSchema:
        word = {"type": ["string", "integer", "null"]}
        fields = {
            "rank": {
                "description": "Its rank, or `JOKER`. A `value` that is text serves too.",
                **word,
            },
            "suit": {"description": "Its suit, as a letter, word or symbol.", **word},
        }
        about = "A card as an object, with keys in any case. A true `printed` key makes it `JK`."
        forms = [
            {"type": "string"},
            {"type": "integer"},
            self.open_object("CardObject", about, fields),
        ]
        about = (
            "A card in any notation: `10H`, `h10`, `10♥`, `ten of hearts`, `HT_0`, `JK`; "
            "an object; or a text or number that the service's map translates."
        )
        return self.named("CardText", about, {"anyOf": forms})

    def record(
        self, kind: type, properties: JsonSchema, required: list[str], closed: bool = False
    ) -> JsonSchema:
        """Answers are left open, since later releases may add fields to them."""
        schema: JsonSchema = {"type": "object", "properties": properties}
        if required:
            schema["required"] = required
        if closed:
            schema["additionalProperties"] = False
        about = " ".join(cleandoc(kind.__doc__ or "").split())
        return self.named(kind.__name__, about, schema)

    def illustrate(self, schema: JsonSchema, value: Any) -> None:
        """Give each field and named type that `value` reaches its part of it as an example."""
        if value is None or _TYPES[type(value)] not in schema.get("type", _TYPES.values()):
            return
        if "description" in schema and (isinstance(value, str) or not self._has_fields(schema)):
            schema.setdefault("examples", [value])
        for branch in self._branches(schema):
            self.illustrate(branch, value)
        if "items" in schema:
            for item in value:
                self.illustrate(schema["items"], item)
        elif "properties" in schema:
            for key, item in value.items():
                self.illustrate(schema["properties"].get(key, {}), item)
        elif isinstance(schema.get("additionalProperties"), dict):
            for item in value.values():
                self.illustrate(schema["additionalProperties"], item)

    def _has_fields(self, schema: JsonSchema) -> bool:
        """Such a value is shown by its fields' examples, and whole in the operation's."""
        inner = [schema["items"]] if "items" in schema else self._branches(schema)
        return "properties" in schema or any(map(self._has_fields, inner))

    def _branches(self, schema: JsonSchema) -> list[JsonSchema]:
        if "$ref" in schema:
            return [self.schemas[schema["$ref"].removeprefix(PREFIX)]]
        return list(schema.get("anyOf", ()))


def or_null(schema: JsonSchema) -> JsonSchema:
    if "type" in schema:
        kinds = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
        return {**schema, "type": [*kinds, "null"]}
    return {"anyOf": [schema, {"type": "null"}]}
