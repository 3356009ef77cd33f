"""The exact search for a hand's best arrangement.

Take `2S 3S 4S 5H 6H JK 6S 6D 6C 2D 3C 7H 9S`. Each choice of pure sequences is tried as the
*opening*: `2S 3S 4S`, `5H 6H 7H`, and none. An opening is sure of some lives, and an extra life
never costs points, so its cost follows from the least value that the rest must leave outside melds.
For that, the first natural left is put in each meld that it can lead, or left out, or discarded,
and every position is solved once. With `2S 3S 4S` open and a second sequence needed, 6S leads
`6S 6D 6C` and 5H leads `5H 6H 7H`; the joker joins no two of 9S, 2D and 3C, so 14 are left.

Jokers are worth nothing, so where spare ones go matters only when no natural is left out. Then
the search runs again, STRICT, counting how many more jokers each meld can take.
"""

from rummy_referee.hands.search.bits import ALONE_SEQUENCE, LONG, NO_WAY, PRINTED, PURE, SEQUENCE
from rummy_referee.hands.search.holding import Holding, Meld, Run, Shapes

# Further bits of a need. DISCARD is multiplied by 1 + the least value that the discard may have.
STRICT, DISCARD = 4, 8
# What the first natural left is used for; 2 and up are its melds.
LEFT_OUT, DISCARDED = 0, 1
# A cost packs, from the top: points, INVALID, the deadwood, and the value outside melds.
POINTS_SHIFT, DEADWOOD_SHIFT, DEADWOOD_MASK, OUTSIDE_MASK = 17, 8, 255, 255
INVALID = 1 << 16
NO_COST = 1 << 30 | INVALID
# A solved position's key packs the pile, the jokers, the gaps for them, and the needs.
PILE_SHIFT, JOKERS_SHIFT, GAPS_SHIFT = 17, 12, 7
# Its answer packs the least value left, and the choice that gives it.
VALUE_SHIFT, CHOICE_MASK = 10, 1023


