"""What an audit comes to. This is its JSON."""

from dataclasses import dataclass
from decimal import Decimal

from rummy_referee.audit.tally import PlayerTotal
from rummy_referee.audit.what_if import HouseRule
from rummy_referee.hands.rules import OptionValue
from rummy_referee.logs.period import Period


@dataclass(frozen=True)
class RulesApplied:
    preset: str
    fingerprint: str
    changes: dict[str, OptionValue]
    """From that preset."""
    records: int

    def __str__(self) -> str:
        changes = ", ".join(f"{name} = {str(v).lower()}" for name, v in self.changes.items())
        name = f"{self.preset} with {changes}" if changes else self.preset
        return f"{name} ({self.fingerprint}): {self.records:,} record{'s' * (self.records != 1)}"


@dataclass(frozen=True)
class Summary:
    records: int
    agreed: int
    disagreed: int
    unreadable: int
    points_overcharged: int
    points_undercharged: int
    amount_overcharged: Decimal | None
    amount_undercharged: Decimal | None
    deals_disagreed: int
    kinds: dict[str, int]
    house_rule: HouseRule | None
    rules_used: list[RulesApplied]
    period: Period | None
    players_affected: int
    players: list[PlayerTotal]

    @property
    def verdict(self) -> str:
        if self.disagreed:
            verb = "disagrees" if self.disagreed == 1 else "disagree"
            return f"{self.disagreed:,} of {self.records:,} records {verb} with the rules"
        if self.deals_disagreed:
            deals = "deal" if self.deals_disagreed == 1 else "deals"
            return f"{self.deals_disagreed:,} {deals} cannot have happened as logged"
        if self.unreadable:
            return f"{self.unreadable:,} of {self.records:,} records could not be checked"
        if len(self.rules_used) > 1 or any(rules.changes for rules in self.rules_used):
            return f"Every record agrees with the rules listed below: {self.records:,} checked"
        return f"Every record agrees with the rules: {self.records:,} checked"
