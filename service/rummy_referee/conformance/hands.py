"""The one seeded hand generator: for vectors, tests and benchmarks."""

from random import Random
from typing import Literal, NamedTuple, get_args

from rummy_referee.hands.cards import (
    ACE,
    CARDS,
    LADDERS,
    NO_WILD_JOKER,
    RANKS,
    SUITS,
    Card,
    cards_of,
    wild_joker_of,
)
from rummy_referee.hands.melding import melding_of
from rummy_referee.hands.pack import new_pack
from rummy_referee.hands.rules import Rules

Style = Literal["random", "nearly_winning", "joker_heavy", "edgy"]
STYLES: tuple[Style, ...] = get_args(Style)

_SHAPES = ((3, 3, 3, 4), (3, 3, 3, 4), (4, 4, 5), (3, 5, 5), (3, 4, 6), (3, 3, 7))
_EDGY_SHAPES = (*_SHAPES, (3, 3, 5, 2), (3, 3, 3, 3, 1), (3, 10), (13,))


class Hand(NamedTuple):
    """Cards that can exist under the rules they were dealt for, as a player might group them."""

    wild_joker: Card | None
    groups: list[list[Card]]

    @property
    def cards(self) -> list[Card]:
        return cards_of(self.groups)


def deal_hand(random: Random, style: Style, rules: Rules, extra: int = 0) -> Hand:
    """Any `extra` cards are a group of their own."""
    dealer = _Dealer(random, rules)
    shape = _resized(random.choice(_EDGY_SHAPES if style == "edgy" else _SHAPES), rules.hand_size)
    if style in ("random", "joker_heavy"):
        jokers = random.randint(3, 8) if style == "joker_heavy" else 0
        cards = dealer.loose_cards(jokers, rules.hand_size)
        groups = [[cards.pop() for _ in range(length)] for length in shape]
    else:
        groups = [dealer.meld(length, edgy=style == "edgy") for length in shape]
        dealer.spoil(groups)
    return Hand(
        dealer.cut_card, [*groups, [dealer.take() for _ in range(extra)]] if extra else groups
    )


def _resized(shape: tuple[int, ...], hand_size: int) -> list[int]:
    """A shape for 13 cards, with groups of three added or its last groups cut."""
    sizes = [3] * max((hand_size - 11) // 3, 0) + list(shape)
    while sum(sizes[:-1]) >= hand_size:
        sizes.pop()
    sizes[-1] = min(hand_size - sum(sizes[:-1]), len(RANKS))
    return sizes + [1] * (hand_size - sum(sizes))


class _Dealer:
    def __init__(self, random: Random, rules: Rules) -> None:
        self.random = random
        self.pack = new_pack(rules)
        random.shuffle(self.pack)
        self.cut_card = random.choice(self.pack) if random.random() < 0.92 else None
        self.jokers = melding_of(
            rules, wild_joker_of(self.cut_card) if self.cut_card else NO_WILD_JOKER
        ).jokers

    def take(self, wanted: Card | None = None) -> Card:
        """The card wanted, while the pack has one; else the next."""
        return self.pack.pop(self.pack.index(wanted) if wanted in self.pack else -1)

    def joker(self) -> Card:
        return self.take(next((card for card in self.pack if card in self.jokers), None))

    def loose_cards(self, jokers: int, size: int) -> list[Card]:
        cards = [self.joker() for _ in range(jokers)]
        if jokers:
            self.pack.sort(key=lambda card: card not in self.jokers)
        cards += [self.take() for _ in range(size - jokers)]
        self.random.shuffle(cards)
        return cards

    def meld(self, size: int, edgy: bool) -> list[Card]:
        wanted = self._edge(size) if edgy and self.random.random() < 0.6 else self._plain(size)
        cards = [self.joker() if self.random.random() < 0.13 else self.take(c) for c in wanted]
        return cards + [self.joker() for _ in range(size - len(cards))]

    def spoil(self, groups: list[list[Card]]) -> None:
        for _ in range(self.random.choice((0, 0, 1, 1, 2))):
            group = self.random.choice(groups)
            group[self.random.randrange(len(group))] = self.take()

    def _plain(self, size: int) -> list[Card]:
        if size <= len(SUITS) and self.random.random() < 0.4:
            return self._set(size)
        return self._run(self.random.randint(ACE, len(RANKS) + 2 - size), size)

    def _edge(self, size: int) -> list[Card]:
        wild_rank = (self.cut_card and self.cut_card.rank) or ACE
        one_set = self._set(size)
        edges: tuple[list[Card], ...] = (
            self._run(ACE, size),
            self._run(len(RANKS) + 2 - size, size),
            self._run(len(RANKS), size),
            self._run(wild_rank - self.random.randrange(size), size),
            one_set,
            [one_set[0], *one_set][:size],
            one_set[:1] * min(size, 3),
            one_set[:1],
            [],
        )
        return self.random.choice(edges)

    def _run(self, low: int, size: int) -> list[Card]:
        ladder = LADDERS[self.random.choice(SUITS)]
        return [ladder[(low + step - 1) % len(RANKS) + 1] for step in range(size)]

    def _set(self, size: int) -> list[Card]:
        rank = self.random.choice(RANKS)
        return [CARDS[rank + suit] for suit in self.random.sample(SUITS, min(size, len(SUITS)))]
