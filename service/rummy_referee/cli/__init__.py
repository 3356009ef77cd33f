"""The `rummy-referee` command."""

import io
import sys
import traceback
from typing import Any

import click

from rummy_referee.cli.arrange import arrange
from rummy_referee.cli.audit import audit
from rummy_referee.cli.call import call
from rummy_referee.cli.check import check
from rummy_referee.cli.common import CannotRun
from rummy_referee.cli.conformance import conformance
from rummy_referee.cli.fairness import fairness
from rummy_referee.cli.serve import serve
from rummy_referee.cli.vectors import vectors
from rummy_referee.refusals import RefereeError
from rummy_referee.version import __version__


class _Commands(click.Group):
    """Exit status 1 is a verdict, so whatever stops a command from running must exit with 2."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except RefereeError as error:
            raise CannotRun(error.detail) from None
        except (BrokenPipeError, click.ClickException, click.exceptions.Exit):
            raise
        except KeyboardInterrupt:
            raise CannotRun("Interrupted.") from None
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise CannotRun(f"{place}{error.strerror or error}.") from None
        except Exception:
            traceback.print_exc()
            raise CannotRun("The referee failed, and gave no verdict.") from None


@click.group(
    cls=_Commands, commands=[serve, check, arrange, call, audit, fairness, vectors, conformance]
)
@click.version_option(__version__, prog_name="rummy-referee")
def main() -> None:
    """A referee for 13-card Indian rummy.

    Exit status: 0 for valid, agreed or passed; 1 for the opposite; 2 where it could not run, or
    found nothing to check.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
