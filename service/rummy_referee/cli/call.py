from typing import Any

import click

from rummy_referee.cli import common
from rummy_referee.contract import OPERATIONS, limits, wire
from rummy_referee.contract.problems import problem_of
from rummy_referee.contract.records import with_rules
from rummy_referee.files.text import BadFile, open_input, require_encoding, text_of
from rummy_referee.hands.rules import Presets
from rummy_referee.logs.maps import Map
from rummy_referee.refusals import RefereeError

_WIDEST_ENCODING = 4


@click.command()
@click.argument("op", type=click.Choice(list(OPERATIONS)))
@click.argument("file", default="-")
@common.map_option
@common.rules_option
@common.rules_file_option
@common.encoding_option
@common.json_option
def call(
    op: str, file: str, rules: Any, presets: Presets, map: Map, encoding: str | None, as_json: bool
) -> None:
    """Run any operation on the JSON request in FILE, or on standard input.

    --rules applies where the request names none.
    """
    require_encoding(encoding)
    try:
        with open_input(file) as stream:
            content = stream.read(_WIDEST_ENCODING * (limits.BODY_BYTES + 2))
        request = wire.read_body(text_of(content, encoding).encode())
    except RefereeError as error:
        if as_json and not isinstance(error, BadFile):
            common.print_json(problem_of(error))
        raise common.CannotRun(
            f"{'Standard input' if file == '-' else file}: {error.detail}"
        ) from None
    common.answer(op, with_rules(request, rules), presets, map, as_json)
