"""What an audit finds, what it could not check, and the `--findings` file."""

import csv
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from rummy_referee.contract.wire import as_line
from rummy_referee.files.outputs import Output
from rummy_referee.hands.cards import Groups, WildJoker
from rummy_referee.hands.rules import Rules
from rummy_referee.logs.rows import Place
from rummy_referee.printing import printable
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
_COLUMNS = (
    *("file", "line", "id", "player", "kind", "overcharged", "undercharged", "detail"),
    *("amount_overcharged", "amount_undercharged"),
)
IN_WORDS = {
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
_STARTS_A_FORMULA = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")


class Gap(NamedTuple):
    """Something that could not be checked. `why` follows a count of `unit`."""

    what: str
    unit: str
    why: str


NO_HAND = Gap("points", "score", "with no cards, wild joker or outcome to judge by")
NO_POINTS = Gap("points", "score", "not in the log")
NO_SHOW = Gap("declarations", "declaration", "with no cards or no wild joker")
NO_DROP_KIND = Gap("drop_kind", "drop", "with no turns_played or moves, so either price agrees")
NO_AMOUNT = Gap("amounts", "payment", "whose amount or point_value is not given")
NO_PRIZE = Gap("prizes", "prize", "in deals that do not give every player's amount")
NO_FEE = Gap("prizes", "prize", "with no fee column and no --fee-percent")
NO_FEE_RATE = Gap("fees", "fee", "that add up, but with no --fee-percent to hold them to")
NO_MOVES = Gap("moves", "deal", "with no moves in the log")
NO_DEAL = Gap("moves", "row", "with no deal id or moves")
CUT_OFF = Gap("moves", "deal", "of which the log lacks the start or the end")
ROWS_LOST = Gap("moves", "deal", "whose moves do not follow, where an unreadable row may belong")
AFTER_A_FOUL = Gap("moves", "deal", "from the first illegal move on")
NO_DRAWN_CARD = Gap("drawn_cards", "draw", "from the stock whose card is not in the log")
NO_NEW_STOCK = Gap("reshuffles", "reshuffle", "whose order no seed confirms")


class Charge(NamedTuple):
    """What a player lost beyond the rules; below zero, what they were spared."""

    player: str
    points: int
    amount: Decimal | None = None
    charged: int = 0
    """The points that the log gives."""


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
    """The id to review it by, if its deal has moves."""

    def __post_init__(self) -> None:
        self.id, self.player = self.id[:LONGEST_LABEL], self.player[:LONGEST_LABEL]

    def points(self, sign: int) -> int:
        """Overcharged or, with a sign of -1, undercharged."""
        return sum(max(sign * charge.points, 0) for charge in self.charges)

    def amount(self, sign: int) -> Decimal | None:
        amounts = [sign * charge.amount for charge in self.charges if charge.amount is not None]
        return sum((each for each in amounts if each > 0), Decimal(0)) if amounts else None

    @property
    def rank(self) -> tuple[Decimal | int | str, ...]:
        """The worst first, and then in the log's order."""
        over, under = self.amount(1) or 0, self.amount(-1) or 0
        return -over, -self.points(1), -under, -self.points(-1), self.position, self.detail


@dataclass(slots=True)
class Checked:
    """What came of one record."""

    findings: list[Finding] = field(default_factory=list)
    rules: Rules | None = None
    is_checked: bool = True


@dataclass(slots=True)
class Result:
    """What came of a deal or a record."""

    records: list[Checked] = field(default_factory=list)
    of_the_whole: list[Finding] = field(default_factory=list)
    """Findings that belong to no one record."""
    gaps: list[Gap] = field(default_factory=list)
    amounts_checked: int = 0


def who(player: str) -> str:
    return quote(player) if player else "The player"


def wrong_verdict(player: str, is_valid: bool) -> str:
    said, found = ("invalid", "valid") if is_valid else ("valid", "invalid")
    return f"{who(player)} made a show that the log calls {said}, and it is {found}."


def write_findings(findings: Iterable[tuple[object, ...]], output: Output) -> None:
    """JSON Lines or CSV, by the file's extension."""
    suffix = output.path.suffix.lower()
    if suffix in (".jsonl", ".ndjson", ".json"):
        for values in findings:
            output.write(as_line(dict(zip(_COLUMNS, values, strict=True))))
        return
    # Quoting every text keeps a ';' inside one from starting a new cell in some locales.
    dialect = "excel-tab" if suffix == ".tsv" else "excel"
    csv.writer(output, dialect).writerow(_COLUMNS)
    table = csv.writer(output, dialect, quoting=csv.QUOTE_NONNUMERIC)
    table.writerows(map(_inert, values) for values in findings)


def values_of(found: Finding) -> tuple[object, ...]:
    """For the columns of the findings file."""
    player = found.player or ", ".join(charge.player for charge in found.charges)
    points, amounts = (found.points(1), found.points(-1)), (found.amount(1), found.amount(-1))
    return *found.place[:2], found.id, player, found.kind, *points, found.detail, *amounts


def _inert(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(_STARTS_A_FORMULA) else text
