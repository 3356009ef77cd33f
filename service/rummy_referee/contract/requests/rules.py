"""The `rules` field, and the presets that it chooses from."""

from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Any, NamedTuple

from marshmallow import ValidationError

from rummy_referee.contract.components import Components, JsonSchema
from rummy_referee.contract.requests.fields import (
    Boolean,
    Choice,
    Echoed,
    Field,
    Integer,
    Schema,
    Text,
    as_dict,
    expected,
    field_of,
)
from rummy_referee.hands.rules import (
    OPTIONS,
    Option,
    OptionValue,
    Presets,
    Rules,
    RulesUsed,
)
from rummy_referee.refusals import InvalidRequest, NotAllowed, Path, quote, suggest

_FEWEST_IN_A_FULL_LIST = 20
"""Every release has had at least so many options."""


class RulesChoice(NamedTuple):
    preset: str | None = None
    changes: tuple[tuple[str, OptionValue], ...] = ()
    path: Path = ("rules",)
    fingerprint: str | None = None

    def resolve(self, presets: Presets, default: str) -> Rules:
        name = default if self.preset is None else self.preset
        if name not in presets:
            raise InvalidRequest(f"{quote(name)} is no preset. {suggest(name, presets)}", self.path)
        rules = _changed(presets[name], self.changes) if self.changes else presets[name]
        if self.fingerprint is not None and self.fingerprint != rules.used.fingerprint:
            own = rules.used.fingerprint
            why = f"These rules have the fingerprint {own}. Repeat any options that were changed."
            raise NotAllowed(why, ("rules", "fingerprint"))
        return rules


@lru_cache(maxsize=256)
def _changed(rules: Rules, changes: tuple[tuple[str, OptionValue], ...]) -> Rules:
    if _makes_it_a_pool(rules, dict(changes)):
        rules = rules.changed(game="pool")
    rules = rules.changed(**dict(changes))
    if rules.cards_for_lives > rules.hand_size:
        why = f"its sequences take {rules.cards_for_lives} cards, and a hand has {rules.hand_size}"
        raise InvalidRequest(f"No declaration can meet these rules: {why}.", ("rules",))
    return rules


def _makes_it_a_pool(rules: Rules, changes: dict[str, OptionValue]) -> bool:
    """To set a limit does, but a list of every option has one whatever the game."""
    if "pool_limit" not in changes:
        return False
    return changes["pool_limit"] != rules.pool_limit or len(changes) < _FEWEST_IN_A_FULL_LIST


def _option_field(option: Option) -> Field:
    # A JSON Schema `default` would be sent by generated clients, and override the preset.
    usual = str(getattr(Rules(), option.name)).lower()
    about = f"{option.description} In the `points` preset: {usual}."
    if option.choices:
        name = option.name.title().replace("_", "") + "Rule"
        return Choice(about, name, option.choices, optional=True)
    if option.minimum is not None and option.maximum is not None:
        return Integer(about, option.minimum, option.maximum, optional=True)
    return Boolean(about, optional=True)


class RuleOptions(Schema):
    """A preset, and the options in which the table differs from it."""

    noun = "option"
    preset = Text("The preset to start from; by default, the operation's own.", optional=True)
    fingerprint = Text("Pins the rules: it must be that of the rules given.", optional=True)

    changes = Echoed("Part of `shuffle`'s answer: more options.", dict[str, OptionValue])

    class Meta(Schema.Meta):
        include = MappingProxyType({option.name: _option_field(option) for option in OPTIONS})

    def read(self, value: Any) -> Any:
        changes = field_of(value, "changes")
        if changes is not None and not isinstance(changes, dict):
            raise ValidationError({"changes": expected("an object of options", changes).messages})
        return super().read(changes | as_dict(value) | {"changes": None} if changes else value)

    def build(self, loaded: dict[str, Any]) -> RulesChoice:
        loaded.pop("changes", None)
        preset, fingerprint = loaded.pop("preset", None), loaded.pop("fingerprint", None)
        return RulesChoice(preset, tuple(loaded.items()), ("rules", "preset"), fingerprint)


_RULE_OPTIONS = RuleOptions()


class RulesField(Field):
    def __init__(self, default: str | None = "points") -> None:
        about = "A preset's name, or options with an optional `preset`."
        if default:
            super().__init__(f"{about} By default, `{default}`.", optional=True)
        else:
            super().__init__(f"{about} For example, 'pool-101'.")
        self.default_preset = default or "points"

    def read(self, value: Any) -> RulesChoice:
        if isinstance(value, str):
            return RulesChoice(value)
        if not isinstance(value, Mapping | RulesUsed):
            raise expected("a preset's name, or an object of options", value)
        choice: RulesChoice = _RULE_OPTIONS.read(value)
        return choice

    def json_schema(self, components: Components) -> JsonSchema:
        schema = {"anyOf": [{"type": "string"}, _RULE_OPTIONS.json_schema(components)]}
        return components.named("Rules", "A preset's name, or an object of options.", schema)


def rules_of(value: object, presets: Presets, default: str = "points") -> Rules:
    """The rules that a preset's name or an object of options stands for."""
    options = value if isinstance(value, Mapping) else {"preset": value}
    choice: RulesChoice = _RULE_OPTIONS.read_request(options)
    return choice._replace(path=()).resolve(presets, default)
