from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rummy_referee.cli import common, logs
from rummy_referee.hands.rules import Presets
from rummy_referee.logs.maps import Map

if TYPE_CHECKING:
    from rummy_referee.fairness.verdict import Fairness
    from rummy_referee.logs.jobs import Jobs
    from rummy_referee.logs.reading import Reading
    from rummy_referee.logs.sources import Source

_EXIT_STATUS = {"no_evidence": 0, "biased": 1, "too_little_data": 2, "incomplete": 2}
_ROWS_SHOWN = 10


@click.command()
@logs.files_argument
@common.map_option
@logs.report_option
@click.option(
    "--by", metavar="COLUMN", multiple=True, help="Test each value of it as a group. Repeatable."
)
@click.option(
    "--players",
    type=click.Path(exists=True, dir_okay=False),
    help="A table of player and such columns.",
)
@logs.jobs_option
@common.rules_option
@common.rules_file_option
@common.json_option
def fairness(
    files: tuple[str, ...],
    map: Map,
    report: Path | None,
    by: tuple[str, ...],
    players: str | None,
    jobs: int | None,
    rules: Any,
    presets: Presets,
    as_json: bool,
) -> None:
    """Test dealt hands for bias: replay records, or a table of deal, player, wild_joker, cards."""
    map = replace(map, extras=tuple(dict.fromkeys(by)))
    with (
        common.outputs([*files, map.path, players], report) as (page,),
        logs.reading(files, presets, rules, map, jobs) as (sources, reading, pool),
    ):
        result, sources = _assess(sources, reading, pool, players)
        if page:
            from rummy_referee.fairness.report import fairness_report

            page.keep(fairness_report(sources, reading, result))
        logs.print_notes(sources, result.log.unreadable > result.rows / 2)
        (_print_json if as_json else _show)(result)
    raise SystemExit(_EXIT_STATUS[result.verdict])


def _assess(
    sources: list["Source"], reading: "Reading", jobs: "Jobs", players: str | None
) -> tuple["Fairness", list["Source"]]:
    from rummy_referee.fairness.dealt import DealtLog
    from rummy_referee.fairness.subjects import by_group, read_roster
    from rummy_referee.fairness.verdict import assess
    from rummy_referee.logs.sources import Source

    listed = [Source(players)] if players else []
    roster = read_roster(listed[0], reading.map, reading.map.extras) if listed else {}
    log = DealtLog(reading)
    with logs.progress(sources) as on_progress:
        for source in sources:
            log.read(source, jobs, on_progress)
    with logs.progress([], "hands simulated") as on_progress:
        return assess(
            log, by_group(log, reading.map.extras, roster), jobs, on_progress
        ), sources + listed


def _print_json(result: "Fairness") -> None:
    from rummy_referee.fairness import wording

    skipped = result.log.skipped + result.impossible
    common.print_json(
        {
            "deals": result.deals,
            "hands": result.hands,
            "verdict": result.verdict,
            "summary": wording.verdict(result),
            "period": result.log.period or None,
            "other_pack": result.other_pack or None,
            "unreadable": result.left_out,
            "repeats": result.repeats,
            "tests": result.tests,
            "not_run": [{"name": name, "why": why} for name, why in result.not_run.items()],
            "left_out": [
                {"file": row.source, "line": row.line, "detail": row.why} for row in skipped
            ],
        }
    )


def _show(result: "Fairness") -> None:
    from rummy_referee.cli.display import say
    from rummy_referee.fairness import wording

    say(wording.verdict(result), "bold red" if result.verdict == "biased" else "bold")
    if note := wording.other_pack(result):
        say(note, "yellow")
    for rigging, outcome, sentences in wording.outcomes(result):
        say(f"  {outcome:<11}{rigging}. {' '.join(sentences)}", "red" if outcome == "Found" else "")
    if result.repeats:
        say(f"Rows left out as repeats of an earlier deal: {result.repeats:,}", "bold")
    if result.left_out:
        say(f"Rows left out as unreadable or impossible: {result.left_out:,}", "bold")
        for row in (result.impossible + result.log.skipped)[:_ROWS_SHOWN]:
            say(f"  {row.source}, line {row.line}: {row.why}")
