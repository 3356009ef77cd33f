"""One method as several checks: of players, of seats, and of groups."""

from collections.abc import Callable

from rummy_referee.evidence.checks import Check
from rummy_referee.evidence.results import Test
from rummy_referee.fairness.checks.wording import a_difference
from rummy_referee.fairness.evidence import Evidence
from rummy_referee.fairness.sample import Subjects


def for_each_kind(
    kinds: tuple[str, ...],
    *,
    name: str,
    question: str,
    run: Callable[[Evidence, list[Subjects], float], list[Test]],
    finding: Callable[[Test], str],
    needs: str,
) -> list[Check[Evidence]]:
    """`question` has a place for the kind of subject."""

    def check_of(kind: str) -> Check[Evidence]:
        return Check(
            name=f"{name}_by_{kind}",
            question=question.format(kind),
            run=lambda evidence, level: run(evidence, evidence.subjects(kind), level),
            finding=finding,
            size=a_difference,
            untested=_untested_players if kind == "player" else lambda *_: 0,
            needs=needs,
        )

    return [check_of(kind) for kind in kinds]


def _untested_players(evidence: Evidence, tests: list[Test]) -> int:
    return len(evidence.sample.players.names) - len(tests)
