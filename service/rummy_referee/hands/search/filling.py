"""Filling the places of a win that no two held cards share: melds of one natural, or of none.

Any natural serves as well as another here, so the answer depends only on a few counts, and is kept
for all hands under the same rules. An answer is the cards missing, plus flags for what would help.
"""

from rummy_referee.hands.search.bits import (
    ALONE_SEQUENCE,
    ANY_NATURAL,
    ANY_WILD,
    LONG,
    MISSING,
    NO_FILL,
    PRINTED,
    PRINTED_JOKER,
    PURE,
    RATE_SCALE,
    REACH,
    SAME_RANK,
    SEQUENCE,
    SHORT,
    TWIN,
)
from rummy_referee.hands.search.holding import Meld, Shapes

# The key of a known answer packs the four counts.
PLACES_SHIFT, NEEDS_SHIFT, NATURALS_SHIFT = 12, 8, 5


class Part(Meld):
    """Part of a meld. Jokers may fill `joker_gaps` of its holes; the rest are `hard`.

    `jokers` counts only the wild cards in their own place. Drawing one of `wants` always helps,
    and one of `if_short` only where the jokers held do not fill all the gaps.
    """

    def has_holes(self, joker_gaps: int, wants: int) -> "Part":
        self.joker_gaps, self.hard = joker_gaps, self.size - self.held - joker_gaps
        self.wants = wants if self.hard else 0
        self.if_short = wants - self.wants
        self.cost = RATE_SCALE * (self.size - self.held + self.jokers)
        self.rate = self.cost // self.size
        self.only_for = 0  # The least need for which it is worth trying.
        self.is_a_pair = self.held == 2 and self.gives == PURE | SEQUENCE and not self.low
        return self

    def after(self, needs: int) -> int:
        if self.gives & PURE and needs >= PURE:
            return (needs - PURE) & ~(self.gives & LONG)
        return needs & ~(self.gives & (SEQUENCE | LONG))


class Filler:
    def __init__(self, shapes: Shapes) -> None:
        self.shapes = shapes
        self.parts: list[Part] = []

    def fill(self, places: int, needs: int, naturals: int, jokers: int) -> int:
        """`jokers` is how many are spare, and below zero where they have already run short."""
        if places <= 0:  # Below zero, a part was too large for what was left.
            return NO_FILL if needs or places else SHORT * (jokers < 0)
        naturals = places // 3 if 3 * naturals > places else naturals
        jokers = places if jokers > places else -1 if jokers < 0 else jokers
        key = places << PLACES_SHIFT | needs << NEEDS_SHIFT | naturals << NATURALS_SHIFT
        key |= jokers + 1
        known = self.shapes.fills.get(key)
        if known is None:
            self.shapes.fills[key] = known = self._best(places, needs, naturals, jokers)
        return known

    def choose(self, places: int, needs: int, naturals: int, jokers: int) -> list[Part]:
        """The parts behind an answer of `fill`."""
        chosen = []
        while places:
            missing = self.fill(places, needs, naturals, jokers) & MISSING
            for part in self._parts():
                if self._with(part, places, needs, naturals, jokers) & MISSING == missing:
                    break
            chosen.append(part)
            places, needs = places - part.size, part.after(needs)
            naturals, jokers = naturals - part.held, jokers - part.joker_gaps
        return chosen

    def _best(self, places: int, needs: int, naturals: int, jokers: int) -> int:
        best = NO_FILL
        for part in self._parts():
            filled = self._with(part, places, needs, naturals, jokers)
            if filled & MISSING < best & MISSING:
                best = filled
            elif filled & MISSING == best & MISSING:
                best |= filled
        return best

    def _with(self, part: Part, places: int, needs: int, naturals: int, jokers: int) -> int:
        if part.size > places or part.held > naturals:
            return NO_FILL
        rest = self.fill(
            places - part.size, part.after(needs), naturals - part.held, jokers - part.joker_gaps
        )
        if rest & MISSING == NO_FILL:
            return NO_FILL
        missing = part.hard + max(part.joker_gaps - max(jokers, 0), 0)
        return rest + missing | part.wants | (part.if_short if rest & SHORT else 0)

    def _parts(self) -> list[Part]:
        if not self.parts:
            shapes = self.shapes
            # Where jokers alone are no meld, a long run of them cannot be split off.
            longest = shapes.widest if shapes.alone or shapes.loose_jokers else shapes.hand_size
            for size in range(3, longest + 1):
                self._add_runs(size)
                if size <= shapes.largest_set:
                    self._add_sets(size)
            if shapes.tunnelas & 1:
                self._add(3, 1, PURE | SEQUENCE, 0, TWIN)
            if shapes.tunnelas >> PRINTED:
                self._add(3, 0, PURE | SEQUENCE, 0, PRINTED_JOKER)
            if shapes.loose_jokers:
                self._add(1, 0, 0, 1, 0)
        return self.parts

    def _add_runs(self, size: int) -> None:
        gives, most = SEQUENCE | (LONG if size > 3 else 0), self.shapes.stand_ins
        self._add(size, 1, gives | PURE, 0, REACH << size)
        self._add(size, 1, gives, min(size - 1, most), REACH << size)
        self._add(size, 0, gives | PURE, 0, ANY_NATURAL | ANY_WILD)
        self._add(size, 0, gives, min(size - 1, most), ANY_NATURAL | ANY_WILD * (size - 1 > most))
        if self.shapes.alone == ALONE_SEQUENCE:
            self._add(size, 0, gives, min(size, most), ANY_WILD)

    def _add_sets(self, size: int) -> None:
        self._add(size, 1, 0, size - 1, SAME_RANK)
        self._add(size, 0, 0, size - 1, ANY_NATURAL)
        if self.shapes.alone:
            self._add(size, 0, 0, size, 0)

    def _add(self, size: int, held: int, gives: int, joker_gaps: int, wants: int) -> None:
        part = Part(0, size, held, gives, 0)
        self.parts.append(part.has_holes(joker_gaps, wants))
