from typing import Any

import click

from rummy_referee.cli import common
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
