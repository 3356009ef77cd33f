import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from rummy_referee import __version__
from rummy_referee.contract import OPERATIONS, wire
from rummy_referee.contract.openapi.examples import examples
from rummy_referee.contract.records import decide, for_the_record
from rummy_referee.hands.rules import BUILT_IN_PRESETS
from rummy_referee.web.settings import Settings
from tests.support import storing
from tests.support.calls import call, cli, cli_json
from tests.support.playing import honest_deals
from tests.support.server import serving

LEFT = {"event": "left"}


def is_logged(op, request):
    return call(op, request)["finished"] if op == "play" else op != "shuffle"


@pytest.mark.parametrize("op", [op for op in OPERATIONS if op != "shuffle"])
def test_every_operations_own_log_line_agrees(op):
    requests = list(examples()[op].values())
    if op in ("review", "replay"):  # Stock draws give a review its fractions.
        requests += [storing.as_record(deal)["request"] for deal in honest_deals("logged", 2)]
    decisions = [decide(op, request, BUILT_IN_PRESETS) for request in requests]
    log = "".join(wire.as_line(for_the_record(each, BUILT_IN_PRESETS)) for each in decisions)
    audited = cli_json("audit", "-", stdin=log)
    assert (audited["agreed"], audited["disagreed"]) == (audited["records"], 0)
    assert audited["agreed"] > 0


@pytest.mark.slow
def test_a_services_own_log_audits_clean_with_no_rules_file(tmp_path):
    (tmp_path / "rules.toml").write_text("[club]\nmax_points = 50")
    records = [{"op": op, "request": r} for op in OPERATIONS for r in examples()[op].values()]
    with serving(tmp_path, "--decision-log", "log.jsonl", "--rules-file", "rules.toml") as server:
        club = LEFT | {"rules": {"preset": "club", "decks": 3, "tunnela": None}}
        server.post("/v1/penalties", club, {"X-Request-Id": "one"})
        server.post("/v1/penalties", {"event": "refused"})
        server.post("/v1/batch", {"records": records}, {"X-Request-Id": "many"})
    logged = list(map(json.loads, (tmp_path / "log.jsonl").read_bytes().splitlines()))
    batched = [f"many/{index}" for index, record in enumerate(records) if is_logged(**record)]
    assert [record["id"] for record in logged] == ["one", *batched]
    assert (logged[0]["claimed"]["penalty"], logged[0]["version"]) == (50, __version__)
    audited = cli_json("audit", tmp_path / "log.jsonl")
    assert audited["agreed"] == audited["records"] == len(logged)


@pytest.mark.parametrize("target", ["log.jsonl", "-"])
@pytest.mark.slow
def test_lines_stay_whole_with_several_workers(tmp_path, target):
    deals = [{"winner": "a", "points": {"b": 1}}] * 400  # Far over a pipe's atomic write.
    game = {"players": ["a", "b"], "deals": deals}
    flags = "--workers", 2, "--decision-log", target
    with ThreadPoolExecutor(9) as threads:
        with serving(tmp_path, *flags, stdout=subprocess.PIPE) as server:
            piped = threads.submit(server.process.stdout.read)
            list(threads.map(lambda _: server.call("settle_classic", game), range(80)))
            unlogged = server.metric("decision_log_errors_total")
            server.process.terminate()
            text = piped.result() or (tmp_path / target).read_bytes()
        whole = [json.loads(line) for line in text.splitlines() if line.endswith(b"[]}}")]
    # On a busy machine the reader of a pipe may fall behind, and then a line is counted as lost.
    assert len(whole) == 80 - unlogged > 70
    assert {len(record["request"]["deals"]) for record in whole} == {400}


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.slow
def test_a_full_disk_is_counted_and_reported_and_verdicts_go_on(tmp_path):
    with serving(tmp_path, "--decision-log", "/dev/full") as server:
        assert [server.call("penalty", LEFT)["penalty"] for _ in range(3)] == [80] * 3
        assert server.metric("decision_log_errors_total") == 3
        assert sum("cannot be written" in line["message"] for line in server.log()) == 1


@pytest.mark.slow
def test_a_pipe_that_nobody_reads_stops_no_verdict(tmp_path):
    with serving(tmp_path, "--decision-log", "-", stdout=subprocess.PIPE) as server:
        assert {server.call("penalty", LEFT)["penalty"] for _ in range(300)} == {80}
        assert server.metric("decision_log_errors_total") > 0


@pytest.mark.slow
def test_named_operations_are_left_out(tmp_path):
    ops = "advise", "penalty", "review", "score"
    records = [{"op": op, "request": next(iter(examples()[op].values()))} for op in ops]
    skips = "--decision-log-skip", "advise, review", "--decision-log-skip", "score"
    with serving(tmp_path, "--decision-log", "log.jsonl", *skips) as server:
        server.call(**records[0])
        server.post("/v1/batch", {"records": records})
        assert server.metric("decisions_total", op="advise") == 2
    logged = (tmp_path / "log.jsonl").read_bytes().splitlines()
    assert [json.loads(line)["op"] for line in logged] == ["penalty"]


def test_the_operations_to_leave_out_must_exist(monkeypatch):
    monkeypatch.setenv("RUMMY_REFEREE_DECISION_LOG_SKIP", "review,advise")
    assert Settings.from_environment().decision_log_skip == {"advise", "review"}
    result = cli("serve", "--decision-log-skip", "advice")
    assert (result.exit_code, "'advise'" in result.stderr) == (2, True)


@pytest.mark.slow
def test_controls_and_direction_marks_are_escaped(tmp_path):
    name = "a\u202e\x9b\x7f\u2028अ"
    with serving(tmp_path, "--decision-log", "log.jsonl") as server:
        server.call("settle_classic", {"players": [name, "b"], "deals": []})
    line = (tmp_path / "log.jsonl").read_text().removesuffix("\n")
    assert (line.isprintable(), "अ" in line) == (True, True)
    assert json.loads(line)["request"]["players"][0] == name
