import sys
from collections.abc import Callable
from typing import Any, TypeVar

import click

from rummy_referee.cli.common import CannotRun, cores, read_map, rules_file_option
from rummy_referee.hands.rules import Presets
from rummy_referee.logs.maps import Map
from rummy_referee.web.settings import PREFIX, Settings, keys_from_environment, operations_named

_Command = TypeVar("_Command", bound=Callable[..., Any])


def _setting(flag: str, **how: Any) -> Callable[[_Command], _Command]:
    variable = PREFIX + flag.removeprefix("--").replace("-", "_").upper()
    return click.option(flag, envvar=variable, show_envvar=True, **how)


class _Serve(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """One line, where click would add the usage: it is read in a container's log."""
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            raise CannotRun(error.format_message()) from None


@click.command(cls=_Serve)
@_setting("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@_setting("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0: any.")
@_setting("--workers", type=click.IntRange(1, 256), help="Processes; by default, one a core.")
@_setting("--decision-log", metavar="FILE", help="Append every decision; '-' is standard output.")
@_setting("--decision-log-skip", metavar="OP,OP", multiple=True, help="Leave out. Repeatable.")
@_setting("--access-log", is_flag=True, help="Log every request, not only those refused.")
@_setting("--map", metavar="FILE", callback=read_map, help="A TOML file that translates cards.")
@rules_file_option
def serve(
    host: str,
    port: int,
    workers: int | None,
    decision_log: str | None,
    decision_log_skip: tuple[str, ...],
    access_log: bool,
    map: Map,
    presets: Presets,
) -> None:
    """Run the HTTP service. Keys come from RUMMY_REFEREE_API_KEYS, comma-separated."""
    if sys.platform == "win32":
        raise CannotRun("gunicorn does not run on Windows. Use the project's Docker image.")
    from rummy_referee.web import server

    settings = Settings(
        presets=presets,
        keys=keys_from_environment(),
        decision_log=decision_log,
        decision_log_skip=operations_named(decision_log_skip),
        access_log=access_log,
        dialect=map.dialect,
    )
    server.serve(host, port, workers or cores(), settings)
