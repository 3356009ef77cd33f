"""How much of a log was checked, and why the rest was not.

A row is unchecked until a tally says that it judged it, so one that is lost on the way can never
pass for clean.
"""

from bisect import insort
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from rummy_referee.logs.rows import Origin
from rummy_referee.printing import counted
from rummy_referee.refusals import quote

IDS_LISTED = 20
_LONGEST_ID = 200
_MANY_DEALS, _GREAT_SHARE = 2, 0.1


class Gap(NamedTuple):
    """A reason for not checking something. In a report, `why` follows a count of `unit`."""

    what: str
    unit: str
    why: str


@dataclass(frozen=True)
class NotChecked:
    what: str
    count: int
    why: str
    ids: list[str] = field(default_factory=list)
    """The first deals, games or tables that it speaks of. A row with no id has none."""

    def __str__(self) -> str:
        return f"{self.what.replace('_', ' ').capitalize()}: {self.why}"


@dataclass(frozen=True)
class RowCoverage:
    """The last four add up to the first."""

    total: int
    checked: int
    set_aside: int
    unchecked: int
    unreadable: int

    @property
    def share_checked(self) -> str:
        """It is rounded down, so that nearly all never reads as all."""
        due = self.total - self.set_aside
        tenths = 1000 * self.checked // due if due else 0
        return f"{tenths / 10:g}% of the rows were checked ({self.checked:,} of {due:,})"

    def __str__(self) -> str:
        return (
            f"Of {counted(self.total, 'row')}: checked {self.checked:,}, set aside "
            f"{self.set_aside:,}, not checked {self.unchecked:,}, unreadable {self.unreadable:,}."
        )


@dataclass(frozen=True)
class Coverage:
    rows: RowCoverage


class _Case(NamedTuple):
    position: int
    name: str
    detail: str


@dataclass(slots=True)
class _Cases:
    """How often one gap was met, and the first deals that had it."""

    count: int = 0
    first: list[_Case] = field(default_factory=list)

    def would_list(self, position: int) -> bool:
        return len(self.first) < IDS_LISTED or position < self.first[-1].position

    def add(self, case: _Case) -> None:
        namesake = next((known for known in self.first if known.name == case.name), None)
        if namesake:
            self.first.remove(namesake)
        insort(self.first, min(case, namesake or case))
        del self.first[IDS_LISTED:]


@dataclass
class CoverageTally:
    """Those of different jobs merge in any order."""

    checked: int = 0
    set_aside: int = 0
    unreadable: int = 0
    repeats: int = 0
    """The deals and records that were logged again."""
    repeated_rows: int = 0
    resent_moves: int = 0
    deals: int = 0
    """All that the tally was given."""
    deals_unchecked: Counter[Gap] = field(default_factory=Counter)
    """The deals that were not judged at all, by their cause."""
    games: int = 0
    games_unchecked: Counter[Gap] = field(default_factory=Counter)
    """The games that were not judged, or whose wallet was not."""
    _gaps: defaultdict[Gap, _Cases] = field(default_factory=partial(defaultdict, _Cases))

    def add_gap(self, gap: Gap, origin: Origin, detail: str = "") -> None:
        """`detail` says what the log shows in this one case."""
        cases = self._gaps[gap]
        cases.count += 1
        name = origin.deal or origin.id
        if name and cases.would_list(origin.position):
            cases.add(_Case(origin.position, name[:_LONGEST_ID], detail))

    def add_unchecked_deal(self, gap: Gap, origin: Origin, detail: str = "") -> None:
        self.add_gap(gap, origin, detail)
        self.deals_unchecked[gap] += 1

    def add_unchecked_game(self, gap: Gap, origin: Origin, detail: str = "") -> None:
        self.add_gap(gap, origin, detail)
        self.games_unchecked[gap] += 1

    def merge(self, other: "CoverageTally") -> None:
        self.checked += other.checked
        self.set_aside += other.set_aside
        self.unreadable += other.unreadable
        self.repeats += other.repeats
        self.repeated_rows += other.repeated_rows
        self.resent_moves += other.resent_moves
        self.deals += other.deals
        self.deals_unchecked += other.deals_unchecked
        self.games += other.games
        self.games_unchecked += other.games_unchecked
        for gap, theirs in other._gaps.items():
            ours = self._gaps[gap]
            ours.count += theirs.count
            for case in theirs.first:
                ours.add(case)

    def add_rows_counted_once(self, repeated: int, resent: int) -> None:
        self.set_aside += repeated + resent
        self.repeated_rows += repeated
        self.resent_moves += resent

    @property
    def notes(self) -> list[str]:
        whats = []
        if self.repeats:
            whats.append(f"{counted(self.repeats, 'repeat')} of a deal or record")
        if self.repeated_rows:
            whats.append(f"{counted(self.repeated_rows, 'repeat')} of a row")
        if self.resent_moves:
            whats.append(f"{counted(self.resent_moves, 'move')} sent again at once")
        return [f"Set aside, so that each is counted once: {what}." for what in whats]

    def out_of(self, total: int) -> RowCoverage:
        unchecked = total - self.checked - self.set_aside - self.unreadable
        return RowCoverage(total, self.checked, self.set_aside, unchecked, self.unreadable)

    def not_checked(self) -> list[NotChecked]:
        listed = []
        for what in sorted({gap.what for gap in self._gaps}):
            own = {gap: self._gaps[gap] for gap in sorted(self._gaps) if gap.what == what}
            why = "; ".join(_in_words(gap, cases) for gap, cases in own.items())
            first = sorted(case for cases in own.values() for case in cases.first)
            ids = list(dict.fromkeys(case.name for case in first))[:IDS_LISTED]
            listed.append(NotChecked(what, sum(c.count for c in own.values()), f"{why}.", ids))
        return listed

    def warning(self) -> str | None:
        """A flaw in the log must not become a place to hide, so a common one is told first."""
        of_deals = _warning_of(self.deals_unchecked, self.deals)
        return of_deals or _warning_of(self.games_unchecked, self.games)


def _warning_of(unchecked: Counter[Gap], total: int) -> str | None:
    if not unchecked:
        return None
    count, gap = max((count, gap) for gap, count in unchecked.items())
    if count < max(_MANY_DEALS, _GREAT_SHARE * total):
        return None
    return (
        f"{count:,} of {total:,} {gap.unit}s were not checked, all for one cause: they are "
        f"{gap.unit}s {gap.why}. A fault in them would not show, so mend the log and run again."
    )


def _in_words(gap: Gap, cases: _Cases) -> str:
    words = f"{counted(cases.count, gap.unit)} {gap.why}"
    example = next((case for case in cases.first if case.detail), None)
    return f"{words} (in {quote(example.name)}, {example.detail})" if example else words


@dataclass(frozen=True, kw_only=True)
class Covered:
    """What the result of every check says of how much it saw."""

    complete: bool
    """Whether no row, game or file is unchecked or unreadable."""
    coverage: Coverage
    not_checked: list[NotChecked]
    warning: str | None = field(compare=False, metadata={"json": False})


def with_the_share(headline: str, covered: Covered) -> str:
    """A headline never speaks for rows that were not checked."""
    rows = covered.coverage.rows
    if covered.complete:
        return headline
    if rows.unchecked or rows.unreadable:
        return f"{headline}. Only {rows.share_checked}"
    if all(gap.what != "tables" for gap in covered.not_checked):
        return f"{headline}. Not every game was checked"
    return f"{headline}. A file of the log was not read"
