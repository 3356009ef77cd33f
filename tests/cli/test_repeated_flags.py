import click
import pytest

from rummy_referee.cli import main
from tests.support.calls import cli

SINGLE = [
    (name, param.opts[0])
    for name, command in main.commands.items()
    for param in command.params
    if isinstance(param, click.Option) and not (param.multiple or param.is_flag)
]


@pytest.mark.parametrize(("command", "flag"), SINGLE)
def test_no_flag_drops_a_value_in_silence(command, flag):
    result = cli(command, flag, "one", f"{flag}=two")
    assert (result.exit_code, f"{flag} is given more than once" in result.stderr) == (2, True)


def test_one_value_may_be_given_twice():
    rules = "--rules", "pool-201"
    result = cli("call", "penalty", *rules, *rules, stdin='{"event": "first_drop"}')
    assert "penalty: 25" in result.stdout
