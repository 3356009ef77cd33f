"""How a log is to be understood."""

from dataclasses import dataclass, field
from typing import Any

from rummy_referee.contract import wire
from rummy_referee.contract.records import Decision, decide, with_rules
from rummy_referee.hands.rules import BUILT_IN_PRESETS, OptionValue, Rules
from rummy_referee.logs.vocabulary import Vocabulary
from rummy_referee.refusals import InvalidRequest

_CARD_FIELDS = ("wild_joker", "groups", "cards", "discard", "card", "open_card", "stock")


@dataclass(frozen=True)
class Reading:
    """How a log is to be understood."""

    presets: dict[str, Rules] = field(default_factory=lambda: dict(BUILT_IN_PRESETS))
    rules: Any = None
    """For rows that name none."""
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    what_if: tuple[str, OptionValue] | None = None
    """An option to impose on every row."""

    def decide(self, op: str, request: dict[str, Any]) -> Decision:
        request = with_rules(request, self.rules)
        if self.what_if:
            rules = request.get("rules")
            options = rules if isinstance(rules, dict) else {"preset": rules}
            request = {**request, "rules": options | dict([self.what_if])}
        return decide(op, request, self.presets)


def parse_record(line: str, vocabulary: Vocabulary) -> dict[str, Any]:
    """A platform's own fields beside the record's are let be, as extra columns are."""
    record = wire.decode(line)
    if not isinstance(record, dict):
        raise InvalidRequest("A record is a JSON object.")
    if vocabulary.cards:
        record["request"] = _in_our_cards(record.get("request"), vocabulary)
        record["claimed"] = _in_our_cards(record.get("claimed"), vocabulary)
    return record


def _in_our_cards(value: Any, vocabulary: Vocabulary) -> Any:
    if isinstance(value, list):
        return [_in_our_cards(item, vocabulary) for item in value]
    if not isinstance(value, dict):
        return value
    value = {key: _in_our_cards(item, vocabulary) for key, item in value.items()}
    return value | {
        key: vocabulary.in_our_cards(value[key]) for key in _CARD_FIELDS if key in value
    }
