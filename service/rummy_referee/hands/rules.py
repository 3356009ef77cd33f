"""House rules. Each option's default, range and description stand here alone."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from functools import cached_property
from types import MappingProxyType
from typing import Annotated, Any, Literal, TypeVar, cast

MOST_POINTS = 210
FEWEST_PLAYERS = 2
MOST_PLAYERS = 6
_FEW_VALUES = 13

_T = TypeVar("_T")
OptionValue = int | bool | str
OptionType = Literal["integer", "boolean", "string"]
GameKind = Literal["points", "pool", "deals"]


@dataclass(frozen=True)
class Option:
    """One house rule, as a form or a manual needs it."""

    name: Annotated[str, "The option's name."]
    type: Annotated[OptionType, "The type of its value."]
    minimum: Annotated[int | None, "The least value of an integer option; else null."]
    maximum: Annotated[int | None, "The greatest value of an integer option; else null."]
    choices: Annotated[tuple[str, ...] | None, "The values of a text option; else null."]
    description: Annotated[str, "What the option means."]


@dataclass(frozen=True)
class RulesUsed:
    """Which rules gave an answer."""

    preset: Annotated[str, "The preset that the rules started from."]
    fingerprint: Annotated[str, "The same for the same options, whatever their preset is called."]


@dataclass(frozen=True)
class RulesStated(RulesUsed):
    """Which rules gave an answer, with enough to give them again when it is sent back."""

    changes: Annotated[
        dict[str, OptionValue], "The options that may differ from the preset's, if any do."
    ] = field(hash=False, kw_only=True)


def _option(
    default: _T,
    description: str,
    within: tuple[int, int] | tuple[None, None] = (None, None),
    choices: tuple[str, ...] | None = None,
) -> _T:
    kind = "string" if choices else "boolean" if isinstance(default, bool) else "integer"
    return field(default=default, metadata={"option": (kind, *within, choices, description)})


@dataclass(frozen=True, eq=False)
class Rules:
    preset: str = "points"
    decks: int = _option(2, "Decks in the pack.", (1, 3))
    printed_jokers_per_deck: int = _option(2, "Printed jokers in each deck.", (0, 2))
    one_deck_up_to: int = _option(
        0, "A table of up to this many players uses one deck. A lone hand ignores this.", (0, 4)
    )
    cut_wild_joker: bool = _option(True, "Whether dealing cuts a wild joker.")
    max_set_size: int = _option(4, "The most cards in a set, jokers included.", (4, 13))
    joker_only_group: str = _option(
        "set", "What three or more jokers alone count as.", choices=("set", "sequence", "invalid")
    )
    loose_jokers: bool = _option(False, "Whether jokers that form no meld may be set aside.")
    tunnela: bool = _option(False, "Whether three copies of one card are a pure sequence.")
    deadwood: str = _option(
        "life_by_life",
        "When melds stop counting against a hand.",
        choices=("life_by_life", "both_lives", "first_life", "unmatched"),
    )
    full_count: str = _option(
        "never",
        "When a loser scores max_points whatever the cards.",
        choices=("never", "no_pure_sequence", "missing_life"),
    )
    max_points: int = _option(80, "The cap on every score and penalty.", (1, MOST_POINTS))
    min_loser_points: int = _option(0, "The least that a losing hand scores.", (0, MOST_POINTS))
    deal_show_half: bool = _option(False, "Whether a loser who had no turn scores half.")
    invalid_declaration: int = _option(80, "The penalty for a wrong show.", (0, MOST_POINTS))
    drops_allowed: bool = _option(True, "Whether a player may drop.")
    first_drop: int = _option(20, "The penalty for a drop on the first turn.", (1, MOST_POINTS))
    middle_drop: int = _option(40, "The penalty for a later drop.", (1, MOST_POINTS))
    missed_turn_limit: int = _option(3, "Missed turns that put a player out.", (1, 10))
    pick_discarded_joker: bool = _option(True, "Whether a joker may be drawn from the open pile.")
    pool_limit: int = _option(101, "The total that puts a player out of a pool.", (2, 10000))
    rejoin_limit: int = _option(
        79, "The highest total at the table that still lets a player rejoin a pool.", (0, 10000)
    )
    _: KW_ONLY
    game: GameKind = "points"
    """It is no option: it only says how the money in a log's rows is to be settled."""
    hand_size: int = _option(13, "Cards in a hand.", (10, 21))
    pure_sequences: int = _option(1, "Pure sequences that a declaration needs.", (1, 3))
    second_sequence: bool = _option(True, "Whether it needs one more sequence, pure or not.")
    four_card_sequence: bool = _option(False, "Whether some sequence must have four cards or more.")
    max_jokers_in_sequence: int = _option(
        13, "The most jokers that may stand in, in one sequence.", (1, 13)
    )
    joker_tunnela: bool = _option(False, "Whether three printed jokers are a pure sequence.")
    neighbour_jokers: bool = _option(
        False, "Whether the cards just above and below the cut card, in its suit, are jokers."
    )
    special_wins: bool = _option(
        False, "Whether three tunnelas, eight dublees or eight jokers win by themselves."
    )
    leave_costs: str = _option(
        "max_points", "What leaving the table costs.", choices=("max_points", "drop")
    )
    drop_out_of_turn: bool = _option(False, "Whether a player who is not on turn may drop.")
    pick_discarded_wild: bool = _option(
        False, "Whether a discarded wild card may be drawn, even if other jokers may not."
    )
    throw_back: bool = _option(
        True, "Whether a card taken from the open pile may go back in that turn."
    )
    split_min_players: int = _option(
        2, "A pool that started with fewer players may not be split.", (2, 6)
    )
    cut_again: bool = _option(False, "Whether a table cuts again when it cuts a printed joker.")
    missed_turns_in_all: bool = _option(
        False, "Whether missed turns count over the whole deal, and not only in a row."
    )
    split_after_one_out: bool = _option(
        False, "Whether no pool may be split while all who began are in."
    )
    share_ties: bool = _option(False, "Whether a tied deals game ends, with its prize shared.")
    timeout_is_a_miss: bool = _option(
        False, "Whether a turn is missed if its player draws and then runs out of time."
    )

    # Rules are a cache's key on every call, where comparing each option would show.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    @cached_property
    def _key(self) -> str:
        return repr(self)

    @property
    def cards_for_lives(self) -> int:
        return 3 * (self.pure_sequences + self.second_sequence) + self.four_card_sequence

    def options(self) -> dict[str, OptionValue]:
        return {option.name: getattr(self, option.name) for option in OPTIONS}

    def changes_from(self, other: "Rules") -> dict[str, OptionValue]:
        return {name: v for name, v in self.options().items() if v != getattr(other, name)}

    def changed(self, **changes: Any) -> "Rules":
        return replace(self, **changes)

    def at_table(self, players: int) -> "Rules":
        """The rules for judging hands at a table of this size, which may use a smaller pack."""
        return self.changed(decks=1) if players <= self.one_deck_up_to else self

    @cached_property
    def used(self) -> RulesUsed:
        # Only differences are hashed, so that adding an option changes no old fingerprint.
        text = json.dumps(self.changes_from(Rules()), sort_keys=True, separators=(",", ":"))
        return RulesUsed(self.preset, hashlib.sha256(text.encode()).hexdigest()[:12])

    @property
    def stated(self) -> RulesStated:
        base = BUILT_IN_PRESETS.get(self.preset)
        if base and (self == base or not self.changes_from(base)):
            return cast(RulesStated, self.used)
        is_sure = base and self.preset not in YIELDING_PRESETS
        changes = self.changes_from(base) if base and is_sure else self.options()
        return RulesStated(self.preset, self.used.fingerprint, changes=changes)


