"""The commands that read logs. Each parses its options, calls a public function, and prints."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from decimal import Decimal
from typing import TYPE_CHECKING, Any, NoReturn

import click

from rummy_referee.cli import common
from rummy_referee.files.outputs import NotWritten
from rummy_referee.printing import counted, printable
from rummy_referee.refusals import quote

if TYPE_CHECKING:
    from rummy_referee.audit.deal_page import GameReview, LoggedReview
    from rummy_referee.audit.results import Audit
    from rummy_referee.conduct.results import Conduct
    from rummy_referee.evidence.results import Assessment
    from rummy_referee.logs.coverage import Covered

_LOG = click.Path(exists=True, allow_dash=True)
_SHOWN_OF_A_KIND, _ROWS_SHOWN = 3, 10
_EXIT_STATUS = {"no_evidence": 0, "biased": 1, "suspect": 1, "too_little_data": 2, "incomplete": 2}


def _options(*options: Any) -> Callable[[Any], Any]:
    def add(command: Any) -> Any:
        for option in reversed(options):
            command = option(command)
        return command

    return add


_reading = _options(common.map_option, common.encoding_option, common.rules_file_option)
_running = _options(
    _reading,
    common.rules_option,
    click.option("--report", type=common.OUTPUT, help="Write an HTML report."),
    click.option("--jobs", type=click.IntRange(1, 256), help="Processes; by default, one a core."),
    common.json_option,
)
_checking = _options(
    click.argument("files", nargs=-1, required=True, type=_LOG),
    _running,
    click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster."),
    click.option("--strict", is_flag=True, help="Exit 2, not 0, if any row was not checked."),
)
_fee_option = click.option(
    "--fee-percent", metavar="N", help="The house's cut, as players were promised it."
)
_grouping = _options(
    click.option(
        "--by", metavar="COLUMN", multiple=True, help="Test its values as groups. Repeatable."
    ),
    click.option(
        "--players",
        type=click.Path(exists=True, dir_okay=False),
        help="A table of player and such columns.",
    ),
)


@click.command()
@_checking
@click.option("--findings", type=common.OUTPUT, help="Write every finding, as .csv or .jsonl.")
@_fee_option
def audit(files: tuple[str, ...], **options: Any) -> None:
    """Judge the hands, moves and money in logs again.

    A log is a file, folder, zip or SQLite database. '-' is standard input.
    """
    from rummy_referee.audit.auditing import audit_logs

    def status(audit: "Audit") -> int:
        if not (audit.agreed or audit.kinds):
            raise common.CannotRun(f"There is nothing to check in {', '.join(files)}.")
        return 1 if audit.kinds else 0

    _run(audit_logs, files, options, _show_audit, status)


@click.command()
@_checking
@_grouping
def fairness(files: tuple[str, ...], **options: Any) -> None:
    """Test the dealing for bias, in logs that give the hands as dealt or the moves."""
    from rummy_referee.fairness.checking import check_fairness

    _run(
        check_fairness, files, options, _show_fairness, lambda result: _EXIT_STATUS[result.verdict]
    )


@click.command()
@_checking
@_grouping
def conduct(files: tuple[str, ...], **options: Any) -> None:
    """Look for collusion, and for players who see hidden cards, in logs of moves."""
    from rummy_referee.conduct.checking import check_conduct

    _run(check_conduct, files, options, _show_conduct, lambda result: _EXIT_STATUS[result.verdict])


@click.command()
@click.argument("file", type=_LOG)
@click.option("--deal", "deal_id", metavar="ID", required=True, help="As a finding gives it.")
@click.option(
    "--step", type=click.IntRange(0, 10**6), default=0, help="Open the report at this step."
)
@_fee_option
@_running
def review(file: str, **options: Any) -> None:
    """Go through one deal of a log, move by move. --report writes a page for its player."""
    from rummy_referee.audit.one_deal import review_log

    _run(review_log, file, options, _show_review, lambda result: 0 if result.review["legal"] else 1)


@click.command("map")
@click.argument("file", type=_LOG)
@_reading
def draft_map(file: str, **options: Any) -> None:
    """Print a map to fill in, from a sample of a log. With --map, list what that one lacks."""
    from rummy_referee.logs.map_drafts import Survey
    from rummy_referee.logs.running.options import open_scan, settings_of

    with open_scan(file, settings_of(options), {}) as (scan, _):  # type: ignore[arg-type]
        survey = Survey(scan)
    _print_notes(scan.notes)
    if not survey.rows:
        raise common.CannotRun(f"{scan.logs[0].name} has no rows that can be read.")
    click.echo(survey.draft())


def _run(
    check: Callable[..., Any],
    files: str | tuple[str, ...],
    options: dict[str, Any],
    show: Callable[[Any], None],
    status: Callable[[Any], int],
) -> NoReturn:
    """The verdict is printed even if a file could not be written."""
    as_json, is_strict, failure = options.pop("as_json"), options.pop("strict", False), None
    options |= {"jobs": options["jobs"] or common.cores(), "rules_file": common.rules_file()}
    try:
        with _progress_bar() as progress:
            result = check(files, progress=progress, **options)
    except NotWritten as error:
        result, failure = error.result, error
    _print_notes(result.notes)
    if as_json:
        names = [field.name for field in fields(result) if field.metadata.get("json", True)]
        common.print_json({name: getattr(result, name) for name in names})
    else:
        show(result)
    if failure:
        raise failure
    if is_strict and status(result) == 0 and not result.complete:
        raise common.CannotRun("Not all of the log was checked, and --strict asks for all.")
    raise SystemExit(status(result))


@contextmanager
def _progress_bar() -> Iterator[Callable[[str, int, int], None] | None]:
    """Shown on a terminal only."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Reading", total=None)
        yield lambda what, done, total: bar.update(
            task, description=what, completed=done, total=total or None
        )


