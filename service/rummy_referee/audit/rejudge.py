"""A whole audit: every row of every log, re-judged."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rummy_referee.audit.cases import NEEDS
from rummy_referee.audit.findings_file import Write
from rummy_referee.audit.jobs import examined
from rummy_referee.audit.tally import Tally
from rummy_referee.audit.what_if import HouseRule, find_house_rule
from rummy_referee.logs.reading import Reading
from rummy_referee.logs.sources import Source


@dataclass(frozen=True)
class Summary:
    records: int
    agreed: int
    disagreed: int
    unreadable: int
    points_overcharged: int
    points_undercharged: int
    kinds: dict[str, int]
    house_rule: HouseRule | None


def rejudge(
    sources: Sequence[Source],
    reading: Reading,
    tally: Tally,
    jobs: int,
    write: Write | None,
    on_progress: Callable[[int], None],
) -> Summary:
    rows = (row for source in sources for row in source.rows(NEEDS, reading.vocabulary))
    for chunk, findings in examined(rows, reading, jobs):
        tally.add(chunk, findings)
        if write:
            for index, finding in findings.items():
                write(chunk[index], finding)
        on_progress(tally.records)
    return Summary(
        records=tally.records,
        agreed=tally.agreed,
        disagreed=tally.disagreed,
        unreadable=tally.unreadable,
        points_overcharged=tally.overcharged,
        points_undercharged=tally.undercharged,
        kinds=dict(tally.kinds.most_common()),
        house_rule=find_house_rule(tally.disagreeing.rows, tally.agreeing.rows, reading),
    )
