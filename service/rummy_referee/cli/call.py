from typing import Any, BinaryIO

import click

from rummy_referee.cli import common
from rummy_referee.contract import OPERATIONS, wire
from rummy_referee.contract.problems import problem_of
from rummy_referee.contract.records import with_rules
from rummy_referee.files.text import text_of
from rummy_referee.hands.rules import Presets
from rummy_referee.refusals import RefereeError


@click.command()
@click.argument("op", type=click.Choice(list(OPERATIONS)))
@click.argument("file", type=click.File("rb"), default="-")
@common.rules_option
@common.rules_file_option
@common.json_option
def call(op: str, file: BinaryIO, rules: Any, presets: Presets, as_json: bool) -> None:
    """Run any operation on the JSON request in FILE, or on standard input.

    --rules applies where the request names none.
    """
    try:
        request = wire.read_body(text_of(file.read()).encode())
    except RefereeError as error:
        if as_json:
            common.print_json(problem_of(error))
        raise common.CannotRun(f"{getattr(file, 'name', '<stdin>')}: {error.detail}") from None
    common.answer(op, with_rules(request, rules), presets, as_json)
