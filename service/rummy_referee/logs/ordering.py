"""The orders in which a deal's rows of moves can be read."""

from collections.abc import Iterator
from itertools import chain, groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

from rummy_referee.logs.beginnings import FIRST_TIME
from rummy_referee.logs.rows import MoveRow

_ORDER = attrgetter("order")
DEED = attrgetter("player", "move", "card", "pile", "drawn", "groups", "cards")
"""It gives what a row says was done, apart from when."""


class RowSequence(NamedTuple):
    """One way to read the rows, and how many it leaves out."""

    rows: list[MoveRow]
    repeated: int = 0
    resent: int = 0
    is_renumbered: bool = False
    """Whether its rows were given a new `order`, since each file had numbered them anew."""


def sequences_of(rows: list[MoveRow], each_deal_counts: bool) -> list[RowSequence]:
    """The rows are in the log's order. A later sequence is for use where no earlier one follows.

    `each_deal_counts` says that most deals of the log number their own moves from the start.
    """
    sequences, is_tied = [], has_ties(rows)
    for ordered in _in_order(rows, is_tied):
        sequences.append(RowSequence(ordered))
        once = _without_repeats(ordered, is_tied)
        if repeated := len(ordered) - len(once):
            sequences.append(RowSequence(once, repeated))
        sequences += _sent_once(sequences[-1])
    exports = _numbered_exports(rows, each_deal_counts)
    joined = _joined(exports)
    if joined and joined != sequences[0].rows:
        renumbered, repeated = _renumbered(joined, exports), len(rows) - len(joined)
        sequences.append(RowSequence(renumbered, repeated, is_renumbered=True))
        sequences += _sent_once(sequences[-1])
    return sequences


def _sent_once(sequence: RowSequence) -> Iterator[RowSequence]:
    """It yields the sequence without the moves that were sent again, if it has any."""
    kept = _without_resends(sequence.rows)
    if resent := len(sequence.rows) - len(kept):
        yield sequence._replace(rows=kept, resent=resent)


def _without_resends(rows: list[MoveRow]) -> list[MoveRow]:
    kept = rows[:1]
    for previous, row in pairwise(rows):
        # The word alone tells most rows apart, and is far quicker to compare.
        if row.move != previous.move or DEED(row) != DEED(previous):
            kept.append(row)
    return kept


def has_ties(rows: list[MoveRow]) -> bool:
    """Whether two rows have the same `order`. Rows with none do not count."""
    orders = [row.order for row in rows if row.order is not None]
    return len(set(orders)) < len(orders)


def _in_order(rows: list[MoveRow], is_tied: bool) -> Iterator[list[MoveRow]]:
    """The rows by their `order`, and then those of tables that have none.

    Rows of one time keep the file's order, or its reverse where the newest row is first. Where
    nothing shows which is first, either may do.
    """
    ordered = [row for row in rows if row.order is not None]
    unordered = [row for row in rows if row.order is None] if len(ordered) < len(rows) else []
    if not is_tied:
        yield sorted(ordered, key=_ORDER) + unordered
        return
    files, trend = _by_file(ordered), _trend_of(ordered)
    if trend >= 0:
        yield sorted(chain.from_iterable(files), key=_ORDER) + unordered
    if trend <= 0:
        yield sorted(chain.from_iterable(map(reversed, files)), key=_ORDER) + unordered


def _by_file(rows: list[MoveRow]) -> list[list[MoveRow]]:
    """The file whose moves come earliest is first, whatever its name."""
    files = [list(own) for _, own in groupby(rows, attrgetter("table"))]
    return sorted(files, key=lambda own: (min(map(_ORDER, own)), max(map(_ORDER, own))))


def _trend_of(rows: list[MoveRow]) -> int:
    """How much more often `order` rises than falls, from one row of a file to the next."""
    trend = 0
    for earlier, later in pairwise(rows):
        if earlier.table == later.table and earlier.order != later.order:
            trend += 1 if _ORDER(earlier) < _ORDER(later) else -1
    return trend


def _without_repeats(rows: list[MoveRow], is_tied: bool) -> list[MoveRow]:
    """As if the rows came from exports that overlap."""
    if rows and rows[0].order is None:
        return _joined(_runs_in(rows))
    if not is_tied:
        return rows
    return list({(row.order, DEED(row)): row for row in rows}.values())


def _numbered_exports(rows: list[MoveRow], each_deal_counts: bool) -> list[list[MoveRow]]:
    """The rows of each file in their order, if several files may each have numbered their own."""
    if not rows or rows[0].table == rows[-1].table:
        return []
    if any(row.order is None or row.order >= FIRST_TIME for row in rows):
        return []
    files = [sorted(own, key=_ORDER) for _, own in groupby(rows, attrgetter("table"))]
    are_shards = each_deal_counts and any(map(_skips_a_number, files))
    return [] if are_shards else files


def _skips_a_number(rows: list[MoveRow]) -> bool:
    return bool(_ORDER(rows[-1]) - _ORDER(rows[0]) >= len(rows))


def _renumbered(rows: list[MoveRow], exports: list[list[MoveRow]]) -> list[MoveRow]:
    """An export that has the first move far from its own start shows that the deal was not cut."""
    start = max(_ORDER(first) for first, *_ in exports if DEED(first) == DEED(rows[0]))
    return [row._replace(order=start + index) for index, row in enumerate(rows)]


def _runs_in(rows: list[MoveRow]) -> list[list[MoveRow]]:
    """An export ends where its file does, or where its own first move comes again."""
    runs: list[list[MoveRow]] = []
    for row in rows:
        if not runs or row.table != runs[-1][0].table or _starts_again(row, runs[-1][0]):
            runs.append([])
        runs[-1].append(row)
    return runs


def _starts_again(row: MoveRow, first: MoveRow) -> bool:
    """Moves with no card are too much alike to tell."""
    return row.card is not None and row.card is first.card and DEED(row) == DEED(first)


def _joined(runs: list[list[MoveRow]]) -> list[MoveRow]:
    """Each deed is spelt as one letter, so that overlaps can be sought as they are in texts."""
    if len(runs) == 1:
        return runs[0]
    letters: dict[object, str] = {}
    rows: list[MoveRow] = []
    played = ""
    for run in runs:
        more = "".join([letters.setdefault(DEED(row), chr(len(letters))) for row in run])
        if more in played:
            continue
        after, before = _overlap(played, more), _overlap(more, played)
        if played in more:
            rows, played = run, more
        elif after >= before:
            rows, played = rows + run[after:], played + more[after:]
        else:
            rows, played = run + rows[before:], more + played[before:]
    return rows


def _overlap(first: str, second: str) -> int:
    """The length of the longest end of the first that is also the start of the second."""
    for length in range(min(len(first), len(second)), 0, -1):
        if first.endswith(second[:length]):
            return length
    return 0
