"""What an audit finds, and what it writes."""

import csv
import hashlib
import json
import os
import pty
import re
import subprocess
from random import Random

import pytest

from rummy_referee import __version__, audit_logs
from rummy_referee.conformance.hands import deal_hand
from rummy_referee.contract import wire
from rummy_referee.contract.openapi.examples import examples
from rummy_referee.hands.rules import Rules
from rummy_referee.logs import tables
from tests.support.calls import cli, cli_json
from tests.support.naive import Naive
from tests.support.samples import ROOT, WINNING
from tests.support.server import COMMAND

HEADER = "id,player,wild_joker,groups,cards,outcome,valid,points\n"
LOSING = "2S 3S 4S | 5H 6H JK | 6S 6D 6C | 2D 3C 7H 9S"  # 21
FIVE_CARD_SET = "2C 3C 4C 5C | 5H 6H 7H 8H | 9S 9H 9D 9C JK"


def audit(log, *flags):
    return cli_json("audit", "-", *flags, stdin=log)


def figures(answer):
    keys = ("agreed", "disagreed", "unreadable", "points_overcharged", "points_undercharged")
    return tuple(answer[key] for key in keys)


def planted_log(rows):
    """A log scored by the naive judge, and the error planted on each line that has one."""
    random, lines, planted = Random(0), [HEADER], {}
    for line in range(2, rows + 2):
        hand = deal_hand(random, "nearly_winning", Rules())
        points = Naive(hand.wild_joker).judge(hand.groups)["points"]
        if random.random() < 0.05:
            planted[line] = random.choice([3, 10, -1] if points else [3, 10])
        groups = " | ".join(map(" ".join, hand.groups))
        claimed = points + planted.get(line, 0)
        lines.append(f"{line},p{line % 7},{hand.wild_joker or 'none'},{groups},,lost,,{claimed}\n")
    return "".join(lines), planted


@pytest.mark.slow
def test_planted_miscounts_are_found_exactly_by_any_number_of_jobs(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "_BATCH_ROWS", 1000)  # A log of under three batches starts no job.
    log, planted = planted_log(5500)
    results = []
    for jobs in (1, 3):
        findings, report = tmp_path / f"{jobs}.jsonl", tmp_path / f"{jobs}.html"
        answer = audit(log, "--jobs", jobs, "--findings", findings, "--report", report)
        results.append(
            (answer, findings.read_bytes(), report.read_bytes().partition(b"Made by")[0])
        )
    assert results[0] == results[1]
    found = [json.loads(line) for line in results[0][1].splitlines()]
    assert [(f["line"], f["overcharged"] - f["undercharged"]) for f in found] == [*planted.items()]
    errors = list(planted.values())
    over, under = sum(e for e in errors if e > 0), errors.count(-1)
    assert figures(answer) == (5500 - len(errors), len(errors), 0, over, under)
    assert answer["house_rule"] is None


@pytest.mark.parametrize(
    ("row", "kind", "over", "under"),
    [
        (f"Q,{WINNING},,won,,0", None, 0, 0),
        (f"Q,{WINNING},,,Yes,", None, 0, 0),
        (f"Q,,{WINNING.replace('|', '')},declared,yes,0", None, 0, 0),
        (f"K,,{LOSING.replace('|', '')},lost,,21", "overcharged", 7, 0),  # 2D 3C 9S are left.
        (f"Q,{WINNING},,invalid_declaration,,80", "wrongly_rejected", 80, 0),
        (f"K,{LOSING},,invalid_declaration,,80", None, 0, 0),
        (f"K,{LOSING},,won,,0", "wrongly_accepted", 0, 80),
        (f"K,{LOSING},,won,no,0", "wrongly_accepted", 0, 80),
        (",,,dropped,,20", None, 0, 0),
        (",,,dropped,,40", None, 0, 0),
        (",,,dropped,,46", "overcharged", 6, 0),
        (f"K,{LOSING},,won,true,0", "wrongly_accepted", 0, 80),
        (",,,invalid_declaration,no,80", None, 0, 0),
        (",[],[],invalid_declaration,no,80", None, 0, 0),
        (",,,First Drop,,25", "overcharged", 5, 0),
        (",,,missed_turns,,40", None, 0, 0),
        (",,,last_standing,,0", None, 0, 0),
        ("K,AS 2S,,declared,no,80", "impossible_hand", 0, 0),
        ("K,AS 2S,,lost,,80", "impossible_hand", 0, 0),
        (f"Q,,{WINNING.replace('|', '')} 9S,lost,,0", "impossible_hand", 0, 0),
        (f"K,{LOSING},,lost,,", "unreadable", 0, 0),
        (f"K,{LOSING},,,,21", "unreadable", 0, 0),
        (f",{LOSING},,lost,,21", "unreadable", 0, 0),
        (f"K,{LOSING},,lost,,21.5", "unreadable", 0, 0),
        (f"K,{LOSING},,lost,maybe,21", "unreadable", 0, 0),
        ("K,,,lost,,21", "unreadable", 0, 0),
        ("K,,,timeout,,21", "unreadable", 0, 0),
    ],
)
def test_a_tables_row(row, kind, over, under):
    answer = audit(f"{HEADER}1,p,{row}")
    assert (answer["kinds"], *figures(answer)[3:]) == ({kind: 1} if kind else {}, over, under)
    assert cli("audit", "-", stdin=f"{HEADER}1,p,{row}").exit_code == bool(kind)


