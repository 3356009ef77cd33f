"""The commands about one hand."""

from typing import Any, get_args

import click

from rummy_referee.cli import common
from rummy_referee.hands.advice import Aim
from rummy_referee.hands.rules import Presets
from rummy_referee.logs.maps import Map


@click.command()
@click.argument("groups")
@common.wild_option
@click.option("--lost", is_flag=True, help="Score the hand as a loser's.")
@common.map_option
@common.rules_option
@common.rules_file_option
@common.json_option
def check(
    groups: str, wild: str, lost: bool, rules: Any, presets: Presets, map: Map, as_json: bool
) -> None:
    """Judge a declaration, such as "4C 5C 6C | 7H 7S JK | ..."."""
    request = {"groups": groups, "wild_joker": wild, "rules": rules}
    common.answer("score" if lost else "validate", request, presets, map, as_json)


@click.command()
@click.argument("cards", nargs=-1, required=True)
@common.wild_option
@common.map_option
@common.rules_option
@common.rules_file_option
@common.json_option
def arrange(
    cards: tuple[str, ...], wild: str, rules: Any, presets: Presets, map: Map, as_json: bool
) -> None:
    """Find the best arrangement of a hand, or of a hand and the card just drawn."""
    request = {"cards": " ".join(cards), "wild_joker": wild, "rules": rules}
    common.answer("arrange", request, presets, map, as_json)


@click.command()
@click.argument("cards", nargs=-1, required=True)
@common.wild_option
@click.option("--seen", metavar="CARDS", help="Other cards that are known not to be in the stock.")
@click.option("--open", "open_card", metavar="CARD", help="The top card of the open pile.")
@click.option("--taken", metavar="CARD", help="The card just taken from the open pile.")
@click.option(
    "--aim",
    type=click.Choice(get_args(Aim)),
    help="Seek the nearest win, as by default, or the most points.",
)
@click.option("--players", type=int, help="For points: how many are still in; by default, 2.")
@click.option("--turns-played", type=int, help="For points: your finished turns; by default, 0.")
@click.option("--forfeited", type=int, help="For points: the points of the players who are out.")
@common.map_option
@common.rules_option
@common.rules_file_option
@common.json_option
def advise(
    cards: tuple[str, ...], wild: str, presets: Presets, map: Map, as_json: bool, **more: Any
) -> None:
    """Say how far a hand is from a win, and whether to drop, or what to draw or throw."""
    common.answer(
        "advise", {"cards": " ".join(cards), "wild_joker": wild, **more}, presets, map, as_json
    )
