"""One run over some logs: split their rows by deal, shuffle, check, and merge."""

import shlex
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from rummy_referee.contract.wire import brief
from rummy_referee.logs.counting import RowCounts
from rummy_referee.logs.formats.sources import Log, Source
from rummy_referee.logs.running.runner import Runner
from rummy_referee.logs.running.steps import check_partition, overviews_of, split_by_deal
from rummy_referee.logs.settings import LogSettings
from rummy_referee.logs.tables import TableChoice, TablesFound, source_number
from rummy_referee.logs.tally import Tally
from rummy_referee.logs.vouching import LogShape, Overview

Progress = Callable[[str, int, int], None]
"""It is called with what is being done, how much of it is done, and how much there is."""

_LONGEST_RULES = 9999


@dataclass
class _LogRead:
    """What is known of one log once its rows have been split."""

    log: Log
    tables: TablesFound = field(default_factory=TablesFound)
    counts: RowCounts = field(default_factory=RowCounts)
    overview: Overview = field(default_factory=Overview)

    @property
    def is_one_table_of_hands(self) -> bool:
        layouts = self.tables.layouts
        is_one_table = self.log.is_one_file or len(layouts) == 1
        return is_one_table and all(layout.is_whole_record for layout in layouts)

    @property
    def shape(self) -> LogShape:
        return LogShape(
            has_deal_ids=self.overview.misfit is None,
            usual_start=self.overview.usual_start(),
            has_lost_rows=self.counts.broken > 0,
        )

    @property
    def notes(self) -> list[str]:
        if misfit := self.overview.misfit:
            why = f"{self.log.name}: deals were not checked as wholes, since {misfit.why}."
            return [*self.tables.notes, why]
        return self.tables.notes


@dataclass
class Scan:
    logs: list[Log]
    settings: LogSettings
    scratch: Path
    runner: Runner
    notes: list[str]
    progress: Progress
    other_sources: list[Source] = field(default_factory=list)
    """The inputs that are no logs."""
    counts: RowCounts = field(default_factory=RowCounts)

    @property
    def sources(self) -> list[Source]:
        return [source for log in self.logs for source in log.sources]

    def read_into(self, total: Tally) -> None:
        partitions = self.runner.partitions_for(_size_of(self.logs))
        reads = [self._split(number, partitions, total) for number in range(len(self.logs))]
        if self.counts.some_wait:
            self.runner.shuffle(partitions)
            self._take_overviews(reads, total)
            self._check([read.shape for read in reads], total)
        self.runner.merge(total)
        self._add_notes(reads)

    def review_command(self, position: int, deal: str) -> str:
        """The command that shows the deal to which a row belongs."""
        number, settings = source_number(position), self.settings
        log = next(log for log in self.logs if any(s.number == number for s in log.sources))
        rules = settings.rules
        flags = {
            "deal": deal,
            "map": settings.map.path,
            "rules": rules if isinstance(rules, str | None) else brief(rules, _LONGEST_RULES),
            "encoding": settings.encoding,
            "rules-file": settings.rules_file,
            "report": "deal.html",
        }
        words = [f"--{flag} {shlex.quote(value)}" for flag, value in flags.items() if value]
        return " ".join(["rummy-referee review", shlex.quote(log.path), *words])

    def _split(self, number: int, partitions: int, total: Tally) -> _LogRead:
        read = _LogRead(log := self.logs[number])
        step = partial(split_by_deal, self.settings, number, partitions)
        choice = TableChoice(self.settings, total.needs, log.is_one_file)
        bytes_before, all_bytes = _size_of(self.logs[:number]), _size_of(self.logs)
        for counts, bytes_so_far in self.runner.split(
            step, total, log.sources, choice, read.tables
        ):
            read.counts.merge(counts)
            self.progress(f"{read.counts.rows:,} rows", bytes_before + bytes_so_far, all_bytes)
        read.tables.require_one(log.name)
        self.counts.merge(read.counts)
        return read

    def _take_overviews(self, reads: list[_LogRead], total: Tally) -> None:
        logs = [
            number
            for number, read in enumerate(reads)
            if self.settings.map.has_moves or (total.doubts_deal_ids and read.is_one_table_of_hands)
        ]
        if logs:
            for overviews in self.runner.look(partial(overviews_of, logs)):
                for number, overview in overviews.items():
                    reads[number].overview.merge(overview)

    def _check(self, shapes: list[LogShape], total: Tally) -> None:
        rows = self.counts.rows
        for share in self.runner.check(partial(check_partition, self.settings, shapes), total):
            done = round(share * rows)
            self.progress(f"{done:,} rows checked by deal", done, rows)

    def _add_notes(self, reads: list[_LogRead]) -> None:
        used: set[str] = set()
        for read in reads:
            self.notes += read.notes
            used.update(pattern for layout in read.tables.layouts for pattern in layout.patterns)
        self.notes += self.counts.notes
        for pattern in self.settings.map.tables:
            if pattern not in used:
                self.notes.append(f"The map's [tables.{pattern}] fits no table that was read.")


def _size_of(logs: list[Log]) -> int:
    return sum(source.size for log in logs for source in log.sources)
