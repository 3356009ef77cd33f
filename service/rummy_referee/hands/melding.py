"""What may be melded and what a hand needs, derived once from the rules and the cut card.

The judge, its reasons and the searches all read this, and none of them reads a meld's options.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from rummy_referee.hands import points
from rummy_referee.hands.cards import (
    ACE,
    BY_PLACE,
    CARDS,
    DECK,
    LADDERS,
    PRINTED_JOKER,
    RANKS,
    Card,
    WildJoker,
)
from rummy_referee.hands.rules import MOST_POINTS, Rules
from rummy_referee.hands.search import bits
from rummy_referee.hands.search.holding import Shapes
from rummy_referee.refusals import InvalidRequest

SMALLEST_MELD = 3
LONG_SEQUENCE = 4
LONGEST_SEQUENCE = len(RANKS)

_LIVES = (points.NO_LIFE, points.FIRST_LIFE, points.BOTH_LIVES)
_ALONE = {"invalid": bits.ALONE_INVALID, "set": bits.ALONE_SET, "sequence": bits.ALONE_SEQUENCE}


@dataclass(frozen=True, eq=False)
class Melding:
    rules: Rules
    wild_rank: str | None
    jokers: frozenset[Card]
    value_of: Callable[[Card], int]
    excused: list[frozenset[points.Kind]]
    """The kinds of group that count nothing, by the lives that a hand has."""
    tunnelas: frozenset[Card]
    """The cards of which three copies are a pure sequence."""
    unpickable: frozenset[Card]
    """The cards that must stay on the open pile once discarded."""
    stand_ins: int
    """The most jokers in a sequence that stand for another card."""
    largest_set: int
    jokers_alone: str
    loose_jokers: bool
    pure_sequences: int
    second_sequence: bool
    long_sequence: bool
    special_wins: bool

    @cached_property
    def joker_places(self) -> frozenset[int]:
        return frozenset(card.place for card in self.jokers)

    @cached_property
    def joker_set(self) -> int:
        """It has a bit for each joker's place."""
        return sum(1 << place for place in self.joker_places)

    @cached_property
    def shapes(self) -> Shapes:
        """The same facts as integers, for the searches."""
        excused, scores, fills = _for_any_cut_card(self.rules)
        needs = bits.PURE * self.pure_sequences + bits.SEQUENCE * self.second_sequence
        return Shapes(
            hand_size=self.rules.hand_size,
            jokers=self.joker_set,
            tunnelas=sum(1 << card.place for card in self.tunnelas),
            needs=needs + bits.LONG * self.long_sequence,
            stand_ins=self.stand_ins,
            largest_set=self.largest_set,
            alone=_ALONE[self.jokers_alone],
            loose_jokers=self.loose_jokers,
            excused=excused,
            points=scores,
            fills=fills,
        )


@lru_cache(maxsize=512)
def melding_of(rules: Rules, wild_joker: WildJoker) -> Melding:
    jokers = {PRINTED_JOKER, *(card for card in DECK if card[:-1] == wild_joker.rank)}
    if rules.neighbour_jokers and wild_joker.rank:
        jokers |= _neighbours(wild_joker)
    kept_down = {PRINTED_JOKER} if rules.pick_discarded_wild else jokers
    return Melding(
        rules=rules,
        wild_rank=wild_joker.rank,
        jokers=frozenset(jokers),
        value_of={card: 0 if card in jokers else card.value for card in BY_PLACE}.__getitem__,
        excused=[points.excused_kinds(lives, rules) for lives in _LIVES],
        tunnelas=frozenset(DECK * rules.tunnela + (PRINTED_JOKER,) * rules.joker_tunnela),
        unpickable=frozenset(() if rules.pick_discarded_joker else kept_down),
        stand_ins=rules.max_jokers_in_sequence,
        largest_set=rules.max_set_size,
        jokers_alone=rules.joker_only_group,
        loose_jokers=rules.loose_jokers,
        pure_sequences=rules.pure_sequences,
        second_sequence=rules.second_sequence,
        long_sequence=rules.four_card_sequence,
        special_wins=rules.special_wins,
    )


def _neighbours(wild_joker: WildJoker) -> set[Card]:
    if len(wild_joker.cut_cards) > 1:
        why = "With neighbour jokers, give the whole cut card, such as '7H', and not only its rank."
        raise InvalidRequest(why, ("wild_joker",))
    (cut,) = wild_joker.cut_cards
    cut = CARDS["AS"] if cut is PRINTED_JOKER else cut
    return {LADDERS[cut.suit][(cut.rank - ACE + step) % len(RANKS) + ACE] for step in (-1, 1)}


@lru_cache(maxsize=32)
def _for_any_cut_card(rules: Rules) -> tuple[list[int], list[list[int]], dict[int, int]]:
    """By lives: 0, 1 or 2 for no melds excused, pure ones or all; and each deadwood's points."""
    excused = [min(len(points.excused_kinds(each, rules)), 2) for each in _LIVES]
    scores = [
        [points.loser_points(n, each, True, rules) for n in range(MOST_POINTS + 1)]
        for each in _LIVES
    ]
    return excused, scores, {}