OPTIONS = tuple(Option(f.name, *f.metadata["option"]) for f in fields(Rules) if f.metadata)


def single_changes(figures: Sequence[int]) -> Iterator[tuple[str, OptionValue]]:
    """Each option with each of its values; of a wide range, only `figures`."""
    for option in OPTIONS:
        values: Iterable[OptionValue] = option.choices or (True, False)
        if option.minimum is not None and option.maximum is not None:
            allowed = range(option.minimum, option.maximum + 1)
            values = (
                allowed if len(allowed) <= _FEW_VALUES else [n for n in figures if n in allowed]
            )
        yield from ((option.name, value) for value in values)


Presets = Mapping[str, Rules]

BUILT_IN_PRESETS: Presets = MappingProxyType(
    {
        rules.preset: rules
        for rules in (
            Rules("points"),
            Rules(
                "pool-61",
                game="pool",
                max_points=60,
                invalid_declaration=60,
                first_drop=15,
                middle_drop=30,
                pool_limit=61,
                rejoin_limit=44,
            ),
            Rules("pool-101", game="pool"),
            Rules(
                "pool-201",
                game="pool",
                first_drop=25,
                middle_drop=50,
                pool_limit=201,
                rejoin_limit=174,
            ),
            Rules("deals", game="deals"),
            Rules(
                "classic",
                one_deck_up_to=4,
                cut_wild_joker=False,
                deadwood="unmatched",
                max_points=130,
                invalid_declaration=130,
                drops_allowed=False,
            ),
            Rules(
                "ten-card",
                hand_size=10,
                second_sequence=False,
                printed_jokers_per_deck=1,
                one_deck_up_to=2,
                max_points=60,
                invalid_declaration=60,
            ),
            Rules(
                "twenty-one-card",
                hand_size=21,
                decks=3,
                printed_jokers_per_deck=1,
                pure_sequences=3,
                second_sequence=False,
                tunnela=True,
                joker_tunnela=True,
                joker_only_group="sequence",
                neighbour_jokers=True,
                special_wins=True,
                max_points=120,
                invalid_declaration=120,
                first_drop=30,
                middle_drop=70,
            ),
        )
    }
)
# These came after 1.0.0, so a rules file may already have its own of either name.
YIELDING_PRESETS = ("ten-card", "twenty-one-card")
