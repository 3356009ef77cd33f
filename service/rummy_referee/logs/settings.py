"""How the logs of one run are to be understood."""

from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Any

from rummy_referee.contract.requests.rules import rules_of
from rummy_referee.hands.rules import BUILT_IN_PRESETS, OptionValue, Rules
from rummy_referee.logs.maps import NO_MAP, Map


@dataclass(frozen=True)
class LogSettings:
    presets: dict[str, Rules] = field(default_factory=lambda: dict(BUILT_IN_PRESETS))
    rules: Any = None
    """The rules for rows that name none, as a request would give them."""
    map: Map = NO_MAP
    encoding: str | None = None
    rules_file: str | None = None
    fee_percent: Decimal | None = None
    only_deal: str | None = None
    """If one deal is sought, the rows of all others are passed over."""
    what_if: tuple[str, OptionValue] | None = None
    """An option and its value, to impose on every row."""

    @cached_property
    def usual_rules(self) -> Rules:
        return rules_of(self.rules, self.presets)

    def rules_for(self, stated: Rules | None) -> Rules:
        rules = stated or self.usual_rules
        return _changed(rules, *self.what_if) if self.what_if else rules


@lru_cache(maxsize=16)
def _changed(rules: Rules, option: str, value: OptionValue) -> Rules:
    return rules.changed(**{option: value})
