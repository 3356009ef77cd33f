"""What drops, absences and wrong shows cost."""

from dataclasses import dataclass
from typing import Annotated, Literal

from rummy_referee.hands.rules import Rules, RulesUsed
from rummy_referee.refusals import InvalidRequest, NotAllowed, Path

Forfeit = Literal["first_drop", "middle_drop", "missed_turns", "left", "invalid_declaration"]
Event = Literal[Forfeit, "drop"]
Applied = Literal[Forfeit, "none"]


@dataclass(frozen=True)
class Penalty:
    """The answer of `penalty`."""

    applied: Annotated[Applied, "The penalty that applies."]
    penalty: Annotated[int, "The points that it costs."]
    rules: RulesUsed


def penalty(
    event: Event,
    rules: Rules,
    turns_played: int | None = None,
    has_drawn: bool = False,
    missed_turns: int = 0,
) -> Penalty:
    if event == "missed_turns" and missed_turns < rules.missed_turn_limit:
        return Penalty("none", 0, rules.used)
    if event == "drop" and has_drawn:
        raise NotAllowed("A player who has drawn cannot drop in that turn.", ("has_drawn",))
    forfeit = drop_after(turns_played or 0) if event == "drop" else event
    if event == "left" and leaving_is_a_drop(rules):
        if turns_played is None:
            why = "turns_played is required with 'left', since leave_costs is 'drop'."
            raise InvalidRequest(why, ("turns_played",))
        forfeit = drop_after(turns_played + has_drawn)
    return Penalty(forfeit, cost_of(forfeit, rules, ("event",)), rules.used)


def leaving_is_a_drop(rules: Rules) -> bool:
    return rules.leave_costs == "drop" and rules.drops_allowed


def drop_after(turns_played: int) -> Forfeit:
    return "middle_drop" if turns_played else "first_drop"


def cost_of(forfeit: Forfeit, rules: Rules, path: Path = ()) -> int:
    if forfeit == "invalid_declaration":
        cost = rules.invalid_declaration
    elif forfeit == "left" or (forfeit == "missed_turns" and not rules.drops_allowed):
        cost = rules.max_points
    elif rules.drops_allowed:
        cost = rules.first_drop if forfeit == "first_drop" else rules.middle_drop
    else:
        raise NotAllowed("These rules allow no drops.", path)
    return cost if cost < rules.max_points else rules.max_points
