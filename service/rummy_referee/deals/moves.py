"""The moves of a deal, and the ways in which one can be illegal."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple

from rummy_referee.hands.cards import Card, Cards, Groups
from rummy_referee.hands.choices import Pile

MoveName = Literal[
    "draw", "discard", "declare", "drop", "miss", "leave", "show", "reshuffle", "timeout"
]
LiveMoveName = Literal["draw", "discard", "declare", "drop", "miss", "timeout", "leave", "show"]
ViolationCode = Literal[
    "deal_over",
    "early_show",
    "out_of_turn",
    "must_draw_first",
    "drop_not_allowed",
    "already_drew",
    "card_not_held",
    "thrown_back",
    "pile_empty",
    "wrong_card",
    "joker_not_pickable",
    "early_reshuffle",
    "cards_differ",
]


class Move(NamedTuple):
    """A move reads only the fields that its kind has; the others hold their defaults."""

    move: MoveName
    player: str = ""
    pile: Pile | None = None
    card: Card | None = None
    groups: Groups = ()
    stock: Cards | None = None
    stands: bool | None = None
    """Whether a platform took a declaration as a win, so that its log can be followed."""
    time: Any = None
    auto: bool = False
    """Whether the server made it for an absent player, so that it was no choice."""

    def as_sent(self) -> dict[str, Any]:
        fields = {
            "move": self.move,
            "player": self.player,
            "from": self.pile,
            "card": self.card,
            "groups": self.groups,
            "stock": self.stock,
            "auto": self.auto,
        }
        sent: dict[str, Any] = {key: value for key, value in fields.items() if value}
        if self.time is not None:
            sent["time"] = self.time
        return sent


NumberedMove = tuple[int, Move]
"""A move, with the index by which a violation would name it."""


@dataclass(frozen=True)
class Violation:
    """The first illegal move of a log, counted from 0."""

    move: Annotated[int, "The move's index, counted from 0."]
    code: Annotated[ViolationCode, "A stable name for the fault."]
    message: Annotated[
        str, "The fault in words that a player can be shown. The wording may change."
    ]


class Foul(Exception):
    def __init__(self, code: ViolationCode, message: str) -> None:
        super().__init__(message)
        self.code = code
