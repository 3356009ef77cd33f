"""What the commands share: options, errors, and how an answer ends a run."""

import os
from pathlib import Path
from typing import Any, NoReturn

import click

from rummy_referee.contract import OPERATIONS, wire
from rummy_referee.contract.presets import load_presets
from rummy_referee.contract.problems import problem_of
from rummy_referee.contract.records import decide, jokers_in
from rummy_referee.contract.requests.cards import in_dialect
from rummy_referee.contract.requests.rules import rules_of
from rummy_referee.hands.rules import BUILT_IN_PRESETS, Presets
from rummy_referee.logs.map_files import load_map
from rummy_referee.logs.maps import NO_MAP, Map
from rummy_referee.printing import printable
from rummy_referee.refusals import RefereeError

OUTPUT = click.Path(dir_okay=False, writable=True, path_type=Path)
_RULES_FILE = "rummy_referee.rules_file"


class CannotRun(click.ClickException):
    exit_code = 2

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


def _load_presets(context: click.Context, _: click.Parameter, path: str | None) -> Presets:
    context.meta[_RULES_FILE] = path
    return load_presets(path) if path else BUILT_IN_PRESETS


def read_map(_: click.Context, __: click.Parameter, path: str | None) -> Map:
    return load_map(path) if path else NO_MAP


def _read_rules(context: click.Context, _: click.Parameter, text: str | None) -> Any:
    if text is None:
        return None
    try:
        rules = wire.decode(text) if text.lstrip().startswith("{") else text
        rules_of(rules, context.params["presets"])
    except RefereeError as error:
        raise CannotRun(f"--rules: {problem_of(error)}") from None
    return rules


rules_file_option = click.option(
    "--rules-file",
    "presets",
    metavar="FILE",
    envvar="RUMMY_REFEREE_RULES_FILE",
    show_envvar=True,
    is_eager=True,
    callback=_load_presets,
    help="A TOML file of your own presets.",
)
map_option = click.option(
    "--map",
    metavar="FILE",
    callback=read_map,
    help="A TOML file that translates a platform's own cards and columns.",
)
rules_option = click.option(
    "--rules",
    metavar="RULES",
    callback=_read_rules,
    help="A preset's name, or a JSON object of options.",
)
encoding_option = click.option(
    "--encoding", metavar="NAME", help="Of text that is not UTF-8, UTF-16 or Windows-1252."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON alone.")
op_option = click.option(
    "--op",
    "ops",
    type=click.Choice(list(OPERATIONS)),
    multiple=True,
    help="This operation alone. Repeatable.",
)
skip_option = click.option(
    "--skip",
    metavar="TAG_OR_ID",
    multiple=True,
    callback=lambda _, __, given: [name for names in given for name in names.split(",")],
    help="Leave out the vectors with this tag or id. Repeatable.",
)
wild_option = click.option(
    "--wild", required=True, metavar="CARD", help="The cut card, its rank, or 'none'."
)


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def rules_file() -> str | None:
    path: str | None = click.get_current_context().meta.get(_RULES_FILE)
    return path


def print_json(value: object) -> None:
    click.echo(wire.encode(value, indent=True))


def answer(op: str, request: Any, presets: Presets, map: Map, as_json: bool) -> NoReturn:
    """Print the referee's answer, and exit with its verdict."""
    from rummy_referee.cli.display import show_answer  # `serve` need not load rich.

    with in_dialect(map.dialect):
        decision = decide(op, request, presets)
    if as_json:
        print_json(decision.answer)
    if decision.refused:
        raise CannotRun(str(decision.answer))
    if not as_json:
        with in_dialect(map.dialect):
            show_answer(decision.answer, jokers_in(decision, presets))
    verdict = OPERATIONS[op].verdict
    raise SystemExit(1 if verdict and not getattr(decision.answer, verdict) else 0)
