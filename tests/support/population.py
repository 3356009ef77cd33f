"""A platform as large and as uneven as a real one. Most pairs on it meet only once.

Activity is heavy-tailed, and strangers are matched at random. Friends sit together for deal after
deal. Any player may go on tilt, or walk away and leave the server to play for them.
"""

from dataclasses import dataclass, field
from itertools import accumulate
from random import Random
from typing import NamedTuple

from rummy_referee.hands.cards import CARDS
from tests.support.dealing import jokers_under
from tests.support.playing import Deal, Player, are_near

TABLE_SIZES = (2, 2, 2, 2, 3, 4, 5, 6, 6, 6)
NOVICES, CASUALS, EXPERTS = 0.1, 0.2, 0.1
"""They are shares of the accounts. The rest are regulars."""
DEALS_OF_FRIENDS, LONGEST_SITTING = 0.15, 15
TILT, WALKING_AWAY = 0.04, 0.02
"""They are the chance of tilt after a heavy loss, and of being away for a deal."""


class Regular(Player):
    """Sheds high cards, and drops more hands at a full table."""

    def drops(self, deal):
        distance, _, _ = deal.outlooks[self.name]
        hopeless = 5 if len(deal.playing) == 2 else 4
        if distance < hopeless:
            return deal.random.random() < (1 - self.skill) * 0.02
        return deal.random.random() < (0.2 if deal.turns[self.name] else 0.9)

    def discard(self, deal, costless):
        jokers = jokers_under(deal.cut_card)
        naturals = [card for card in costless if card not in jokers] or costless
        highest = max(CARDS[card].value for card in naturals)
        return super().discard(deal, [card for card in naturals if CARDS[card].value == highest])


class Expert(Regular):
    """Uses all that is in sight, and so reads what opponents pick and throw."""

    def drops(self, deal):
        most_picked = max(len(deal.picked[other.name]) for other in deal.playing[1:])
        if deal.turns[self.name] and deal.outlooks[self.name][0] >= 2 and most_picked >= 2:
            return deal.random.random() < 0.6
        return super().drops(deal)

    def discard(self, deal, costless):
        jokers, follower = jokers_under(deal.cut_card), deal.playing[1].name
        own_moves = [move for move in deal.moves if move.get("player") == follower]
        thrown = [move["card"] for move in own_moves if move["move"] == "discard"]

        def safety(card):
            is_wanted = any(are_near(card, other) for other in deal.picked[follower])
            like_thrown = sum(are_near(card, other) for other in thrown)
            like_dead = sum(are_near(card, other) for other in deal.pile)
            return card in thrown, not is_wanted, like_thrown, like_dead, CARDS[card].rank

        return max([card for card in costless if card not in jokers] or costless, key=safety)


class Tilted(Player):
    """Plays as badly as the worst novice, and never drops."""

    def drops(self, deal):
        return False


class Away(Player):
    """The server draws and throws the same card, and drops the hand after three turns."""

    def drops(self, deal):
        return deal.turns[self.name] >= 3

    def takes_the_open_card(self, deal):
        return False

    def declares(self, deal, distance):
        return False

    def discard(self, deal, costless):
        return deal.hands[self.name][-1]


class Sitting(NamedTuple):
    """Some deals in a row for the same players. Strangers fill any other seats."""

    players: tuple
    deals: int
    seats: int


@dataclass
class Population:
    seed: str
    accounts: int = 2700
    closest: int = 20
    """The most deals that two friends play together."""
    weakest: float = 0.4
    """The skill of the worst novice. At 0.1, nearly half of their discards are blind."""
    marks_auto: bool = True
    """Whether the log says which moves the server made."""
    tilted: dict = field(default_factory=dict)

    def __post_init__(self):
        self.random = random = Random(self.seed)
        self.people = [self._new_account(f"u{number}") for number in range(self.accounts)]
        activity = [min(random.paretovariate(1.1), 150) for _ in self.people]
        self._activity = list(accumulate(activity))

    def sittings(self, players, deals, seats=None):
        """So many deals for those players, in sittings at tables of any size."""
        while deals:
            length = min(self.random.randint(1, LONGEST_SITTING), deals)
            yield Sitting(players, length, seats or self.random.choice(TABLE_SIZES))
            deals -= length

    def play(self, deals, planted=(), kind=Deal):
        """The planted sittings count towards the deals."""
        sittings = [*planted, *self._sittings_of_friends(int(deals * DEALS_OF_FRIENDS))]
        left = deals - sum(sitting.deals for sitting in sittings)
        sittings += [Sitting((), 1, self.random.choice(TABLE_SIZES)) for _ in range(left)]
        self.random.shuffle(sittings)
        tables = (self._table(sitting) for sitting in sittings for _ in range(sitting.deals))
        return [self._deal(f"d{number}", table, kind) for number, table in enumerate(tables)]

    def _new_account(self, name):
        kind, is_wary = self.random.random(), self.random.random() < 0.3
        if kind < NOVICES:
            return self._novice(name)
        if kind < NOVICES + CASUALS:
            return Player(name, self.random.uniform(0.7, 1), is_wary)
        if kind < NOVICES + CASUALS + EXPERTS:
            return Expert(name)
        return Regular(name, self.random.uniform(0.9, 1), is_wary)

    def _novice(self, name):
        return Player(name, self.random.uniform(self.weakest, self.weakest + 0.3))

    def _sittings_of_friends(self, deals):
        """One friend in four is a novice who plays with nobody else."""
        while deals:
            host, guest = self.random.sample(self.people, 2)
            if self.random.random() < 0.25:
                guest = self._novice(f"friend{deals}")
            together = min(int(5 * self.random.paretovariate(1.2)), self.closest, deals)
            yield from self.sittings((host, guest), together)
            deals -= together

    def _table(self, sitting):
        table = list(sitting.players)
        while len(table) < sitting.seats:
            (stranger,) = self.random.choices(self.people, cum_weights=self._activity)
            if stranger not in table:
                table.append(stranger)
        return self.random.sample(table, len(table))

    def _deal(self, name, table, kind):
        table = [self._in_the_mood(player) for player in table]
        away = {player.name for player in table if isinstance(player, Away)}
        deal = kind(name, table, self.random).play()
        for move in deal.moves:
            if self.marks_auto and move.get("player") in away:
                move["auto"] = True
        for player, points in deal.points.items():
            if points >= 60 and self.random.random() < TILT:
                self.tilted[player] = self.random.randint(3, 12)
        return deal

    def _in_the_mood(self, player):
        """A cheat keeps to the plan."""
        if type(player) not in (Player, Regular, Expert):
            return player
        if self.random.random() < WALKING_AWAY:
            return Away(player.name)
        if self.tilted.get(player.name):
            self.tilted[player.name] -= 1
            return Tilted(player.name, 0.1)
        return player
