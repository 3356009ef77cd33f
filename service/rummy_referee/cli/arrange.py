from typing import Any

import click

from rummy_referee.cli import common
from rummy_referee.hands.rules import Presets
from rummy_referee.logs.maps import Map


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
