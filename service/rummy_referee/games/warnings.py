"""What looks wrong in a game's deals, but is no reason to refuse them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from rummy_referee.games.results import PlayedDeal
from rummy_referee.hands.rules import Rules
from rummy_referee.refusals import quote

WarningCode = Literal["other_rules", "leaver_still_in"]


@dataclass(frozen=True)
class GameWarning:
    """A sign that the request is not what its sender meant."""

    code: Annotated[WarningCode, "A stable name for it."]
    deal: Annotated[int, "The deal, counted from 0."]
    message: Annotated[str, "What is amiss. The wording may change."]


Warnings = Annotated[
    tuple[GameWarning, ...], "What looks wrong in the deals, though it is allowed."
]


def warnings_of(
    deals: Sequence[PlayedDeal], rules: Rules, has_later_deals: bool = True
) -> Warnings:
    found, gone = [], set[str]()
    for index, deal in enumerate(deals):
        if deal.fingerprint not in (None, rules.used.fingerprint):
            message = f"Deal {index + 1} was scored under other rules than the game's."
            found.append(GameWarning("other_rules", index, message))
        gone.update(deal.left)
        for player in deal.leavers:
            if has_later_deals and player not in gone:
                message = (
                    f"{quote(player)} left deal {index + 1}, but its left list does not say so."
                )
                found.append(GameWarning("leaver_still_in", index, message))
    return tuple(found)
