import os
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rummy_referee.cli import common
from rummy_referee.files.outputs import opened_outputs, require_written
from rummy_referee.hands.rules import Presets
from rummy_referee.refusals import quote, suggest

if TYPE_CHECKING:
    from rummy_referee.conformance.causes import Cause
    from rummy_referee.conformance.runner import Result
    from rummy_referee.conformance.vectors import Vector


@click.command()
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False))
@click.option("--url", help="A service with the referee's routes. Key: RUMMY_REFEREE_API_KEY.")
@click.option("--command", help="A program that reads a record a line and writes an answer a line.")
@common.op_option
@click.option("--fields", multiple=True, metavar="A,B", help="Compare these alone. Repeatable.")
@common.skip_option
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
    ops: tuple[str, ...],
    fields: tuple[str, ...],
    skip: list[str],
    junit_file: Path | None,
    timeout: float,
    rules: Any,
    presets: Presets,
    as_json: bool,
) -> None:
    """Test an engine against the curated vectors, or against those in FILES."""
    from rummy_referee.conformance.causes import causes_of
    from rummy_referee.conformance.engines import Command, Service
    from rummy_referee.conformance.runner import junit, run_vectors

    if bool(url) == bool(command):
        raise common.CannotRun("Give one of --url and --command.")
    key = os.environ.get("RUMMY_REFEREE_API_KEY")
    with opened_outputs(filter(None, [*files, common.rules_file()]), [junit_file]) as (xml,):
        compared = " ".join(fields).replace(",", " ").split()
        chosen = _choose(files, ops, compared, skip, rules, presets)
        engine = Service(url, key, timeout) if url else Command(command or "", timeout)
        with closing(engine):
            results = list(run_vectors(chosen, engine, presets))
        if xml:
            xml.keep(junit(results))
        (_print_json if as_json else _show)(results, causes := causes_of(results, presets))
    raise SystemExit(require_written(1 if causes else 0, xml))


def _choose(
    files: tuple[str, ...],
    ops: tuple[str, ...],
    fields: list[str],
    skip: list[str],
    rules: Any,
    presets: Presets,
) -> list["Vector"]:
    from rummy_referee.conformance.vectors import curated_under, from_file, require_known, select

    own = [vector for name in files for vector in from_file(Path(name))]
    given = own if files else list(curated_under(rules, presets))
    require_known(skip, own)
    claimed = {field for vector in given for field in vector["claimed"]}
    for field in fields:
        if claimed and field not in claimed:
            raise common.CannotRun(
                f"No vector claims {quote(field)}. {suggest(field, sorted(claimed))}"
            )
    if not (chosen := list(select(given, ops, rules, presets, fields, skip))):
        raise common.CannotRun("No vector is left to run.")
    for op in ops:
        if not any(vector["op"] == op for vector in chosen):
            raise common.CannotRun(f"No vector is left to run for {op}.")
    return chosen


def _print_json(results: list["Result"], causes: list["Cause"]) -> None:
    def failure(result: "Result") -> dict[str, Any]:
        return {"id": result.vector["id"], "faults": result.faults, "grouping": result.grouping}

    failures = [failure(result) for result in results if result.faults]
    counts = {
        "vectors": len(results),
        "passed": len(results) - len(failures),
        "failed": len(failures),
    }
    grouped = [
        {
            "cause": cause.cause,
            "count": len(cause.failures),
            "rules": dict([cause.change]) if cause.change else None,
            "plainest": {**failure(cause.plainest), "request": cause.plainest.vector["request"]},
            "ids": [result.vector["id"] for result in cause.failures],
        }
        for cause in causes
    ]
    common.print_json({**counts, "causes": grouped, "failures": failures})


def _show(results: list["Result"], causes: list["Cause"]) -> None:
    from rummy_referee.cli.display import say

    for cause in causes:
        plainest = cause.plainest
        say(f"{len(cause.failures)} failed: {cause.cause}", "bold red")
        say(f"  FAIL {plainest.vector['id']} ({plainest.vector['op']})")
        for line in plainest.lines():
            say(f"    {line}")
    failed = sum(len(cause.failures) for cause in causes)
    if failed > len(causes):
        say("Each cause shows its plainest hand. --json and --junit list every failure.")
    say(f"{len(results) - failed} passed, {failed} failed", "bold")