def _print_notes(notes: list[str]) -> None:
    for note in dict.fromkeys(notes):
        click.echo(f"Note: {printable(note)}", err=True)


def _show_audit(audit: "Audit") -> None:
    from rummy_referee.audit.findings import KINDS
    from rummy_referee.cli.display import say

    if not (audit.records or audit.not_checked):
        return
    say(audit.verdict, "bold red" if audit.kinds else "bold green" if audit.complete else "bold")
    if audit.warning:
        say(audit.warning, "bold yellow")
    unchecked = f", not checked {audit.unchecked:,}" if audit.unchecked else ""
    say(
        f"Agreed {audit.agreed:,}, disagreed {audit.disagreed:,}, unreadable {audit.unreadable:,}"
        f"{unchecked}. Points overcharged {audit.points_overcharged:,}, "
        f"undercharged {audit.points_undercharged:,}."
    )
    say(audit.money)
    if audit.games and audit.money_by_game:
        shares = ", ".join(f"{game} {money.share}" for game, money in audit.money_by_game.items())
        say(f"Games: {audit.games:,}. Share of the money checked: {shares}.")
    lines = [
        f"Period: {audit.period}." if audit.period else "",
        *(f"Rules: {r}" for r in audit.rules_used),
    ]
    for line in filter(None, [*lines, audit.without_rules]):
        say(line)
    if audit.house_rule:
        say(str(audit.house_rule), "yellow")
    for kind, count in audit.kinds.items():
        say(f"{KINDS[kind]}: {count:,}", "bold")
        for finding in audit.worst[kind][:_SHOWN_OF_A_KIND]:
            game = f" (game {finding.game})" if finding.game else ""
            say(f"  {finding.place}{game}: {finding.detail}")
    if max(audit.kinds.values(), default=0) > _SHOWN_OF_A_KIND:
        say("--findings FILE lists every one.")
    _show_coverage(audit)


def _show_coverage(result: "Covered") -> None:
    from rummy_referee.cli.display import say

    say(str(result.coverage.rows))
    if result.not_checked:
        say("Not checked", "bold yellow")
    for gap in result.not_checked:
        first = "; ".join(gap.ids[:_SHOWN_OF_A_KIND])
        say(f"  {gap} The first: {first}." if first and gap.what != "tables" else f"  {gap}")


