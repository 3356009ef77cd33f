"""What is noted of each hand that was played. A step is a move's number in the deal's review."""

import json
import pickle
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal, NamedTuple

from rummy_referee.evidence.roster import Member
from rummy_referee.logs.spill import Spill

NEAR, FAR = 1, 2
"""A hand is near if it is within a card of a win."""

_IN_ORDER = "SELECT pickled FROM rows ORDER BY player, position"
_INDEX = "CREATE INDEX IF NOT EXISTS players ON rows (player, position)"
_OF_SOME = """
    SELECT pickled FROM rows WHERE player IN (SELECT value FROM json_each(?))
    ORDER BY player, position
"""


class Trial(NamedTuple):
    """A choice among some cards, of which only some help a hand that the chooser could not see."""

    step: int
    helped: bool
    chance: float
    """The chance that it would help, for one who chose blindly."""


class Situation(NamedTuple):
    """What a player could see of the other hands, when they chose whether to drop."""

    own_jokers: int
    opponents: int
    """How many of those whose hands are in question were still in."""
    turns: int
    """On a first turn, how many of them had played. Later, how many turns the player had had."""
    most_picked: int = 0
    """On a later turn, the most cards that one of them had taken from the open pile."""
    kind: Literal["first", "first against one", "later"] = "first"


class DropChoice(NamedTuple):
    """Whether a player dropped, beside how far from a win a hidden hand was."""

    step: int
    dropped: bool
    own_distance: int
    situation: Situation
    hidden_distance: int
    """On a later turn it is only NEAR or FAR."""


@dataclass(slots=True)
class Watched:
    """One player's choices in one deal, each beside what was hidden from them."""

    discards: dict[str, list[Trial]] = field(default_factory=dict)
    """By the next player. Each is set against all that could as well have been thrown."""
    guarded_discards: list[Trial] = field(default_factory=list)
    """Each is set only against cards that looked as safe to throw."""
    passes: list[Trial] = field(default_factory=list)
    """Each is the top card of the stock, when the player took the open card."""
    first_turn: DropChoice | None = None
    """The hidden hand is that of the opponent who was nearest to a win."""
    first_turn_against: dict[str, DropChoice] = field(default_factory=dict)
    """The same choice, beside the hand of each opponent."""
    later_turns: list[DropChoice] = field(default_factory=list)
    declared_at: int | None = None

    @property
    def drop_choices(self) -> list[DropChoice]:
        first = [self.first_turn] if self.first_turn else []
        return [*first, *self.first_turn_against.values(), *self.later_turns]


class Given(NamedTuple):
    """What a player's own choices gave away in one deal. A winner gave nothing."""

    points: float = 0.0
    steps: tuple[int, ...] = ()
    """Their costliest choice, and any that cost half as much."""
    gave_up_at: int | None = None
    """The step of a costly choice that put them out, or of the first that passed up the win."""


class Loss(NamedTuple):
    loser: str
    winner: str
    points: int
    amount: Decimal | None


class Stakes(NamedTuple):
    """What sets how much an honest player gives away."""

    seats: int
    full_count: int


@dataclass(slots=True)
class NotedHand:
    member: Member
    deal: str
    position: int
    opponents: list[str] = field(default_factory=list)
    losses: list[Loss] = field(default_factory=list)
    """The one that the player paid, or all those that they collected."""
    watched: Watched | None = None
    stakes: Stakes | None = None
    """It is None unless the choices were priced."""
    given: Given = field(default_factory=Given)

    @property
    def player(self) -> str:
        return self.member.player

    @property
    def loss(self) -> Loss | None:
        return next((loss for loss in self.losses if loss.loser == self.player), None)


class NotedHands:
    """They are kept on disk, since most of a large log's pairs meet once and can be forgotten."""

    def __init__(self) -> None:
        self._hands = Spill(("player", "position", "pickled"))

    def add(self, hand: NotedHand) -> None:
        self._hands.append(hand.player, hand.position, zlib.compress(pickle.dumps(hand), 1))

    def merge(self, other: "NotedHands") -> None:
        self._hands.merge(other._hands)

    def by_player(self) -> Iterator[NotedHand]:
        """The order is fixed, so that sums round alike however the log was shared out."""
        return self._selected(_IN_ORDER)

    def of(self, players: Iterable[str]) -> Iterator[NotedHand]:
        self._hands.execute(_INDEX)
        return self._selected(_OF_SOME, json.dumps(sorted(players)))

    def _selected(self, sql: str, *values: str) -> Iterator[NotedHand]:
        for (pickled,) in self._hands.execute(sql, *values):
            yield pickle.loads(zlib.decompress(pickled))
