"""A whole audit: every row of every log, re-judged."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain

from rummy_referee.audit.deals import Deals
from rummy_referee.audit.examining import Chunk, RulesName, examine_all
from rummy_referee.audit.findings import KINDS, Finding
from rummy_referee.audit.findings_file import Write
from rummy_referee.audit.summary import RulesApplied, Summary
from rummy_referee.audit.tally import Tally
from rummy_referee.audit.what_if import find_house_rule
from rummy_referee.hands.rules import Rules
from rummy_referee.logs.cells import FLAGS, Cells
from rummy_referee.logs.jobs import Jobs, chunks_of
from rummy_referee.logs.period import Period
from rummy_referee.logs.reading import Reading
from rummy_referee.logs.rows import AUDIT_NEEDS, Row, passed_over
from rummy_referee.logs.sources import Source

PLAYERS_LISTED = 100


class Audit:
    def __init__(self, reading: Reading, tally: Tally, jobs: Jobs, write: Write | None) -> None:
        self._reading, self._tally, self._jobs, self._write = reading, tally, jobs, write
        self._rules: dict[RulesName, Rules] = {}
        self._records: Counter[RulesName] = Counter()
        self._period = Period()

    def read(self, source: Source, on_progress: Callable[[int], None]) -> None:
        chunks = ((rows, [row.content for row in rows]) for rows in self._chunks(source))
        with closing(Deals()) as deals:
            for rows, chunk in self._jobs.run(partial(examine_all, self._reading), chunks):
                self._add(rows, chunk)
                deals.add(rows, chunk)
                for column in sorted(chunk.passed_over):
                    source.note(passed_over(source.name, column))
                on_progress(self._tally.records)
            if why := deals.why_no_deal_ids():
                source.note(f"{source.name}: deals were not checked as wholes, since {why}.")
            for row, finding in deals.unchecked() if why else deals.checked():
                self._count(row, finding, sampled=False)
        if self._tally.has_amounts and self._tally.lacks_amounts:
            source.note("The amounts leave out wrong charges in rows that give no point_value.")

    def summary(self) -> Summary:
        tally = self._tally
        unreadable = tally.kinds["unreadable"]
        players, affected = tally.by_player(PLAYERS_LISTED)
        return Summary(
            records=tally.records,
            agreed=tally.agreed,
            disagreed=tally.records - tally.agreed - unreadable,
            unreadable=unreadable,
            points_overcharged=tally.overcharged,
            points_undercharged=tally.undercharged,
            amount_overcharged=tally.amount_overcharged if tally.has_amounts else None,
            amount_undercharged=tally.amount_undercharged if tally.has_amounts else None,
            deals_disagreed=tally.kinds["impossible_deal"],
            kinds={kind: tally.kinds[kind] for kind in KINDS if tally.kinds[kind]},
            house_rule=find_house_rule(tally.disagreeing.rows, tally.agreeing.rows, self._reading),
            rules_used=[self._applied(name, count) for name, count in self._records.most_common()],
            period=self._period or None,
            players_affected=affected,
            players=players,
        )

    def _applied(self, name: RulesName, records: int) -> RulesApplied:
        rules = self._rules[name]
        return RulesApplied(*name, rules.changes_from(self._reading.presets[rules.preset]), records)

    def _chunks(self, source: Source) -> Iterator[list[Row]]:
        chunks = chunks_of(source.rows(AUDIT_NEEDS, self._reading.map))
        first = next(chunks, [])
        is_false = self._reading.map.is_loose("winner") and _winner_is_no_id(first, self._reading)
        if is_false:
            source.note(passed_over(source.name, "winner"))
        for rows in chain([first], chunks):
            for row in rows if is_false else ():
                if isinstance(row.content, dict):
                    row.content.pop("winner", None)
            yield rows

    def _add(self, rows: list[Row], chunk: Chunk) -> None:
        self._tally.records += len(rows)
        self._tally.has_amounts |= chunk.has_amounts
        self._rules |= chunk.rules
        self._records += chunk.records
        self._period.merge(chunk.period)
        for index, row in enumerate(rows):
            if index not in chunk.if_last_standing:
                self._count(row, chunk.findings.get(index))

    def _count(self, row: Row, finding: Finding | None, sampled: bool = True) -> None:
        self._tally.add(row, finding, sampled)
        if finding and self._write:
            self._write(row, finding)


def _winner_is_no_id(rows: list[Row], reading: Reading) -> bool:
    """Whether a column headed `winner` holds something else, such as yes and no."""
    tables = [Cells(row.content, reading.map) for row in rows if isinstance(row.content, dict)]
    winners = {cells.winner() for cells in tables if "winner" in cells}
    flags = {FLAGS.get(winner.lower()) for winner in winners}
    names_nobody = winners.isdisjoint(cells.name("player") for cells in tables)
    if not winners or not any("outcome" in cells or "valid" in cells for cells in tables):
        return names_nobody and bool(winners) and None not in flags
    return names_nobody or (None not in flags and False in flags)