LEFT = {"op": "penalty", "request": {"event": "left"}}
NO_DROPS = {"op": "penalty", "request": {"event": "first_drop", "rules": "classic"}}
TYPO = {"op": "penalty", "request": {"event": "lft"}}


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        ({**LEFT, "claimed": {"penalty": 80}, "id": 7, "table": "x"}, (1, 0, 0, 0, 0)),
        ({**LEFT, "claimed": {"penalty": "70"}}, (0, 1, 0, 0, 10)),
        ({**LEFT, "claimed": {"penalty": "80"}}, (1, 0, 0, 0, 0)),
        ({**LEFT, "claimed": {"penalty": "90.0"}}, (0, 1, 0, 10, 0)),
        ({**LEFT, "claimed": {"penalty": "many"}}, (0, 1, 0, 0, 0)),
        (LEFT, (0, 0, 1, 0, 0)),
        ({**LEFT, "claimed": {"rules": {"preset": "points"}}}, (0, 0, 1, 0, 0)),
        ({**NO_DROPS, "claimed": {"penalty": 20}}, (0, 1, 0, 0, 0)),
        ({**NO_DROPS, "claimed": {"code": "not_allowed"}}, (1, 0, 0, 0, 0)),
        ({**TYPO, "claimed": {"penalty": 20}}, (0, 0, 1, 0, 0)),
        ({**TYPO, "claimed": {"code": "invalid_request"}}, (1, 0, 0, 0, 0)),
    ],
)
def test_a_record(record, expected):
    assert figures(audit(json.dumps(record))) == expected


def verdict_on(groups, valid):
    request = {"wild_joker": "QH", "groups": groups}
    return {"op": "validate", "request": request, "claimed": {"valid": valid}}


DROPS_TWICE = {
    "players": ["a", "b", "c"],
    "seed": "s",
    "moves": [{"move": "drop", "player": "a"}] * 2,
    "toss": False,
}


@pytest.mark.parametrize(
    ("record", "kind", "words"),
    [
        (verdict_on(WINNING, False), "wrongly_rejected", "calls invalid, and it is valid"),
        (verdict_on(WINNING, "False"), "wrongly_rejected", "For valid, the log has"),
        (verdict_on(LOSING, True), "wrongly_accepted", "calls valid, and it is invalid"),
        (verdict_on("AS 2S", True), "impossible_hand", "calls valid"),
        ({**LEFT, "claimed": {"penalty": 81}}, "overcharged", "charged 81 points for leaving"),
        ({**LEFT, "claimed": {"penalty": 79}}, "undercharged", "the rules give 80"),
        ({**LEFT, "claimed": {"applied": "first_drop"}}, "other", "For applied, the log has"),
        (
            {"op": "play", "request": DROPS_TWICE, "claimed": {"legal": True}},
            "illegal_move",
            "Step 2, a drop",
        ),
    ],
)
def test_the_finding_of_a_record_has_its_kind_its_id_and_its_player(tmp_path, record, kind, words):
    audit(json.dumps(record | {"id": "r1", "player": "p"}), "--findings", tmp_path / "f.jsonl")
    finding = json.loads((tmp_path / "f.jsonl").read_text())
    assert (finding["kind"], finding["id"], finding["player"]) == (kind, "r1", "p")
    assert words in finding["detail"]


