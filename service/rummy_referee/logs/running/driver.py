"""One run over some logs: split their rows by deal, shuffle, check, and merge."""

import hashlib
import re
import shlex
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from rummy_referee.contract.wire import brief
from rummy_referee.files.text import BadFile
from rummy_referee.logs.beginnings import Beginning
from rummy_referee.logs.columns import Needs, unmet
from rummy_referee.logs.counting import RowCounts
from rummy_referee.logs.coverage import IDS_LISTED, Coverage, CoverageTally, Covered, NotChecked
from rummy_referee.logs.formats.sources import Log, Source
from rummy_referee.logs.games.overview import GamesShape
from rummy_referee.logs.idle_entries import notes_on_idle_entries
from rummy_referee.logs.maps import map_advice
from rummy_referee.logs.mismatches import ONE_FOLDER
from rummy_referee.logs.money_scale import why_out_of_scale
from rummy_referee.logs.overview import LogShape, Overview
from rummy_referee.logs.rows import source_number
from rummy_referee.logs.running.regrouping import regroup_by_game
from rummy_referee.logs.running.runner import Runner
from rummy_referee.logs.running.steps import (
    SplitPlan,
    check_partition,
    overviews_of,
    split_by_deal,
    tried_openings,
)
from rummy_referee.logs.settings import LogSettings
from rummy_referee.logs.tables import TableChoice, TablesFound
from rummy_referee.logs.tally import Tally
from rummy_referee.printing import counted

Progress = Callable[[str, int, int], None]
"""It is called with what is being done, how much of it is done, and how much there is."""

