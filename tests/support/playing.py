"""Simulated tables: whole deals, played by people of any skill, honestly or not.

The dealing, the turns and the money share no code with the product. The players think with its
search, and losers are scored by `arrange`, both of which the naive judge checks elsewhere.
"""

from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from functools import cache
from random import Random

from rummy_referee import arrange
from rummy_referee.hands.cards import BY_PLACE, CARDS
from rummy_referee.hands.melding import melding_of
from rummy_referee.hands.notation import read_wild_joker
from rummy_referee.hands.rules import Rules
from rummy_referee.hands.search.nearing import Nearest
from tests.support.dealing import DECK, jokers_under

LONGEST_DEAL = 150


@cache
def shapes_under(cut_card):
    return melding_of(Rules(), read_wild_joker(cut_card)).shapes


def outlook(cards, cut_card):
    """Of 13 cards: the distance, the helpful cards, and those that a nearest win does without."""
    nearest = Nearest(shapes_under(cut_card), [CARDS[card].place for card in cards])
    distance, bits = nearest.search()[-1]
    helpful = {str(card) for card in BY_PLACE if bits >> card.place & 1}
    return distance, helpful, [str(BY_PLACE[place]) for place in nearest.plan(-1)[1]]


def best_discards(cards, cut_card):
    """Of 14 cards: the least distance, and the cards that can be thrown to keep it."""
    found = Nearest(shapes_under(cut_card), [CARDS[card].place for card in cards]).search()
    least = min(distance for distance, _ in found.values())
    return least, [str(BY_PLACE[place]) for place, (far, _) in found.items() if far == least]


def are_near(one, other):
    one, other = CARDS[one], CARDS[other]
    return one.rank == other.rank or (one.suit == other.suit and abs(one.rank - other.rank) <= 2)


@dataclass
class Player:
    """Honest. A cheat overrides a choice."""

    name: str
    skill: float = 1
    is_wary: bool = False
    """Holds back cards near what the next player picked up."""

    def drops(self, deal):
        distance, is_first = deal.outlooks[self.name][0], not deal.turns[self.name]
        by_whim = deal.random.random() < (1 - self.skill) * (0.1 if is_first else 0.01)
        chance = {4: 0.25, 5: 0.7, 6: 0.9}.get(distance, 0) if is_first else 0.05 * (distance > 2)
        return by_whim or deal.random.random() < chance * self.skill

    def takes_the_open_card(self, deal):
        if deal.random.random() < self.skill:
            return deal.pile[-1] in deal.outlooks[self.name][1]
        return deal.random.random() < 0.2

    def declares(self, deal, distance):
        if distance == 0:
            return deal.random.random() < 0.8 + self.skill
        return deal.random.random() < (1 - self.skill) * (0.05 if distance == 1 else 0.003)

    def discard(self, deal, costless):
        hand, jokers = deal.hands[self.name], jokers_under(deal.cut_card)
        choices = costless if deal.random.random() < 0.5 + self.skill / 2 else hand
        choices = [card for card in choices if card not in jokers] or choices
        picked = deal.picked[deal.playing[1].name][-2:] if self.is_wary else []
        safe = [card for card in choices if not any(are_near(card, other) for other in picked)]
        return deal.random.choice(safe or choices)


@dataclass
class Deal:
    """`play` fills in the moves, and how it ended."""

    id: str
    playing: list
    random: Random
    point_value: Decimal = Decimal("0.50")
    moves: list = field(default_factory=list)

    def __post_init__(self):
        self.stock = self.random.sample((DECK + ["JK"] * 2) * 2, 108)
        self.names = [player.name for player in self.playing]
        self.hands = {name: [self.stock.pop(0) for _ in range(13)] for name in self.names}
        self.dealt = {name: hand.copy() for name, hand in self.hands.items()}
        self.cut_card, self.open_card = self.stock.pop(), self.stock.pop(0)
        self.pile, self.listed_stock, self.points = [self.open_card], self.stock.copy(), {}
        self.turns, self.picked = dict.fromkeys(self.names, 0), {name: [] for name in self.names}
        self.outlooks = {name: outlook(hand, self.cut_card) for name, hand in self.hands.items()}
        self.winner = None

    def play(self, longest=LONGEST_DEAL):
        while not self.winner:
            player = self.playing[0]
            if sum(self.turns.values()) >= longest or player.drops(self):
                self.moves.append({"move": "drop", "player": player.name})
                self._put_out(40 if self.turns[player.name] else 20)
            else:
                self._draw(player)
                self._finish_turn(player)
        for name in self.names:
            if name not in self.points:
                self.points[name] = arrange(self.hands[name], wild_joker=self.cut_card).points
        return self

    def tamper(self, player):
        """A rigged stock overrides this."""

    def _draw(self, player):
        if not self.stock:
            self.stock, self.pile = (
                self.random.sample(self.pile[:-1], len(self.pile) - 1),
                self.pile[-1:],
            )
            self.moves.append({"move": "reshuffle"})
        pile = "open" if player.takes_the_open_card(self) else "stock"
        if pile == "stock":
            self.tamper(player)
        card = self.pile.pop() if pile == "open" else self.stock.pop(0)
        self.picked[player.name] += [card] * (pile == "open")
        self.hands[player.name].append(card)
        self.moves.append({"move": "draw", "player": player.name, "from": pile, "card": card})

    def _finish_turn(self, player):
        hand, (distance, helpful, spare) = self.hands[player.name], self.outlooks[player.name]
        costless = [*spare, hand[-1]]
        if hand[-1] in helpful or not distance:
            distance, costless = best_discards(hand, self.cut_card)
        self.turns[player.name] += 1
        if player.declares(self, distance):
            self._declare(player, costless[0], is_valid=not distance)
            return
        hand.remove(card := player.discard(self, costless))
        self.pile.append(card)
        self.outlooks[player.name] = outlook(hand, self.cut_card)
        self.moves.append({"move": "discard", "player": player.name, "card": card})
        self.playing.append(self.playing.pop(0))

    def _declare(self, player, card, is_valid):
        (hand := self.hands[player.name]).remove(card)
        self.pile.append(card)
        groups = [list(map(str, g.cards)) for g in arrange(hand, wild_joker=self.cut_card).groups]
        self.moves.append(
            {"move": "declare", "player": player.name, "card": card, "groups": groups}
        )
        if is_valid:
            self.winner, self.points[player.name] = player.name, 0
        else:
            self._put_out(80)

    def _put_out(self, points):
        self.points[self.playing.pop(0).name] = points
        if len(self.playing) == 1:
            self.winner = self.playing[0].name
            self.points[self.winner] = 0

    def amounts(self):
        """Each player's gain, with a fee of 10%."""
        amounts = {name: -points * self.point_value for name, points in self.points.items()}
        prize = -sum(amounts.values()) * Decimal("0.9")
        return amounts | {self.winner: prize.quantize(Decimal("0.01"), ROUND_HALF_UP)}


def honest_deals(seed, count, players=12, kind=Deal):
    random = Random(seed)
    people = [Player(f"p{n}", 0.4 + 0.6 * n / players, n % 3 == 0) for n in range(players)]
    tables = (random.sample(people, random.randint(2, min(players, 5))) for _ in range(count))
    return [kind(str(100 + n), table, random).play() for n, table in enumerate(tables)]