def test_a_players_difference_counts_once_though_a_deal_states_it_twice():
    players = [{"id": "a", "outcome": "last_standing"}, {"id": "b", "outcome": "first_drop"}]
    claimed = {"points": {"a": 0, "b": 25}, "players": [{"points": 0}, {"points": 25}]}
    request = {"wild_joker": None, "players": players}
    assert figures(
        audit(json.dumps({"op": "score_deal", "request": request, "claimed": claimed}))
    ) == (0, 1, 0, 5, 0)


def test_an_illegal_move_is_found_and_shown(tmp_path):
    record = {"op": "replay", "request": examples()["replay"]["early_reshuffle"]}
    answer = audit(
        json.dumps({**record, "claimed": {"legal": True}}), "--report", tmp_path / "r.html"
    )
    assert answer["kinds"] == {"illegal_move": 1}
    assert "The stock still has 80 cards" in (tmp_path / "r.html").read_text("utf-8")


def by_players(names, rest):
    return "".join(f"1,{name},{rest}\n" for name in names)


@pytest.mark.parametrize(
    ("rows", "rule"),
    [
        (by_players("abcdefghij", ",,,first_drop,,35"), ("first_drop", 35)),
        (by_players([""] * 10, ",,,first_drop,,35"), ("first_drop", 35)),
        (by_players("abcdefghi", ",,,first_drop,,35"), None),
        (by_players("ab" * 10, ",,,first_drop,,35"), None),
        (by_players("abcdefghij", f"K,{LOSING},,declared,,0"), None),
        (by_players("abcdefghij", ",,,missed_turns,,0"), None),
    ],
)
def test_a_house_rule_mends_ten_records_of_three_players_and_cancels_no_penalty(rows, rule):
    found = audit(HEADER + rows)["house_rule"]
    assert (found and (found["option"], found["value"])) == rule


def test_a_win_with_an_invalid_hand_is_wrongly_accepted():
    shown = cli("audit", "-", stdin=f"{HEADER}1,p,K,{LOSING},,won,,0").stdout
    assert ("An invalid hand was called valid" in shown, "last_standing" in shown) == (True, True)


def test_every_set_of_rules_that_was_applied_is_listed(tmp_path):
    rows = ['first_drop,35,"{""first_drop"": 35}"', "first_drop,20,", "left,80,", "left,60,pool-61"]
    log = "outcome,points,rules,wild_joker,cards\n" + "\n".join(rows)
    used = audit(log, "--report", tmp_path / "r.html")["rules_used"]
    assert [(each["preset"], each["changes"], each["records"]) for each in used] == [
        ("points", {}, 2),
        ("points", {"first_drop": 35}, 1),
        ("pool-61", {}, 1),
    ]
    assert used[1]["fingerprint"] == hashlib.sha256(b'{"first_drop":35}').hexdigest()[:12]
    for text in (cli("audit", "-", stdin=log).stdout, (tmp_path / "r.html").read_text("utf-8")):
        assert "points with first_drop = 35" in text


def test_an_illegal_move_is_told_by_number_player_and_reason_whatever_else_moves_hold():
    moves = [{"move": "drop", "player": "bala", "at": "10:01"}]
    record = {"op": "replay", "request": {**examples()["replay"]["won"], "moves": moves}}
    shown = cli("audit", "-", stdin=json.dumps({**record, "claimed": {"legal": True}})).stdout
    assert "Step 1, a drop by 'bala', is illegal. It is the turn of 'asha'" in shown


def test_one_changed_option_is_named_as_a_house_rule():
    log = HEADER + by_players("pqrs", f"K,{FIVE_CARD_SET},,won,,0") * 103 + "2,p,,,,left,,3\n" * 3
    shown = cli("audit", "-", stdin=log + f"3,p,K,{LOSING},,lost,,21\n").stdout
    assert "412 of 415 agree with max_set_size = 5" in shown
    assert "house rule" in shown
    assert audit(log, "--rules", '{"max_set_size": 5}')["disagreed"] == 3


