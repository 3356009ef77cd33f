"""The exact search for how far a hand is from a win, and for the cards that bring it nearer.

A *plan* is some part-melds, with the rest of the places left to the `Filler`. Its distance is its
holes that no joker may fill (`hard`), plus the other gaps that the jokers held cannot fill. Take
`2S 3S 4S 5H 6H JK 6S 6D 6C 2D 3C 7H 9S`: with `2S 3S 4S`, `5H 6H 7H` and `6S 6D 6C`, four places
are left. One natural starts them and the joker takes one, so two cards are missing. A card helps
just if some nearest plan wants it.

Parts are tried best first, and a branch ends once its places left would cost too much at the
current rate. With a card to discard, each plan is credited to every card that it leaves unused.
"""

from rummy_referee.hands.search.bits import (
    ANY_NATURAL,
    ANY_WILD,
    MISSING,
    NO_FILL,
    OF_ONE_RANK,
    ONE_OF_EACH,
    PRINTED_JOKER,
    PURE,
    RATE_SCALE,
    REACH,
    SAME_RANK,
    SHORT,
    SUITED,
    TWIN,
)
from rummy_referee.hands.search.filling import Filler, Part
from rummy_referee.hands.search.holding import Shapes
from rummy_referee.hands.search.parts import Parts

LONE_RATE = 40  # That of one natural in a meld of three, the best that the filler can do.