class Arranger(Holding):
    def __init__(self, shapes: Shapes, cards: list[int]) -> None:
        Holding.__init__(self, shapes, cards)
        self.is_limited = self.shapes.stand_ins < self.jokers
        self.values: list[int] = []
        self.value = 0
        self._add_up_values()
        self.pure: list[Meld] = []
        self._list_pure_sequences()
        self.led: list[list[Meld] | None] = [None] * (self.naturals + 1)
        self.solved: dict[int, int] = {}
        self.discards = len(cards) > self.shapes.hand_size
        self.opening: list[Meld] = []
        self.cost = NO_COST
        self.lives = 0
        self.best: tuple[list[Meld], int, int, int] = ([], 0, 0, 0)

    def arrangement(self) -> tuple[list[list[int]], int]:
        """The groups, with any cards outside melds last; and the discard, or -1."""
        self._open(0, self.pile, self.jokers, self.value, self.shapes.needs)
        opening, pile, jokers, needs = self.best
        melds: list[Meld] = []
        discard = self._retrace(pile, jokers, needs, melds)
        return self._groups(opening, melds, pile, discard)

    def worth(self) -> tuple[int, bool, int]:
        """The jokers, whether there is a pure sequence, and the best arrangement's deadwood."""
        self._open(0, self.pile, self.jokers, self.value, self.shapes.needs)
        return self.jokers, len(self.pure) > 0, self.cost >> DEADWOOD_SHIFT & DEADWOOD_MASK

    def best_without(self, place: int) -> tuple[int, int, int]:
        """The points, the value outside melds and the lives of the hand less one card, or -1."""
        pile, jokers, whole_value = self.pile, self.jokers, self.value
        if place >= 0:
            slot = self.places.index(place)
            pile -= self.bits[place]
            if slot < self.naturals:
                self.value -= self.values[slot]
            else:
                jokers -= 1
        self.cost, self.discards = NO_COST, False
        self._open(0, pile, jokers, self.value, self.shapes.needs)
        self.value = whole_value
        return self.cost >> POINTS_SHIFT, self.cost & OUTSIDE_MASK, self.lives

    def _add_up_values(self) -> None:
        for slot in range(self.naturals):
            rank = self.places[slot] % 13 + 1
            value = 10 if rank == 1 or rank > 10 else rank
            self.values.append(value)
            self.value += value * (self.pile >> 2 * slot & 3)

    def _list_pure_sequences(self) -> None:
        for slot in range(len(self.places)):
            place = self.places[slot]
            if self.pile >> 2 * slot & 3 == 3 and self.shapes.tunnelas >> place & 1:
                bits = 3
                self._add_pure(bits << 2 * slot, 3, 0)
            low, bits = place % 13 + 1, self.bits[place]
            for size in range(2, min(self.shapes.widest, 15 - low) + 1 if place < PRINTED else 0):
                bit = self.bits[place - low + 1 + (low + size - 2) % 13]
                if not bit:
                    break
                bits |= bit
                if size > 2:
                    self._add_pure(bits, size, low)

    def _add_pure(self, bits: int, size: int, low: int) -> None:
        meld = Meld(bits, size, size, SEQUENCE | (LONG if size > 3 else 0), low)
        meld.jokers = len(self.cards_in(bits, self.naturals, len(self.places)))
        self.pure.append(meld)

    def _value_of(self, bits: int) -> int:
        value = 0
        for slot in range(self.naturals):
            if bits >> 2 * slot & 3:
                value += (bits >> 2 * slot & 3) * self.values[slot]
        return value

    def _open(self, first: int, pile: int, jokers: int, value: int, needs: int) -> None:
        """Try the opening so far, and those that add to it."""
        if needs >= PURE or (needs & LONG and self.shapes.excused[1] == 1):
            at_hand = self.at_hand(pile)
            for index in range(len(self.pure) - 1, first - 1, -1):
                meld = self.pure[index]
                if not meld.bits & ~at_hand and self.cost & INVALID:
                    after = (needs - PURE if needs >= PURE else needs & ~SEQUENCE) & ~(
                        meld.gives & LONG
                    )
                    self.opening.append(meld)
                    self._open(
                        index,
                        pile - meld.bits,
                        jokers - meld.jokers,
                        value - self._value_of(meld.bits),
                        after,
                    )
                    self.opening.pop()
        if needs < PURE:
            self._try(pile, jokers, value, 2, needs)
        if needs:
            self._try(pile, jokers, value, 1 if needs < PURE else 0, 0)

    def _try(self, pile: int, jokers: int, value: int, lives: int, needs: int) -> None:
        excused, deadwood = self.shapes.excused[lives], 0
        if excused < 2:
            # Every card but the discard counts, so the discard must have the highest value.
            highest = self._highest_value(pile) if self.discards else 0
            deadwood = (value if excused else self.value) - highest
            needs += DISCARD * highest
        needs += DISCARD * self.discards
        if self._cost(lives, lives < 2, deadwood, 0) >= self.cost:
            return
        left = self._least(pile, jokers, 0, needs, 0)
        is_valid = lives == 2 and not left
        if is_valid and jokers and not self.shapes.loose_jokers:
            is_valid = not self._least(pile, jokers, 0, needs | STRICT, 0)
            needs |= STRICT * is_valid
        if left < NO_WAY:
            cost = self._cost(lives, not is_valid, left if excused == 2 else deadwood, left)
            if cost < self.cost:
                self.cost, self.lives = cost, lives
                self.best = (self.opening[:], pile, jokers, needs)

    def _cost(self, lives: int, is_invalid: bool, deadwood: int, outside: int) -> int:
        """Arrangements compare by points, then validity, deadwood and value outside melds."""
        points = self.shapes.points[lives][deadwood]
        return points << POINTS_SHIFT | INVALID * is_invalid | deadwood << DEADWOOD_SHIFT | outside

    def _highest_value(self, pile: int) -> int:
        highest = 0
        for slot in range(self.naturals):
            if pile >> 2 * slot & 3 and self.values[slot] > highest:
                highest = self.values[slot]
        return highest

    def _least(self, pile: int, jokers: int, joker_gaps: int, needs: int, slot: int) -> int:
        """The least value left outside melds. No slot before `slot` has a card."""
        stranded = 0
        while slot < self.naturals:
            copies = pile >> 2 * slot & 3
            if copies:
                if needs >= STRICT or self._fewest_jokers(slot) <= jokers:
                    break
                value = self.values[slot]
                stranded, pile = stranded + copies * value, pile - (copies << 2 * slot)
            slot += 1
        if slot == self.naturals and (not needs or (needs == STRICT and joker_gaps >= jokers)):
            return stranded
        key = self._key(pile, jokers, joker_gaps, needs)
        known = self.solved.get(key)
        if known is None:
            self.solved[key] = known = self._choose(pile, jokers, joker_gaps, needs, slot)
        choice = known
        return stranded + (choice >> VALUE_SHIFT)

    def _key(self, pile: int, jokers: int, joker_gaps: int, needs: int) -> int:
        return pile << PILE_SHIFT | jokers << JOKERS_SHIFT | joker_gaps << GAPS_SHIFT | needs

    def _fewest_jokers(self, slot: int) -> int:
        for meld in self._melds_of(slot):
            return meld.jokers
        return NO_WAY

    def _choose(self, pile: int, jokers: int, joker_gaps: int, needs: int, slot: int) -> int:
        """The least value, packed with the choice that gives it."""
        least, best, at_hand = NO_WAY, LEFT_OUT, self.at_hand(pile)
        choice = DISCARDED
        for meld in self._melds_of(slot):
            choice += 1
            if meld.jokers > jokers:
                break
            if not meld.bits & ~at_hand:
                more_gaps = (
                    min(joker_gaps + meld.joker_gaps, jokers - meld.jokers) if needs & STRICT else 0
                )
                left = self._least(
                    pile - meld.bits, jokers - meld.jokers, more_gaps, needs & ~meld.gives, slot
                )
                if left < least:
                    least, best = left, choice
                    if not left:
                        return best
        return self._unmelded(pile, jokers, joker_gaps, needs, slot, least << VALUE_SHIFT | best)

    def _unmelded(
        self, pile: int, jokers: int, joker_gaps: int, needs: int, slot: int, best: int
    ) -> int:
        """Whichever is least of `best`, discarding the card, and leaving it out."""
        if slot == self.naturals:
            may_discard = jokers and needs // DISCARD == 1
            if may_discard and not self._least(pile, jokers - 1, joker_gaps, needs % DISCARD, slot):
                return DISCARDED
            return best
        bit, value = self.bits[self.places[slot]], self.values[slot]
        if 0 < needs // DISCARD <= value + 1:
            left = self._least(pile - bit, jokers, joker_gaps, needs % DISCARD, slot)
            best = left << VALUE_SHIFT | DISCARDED if left < best >> VALUE_SHIFT else best
        if value < best >> VALUE_SHIFT and not needs & STRICT:
            left = value + self._least(pile - bit, jokers, joker_gaps, needs, slot)
            best = left << VALUE_SHIFT | LEFT_OUT if left < best >> VALUE_SHIFT else best
        return best

    def _melds_led_by(self, slot: int) -> list[Meld]:
        """Those that take the fewest jokers first. Past the last natural, those of jokers alone."""
        melds: list[Meld] = []
        if slot == self.naturals:
            self._add_jokers_alone(melds)
            return melds
        runs = self.runs_led_by(slot, self.jokers)
        if self.is_limited:  # Otherwise a wild card in its own place is as any other joker.
            self.add_wild_cards(runs, self.places[slot] // 13)
        self._add_runs(melds, runs)
        for bits, held in self.sets_led_by(slot):
            size = max(held, 3)
            if (held > 1 or self.is_limited) and size - held <= self.jokers:
                self._add(melds, Meld(bits, size, held, 0, 0), size - held, self.shapes.largest_set)
        for meld in self.pure:
            if meld.bits >> 2 * slot == 3:
                melds.insert(0, meld)
        return melds

    def _add_jokers_alone(self, melds: list[Meld]) -> None:
        for meld in self.pure:
            if meld.jokers == meld.size:
                melds.append(meld)
        if self.shapes.alone == ALONE_SEQUENCE:
            self._add_runs(melds, [(0, 1, 1, 0, 0)])
            for suit in range(4 if self.is_limited else 0):
                self._add_runs(melds, self.runs_of_wild_cards(suit))
        if self.shapes.alone:
            self._add(melds, Meld(0, 3, 0, 0, 0), 3, self.shapes.largest_set)

    def _add_runs(self, melds: list[Meld], runs: list[Run]) -> None:
        for bits, low, high, held, wilds in runs:
            longest = min(13, held + self.shapes.stand_ins)
            size = max(high - low + 1, 3)
            while size <= longest and size - held + wilds <= self.jokers:
                meld = Meld(bits, size, held, SEQUENCE | (LONG if size > 3 else 0), low)
                self._add(melds, meld, size - held + wilds, longest)
                if size > 3 or not self.shapes.needs & LONG:
                    break
                size += 1

    def _add(self, melds: list[Meld], meld: Meld, jokers: int, largest: int) -> None:
        meld.jokers, meld.joker_gaps = jokers, largest - meld.size
        index = len(melds)
        while index:
            before = melds[index - 1]
            if before.jokers < jokers or (before.jokers == jokers and before.held >= meld.held):
                break
            index -= 1
        melds.insert(index, meld)

    def _retrace(self, pile: int, jokers: int, needs: int, melds: list[Meld]) -> int:
        """List the melds behind an answer of `_least`. Returns the discard's slot, or -1."""
        slot, joker_gaps, discard = 0, 0, -1
        while slot < self.naturals or (needs and not (needs == STRICT and joker_gaps >= jokers)):
            if slot < self.naturals and not pile >> 2 * slot & 3:
                slot += 1
                continue
            choice = (
                self.solved.get(self._key(pile, jokers, joker_gaps, needs), LEFT_OUT) & CHOICE_MASK
            )
            if choice > DISCARDED:
                meld = self._melds_of(slot)[choice - 2]
                melds.append(meld)
                pile, jokers, needs = pile - meld.bits, jokers - meld.jokers, needs & ~meld.gives
                joker_gaps = min(joker_gaps + meld.joker_gaps, jokers) if needs & STRICT else 0
                continue
            if choice == DISCARDED:
                discard, needs = slot, needs % DISCARD
            if slot < self.naturals:
                pile -= self.bits[self.places[slot]]
            else:
                jokers -= 1
        return discard

    def _melds_of(self, slot: int) -> list[Meld]:
        melds = self.led[slot]
        if melds is None:
            melds = self.led[slot] = self._melds_led_by(slot)
        return melds

    def _groups(
        self, opening: list[Meld], melds: list[Meld], pile: int, slot: int
    ) -> tuple[list[list[int]], int]:
        """The opening, sequences and then sets. Spare jokers go to any meld that can take them."""
        spare = 0
        for meld in melds:
            pile, spare = pile - meld.bits, spare - (meld.size - meld.held)
        loose = self.cards_in(pile, 0, self.naturals)
        jokers = self.cards_in(pile, self.naturals, len(self.places))
        discard = -1
        if slot >= 0:
            discard = (
                jokers.pop() if slot == self.naturals else loose.pop(loose.index(self.places[slot]))
            )
        spare += len(jokers)
        sequences: list[list[int]] = []
        sets: list[list[int]] = []
        for meld in opening + melds:
            size = meld.size + min(meld.joker_gaps, spare)
            spare -= size - meld.size
            stand_ins = []
            for _ in range(size - meld.held):
                stand_ins.append(jokers.pop())
            (sequences if meld.gives else sets).append(self.lay_out(meld, size, stand_ins))
        return sequences + sets + ([loose + jokers] if loose or jokers else []), discard