@pytest.mark.slow
def test_a_rule_for_some_players_only_is_not_called_a_house_rule():
    log = HEADER + "1,p,,,,first_drop,,20\n" * 1200 + by_players("abcd", ",,,first_drop,,5") * 275
    assert audit(log)["house_rule"] == {
        "option": "first_drop",
        "value": 5,
        "agree": 1000,
        "sampled": 1000,
        "upset": 1000,
        "checked": 1000,
    }
    assert "house rule" not in cli("audit", "-", stdin=log).stdout


def test_users_text_stays_text(tmp_path):
    log = f"{HEADER}=1+1,@<script>x</script>,K,{LOSING},,lost,,30\n-1,\x1b[2J,K,\x1b[2J,,lost,,30\n"
    flags = "--findings", tmp_path / "f.csv", "--report", tmp_path / "r.html"
    assert "\x1b" not in cli("audit", "-", *flags, stdin=log).stdout
    rows = list(csv.DictReader((tmp_path / "f.csv").read_text("utf-8").splitlines()))
    assert [row["id"] for row in rows] == ["'=1+1", "'-1"]
    assert rows[0]["player"] == "'@<script>x</script>"
    report = (tmp_path / "r.html").read_text("utf-8")
    assert ("<script" in report, "&lt;script&gt;" in report) == (False, True)


def test_the_report_stands_alone_and_identifies_its_inputs(tmp_path):
    log = ROOT / "examples/logs/bot-hands.csv"
    cli("audit", log, "--report", tmp_path / "report.html")
    report = (tmp_path / "report.html").read_text("utf-8")
    for text in (
        hashlib.sha256(log.read_bytes()).hexdigest(),
        __version__,
        "44136fa355b3",
        "bot-7",
    ):
        assert text in report
    assert report.index("disagree with the rules") < report.rindex('class="card suit-')
    assert [mark for mark in ("src=", "href=", "url(") if mark in report] == []


def test_an_output_never_overwrites_an_input(tmp_path):
    (tmp_path / "log.csv").write_text(HEADER)
    assert cli("audit", tmp_path / "log.csv", "--findings", tmp_path / "log.csv").exit_code == 2
    assert (tmp_path / "log.csv").read_text() == HEADER


def test_progress_shows_on_a_terminal():
    screen, terminal = pty.openpty()
    command = [*COMMAND, "audit", ROOT / "examples/logs/bot-hands.csv", "--json"]
    env = {"TERM": "xterm"}
    output = subprocess.run(command, stdout=subprocess.PIPE, stderr=terminal, env=env).stdout
    assert b"300 rows" in os.read(screen, 65536)
    assert json.loads(output)["records"] == 300
    os.close(screen)
    os.close(terminal)


def test_indian_names_stay_whole_and_controls_do_not(tmp_path):
    name = "क्\u200dषमा\u00a0தமிழ்"
    log = HEADER + by_players([name, "a\x1b\x00b", "c\u202ed", "e\u200df"], ",,,first_drop,,25")
    cli("audit", "-", "--findings", tmp_path / "f.csv", "--report", tmp_path / "r.html", stdin=log)
    for file in ("f.csv", "r.html"):
        text = (tmp_path / file).read_text("utf-8")
        assert [n in text for n in (name, r"a\x1b\x00b", r"c\u202ed", r"e\u200df")] == [True] * 4


def test_the_report_puts_overcharges_first_and_says_what_it_leaves_out(tmp_path):
    under = by_players([f"spared{n}" for n in range(30)], ",,,left,,1")
    over = by_players([f"wronged{n}" for n in range(8)], f"K,{LOSING},,lost,,22")
    cli("audit", "-", "--report", tmp_path / "r.html", stdin=HEADER + under + over)
    report = (tmp_path / "r.html").read_text("utf-8")
    assert [report.count(f"wronged{n}") for n in range(8)] == [2] * 8
    assert report.index("wronged") < report.index("spared")
    assert ("13 more players not shown" in report, ">5 more of this kind" in report) == (True, True)


