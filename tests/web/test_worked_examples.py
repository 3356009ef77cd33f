"""The rules' own examples and operators' published ones, through HTTP."""

import json

import pytest

from tests.support.samples import ROOT, WORKED

CASES_FILE = ROOT.parent / "shared" / "cases.jsonl"
CASES = list(map(json.loads, CASES_FILE.read_bytes().splitlines())) if CASES_FILE.exists() else []

GROUPS = {
    ("pure_sequence", None): "7S 8S 9S | 2C 3C 4C 5C | AH 2H 3H | QH KH AH",
    ("pure_sequence", "6"): "6S 7S 8S 9S | 3C 4C 5C 6C | 6S 7S 8S",
    ("impure_sequence", None): "KC JK JC | 3D JK 5D 6D | 9H JK JK",
    ("impure_sequence", "2"): "2H 3H 2S 5H | 5D 6D 2S",
    ("set", None): "7S 7C 7D | KS KD KC KH | AS AC AD | 3S JK 3H",
    ("set", "Q"): "4C QH 4D | QS QC JK",
    ("invalid", None): "KH AH 2H | KH KH KD",
    ("invalid", "Q"): "5C QH 5D 5H 5S",
}


@pytest.mark.parametrize(("wild", "groups", "reasons", "deadwood"), WORKED)
def test_worked_declarations(server, wild, groups, reasons, deadwood):
    answer = server.call("validate", {"wild_joker": wild, "groups": groups})
    assert [reason["code"] for reason in answer["reasons"]] == reasons
    assert (answer["valid"], answer["deadwood"]) == (not reasons, deadwood)
    assert answer["penalty"] == (80 if reasons else 0)
    assert answer["possible"] == ("wrong_card_count" not in reasons)


@pytest.mark.parametrize(("kind", "wild"), GROUPS)
def test_worked_groups(server, kind, wild):
    answer = server.call("validate", {"wild_joker": wild, "groups": GROUPS[kind, wild]})
    assert {group["kind"] for group in answer["groups"]} == {kind}


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_published_cases(server, case):
    op = {"score": "score", "best": "arrange"}.get(case["type"], "validate")
    cards = [card for group in case["groups"] for card in group]
    hand = {"cards": cards} if op == "arrange" else {"groups": case["groups"]}
    answer = server.call(op, {"wild_joker": case["wild_joker"], **hand})
    answer |= {"kind": answer["groups"][0]["kind"], "declarable": answer["valid"]}
    assert {key: answer[key] for key in case["expect"]} == case["expect"]
