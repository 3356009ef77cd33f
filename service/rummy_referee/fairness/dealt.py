"""Gathering a log's hands into deals, each deal once, at about a hundred bytes a hand."""

import hashlib
from array import array
from collections.abc import Callable, Iterator
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from rummy_referee.fairness.play import Play
from rummy_referee.fairness.rows import Dealt, Hand, Unreadable, read_all
from rummy_referee.files.lines import Broken
from rummy_referee.hands.notation import read_wild_joker
from rummy_referee.hands.rules import MOST_PLAYERS, Rules
from rummy_referee.logs.jobs import Jobs, chunks_of
from rummy_referee.logs.period import Period
from rummy_referee.logs.reading import Reading
from rummy_referee.logs.rows import FAIRNESS_NEEDS, Row, passed_over
from rummy_referee.logs.sources import Source
from rummy_referee.refusals import quote

_T = TypeVar("_T")

WIDTH, NO_CARD = 21, 53
MOST_LISTED = 1000


class Skipped(NamedTuple):
    source: str
    line: int
    why: str


class Numbering(dict[_T, int], Generic[_T]):
    """Gives each new value the next number."""

    def __missing__(self, value: _T) -> int:
        self[value] = number = len(self)
        return number


class DealtLog:
    """Arrays with an entry for each hand, or for each deal. Names are numbered."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self.rows = self.unreadable = self.other_records = self.repeats = 0
        self.skipped: list[Skipped] = []
        self.cut_short: list[str] = []
        self.period = Period()
        self.players, self.sources, self.wild_jokers = (Numbering[str]() for _ in range(3))
        self.tables = Numbering[tuple[Rules, bool]]()
        self.values = [Numbering[str]({"": 0}) for _ in reading.map.extras]
        self.deal, self.player, self.seat, self._before = (array("i") for _ in range(4))
        self.groups = [array("i") for _ in reading.map.extras]
        self.cards, self.measures = bytearray(), bytearray()
        self.names: list[str] = []
        self.source, self.line, self.wild_joker, self.table, self._last = (
            array("i") for _ in range(5)
        )
        self.plays: dict[int, Play] = {}
        self._replays: dict[bytes, tuple[int, ...]] = {}
        self._in_file: dict[str, int] = {}
        self._unseated: dict[str, int] = {}

    def read(self, source: Source, jobs: Jobs, on_progress: Callable[[int], None]) -> None:
        rows = source.rows(FAIRNESS_NEEDS, self._reading.map)
        chunks = ((chunk, [row.content for row in chunk]) for chunk in chunks_of(rows))
        ends_badly = False
        for chunk, results in jobs.run(partial(read_all, self._reading), chunks):
            for row, result in zip(chunk, results, strict=True):
                self._add(row, result)
                for column in result.passed_over if isinstance(result, Dealt) else ():
                    source.note(passed_over(source.name, column))
                if isinstance(row.content, Broken) and row.content.is_final:
                    self.cut_short.append(row.source)
            ends_badly = isinstance(results[-1], Unreadable)
            on_progress(self.rows)
        if ends_badly and source.ends_mid_line and source.name not in self.cut_short:
            self.cut_short.append(source.name)
        self._in_file, self._unseated = {}, {}

    def _add(self, row: Row, result: Dealt | Unreadable | None) -> None:
        self.rows += 1
        if result is None:
            self.other_records += 1
        elif isinstance(result, Unreadable):
            self._skip(row, *result)
        else:
            self.period.add(result.time)
            if result.play:
                self._add_replay(row, result, result.play)
            else:
                self._add_row(row, result)

    def _skip(self, row: Row, why: str, deal: str = "") -> None:
        self.unreadable += 1
        if len(self.skipped) < MOST_LISTED:
            self.skipped.append(Skipped(row.source, row.line, why))
        if deal:  # It takes its seat, so that those after it keep theirs.
            self._unseated[deal] = self._unseated.get(deal, 0) + 1

    def _add_replay(self, row: Row, dealt: Dealt, play: Play) -> None:
        """Retries and live calls log a deal many times. Its cards played anew are evidence."""
        hands = repr([(hand.player, sorted(hand.places)) for hand in dealt.hands])
        key = hashlib.blake2b(hands.encode(), digest_size=12).digest()
        for deal in self._replays.get(key, ()):
            shorter, longer = sorted((self.plays[deal], play), key=lambda each: len(each.moves))
            if longer.moves.startswith(shorter.moves):
                self.plays[deal] = longer
                self.repeats += 1
                return
        deal = self._new_deal(row, dealt)
        self.plays[deal] = play
        self._replays[key] = (deal, *self._replays.get(key, ())[:100])
        for seat, hand in enumerate(dealt.hands, start=1):
            self._add_hand(deal, hand, seat)

    def _add_row(self, row: Row, dealt: Dealt) -> None:
        (hand,), deal = dealt.hands, self._in_file.get(dealt.deal)
        if deal is None:
            deal = self._in_file[dealt.deal] = self._new_deal(row, dealt)
        others = list(self._hands_of(deal))
        own = [index for index in others if self.player[index] == self.players.get(hand.player)]
        if own and self._cards_of(own[0]) == hand.places:
            self.repeats += 1
        elif (
            why := f"already has a hand for {quote(hand.player)}"
            if own
            else self._why_not_in(deal, dealt, len(others))
        ):
            self._skip(row, f"Deal {quote(dealt.deal)} {why}. Does each deal have its own id?")
        else:
            self._add_hand(deal, hand, 1 + len(others) + self._unseated.get(dealt.deal, 0))

    def _why_not_in(self, deal: int, dealt: Dealt, hands: int) -> str | None:
        if self.wild_jokers[dealt.wild_joker] != self.wild_joker[deal]:
            first = list(self.wild_jokers)[self.wild_joker[deal]]
            if read_wild_joker(first).rank != read_wild_joker(dealt.wild_joker).rank:
                return f"has another wild joker on line {self.line[deal]}"
        if self.table[deal] not in (
            self.tables.get((dealt.rules, stated)) for stated in (True, False)
        ):
            return f"has other rules on line {self.line[deal]}"
        return f"has over {MOST_PLAYERS} hands" if hands == MOST_PLAYERS else None

    def _new_deal(self, row: Row, dealt: Dealt) -> int:
        self.names.append(dealt.deal)
        self.source.append(self.sources[row.source])
        self.line.append(row.line)
        self.wild_joker.append(self.wild_jokers[dealt.wild_joker])
        self.table.append(self.tables[dealt.rules, dealt.is_stated])
        self._last.append(-1)
        return len(self.names) - 1

    def _add_hand(self, deal: int, hand: Hand, seat: int) -> None:
        self._before.append(self._last[deal])
        self._last[deal] = len(self.deal)
        self.deal.append(deal)
        self.player.append(self.players[hand.player])
        self.seat.append(seat if hand.seat is None else hand.seat)
        self.cards += hand.places.ljust(WIDTH, bytes([NO_CARD]))
        self.measures += hand.measures
        for column, groups in enumerate(self.groups):
            groups.append(self.values[column][hand.groups[column]] if hand.groups else 0)

    def _cards_of(self, hand: int) -> bytes:
        return bytes(self.cards[WIDTH * hand : WIDTH * (hand + 1)]).rstrip(bytes([NO_CARD]))

    def _hands_of(self, deal: int) -> Iterator[int]:
        hand = self._last[deal]
        while hand >= 0:
            yield hand
            hand = self._before[hand]