def settled(op, claimed, **request):
    deal = {"winner": "a", "points": {"b": 40, "c": 25}}
    deals = {"deal": deal} if op == "settle_points" else {"deals": [deal]}
    request = {"players": ["a", "b", "c"], **deals, **request}
    return json.dumps({"op": op, "request": request, "claimed": claimed})


STAKES = {"buy_in": "10", "fee_percent": "10"}


@pytest.mark.parametrize(
    ("record", "lost"),
    [
        (
            settled(
                "settle_points",
                {
                    "prize": "110",
                    "players": [{"prize": "110.00"}, {"pays": "180.00"}, {"pays": "50"}],
                },
                point_value="2",
                fee_percent="10",
            ),
            [("b", 0, "100.00"), ("a", 0, "7.00")],
        ),
        (
            settled(
                "settle_pool", {"players": [{}, {"total": 45}, {}]}, rules="pool-101", **STAKES
            ),
            [("b", 5, None)],
        ),
        (
            settled("settle_pool", {"prize": "20"}, rules={"pool_limit": 20}, **STAKES),
            [("a", 0, "7.00")],
        ),
        (
            settled(
                "settle_deals",
                {"players": [{"prize": 25}, {}, {"chips": 50}]},
                deal_count=1,
                **STAKES,
            ),
            [("a", 0, "2.00"), ("c", 5, None)],
        ),
        (settled("settle_classic", {"players": [{"total": 60}, {}, {}]}), [("a", 5, None)]),
    ],
)
def test_a_wrong_settlement_names_who_lost_and_by_how_much(record, lost):
    players = audit(record)["players"]
    assert [(p["player"], p["overcharged"], p["amount_overcharged"]) for p in players] == lost
    shown = cli("audit", "-", stdin=record).stdout
    assert ("For p" in shown, [shown.count(f"'{name}'") for name, *_ in lost]) == (
        False,
        [1] * len(lost),
    )


def test_the_report_traces_each_player_and_shows_the_worst_first(tmp_path):
    log = HEADER + "".join(f"h{n},p{n},,,,first_drop,,{21 + n}\n" for n in range(40))
    cli("audit", "-", "--report", tmp_path / "r.html", stdin=log)
    table, cases = (tmp_path / "r.html").read_text("utf-8").split("<article>", 1)
    assert [n for n in range(40) if f"standard input, line {n + 2}, id h{n}:" not in table] == []
    assert re.findall(r"id h(\d+)", cases) == list(map(str, range(39, 14, -1)))


def test_python_gives_the_commands_json_as_typed_fields():
    log = ROOT / "examples/logs/bot-hands.csv"
    result, printed = audit_logs([log], rules="points", jobs=1), cli_json("audit", log)
    assert {key: wire.plain(getattr(result, key)) for key in printed} == printed
    assert (result.records, result.players[0].overcharged > 0) == (300, True)
    with pytest.raises(TypeError, match="fee"):
        audit_logs(log, fee=10)


@pytest.mark.parametrize(
    ("rules", "verdict"),
    [
        (["points"], "The one record agrees with the rules"),
        (["points", "points"], "Every record agrees with the rules: 2 checked"),
        (["points", "deals"], "Every record agrees with the rules listed below: 2 checked"),
        ([{"max_points": 70}], "The one record agrees with the rules listed below"),
    ],
)
def test_a_clean_verdict_says_whether_the_rules_were_the_plain_ones(tmp_path, rules, verdict):
    request = {"wild_joker": "QH", "groups": WINNING}
    record = {"op": "validate", "claimed": {"valid": True}}
    lines = [json.dumps(record | {"request": request | {"rules": each}}) for each in rules]
    (tmp_path / "log").write_text("\n".join(lines))
    result = audit_logs(tmp_path / "log")
    assert (result.verdict, result.coverage.rows.checked) == (verdict, len(rules))


def test_a_records_finding_has_both_values_and_the_hand_that_was_judged(tmp_path):
    request = {"wild_joker": "QH", "groups": LOSING}
    record = {"op": "score", "player": "a", "request": request, "claimed": {"deadwood": 20}}
    (tmp_path / "log").write_text(json.dumps(record))
    (finding,) = audit_logs(tmp_path / "log").worst["other"]
    assert finding.detail == "For deadwood, the log has 20, and the rules give 21."
    assert [" | ".join(map(" ".join, hand.groups)) for hand in finding.hands] == [LOSING]


