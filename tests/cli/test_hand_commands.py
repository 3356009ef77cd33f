import json

import pytest

from rummy_referee.contract import OPERATIONS
from rummy_referee.contract.openapi.examples import examples
from tests.support.calls import call, cli, cli_json
from tests.support.samples import WINNING, WORKED

WRONG_SHOW = WORKED[2][1]


def test_check_shows_cards_and_reasons_and_exits_with_the_verdict():
    result = cli("check", WRONG_SHOW, "--wild", "none")
    assert result.exit_code == 1
    for text in (
        "penalty 80",
        "4♣ 5♣ 6♣ 7♣",
        "JK as 8S",
        "Group 4: 3H appears twice",
        "Deadwood 9",
    ):
        assert text in result.stdout
    assert cli("check", WINNING, "--wild", "Q").exit_code == 0


def test_check_scores_a_loser():
    assert cli_json("check", WRONG_SHOW, "--wild", "none", "--lost")["points"] == 9


@pytest.mark.parametrize(
    ("rules", "fine"), [("pool-61", 60), ('{"max_points": 7}', 7), ("club", 9)]
)
def test_rules_by_name_as_json_or_from_a_file(tmp_path, rules, fine):
    (tmp_path / "rules.toml").write_text("[club]\ninvalid_declaration = 9")
    flags = "--rules", rules, "--rules-file", tmp_path / "rules.toml"
    assert cli_json("check", WRONG_SHOW, "--wild", "none", *flags)["penalty"] == fine


def test_arrange_names_the_discard():
    result = cli("arrange", WINNING.replace("|", ""), "8H", "--wild", "Q")
    assert (result.exit_code, "a valid declaration" in result.stdout) == (0, True)
    assert "Discard" in result.stdout


@pytest.mark.parametrize("op", OPERATIONS)
def test_call_runs_any_operation(op):
    for request in examples()[op].values():
        answer = call(op, request)
        assert cli_json("call", op, stdin=json.dumps(request).encode("utf-16")) == answer
        result = cli("call", op, stdin=json.dumps(request))
        assert answer["rules"]["preset"] in result.stdout
        failed = answer.get("legal") is False or (op == "validate" and not answer["valid"])
        assert result.exit_code == failed


def test_a_players_id_cannot_drive_the_terminal():
    request = {"players": ["\x1b[2J", "[red]x"], "deals": []}
    shown = cli("call", "settle_classic", stdin=json.dumps(request)).stdout
    assert "\\x1b[2J" in shown
    assert "[red]x" in shown


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["check", "AS 1H", "--wild", "7"], "/groups: '1H' is not a card"),
        (["check", "AS"], "--wild"),
        (["check", "AS", "--wild", "7", "--rules", "pool61"], "Did you mean 'pool-61'"),
        (["arrange", "AS", "--wild", "7"], "13 or 14"),
        (["call", "penalty"], "not JSON"),
        (["call", "penalty", "missing.json"], "missing.json"),
    ],
)
def test_what_cannot_run_exits_with_2(arguments, message):
    result = cli(*arguments, stdin="")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
