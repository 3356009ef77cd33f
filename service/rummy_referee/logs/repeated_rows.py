"""The rows of one deal that overlapping exports have logged twice."""

from collections import Counter
from typing import Any

from rummy_referee.logs.assembling import count_rows
from rummy_referee.logs.beginnings import FIRST_TIME
from rummy_referee.logs.columns import facts_of_a_player, facts_of_the_deal
from rummy_referee.logs.ordering import DEED, has_ties
from rummy_referee.logs.rows import DealRow, MoveRow, OtherRow, Rows, SeatRow


def drop_repeated_rows(rows: Rows) -> int:
    """Takes out the rows that are beyond doubt copies of others, and says how many they were."""
    if not (has_ties(rows.moves) or _may_repeat_facts(rows)):
        return 0
    before = count_rows(rows.moves, rows.others)
    rows.moves, rows.others = _each_move_once(rows.moves), _each_fact_once(rows.others)
    return before - count_rows(rows.moves, rows.others)


def _may_repeat_facts(rows: Rows) -> bool:
    """Apart from their moves, most deals have a row for each player, and at most one more."""
    of_moves = {row.position for row in rows.moves}
    others = [row for row in rows.others if row.origin.position not in of_moves]
    players = [row.player for row in others if isinstance(row, SeatRow)]
    has_more = len({row.origin.position for row in others}) > len(players) + 1
    return has_more or len(set(players)) < len(players)


class _RowsSeen:
    """It tells the first copy of each row from the later ones."""

    def __init__(self) -> None:
        self._in_each_file: Counter[tuple[str, Any]] = Counter()
        self._seen: set[tuple[Any, int]] = set()

    def is_first(self, content: Any, file: str, may_come_twice: bool) -> bool:
        """What may come twice in one file is a copy only if another file has it as often."""
        if may_come_twice:
            self._in_each_file[file, content] += 1
        key = content, self._in_each_file[file, content]
        is_first = key not in self._seen
        self._seen.add(key)
        return is_first


def _each_move_once(moves: list[MoveRow]) -> list[MoveRow]:
    """A number is one move's alone, but equal moves may be made at one time."""
    copies, kept = _RowsSeen(), []
    for row in moves:
        if row.order is None:
            kept.append(row)
            continue
        is_a_time = row.order >= FIRST_TIME
        if copies.is_first((row.order, DEED(row)), row.table.file, may_come_twice=is_a_time):
            kept.append(row)
    # Where one number is given to different moves, equal ones may share a number by chance.
    numbered = [row for row in kept if row.order is not None and row.order < FIRST_TIME]
    return moves if has_ties(numbered) else kept


def _each_fact_once(rows: list[OtherRow]) -> list[OtherRow]:
    copies = _RowsSeen()
    kept: list[OtherRow] = []
    for row in rows:
        if not isinstance(row, SeatRow | DealRow):
            kept.append(row)
            continue
        is_nameless = isinstance(row, SeatRow) and not row.player
        if copies.is_first(_content_of(row), row.origin.table.file, may_come_twice=is_nameless):
            kept.append(row)
    return kept


def _content_of(row: SeatRow | DealRow) -> tuple[Any, ...]:
    beside = row.origin.table.kind, row.origin.order, tuple(row.labels.items())
    if isinstance(row, DealRow):
        return beside, row.has_a_hand, facts_of_the_deal(row)
    return beside, row.player, tuple(row.faults), facts_of_a_player(row)
