"""What a review of a logged deal gives, and the page of it that can be sent to a player."""

import base64
import hashlib
import re
from dataclasses import dataclass, field
from typing import Any, Self

from rummy_referee.audit.fees import in_money
from rummy_referee.audit.findings import KINDS, Charge, Finding, who
from rummy_referee.audit.games.verdicts import Standing
from rummy_referee.contract import wire
from rummy_referee.deals.scoring import PlayerScore
from rummy_referee.hands.rules import GameKind, Rules
from rummy_referee.logs.running.driver import Scan
from rummy_referee.printing import counted, printable
from rummy_referee.reports.page import asset, render

_MODULES = ("dom", "cards", "deal-view", "deal-words", "deal-plot", "deal-parts", "viewer")
_START = 'new Viewer(byId("viewer")).show(JSON.parse(byId("deal").textContent));'


@dataclass(frozen=True)
class ToldFinding:
    """A finding, with what it leaves each player owed."""

    kind: str
    title: str
    detail: str
    owed: str

    @classmethod
    def of(cls, finding: Finding) -> Self:
        owed = " ".join(filter(None, map(_owed_for, finding.charges)))
        return cls(finding.kind, KINDS[finding.kind], printable(finding.detail), printable(owed))

    def __str__(self) -> str:
        return f"{self.detail} {self.owed}".strip()


def _owed_for(charge: Charge) -> str | None:
    if charge.amount:
        lost, size = charge.amount > 0, in_money(abs(charge.amount))
    elif charge.points:
        lost, size = charge.points > 0, counted(abs(charge.points), "point")
    else:
        return None
    return f"{who(charge.player)} {'is owed' if lost else 'came out ahead by'} {size}."


@dataclass(frozen=True)
class GameReview:
    """The whole game that a deal is of."""

    id: str
    kind: GameKind
    standings: list[Standing]
    """A pool has one after each deal."""
    findings: list[str]
    """They are those of the game itself, and the wrong charges in its other deals."""
    not_checked: str | None
    """Why the game, or its wallet, was not judged."""


@dataclass(frozen=True)
class LoggedReview:
    """What the viewer shows."""

    title: str
    review: dict[str, Any]
    """As the answer of `review`, with any card that the log lacks as `??`."""
    scores: list[PlayerScore]
    charged: dict[str, dict[str, Any]]
    findings: list[str]
    told: list[ToldFinding] = field(metadata={"json": False})
    """The deal's findings, and then its game's."""
    not_checked: list[str]
    notes: list[str] = field(metadata={"json": False})
    game: GameReview | None = None


def page_of(reviewed: LoggedReview, rules: Rules, scan: Scan, step: int) -> str:
    """It names no file, and holds no card of any other deal."""
    modules = "".join(asset(f"{name}.js") for name in _MODULES)
    script = re.sub(r"(?m)^import .*\n", "", modules) + _START
    deal = {
        "title": reviewed.title,
        "review": reviewed.review,
        "scores": reviewed.scores,
        "charged": reviewed.charged,
        "findings": reviewed.told,
        "notChecked": reviewed.not_checked,
        "step": step,
    }
    return render(
        "audit",
        scan,
        "review.html",
        deal=wire.plain(deal),
        game=reviewed.game,
        used=rules,
        script=script,
        digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        styles="".join(map(asset, ("cards.css", "page.css", "viewer.css"))),
    )