class Nearest(Parts):
    """`distances`, `helpful` and `plans` go by the discard's slot, with one more for none."""

    def __init__(self, shapes: Shapes, cards: list[int]) -> None:
        Parts.__init__(self, shapes, cards)
        self.filler = Filler(shapes)
        self.held = len(cards)
        self.none = len(self.places)
        self.distances = [NO_FILL] * (self.none + 1)
        self.helpful = [0] * (self.none + 1)
        self.plans: list[list[Part]] = [[]] * (self.none + 1)
        self.chosen: list[Part] = []
        self.asked = (
            self.at_hand(self.pile) & ONE_OF_EACH if self.held > self.shapes.hand_size else 0
        )
        self.budget = self.shapes.hand_size
        self.wants_ties = True
        self.near: dict[int, list[int]] = {}

    def distance(self) -> int:
        """Of a hand with no card to discard. It is quicker than `search`."""
        self.wants_ties = False
        self._sweep()
        return self.distances[self.none]

    def search(self) -> dict[int, tuple[int, int]]:
        """The distance and the helpful cards, by the place of the discard; by -1 for none."""
        self._sweep()
        if self.held == self.shapes.hand_size:
            return {-1: (self.distances[self.none], self.helpful[self.none])}
        # No discard can cost more than one card.
        self.budget, self.asked, bit = min(self.distances) + 1, 0, 1
        for slot in range(self.none):
            if self.distances[slot] >= self.budget:
                self.asked |= bit << 2 * slot
        self._sweep()
        found = {}
        for slot in range(self.none):
            found[self.places[slot]] = self.distances[slot], self.helpful[slot]
        return found

    def plan(self, discard: int) -> tuple[list[tuple[list[int], int]], list[int]]:
        """One nearest win, as cards and the number missing for each meld; and the spare cards."""
        slot = self.none if discard < 0 else self.none - 1 - self.places[::-1].index(discard)
        pile, places, needs, joker_gaps, bit = (
            self.pile,
            self.shapes.hand_size,
            self.shapes.needs,
            0,
            1,
        )
        pile -= 0 if discard < 0 else bit << 2 * slot
        for part in self.plans[slot]:
            pile, places, needs, joker_gaps = (
                pile - part.bits,
                places - part.size,
                part.after(needs),
                joker_gaps + part.joker_gaps,
            )
        loose = self.cards_in(pile, 0, self.naturals)
        jokers = self.cards_in(pile, self.naturals, self.none)
        melds = []
        for part in self.plans[slot] + self.filler.choose(
            places, needs, len(loose), len(jokers) - joker_gaps
        ):
            stand_ins, jokers = jokers[: part.joker_gaps], jokers[part.joker_gaps :]
            lone = [loose.pop()] if part.held and not part.bits else []
            cards = lone + self.lay_out(part, part.size, stand_ins)
            melds.append((cards, part.size - len(cards)))
        return melds, loose + jokers

    def _sweep(self) -> None:
        naturals, shapes = self.held - self.jokers, self.shapes
        self._visit(self.parts, self.pile, shapes.hand_size, shapes.needs, naturals, self.jokers, 0)

    def _visit(
        self,
        parts: list[Part],
        pile: int,
        places: int,
        needs: int,
        naturals: int,
        spare: int,
        hard: int,
    ) -> None:
        """`spare` is the jokers left once all the gaps so far are filled, and may be below zero."""
        for index, part in enumerate(parts):
            allowed = RATE_SCALE * (self.budget - hard + spare)
            rate = part.rate if part.rate < LONE_RATE else LONE_RATE
            if places * rate > allowed or hard > self.budget:
                break
            left = places - part.size
            if (
                needs >= part.only_for
                and left * rate + part.cost <= allowed
                and (left > 2 or not left or self.shapes.loose_jokers)
                and hard + part.hard <= self.budget
                and (left or not part.after(needs))
            ):
                self._take_part(
                    parts, index, pile - part.bits, left, part.after(needs), naturals, spare, hard
                )
        # The filler's pure sequences each have two hard holes or more.
        if (
            places * LONE_RATE <= RATE_SCALE * (self.budget - hard + spare)
            and hard + 2 * (needs // PURE) <= self.budget
        ):
            self._finish(pile, places, needs, naturals, spare, hard)

    def _take_part(
        self,
        parts: list[Part],
        index: int,
        pile: int,
        places: int,
        needs: int,
        naturals: int,
        spare: int,
        hard: int,
    ) -> None:
        part, at_hand = parts[index], self.at_hand(pile)
        if self.held > self.shapes.hand_size and not at_hand & self.asked:
            return
        spare, hard = spare - part.jokers - part.joker_gaps, hard + part.hard
        usable: list[Part] = []
        # No later part can make up for one that costs more than this.
        rate, gone = part.rate if part.rate < LONE_RATE else LONE_RATE, ~at_hand
        highest_rate = (RATE_SCALE * (self.budget - hard + spare) - (places - 3) * rate) // 3
        for other in parts[index:] if places > 2 else usable:
            if other.rate > highest_rate:
                break
            if not other.bits & gone or (other.is_a_pair and pile & other.bits):
                usable.append(other)
        self.chosen.append(part)
        self._visit(usable, pile, places, needs, naturals - part.held + part.jokers, spare, hard)
        self.chosen.pop()

    def _finish(
        self, pile: int, places: int, needs: int, naturals: int, spare: int, hard: int
    ) -> None:
        if self.held == self.shapes.hand_size:
            self._weigh(pile, places, needs, naturals, spare, hard, self.none, self.none + 1)
            return
        if naturals:
            self._weigh(pile, places, needs, naturals - 1, spare, hard, 0, self.naturals)
        if (pile & 3 * self.asked) >> 2 * self.naturals:
            self._weigh(pile, places, needs, naturals, spare - 1, hard, self.naturals, self.none)

    def _weigh(
        self,
        pile: int,
        places: int,
        needs: int,
        naturals: int,
        spare: int,
        hard: int,
        first: int,
        last: int,
    ) -> None:
        """Finish the plan with the filler, and credit it to the discards from `first` to `last`."""
        filled = self.filler.fill(places, needs, naturals, spare)
        distance = hard + (-spare if spare < 0 else 0) + (filled & MISSING)
        if distance > self.budget:
            return
        wants, bit = self._wants(filled), 1
        if first == self.none:
            self._credit(first, distance, wants | self._around(pile, filled))
            self.budget = distance if distance and self.wants_ties else distance - 1
            return
        unused, slot = (self.at_hand(pile) & self.asked) >> 2 * first, first
        while unused and slot < last:
            if unused & 1:
                self._credit(slot, distance, wants | self._around(pile - (bit << 2 * slot), filled))
                self.budget = distance
                self.asked -= 0 if distance else bit << 2 * slot
            unused, slot = unused >> 2, slot + 1

    def _credit(self, slot: int, distance: int, wants: int) -> None:
        if distance < self.distances[slot]:
            self.distances[slot], self.helpful[slot], self.plans[slot] = distance, 0, self.chosen[:]
        if distance:
            self.helpful[slot] |= wants

    def _wants(self, filled: int) -> int:
        wants, jokers = 0, self.shapes.jokers
        for part in self.chosen:
            wants |= part.wants | (part.if_short if filled & SHORT else 0)
        wants |= jokers if filled & SHORT else 0
        wants |= SUITED & ~jokers if filled & ANY_NATURAL else 0
        wants |= SUITED & jokers if filled & ANY_WILD else 0
        return wants | (SUITED + 1 if filled & PRINTED_JOKER else 0)

    def _around(self, pile: int, filled: int) -> int:
        """What would join a natural that is alone in its meld. Any that is left could be it."""
        if filled < SAME_RANK or not self.wants_ties:
            return 0
        near, wants = self.near.get(filled // SAME_RANK) or self._near_each(filled), 0
        for slot in range(self.naturals):
            if pile >> 2 * slot & 3:
                cards = near[slot]
                wants |= cards
        return wants

    def _near_each(self, filled: int) -> list[int]:
        near, size, card = [], 13, 1
        while size > 2 and not filled & REACH << size:
            size -= 1
        for place in self.places[: self.naturals]:
            suit, rank = place // 13, place % 13 + 1
            cards = OF_ONE_RANK << rank - 1 if filled & SAME_RANK else 0
            if size > 2:
                cards |= self.within_reach(suit, rank, rank, size)
                cards |= self.within_reach(suit, 14, 14, size) if rank == 1 else 0
            near.append(cards | card << place if filled & TWIN else cards & ~(card << place))
        self.near[filled // SAME_RANK] = near
        return near