def _show_review(deal: "LoggedReview") -> None:
    from rummy_referee.cli.display import say, show_steps

    say(deal.title, "bold")
    show_steps(deal.review)
    if deal.scores and not deal.review["legal"]:
        say("These points are counted as if that move had stood.")
    due = {score.id: score.points for score in deal.scores}
    for player, charged in deal.charged.items():
        points = [("not known" if n is None else n) for n in (due.get(player), charged["points"])]
        say(f"Points of {player}: {points[0]} by the rules, {points[1]} in the log.")
    if deal.game:
        _show_game(deal.game)
    for finding in deal.told:
        say(str(finding), "red")
    if deal.not_checked:
        say(f"Not checked: {'; '.join(deal.not_checked)}.", "yellow")


def _show_game(game: "GameReview") -> None:
    from rummy_referee.cli.display import say

    say(f"Game {game.id} ({game.kind})" if game.id else "The wallet", "bold")
    for standing in game.standings:
        totals = ", ".join(f"{player} on {total:,}" for player, total in standing.totals.items())
        say(" ".join([f"  Totals after deal {standing.deal}: {totals}.", *standing.events]))
    if game.not_checked:
        say(f"Not checked. {game.not_checked}", "yellow")


def _show_fairness(result: "Assessment") -> None:
    _show_tests(result)
    _show_left_out(result)
    _show_coverage(result)


def _show_conduct(result: "Conduct") -> None:
    from rummy_referee.cli.display import say

    _show_tests(result)
    if result.untested:
        players = counted(result.players, "player")
        say(f"No test of choices reached {result.untested:,} of the {players}.")
    for account in result.untested_accounts[:_SHOWN_OF_A_KIND]:
        moved = _points_and_money(account.points, account.money)
        say(f"  {quote(account.player)} moved {moved} in {counted(account.hands, 'hand')}.")
    if result.flows:
        say("Most points given away. These are where to look, and are no findings:")
    for flow in result.flows[:_SHOWN_OF_A_KIND]:
        pair = f"{quote(flow['from'])} to {quote(flow['to'])}"
        say(f"  {pair}: {counted(flow['points'], 'point')} in {counted(flow['deals'], 'deal')}.")
    say("Bots and the timing of moves are not tested for.")
    _show_left_out(result)
    _show_coverage(result)


def _points_and_money(points: int, money: Decimal | None) -> str:
    return counted(points, "point") + ("" if money is None else f", worth {money:,f},")


def _show_tests(result: "Assessment") -> None:
    from rummy_referee.cli.display import say

    say(result.summary, "bold red" if _EXIT_STATUS[result.verdict] == 1 else "bold")
    if result.warning:
        say(result.warning, "bold yellow")
    for _, question, outcome, sentences in result.outcomes:
        if outcome in ("Found", "Noted", "Groups only"):
            say(f"{outcome}: {question}.", "red" if outcome == "Found" else "yellow")
            for sentence in sentences:
                say(f"  {sentence}")
    if result.verdict == "suspect":
        say("This is ground for a review, and not proof. --report lists the clearest deals.")
    for why in dict.fromkeys(each.why for each in result.not_run):
        names = ", ".join(each.name for each in result.not_run if each.why == why)
        say(f"Not tested: {names}. {why}")
    if untested := result.untested_players:
        counts = ", ".join(f"{count:,} in {name}" for name, count in untested.items())
        say(f"Players whom a test did not reach: {counts}.")
    if passed := sum(outcome.result == "Not found" for outcome in result.outcomes):
        say(f"Tests that found nothing: {passed}. --report says what each could have missed.")


def _show_left_out(result: "Assessment") -> None:
    from rummy_referee.cli.display import say

    if result.repeats:
        say(f"Rows left out as repeats of an earlier deal: {result.repeats:,}", "bold")
    if result.unreadable:
        say(f"Rows that are unreadable or impossible: {result.unreadable:,}", "bold")
        for row in result.left_out[:_ROWS_SHOWN]:
            say(f"  {row}")