@pytest.mark.parametrize(
    ("row", "place"),
    [
        (f"1,a,,{LOSING},,lost,,21", "wild_joker: It is blank"),
        (f"1,a,ZZ,{LOSING},,lost,,21", "wild_joker"),
        ("1,a,QH,,,lost,,21", "no cards to judge"),
        ("1,a,QH,,ZZ,lost,,21", "cards"),
        ("1,a,QH,,,won,,0", "Write last_standing"),
    ],
)
def test_a_hand_that_cannot_be_judged_names_what_it_lacks(tmp_path, row, place):
    (tmp_path / "log.csv").write_text(f"{HEADER}{row}\n")
    (finding,) = audit_logs(tmp_path / "log.csv").worst["unreadable"]
    assert place in finding.detail


def findings_in(tmp_path, log, **options):
    (tmp_path / "log.csv").write_text(log)
    worst = audit_logs(tmp_path / "log.csv", **options).worst
    return [finding for some in worst.values() for finding in some]


@pytest.mark.parametrize(
    ("row", "detail"),
    [
        (
            f"K,{LOSING},,lost,,30",
            "'a' was charged 30 points for a losing hand, and the rules give 21.",
        ),
        (",,,first_drop,,0", "'a' was charged 0 points for a first drop, and the rules give 20."),
        (",,,dropped,,30", "'a' was charged 30 points for a drop, and the rules give 20."),
        (
            f"Q,{WINNING},,declared,no,80",
            "'a' made a show that the log calls invalid, and it is valid. "
            "They were charged 80 points, and the rules give 0.",
        ),
        (
            f"K,{LOSING},,declared,yes,80",
            "'a' made a show that the log calls valid, and it is invalid.",
        ),
    ],
)
def test_a_finding_says_who_was_charged_what_and_what_was_due(tmp_path, row, detail):
    (finding,) = findings_in(tmp_path, f"{HEADER}1,a,{row}\n")
    assert finding.detail == detail
    assert [hand.player for hand in finding.hands] == (["a"] if "|" in row else [])


def test_a_row_is_judged_by_the_rules_that_it_or_its_deal_names(tmp_path):
    rows = "1,a,first_drop,25,pool-201,,\n1,b,first_drop,25,,,\n2,c,first_drop,25,,,\n"
    findings = findings_in(tmp_path, f"deal,player,outcome,points,rules,wild_joker,cards\n{rows}")
    assert [finding.player for finding in findings] == ["c"]


@pytest.mark.parametrize(
    ("row", "kinds"),
    [
        (f"Q,{WINNING},,declared,yes,55", []),
        (f"Q,{WINNING},,declared,no,55", [("wrongly_rejected", 55)]),
        (f"K,{LOSING},,declared,,90", [("overcharged", 10)]),
    ],
)
def test_only_a_real_winners_points_are_no_charge(tmp_path, row, kinds):
    (tmp_path / "map.toml").write_text("[rows]\nwinner_points = false")
    findings = findings_in(tmp_path, f"{HEADER}1,a,{row}\n", map=tmp_path / "map.toml")
    assert [(each.kind, each.wrongs.points_overcharged) for each in findings] == kinds


@pytest.mark.parametrize("percent", ["100.01", "-1", "ten"])
def test_a_fee_that_is_no_percentage_is_refused(percent):
    result = cli("audit", "-", "--fee-percent", percent, stdin=HEADER)
    assert (result.exit_code, "a percentage from 0 to 100" in result.stderr) == (2, True)


def test_findings_are_all_counted_and_the_worst_are_kept(tmp_path):
    rows = "".join(f"{n},p{n},,,,first_drop,,{21 + n}\n" for n in range(300))
    (tmp_path / "log.csv").write_text(HEADER + rows)
    result = audit_logs(tmp_path / "log.csv")
    assert (result.kinds, result.players_affected) == ({"overcharged": 300}, 300)
    assert [finding.id for finding in result.worst["overcharged"][:3]] == ["299", "298", "297"]
    assert [(each.preset, each.records) for each in result.rules_used] == [("points", 300)]
    assert (result.amount_overcharged, result.amount_undercharged) == (None, None)
