"""What an audit finds, and the words for it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from rummy_referee.deals.moves import Move, Violation
from rummy_referee.hands.cards import Groups, WildJoker
from rummy_referee.hands.rules import Rules
from rummy_referee.logs.coverage import Gap
from rummy_referee.logs.flaws import Flaw
from rummy_referee.logs.outcomes import PlayedSeat
from rummy_referee.logs.rows import Place
from rummy_referee.logs.sums import Sums
from rummy_referee.refusals import quote

KINDS = {
    "wrongly_rejected": "A valid hand was called invalid",
    "overcharged": "Too many points were charged",
    "wrong_amount": "The wrong amount was taken or paid",
    "wrongly_accepted": "An invalid hand was called valid",
    "undercharged": "Too few points were charged",
    "illegal_move": "A deal had an illegal move",
    "impossible_hand": "The cards cannot exist",
    "impossible_deal": "The rows of a deal cannot all be true",
    "not_allowed": "The rules forbid what was done",
    "other": "Another part of the answer differs",
    "unreadable": "The row could not be read",
}
OUTCOME_IN_WORDS = {
    "lost": "a losing hand",
    "declared": "a show",
    "won": "a winning show",
    "last_standing": "a win as the last one in",
    "dropped": "a drop",
    "first_drop": "a first drop",
    "middle_drop": "a middle drop",
    "missed_turns": "missed turns",
    "left": "leaving",
    "invalid_declaration": "a wrong show",
}
LONGEST_LABEL = 200


class Charge(NamedTuple):
    """What a player lost beyond the rules. Below zero, it is what they were spared."""

    player: str
    points: int
    amount: Decimal | None = None
    charged: int = 0
    """The points that the log gives."""
    got: Decimal | None = None
    """What the log gives the player, below zero for a loss."""
    due: int | None = None
    """The points that the rules give, in place of `charged`."""

    @property
    def owed(self) -> Decimal | None:
        return None if self.got is None or self.amount is None else self.got + self.amount


@dataclass(slots=True)
class Wrongs(Sums):
    """Wrong charges summed up. An overcharge is never netted with an undercharge."""

    points_overcharged: int = 0
    points_undercharged: int = 0
    amount_overcharged: Decimal = Decimal(0)
    amount_undercharged: Decimal = Decimal(0)
    priced: int = 0
    """How many of the charges have an amount."""
    unpriced: int = 0

    @classmethod
    def of(cls, charges: Iterable[Charge]) -> "Wrongs":
        wrongs = cls()
        for charge in charges:
            wrongs.add(charge)
        return wrongs

    def add(self, charge: Charge) -> None:
        if charge.points > 0:
            self.points_overcharged += charge.points
        else:
            self.points_undercharged -= charge.points
        if charge.amount is None:
            self.unpriced += 1
            return
        self.priced += 1
        if charge.amount > 0:
            self.amount_overcharged += charge.amount
        elif charge.amount < 0:
            self.amount_undercharged -= charge.amount


class JudgedHand(NamedTuple):
    player: str
    groups: Groups
    wild_joker: WildJoker
    rules: Rules


@dataclass(slots=True)
class Finding:
    kind: str
    place: Place
    detail: str
    id: str = ""
    player: str = ""
    charges: tuple[Charge, ...] = ()
    hands: tuple[JudgedHand, ...] = ()
    position: int = 0
    deal: str = ""
    """The id to review it by, if its deal has moves or a game."""
    game: str = ""
    step: int = 0
    """The step of its deal that it speaks of, as a review numbers them."""

    def __post_init__(self) -> None:
        self.id, self.player = self.id[:LONGEST_LABEL], self.player[:LONGEST_LABEL]

    @property
    def wrongs(self) -> Wrongs:
        return Wrongs.of(self.charges)

    @property
    def rank(self) -> tuple[Decimal | int | str, ...]:
        """The worst findings sort first, and equal ones in the log's order."""
        wrongs = self.wrongs
        return (
            -wrongs.amount_overcharged,
            -wrongs.points_overcharged,
            -wrongs.amount_undercharged,
            -wrongs.points_undercharged,
            self.position,
            self.detail,
        )

    def price(self, amount: Decimal, got: Decimal | None = None) -> None:
        """Says what its one charge came to in money."""
        (charge,) = self.charges
        self.charges = (charge._replace(amount=amount, got=got),)


@dataclass(slots=True)
class CheckedRecord:
    findings: list[Finding] = field(default_factory=list)
    rules: Rules | None = None
    """The rules that were applied, if any were."""
    is_checked: bool = True
    """False where there was nothing to check, so that a lack of findings is no agreement."""
    rows: int = 1
    """The rows that are its own. The other rows of its deal are checked if any record is."""
    has_a_fault_in_its_game: bool = False
    """Whether a finding of its whole game is of this record."""

    @property
    def is_judged(self) -> bool:
        """Whether it agrees or disagrees, and so is neither unreadable nor unchecked."""
        if self.findings:
            return any(finding.kind != "unreadable" for finding in self.findings)
        return self.is_checked


@dataclass(slots=True)
class Result:
    """What came of a deal or a record. A deal without moves has a record for each row."""

    records: list[CheckedRecord] = field(default_factory=list)
    of_the_whole: list[Finding] = field(default_factory=list)
    """The findings that belong to no one record."""
    gaps: list[Gap] = field(default_factory=list)
    amounts_checked: int = 0
    money_checked: Decimal = Decimal(0)
    """The sum of those amounts, without their signs."""
    why_unchecked: Flaw | None = None
    """It is set for a deal that was not judged at all."""
    seats: list[PlayedSeat] = field(default_factory=list)
    """A deal of a game keeps its players as they were judged, for the game to be settled on."""

    @property
    def findings(self) -> list[Finding]:
        return [each for record in self.records for each in record.findings] + self.of_the_whole

    def count_amount(self, amount: Decimal) -> None:
        self.amounts_checked += 1
        self.money_checked += abs(amount)


def who(player: str) -> str:
    return quote(player) if player else "The player"


def illegal_step(number: int, move: Move, violation: Violation) -> str:
    what = f"{move.move} by {quote(move.player)}" if move.player else move.move
    return f"Step {number:,}, a {what}, is illegal. {violation.message}"


def wrong_verdict(player: str, is_valid: bool) -> str:
    said, found = ("invalid", "valid") if is_valid else ("valid", "invalid")
    return f"{who(player)} made a show that the log calls {said}, and it is {found}."


def wrong_charge(
    player: str, what: str | None, charged: int | Decimal, due: int, at_most: bool = False
) -> str:
    """With no `what`, it follows a sentence that has said who was charged, and for what."""
    points = f"{Decimal(charged):,f} {'point' if charged == 1 else 'points'}"
    start = (
        f"{who(player)} was charged {points} for {what}" if what else f"They were charged {points}"
    )
    return f"{start}, and the rules give {'at most ' if at_most else ''}{due:,}."
