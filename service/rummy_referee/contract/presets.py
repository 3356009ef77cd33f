"""The presets on offer: the built-in ones, and an operator's own."""

from dataclasses import dataclass
from os import PathLike
from types import MappingProxyType
from typing import Annotated

from rummy_referee.contract.requests.rules import rules_of
from rummy_referee.files.text import BadFile, read_bytes, toml_in
from rummy_referee.hands.rules import (
    BUILT_IN_PRESETS,
    OPTIONS,
    YIELDING_PRESETS,
    Option,
    OptionValue,
    Presets,
    Rules,
)
from rummy_referee.refusals import InvalidRequest, RefereeError, quote

LONGEST_PRESET_NAME = 64


@dataclass(frozen=True)
class RulesCatalogue:
    """Every preset with its options, and what each option means."""

    presets: Annotated[dict[str, dict[str, OptionValue]], "The presets that this service knows."]
    options: Annotated[tuple[Option, ...], "The options that a request may change."]


def catalogue(presets: Presets) -> RulesCatalogue:
    return RulesCatalogue({name: rules.options() for name, rules in presets.items()}, OPTIONS)


def load_presets(path: str | PathLike[str]) -> Presets:
    """The built-in presets and those of a TOML file, which has a table of options for each."""
    presets = dict(BUILT_IN_PRESETS)
    for name, table in toml_in(read_bytes(path), path).items():
        try:
            presets[name] = _read_preset(name, table, presets)
        except RefereeError as error:
            fault = error.errors[0]
            option = f", {quote(str(fault.path[-1]))}" if fault.path else ""
            raise BadFile(f"{path}: preset {quote(name)}{option}: {fault.detail}") from None
    return MappingProxyType(presets)


def _read_preset(name: str, table: object, presets: Presets) -> Rules:
    if name in presets and name not in YIELDING_PRESETS:
        raise InvalidRequest("A built-in preset cannot be redefined. Choose another name.")
    if not (0 < len(name) <= LONGEST_PRESET_NAME and name.isprintable()):
        raise InvalidRequest(f"A name is 1 to {LONGEST_PRESET_NAME} printable characters.")
    if not isinstance(table, dict):
        raise InvalidRequest("Put options under a preset's name, such as [my-table].")
    return rules_of(table, presets).changed(preset=name)
