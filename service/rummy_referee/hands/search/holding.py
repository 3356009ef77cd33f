"""One hand as a pile, and the cards in it that could share a meld. Both searches start here.

A long run splits into runs of three to five, or six where a long one is needed, so no run need
have its naturals further apart than that. Wild cards may lie further out, in their own places.
"""

from rummy_referee.hands.search.bits import LONG, ONE_OF_EACH, PRINTED

Run = tuple[int, int, int, int, int]
"""Held cards of a suit: their bits, lowest and highest rank, how many, and how many are wild."""


class Shapes:
    """What may be melded and what a hand needs. `Melding` makes one, and explains each number."""

    def __init__(
        self,
        *,
        hand_size: int,
        jokers: int,
        tunnelas: int,
        needs: int,
        stand_ins: int,
        largest_set: int,
        alone: int,
        loose_jokers: bool,
        excused: list[int],
        points: list[list[int]],
        fills: dict[int, int],
    ) -> None:
        self.hand_size = hand_size
        self.jokers = jokers
        self.tunnelas = tunnelas
        self.needs = needs
        self.stand_ins = stand_ins
        self.largest_set = largest_set
        self.alone = alone
        self.loose_jokers = loose_jokers
        self.excused = excused
        self.points = points
        self.fills = fills
        self.widest = 6 if needs & LONG else 5


class Meld:
    """`held` cards stand for themselves. A run's start at rank `low`, which is 0 for others."""

    def __init__(self, bits: int, size: int, held: int, gives: int, low: int) -> None:
        self.bits = bits
        self.size = size
        self.held = held
        self.gives = gives
        self.low = low
        self.jokers = 0  # All that it takes, those in their own place too.
        self.joker_gaps = 0  # How many more jokers it can take.


class Holding:
    """Naturals have the first slots, in deck order. Printed jokers have a slot for every three."""

    def __init__(self, shapes: Shapes, cards: list[int]) -> None:
        self.shapes = shapes
        self.places: list[int] = []
        self.bits = [0] * (PRINTED + 1)
        self.pile = 0
        self.jokers = 0
        self.naturals = 0
        cards = sorted(cards)
        self._take(cards, 0)
        self.naturals = len(self.places)
        self._take(cards, 1)

    def _take(self, cards: list[int], are_jokers: int) -> None:
        last, copies, bit = -1, 0, 0
        for place in cards:
            if self.shapes.jokers >> place & 1 == are_jokers:
                if place != last or copies == 3:
                    last, copies, bit = place, 0, 1
                    bit <<= 2 * len(self.places)
                    self.bits[place] = bit
                    self.places.append(place)
                self.pile += bit
                self.jokers += are_jokers
                copies += 1

    def at_hand(self, pile: int) -> int:
        """The bits that a meld may have: a slot's low one for a card, and both for a tunnela."""
        return (pile | pile >> 1) & ONE_OF_EACH | (pile & pile >> 1 & ONE_OF_EACH) << 1

    def runs_led_by(self, slot: int, most_gaps: int) -> list[Run]:
        """Each choice of naturals whose first in deck order is that slot's."""
        place = self.places[slot]
        rank = place % 13 + 1
        runs = [(self.bits[place], rank, rank, 1, 0)]
        for other in range(slot + 1, self.naturals):
            above = self.places[other]
            step = above - place
            if step >= self.shapes.widest or rank + step > 13:
                break
            self._grow(runs, above, rank + step, 0, most_gaps)
        if rank == 1:
            high = [(self.bits[place], 14, 14, 1, 0)]
            for rank in range(13, 14 - self.shapes.widest, -1):
                if self.bits[place + rank - 1] and not self.shapes.jokers >> (place + rank - 1) & 1:
                    self._grow(high, place + rank - 1, rank, 0, most_gaps)
            runs += high
        return runs

    def add_wild_cards(self, runs: list[Run], suit: int) -> None:
        """Add each run again with each choice of the suit's wild cards in their own places."""
        for slot in range(self.naturals, len(self.places)):
            place = self.places[slot]
            if place // 13 == suit:
                self._grow(runs, place, place % 13 + 1, 1, 13)
                if place % 13 == 0:
                    self._grow(runs, place, 14, 1, 13)

    def runs_of_wild_cards(self, suit: int) -> list[Run]:
        runs = [(0, 14, 1, 0, 0)]
        self.add_wild_cards(runs, suit)
        return runs[1:]

    def _grow(self, runs: list[Run], place: int, rank: int, wild: int, most_gaps: int) -> None:
        bit = self.bits[place]
        for index in range(len(runs)):
            bits, low, high, held, wilds = runs[index]
            low = rank if rank < low else low
            high = rank if rank > high else high
            if high - low - held <= most_gaps and high - low < 13 and not bits & bit:
                runs.append((bits | bit, low, high, held + 1, wilds + wild))

    def sets_led_by(self, slot: int) -> list[tuple[int, int]]:
        """The bits and the number of each choice of naturals that starts with that slot's."""
        place = self.places[slot]
        sets = [(self.bits[place], 1)]
        for other in range(place + 13, PRINTED, 13):
            if self.bits[other] and not self.shapes.jokers >> other & 1:
                for index in range(len(sets)):
                    bits, held = sets[index]
                    sets.append((bits | self.bits[other], held + 1))
        return sets

    def cards_in(self, pile: int, first: int, last: int) -> list[int]:
        cards = []
        for slot in range(first, last):
            for _ in range(pile >> 2 * slot & 3):
                cards.append(self.places[slot])
        return cards

    def lay_out(self, meld: Meld, size: int, stand_ins: list[int]) -> list[int]:
        """A meld's cards. A run's go from low to high, with each joker in the place it fills."""
        own = self.cards_in(meld.bits, 0, len(self.places))
        if not (meld.low and own):
            return own + stand_ins
        suit, low = own[0] // 13, min(meld.low, 15 - size)
        run = []
        for rank in range(low, low + size):
            place = 13 * suit + (rank - 1) % 13
            if place in stand_ins and place not in own:
                stand_ins.remove(place)
                own.append(place)
            run.append(place)
        cards = []
        for place in run:
            if place in own or stand_ins:
                cards.append(place if place in own else stand_ins.pop())
        return cards
