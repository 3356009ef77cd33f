"""Nothing is called clean that was not read."""

import json
import re
from decimal import Decimal

import pytest

from rummy_referee import audit_logs, check_conduct, check_fairness
from tests.support import storing
from tests.support.calls import cli
from tests.support.dealing import dealt_log
from tests.support.playing import honest_deals

HEADER = "deal,player,wild_joker,cards,outcome,points\n"
CHECKS = [audit_logs, check_fairness, check_conduct]
DEALS = honest_deals("coverage", 6)


def drops(first, count, points=20):
    return "".join(f"{deal},a,,,first_drop,{points}\n" for deal in range(first, first + count))


def folder_of(tmp_path, toml="", **files):
    (folder := tmp_path / "log").mkdir()
    for name, text in files.items():
        (folder / f"{name}.csv").write_text(text)
    (tmp_path / "map.toml").write_text(toml)
    return folder, tmp_path / "map.toml"


def tables_of(tmp_path, tables, toml=storing.TABLES_MAP):
    return folder_of(tmp_path, toml, **{name: storing.as_csv(r) for name, r in tables.items()})


def rows(result):
    return {name: count for name, count in vars(result.coverage.rows).items() if count}


def entry(result, what):
    (found,) = (each for each in result.not_checked if each.what == what)
    return found


@pytest.mark.parametrize("check", CHECKS)
def test_a_whole_log_is_complete(check, tmp_path):
    tables = storing.as_tables(DEALS)
    log, map = tables_of(tmp_path, tables)
    result, total = check(log, map=map), sum(len(some) for some in tables.values())
    assert (result.complete, rows(result)) == (True, {"total": total, "checked": total})


@pytest.mark.parametrize(
    "renamed",
    [
        "game,who,cut,hand,result,score\n",
        "deal,player,cut,hand,result,score\n",
        "deal,player,wild_joker,cards,outcome,score\n",
    ],
)
def test_a_file_with_renamed_headings_is_never_cleared(tmp_path, renamed):
    log, _ = folder_of(tmp_path, a=HEADER + drops(0, 6), b=renamed + drops(6, 2, points=80))
    result = audit_logs(log, report=tmp_path / "r.html")
    assert (result.complete, rows(result)) == (False, {"total": 8, "checked": 6, "unchecked": 2})
    assert result.verdict.endswith("Only 75% of the rows were checked (6 of 8)")
    for text in (cli("audit", log).stdout, (tmp_path / "r.html").read_text()):
        assert not re.search('Every record|class="good"', text)
    assert [cli("audit", log, *flag).exit_code for flag in ([], ["--strict"])] == [0, 2]


@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.slow
def test_a_table_that_is_passed_over_is_named_unless_the_map_skips_it(check, tmp_path):
    tables = storing.as_tables(DEALS) | {"users": [{"user": "a", "age": 30}] * 3}
    log, map = tables_of(tmp_path, tables)
    result = check(log, map=map)
    passed_over = entry(result, "tables")
    assert (result.complete, rows(result)["unchecked"]) == (False, 3)
    assert (passed_over.ids, "(3 rows)" in passed_over.why) == ([str(log / "users.csv")], True)
    map.write_text(storing.TABLES_MAP + "[tables.users.rows]\nskip = true")
    result = check(log, map=map)
    assert (result.complete, rows(result)["set_aside"]) == (True, 3)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("table_id,variant\nt1,points\n", 1),
        ("table_id,variant\nt1,deals\nt2,points\nt3,pool-201\n", 3),
        ("table_id;cuts\nt1;2h,3h,4h,5h\n", 1),
        ("Tables of March\ntable_id,variant\nt1,points\n", 1),
        ("game,event,variant\n7,sit,\n7,deal,points\n7,end,points\n", 3),
    ],
)
def test_a_row_of_data_is_no_header(tmp_path, text, count):
    log, _ = folder_of(tmp_path, a=HEADER + drops(0, 6), b=text)
    result = audit_logs(log)
    assert rows(result) == {"total": 6 + count, "checked": 6, "unchecked": count}
    assert not result.complete
    assert '"b" cannot be reached' in cli("map", log).stdout


def test_what_the_map_leaves_out_and_copies_of_files_are_set_aside(tmp_path):
    text = HEADER + drops(0, 3) + "3,b,,,first_drop,20\n"
    log, map = folder_of(tmp_path, '[rows]\nonly = { player = "a" }', a=text, b=text)
    result = audit_logs(log, map=map)
    assert (result.complete, rows(result)) == (True, {"total": 8, "checked": 3, "set_aside": 5})


