from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rummy_referee.cli import common, logs
from rummy_referee.hands.rules import Presets
from rummy_referee.logs.maps import Map

if TYPE_CHECKING:
    from rummy_referee.fairness.dealt import DealtLog
    from rummy_referee.fairness.verdict import Fairness

_EXIT_STATUS = {"no_evidence": 0, "biased": 1, "too_little_data": 2}
_ROWS_SHOWN = 10


@click.command()
@logs.files_argument
@common.map_option
@logs.report_option
@common.rules_option
@common.rules_file_option
@common.json_option
def fairness(
    files: tuple[str, ...],
    map: Map,
    report: Path | None,
    rules: Any,
    presets: Presets,
    as_json: bool,
) -> None:
    """Test dealt hands for bias: replay records, or a table of deal, player, wild_joker, cards."""
    with (
        common.outputs([*files, map.path], report) as (page,),
        logs.reading(files, presets, rules, map, 1) as (sources, reading, _),
    ):
        from rummy_referee.fairness.dealt import DealtLog
        from rummy_referee.fairness.verdict import assess

        log = DealtLog(reading)
        with logs.progress(sources) as on_progress:
            result = assess(log.read(sources, on_progress))
        if page:
            from rummy_referee.fairness.report import fairness_report

            page.keep(fairness_report(sources, reading, log, result))
    logs.print_notes(sources)
    if as_json:
        common.print_json(_as_json(result, log))
    else:
        _show(result, log)
    raise SystemExit(_EXIT_STATUS[result.verdict])


def _as_json(result: "Fairness", log: "DealtLog") -> dict[str, Any]:
    skipped = log.unreadable + result.impossible
    return {
        "deals": result.deals,
        "hands": result.hands,
        "verdict": result.verdict,
        "other_pack": result.other_pack or None,
        "unreadable": len(skipped),
        "repeats": log.repeats,
        "tests": result.tests,
        "left_out": [{"file": row.source, "line": row.line, "detail": row.why} for row in skipped],
    }


def _show(result: "Fairness", log: "DealtLog") -> None:
    from rummy_referee.cli.display import say
    from rummy_referee.fairness import wording

    say(wording.fairness_verdict(result), "bold red" if result.verdict == "biased" else "bold")
    if result.other_pack:
        say(wording.other_pack(result), "yellow")
    for name, claim in wording.TESTS.items():
        tests = sorted((t for t in result.tests if t.name == name), key=lambda t: t.detectable)
        flagged = [test for test in tests if test.flagged]
        for test in flagged:
            found = f"{test.subject}, {wording.effect(test)}, p = {test.p_value:.2g}"
            say(f"  FAILS   {claim}: {found}", "red")
        if tests and not flagged:
            least = wording.detectable(tests[len(tests) // 2])
            say(f"  stands  {claim} (a bias under {least} could be missed)")
    if log.repeats:
        say(f"Left out as repeats of an earlier deal: {log.repeats:,}", "bold")
    if skipped := log.unreadable + result.impossible:
        say(f"Left out as unreadable or impossible: {len(skipped):,}", "bold")
        for row in skipped[:_ROWS_SHOWN]:
            say(f"  {row.source}, line {row.line}: {row.why}")
