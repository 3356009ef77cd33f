"""Whether one house rule, not cheating, explains most disagreements."""

from collections import Counter
from dataclasses import dataclass, replace

from rummy_referee.audit.examining import examine
from rummy_referee.hands.penalties import Penalty
from rummy_referee.hands.rules import OptionValue, single_changes
from rummy_referee.logs.reading import Reading
from rummy_referee.logs.rows import Row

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
    disagreeing: list[Row], agreeing: list[Row], reading: Reading
) -> HouseRule | None:
    if len(disagreeing) < _FEWEST_RECORDS:
        return None
    charged = _commonest_charges(disagreeing, reading)
    mended = {
        change: _count_mended(disagreeing, replace(reading, what_if=change))
        for change in single_changes(charged)
        if not _cancels_a_penalty(*change)
    }
    most = max(mended.values())
    if most < _FEWEST_RECORDS or 2 * most <= len(disagreeing):
        return None
    upset = {
        change: _count_upset(agreeing, replace(reading, what_if=change))
        for change, count in mended.items()
        if count == most
    }
    # The cap can mimic any one penalty, so it is the last explanation to choose.
    change = min(upset, key=lambda change: (upset[change], change[0] == "max_points"))
    if upset[change] > most:  # It does more harm than good, so it mends those by chance.
        return None
    return HouseRule(*change, most, len(disagreeing), upset[change], len(agreeing))


def _cancels_a_penalty(option: str, value: OptionValue) -> bool:
    return option == "invalid_declaration" and value == 0


def _count_mended(rows: list[Row], reading: Reading) -> int:
    """0 where it mends too few players, since that is a favour or a grudge and no rule."""
    count, players = 0, set[str]()
    for seen, row in enumerate(rows, start=1):
        now = examine(row.content, reading)
        if now.case and not now.finding and not _is_let_off(now.case.decision.answer):
            count += 1
            if len(players) < _FEWEST_PLAYERS:
                players |= _players_faulted(row, replace(reading, what_if=None))
        # Rows come in random order, so an option that mends most would have shown by now.
        if seen == _FIRST_LOOK and count < _FIRST_LOOK // 8:
            return 0
    return 0 if 0 < len(players) < _FEWEST_PLAYERS else count


def _is_let_off(answer: object) -> bool:
    return isinstance(answer, Penalty) and not answer.penalty


def _players_faulted(row: Row, reading: Reading) -> set[str]:
    finding = examine(row.content, reading).finding
    return (
        {finding.player, *(charge.player for charge in finding.charges)} - {""}
        if finding
        else set()
    )


def _count_upset(rows: list[Row], reading: Reading) -> int:
    return sum(examine(row.content, reading).finding is not None for row in rows)


def _commonest_charges(rows: list[Row], reading: Reading) -> list[int]:
    """A changed penalty or cap shows as one figure that is charged again and again."""
    findings = (examine(row.content, reading).finding for row in rows)
    charged = Counter(c.claimed for finding in findings if finding for c in finding.charges)
    return [points for points, _ in charged.most_common(3)]