def test_a_bad_row_leaves_the_rest_of_its_deal_unchecked(tmp_path):
    tables = storing.as_tables(DEALS)
    tables["moves"][0]["action"], tables["moves"][-1]["action"] = "DANCE", "PING"
    log, map = tables_of(tmp_path, tables)
    result = audit_logs(log, map=map)
    first, last = (1 + len(deal.names) + len(deal.moves) for deal in (DEALS[0], DEALS[-1]))
    due = {"set_aside": 1, "unreadable": 1, "unchecked": first + last - 2}
    assert due.items() <= rows(result).items()
    assert entry(result, "moves").ids == [DEALS[0].id, DEALS[-1].id]


def test_a_link_that_leads_nowhere_is_a_file_that_was_not_read(tmp_path):
    log, _ = folder_of(tmp_path, a=HEADER + drops(0, 2))
    (log / "b.csv").symlink_to(tmp_path / "gone")
    result = audit_logs(log)
    assert (result.complete, entry(result, "tables").ids) == (False, [str(log / "b.csv")])


def test_the_first_twenty_deals_are_named(tmp_path):
    log, _ = folder_of(tmp_path, a=HEADER + drops(0, 30))
    assert entry(audit_logs(log), "moves").ids == [str(deal) for deal in range(20)]


def test_money_is_summed_without_its_signs(tmp_path):
    tables = storing.as_tables(DEALS)
    tables["games"][0]["stake"] = ""
    log, map = tables_of(tmp_path, tables)
    money = audit_logs(log, map=map, fee_percent=10).coverage.money
    total = sum(abs(row["net"]) for row in tables["players"])
    unpriced = Decimal("0.50") * sum(DEALS[0].points.values())
    assert (money.total, money.checked) == (total, total - unpriced)


@pytest.mark.slow
@pytest.mark.parametrize("command", ["fairness", "conduct"])
def test_a_verdict_on_part_of_a_log_says_so_and_strict_refuses_it(tmp_path, command):
    deals = list(map(storing.as_record, honest_deals("strict", 70, players=3)))
    (tmp_path / "log").write_text(storing.lines(deals))
    assert cli(command, tmp_path / "log", "--strict").exit_code == 0
    (tmp_path / "log").write_text(storing.lines([*deals, {"op": "penalty", "request": {}}]))
    result = cli(command, tmp_path / "log", "--json", "--report", tmp_path / "r.html")
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["verdict"], answer["complete"]) == (0, "no_evidence", False)
    assert answer["summary"].endswith("Only 98.5% of the rows were checked (70 of 71)")
    assert 'class="good"' not in (tmp_path / "r.html").read_text()
    assert cli(command, tmp_path / "log", "--strict").exit_code == 2


def test_strict_keeps_the_status_of_a_finding():
    log = HEADER + drops(0, 1, points=25) + "x\n"
    assert cli("audit", "-", "--strict", stdin=log).exit_code == 1


@pytest.mark.parametrize("label", ["Total", "GRAND TOTAL:", "**Totals**", "(6 rows)", ""])
@pytest.mark.parametrize("table", ["games", "players"])
@pytest.mark.parametrize("as_text", [storing.as_csv, storing.lines])
@pytest.mark.slow
def test_a_totals_row_is_no_deal_and_no_player(tmp_path, table, label, as_text):
    tables = storing.as_tables(DEALS)
    first, *_, last = tables[table][0]
    tables[table].append({first: label, last: "12.50"})
    log, map = tables_of(tmp_path, tables)
    (log / f"{table}.csv").write_text(as_text(tables[table]))
    result = audit_logs(log, map=map)
    assert (result.deals, result.agreed, result.kinds) == (6, 6, {"unreadable": 1})
    assert (result.worst["unreadable"][0].id, result.unchecked) == ("", 0)


@pytest.mark.parametrize("check", [check_fairness, check_conduct])
def test_a_markdown_fence_is_no_row(tmp_path, check):
    (tmp_path / "plain").write_text(dealt_log(1, 5))
    (tmp_path / "fenced").write_text(f"```csv\n{dealt_log(1, 5)}```\n")
    assert check(tmp_path / "fenced") == check(tmp_path / "plain")
