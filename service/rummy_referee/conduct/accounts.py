"""Summing up the noted hands one player at a time, and keeping only what a test can use."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from heapq import nsmallest
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from rummy_referee.conduct.notes import DropChoice, NotedHand, Watched
from rummy_referee.conduct.results import Flow
from rummy_referee.conduct.sums import Choices, Drops, Giving, Losses
from rummy_referee.conduct.tally import ConductTally
from rummy_referee.evidence.roster import Member

FEWEST_DEALS = 20
"""No test of a player's habits needs fewer, nor does any of a pair's discards."""
FEWEST_TOGETHER = 5
MOST_FLOWS = 20
_FEWEST_AMONG_OTHERS = 10

DropsByDistance = dict[int, Drops]
"""They go by the player's own distance from a win."""


class Pair(NamedTuple):
    player: str
    """The one who makes the choices."""
    partner: str
    """The one whom those may serve."""


@dataclass(slots=True)
class Habits:
    """How one member plays, whoever they play with."""

    passes: Choices = field(default_factory=Choices)
    guarded_discards: Choices = field(default_factory=Choices)
    first_turns: DropsByDistance = field(default_factory=dict)
    later_turns: DropsByDistance = field(default_factory=dict)


@dataclass(slots=True)
class Play:
    """Some of one player's deals."""

    discards: Choices = field(default_factory=Choices)
    giving: Giving = field(default_factory=Giving)


@dataclass(slots=True)
class Together(Play):
    """The deals with one partner at the table. The discards are those to the partner."""

    deals: int = 0
    first_turns: DropsByDistance = field(default_factory=dict)
    takers: Counter[str] = field(default_factory=Counter)
    """The points given away, by the winner. Only the two who took most are kept in the end."""


@dataclass(slots=True)
class Turnover:
    hands: int = 0
    moved: Losses = field(default_factory=Losses)
    """What the player lost, and what others lost to them."""


class _OnePlayer:
    """All of one player's sums, including those with each opponent whom they ever met."""

    def __init__(self, name: str, tally: ConductTally) -> None:
        self.name, self._tally = name, tally
        self.turnover, self.in_all = Turnover(), Play()
        self.habits: defaultdict[Member, Habits] = defaultdict(Habits)
        self.with_each: defaultdict[str, Together] = defaultdict(Together)
        self._lost_to: defaultdict[str, Losses] = defaultdict(Losses)
        self._given_to: defaultdict[str, float] = defaultdict(float)

    def add(self, hand: NotedHand) -> None:
        self.turnover.hands += 1
        for loss in hand.losses:
            self.turnover.moved.add(loss)
        if hand.watched:
            self._add_watched(hand, hand.watched)
        self._add_given(hand)

    def flows(self) -> list[Flow]:
        return [
            {
                "from": self.name,
                "to": taker,
                "deals": self._lost_to[taker].count,
                "points": round(points),
                "money": self._lost_to[taker].amount,
                "flagged": False,
            }
            for taker, points in self._given_to.items()
            if points
        ]

    def giving_among_others(self) -> Giving:
        """It leaves out their most frequent opponent, who may be a partner."""
        together = [each.giving for each in self.with_each.values()]
        return self.in_all.giving - max(together, key=attrgetter("deals"), default=Giving())

    def _add_watched(self, hand: NotedHand, watched: Watched) -> None:
        habits = self.habits[hand.member]
        habits.passes.add(watched.passes)
        habits.guarded_discards.add(watched.guarded_discards)
        if watched.first_turn:
            self._add_drop_choice(watched.first_turn, habits.first_turns)
        for choice in watched.later_turns:
            self._add_drop_choice(choice, habits.later_turns)
        for opponent in hand.opponents:
            self.with_each[opponent].deals += 1
        for opponent, choice in watched.first_turn_against.items():
            self._add_drop_choice(choice, self.with_each[opponent].first_turns)
        for taker, trials in watched.discards.items():
            self.with_each[taker].discards.add(trials)
            self.in_all.discards.add(trials)

    def _add_drop_choice(self, choice: DropChoice, sums: DropsByDistance) -> None:
        usual = self._tally.distances[choice.situation]
        sums.setdefault(choice.own_distance, Drops()).add(choice, usual)

    def _add_given(self, hand: NotedHand) -> None:
        if not hand.stakes:
            return
        given, loss, usual = hand.given, hand.loss, self._tally.giving[hand.stakes]
        self.in_all.giving.add(given, hand.stakes, usual)
        for opponent in hand.opponents:
            self.with_each[opponent].giving.add(given, hand.stakes, usual)
        if not loss:
            return
        self._lost_to[loss.winner].add(loss)
        self._given_to[loss.winner] += given.points
        for opponent in hand.opponents:
            self.with_each[opponent].takers[loss.winner] += round(given.points)


@dataclass
class Accounts:
    """What is kept of a log's players. It has nothing of a pair that seldom met."""

    turnovers: dict[str, Turnover] = field(default_factory=dict)
    habits: dict[Member, Habits] = field(default_factory=dict)
    pairs: dict[Pair, Together] = field(default_factory=dict)
    in_all: dict[str, Play] = field(default_factory=dict)
    """All the play of each player who is in `pairs`."""
    giving_among_others: dict[str, Giving] = field(default_factory=dict)
    """It has an entry for each player who played enough with changing opponents."""
    all_discards: Choices = field(default_factory=Choices)
    from_strangers: dict[str, Choices] = field(default_factory=dict)
    """The discards to each player, from those who seldom threw to them."""
    flows: list[Flow] = field(default_factory=list)

    def add(self, player: _OnePlayer, has_groups: bool) -> None:
        self.turnovers[player.name] = player.turnover
        if has_groups or player.turnover.hands >= FEWEST_DEALS:
            self.habits |= player.habits
        if (among_others := player.giving_among_others()).deals >= _FEWEST_AMONG_OTHERS:
            self.giving_among_others[player.name] = among_others
        self.all_discards += player.in_all.discards
        self.flows = nsmallest(MOST_FLOWS, self.flows + player.flows(), key=_largest_first)
        for opponent, together in player.with_each.items():
            if 0 < together.discards.deals < FEWEST_DEALS:
                so_far = self.from_strangers.get(opponent)
                self.from_strangers[opponent] = together.discards + (so_far or Choices())
            if together.deals >= FEWEST_TOGETHER:
                together.takers = Counter(dict(together.takers.most_common(2)))
                self.pairs[Pair(player.name, opponent)] = together
                self.in_all[player.name] = player.in_all


def accounts_in(tally: ConductTally, has_groups: bool) -> Accounts:
    """Where there are groups, even a player with one hand adds to their group's habits."""
    accounts = Accounts()
    for name, hands in groupby(tally.noted.by_player(), key=attrgetter("player")):
        player = _OnePlayer(name, tally)
        for hand in hands:
            player.add(hand)
        accounts.add(player, has_groups)
    return accounts


def _largest_first(flow: Flow) -> tuple[int, str, str]:
    return -flow["points"], flow["from"], flow["to"]
