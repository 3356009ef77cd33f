"""The `rummy-referee` command."""

import io
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from rummy_referee import stopping
from rummy_referee.cli.call import call
from rummy_referee.cli.common import CannotRun
from rummy_referee.cli.conformance import conformance
from rummy_referee.cli.hands import advise, arrange, check
from rummy_referee.cli.logs import audit, conduct, draft_map, fairness, review
from rummy_referee.cli.repeats import require_no_repeat
from rummy_referee.cli.serve import serve
from rummy_referee.cli.vectors import vectors
from rummy_referee.hands.search import KIND
from rummy_referee.refusals import RefereeError
from rummy_referee.version import __version__


@contextmanager
def _or_cannot_run() -> Iterator[None]:
    """Exit status 1 is a verdict, so whatever stops a command from running must exit with 2."""
    try:
        yield
    except (click.ClickException, click.exceptions.Exit):
        raise
    except BrokenPipeError:
        raise SystemExit(2) from None
    except (KeyboardInterrupt, Exception) as error:
        raise CannotRun(_why_it_stopped(error)) from None


def _why_it_stopped(error: BaseException) -> str:
    if isinstance(error, KeyboardInterrupt) or stopping.was_asked.is_set():
        return "Interrupted."
    if isinstance(error, RefereeError):
        return error.detail
    if isinstance(error, MemoryError):
        return "The referee ran out of memory, and gave no verdict."
    if isinstance(error, OSError):
        place = f"{error.filename}: " if error.filename else ""
        return f"{place}{error.strerror or error}."
    traceback.print_exception(error)
    return "The referee failed, and gave no verdict."


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _or_cannot_run():
            return super().parse_args(ctx, args)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, own_args = super().resolve_command(ctx, args)
        if command:
            require_no_repeat(command, own_args)
        return name, command, own_args

    def invoke(self, ctx: click.Context) -> Any:
        with _or_cannot_run():
            return super().invoke(ctx)


@click.group(
    cls=_Commands,
    commands=[
        serve,
        check,
        arrange,
        advise,
        call,
        draft_map,
        audit,
        fairness,
        conduct,
        review,
        vectors,
        conformance,
    ],
)
@click.version_option(__version__, message=f"rummy-referee, version %(version)s ({KIND} search)")
def main() -> None:
    """A referee for Indian rummy.

    Exit status: 0 for valid, agreed or passed; 1 for the opposite; 2 where it could not run, or
    found nothing to check.
    """
    if sys.stdout is None and click.get_current_context().invoked_subcommand != "serve":
        raise CannotRun("Standard output is closed.")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
