"""Reaching the referee in this process, as JSON or as the command line."""

import json

import pytest
from click.testing import CliRunner

from rummy_referee import RefereeError
from rummy_referee.cli import main
from rummy_referee.contract import run, wire


def call(op, request):
    return wire.plain(run(op, request))


def refusal(op, request):
    """The code and the first pointer."""
    with pytest.raises(RefereeError) as raised:
        run(op, request)
    return raised.value.code, raised.value.errors[0].pointer


def cli(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)


def cli_json(*arguments, stdin=None):
    result = cli(*arguments, "--json", stdin=stdin)
    assert result.stdout, result.stderr
    return json.loads(result.stdout)
