"""What a test comes to."""

from dataclasses import dataclass

from scipy import stats

SMALLEST_P_VALUE = 1e-300
FEWEST_HANDS_TO_TEST = 30
POWER = 0.88
"""What `detectable` is worked out for. It is over 4 in 5, to allow for the approximations."""


@dataclass(frozen=True, slots=True)
class Test:
    name: str
    subject: str
    p_value: float
    flagged: bool
    hands: int
    effect: float
    detectable: float | None
    """None where no effect that can exist would be caught 4 times in 5."""
    measure: str
    """What `effect` and `detectable` count."""
    detail: str = ""


class NotRun(Exception):
    """The message says why a test cannot be made on this log."""


def deviations_to_detect(level: float) -> float:
    """For a one-sided test at that level."""
    return float(stats.norm.isf(level) + stats.norm.ppf(POWER))


def if_possible(effect: float, largest: float) -> float | None:
    return float(effect) if effect <= largest else None


def bounded(p_value: float) -> float:
    return float(min(max(p_value, SMALLEST_P_VALUE), 1))
