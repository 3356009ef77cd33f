"""What a whole audit comes to."""

from dataclasses import dataclass, field
from decimal import Decimal

from rummy_referee.audit.findings import Finding
from rummy_referee.audit.what_if import HouseRule
from rummy_referee.hands.rules import OptionValue
from rummy_referee.logs.counting import Period
from rummy_referee.logs.coverage import Coverage, Covered, with_the_share
from rummy_referee.printing import counted
from rummy_referee.reports.page import changes_in_words


@dataclass(frozen=True)
class RulesApplied:
    preset: str
    fingerprint: str
    changes: dict[str, OptionValue]
    """The options in which they differ from that preset."""
    records: int

    def __str__(self) -> str:
        name = changes_in_words(self.preset, self.changes)
        return f"{name} ({self.fingerprint}): {counted(self.records, 'record')}"


@dataclass(frozen=True)
class PlayerTotal:
    player: str
    records: int
    overcharged: int
    undercharged: int
    amount_overcharged: Decimal | None
    amount_undercharged: Decimal | None


@dataclass(frozen=True)
class MoneyCoverage:
    """Sums of amounts, without their signs."""

    total: Decimal
    checked: Decimal

    @property
    def share(self) -> str:
        """It is rounded down, so that nearly all never reads as all."""
        return f"{int(1000 * self.checked / self.total) / 10:g}%"


@dataclass(frozen=True)
class AuditCoverage(Coverage):
    money: MoneyCoverage


@dataclass(frozen=True)
class Audit(Covered):
    """The result of `audit_logs`. All but `notes`, `warning` and `worst` is the command's JSON."""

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
    deals: int
    unchecked: int
    amounts_checked: int
    notes: list[str] = field(compare=False, metadata={"json": False})
    worst: dict[str, list[Finding]] = field(compare=False, repr=False, metadata={"json": False})
    """Up to 25 findings of each kind."""
    games: int = field(default=0, kw_only=True)
    money_by_game: dict[str, MoneyCoverage] = field(default_factory=dict, kw_only=True)
    """`coverage.money`, for each kind of game that has any."""

    @property
    def verdict(self) -> str:
        return with_the_share(self._what_was_found(), self)

    def _what_was_found(self) -> str:
        of_all = f"of {counted(self.records, 'record')}"
        if self.disagreed:
            verb = "disagrees" if self.disagreed == 1 else "disagree"
            return f"{self.disagreed:,} {of_all} {verb} with the rules"
        if self.deals_disagreed:
            return f"{counted(self.deals_disagreed, 'deal')} cannot have happened as logged"
        if self.unreadable or self.unchecked:
            return f"{self.unreadable + self.unchecked:,} {of_all} could not be checked"
        if not self.complete:
            return f"Nothing wrong was found in {counted(self.records, 'record')}"
        is_plain = len(self.rules_used) < 2 and not any(used.changes for used in self.rules_used)
        rules = "the rules" if is_plain else "the rules listed below"
        if self.records == 1:
            return f"The one record agrees with {rules}"
        return f"Every record agrees with {rules}: {self.records:,} checked"

    @property
    def money(self) -> str:
        """The money in words, which never show as 0 what was not checked."""
        over, under = self.amount_overcharged, self.amount_undercharged
        if over is None or under is None:
            return "Money was not checked."
        if not self.amounts_checked:
            return f"{_worth_of_wrong_points(over, under)}What was really paid was not checked."
        lacking = sum(gap.count for gap in self.not_checked if gap.what in ("amounts", "prizes"))
        only = f", in only {self.amounts_checked:,} of {self.amounts_checked + lacking:,} amounts"
        return f"Amount overcharged {over:,f}, undercharged {under:,f}{only if lacking else ''}."

    @property
    def without_rules(self) -> str | None:
        """Why the records under `rules_used` do not add up to all of them."""
        if not (rest := self.records - sum(used.records for used in self.rules_used)):
            return None
        why = "unreadable, cut off, or a request that the log itself says was refused"
        return f"No rules were applied to {counted(rest, 'record')}: {why}."


def _worth_of_wrong_points(over: Decimal, under: Decimal) -> str:
    amounts = {"overcharged": over, "undercharged": under}
    worth = " and ".join(f"{amount:,f} {way}" for way, amount in amounts.items() if amount)
    return f"Wrong points are worth {worth}, where a point_value is given. " if worth else ""