_LONGEST_RULES = 9999
_LOGS_NAMED = 5
_LONGEST_ID_IN_A_NAME = 40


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
    def hides_its_cut_deals(self) -> bool:
        """Whether only following them can show them. A deal that is one document is never cut."""
        of_moves = [layout for layout in self.tables.layouts if "move" in layout.columns]
        if self.overview.orders.restarts or all(layout.has_lists for layout in of_moves):
            return False
        return self.overview.openings.must_be_tried

    def is_only_a_part(self, needs: Needs) -> bool:
        return bool(unmet(needs, {name for table in self.tables.layouts for name in table.columns}))

    @property
    def games(self) -> GamesShape:
        return self.overview.games.shape(has_lost_payments=self.counts.lost_payments > 0)

    def shape(self, needs: Needs) -> LogShape:
        overview, tables = self.overview, self.tables
        lacks_a_table_of_moves = any(table.may_hold_moves for table in tables.passed_over)
        return LogShape(
            has_deal_ids=overview.misfit is None,
            is_only_a_part=self.is_only_a_part(needs),
            has_lost_rows=self.counts.lost > 0 or lacks_a_table_of_moves,
            restarts_order=overview.orders.restarts,
            counts_own_moves=overview.orders.counts_own_moves,
            usual_start=overview.orders.usual_start,
            beginning=Beginning() if overview.orders.restarts else overview.openings.beginning(),
            why_no_money=why_out_of_scale(overview.scales),
            games=self.games,
        )

    @property
    def notes(self) -> list[str]:
        notes, name = list(self.tables.notes), self.log.name
        notes += [
            f"{table.file} was passed over: it {table.why}." for table in self.tables.passed_over
        ]
        notes += map(str, self.tables.queries)
        if misfit := self.overview.misfit:
            notes.append(f"{name}: deals were not checked as wholes, since {misfit.why}.")
        whys = {
            "money": why_out_of_scale(self.overview.scales),
            "the money of games": self.games.why_no_prizes,
            "the wallet": self.games.why_no_wallet,
        }
        cure = "A query in the map can put that right"
        for what, why in whys.items():
            if why:
                notes.append(f"{name}: {what} was not checked, since {why}. {cure}.")
        return notes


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
    tables: TablesFound = field(default_factory=TablesFound)

    @property
    def sources(self) -> list[Source]:
        return [source for log in self.logs for source in log.sources]

    def read_into(self, total: Tally) -> None:
        partitions = self.runner.partitions_for(_size_of(self.logs))
        reads = [self._split(number, partitions, total) for number in range(len(self.logs))]
        if self.counts.some_wait:
            self.runner.shuffle(partitions)
            needs = (("move",),) if self.settings.map.has_moves else total.needs
            if self.settings.map.has_games:
                self._regroup(reads, needs, partitions)
            self._take_overviews(reads, total)
            self._try_openings(reads, needs)
            self._check([read.shape(needs) for read in reads], total)
        self.runner.merge(total)
        self._add_notes(reads)
        self.notes += total.coverage.notes

    def covered(self, tally: CoverageTally) -> Covered:
        """It is for the tally that the logs were read into, once that has judged all it will."""
        counts, tables = self.counts, self.tables
        unread = counts.in_copies + tables.rows_set_aside + tables.rows_passed_over.total()
        set_aside = tally.set_aside + counts.set_aside + tables.rows_set_aside
        rows = replace(tally, set_aside=set_aside).out_of(counts.rows + unread)
        of_tables = self._tables_not_checked()
        return Covered(
            complete=not (rows.unchecked or rows.unreadable or of_tables or tally.games_unchecked),
            coverage=Coverage(rows),
            not_checked=tally.not_checked() + of_tables,
            warning=tally.warning(),
        )

    def review_command(self, position: int, deal: str, step: int = 0) -> str:
        """The command that shows the deal to which a row belongs, from that step."""
        number, settings = source_number(position), self.settings
        log = next(
            log for log in self.logs if any(s.number == number for s in log.sources_and_queries)
        )
        rules, fee = settings.rules, settings.fee_percent
        flags = {
            "deal": deal,
            "map": settings.map.path,
            "rules": rules if isinstance(rules, str | None) else brief(rules, _LONGEST_RULES),
            "encoding": settings.encoding,
            "rules-file": settings.rules_file,
            "fee-percent": None if fee is None else f"{fee:f}",
            "step": str(step) if step else None,
            "report": _page_name(log, deal, step),
        }
        words = [f"--{flag} {shlex.quote(value)}" for flag, value in flags.items() if value]
        return " ".join(["rummy-referee review", shlex.quote(log.path), *words])

    def _split(self, number: int, partitions: int, total: Tally) -> _LogRead:
        read = _LogRead(log := self.logs[number])
        plan = SplitPlan(number, partitions, has_several_files=len(self.sources) > 1)
        step = partial(split_by_deal, self.settings, plan)
        choice = TableChoice(self.settings, total.needs, log.is_one_file)
        bytes_before, all_bytes = _size_of(self.logs[:number]), _size_of(self.logs)
        for counts, bytes_so_far in self.runner.split(
            step, total, log.sources_and_queries, choice, read.tables
        ):
            read.counts.merge(counts)
            self.progress(f"{read.counts.rows:,} rows", bytes_before + bytes_so_far, all_bytes)
        read.tables.settle_queries()
        if nearest := read.tables.nearest_if_none_is_read():
            advice = f" {map_advice(log.name)}{self._advice_on_several_logs()}"
            raise BadFile(nearest.refusal + (advice if nearest.was_opened else ""))
        self.counts.merge(read.counts)
        self.tables.merge(read.tables)
        return read

    def _advice_on_several_logs(self) -> str:
        if len(self.logs) == 1:
            return ""
        names = " and ".join(log.name for log in self.logs[:_LOGS_NAMED])
        return f" {names} were given as separate logs. {ONE_FOLDER}"

    def _tables_not_checked(self) -> list[NotChecked]:
        whys = {name: "is no plain file" for log in self.logs for name in log.unopened}
        for table in self.tables.passed_over:
            if rows := self.tables.rows_passed_over[table.file]:
                whys[table.file] = f"({counted(rows, 'row')}) {table.why}"
            elif not table.was_opened:
                whys[table.file] = table.why
        if not whys:
            return []
        names = list(whys)[:IDS_LISTED]
        why = "; ".join(f"{name} {whys[name]}" for name in names)
        if more := len(whys) - len(names):
            why += f"; and {more:,} more"
        advice = "Map what is needed, and set the rest aside with skip = true"
        return [NotChecked("tables", len(whys), f"{why}. {advice}.", names)]

    def _regroup(self, reads: list[_LogRead], needs: Needs, partitions: int) -> None:
        are_only_parts = [read.is_only_a_part(needs) for read in reads]
        step = partial(regroup_by_game, are_only_parts, self.settings.map.has_money, partitions)
        self.runner.regroup(step, partitions)

    def _take_overviews(self, reads: list[_LogRead], total: Tally) -> None:
        map = self.settings.map
        doubts_ids = total.doubts_deal_ids and not map.has_games
        doubted = [doubts_ids and read.is_one_table_of_hands for read in reads]
        needs_all = map.has_moves or map.has_money or map.has_games
        logs = [number for number in range(len(reads)) if needs_all or doubted[number]]
        if not logs:
            return
        for overviews in self.runner.look(partial(overviews_of, logs)):
            for number, overview in overviews.items():
                if not doubted[number]:
                    overview.misfit = None
                reads[number].overview.merge(overview)

    def _try_openings(self, reads: list[_LogRead], needs: Needs) -> None:
        for number, read in enumerate(reads):
            if read.hides_its_cut_deals:
                shapes = [each.shape(needs) for each in reads]
                step = partial(tried_openings, self.settings, shapes, number)
                for openings in self.runner.look(step):
                    read.overview.openings.add_tried(openings)

    def _check(self, shapes: list[LogShape], total: Tally) -> None:
        rows = self.counts.rows
        for share in self.runner.check(partial(check_partition, self.settings, shapes), total):
            done = round(share * rows)
            self.progress(f"{done:,} rows checked by deal", done, rows)

    def _add_notes(self, reads: list[_LogRead]) -> None:
        for read in reads:
            self.notes += read.notes
        self.notes += self.counts.notes
        self.notes += notes_on_idle_entries(
            self.settings.map, self.tables.layouts, self.tables.skipped
        )


def _page_name(log: Log, deal: str, step: int) -> str:
    """An id may hold anything, so only its plain letters are kept. The digest is unique."""
    letters = "-".join(re.findall("[A-Za-z0-9]+", deal))[:_LONGEST_ID_IN_A_NAME]
    digest = hashlib.sha256(ascii((log.path, deal, step)).encode()).hexdigest()
    return "-".join(filter(None, ["deal", letters, digest[:8]])) + ".html"


def _size_of(logs: list[Log]) -> int:
    return sum(source.size for log in logs for source in log.sources)
