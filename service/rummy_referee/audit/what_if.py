"""Whether one house rule, not cheating, explains most disagreements."""

from collections import Counter
from dataclasses import dataclass, replace

from rummy_referee.audit.cases import Case
from rummy_referee.audit.findings import Finding
from rummy_referee.hands.rules import OptionValue, single_changes
from rummy_referee.logs.settings import LogSettings

_FIRST_LOOK = 40
_FEWEST_RECORDS = 10
_FEWEST_PLAYERS = 3


@dataclass(frozen=True)
class HouseRule:
    """`agree` of `sampled` disagreements vanish under it; `upset` of `checked` agreements do."""

    option: str
    value: OptionValue
    agree: int
    sampled: int
    upset: int
    checked: int

    def __str__(self) -> str:
        text = (
            f"{self.agree} of {self.sampled} agree with {self.option} = {str(self.value).lower()}"
        )
        if self.upset:
            return (
                f"{text}, but {self.upset} of {self.checked} rows that agree now would not. "
                "So it was not applied to every row."
            )
        return f"{text}, and no sampled row that agrees now is upset. This looks like a house rule."


def find_house_rule(
    disagreeing: list[Case], agreeing: list[Case], settings: LogSettings
) -> HouseRule | None:
    if len(disagreeing) < _FEWEST_RECORDS:
        return None
    faults = [case.findings_under(settings) for case in disagreeing]
    mended = {
        change: _count_mended(disagreeing, faults, replace(settings, what_if=change))
        for change in single_changes(_commonest_charges(faults))
        if change != ("invalid_declaration", 0)  # No fine at all is a favour, and no rule.
    }
    most = max(mended.values())
    if most < _FEWEST_RECORDS or 2 * most <= len(disagreeing):
        return None
    upset = {
        change: _count_upset(agreeing, replace(settings, what_if=change))
        for change, count in mended.items()
        if count == most
    }
    # The cap can mimic any one penalty, so it is the last explanation to choose.
    change = min(upset, key=lambda change: (upset[change], change[0] == "max_points"))
    if upset[change] > most:  # It does more harm than good, so it mends those by chance.
        return None
    return HouseRule(*change, most, len(disagreeing), upset[change], len(agreeing))


def _count_mended(cases: list[Case], faults: list[list[Finding]], settings: LogSettings) -> int:
    """It is 0 where too few players are mended, since that is a favour or a grudge and no rule."""
    count, players = 0, set[str]()
    for seen, (case, findings) in enumerate(zip(cases, faults, strict=True), start=1):
        if not case.findings_under(settings):
            count += 1
            players |= _players_in(findings)
        # Cases come in random order, so an option that mends most would have shown by now.
        if seen == _FIRST_LOOK and count < _FIRST_LOOK // 8:
            return 0
    return 0 if 0 < len(players) < _FEWEST_PLAYERS else count


def _players_in(findings: list[Finding]) -> set[str]:
    named = {finding.player for finding in findings}
    charged = {charge.player for finding in findings for charge in finding.charges}
    return (named | charged) - {""}


def _count_upset(cases: list[Case], settings: LogSettings) -> int:
    return sum(1 for case in cases if case.findings_under(settings))


def _commonest_charges(faults: list[list[Finding]]) -> list[int]:
    """A changed penalty or cap shows as one figure that is charged again and again."""
    findings = [finding for of_a_case in faults for finding in of_a_case]
    charged = Counter(charge.charged for finding in findings for charge in finding.charges)
    return [points for points, _ in charged.most_common(3)]
