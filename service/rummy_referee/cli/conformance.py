import os
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rummy_referee.cli import common
from rummy_referee.hands.rules import Presets
from rummy_referee.refusals import quote, suggest

if TYPE_CHECKING:
    from rummy_referee.conformance.runner import Result
    from rummy_referee.conformance.vectors import Vector


@click.command()
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False))
@click.option("--url", help="A service with the referee's routes. Key: RUMMY_REFEREE_API_KEY.")
@click.option("--command", help="A program that reads a record a line and writes an answer a line.")
@common.op_option
@click.option("--fields", default="", metavar="A,B", help="Compare these fields alone.")
@click.option("--junit", "junit_file", type=common.OUTPUT, help="Write JUnit XML.")
@click.option(
    "--timeout", type=click.FloatRange(0.01, 3600), default=10, help="Seconds for each answer: 10."
)
@common.rules_option
@common.rules_file_option
@common.json_option
def conformance(
    files: tuple[str, ...],
    url: str | None,
    command: str | None,
    op: str | None,
    fields: str,
    junit_file: Path | None,
    timeout: float,
    rules: Any,
    presets: Presets,
    as_json: bool,
) -> None:
    """Test an engine against the curated vectors, or against those in FILES."""
    from rummy_referee.conformance.engines import Command, Service
    from rummy_referee.conformance.runner import junit, run_vectors

    if bool(url) == bool(command):
        raise common.CannotRun("Give one of --url and --command.")
    pass
    chosen = _choose(files, op, fields.replace(",", " ").split(), rules, presets)
    key = os.environ.get("RUMMY_REFEREE_API_KEY")
    with closing(Service(url, key, timeout) if url else Command(command or "", timeout)) as engine:
        results = list(run_vectors(chosen, engine))
    if junit_file:
        junit_file.write_bytes(junit(results))
    failed = [result for result in results if result.faults]
    if as_json:
        counts = {
            "vectors": len(results),
            "passed": len(results) - len(failed),
            "failed": len(failed),
        }
        failures = [{"id": result.vector["id"], "faults": result.faults} for result in failed]
        common.print_json({**counts, "failures": failures})
    else:
        _show(failed, len(results))
    raise SystemExit(1 if failed else 0)


def _choose(
    files: tuple[str, ...], op: str | None, fields: list[str], rules: Any, presets: Presets
) -> list["Vector"]:
    from rummy_referee.conformance.vectors import curated, from_file, select

    given = [vector for name in files for vector in from_file(Path(name))] if files else curated()
    claimed = {field for vector in given for field in vector["claimed"]}
    for field in fields:
        if claimed and field not in claimed:
            raise common.CannotRun(
                f"No vector claims {quote(field)}. {suggest(field, sorted(claimed))}"
            )
    if not (chosen := list(select(given, op, rules, presets, fields))):
        raise common.CannotRun("No vector is left to run.")
    return chosen


def _show(failed: list["Result"], total: int) -> None:
    from rummy_referee.cli.display import say
    from rummy_referee.conformance.runner import NOT_ASKED

    asked = [result for result in failed if result.faults != [NOT_ASKED]]
    for result in asked:
        say(f"FAIL {result.vector['id']} ({result.vector['op']})", "bold red")
        for line in result.lines():
            say(f"  {line}")
    if len(asked) < len(failed):
        say(f"{len(failed) - len(asked)} more fail. {NOT_ASKED}")
    say(f"{total - len(failed)} passed, {len(failed)} failed", "bold")
