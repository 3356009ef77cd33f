"""What `check_fairness` returns."""

from dataclasses import dataclass

from rummy_referee.evidence.results import Assessment


@dataclass(frozen=True)
class Fairness(Assessment):
    """The result of `check_fairness`. All but `notes`, `warning` and `outcomes` is its JSON."""

    other_pack: dict[str, int] | None
