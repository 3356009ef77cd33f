"""What every format comes down to."""

from typing import Any, NamedTuple

from rummy_referee.files.lines import Broken

Content = str | dict[str, Any] | Broken
"""A record's JSON, a row's values by our name for their column, or neither."""

Needs = tuple[tuple[str, ...], ...]
"""A log needs one column of each of these choices."""

AUDIT_NEEDS: Needs = (
    ("wild_joker",),
    ("groups", "cards"),
    ("outcome", "valid", "winner"),
    ("valid", "points"),
)
FAIRNESS_NEEDS: Needs = (("deal",), ("player",), ("wild_joker",), ("cards",))


class Row(NamedTuple):
    source: str
    line: int
    content: Content
    size: int = 0
    """About how many characters it took."""


class Several(tuple[Any, ...]):
    """The groups of a hand that has a column for each."""


def map_advice(source: str) -> str:
    return f"'rummy-referee map {source}' prints a map to fill in, for --map."


def passed_over(source: str, column: str) -> str:
    return f"{source}: a column headed {column} was passed over where it holds something else."
