"""A hand's part-melds: each two or more cards that fit a meld, or wild cards in their place."""

from rummy_referee.hands.search.bits import (
    ALONE_SEQUENCE,
    LONG,
    OF_ONE_RANK,
    PURE,
    RATE_SCALE,
    SEQUENCE,
)
from rummy_referee.hands.search.filling import Part
from rummy_referee.hands.search.holding import Holding, Run, Shapes

ONE_SUIT = (1 << 13) - 1


class Parts(Holding):
    """`parts` is in order of `rate`: sixtieths of a card that each place takes beyond naturals."""

    def __init__(self, shapes: Shapes, cards: list[int]) -> None:
        Holding.__init__(self, shapes, cards)
        self.is_limited = self.shapes.stand_ins <= self.jokers  # One more joker may be drawn.
        self.longest = self.shapes.widest
        if not (self.shapes.alone or self.shapes.loose_jokers) and self.jokers > 1:
            self.longest = min(self.shapes.hand_size, self.jokers + 5)
        self.by_rate: list[list[Part] | None] = [None] * (RATE_SCALE + 1)
        self._list_parts()
        self.parts: list[Part] = []
        self._sort_parts()

    def _sort_parts(self) -> None:
        for alike in self.by_rate:
            if alike is not None:
                self.parts += alike

    def within_reach(self, suit: int, low: int, high: int, size: int) -> int:
        """The cards of every run of that size which has those ranks in it."""
        first, last, ranks = max(high - size + 1, 1), min(low + size - 1, 14), 1
        ranks = (ranks << last) - (ranks << first - 1)
        return ((ranks | ranks >> 13) & ONE_SUIT) << 13 * suit

    def _list_parts(self) -> None:
        for slot in range(self.naturals):
            runs = self.runs_led_by(slot, 13)
            self.add_wild_cards(runs, self.places[slot] // 13)
            self._add_runs(runs, self.places[slot] // 13)
            self._add_sets(slot)
        for suit in range(4 if self.jokers else 0):
            self._add_runs(self.runs_of_wild_cards(suit), suit)
        for slot in range(len(self.places) if self.shapes.tunnelas else 0):
            self._add_tunnelas(slot)

    def _add_runs(self, runs: list[Run], suit: int) -> None:
        for bits, low, high, held, wilds in runs:
            if held > 1 or wilds:
                own = self._cards_of(bits)
                for size in range(max(high - low + 1, 3), self.longest + 1):
                    self._add_run(
                        bits,
                        size,
                        held,
                        wilds,
                        low,
                        self.within_reach(suit, low, high, size) & ~own,
                    )

    def _add_run(self, bits: int, size: int, held: int, wilds: int, low: int, wants: int) -> None:
        gives, holes, most = (
            SEQUENCE | (LONG if size > 3 else 0),
            size - held,
            self.shapes.stand_ins,
        )
        if size <= self.shapes.widest:
            pure = self._add(self._new(bits, size, held, gives | PURE, low), wilds, 0, wants)
            # Otherwise the same cards serve at least as well in an impure sequence.
            pure.only_for = PURE if held > wilds and holes else 0
        if not holes or (wilds and not self.is_limited):
            return
        if held == wilds and self.shapes.alone != ALONE_SEQUENCE:  # One hole is for a natural.
            holes, wants = holes - 1, wants if holes - 1 > most else wants & ~self.shapes.jokers
        self._add(self._new(bits, size, held, gives, low), wilds, min(holes, most), wants)

    def _add_sets(self, slot: int) -> None:
        for bits, held in self.sets_led_by(slot):
            if held > 1:
                wants = OF_ONE_RANK << self.places[slot] % 13
                wants &= ~self._cards_of(bits)
                for size in range(max(held, 3), min(self.shapes.largest_set, 5) + 1):
                    self._add(
                        self._new(bits, size, held, 0, 0),
                        0,
                        size - held,
                        wants if size > held else 0,
                    )

    def _add_tunnelas(self, slot: int) -> None:
        place, is_wild, card = self.places[slot], slot >= self.naturals, 1
        for held in range(2 - is_wild, (self.pile >> 2 * slot & 3) + 1):
            if self.shapes.tunnelas >> place & 1:
                part = self._new(held << 2 * slot, 3, held, PURE | SEQUENCE, 0)
                self._add(part, held * is_wild, 0, card << place if held < 3 else 0)

    def _new(self, bits: int, size: int, held: int, gives: int, low: int) -> Part:
        """Compiled, this avoids a Python call, which would be a large share of the search."""
        part = Part.__new__(Part)
        part.bits, part.size, part.held, part.gives, part.low = bits, size, held, gives, low
        return part

    def _add(self, part: Part, wilds: int, joker_gaps: int, wants: int) -> Part:
        part.jokers = wilds
        part.has_holes(joker_gaps, wants if part.size > part.held else 0)
        alike = self.by_rate[part.rate]
        if alike is None:
            self.by_rate[part.rate] = [part]
        else:
            alike.append(part)
        return part

    def _cards_of(self, bits: int) -> int:
        cards, card, slot = 0, 1, 0
        while bits:
            if bits & 1:
                place = self.places[slot]
                cards |= card << place
            bits, slot = bits >> 2, slot + 1
        return cards
