"""Each short way for common input gives what the long way gives, whatever the input."""

from random import Random

import pytest

from rummy_referee import audit_logs, score, validate
from rummy_referee.audit import tally
from rummy_referee.contract.records import decide
from rummy_referee.contract.requests.fields import SmallSchema
from rummy_referee.hands.rules import BUILT_IN_PRESETS
from rummy_referee.logs.known_moves import KnownMoves
from tests.support import storing
from tests.support.playing import honest_deals
from tests.support.samples import WINNING

LOSING = "4C 5C 6C 7C | KS QS JK | 2D 3D 9H | 10H 3H 3H"
ODD_CELLS = ["", " ", "NULL", "x", "7.0", "-1", "p1", "80", "yes", "2026-01-02T03:04:05Z"]
HANDS = [WINNING, LOSING, f"{LOSING} | 2C", "AS AS AS | " + " ".join(["2C 2C 3C 3C 4C"] * 2)]


@pytest.fixture
def audit(tmp_path):
    def run(log, **options):
        result = audit_logs(log, findings=tmp_path / "findings.csv", **options)
        return result, result.notes, (tmp_path / "findings.csv").read_text()

    return run


@pytest.mark.slow
def test_moves_that_are_recalled_are_those_that_reading_gives(audit, tmp_path, monkeypatch):
    random, tables = Random(0), storing.as_tables(honest_deals("recalled", 30))
    for number, row in enumerate(tables["moves"]):
        row["time"] = 1_700_000_000 + number
        if random.random() < 0.03:
            row[random.choice(list(row))] = random.choice(ODD_CELLS)
    log = storing.write_folder(tmp_path / "log", tables)
    (map := tmp_path / "map.toml").write_text(storing.TABLES_MAP)
    recalled = audit(log, map=map)
    monkeypatch.setattr(KnownMoves, "can_serve", lambda _: False)
    assert recalled == audit(log, map=map)
    assert min(recalled[0].agreed, recalled[0].unreadable) > 0


def test_rows_that_are_confirmed_are_those_that_agree(audit, tmp_path, monkeypatch):
    random, rows = Random(0), []
    usual = {"wild_joker": "QH", "outcome": "lost", "points": score(LOSING, wild_joker="QH").points}
    others = {
        "groups": HANDS,
        "wild_joker": ["", "none", "6"],
        "outcome": ["won", "declared", "dropped"],
        "points": ["", 0, 80],
        "valid": ["yes", "no", "x"],
        "had_turn": ["yes", "no"],
        "winner": ["p", "q"],
        "rules": ["pool101", '{"max_points": 20}'],
    }
    for _ in range(400):
        changes = {key: random.choice(others[key]) for key in random.sample(list(others), 2)}
        rows.append({"player": "p", "groups": LOSING, **usual, **changes})
    (log := tmp_path / "log.csv").write_text(storing.as_csv(rows))
    confirmed = audit(log)
    monkeypatch.setattr(tally, "confirm_row", lambda *_: None)
    assert confirmed == audit(log)
    assert min(confirmed[0].agreed, confirmed[0].disagreed) > 0


@pytest.mark.slow
def test_records_that_are_confirmed_are_those_that_agree(audit, tmp_path, monkeypatch):
    random, records = Random(0), []
    figures = {
        "valid": [True, False, 0, 1, "true"],
        "deadwood": [0, False, validate(LOSING, wild_joker="QH").deadwood],
        "points": [0, 80, score(LOSING, wild_joker="QH").points],
        "penalty": [0, 80],
    }
    extras = [{}, {}, {"had_turn": False}, {"discard": "2C"}, {"discard": "3H"}, {"rules": "x"}]
    for _ in range(600):
        claimed = {key: random.choice(figures[key]) for key in random.sample(list(figures), 1)}
        request = {"wild_joker": "QH", "groups": random.choice(HANDS), **random.choice(extras)}
        op = random.choice(["score", "validate"])
        records.append({"op": op, "request": request, "claimed": claimed})
    (log := tmp_path / "log.jsonl").write_text(storing.lines(records))
    confirmed = audit(log)
    monkeypatch.setattr(tally, "confirm_record", lambda *_: None)
    assert confirmed == audit(log)
    assert min(confirmed[0].agreed, confirmed[0].disagreed) > 0


@pytest.mark.parametrize("op", ["validate", "score", "arrange"])
def test_a_small_request_is_read_as_marshmallow_reads_it(op, monkeypatch):
    random = Random(0)
    usual = {"wild_joker": "QH"}
    usual |= {"cards": LOSING.replace("|", "")} if op == "arrange" else {"groups": LOSING}
    keys = [*usual, "rules", "had_turn", "discard", "extra"]
    values = [None, True, 7, "2C", "pool101", [], {"max_points": 20}, *HANDS]
    requests = [usual | {random.choice(keys): random.choice(values)} for _ in range(200)]
    requests += [{key: usual[key]} for key in usual]
    short = [decide(op, request, BUILT_IN_PRESETS) for request in requests]
    monkeypatch.delattr(SmallSchema, "read")
    long = [decide(op, request, BUILT_IN_PRESETS) for request in requests]
    assert [each.answer for each in short] == [each.answer for each in long]
    assert {each.refused for each in short} == {True, False}
