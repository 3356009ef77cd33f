"""Whether one house rule, not cheating, explains most disagreements."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rummy_referee.audit.findings import examine
from rummy_referee.hands.rules import OPTIONS, Option, OptionValue
from rummy_referee.logs.reading import Reading
from rummy_referee.logs.sources import Row

_FEW_VALUES = 12
_FIRST_LOOK = 40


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
    charged = _commonest_charges(disagreeing, reading)
    mended = {
        change: _count_agreeing(disagreeing, replace(reading, what_if=change), give_up=True)
        for option in OPTIONS
        for change in ((option.name, value) for value in _values_to_try(option, charged))
    }
    most = max(mended.values())
    if 2 * most <= len(disagreeing):
        return None
    upset = {
        change: len(agreeing) - _count_agreeing(agreeing, replace(reading, what_if=change))
        for change, count in mended.items()
        if count == most
    }
    # The cap can mimic any one penalty, so it is the last explanation to choose.
    change = min(upset, key=lambda change: (upset[change], change[0] == "max_points"))
    return HouseRule(*change, most, len(disagreeing), upset[change], len(agreeing))


def _count_agreeing(rows: list[Row], reading: Reading, give_up: bool = False) -> int:
    count = 0
    for seen, row in enumerate(rows, start=1):
        count += examine(row.content, reading)[0] is None
        # Rows come in random order, so an option that mends most would have shown by now.
        if give_up and seen == _FIRST_LOOK and count < _FIRST_LOOK // 8:
            return 0
    return count


def _values_to_try(option: Option, charged: list[int]) -> Iterator[OptionValue]:
    if option.minimum is None or option.maximum is None:
        yield from option.choices or (True, False)
        return
    allowed = range(option.minimum, option.maximum + 1)
    yield from allowed if len(allowed) <= _FEW_VALUES else (n for n in charged if n in allowed)


def _commonest_charges(rows: list[Row], reading: Reading) -> list[int]:
    """A changed penalty or cap shows as one figure that is charged again and again."""
    findings = (examine(row.content, reading)[0] for row in rows)
    charged = Counter(c.claimed for finding in findings if finding for c in finding.charges)
    return [points for points, _ in charged.most_common(3)]
