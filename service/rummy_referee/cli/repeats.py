"""Refusing a flag that is given two values, of which click would keep the last in silence."""

from copy import copy

import click

from rummy_referee.cli.common import CannotRun


def require_no_repeat(command: click.Command, args: list[str]) -> None:
    params = [copy(param) for param in command.params]
    single = [param for param in params if _takes_one_value(param)]
    for param in single:
        param.multiple = True
    keeping_all = click.Command(command.name, params=params)
    lenient = click.Context(keeping_all, resilient_parsing=True)
    given, _, _ = keeping_all.make_parser(lenient).parse_args(list(args))
    for param in single:
        if len(set(given.get(param.name or "", ()))) > 1:
            raise CannotRun(f"{param.opts[0]} is given more than once, and takes one value.")


def _takes_one_value(param: click.Parameter) -> bool:
    return isinstance(param, click.Option) and not (param.multiple or param.is_flag)
